// Aircraft in the places where ships go: weapons, robots, levels, replays and sweeps.
#include "core/sim/replay/replay.h"
#include "importers/scenario/scenario_writer.h"
#include "tests/aircraft/aircraft_support.h"
#include "tests/importers/scenario/scenario_support.h"
#include "tests/support/levels.h"

#include <fmt/format.h>

namespace trichord::test {
namespace {

void expectToPass(const std::string& json, std::shared_ptr<const CollisionLevel> level = flatGround()) {
    const Scenario scenario = scenarioOfText(json);
    ASSERT_FALSE(scenario.expectations.empty());
    const FinishedRun run = must(runToEnd(scenario, std::move(level)));
    for (const Diagnostic& failure : describeFailures(scenario.expectations, run.expectations)) {
        ADD_FAILURE() << describe(failure);
    }
}

TEST(ArmedAircraft, ShootsARobotDownAndPicksThingsUp) {
    expectToPass(R"({"seconds": 5, "pickups": [{"pickup": "Shield Boost", "position": [400, 10, 500]}], "actors": [
        {"name": "pilot", "aircraft": "Mesa Jet", "position": [0, 0, 500], "airspeed": 200, "damage": 50,
         "controls": [{"at": 0, "thrust": 50, "fire_secondary": 1}, {"at": 0.1, "fire_secondary": 0}]},
        {"name": "drone", "robot": "Drone", "position": [1200, 150, 450]}],
      "expect": [{"order": ["fired", "locked", {"event": "destroyed", "actor": "drone"}]},
                 {"event": "picked_up", "actor": "pilot"}, {"actor": "pilot", "z": 500, "roll": 0, "on_ground": 0}]})");
}

TEST(ArmedAircraft, IsHomedOnAndShotAt) {
    expectToPass(R"({"seconds": 6, "actors": [
        {"name": "pilot", "aircraft": "Trainer", "position": [900, 100, 500], "yaw": 180, "airspeed": 80,
         "controls": [{"at": 0, "thrust": 60}]},
        {"name": "enemy", "ship": "Pyro-GL", "team": 1, "position": [0, 0, 500],
         "controls": [{"at": 0, "fire": 1}, {"at": 0.1, "fire": 0}]},
        {"name": "turret", "robot": "Turret", "position": [300, 0, 400]}],
      "expect": [{"event": "hit", "actor": "Homing 1", "other": "pilot"}, {"event": "fired", "actor": "turret"}]})");
}

TEST(ArmedAircraft, TheBotTakesOffAndAttacksInBothModels) {
    for (const char* model : {"arcade", "aerodynamic"}) {
        SCOPED_TRACE(model);
        expectToPass(fmt::format(R"({{"seconds": 240,
          "rows": {{"aircraft": [{{"Name": "Mesa Jet", "flight_model": "{}"}}]}}, "actors": [
            {{"name": "pilot", "aircraft": "Mesa Jet", "bot": {{"secondary": true}}, "position": [0, 0, 10], "on_ground": true}},
            {{"name": "drone", "robot": "Drone", "position": [-3000, 4000, 30]}}],
          "expect": [{{"order": ["took_off", "fired", {{"event": "destroyed", "actor": "drone"}}]}},
                     {{"never": "crashed"}}]}})",
                                 model));
    }
}

Project hallWith(std::vector<Property> startKeys) {
    LevelMaker maker;
    maker.room({{-4000, -4000, 0}, {4000, 4000, 2000}});
    maker.point("info_player_start", {-3000, 0, 300}, std::move(startKeys));
    maker.point("aircraft", {0, 2000, 100}, {{"aircraft", "Trainer"}, {"bot", "0"}, {"targetname", "parked"}});
    maker.box({{-2500, -200, 0}, {-2490, 200, 600}}, "trigger", maker.entity("trigger_once", {{"message", "gate"}}));
    return {.level = maker.level};
}

