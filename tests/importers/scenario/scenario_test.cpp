#include "core/base/files.h"
#include "core/compile/compile.h"
#include "core/model/entity_classes.h"
#include "core/model/project_settings.h"
#include "core/schema/reference.h"
#include "core/sim/scenario_schema.h"
#include "importers/scenario/plot_svg.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/scenario/trace_csv.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

ScenarioRun start(const Scenario& scenario, int threads = 0) {
    const auto level = std::make_shared<CompiledLevel>(compileLevel(scenario.project.level, {threads, false}).value());
    return must(ScenarioRun::start(scenario, scenario.hasLevel ? level : nullptr));
}

Scenario sample(const std::string& name) {
    Diagnostics diagnostics;
    Scenario scenario = must(readScenario(sourceDir() / "samples/mine/scenarios" / (name + ".json"), diagnostics));
    EXPECT_EQ(diagnostics, Diagnostics());
    EXPECT_EQ(validate(scenario), Diagnostics());
    return scenario;
}

World play(const Scenario& scenario, int threads = 0) {
    ScenarioRun run = start(scenario, threads);
    run.advanceTo(toNanoseconds(scenario.seconds));
    EXPECT_TRUE(run.finished());
    return run.world();
}

std::string story(const Scenario& scenario) {
    std::string text;
    for (const Event& event : play(scenario).takeEvents()) {
        text += describe(event) + '\n';
    }
    return text;
}

class ScenarioFile : public testing::Test {
protected:
    Result<Scenario> read(std::string_view text) {
        return readScenario(folder.write("runs/s.json", text), diagnostics);
    }

    TempDir folder;
    Diagnostics diagnostics;
};

TEST_F(ScenarioFile, ControlsHoldUntilChanged) {
    const Scenario scenario = must(read(R"({"version": 1, "seconds": 2, "step_hz": 15,
        "rows": {"ships": [{"Name": "Heavy", "mass": 60, "drag": 90, "full_thrust": 5400}]},
        "actors": [{"name": "pilot", "ship": "Heavy", "position": [0, 0, 64], "yaw": 90,
                    "controls": [{"at": 0, "forward": 1, "side": 1}, {"at": 1, "side": 0}]}]})"));
    EXPECT_EQ(diagnostics, Diagnostics());
    const World world = play(scenario);
    const Actor& pilot = *world.find(world.bodies().at(0));
    EXPECT_NEAR(pilot.velocity.y, 240 * (1 - std::exp(-3)), 1e-9);
    EXPECT_NEAR(pilot.velocity.x, 240 * (1 - std::exp(-1.5)) * std::exp(-1.5), 1e-9);
    EXPECT_EQ(pilot.position.z, 64);
}

TEST_F(ScenarioFile, RulesAndRowsLieOverTheNearestProject) {
    folder.write("project.json", R"({"tables": ["ships.json"],
        "rules": {"descent_scale": 2, "quirks": {"preset": "shipped"}}})");
    folder.write("ships.json", R"([{"Name": "Barge", "mass": 99, "drag": 7}])");
    const Project project =
        must(
            read(R"({"rules": {"quirks": {"summed_axes": "off"}}, "rows": {"ships": [{"Name": "Barge", "drag": 8}]}})"))
            .project;
    EXPECT_EQ(project.settings->rules.descentScale, 2);
    EXPECT_EQ(project.settings->rules.quirks.preset, QuirkPreset::Shipped);
    EXPECT_EQ(project.settings->rules.quirks.summedAxes, QuirkSwitch::Off);
    EXPECT_EQ(project.tables.find<ShipRow>("Barge")->mass, 99);
    EXPECT_EQ(project.tables.find<ShipRow>("Barge")->drag, 8);
}

TEST_F(ScenarioFile, FaultsNameTheLineAndTheCause) {
    const std::string pilot = R"("actors": [{"ship": "Phoenix", )";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"("version": 2)", "format version 2"},
             {R"("seconds": -1)", "seconds: -1 is below the minimum of 0"},
             {R"("level": "lost.map")", "cannot find \"lost.map\""},
             {R"("rules": {"quirks": {"preset": "odd"}})", "rules.quirks.preset: expected one of"},
             {R"("actors": 3)", "actors: expected a list"},
             {R"("actors": [{}])", "needs either"},
             {R"("actors": [{"robot": "Ogre"}])", "actors.0.robot: no row \"Ogre\" in robots"},
             {pilot + R"("position": [1, 2]}])", "actors.0.position: expected three numbers"},
             {pilot + R"("name": "a"}, {"ship": "Phoenix", "name": "a"}])", "an earlier actor"},
             {pilot + R"("controls": [{"at": 2}, {"at": 1}]}])", "in order of time"},
             {pilot + R"("controls": [{"side": "left"}]}])", "actors.0.controls.0.side: expected a number"},
         }) {
        const std::string error = errorOf(read("{\n\n" + text + "\n}"));
        EXPECT_CONTAINS(error, "s.json:3");
        EXPECT_CONTAINS(error, cause);
    }
}

