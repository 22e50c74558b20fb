#include "core/sim/weapons/pickups.h"
#include "core/sim/weapons/readout.h"
#include "tests/core/sim/weapon_support.h"

namespace trichord::test {
namespace {

using enum EventKind;

/// Milliseconds from a shot in one mode to the first that the other then allows.
double railgunGap(const char* modes, bool primaryFirst, int rate) {
    WeaponBench bench({std::string("launchers.Gun.modes=") + modes}, atRate(rate));
    const Controls primary{.fire = 1};
    const Controls secondary{.fireSecondary = 1};
    bench.tap(0.2, primaryFirst ? primary : secondary);
    bench.hold(primaryFirst ? secondary : primary, 2);
    return bench.times(Fired).at(1) - bench.times(Fired).at(0);
}

TEST(Launchers, ReloadBelongsToTheModeAboutToFire) {
    const char* modes =
        "((projectile=Shot, reload_time=1500, recoil_time=750), (projectile=Child, reload_time=750, recoil_time=750))";
    for (const int rate : {7, 35, 60, 71, 240}) {
        EXPECT_EQ(railgunGap(modes, false, rate), 1500) << rate;
        EXPECT_EQ(railgunGap(modes, true, rate), 750) << rate;
    }
}

TEST(Launchers, RecoilAloneGivesTheOriginalInconsistency) {
    const char* modes =
        "((projectile=Shot, reload_time=0, recoil_time=1500), (projectile=Child, reload_time=0, recoil_time=750))";
    EXPECT_EQ(railgunGap(modes, false, 71), 750);
    EXPECT_EQ(railgunGap(modes, true, 71), 1500);
}

TEST(Launchers, SeveralShotsInOneStepAreEvenlySpaced) {
    WeaponBench bench({"launchers.Gun.modes.0.reload_time=30"}, atRate(10));
    bench.hold({.fire = 1}, 0.1);
    EXPECT_EQ(bench.times(Fired), (Times{0, 30, 60, 90}));
    EXPECT_NEAR(bench.shot(3).position.x, 4 + 1, 1e-9);
    EXPECT_NEAR(bench.shot(1).position.x, 4 + 7, 1e-9);
}

TEST(Launchers, SpinUpIsPaidOnceForEachPress) {
    WeaponBench bench({"launchers.Gun.modes.0.spinup_time=333", "launchers.Gun.modes.0.reload_time=100"});
    bench.hold({.fire = 1}, 0.3);
    EXPECT_EQ(launcherReadout(bench.world, bench[bench.ship]).phase, LauncherPhase::SpinUp);
    bench.hold({}, 0.7);
    bench.hold({.fire = 1}, 0.6);
    EXPECT_EQ(bench.times(Fired), (Times{1333, 1433, 1533}));
}

TEST(Launchers, ChargeScalesDamageUpToItsCap) {
    for (const auto& [held, damage] : {std::pair{0.0, 2.0}, {0.5, 6.0}, {1.0, 10.0}, {3.0, 10.0}}) {
        WeaponBench bench({"speed=-1", "launchers.Gun.modes.0.charge_time=1000",
                           "damages.TEST.effects=(scale_by_charge)", "damages.TEST.uncharged_share=0.2"});
        const ActorId puck = bench.puck({50, 0, 0});
        bench.hold({.fire = 1}, held);
        EXPECT_TRUE(bench.all(Fired).empty());
        bench.hold({}, 0.1);
        EXPECT_NEAR(bench.lost(puck), damage, 1e-9) << held;
    }
}

TEST(Launchers, RecoilBlocksSwitchingAndReloadDoesNot) {
    for (const auto& [timer, second] : {std::pair{"recoil_time", 705}, {"reload_time", 100}}) {
        WeaponBench bench({std::string("launchers.Gun.modes.0.") + timer + "=705"});
        bench.tap(0.1);
        bench.hold({.fire = 1, .weapon = 1}, 1);
        EXPECT_EQ(bench.times(Fired).at(1), second);
        EXPECT_EQ(bench.all(Fired)[1].otherName, "Child 1");
    }
}

TEST(Launchers, SwitchingLowersOneAndRaisesTheOther) {
    WeaponBench bench({"launchers.Gun.lower_time=200", "launchers.Spare.raise_time=255"});
    bench.hold({}, 0.1);
    bench.hold({.fire = 1, .weapon = 1}, 0.6);
    EXPECT_EQ(bench.times(Fired), Times{555});
}

TEST(Launchers, TheModeControlPicksAnyMode) {
    WeaponBench bench({"launchers.Gun.modes=((projectile=Shot), (projectile=Shot), (projectile=Child))"});
    EXPECT_EQ(bench.tap(1, {.fire = 1, .mode = 2}).said(Fired), "fired Child 1");
    EXPECT_EQ(bench.tap(1, {.fire = 1, .mode = 3}).said(Problem), "cannot fire: Gun has no mode 3, counted from 0");
}

TEST(Launchers, TheReadoutFollowsThePhases) {
    WeaponBench bench({"launchers.Gun.modes=((projectile=Shot, charge_time=400, recoil_time=200, reload_time=1000))"});
    const auto after = [&](const Controls& controls, double seconds) {
        bench.hold(controls, seconds);
        const LauncherReadout readout = launcherReadout(bench.world, bench[bench.ship]);
        return std::pair(readout.phase, std::lround(readout.progress * 100));
    };
    EXPECT_EQ(after({.fire = 1}, 0.1), std::pair(LauncherPhase::Charge, 25L));
    EXPECT_EQ(after({}, 0.1), std::pair(LauncherPhase::Recoil, 50L));
    EXPECT_EQ(after({}, 0.5), std::pair(LauncherPhase::Reload, 60L));
    EXPECT_EQ(after({}, 0.5), std::pair(LauncherPhase::Ready, 100L));
}

TEST(Launchers, AttributesSpareTheirHolder) {
    for (const bool spared : {false, true}) {
        WeaponBench bench({"speed=-1", "damages.TEST.knockback=30", "damages.TEST.effects=(burn)",
                           spared ? "launchers.Spare.attributes=(no_knockback, fireproof)" : "size=1"});
        const ActorId puck = bench.puck({50, 0, 0});
        bench.tap(0.1);
        EXPECT_EQ(bench[puck].velocity.x, spared ? 0 : 30);
        EXPECT_EQ(isBurning(bench.world, bench[puck]), !spared);
    }
}

TEST(Launchers, DetonateSetsOffOnlyOnesOwnRemoteShots) {
    WeaponBench bench({"projectiles.Child.remote=true"});
    bench.world.setControls(bench.puck({0, 500, 0}), {.fire = 1});
    bench.tap(0.5).tap(0.1, {.fireSecondary = 1});
    EXPECT_EQ(bench.tap(0.1, {.ability = 1}).said(Detonated), "nothing");
    bench.set({"launchers.Gun.abilities=(detonate)"});
    const std::size_t before = bench.world.shots().size();
    EXPECT_EQ(bench.tap(0.1, {.ability = 1}).all(Detonated).size(), 1U);
    EXPECT_EQ(bench.world.shots().size(), before - 1);
}

TEST(Launchers, TheHealthViewExaminesWhatIsAheadAndInSight) {
    WeaponBench bench({}, wallAt(100));
    bench.puck({200, 0, 0});
    const ActorId seen = bench.puck({80, 10, 0});
    EXPECT_FALSE(launcherReadout(bench.world, bench[bench.ship]).examined);
    bench.set({"launchers.Gun.view=(target_health)"});
    EXPECT_EQ(launcherReadout(bench.world, bench[bench.ship]).examined, seen);
}

TEST(Loadouts, ShotsCostEveryKindOfAmmoOnceAndEnergy) {
    WeaponBench bench({"pellets=3", "cost=((ammo=Shells, amount=2), (ammo=Cells))", "energy_cost=10",
                       "ships.Tester.ammo=((ammo=Shells, amount=5), (ammo=Cells, amount=9))"});
    bench.hold({.fire = 1}, 3);
    EXPECT_EQ(bench.all(Fired).size(), 6U);
    EXPECT_EQ(ammoOf(bench[bench.ship], "cells"), 7);
    EXPECT_EQ(bench[bench.ship].ship.energy, 80);
    EXPECT_EQ(bench.all(OutOfAmmo).size(), 1U);
    EXPECT_EQ(bench.said(OutOfAmmo), "cannot fire Shot: it needs 2 Shells and has 1");
    EXPECT_EQ(WeaponBench({"energy_cost=101"}).tap(1).said(OutOfAmmo),
              "cannot fire Shot: it needs 101 energy and has 100");
}

TEST(Loadouts, EachKindOfPickupGivesItsGift) {
    WeaponBench bench({"pickups.Shield Boost.limit=110", "ammo.Shells.capacity=7"});
    for (const char* row :
         {"Shield Boost", "Energy Boost", "Armour Plate", "Cloak", "Afterburner", "Box of Shells", "Rocket Launcher"}) {
        ASSERT_TRUE(placePickup(bench.world, row, {7.9, 0, 0}));
    }
    ASSERT_TRUE(placePickup(bench.world, "Box of Cells", {8.1, 0, 0}));
    EXPECT_FALSE(placePickup(bench.world, "Pie", Vec3(0)));
    bench.hold({}, 1);
    const Actor& ship = bench[bench.ship];
    EXPECT_EQ(bench.all(PickedUp).size(), 7U);
    EXPECT_EQ(ship.shields(), 110);
    EXPECT_EQ(ship.ship.energy, 125);
    EXPECT_EQ(armourOf(ship), 50);
    EXPECT_TRUE(isCloaked(bench.world, ship));
    EXPECT_TRUE(ship.ship.afterburnerItem);
    EXPECT_EQ(ammoOf(ship, "Shells"), 7);
    bench.hold({.fire = 1, .weapon = 2}, 0.5);
    EXPECT_EQ(bench.said(Fired), "fired Q3 Rocket 1");
    EXPECT_EQ(ammoOf(ship, "Rockets"), 9);
}

TEST(Loadouts, ALevelsPickupComesBackUntilItIsOfNoUse) {
    CompiledLevel level;
    level.entities = {{{1}, {{{"classname", "pickup"}, {"pickup", "Armour Plate"}, {"origin", "0 0 0"}}}}};
    for (const auto& [respawn, times] : {std::pair{"0", Times{0}}, {"0.5", Times{0, 500, 1000, 1500}}}) {
        WeaponBench bench({std::string("pickups.Armour Plate.respawn_time=") + respawn}, unscaled(indexed(level)));
        bench.hold({}, 0.1);
        bench.set({"speed=7"});
        bench.hold({}, 3);
        EXPECT_EQ(bench.times(PickedUp), times);
    }
}

} // namespace
} // namespace trichord::test
