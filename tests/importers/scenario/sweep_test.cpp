#include "core/model/project_settings.h"
#include "core/sim/sweep/envelope.h"
#include "importers/scenario/sweep_files.h"
#include "tests/importers/scenario/scenario_support.h"

#include <set>

namespace trichord::test {
namespace {

const char* const kScatteredDrone = R"({"seconds": 2.5, "step_hz": 30, "actors": [
    {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, 0], "controls": [{"fire": 1}, {"at": 0.1, "fire": 0}]},
    {"name": "mark", "robot": "Drone", "position": [600, 0, 0], "scatter": [0, 400, 0]}]})";

SweepPlan sweepOf(const std::vector<std::string>& varied, std::size_t seeds) {
    SweepPlan plan{scenarioOfText(kScatteredDrone), {}, seeds};
    for (const std::string& text : varied) {
        plan.axes.push_back(must(parseSweepAxis(plan.scenario, text)));
    }
    return plan;
}

TEST(SweepStatistics, AgreeWithPublishedIntervals) {
    // Newcombe (1998), Statistics in Medicine 17, table I.
    for (const auto& [successes, trials, low, high] : {std::tuple(81, 263, 0.2553, 0.3662),
                                                       {15, 148, 0.0624, 0.1605},
                                                       {0, 20, 0.0, 0.1611},
                                                       {1, 29, 0.0061, 0.1718}}) {
        EXPECT_NEAR(*estimateRate(successes, trials)->low, low, 5e-5);
        EXPECT_NEAR(*estimateRate(successes, trials)->high, high, 5e-5);
    }
    EXPECT_FALSE(estimateRate(0, 0));
    EXPECT_NEAR(*estimateMean(std::vector{9.0, 10.0, 11.0})->high, 10 + 4.3027 / std::sqrt(3), 1e-4);
    std::vector<double> samples(21, 10);
    std::fill_n(samples.begin(), 10, 9);
    std::fill_n(samples.rbegin(), 10, 11);
    EXPECT_NEAR(*estimateMean(samples)->low, 10 - 2.086 / std::sqrt(21), 1e-4);
    EXPECT_FALSE(estimateMean(std::vector{1.0})->low);
}

TEST(SweepAxes, AreSpacedInTheUnitGivenAndCheckedFirst) {
    const Scenario scenario = scenarioOfText(kScatteredDrone);
    const auto values = [&](const char* text) { return must(parseSweepAxis(scenario, text)).values; };
    using Texts = std::vector<std::string>;
    EXPECT_EQ(values("projectiles.Homing.homing_fov=10deg:30deg:3"), (Texts{"10deg", "20deg", "30deg"}));
    EXPECT_EQ(values("projectiles.Homing.homing_fov=-0.1:0.2:4"), (Texts{"-0.1", "0", "0.1", "0.2"}));
    EXPECT_EQ(values("launchers.Missile Rack.modes.0.reload_time=0:100:4"), (Texts{"0", "33", "67", "100"}));
    EXPECT_EQ(values("rules.quirks.preset=documented, shipped"), (Texts{"documented", "shipped"}));
    EXPECT_EQ(values("actors.mark.y=5:9:1"), Texts{"5"});
    EXPECT_CONTAINS(errorOf(parseSweepAxis(scenario, "projectiles.Homing.mass=-1:1:3")), "below the minimum");
    EXPECT_CONTAINS(errorOf(parseSweepAxis(scenario, "projectiles.Homing.mass=1:2:0")), "FROM:TO:STEPS");
    EXPECT_CONTAINS(errorOf(parseSweepAxis(scenario, "projectiles.Homing.guidance=none,magic")), "no law \"magic\"");
    EXPECT_CONTAINS(errorOf(parseSweepAxis(scenario, "actors.nobody.x=1,2")), "actors are pilot, mark");
}