TEST(AircraftInALevel, TheStartPointPutsThePlayerOnTheGroundOrInTheAir) {
    for (const bool flying : {false, true}) {
        const Project project = hallWith({{"aircraft", "Mesa Jet"}, {"airspeed", flying ? "240" : "0"}});
        Play play = must(startPlay(project, std::make_shared<CompiledLevel>(compileLevel(project.level).value())));
        runFor(play.world, 2);
        const FlightInstruments panel = instrumentsOf(play.world, *play.world.find(play.player));
        EXPECT_EQ(panel.onGround, !flying);
        EXPECT_EQ(panel.gearDown, !flying);
        EXPECT_NEAR(panel.knots, flying ? 240 : 0, 0.01);
        EXPECT_NEAR(panel.altitude, flying ? 295 : 0, 0.05);
        EXPECT_EQ(std::ranges::count(play.world.takeEvents(), EventKind::Triggered, &Event::kind), flying ? 1 : 0);
        const Actor& parked = *play.world.find(play.world.bodies().at(1));
        EXPECT_EQ(parked.name, "parked");
        EXPECT_NEAR(parked.position.z, 4, 0.05);
    }
}

TEST(AircraftInALevel, AFlightByHandScrubsAndSavesToTheSameHash) {
    const Project project = hallWith({{"aircraft", "Mesa Jet"}, {"airspeed", "200"}});
    const auto level = indexed(compileLevel(project.level).value());
    Replay replay = must(Replay::start(scenarioOfPlay(project, *level), level));
    replay.seek(kSecond);
    Random random{5};
    for (int change = 0; change < 12; ++change) {
        replay.setControls(replay.player(), {.pitch = random.uniform(-0.3, 0.1),
                                             .bank = random.uniform(-0.3, 0.3),
                                             .fire = random.uniform(-1, 1),
                                             .thrust = random.uniform(0, 100),
                                             .gearUp = random.uniform(-1, 1),
                                             .flightModel = static_cast<double>(change % 3)});
        replay.seek(replay.time() + kSecond / 2);
    }
    ASSERT_NE(replay.world().find(replay.player()), nullptr);
    const std::uint64_t hash = replay.world().stateHash();
    Diagnostics diagnostics;
    const Scenario saved = must(scenarioFromRecord(scenarioRecord(replay.recorded(), {}), project, diagnostics));
    EXPECT_EQ(diagnostics, Diagnostics());
    EXPECT_EQ(must(runToEnd(saved, level)).world.stateHash(), hash);
    const Nanoseconds end = replay.time();
    replay.seek(2 * kSecond);
    EXPECT_NE(replay.world().stateHash(), hash);
    replay.seek(end);
    EXPECT_EQ(replay.world().stateHash(), hash);
}

TEST(AircraftInAScenario, KeysForTheWrongKindOfActorAreNamed) {
    Diagnostics diagnostics;
    must(parseScenario(R"({"actors": [{"ship": "Phoenix", "airspeed": 9, "controls": [{"thrust": 50}]},
                                      {"aircraft": "Glider", "controls": [{"forward": 1}]}]})",
                       diagnostics));
    ASSERT_EQ(diagnostics.size(), 3U);
    EXPECT_CONTAINS(diagnostics[0].message, "airspeed: has an effect only on an aircraft");
    EXPECT_CONTAINS(diagnostics[1].message, "thrust: has an effect only on an aircraft");
    EXPECT_CONTAINS(diagnostics[2].message, "forward: has no effect on an aircraft");
    EXPECT_CONTAINS(errorOf(parseScenario(R"({"actors": [{"aircraft": "Zeppelin"}]})", diagnostics)),
                    "no row \"Zeppelin\" in aircraft");
    EXPECT_CONTAINS(errorOf(parseScenario(R"({"actors": [{"aircraft": "Glider", "ship": "Phoenix"}]})", diagnostics)),
                    "an actor needs either");
}

} // namespace
} // namespace trichord::test
