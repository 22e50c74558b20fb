#include "core/base/files.h"
#include "core/model/project_settings.h"
#include "core/sim/replay/comparison.h"
#include "importers/scenario/scenario_writer.h"
#include "tests/importers/scenario/scenario_support.h"

namespace trichord::test {
namespace {

const char* const kDogfight = R"({"seconds": 50, "step_hz": 30, "seed": 5, "actors": [
    {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, 0], "scatter": [50, 50, 0],
     "controls": [{"forward": 1, "heading": 0.3, "fire": 1}, {"at": 7, "heading": -0.2}, {"at": 31.01, "fire": 0}]},
    {"name": "rival", "ship": "Phoenix", "position": [900, 100, 0], "team": 1, "controls": [{"forward": 0.5}]},
    {"robot": "Hulk", "position": [400, -200, 0], "damage": 20}],
    "expect": [{"actor": "Hulk 1", "at": 0, "shields": 100}, {"never": "fired"}]})";

Replay recordedReplay(const Scenario& scenario) {
    Replay replay = must(Replay::start(scenario, levelOfScenario(scenario)));
    EXPECT_TRUE(replay.recordToEnd());
    return replay;
}

TEST(Replay, ScrubbingToATimeEqualsRunningToIt) {
    const Scenario scenario = scenarioOfText(kDogfight);
    std::map<Nanoseconds, std::uint64_t> hashes;
    const FinishedRun run =
        must(runToEnd(scenario, nullptr, [&](const World& world) { hashes[world.time()] = world.stateHash(); }));

    Replay replay = must(Replay::start(scenario, nullptr));
    Random random{1};
    for (int jump = 0; jump < 60; ++jump) {
        const Nanoseconds time = toNanoseconds(random.uniform(0, 50));
        replay.seek(time);
        EXPECT_EQ(replay.world().stateHash(), std::prev(hashes.upper_bound(time))->second);
        const Nanoseconds before = replay.time();
        replay.stepBack();
        EXPECT_EQ(replay.world().stateHash(), std::prev(hashes.find(before))->second);
    }
    const Nanoseconds present = replay.time();
    ASSERT_TRUE(replay.recordToEnd());
    EXPECT_EQ(replay.time(), present);
    EXPECT_LE(replay.checkpointCount(), Replay::kMostCheckpoints);
    EXPECT_EQ(replay.history().events().size(), run.events.size());
    EXPECT_EQ(replay.outcome(), run.outcome);
    ASSERT_EQ(replay.expectationResults().size(), 2U);
    EXPECT_TRUE(replay.expectationResults()[0].passed);
    EXPECT_FALSE(replay.expectationResults()[1].passed);
}

TEST(Replay, GivesEventsByActorAndSeriesThatFitTheClosedForms) {
    const Replay replay = recordedReplay(scenarioOfText(R"({"seconds": 3, "actors": [
        {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, 0], "controls": [{"fire": 1}, {"at": 0.1, "fire": 0}]},
        {"name": "racer", "ship": "Pyro-GL", "position": [0, 900, 0], "controls": [{"forward": 1}]},
        {"name": "top", "ship": "Pyro-GL", "position": [0, -900, 0], "controls": [{"heading": 1}]},
        {"name": "hulk", "robot": "Hulk", "position": [500, 0, 0]}]})"));
    const History& history = replay.history();
    for (const SeriesPoint& point : history.series(*history.trackNamed("racer"), Quantity::Speed)) {
        EXPECT_NEAR(point.value, 240 * (1 - std::exp(-3 * point.seconds)), 1e-3);
    }
    const ShipRow& ship = *defaultTables().find<ShipRow>("Pyro-GL");
    EXPECT_NEAR(history.series(*history.trackNamed("top"), Quantity::TurnRate).back().value,
                ship.fullRotthrust / ship.rotdrag * 360 / 65536, 0.5);
    const ActorTrack& hulk = *history.trackNamed("hulk");
    EXPECT_EQ(history.series(hulk, Quantity::Shields).front().value, 120);
    EXPECT_EQ(history.series(hulk, Quantity::Shields).back().value, 75);
    const ActorTrack& missile = *history.trackNamed("Homing 1");
    EXPECT_NEAR(history.series(missile, Quantity::Distance).back().value, hulk.radius + missile.radius, 0.01);
    EXPECT_EQ(history.events().at(history.eventsOf(missile.id).front()).kind, EventKind::Fired);
    EXPECT_EQ(history.events().at(history.eventsOf(hulk.id).back()).kind, EventKind::Hit);
    EXPECT_TRUE(history.eventsOf(history.trackNamed("top")->id).empty());
}

