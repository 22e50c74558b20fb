#include "core/sim/draw_list.h"
#include "tests/core/sim/sim_support.h"

namespace trichord::test {
namespace {

using enum EventKind;

/// A ship at the origin, facing +x.
struct Gallery {
    explicit Gallery(WorldSetup setup = unscaled()) : world(std::move(setup)), ship(world.spawn({}).value()) {}

    void set(const std::string& change) { assign(world, "projectiles.Homing." + change); }
    ActorId robot(const Vec3& at, const char* row = "Drone") {
        return world.spawn({ActorKind::Robot, row, {at}}).value();
    }
    void fire(const Controls& controls = {.fire = 1}) {
        world.setControls(ship, controls);
        world.setControls(ship, {});
    }
    /// A shot that starts at the origin, rather than at a ship's nose, and stays there.
    ActorId hover() {
        set("full_thrust=0");
        set("full_rotthrust=0");
        return world.spawn({ActorKind::Shot, "Homing"}).value();
    }
    ActorId targetAfter(ActorId shot, double seconds) {
        runFor(world, seconds);
        return world.find(shot)->shot.guidance.target;
    }
    const Actor& shot() const { return *world.find(world.shots().at(0)); }
    std::vector<Event> all(EventKind kind) {
        std::ranges::move(world.takeEvents(), std::back_inserter(events));
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) { return event.kind == kind; });
        return found;
    }
    /// Fires one shot and returns the message of its hit or miss.
    std::string outcome() {
        fire();
        runFor(world, 9);
        return all(Hit).empty() ? all(Missed).at(0).message : all(Hit)[0].message;
    }

    World world;
    ActorId ship;
    std::vector<Event> events;
};

const Box kScreen{{8, -99, -99}, {9, 99, 99}};

TEST(Homing, TheDefaultMissileHitsTwentyDegreesOffAtEveryRate) {
    for (const int rate : {15, 60, 240}) {
        for (int distance = 300; distance <= 800; distance += 50) {
            Gallery range({.stepHz = rate});
            range.robot(polar(distance % 100 == 0 ? 20 : -20, distance));
            EXPECT_EQ(range.outcome(), "hit Drone 1 for 45, leaving 0 shields") << rate << " Hz, " << distance;
            EXPECT_EQ(range.all(Destroyed).size(), 1U);
        }
    }
}

TEST(Homing, AMissGivesItsDistanceAndReason) {
    Gallery range(WorldSetup{});
    range.set("homing_fov=25deg");
    // The search starts 0.1 s out: 21.1 units to the nose and 48 of flight.
    range.robot(Vec3(69.13, 0, 0) + polar(31, 400));
    // It passes 400 sin 31° from the centre, less radii of 20 and 4.
    EXPECT_EQ(hudOf(range.world, range.ship)->lock, "Drone 1: 31° off a 25° cone");
    EXPECT_EQ(range.outcome(), "missed Drone 1 by 182 units: never locked: 31° off a 25° cone");
}

TEST(Homing, OtherMissesAreToldApart) {
    const auto miss = [](const char* change, const Vec3& at, const std::vector<Box>& walls = {}) {
        Gallery range(unscaled(boxes(walls)));
        range.set(change);
        range.robot(at);
        const std::string message = range.outcome();
        return message.substr(message.find(": ") + 2);
    };
    EXPECT_EQ(miss("guidance=none", polar(20, 200)), "Homing does not home");
    EXPECT_EQ(miss("speed=120", {200, 0, 0}, {kScreen}), "hit a wall before homing began");
    EXPECT_EQ(miss("speed=120", {200, 0, 0}, {{{99, -99, -99}, {100, 99, 99}}}), "never locked: no line of sight");
    EXPECT_EQ(miss("speed=120", {600, 0, 0}, {kScreen}), "no enemy was in sight when it was fired");
    EXPECT_EQ(miss("thrust_time=0.2", polar(20, 400)), "locked, but burnt out");
    EXPECT_TRUE(miss("full_rotthrust=100", polar(20, 200)).starts_with("lost its lock: 37"));
    EXPECT_TRUE(miss("lifetime=1", {900, 0, 0}).ends_with("units away, beyond the range of 500"));
}

TEST(Homing, AMissNamesTheFieldThatWouldMendIt) {
    const auto fieldAfter = [](const char* change, const Vec3& at) {
        Gallery range(unscaled(boxes({})));
        range.set(change);
        range.robot(at);
        range.outcome();
        return range.all(Missed).at(0).fieldToTune;
    };
    EXPECT_EQ(fieldAfter("homing_fov=5deg", polar(20, 200)), "homing_fov");
    EXPECT_EQ(fieldAfter("guidance=none", polar(20, 200)), "guidance");
    EXPECT_EQ(fieldAfter("thrust_time=0.2", polar(20, 400)), "thrust_time");
    EXPECT_EQ(fieldAfter("full_rotthrust=100", polar(20, 200)), "full_rotthrust");
    EXPECT_EQ(fieldAfter("lifetime=1", {900, 0, 0}), "");
}

