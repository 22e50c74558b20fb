#include "core/sim/weapons/fire.h"
#include "tests/core/sim/weapon_support.h"

namespace trichord::test {
namespace {

using enum EventKind;

/// Shot stays at the muzzle and runs Tick, with these changes to it.
WeaponBench spamBench(const Changes& cells, WorldSetup setup = unscaled()) {
    WeaponBench bench({"trajectory=stationary", "spam=Tick"}, std::move(setup));
    for (const std::string& cell : cells) {
        bench.set({"spams.Tick." + cell});
    }
    return bench;
}

TEST(Spams, PeriodDelayReloadAndShotsAreExact) {
    for (const int rate : {5, 60}) {
        const auto fired = [&](const Changes& cells) { return spamBench(cells, atRate(rate)).tap(1).times(Spawned); };
        EXPECT_EQ(fired({"period=310"}), (Times{310, 620, 930}));
        EXPECT_EQ(fired({"period=310", "delay=45"}), (Times{355, 665, 975}));
        EXPECT_EQ(fired({"reload=420"}), (Times{100, 520, 940}));
        EXPECT_EQ(fired({"shots=2"}), (Times{100, 200}));
        EXPECT_EQ(fired({"projectile="}), Times{});
    }
    EXPECT_EQ(spamBench({"shots=1"}).tap(1).shot().name, "Shot 1");
    EXPECT_EQ(spamBench({"shots=1", "expires_when_empty=true"}).tap(1).shot().name, "Child 1");
}

TEST(Spams, EveryDirtypeAimsItsWay) {
    for (const auto& [dirtype, aim] : {std::pair{"forward", Vec3(1, 0, 0)},
                                       {"backward", {-1, 0, 0}},
                                       {"up", {0, 0, 1}},
                                       {"down", {0, 0, -1}},
                                       {"auto", {0, 1, 0}}}) {
        WeaponBench bench = spamBench({std::string("dirtype=") + dirtype});
        bench.puck({4, 200, 0});
        EXPECT_TRUE(isNear(bench.tap(0.15).shot(1).velocity, aim * 100.0)) << dirtype;
    }
    WeaponBench mine({"spam=Tick", "bounce=-1", "loft=0.3", "spams.Tick.dirtype=normal"}, wallAt(50));
    EXPECT_EQ(mine.tap(0.55).times(Spawned), Times{500});
    EXPECT_TRUE(isNear(mine.shot(1).velocity, {-100, 0, 0}));
}

TEST(Spams, TargetDistAngleAndWallsDecideWhatIsFound) {
    const auto found = [](const Changes& cells, const Vec3& offset, std::int64_t team = 1) {
        WeaponBench bench = spamBench({"target=enemies", "dist=100", "angle=30"}, wallAt(150));
        for (const std::string& cell : cells) {
            bench.set({"spams.Tick." + cell});
        }
        bench.puck(Vec3(4, 0, 0) + offset, Vec3(0), team);
        return !bench.tap(0.15).all(Spawned).empty();
    };
    EXPECT_TRUE(found({}, polar(29.9, 99.9)));
    EXPECT_FALSE(found({}, polar(30.1, 99.9)));
    EXPECT_FALSE(found({}, polar(29.9, 100.1)));
    EXPECT_FALSE(found({"dist=300"}, polar(0, 200)));
    for (const auto& [target, enemy, ally] : {std::tuple{"target=enemies", true, false},
                                              {"target=friends", false, true},
                                              {"target=anyone", true, true},
                                              {"target=shots", false, false}}) {
        EXPECT_EQ(found({target}, polar(0, 50)), enemy) << target;
        EXPECT_EQ(found({target}, polar(0, 50), kPlayerTeam), ally) << target;
    }
    WeaponBench flak = spamBench({"target=shots"});
    ASSERT_TRUE(
        flak.world.spawn({.kind = ActorKind::Shot, .row = "FI Carpet Rocket", .pose = {{50, 0, 0}}, .team = 1}));
    EXPECT_EQ(flak.tap(0.15).said(Locked), "locked FI Carpet Rocket 1: 46 units away");
}

TEST(Spams, OmegaTurnsTheCarrierBeforeItFires) {
    WeaponBench turret = spamBench({"dirtype=auto", "omega=20"});
    turret.puck({4, 200, 0});
    EXPECT_EQ(turret.tap(0.55).times(Spawned), Times{500});
    WeaponBench rocket({"spam=Tick", "spams.Tick.dirtype=auto", "spams.Tick.omega=3", "spams.Tick.projectile="});
    rocket.puck(polar(30, 400));
    EXPECT_TRUE(isNear(rocket.tap(0.25).shot().velocity, polar(6, 100)));
    EXPECT_EQ(rocket.tap(5, {}).all(Hit).size(), 1U);
}

TEST(Spams, ATargetThatLeavesDuringTheDelayIsNotFiredAt) {
    WeaponBench bench = spamBench({"target=enemies", "dist=100", "delay=500"});
    bench.puck({74, 0, 0}, {120, 0, 0});
    EXPECT_EQ(bench.tap(1).said(Spawned), "nothing");
    EXPECT_TRUE(bench.said(LockLost).ends_with("beyond a dist of 100"));
}

/// Shot searches by Descent 3's law, and does not move. Child is chaff that stays put.
WeaponBench seekerBench(WorldSetup setup = unscaled()) {
    return WeaponBench({"guidance=descent3", "trajectory=thrust", "speed=0", "full_thrust=0", "full_rotthrust=0",
                        "projectiles.Child.chaff=true"},
                       std::move(setup));
}

ActorId placeChaff(WeaponBench& bench, const Vec3& at, std::int64_t team = 1) {
    return bench.world.spawn({.kind = ActorKind::Shot, .row = "Child", .pose = {at}, .team = team}).value();
}

ActorId placeSeeker(WeaponBench& bench) {
    return bench.world.spawn({ActorKind::Shot, "Shot", {{10, 0, 0}}}).value();
}

/// The share of 400 missiles that hold the chaff after so many searching steps.
double shareLured(WorldSetup setup, int steps, std::int64_t team = 1) {
    WeaponBench bench = seekerBench(std::move(setup));
    const ActorId chaff = placeChaff(bench, {900, 0, 0}, team);
    for (int missile = 0; missile < 400; ++missile) {
        placeSeeker(bench);
    }
    bench.hold({}, 0.1 + steps / 60.0);
    return static_cast<double>(std::ranges::count_if(
               bench.world.shots(), [&](ActorId id) { return bench[id].shot.guidance.target == chaff; })) /
           400;
}

TEST(Chaff, LuresOneInFourFromAnyDistance) {
    EXPECT_NEAR(shareLured(wallAt(50), 1), 0.25, 0.07);
    EXPECT_EQ(shareLured(wallAt(50), 1, kPlayerTeam), 0);
    WorldSetup fussy = unscaled();
    fussy.rules.quirks.chaffIgnoresSight = QuirkSwitch::Off;
    EXPECT_EQ(shareLured(fussy, 1), 0);
}

TEST(Chaff, IsRolledForAtEverySearchUnlessSwitchedOff) {
    for (const QuirkSwitch rerolls : {QuirkSwitch::Preset, QuirkSwitch::Off}) {
        WorldSetup setup = unscaled();
        setup.rules.quirks.chaffRerolls = rerolls;
        WeaponBench bench = seekerBench(setup);
        placeChaff(bench, {200, 0, 0});
        for (int missile = 0; missile < 400; ++missile) {
            placeSeeker(bench);
        }
        bench.hold({}, 0.1 + 3 / 60.0);
        EXPECT_NEAR(static_cast<double>(bench.all(Locked).size()) / 400,
                    rerolls == QuirkSwitch::Off ? 0.25 : 1 - 0.75 * 0.75 * 0.75, 0.07);
    }
}

TEST(Chaff, InMultiplayerEveryFourthPieceIsTaken) {
    WorldSetup setup = unscaled();
    setup.rules.multiplayer = true;
    WeaponBench bench = seekerBench(setup);
    const ActorId puck = bench.puck({100, 0, 0});
    placeChaff(bench, {200, 0, 0});
    placeChaff(bench, {200, 9, 0});
    ASSERT_EQ(placeChaff(bench, {200, 18, 0}).slot, 4U);
    const ActorId fourth = bench.world.shots().back();
    const ActorId lured = placeSeeker(bench);
    bench.hold({}, 0.2);
    EXPECT_EQ(bench[lured].shot.guidance.target, fourth);
    bench.world.remove(fourth);
    bench.hold({}, 0.2);
    EXPECT_EQ(bench[lured].shot.guidance.target, puck);
}

TEST(Chaff, TheControlDropsTheShipsOwn) {
    WeaponBench bench;
    EXPECT_EQ(bench.tap(0.1, {.chaff = 1}).said(Problem), "cannot drop chaff: ships, row \"Tester\" names none");
    bench.set({"ships.Tester.chaff=Child"});
    EXPECT_EQ(bench.tap(0.1, {.chaff = 1}).said(Fired), "fired Child 1");
}

TEST(Seekers, ACloakHidesButBreaksNoLockUnlessSwitched) {
    for (const QuirkSwitch survives : {QuirkSwitch::Preset, QuirkSwitch::Off}) {
        WorldSetup setup = unscaled();
        setup.rules.quirks.lockSurvivesCloak = survives;
        WeaponBench bench = seekerBench(setup);
        const ActorId puck = bench.puck({100, 0, 0});
        bench.tap(0.5).world.edit(puck)->vitals.cloakedUntil = 9 * kSecond;
        bench.tap(0.5);
        EXPECT_EQ(static_cast<bool>(bench.shot(0).shot.guidance.target), survives != QuirkSwitch::Off);
        EXPECT_FALSE(bench.shot(1).shot.guidance.target);
        EXPECT_TRUE(bench.tap(5, {}).all(Missed).at(1).message.ends_with("never locked: cloaked"));
    }
}

TEST(Seekers, ClutterIsNotSought) {
    for (const auto& [kind, sought] : {std::pair{"robot", true}, {"clutter", false}, {"building", false}}) {
        WeaponBench bench = seekerBench();
        bench.set({std::string("robots.Drone.kind=") + kind});
        ASSERT_TRUE(bench.world.spawn({ActorKind::Robot, "Drone", {{100, 0, 0}}}));
        EXPECT_EQ(static_cast<bool>(bench.tap(0.2).shot().shot.guidance.target), sought) << kind;
    }
}

TEST(Seekers, DifficultyScalesOnlyTheTurnsOfRobotsShots) {
    const std::array scales{0.2, 0.7, 1.0, 1.2, 1.4};
    for (std::size_t level = 0; level < scales.size(); ++level) {
        for (const ActorKind kind : {ActorKind::Ship, ActorKind::Robot}) {
            WorldSetup setup = unscaled();
            setup.rules.difficulty = static_cast<Difficulty>(level);
            WeaponBench bench({}, setup);
            const ActorId shooter = bench.world.spawn({.kind = kind, .pose = {polar(210, 400)}, .team = 1}).value();
            fireProjectile(bench.world, bench[shooter], *bench.world.armoury().projectile("Homing"), {bench[shooter]});
            bench.hold({}, 0.2);
            const double degrees = 0.1 * 24000 * 360 / 65536 * (kind == ActorKind::Robot ? scales[level] : 1);
            EXPECT_TRUE(isNear(bench.shot().orientation.forward, polar(degrees, 1))) << level;
        }
    }
}

TEST(Seekers, AGuidedShotObeysItsPilotAndHomesOnceLetGo) {
    WeaponBench bench({"guidance=descent3", "guided=true", "full_rotthrust=16384"});
    bench.puck(polar(-30, 300));
    bench.tap(0.5).hold({.guideHeading = 0.5}, 0.5);
    EXPECT_TRUE(isNear(bench.shot().velocity, polar(-22.5, 100)));
    EXPECT_EQ(bench.said(Locked), "nothing");
    EXPECT_EQ(bench.tap(4, {.ability = 1}).all(Hit).size(), 1U);
}

TEST(Seekers, ALawCanMoveTheShotAtItsOwnRate) {
    struct Stepper final : GuidanceLaw {
        double startDelay() const override { return 0; }
        Cone cone(const Actor&) const override { return {}; }
        Judgement judge(const World&, const Actor&, const Actor&) const override { return {}; }
        ActorId chooseTarget(const World&, const Actor&) const override { return {}; }
        Vec3 steer(const World&, Actor&, double) const override { return Vec3(0); }
        std::int64_t ticRate() const override { return 35; }
        bool tic(World&, Actor& shot, std::int64_t number) const override {
            shot.position.x += 2;
            return ++shot.shot.guidance.words[15] == number;
        }
    };
    const auto registry = std::make_shared<GuidanceRegistry>();
    registry->add("stepper", std::make_shared<Stepper>());
    for (const int rate : {10, 35, 240}) {
        WorldSetup setup = atRate(rate);
        setup.guidance = registry;
        WeaponBench bench({"guidance=stepper"}, setup);
        const ActorId puck = bench.puck({99, 0, 0});
        EXPECT_EQ(bench.tap(1).shot().position.x, 4 + 70);
        EXPECT_EQ(bench.tap(1, {}).lost(puck), 10);
    }
}

} // namespace
} // namespace trichord::test