TEST(Replay, AFlightByHandIsSavedAndReplaysToTheSameHash) {
    Project project = scenarioOfFile(sourceDir() / "samples/mine/scenarios/homing_hit.json").project;
    must(project.tables.assign("ships.Pyro-GL.mass=41"));
    const auto level = levelOfScenario({.project = project, .hasLevel = true});
    const Pose camera{{-800.123456789, 3, 7}, Orientation::fromAngles(100.0 / 3, -10.0 / 7).turned(0, 0, 0.1)};
    Replay replay = must(Replay::start(scenarioOfPlay(project, *level, camera, true), level));
    Random random{2};
    for (int step = 0; step < 400; ++step) {
        if (step == 250) {
            replay.seek(2 * kSecond);
        }
        // Presses that last less than a step are among them.
        while (random.uniform() < 0.4) {
            replay.setControls(replay.player(), {.forward = random.uniform(-1, 1),
                                                 .heading = random.uniform(-1, 1),
                                                 .fire = random.uniform() < 0.3 ? 1.0 : 0.0});
        }
        replay.step();
    }
    TempDir folder;
    must(writeExactScenario(replay.recorded(), folder.path() / "flight.json"));
    const FinishedRun run = finishedRunOf(scenarioOfFile(folder.path() / "flight.json"));
    EXPECT_GT(run.outcome.shots, 2);
    EXPECT_EQ(run.world.time(), replay.time());
    EXPECT_EQ(run.world.stateHash(), replay.world().stateHash());
    EXPECT_EQ(run.outcome.shots, replay.outcome().shots);
}

TEST(Replay, AnInterventionIsRepeatedWhenASeekPassesIt) {
    Replay replay = must(Replay::start(scenarioOfText(kDogfight), nullptr));
    replay.seek(3 * kSecond);
    const std::uint64_t untouched = replay.world().stateHash();
    replay.seek(kSecond);
    replay.intervene([pilot = replay.player()](World& world) { world.edit(pilot)->position.z += 100; });
    const std::uint64_t atOnce = replay.world().stateHash();
    replay.seek(3 * kSecond);
    const std::uint64_t later = replay.world().stateHash();
    EXPECT_NE(later, untouched);
    for (const Nanoseconds from : {kSecond / 3, kSecond + kSecond / 5}) {
        replay.seek(from);
        replay.seek(kSecond);
        EXPECT_EQ(replay.world().stateHash(), atOnce);
        replay.seek(3 * kSecond);
        EXPECT_EQ(replay.world().stateHash(), later);
    }
}

TEST(Comparison, SaysHowAnEditChangedTheOutcome) {
    Scenario scenario = scenarioOfFile(sourceDir() / "samples/mine/scenarios/homing_miss.json");
    const Replay before = recordedReplay(scenario);
    EXPECT_EQ(compareRuns(before, before).summary, "No change");
    must(scenario.project.tables.assign("projectiles.Homing.homing_fov=30deg"));
    const Comparison comparison = compareRuns(before, recordedReplay(scenario));
    EXPECT_CONTAINS(comparison.summary, "Hits 0 → 1, damage dealt 0 → 45, kills 0 → 1");
    EXPECT_NEAR(toSeconds(comparison.partsAt.value()), 0.12, 0.03);
    const auto missile = std::ranges::find(comparison.fates, "Homing 1", &FateChange::actor);
    ASSERT_NE(missile, comparison.fates.end());
    EXPECT_CONTAINS(missile->before, "missed sentry");
    EXPECT_CONTAINS(missile->after, "hit sentry");
    EXPECT_GT(missile->pathShift, 100);
    EXPECT_EQ(std::ranges::count(comparison.fates, "pilot", &FateChange::actor), 0);
}

const char* const kOddlyWritten = R"({"Seconds": "2", "note": {"by": "x"}, "version": 1,
    "rules": {"quirks": {"preset": "shipped"}, "future": 1},
    "rows": {"projectiles": [{"Name": "homing", "homing_fov": "20deg", "speed": 120, "later": [1]}]},
    "actors": [{"yaw": 270, "ship": "Phoenix", "hat": true, "bot": {},
                "controls": [{"fire": true, "wave": 1}, {"at": 1, "fire": false, "side": 0}]},
               {"robot": "Hulk", "name": "h", "team": 0, "position": "1 2 3"}],
    "expect": [{"never": "hit"}]})";