TEST(Homing, StartsAfterATenthOfASecond) {
    Gallery range;
    const ActorId robot = range.robot({100, 0, 0});
    const ActorId shot = range.hover();
    EXPECT_FALSE(range.targetAfter(shot, 0.1));
    EXPECT_EQ(range.targetAfter(shot, 1.0 / 60), robot);
}

TEST(Homing, ConeAndRangeAreSharpAndTheRangeIsScaled) {
    for (const double scale : {1, 4}) {
        // Radii of 5 and 1 turn a gap of 500 into a distance of 506.
        for (const auto& [at, locks] : {std::pair{polar(36.8, 99), true},
                                        {polar(36.9, 99), false},
                                        {polar(0, 505.9), true},
                                        {polar(0, 506.1), false}}) {
            Gallery range({.rules = {.descentScale = scale}});
            range.robot(at * scale);
            EXPECT_EQ(static_cast<bool>(range.targetAfter(range.hover(), 0.2)), locks) << at.x;
        }
    }
}

TEST(Homing, OnlyACloseTargetIsTakenThroughAWall) {
    for (const auto& [distance, locks] : {std::pair{20.9, true}, {21.1, false}}) {
        Gallery range(unscaled(boxes({kScreen})));
        range.robot({distance, 0, 0});
        EXPECT_EQ(static_cast<bool>(range.targetAfter(range.hover(), 0.2)), locks);
    }
}

TEST(Homing, TakesTheStraightestEnemyUnlessOneIsCloseAndThenKeepsIt) {
    Gallery range;
    range.robot(polar(20, 50));
    const ActorId straightest = range.robot(polar(-10, 400));
    ASSERT_TRUE(range.world.spawn({.pose = {{200, 0, 0}}}));
    const ActorId first = range.hover();
    EXPECT_EQ(range.targetAfter(first, 0.2), straightest) << "the ship dead ahead is a friend";
    const ActorId close = range.robot(polar(30, 18));
    EXPECT_EQ(range.targetAfter(range.hover(), 0.2), close);
    EXPECT_EQ(range.targetAfter(first, 0), straightest);
    range.world.remove(straightest);
    EXPECT_EQ(range.targetAfter(first, 1.0 / 60), close) << "in the same step";
}

TEST(Homing, AWallBreaksALockUnlessShipped) {
    for (const QuirkPreset preset : {QuirkPreset::Documented, QuirkPreset::Shipped}) {
        WorldSetup setup = unscaled();
        setup.rules.quirks.preset = preset;
        Gallery range(setup);
        range.robot({100, 0, 0});
        const ActorId shot = range.hover();
        ASSERT_TRUE(range.targetAfter(shot, 0.2));
        range.world.setLevel(boxes({kScreen}));
        EXPECT_EQ(static_cast<bool>(range.targetAfter(shot, 0.1)), preset == QuirkPreset::Shipped);
    }
}

TEST(Homing, WithoutRotdragItTurnsAtItsRateAndNeverSkids) {
    Gallery range;
    range.set("speed=10");
    range.robot(polar(30, 400));
    range.fire();
    runFor(range.world, 0.2);
    const Vec3 expected = polar(0.1 * 24000 * 360 / 65536, 480.0 / 4);
    EXPECT_NEAR(glm::distance(range.shot().velocity, expected), 0, 1e-5);
}

TEST(Homing, AimsATenthOfASecondAhead) {
    Gallery range;
    const ActorId shot = range.hover();
    range.set("full_rotthrust=1e6");
    assign(range.world, "ships.Phoenix.drag=0");
    const ActorId target =
        range.world.spawn({.row = "Phoenix", .pose = {{100, 0, 0}}, .velocity = {0, 0, 200}, .team = 1}).value();
    ASSERT_EQ(range.targetAfter(shot, 0.2), target);
    EXPECT_NEAR(glm::distance(range.world.find(shot)->orientation.forward, glm::normalize(Vec3(100, 0, 60))), 0, 1e-6);
}

TEST(Homing, IgnoresErrorsInsideTheDeadZone) {
    for (const auto& [size, degrees, turns] :
         {std::tuple{"1", 0.9, false}, {"1", 1.1, true}, {"33", 4.9, false}, {"33", 5.1, true}}) {
        Gallery range;
        range.robot(polar(degrees, 300));
        const ActorId shot = range.hover();
        range.set("full_rotthrust=24000");
        range.set(std::string("size=") + size);
        ASSERT_TRUE(range.targetAfter(shot, 0.2));
        EXPECT_EQ(range.world.find(shot)->orientation.forward.y > 0, turns) << degrees;
    }
}