TEST(Sweep, ACellEqualsItsSeedsRunOneByOne) {
    const SweepPlan plan = sweepOf({"projectiles.Homing.homing_fov=10deg:40deg:3", "rules.descent_scale=4,5"}, 8);
    const std::vector<SweepCell> cells = must(runSweep(plan, nullptr));
    ASSERT_EQ(cells.size(), 6U);
    for (const SweepCell& cell : cells) {
        for (std::size_t seed = 0; seed < plan.seeds; ++seed) {
            EXPECT_EQ(cell.runs[seed], finishedRunOf(must(scenarioOfCell(plan, cell.index, seed))).outcome);
        }
    }
    const Scenario fourth = must(scenarioOfCell(plan, 3, 2));
    EXPECT_NEAR(cosineToDegrees(fourth.project.tables.find<ProjectileRow>("Homing")->homingFov), 25, 1e-6);
    EXPECT_EQ(fourth.project.settings->rules.descentScale, 5);
    EXPECT_EQ(fourth.seed, 3U);
}

TEST(Sweep, TheHitRateIsTheShareOfTheScatterInsideTheCone) {
    // The search begins about 65 units out, so a 20° cone spans ±195 of the ±400 units.
    const std::vector<SweepCell> cells =
        must(runSweep(sweepOf({"projectiles.Homing.homing_fov=20deg,50deg"}, 300), nullptr));
    const Estimate narrow = cells[0].estimate(SweepMetric::HitRate).value();
    EXPECT_LT(*narrow.low, 195.0 / 400);
    EXPECT_GT(*narrow.high, 195.0 / 400);
    EXPECT_EQ(cells[0].estimate(SweepMetric::KillRate), narrow);
    EXPECT_EQ(cells[1].estimate(SweepMetric::HitRate)->value, 1);
    EXPECT_NEAR(cells[1].estimate(SweepMetric::TimeToKill)->value, 1.25, 0.15);
    EXPECT_EQ(cells[1].estimate(SweepMetric::FleeRate)->value, 0);
}

TEST(Sweep, CountsFrightAndEachVolleyOfPelletsOnce) {
    SweepPlan plan = sweepOf({}, 1);
    must(assignInScenario(plan.scenario, "actors.pilot.launcher", "Q3 Shotgun"));
    must(assignInScenario(plan.scenario, "actors.mark.scatter", "0 0 0"));
    must(assignInScenario(plan.scenario, "actors.mark.x", "100"));
    const std::vector<SweepCell> cells = must(runSweep(plan, nullptr));
    EXPECT_EQ(cells[0].runs[0].shots, 1);
    EXPECT_EQ(cells[0].runs[0].hits, 1);
    EXPECT_GT(cells[0].runs[0].damageDealt, 20);

    const ScenarioRun run = must(ScenarioRun::start(plan.scenario, nullptr));
    const Sides sides(plan.scenario, run);
    SweepCell cell;
    for (const ActorId scared : {run.actors()[0], run.actors()[1], run.actors()[1], ActorId()}) {
        cell.runs.push_back(sides.outcomeOf(std::vector{Event{.kind = EventKind::Fled, .actor = scared}}));
    }
    EXPECT_EQ(cell.estimate(SweepMetric::FleeRate), estimateRate(2, 4));
}

TEST(Sweep, ThreadsAndShardsDoNotChangeTheFile) {
    SweepPlan plan = sweepOf({"projectiles.Homing.homing_fov=10deg:40deg:5"}, 25);
    const auto file = [&] { return formatSweepCsv(plan, must(runSweep(plan, nullptr))); };
    const std::string whole = file();
    EXPECT_EQ(std::ranges::count(whole, '\n'), 6);
    plan.threads = 1;
    for (const std::size_t shards : {1, 2, 7}) {
        std::string joined;
        plan.shards = shards;
        for (plan.shard = 1; plan.shard <= shards; ++plan.shard) {
            joined += file();
        }
        EXPECT_EQ(joined, whole);
    }
}

