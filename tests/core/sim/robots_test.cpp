#include "core/base/math.h"
#include "core/sim/robots/aim.h"
#include "core/sim/robots/dodging.h"
#include "tests/core/sim/robot_support.h"

namespace trichord::test {
namespace {

constexpr StartState kStartAlert{.alert = true};

WorldSetup robotRules(Difficulty difficulty, QuirkPreset preset = QuirkPreset::Documented) {
    WorldSetup setup = unscaled();
    setup.rules.difficulty = difficulty;
    setup.rules.quirks.preset = preset;
    return setup;
}

TEST(RobotSenses, ReleasedRowsStayStillAndSilent) {
    RobotTrial trial;
    trial.ship({100, 0, 0}, 180);
    const ActorId drone = trial.world.spawn({.kind = ActorKind::Robot, .start = kStartAlert}).value();
    trial.run(6);
    EXPECT_EQ(trial.world.find(drone)->position, Vec3(0));
    EXPECT_TRUE(trial.events.empty());
}

TEST(RobotSenses, AwarenessRisesByStagesAndFallsAtTwoRates) {
    RobotTrial trial({"fov=0.9", "max_turn_rate=0"});
    Actor& robot = trial.robot();
    Actor& ship = trial.ship({-100, 0, 0}, 180);
    trial.run(1);
    EXPECT_EQ(robot.mind.activity, Activity::Dormant);
    ship.orientation = {};
    trial.run(1);
    EXPECT_EQ(robot.mind.awareness, 15);
    EXPECT_FALSE(robot.mind.alert());
    EXPECT_EQ(eventsOfKind(trial.events, EventKind::Unseen).at(0).message,
              "does not see Pyro-GL 1: 180° off a 26° view");
    ship.position = {100, 0, 0};
    trial.run(1);
    EXPECT_NEAR(robot.mind.awareness, 60, 0.4);
    trial.world.remove(ship.id);
    robot.damageTaken += 1;
    trial.run(20);
    EXPECT_NEAR(robot.mind.awareness, 100 - 20 * 0.833, 0.1);
    trial.run(5);
    const double before = robot.mind.awareness;
    trial.run(2);
    EXPECT_NEAR(before - robot.mind.awareness, 40, 1e-6);
    trial.run(3);
    EXPECT_EQ(robot.mind.activity, Activity::Dormant);
    EXPECT_EQ(eventsOfKind(trial.events, EventKind::Calmed).size(), 1U);
}

TEST(RobotSenses, SightHasARangeForEachDifficultyAndMood) {
    for (const auto& [difficulty, scale] : {std::pair(Difficulty::Trainee, 0.8), std::pair(Difficulty::Insane, 1.2)}) {
        for (const bool alert : {false, true}) {
            RobotTrial trial({}, robotRules(difficulty));
            const Actor& robot = trial.robot(Vec3(0), 0, {.alert = alert});
            Actor& ship = trial.ship({(alert ? 800 : 500) * scale + 5 + 6.604 - 0.1, 0, 0});
            EXPECT_EQ(judgeSight(trial.world, robot, ship).result, SightResult::Seen);
            ship.position.x += 0.2;
            EXPECT_EQ(judgeSight(trial.world, robot, ship).result, SightResult::TooFar);
        }
    }
}

TEST(RobotSenses, WallsAndCloaksHideButOneRoomHasNoRange) {
    WorldSetup setup{indexed(twoHalls().compile())};
    setup.rules.descentScale = 0.5;
    RobotTrial trial({}, setup);
    const Actor& robot = trial.robot({-480, 0, 0});
    Actor& ship = trial.ship({-20, 0, 0});
    EXPECT_EQ(judgeSight(trial.world, robot, ship).result, SightResult::Seen);
    EXPECT_EQ(judgeSight(trial.world, trial.robot({-30, 50, 0}), trial.ship({60, 50, 0})).result, SightResult::Blocked);
    ship.vitals.cloakedUntil = 10 * kSecond;
    EXPECT_EQ(judgeSight(trial.world, robot, ship).result, SightResult::Cloaked);
    trial.world.setControls(ship.id, {.afterburner = 1});
    EXPECT_EQ(judgeSight(trial.world, robot, ship).result, SightResult::Seen);
}

TEST(RobotSenses, ShotsAreHeardNearbyAndWhenShippedOnScreen) {
    for (const QuirkPreset preset : {QuirkPreset::Documented, QuirkPreset::Shipped}) {
        RobotTrial trial({"hearing=2"}, robotRules(Difficulty::Hotshot, preset));
        const Actor& near = trial.robot({-119, 0, 0}, 180);
        const Actor& far = trial.robot({0, 121, 0}, 90);
        const Actor& watched = trial.robot({300, 100, 0});
        trial.shoot(trial.ship(Vec3(0)));
        EXPECT_EQ(near.mind.awareness, 60);
        EXPECT_EQ(far.mind.awareness, 0);
        EXPECT_EQ(watched.mind.alert(), preset == QuirkPreset::Shipped);
    }
}

TEST(RobotMovement, SpeedAccelerationAndTurnFollowTheRow) {
    RobotTrial trial({"max_velocity=30", "max_delta_velocity=20", "attack_vel_percent=2", "max_turn_rate=16384"},
                     robotRules(Difficulty::Rookie));
    const Actor& robot = trial.robot(Vec3(0), 180, kStartAlert);
    trial.ship({600, 0, 0});
    trial.run(1);
    EXPECT_NEAR(glm::length(robot.velocity), 40, 1e-6);
    EXPECT_NEAR(math::degrees(math::acos(-robot.orientation.forward.x)), 90 * 0.8, 0.01);
    trial.run(1);
    EXPECT_NEAR(robot.velocity.x, 30 * 2 * 0.8, 1e-6);
}

TEST(RobotMovement, AnEvaderRetreatsThenStrafesFourWays) {
    RobotTrial trial({"max_velocity=10", "max_delta_velocity=1000", "circle_distance=200"});
    const Actor& robot = trial.robot(Vec3(0), 0, kStartAlert);
    Actor& ship = trial.ship({100, 0, 0});
    trial.run(0.5);
    EXPECT_NEAR(robot.velocity.x, -10, 1e-6);
    ship.position.x = 280;
    for (const Vec3& way : {Vec3(0, -1, 0), Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        trial.run(1);
        EXPECT_GT(glm::dot(robot.velocity, way), 9.9);
        trial.run(1);
    }
    ship.position.x = 330;
    trial.run(0.5);
    EXPECT_GT(robot.velocity.x, 9.9);
}

TEST(RobotMovement, ItHuntsThroughADoorUnlessThatIsLocked) {
    for (const bool locked : {false, true}) {
        LevelMaker maker = twoHalls();
        const Box hole = holeOf(64, {0, 180, 0});
        maker.subtract(hole);
        maker.box(hole, "door", maker.entity("func_door", {{"angle", "-1"}, {"targetname", locked ? "gate" : ""}}));
        RobotTrial trial({"max_velocity=30"}, WorldSetup{indexed(maker.compile())});
        const Actor& robot = trial.robot({300, -150, 0}, 0, kStartAlert);
        trial.ship({-200, -150, 0});
        trial.run(10);
        EXPECT_EQ(robot.mind.sight == SightResult::Seen, !locked);
        EXPECT_EQ(eventsOfKind(trial.events, EventKind::NoRoute).size(), locked ? 1U : 0U);
    }
}

TEST(RobotDodging, ThePushGrowsTowardsTheLineAndClearsIt) {
    EXPECT_DOUBLE_EQ((ShotThreat{true, {0, 2, 0}, 10}.weight()), 8);
    EXPECT_DOUBLE_EQ((ShotThreat{true, {0, 9, 0}, 10}.weight()), 2.5);
    for (const bool dodges : {true, false}) {
        RobotTrial trial({"max_velocity=20", "attack_vel_percent=0", dodges ? "dodge_percent=1" : "dodge_percent=0"});
        const ActorId robot = trial.robot({300, 2, 0}, 180, kStartAlert).id;
        trial.shoot(trial.ship(Vec3(0)));
        trial.run(2.5);
        EXPECT_EQ(trial.world.find(robot) != nullptr, dodges);
        if (dodges) {
            EXPECT_GT(trial.world.find(robot)->position.y, 11);
            EXPECT_TRUE(trial.world.find(robot)->mind.dodgedSinceCheck);
            EXPECT_EQ(figureOf(eventsOfKind(trial.events, EventKind::Dodged).at(0), "danger"), 11);
        }
    }
}

TEST(RobotDodging, TheChanceIsScaledByDifficulty) {
    RobotTrial trial({"dodge_percent=0.4"}, robotRules(Difficulty::Insane));
    for (int robot = 0; robot < 1000; ++robot) {
        trial.robot({300 + robot / 4.0, 100, 0}, 180, kStartAlert);
    }
    trial.shoot(trial.ship(Vec3(0)));
    EXPECT_NEAR(static_cast<double>(eventsOfKind(trial.world.takeEvents(), EventKind::Dodged).size()), 600, 60);
}

TEST(RobotFiring, MasksCycleAtTheirWaits) {
    RobotTrial trial({"robots.Guard.max_velocity=0"});
    trial.ship({600, 0, 0});
    ASSERT_TRUE(trial.world.spawn({.kind = ActorKind::Robot, .row = "Guard", .start = kStartAlert}));
    trial.run(2.3);
    std::vector<long> times;
    for (const Event& fired : eventsOfKind(trial.events, EventKind::Fired)) {
        times.push_back(std::lround(toSeconds(fired.time) * 1000));
    }
    EXPECT_EQ(times, (std::vector<long>{0, 300, 900, 900, 2100}));
}

TEST(RobotFiring, ItSaysWhyItHoldsFire) {
    RobotTrial trial({"robots.Brawler.max_velocity=0", "robots.Brawler.max_turn_rate=0"});
    Actor& ship = trial.ship({100, 0, 0});
    ASSERT_TRUE(trial.world.spawn({.kind = ActorKind::Robot, .row = "Brawler", .start = kStartAlert}));
    trial.run(1);
    ship.position = polar(22, 50);
    trial.run(1);
    ship.position = polar(180, 50);
    trial.run(3);
    const std::vector<Event> held = eventsOfKind(trial.events, EventKind::HeldFire);
    ASSERT_EQ(held.size(), 3U);
    EXPECT_EQ(figureOf(held[0], "range"), 55);
    EXPECT_NEAR(figureOf(held[1], "limit"), 21.565, 0.001);
    EXPECT_NEAR(figureOf(held[2], "seconds"), 2, 0.02);
    EXPECT_TRUE(eventsOfKind(trial.events, EventKind::Fired).empty());
}

TEST(RobotFiring, LeadDependsOnDifficulty) {
    const auto leadOn = [](Difficulty difficulty, double shotSpeed) {
        RobotTrial trial({"lead_accuracy=0.5"}, robotRules(difficulty));
        Actor& ship = trial.ship({200, 0, 0});
        ship.velocity = {20, 30, 0};
        return aimPointOf(trial.world, trial.robot(), ship, shotSpeed).y;
    };
    EXPECT_EQ(leadOn(Difficulty::Trainee, 120), 0);
    EXPECT_DOUBLE_EQ(leadOn(Difficulty::Rookie, 120), 30);
    EXPECT_EQ(leadOn(Difficulty::Rookie, 20), 0);
    // It coasts for 1 s with a mass of 30 and a drag of 90.
    EXPECT_NEAR(leadOn(Difficulty::Hotshot, 120), 10 * (1 - std::exp(-3)), 1e-9);
}

TEST(RobotFiring, TheFirstVolleyIsUnledWhenShipped) {
    for (const QuirkPreset preset : {QuirkPreset::Documented, QuirkPreset::Shipped}) {
        RobotTrial trial({"launchers=Pulse Gun"}, robotRules(Difficulty::Hotshot, preset));
        trial.robot(Vec3(0), 0, kStartAlert);
        trial.ship({300, 0, 0}).velocity = {0, 60, 0};
        trial.world.step();
        EXPECT_EQ(trial.world.find(trial.world.shots().at(0))->velocity.y > 3, preset == QuirkPreset::Documented);
    }
}

TEST(RobotFiring, SpreadMatchesTheWorkedExample) {
    const auto halfAngle = [](Difficulty difficulty, QuirkPreset preset, double spread) {
        return spreadWidth(robotRules(difficulty, preset).rules, spread) / 65536 * 180;
    };
    EXPECT_NEAR(halfAngle(Difficulty::Hotshot, QuirkPreset::Shipped, 0.1), 4.60, 0.01);
    EXPECT_NEAR(halfAngle(Difficulty::Insane, QuirkPreset::Shipped, 0.1), 1.37, 0.01);
    EXPECT_NEAR(halfAngle(Difficulty::Hotshot, QuirkPreset::Documented, 0.1), (4.605 + 1.373) / 2, 0.01);
    EXPECT_NEAR(halfAngle(Difficulty::Trainee, QuirkPreset::Documented, 0), 3 * 4.605, 0.01);

    // Only turns about the level's axes scatter a diagonal shot further upwards than one angle can.
    for (const QuirkSwitch worldAxes : {QuirkSwitch::Off, QuirkSwitch::On}) {
        Rules rules = robotRules(Difficulty::Hotshot, QuirkPreset::Shipped).rules;
        rules.quirks.worldAxisSpread = worldAxes;
        Random random{1};
        double highest = 0;
        for (int shot = 0; shot < 2000; ++shot) {
            highest = std::max(highest, scattered(rules, Orientation::fromAngles(45), 0.1, random).forward.z);
        }
        EXPECT_NEAR(math::degrees(std::asin(highest)), worldAxes == QuirkSwitch::On ? 6.3 : 4.6, 0.25);
    }
}

} // namespace
} // namespace trichord::test