TEST(Homing, WithRotdragItUsesFullTorqueOnBothAxes) {
    for (const QuirkSwitch lag : {QuirkSwitch::Off, QuirkSwitch::On}) {
        WorldSetup setup = unscaled();
        setup.rules.quirks.missileThrustLag = lag;
        Gallery range(setup);
        range.set("rotdrag=20");
        range.set("full_rotthrust=480000");
        range.robot({200, 50, -0.01});
        range.fire();
        runFor(range.world, 7.0 / 60);
        const double rate = 24000 * (1 - std::exp(-20.0 / 60));
        EXPECT_NEAR(glm::distance(range.shot().spin, Vec3(rate, -rate, 0)), 0, 0.01);
        EXPECT_EQ(range.shot().velocity.y > 0, lag == QuirkSwitch::Off);
        runFor(range.world, 3);
        EXPECT_EQ(range.all(Hit).size(), 1U);
    }
}

TEST(Homing, BurnsOutAndFalls) {
    Gallery range(WorldSetup{});
    range.set("thrust_time=1");
    range.set("lifetime=3");
    range.fire();
    runFor(range.world, 1);
    EXPECT_EQ(range.shot().velocity.z, 0);
    range.robot({1900, 200, 0});
    runFor(range.world, 1);
    EXPECT_FALSE(range.shot().shot.guidance.target);
    EXPECT_NEAR(range.shot().velocity.z, -4 * 32.2 / 0.005 * (1 - std::exp(-0.005)), 1e-6);
    EXPECT_NEAR(range.shot().velocity.x, 480 * std::exp(-0.005), 1e-6);
    runFor(range.world, 1.1);
    EXPECT_EQ(range.all(Missed).at(0).time, 3 * kSecond);
}

TEST(Homing, ALawIsFoundByName) {
    struct Climber final : GuidanceLaw {
        double startDelay() const override { return 0; }
        Cone cone(const Actor&) const override { return {}; }
        Judgement judge(const World&, const Actor&, const Actor&) const override { return {}; }
        ActorId chooseTarget(const World&, const Actor&) const override { return {}; }
        Vec3 steer(const World&, Actor& shot, double) const override {
            shot.position.z = static_cast<double>(++shot.shot.guidance.words[0]);
            return Vec3(0);
        }
    };
    const auto registry = std::make_shared<GuidanceRegistry>(*GuidanceRegistry::builtIn());
    registry->add("Climber", std::make_shared<Climber>());
    Gallery range({.guidance = registry});
    range.set("guidance=climber");
    range.fire();
    runFor(range.world, 1);
    EXPECT_EQ(range.shot().position.z, 60);
    range.set("guidance=diver");
    range.fire();
    range.world.step();
    EXPECT_TRUE(
        range.all(Problem).at(0).message.ends_with("no law \"diver\"; there are none, climber, descent3, doom"));
}

TEST(Weapons, TheRateOfFireDoesNotDependOnTheStep) {
    for (const int rate : {15, 60, 240}) {
        Gallery range({.stepHz = rate});
        assign(range.world, "launchers.Missile Rack.modes.1.reload_time=110");
        range.world.setControls(range.ship, {.fireSecondary = 1});
        runFor(range.world, 11);
        EXPECT_EQ(range.all(Fired).size(), 100U) << rate;
        EXPECT_EQ(range.all(Fired).back().otherName, "Concussion 100");
    }
}

TEST(Weapons, InheritsForwardSpeedAndATenthOfTheRest) {
    for (const auto& [forward, gain] : {std::pair{30, 30}, {-30, 0}}) {
        Gallery range;
        range.set("inherits_velocity=true");
        range.set("drag=0");
        range.set("full_thrust=0");
        range.world.edit(range.ship)->velocity = {forward, 20, -50};
        range.fire();
        range.world.step();
        EXPECT_EQ(range.shot().velocity, Vec3(120 + gain, 2, -5));
    }
}

TEST(Weapons, FastShotsDoNotPassThroughThinThings) {
    for (const bool walled : {false, true}) {
        Gallery range(unscaled(walled ? boxes({{{100, -9, -9}, {100.01, 9, 9}}}) : nullptr));
        range.set("speed=1e6");
        range.robot({200, 0, 0});
        EXPECT_EQ(range.outcome().starts_with("hit"), !walled);
    }
}

TEST(Weapons, SplashFadesAndStopsAtWalls) {
    Gallery range(unscaled(boxes({{{80, -9, -9}, {120, -8, 9}}})));
    const ActorId struck = range.robot({100 + 8.5, 0, 0}, "Hulk");
    const ActorId beside = range.robot({100, 15, 0});
    const ActorId sheltered = range.robot({100, -15, 0});
    range.outcome();
    EXPECT_EQ(range.world.find(struck)->shields(), 120 - 45);
    EXPECT_NEAR(range.world.find(beside)->shields(), 40 - 15 * (1 - 10.0 / 15), 1e-6);
    EXPECT_EQ(range.world.find(sheltered)->shields(), 40);
}