TEST(Sweep, ReportsProgressAndStopsWhenCancelled) {
    std::vector<double> fractions;
    Progress progress([&](std::string_view, double fraction) {
        fractions.push_back(fraction);
        if (fractions.size() == 3) {
            progress.cancel();
        }
    });
    EXPECT_TRUE(must(runSweep(sweepOf({"actors.mark.x=500,600"}, 400), nullptr, progress)).empty());
    EXPECT_EQ(fractions.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
}

TEST(Sweep, TheMatrixTriesEveryLauncherOnEveryRobot) {
    SweepPlan plan = sweepOf({}, 1);
    plan.scenario.actors[1].scatter = Vec3(0);
    plan.axes = must(weaponRobotAxes(plan.scenario));
    EXPECT_EQ(plan.axes[0].values.size(), defaultTables().table("launchers")->size());
    const std::vector<SweepCell> cells = must(runSweep(plan, nullptr));
    ASSERT_EQ(plan.axes[0].values[0] + plan.axes[1].values[0] + plan.axes[1].values[1], "Missile RackDroneHulk");
    EXPECT_EQ(cells[0].runs[0].kills, 1);
    EXPECT_EQ(cells[1].runs[0].kills, 0);
    EXPECT_EQ(cells[1].runs[0].damageDealt, 45);
    const std::string svg = formatHeatMap("a < b", plan, cells, SweepMetric::KillRate);
    for (const char* part : {"a &#60; b", ">Missile Rack<", ">Hulk<", "100%", "Kill rate"}) {
        EXPECT_CONTAINS(svg, part);
    }
}

TEST(Sweep, ALauncherThatLacksTheScenariosModeFiresItsFirst) {
    for (const std::string pilot : {R"("bot": {"secondary": true})", R"("controls": [{"fire_secondary": 1}])",
                                    R"("controls": [{"fire": 1, "mode": 1}])"}) {
        const Scenario duel = scenarioOfText(R"({"seconds": 1, "actors": [{"name": "pilot", "ship": "Pyro-GL", )" +
                                             pilot + R"(}, {"robot": "Hulk", "position": [300, 0, 0]}]})");
        for (const auto& [launcher, shot] : {std::pair("Pulse Gun", "Pulse Bolt"), {"Missile Rack", "Concussion"}}) {
            Scenario armed = duel;
            ASSERT_TRUE(assignInScenario(armed, "actors.pilot.launcher", launcher));
            const FinishedRun run = must(runToEnd(armed, nullptr));
            const auto fired = std::ranges::find(run.events, EventKind::Fired, &Event::kind);
            ASSERT_NE(fired, run.events.end()) << pilot;
            EXPECT_CONTAINS(fired->message, shot);
        }
    }
}

TEST(Sweep, ScatterStaysInsideTheLevel) {
    Scenario scenario = scenarioOfFile(sourceDir() / "samples/mine/scenarios/homing_miss.json");
    const auto level = levelOfScenario(scenario);
    scenario.actors[0].scatter = Vec3(400);
    std::set<double> places;
    for (scenario.seed = 0; scenario.seed < 50; ++scenario.seed) {
        const ScenarioRun run = must(ScenarioRun::startIn(scenario, level));
        const Vec3 place = run.world().find(run.player())->position;
        EXPECT_TRUE(level->isInside(place));
        places.insert(place.x);
    }
    EXPECT_GT(places.size(), 40U);
}

TEST(HitEnvelope, IsTheConeAndLeavesOutWalls) {
    Scenario scenario = scenarioOfText(kScatteredDrone);
    scenario.actors[1].scatter = Vec3(400);
    HitEnvelope envelope = must(planEnvelope(scenario, nullptr, {.reach = 800, .spacing = 200}));
    envelope.cells = must(runSweep(envelope.plan, nullptr));
    ASSERT_EQ(envelope.points.size(), 80U);
    for (const SweepCell& cell : envelope.cells) {
        const Vec3& point = envelope.points[cell.index];
        // The cone is 36.9°, and no point of the grid is near its rim but those on the diagonal, which are outside.
        if (std::abs(point.y) >= point.x || std::abs(point.y) <= point.x / 2) {
            EXPECT_EQ(cell.runs[0].hits, std::abs(point.y) < point.x ? 1 : 0) << formatValue(point);
        }
    }
    DrawList list;
    drawEnvelope(list, envelope);
    EXPECT_EQ(list.translucentTriangles.size(), 80U * 6);

    Scenario indoors = scenarioOfFile(sourceDir() / "samples/mine/scenarios/homing_miss.json");
    const auto level = levelOfScenario(indoors);
    EXPECT_CONTAINS(errorOf(planEnvelope(indoors, level)), "needs a target");
    indoors.actors.push_back(scenario.actors[1]);
    const HitEnvelope inLevel = must(planEnvelope(indoors, level, {.reach = 800, .spacing = 200}));
    EXPECT_LT(inLevel.points.size(), 80U);
    EXPECT_TRUE(std::ranges::all_of(inLevel.points, [&](const Vec3& point) { return level->isInside(point); }));
}

} // namespace
} // namespace trichord::test