TEST(ScenarioWriter, KeepsWhatWasWrittenAndChangesOnlyWhatWasEdited) {
    Diagnostics diagnostics;
    Scenario scenario = must(parseScenario(kOddlyWritten, diagnostics));
    EXPECT_EQ(formatJson(scenarioRecord(scenario)), formatJson(scenario.written));

    scenario.seed = 9;
    scenario.actors[0].atPlayerStart = false;
    scenario.actors[0].controls[1].controls.side = 0.5;
    scenario.actors[1].spawn.team.reset();
    scenario.actors[1].spawn.start.alert = true;
    must(scenario.project.tables.assign("robots.Hulk.hit_points=7"));
    const std::string text = formatValue(scenarioRecord(scenario));
    for (const char* part : {"seed=9", "yaw=270", "hat=true", "position=0 0 0", "wave=1", "fire=false, side=0.5",
                             "(robot=Hulk, name=h, position=1 2 3, alert=true)", "robots=((Name=Hulk, hit_points=7))",
                             "homing_fov=20deg", "future=1"}) {
        EXPECT_CONTAINS(text, part);
    }
}

TEST(ScenarioWriter, EverySampleSurvivesBeingSavedElsewhere) {
    TempDir folder;
    for (const auto& entry : std::filesystem::directory_iterator(sourceDir() / "samples/mine/scenarios")) {
        const Scenario scenario = scenarioOfFile(entry.path());
        EXPECT_EQ(formatJson(scenarioRecord(scenario, entry.path())), formatJson(scenario.written));
        must(writeExactScenario(scenario, folder.path() / "copy.json"));
        const auto level = levelOfScenario(scenario);
        EXPECT_EQ(must(runToEnd(scenarioOfFile(folder.path() / "copy.json"), level)).world.stateHash(),
                  must(runToEnd(scenario, level)).world.stateHash())
            << entry.path();
    }
    EXPECT_CONTAINS(errorOf(writeScenario({.hasLevel = true}, folder.path() / "new.json")), "save the level first");
}

TEST(ScenarioWriter, AScenarioKeepsItsOwnChangesOnAnEditedProject) {
    Diagnostics diagnostics;
    Project edited;
    must(edited.tables.assign("projectiles.Homing.speed=1"));
    must(edited.tables.assign("projectiles.Homing.mass=3"));
    const Scenario moved = must(scenarioOnProject(must(parseScenario(kOddlyWritten, diagnostics)), edited));
    EXPECT_EQ(moved.project.tables.find<ProjectileRow>("Homing")->speed, 120);
    EXPECT_EQ(moved.project.tables.find<ProjectileRow>("Homing")->mass, 3);
    EXPECT_EQ(moved.project.settings->rules.quirks.preset, QuirkPreset::Shipped);
    EXPECT_EQ(formatJson(scenarioRecord(moved)), formatJson(moved.written));
}

TEST(ScenarioWriter, AnOldScenariosOwnRowTakesNothingFromALaterDefault) {
    Scenario scenario = scenarioOfText(R"({"seconds": 1, "actors": [{"robot": "Scout", "position": [0, 0, 0]}]})");
    Diagnostics notes;
    const auto expectSameOnceSaved = [&](const char* edit) {
        must(scenario.project.tables.assign(edit));
        const Scenario saved = must(parseScenario(formatJson(scenarioRecord(scenario)), notes));
        const auto scoutOf = [](const Scenario& of) {
            const Table& robots = *of.project.tables.table("robots");
            return robots.record(robots.indexOf("Scout").value());
        };
        EXPECT_EQ(scoutOf(saved), scoutOf(scenario)) << edit;
    };
    expectSameOnceSaved("robots.Scout.size=9");
    EXPECT_TRUE(notes.empty());

    scenario = must(parseScenario(R"({"seconds": 1, "rows": {"robots": [{"Name": "Scout", "hit_points": 50}]},
        "actors": [{"robot": "Scout", "position": [0, 0, 0]}]})",
                                  notes));
    EXPECT_FALSE(scenario.project.tables.find<RobotRow>("Scout")->thinks());
    EXPECT_EQ(notes.size(), 1U);
    EXPECT_EQ(formatJson(scenarioRecord(scenario)), formatJson(scenario.written));
    expectSameOnceSaved("robots.Scout.size=9");
    expectSameOnceSaved("robots.Scout.hearing=7");
}

} // namespace
} // namespace trichord::test