TEST_F(ScenarioFile, AmmoPickupsAndJitterReachTheWorld) {
    const auto run = [&](const std::string& more) {
        return story(must(read(R"({"seconds": 3, "rows": {"ammo": [{"Name": "Peas"}],
            "projectiles": [{"Name": "Homing", "cost": [{"ammo": "Peas"}]}],
            "pickups": [{"Name": "Pod", "kind": "ammo", "ammo": "Peas", "amount": 1}]},
            "actors": [{"ship": "Phoenix", "ammo": [{"ammo": "Peas", "amount": 2}], "controls": [{"fire": 1}]}])" +
                               more + "}")));
    };
    EXPECT_CONTAINS(run(""), "fired Homing 2");
    EXPECT_FALSE(containsText(run(""), "fired Homing 3"));
    EXPECT_CONTAINS(run(R"(, "pickups": [{"pickup": "Pod"}])"), "fired Homing 3");
    EXPECT_CONTAINS(errorOf(read(R"({"pickups": [{"pickup": "Pod"}]})")), "pickups.0.pickup: no row \"Pod\"");
    EXPECT_NE(start(must(read(R"({"frame_jitter": 0.5})"))).world().nextStepTime(), kSecond / 60);
}

TEST_F(ScenarioFile, MisspeltKeysGetWarnings) {
    must(read(
        R"({"second": 1, "rules": {"scale": 1}, "actors": [{"ship": "Phoenix", "jaw": 1, "controls": [{"foward": 1}]}]})"));
    ASSERT_EQ(diagnostics.size(), 4U);
    EXPECT_CONTAINS(diagnostics[3].message, "foward: unknown control; there are forward, side");
}

TEST_F(ScenarioFile, AShotStillFlyingAtTheEndIsExplained) {
    EXPECT_CONTAINS(story(must(read(R"({"seconds": 1, "actors": [{"ship": "Phoenix", "controls": [{"fire": true}]},
                                                                 {"robot": "Hulk", "position": [0, 500, 0]}]})"))),
                    "units of Hulk 1: never locked: 98° off a 37° cone");
}

TEST_F(ScenarioFile, TraceAndPlotEscapeNames) {
    ScenarioRun run = start(must(read(R"({"step_hz": 4, "rows": {"ships": [{"Name": "Ice", "drag": 0}]},
        "actors": [{"name": "a, \"b\" <c>", "ship": "Ice", "velocity": [2, 0, 0]}]})")));
    Recording recording;
    recording.add(run.world());
    run.step();
    recording.add(run.world());
    EXPECT_EQ(formatTrace(recording), "time,actor,x,y,z,vx,vy,vz\n"
                                      "0,\"a, \"\"b\"\" <c>\",0,0,0,2,0,0\n"
                                      "0.25,\"a, \"\"b\"\" <c>\",0.5,0,0,2,0,0\n");
    EXPECT_CONTAINS(formatPlot("", recording, {}, {}), "&#60;c&#62;</text>");
    EXPECT_FALSE(containsText(formatPlot("", {}, {}, {}), "nan"));
}

TEST(SampleScenarios, ShowWhatTheySay) {
    EXPECT_CONTAINS(story(sample("homing_hit")), "sentry was destroyed by Homing 1");
    Scenario miss = sample("homing_miss");
    EXPECT_CONTAINS(story(miss), "never locked: 25° off a 20° cone");
    must(miss.project.tables.assign("projectiles.Homing.homing_fov=30deg"));
    EXPECT_CONTAINS(story(miss), "Homing 1 hit sentry");
    EXPECT_CONTAINS(story(sample("two_steering_laws")), "Homing 1 hit runner");
    EXPECT_CONTAINS(story(sample("two_steering_laws")), "Weaver 1 lost runner");

    const World race = play(sample("three_axes"));
    EXPECT_NEAR(glm::length(race.find(race.bodies().at(2))->velocity), 240 * std::sqrt(3), 0.1);
    const World slide = play(sample("wall_slide"));
    EXPECT_TRUE(slide.find(slide.bodies().at(0))->ship.touchedWall);
    EXPECT_GT(slide.find(slide.bodies().at(0))->velocity.x, 100);
}

TEST(SampleScenarios, GiveOneHashOnAnyThreadCountAndMachine) {
    EXPECT_EQ(play(sample("homing_hit"), 1).stateHash(), play(sample("homing_hit"), 2).stateHash());
    // Changes only when the simulation's rules, its state or this scenario's rows do.
    EXPECT_EQ(play(sample("two_steering_laws")).stateHash(), 0x4749502758ac9b7bU);
}

TEST(FieldReference, IsCurrent) {
    std::string text =
        "# Fields\n\nGenerated from the schemas. To update it, run the `FieldReference` test with "
        "`TRICHORD_UPDATE_DOCS=1`.\nPlain \"units\" are Descent's; `descent_scale` turns them into level "
        "units. Rows refer to each other by name, ignoring case.\n";
    for (const Table& table : defaultTables().all()) {
        text += '\n' + formatFieldReference(table.schema());
    }
    for (const Schema* schema : {&Rules::schema(), &ScenarioHeader::schema(), &ActorEntry::schema()}) {
        text += '\n' + formatFieldReference(*schema);
    }
    text += "\n# Entity keys\n\nOur own classes. [entities.md](entities.md) says how a game's join them.\n";
    for (const EntityClass& known : entityClasses()) {
        text += '\n' + formatFieldReference(known);
    }
    const std::filesystem::path page = sourceDir() / "docs/fields.md";
    if (std::getenv("TRICHORD_UPDATE_DOCS") != nullptr) {
        must(writeFileAtomically(page, text));
    }
    EXPECT_EQ(must(readFile(page)), text);
}

} // namespace
} // namespace trichord::test
