#include "core/base/math.h"
#include "core/sim/flight/afterburner.h"
#include "core/sim/flight/slide.h"
#include "core/sim/flight/turning.h"
#include "tests/core/sim/flight_support.h"

namespace trichord::test {
namespace {

constexpr double kSettled = 5200.0 / 90;
constexpr double kHull = 0.8 * 6.604;
const Controls kByHand{.autoLevel = 1};

WorldSetup with(QuirkSwitch Quirks::*quirk, QuirkSwitch state, WorldSetup setup = unscaled()) {
    setup.rules.quirks.*quirk = state;
    return setup;
}

/// A wall at x = 20.
WorldSetup wallAhead() {
    return unscaled(boxes({{{20, -9999, -9999}, {40, 9999, 9999}}}));
}

Spawn tilted(double pitchDegrees, double bankDegrees) {
    return {.pose = {{}, Orientation::fromAngles(0, pitchDegrees).turned(0, 0, bankDegrees / 360)}};
}

TEST(Handling, ScalarsGravityAndFixedVelocity) {
    EXPECT_NEAR(Sortie(unscaled(), {}, {"movement_scalar=0.5"}).fly({.forward = 1}, 10).velocity.x, kSettled / 2, 1e-6);
    EXPECT_NEAR(Sortie(unscaled(), {}, {"turn_scalar=2"}).fly({.heading = 1}, 5).spin.y, 2 * 32444.4, 0.1);
    EXPECT_NEAR(Sortie(unscaled(), {}, {"gravity=true"}).fly({}, 10).velocity.z, -28 * 32.2 / 90, 1e-6);
    Sortie fixed(unscaled(), {.velocity = {0, 7, 0}}, {"fixed_velocity=true", "gravity=true"});
    EXPECT_NEAR(glm::distance(fixed.fly({.forward = 1}, 2).position, Vec3(0, 14, 0)), 0, 1e-9);
}

TEST(Handling, OutdoorsAndWind) {
    LevelMaker maker;
    maker.room({Vec3(-2000), Vec3(2000)});
    maker.point("zone_info", Vec3(8), {{"outdoor", "1"}, {"wind", "0 0.5 0"}});
    const Vec3 velocity = Sortie(unscaled(built(maker)), {}).fly({.forward = 1}, 8).velocity;
    EXPECT_NEAR(velocity.x, 1.3 * kSettled, 1e-6);
    EXPECT_NEAR(velocity.y, 8, 1e-6);
}

TEST(Handling, TheMacintoshBuildClampsOnlyThrust) {
    const Controls wild{.forward = 2, .pitch = 1, .heading = 2};
    const Vec3 clamped = Sortie(with(&Quirks::unclampedTurns, QuirkSwitch::Preset), {}).fly(wild, 5).spin;
    const Vec3 free = Sortie(with(&Quirks::unclampedTurns, QuirkSwitch::On), {}).fly(wild, 5).spin;
    EXPECT_NEAR(free.x / clamped.x, 1 / 0.75, 1e-9);
    EXPECT_NEAR(free.y / clamped.y, 2, 1e-9);
    EXPECT_NEAR(Sortie(with(&Quirks::unclampedTurns, QuirkSwitch::On), {}).fly({.forward = 2}, 9).velocity.x, kSettled,
                1e-6);
}

TEST(Handling, WiggleIsASineThatThrustCalmsAndWallsBlock) {
    Sortie idle(unscaled(), {}, {"wiggle_amplitude=2", "wiggles_per_sec=1"});
    EXPECT_NEAR(idle.fly({}, 0.25).position.z, 2, 1e-6);
    EXPECT_NEAR(idle.fly({}, 0.5).position.z, -2, 1e-6);
    const double low = idle.fly({.forward = 1}, 3).position.z;
    EXPECT_NEAR(idle.fly({.forward = 1}, 0.5).position.z - low, 0.4, 1e-6);
    EXPECT_NEAR(idle.fly({}, 1).ship.wiggleScale, 0.6, 1e-6);
    Sortie roofed(unscaled(boxes({{{-99, -99, kHull + 1}, {99, 99, 99}}})), {}, {"wiggle_amplitude=2"});
    EXPECT_LT(roofed.fly({}, 0.25).position.z, 1);
}

TEST(Levelling, WorkedExampleOfTheMistypedQuarterTurn) {
    const Quirks shipped{.preset = QuirkPreset::Shipped};
    EXPECT_NEAR(levellingWeight(shipped, 1000), 0.0054, 5e-5);
    EXPECT_NEAR(levellingWeight(shipped, 65536 - 1000), 0.0102, 5e-5);
    EXPECT_EQ(levellingWeight({}, 1000), levellingWeight({}, 65536 - 1000));
}

TEST(Levelling, TorquesFollowTheFormulas) {
    Actor ship = Sortie(unscaled(), tilted(10, 45)).ship();
    const double q = 16384 - 65536.0 / 36;
    const double roll = -2 * 0.54 * 0.54 * (q - 11000) / (16384 - 11000);
    EXPECT_NEAR(levellingTorque({}, ship, 1, false).z, roll, 1e-9);
    EXPECT_NEAR(levellingTorque({}, ship, 2, false).z, -2 * 0.54 * 0.54 * (q - 13750) / (16384 - 13750), 1e-9);
    EXPECT_EQ(levellingTorque({}, ship, 1, true), Vec3(0));
    EXPECT_EQ(levellingTorque({}, ship, 0, false), Vec3(0));
    ship.ship.unfiredFor = 1;
    EXPECT_NEAR(levellingTorque({}, ship, 1, false).z, roll / 4, 1e-9);
    ship.ship.idleFor = 2;
    EXPECT_EQ(levellingTorque({}, ship, 2, false), Vec3(1.05 - ship.orientation.up.z, 0, 0));
    ship.ship.turnRoll = 9000;
    EXPECT_EQ(levellingTorque({}, ship, 1, false), Vec3(0)) << "banked less than its turn-roll";
    EXPECT_EQ(levellingTorque({}, Sortie(unscaled(), tilted(40, 45)).ship(), 1, false), Vec3(0)) << "too steep";
}

TEST(Levelling, RightsAShipFlownByHandFromAnyAttitude) {
    for (const double bank : {-170, -90, -20, 60, 135}) {
        for (const double pitch : {-70, 0, 35}) {
            const Orientation axes = Sortie(unscaled(), tilted(pitch, bank)).fly(kByHand, 25).orientation;
            EXPECT_GT(axes.up.z, 0.99) << pitch << ' ' << bank;
        }
    }
    EXPECT_NEAR(Sortie(unscaled(), tilted(0, 60)).fly({}, 5).orientation.up.z, 0.5, 1e-9) << "a script does not level";
    EXPECT_NEAR(Sortie(unscaled(), tilted(0, 60), {"levelling=never"}).fly(kByHand, 5).orientation.up.z, 0.5, 1e-9);
    EXPECT_GT(Sortie(unscaled(), tilted(0, 60), {"levelling=always"}).fly({}, 5).orientation.up.z, 0.95);
}

TEST(Levelling, TheNoseWaitsForIdlenessAndSettingTwo) {
    Sortie sortie(unscaled(), tilted(30, 0));
    EXPECT_NEAR(sortie.fly({.forward = 1, .autoLevel = 1}, 3).orientation.forward.z, 0.5, 1e-9);
    EXPECT_NEAR(sortie.fly(kByHand, 1.45).orientation.forward.z, 0.5, 1e-9);
    EXPECT_LT(sortie.fly(kByHand, 1).orientation.forward.z, 0.4);
    WorldSetup rollOnly = unscaled();
    rollOnly.rules.levellingIndoors = 1;
    EXPECT_NEAR(Sortie(rollOnly, tilted(30, 0)).fly(kByHand, 9).orientation.forward.z, 0.5, 1e-9);
}

TEST(Afterburner, PunchAndItsQuirks) {
    const Quirks shipped{.preset = QuirkPreset::Shipped};
    EXPECT_DOUBLE_EQ(afterburnerPunch(shipped, 4.6), 1.8);
    EXPECT_DOUBLE_EQ(afterburnerPunch(shipped, 4.25), 1.4);
    EXPECT_DOUBLE_EQ(afterburnerPunch(shipped, 4.5), 1);
    EXPECT_DOUBLE_EQ(afterburnerPunch({}, 4.5), 1.8);
    for (const auto& [quirk, punch] : {std::pair{QuirkSwitch::Preset, 1.8}, {QuirkSwitch::Off, 1}}) {
        Sortie tapping(with(&Quirks::tapsKeepPunch, quirk), {});
        tapping.fly({.afterburner = 1}, 0.2);
        tapping.fly({}, 0.1).ship.controls.afterburner = 1;
        EXPECT_DOUBLE_EQ(runAfterburner(tapping.world.rules().quirks, tapping.ship(), 0.01).value(), 1.6 * punch);
    }
}

TEST(Afterburner, ItemEnergyAndLock) {
    Sortie item(unscaled(), {}, {"afterburner_item=true"});
    item.fly({.afterburner = 1}, 6);
    EXPECT_NEAR(item.fly({}, 1).ship.tank, 2, 1e-6);
    EXPECT_NEAR(item.fly({}, 2).ship.energy, 95, 1e-6);
    Sortie drained(unscaled(), {}, {"energy=6"});
    drained.fly({.afterburner = 1}, 6);
    EXPECT_NEAR(drained.fly({}, 6).ship.tank, 1, 0.02);
    Sortie locked(unscaled(), {}, {"afterburner_locked=true"});
    EXPECT_EQ(locked.fly({.afterburner = 1}, 1).velocity.x, 0);
    EXPECT_EQ(locked.ship().ship.tank, 5);
    for (const auto& [quirk, cost] : {std::pair{QuirkSwitch::Off, 0.001}, {QuirkSwitch::On, 1.0 / 60}}) {
        Sortie nearlyFull(with(&Quirks::refillOvercharge, quirk), {});
        nearlyFull.ship().ship.tank = 4.999;
        EXPECT_NEAR(nearlyFull.fly({}, 1).ship.energy, 100 - cost, 1e-8);
    }
}

TEST(WallResponse, SlidingTakesAThousandthTooMuchAndAStalledShipIsKicked) {
    EXPECT_NEAR(Sortie(wallAhead(), {.velocity = {50, 0, 0}}, {"drag=0"}).fly({}, 1).velocity.x, -0.05, 1e-9);
    for (const auto& [quirk, speed] : {std::pair{QuirkSwitch::Off, 0.05}, {QuirkSwitch::On, 1.05}}) {
        const Spawn touching{.pose = {{20 - kHull - 0.01, 0, 0}}, .velocity = {50, 0, 0}};
        EXPECT_NEAR(Sortie(with(&Quirks::wallKick, quirk, wallAhead()), touching, {"drag=0"}).fly({}, 1).velocity.x,
                    -speed, 1e-9);
    }
}

TEST(WallResponse, WallsMetAtOnceActAsTheirMean) {
    const WorldSetup corner = unscaled(boxes({{{20, -99, -999}, {40, 99, 999}}, {{-99, 20, -999}, {99, 40, 999}}}));
    Sortie sortie(with(&Quirks::summedWallNormals, QuirkSwitch::On, corner), {.velocity = {40, 40, 10}}, {"drag=0"});
    EXPECT_NEAR(glm::distance(sortie.fly({}, 1).velocity, Vec3(-0.04, -0.04, 10)), 0, 1e-9);
}

TEST(WallResponse, NinePassesStopAShip) {
    const WorldSetup slot = unscaled(boxes({{{6, -99, -99}, {9, 99, 99}}, {{-9, -99, -99}, {-6, 99, 99}}}));
    Sortie sortie(slot, {.velocity = {2000, 0, 0}}, {"drag=0", "wall_response=bounce"});
    EXPECT_EQ(sortie.fly({}, 1.0 / 60).velocity, Vec3(0));
    EXPECT_EQ(sortie.said(EventKind::Bumped).size(), 9);
}

TEST(WallResponse, BouncesRunOutAndThenDestroyOrStick) {
    const WorldSetup hall = unscaled(boxes({{{20, -999, -99}, {40, 999, 99}}, {{-40, -999, -99}, {-20, 999, 99}}}));
    Sortie ball(hall, {.velocity = {60, 5, 0}}, {"drag=0", "wall_response=bounce", "restitution=0.5", "num_bounces=2"});
    EXPECT_NEAR(glm::distance(ball.fly({}, 0.5).velocity, Vec3(-30, 5, 0)), 0, 1e-9);
    runFor(ball.world, 4);
    EXPECT_EQ(ball.world.find(ball.id), nullptr);
    EXPECT_EQ(ball.said(EventKind::Bumped).size(), 2);
    EXPECT_EQ(ball.said(EventKind::Destroyed, "no bounces left").size(), 1);

    Sortie dart(hall, {.velocity = {60, 0, 0}}, {"drag=0", "wall_response=stick", "num_bounces=1"});
    EXPECT_NEAR(dart.fly({}, 2).position.x, kHull - 20, 0.02);
    EXPECT_NEAR(dart.fly({.forward = 1}, 2).position.x, kHull - 20, 0.02);
}

TEST(WallResponse, ForceFieldsAndLava) {
    const auto hit = [](const std::string& classname, double speed) {
        LevelMaker maker;
        maker.box({{20, -999, -999}, {40, 999, 999}}, "wall", maker.entity(classname));
        return Sortie(unscaled(built(maker)), {.velocity = {speed, 5, 0}}, {"drag=0"}).fly({}, 0.5).velocity;
    };
    EXPECT_NEAR(glm::distance(hit("func_forcefield", 40), Vec3(-120, 5, 0)), 0, 1e-9);
    EXPECT_NEAR(glm::distance(hit("func_lava", 40), Vec3(-40, 5, 0)), 0, 1e-9);
    EXPECT_NEAR(glm::length(hit("func_forcefield", 40000)), 10000, 1e-6);

    LevelMaker pit;
    pit.room({Vec3(-200), Vec3(200)});
    pit.box({Vec3(-200), {200, 200, -20}}, "*lava1");
    pit.point("info_player_start", Vec3(8));
    WorldSetup setup = unscaled(built(pit));
    EXPECT_NEAR(Sortie(setup, {.velocity = {0, 0, -40}}, {"drag=0"}).fly({}, 1).velocity.z, -40, 1e-9);
    setup.rules.lavaRepels = true;
    EXPECT_NEAR(Sortie(setup, {.velocity = {0, 0, -40}}, {"drag=0"}).fly({}, 1).velocity.z, 40, 1e-9);
}

TEST(WallResponse, AHardHitCostsHalfAShield) {
    const auto lost = [](const Vec3& velocity, const std::string& field) {
        return Sortie(wallAhead(), {.velocity = velocity}, {"drag=0", field}).fly({}, 1).damageTaken;
    };
    EXPECT_EQ(lost({66, 0, 0}, "shields=5"), 0.5);
    EXPECT_EQ(lost({64, 200, 0}, "shields=5"), 0);
    EXPECT_EQ(lost({66, 0, 0}, "shields=4.9"), 0);
    EXPECT_EQ(lost({66, 0, 0}, "wall_damage=false"), 0);
    const WorldSetup slot = unscaled(boxes({{{7, -99, -99}, {9, 99, 99}}, {{-9, -99, -99}, {-7, 99, 99}}}));
    EXPECT_NEAR(Sortie(slot, {.velocity = {300, 0, 0}}, {"drag=0", "wall_response=bounce"}).fly({}, 1).damageTaken, 5,
                0.5);
}

TEST(WallResponse, ShipsAreSolidAndAnyBodySlides) {
    Sortie sortie(wallAhead(), {.pose = {{-60, 0, 0}}});
    ASSERT_TRUE(sortie.world.spawn({.row = "Phoenix", .pose = {{-20, 0, 0}}}));
    EXPECT_NEAR(sortie.fly({.forward = 1}, 3).position.x, -20 - 2 * kHull, 0.05);

    Actor& robot = *sortie.world.edit(sortie.world.spawn({ActorKind::Robot, "Drone"}).value());
    robot.velocity = {30, 30, 0};
    EXPECT_TRUE(slideBody(sortie.world, robot, 1));
    EXPECT_NEAR(glm::distance(robot.position, Vec3(15, 30, 0)), 0, 0.05);
}

TEST(Runners, DoomSettlesAtItsFrictionAndStrafesFaster) {
    for (const int rate : {15, 60, 240}) {
        WorldSetup setup;
        setup.stepHz = rate;
        double momentum = 0;
        double distance = 0;
        for (int tic = 0; tic < 35; ++tic) {
            momentum += 50 * 2048.0 / 65536;
            distance += momentum;
            momentum *= 0xe800 / 65536.0;
        }
        EXPECT_NEAR(Sortie(setup, {.row = "Doom Runner"}).fly({.forward = 1}, 1).position.x, distance, 1e-5);
    }
    Sortie runner({}, {.row = "Doom Runner"});
    EXPECT_NEAR(runner.fly({.forward = 1}, 6).velocity.x, 583.33, 0.01);
    EXPECT_NEAR(glm::length(runner.fly({.forward = 1, .side = 1}, 6).velocity), 747.03, 0.01);
    EXPECT_EQ(runner.fly({}, 3).velocity, Vec3(0));
}

TEST(Runners, QuakeStopsAcceleratingAtItsWishSpeed) {
    Sortie runner({}, {.row = "Quake Runner"});
    EXPECT_NEAR(runner.fly({.forward = 1}, 1.0 / 60).velocity.x, 3200.0 / 60, 1e-5);
    EXPECT_NEAR(runner.fly({.forward = 1}, 0.2).velocity.x, 320, 1e-9);
    EXPECT_NEAR(glm::length(runner.fly({.forward = 1, .side = 1}, 4).velocity), 320, 1e-6);
    EXPECT_EQ(runner.fly({}, 0.6).velocity, Vec3(0));
}

} // namespace
} // namespace trichord::test
