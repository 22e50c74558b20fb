#include "core/model/table_extras.h"
#include "core/model/weapon_checks.h"
#include "core/model/weapon_cloning.h"
#include "core/model/weapon_figures.h"
#include "tests/core/sim/weapon_support.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

std::string chainWarning(const Changes& changes) {
    const auto problems = spawnChainProblems(WeaponBench(changes).world.tables(), 100);
    return problems.empty() ? "" : problems[0].message;
}

TEST(WeaponTables, TheDefaultsAreCleanAndTheirDamagesHaveFourLetters) {
    for (const TableProblem& problem : validate(defaultTables())) {
        ADD_FAILURE() << problem.message;
    }
    for (const auto& row : defaultTables().table("damages")->rows()) {
        EXPECT_EQ(row->name.size(), 4U) << row->name;
    }
    Tables tables = defaultTables();
    ASSERT_TRUE(tables.table("damages")->add({{"Name", "Heavy blast"}}));
    EXPECT_TRUE(validate(tables).empty());
}

TEST(WeaponTables, ChainsThatExplodeAreNamed) {
    EXPECT_EQ(chainWarning({"death_proj=Child", "projectiles.Child.pellets=100"}), "");
    EXPECT_EQ(chainWarning({"death_proj=Child", "projectiles.Child.transit=Shot"}),
              "projectiles, row \"Child\": transit: it spawns itself (Child → Shot → Child), and only the rule "
              "spawn_cap stops it");
    const Changes spammy{"spam=Tick", "projectiles.Child.pellets=3"};
    EXPECT_EQ(chainWarning(spammy), "projectiles, row \"Shot\": spam: one shot can lead to 147 others, and the rule "
                                    "spawn_cap stops it at 100 by default");
    EXPECT_EQ(WeaponBench(spammy).tap(6).all(EventKind::Spawned).size(), 147U);
    EXPECT_EQ(validate(WeaponBench({"transit=Shot"}).world.tables()).at(0).severity, Severity::Warning);
}

TEST(WeaponTables, ACloneSharesNothingButAmmo) {
    Tables tables = defaultTables();
    ASSERT_TRUE(tables.assign("projectiles.FI Turret Round.death_proj=FI Turret"));
    EXPECT_EQ(cloneWeapon(tables, "fi turret grenade").value(), "FI Turret Grenade 2");
    const auto grenade =
        tables.find<ProjectileRow>(tables.find<LauncherRow>("FI Turret Grenade 2")->modes.at(0).projectile.name);
    const auto turret = tables.find<ProjectileRow>(grenade->transit.name);
    const auto round = tables.find<ProjectileRow>(tables.find<SpamRow>(turret->spam.name)->projectile.name);
    EXPECT_EQ(grenade->cost.at(0).ammo.name, "Grenades");
    EXPECT_EQ(round->name, "FI Turret Round 2");
    EXPECT_EQ(round->deathProj.name, "FI Turret 2");
    EXPECT_EQ(round->impactDamage.name, "FIT2");
    EXPECT_EQ(tables.find<DamageRow>("FIT2")->value, 15);

    const Tables before = tables;
    EXPECT_FALSE(cloneWeapon(tables, "Q3 BFG", "Missile Rack"));
    EXPECT_FALSE(cloneWeapon(tables, "Nothing"));
    EXPECT_TRUE(tables.sharesAllWith(before));
}

TEST(WeaponTables, FiguresAgreeWithFlights) {
    WeaponBench straight({"trajectory=thrust", "speed=10", "thrust_time=9"});
    const double reach = reachOf(*straight.world.tables().find<ProjectileRow>("Shot"), straight.world.rules());
    EXPECT_NEAR(straight.tap(6).all(EventKind::Missed).at(0).position.x - 4, reach, 1e-4);

    // Half a turn takes it across a diameter.
    WeaponBench circling({"guided=true", "full_rotthrust=16384"});
    const Tables& tables = circling.world.tables();
    circling.world.setControls(circling.ship, {.fire = 1});
    circling.hold({.guideHeading = -1}, 2);
    EXPECT_NEAR(circling.shot().position.y / 2,
                turnRadiusOf(*tables.find<ProjectileRow>("Shot"), tables, circling.world.rules()).value_or(0), 0.1);

    WeaponBench gun({"speed=-1", "pellets=2", "launchers.Gun.modes.0.recoil_time=625"});
    const ActorId puck = gun.puck({50, 0, 0});
    gun.hold({.fire = 1}, 5);
    const Value shown = LauncherRow::extras().computed.at(0).compute(*gun.world.tables().find<LauncherRow>("Gun"),
                                                                     gun.world.tables(), {});
    EXPECT_EQ(shown, Value(gun.lost(puck) / 5));
}

TEST(WeaponTables, ATimelineHasThePhasesThatTakeTime) {
    using enum LauncherPhase;
    EXPECT_EQ(
        timelineOf({.reloadTime = 900, .spinupTime = 100, .recoilTime = 200, .chargeTime = 50}),
        (std::vector<LauncherSpan>{{SpinUp, 0, 100}, {Charge, 100, 150}, {Recoil, 150, 350}, {Reload, 150, 1050}}));
    EXPECT_EQ(timelineOf({}).size(), 1U);
}

TEST(WeaponChecks, FindFaultyDoomFramesBeforeAnyFlight) {
    const auto faultOf = [](const std::string& frames, const std::string& guidance = "doom") {
        const auto problems =
            validate(WeaponBench({"guidance=" + guidance, "projectiles.Shot.doom.frames=" + frames}).world.tables());
        return problems.empty() ? "" : problems[0].message;
    };
    EXPECT_CONTAINS(faultOf("((duration=2), (next=2))"), R"(row "Shot": doom.frames: frame 1 goes to frame 2)");
    EXPECT_CONTAINS(faultOf("((action=jump_if_tracer_in_sight, jump=4))"), "goes to frame 4");
    EXPECT_CONTAINS(faultOf("((duration=2), (duration=0), (duration=0, next=1))"), "frame 1 is in a loop");
    EXPECT_EQ(faultOf("((duration=0), (duration=2, jump=4))"), "");
    EXPECT_EQ(faultOf("((duration=0, stop=true, next=7))"), "");
    EXPECT_EQ(faultOf("((duration=0))", "none"), "");
}

} // namespace
} // namespace trichord::test