TEST(World, CopiesRunAlikeAndIdsGoStale) {
    Gallery range(unscaled(boxes({{{150, -99, -99}, {160, 99, 99}}})));
    const ActorId robot = range.robot(polar(15, 120));
    range.world.setControls(range.ship, {.forward = 1, .heading = 0.1, .bank = 0.3, .fire = 1});
    runFor(range.world, 0.6);
    World twin = range.world;
    World nudged = range.world;
    nudged.edit(range.ship)->velocity.y += 1e-9;
    for (int step = 0; step < 300; ++step) {
        range.world.step();
        ASSERT_NE(range.world.stateHash(), twin.stateHash());
        twin.step();
        nudged.step();
        ASSERT_EQ(range.world.stateHash(), twin.stateHash());
        ASSERT_NE(range.world.stateHash(), nudged.stateHash());
    }
    EXPECT_EQ(range.world.find(robot), nullptr);
    EXPECT_TRUE(
        std::ranges::any_of(range.all(Fired), [&](const Event& event) { return event.other.slot == robot.slot; }));
}

TEST(Drawing, TheRimIsWhereLockingStops) {
    for (const char* angle : {"10deg", "60deg", "120deg"}) {
        Gallery range;
        range.world.remove(range.ship);
        range.set(std::string("homing_fov=") + angle);
        range.hover();
        const DrawList list = drawWorld(range.world, {.actors = false, .trails = false});
        ASSERT_FALSE(list.lines.empty());
        const auto [x, y, z] = list.lines[0].position;
        for (const double inwards : {0.1, -0.1}) {
            Gallery probe = range;
            probe.robot(Vec3(x + inwards, y, z) * 5.0);
            EXPECT_EQ(static_cast<bool>(probe.targetAfter(probe.world.shots()[0], 0.2)), inwards > 0) << angle;
        }
    }
}

TEST(Drawing, CategoriesSwitchOff) {
    Gallery range;
    range.robot(polar(10, 100), "Hulk");
    range.world.setControls(range.ship, {.fire = 1});
    runFor(range.world, 0.9);
    const auto count = [&](const DrawOptions& options) {
        const DrawList list = drawWorld(range.world, options);
        return list.solidTriangles.size() + list.translucentTriangles.size() + list.lines.size() +
               list.overlayLines.size() + list.models.size();
    };
    const DrawOptions none{false, false, false, false, false};
    EXPECT_EQ(count(none), 0U);
    for (const auto category : {&DrawOptions::actors, &DrawOptions::cones, &DrawOptions::locks, &DrawOptions::trails,
                                &DrawOptions::explosions}) {
        DrawOptions one = none;
        one.*category = true;
        EXPECT_GT(count(one), 0U);
    }
    EXPECT_FALSE(drawWorld(range.world).models.at(0).inCockpit);
    EXPECT_TRUE(drawWorld(range.world, {.cockpit = range.ship}).models.at(0).inCockpit);
}

TEST(Play, StartsAtThePlayerStartWithMonstersOnTheFloor) {
    CompiledLevel level;
    addBox(level, {{-999, -999, -16}, {999, 999, 0}});
    level.entities = {
        {{1}, {{{"classname", "info_player_start"}, {"origin", "0 0 24"}, {"angle", "90"}}}},
        {{2}, {{{"classname", "monster_ogre"}, {"origin", "0 300 100"}}}},
        {{3}, {{{"classname", "robot"}, {"robot", "Hulk"}, {"origin", "500 0 100"}}}},
        {{4}, {{{"classname", "robot"}, {"robot", "Nobody"}}}},
    };
    const auto compiled = std::make_shared<CompiledLevel>(level);
    Play play = startPlay({}, compiled).value();
    ASSERT_EQ(play.world.bodies().size(), 3U);
    EXPECT_NEAR(play.world.find(play.world.bodies()[1])->position.z, 20, 0.05);
    EXPECT_EQ(play.world.find(play.world.bodies()[2])->position.z, 100);
    EXPECT_EQ(play.world.takeEvents().at(0).kind, Problem);
    EXPECT_EQ(hudOf(play.world, play.player)->lock, "Will lock: Drone 1");
    EXPECT_EQ(hudOf(play.world, play.player)->enemiesLeft, 2);

    for (const auto& [cameraHeight, startHeight] : {std::pair{200, 200}, {-8, 24}}) {
        const Play here = startPlay({}, compiled, {{0, 0, cameraHeight}}, true).value();
        EXPECT_EQ(here.world.find(here.player)->position.z, startHeight);
    }
}

} // namespace
} // namespace trichord::test
