#include "core/base/math.h"
#include "core/sim/range/range_trial.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

/// A gun whose first mode is a hitscan and whose second is a slow, straight shell that bursts.
Project rangeProject() {
    Project project;
    const auto add = [&](const char* table, const ValueRecord& row) { must(project.tables.table(table)->add(row)); };
    add("damages", {{"Name", "TEST"}, {"value", 7}});
    add("damages", {{"Name", "WIDE"}, {"value", 10}, {"radius", 30}});
    add("projectiles", {{"Name", "T-Ray"}, {"category", "hitscan"}, {"impact_damage", "TEST"}});
    add("projectiles",
        {{"Name", "T-Shell"}, {"trajectory", "linear"}, {"speed", 50}, {"lifetime", 4}, {"impact_damage", "TEST"}});
    add("spams",
        {{"Name", "T-Seek"}, {"dirtype", "auto"}, {"target", "enemies"}, {"angle", 40}, {"omega", 20}, {"dist", 900}});
    add("launchers",
        {{"Name", "T-Gun"},
         {"modes", ValueList{ValueRecord{{"projectile", "T-Ray"}, {"spinup_time", 300}, {"charge_time", 400}},
                             ValueRecord{{"projectile", "T-Shell"}}}}});
    return project;
}

const RangeWeapon kTestRay{"T-Gun", 0, "T-Ray"};
const RangeWeapon kTestShell{"T-Gun", 1, "T-Shell"};

TEST(FiringRange, FindsWhatFiresARowThroughAnySpawns) {
    Project project = rangeProject();
    using Weapons = std::vector<RangeWeapon>;
    EXPECT_EQ(weaponsUsing(project.tables, "launchers", "t-gun"), (Weapons{kTestRay, kTestShell}));
    EXPECT_EQ(weaponsUsing(project.tables, "damages", "TEST"), (Weapons{kTestRay, kTestShell}));
    EXPECT_EQ(weaponsUsing(project.tables, "spams", "T-Seek"), Weapons());
    must(project.tables.table("projectiles")->add({{"Name", "T-Shard"}, {"death_proj", "T-Shard"}}));
    must(project.tables.assign("spams.T-Seek.projectile=T-Shard"));
    must(project.tables.assign("projectiles.T-Shell.spam=T-Seek"));
    EXPECT_EQ(weaponsUsing(project.tables, "projectiles", "T-Shard"), (Weapons{kTestShell, {"", 0, "T-Shard"}}));
}

TEST(FiringRange, AShotWaitsForSpinUpAndChargeAndThenFliesTheDistance) {
    const RangeTrial ray = must(tryOnRange(rangeProject(), {kTestRay}));
    EXPECT_EQ(ray.verdict, "Hit for 7 after 0.73 s");
    EXPECT_EQ(ray.shotsFired, 1);
    // 200 units a second, so 200 units more take a second more.
    const double near = must(tryOnRange(rangeProject(), {.weapon = kTestShell, .distance = 300})).seconds;
    const double far = must(tryOnRange(rangeProject(), {.weapon = kTestShell, .distance = 500})).seconds;
    EXPECT_NEAR(far - near, 1, 0.02);
}

TEST(FiringRange, OnlyAStillTargetWaitsForASlowShell) {
    for (const TargetMotion motion : {TargetMotion::Still, TargetMotion::Crossing, TargetMotion::Fleeing}) {
        EXPECT_TRUE(must(tryOnRange(rangeProject(), {kTestRay, motion})).hit);
        const RangeTrial shell = must(tryOnRange(rangeProject(), {kTestShell, motion}));
        EXPECT_EQ(shell.hit, motion == TargetMotion::Still) << shell.reason;
        EXPECT_CONTAINS(shell.reason, shell.hit ? "hit Target" : "missed Target by");
    }
}

TEST(FiringRange, WideningAConePastTheTargetTurnsAMissIntoAHit) {
    Project project = rangeProject();
    must(project.tables.assign("projectiles.T-Shell.spam=T-Seek"));
    for (const RangeWeapon& weapon : {kTestShell, RangeWeapon{.projectile = "Homing"}}) {
        const RangeSetup setup{.weapon = weapon, .distance = 700, .bearing = 20};
        const RangeCone cone = must(tryOnRange(project, setup)).cones.at(0);
        for (const double degrees : {10.0, 40.0}) {
            must(setConeAngle(project, cone, degrees));
            const RangeTrial trial = must(tryOnRange(project, setup));
            EXPECT_NEAR(trial.cones.at(0).degrees, degrees, 1e-3);
            EXPECT_EQ(trial.hit, degrees > 20) << trial.reason;
        }
    }
    EXPECT_NEAR(project.tables.find<ProjectileRow>("Homing")->homingFov, 0.766044, 1e-9);
}

TEST(FiringRange, SpreadSplashAndDoomsWedgeComeFromTheirCells) {
    Project project = rangeProject();
    must(project.tables.assign("projectiles.T-Shell.splash_damage=WIDE"));
    must(project.tables.assign("projectiles.T-Shell.spread=1"));
    const RangeTrial shell = must(tryOnRange(project, {kTestShell}));
    EXPECT_EQ(shell.splashes.at(0).radius, 120);
    const RangeCone& spread = shell.cones.at(0);
    EXPECT_EQ(spread.path, "spread");
    EXPECT_NEAR((spread.rim(100, 30, 0) - spread.apex).y, 50, 1e-9);

    must(project.tables.assign("projectiles.T-Shell.guidance=doom"));
    must(project.tables.assign("projectiles.T-Shell.doom.frames.0.action=find_tracer"));
    const RangeCone wedge = must(tryOnRange(project, {kTestShell})).cones.at(0);
    EXPECT_EQ(wedge.degrees, 180);
    must(setConeAngle(project, wedge, 45));
    EXPECT_EQ(project.tables.find<ProjectileRow>("T-Shell")->doom.frames[0].fov, 90 * 65536);
}

TEST(FiringRange, ARobotsRowIsTheTarget) {
    Project project = rangeProject();
    must(project.tables.table("robots")->add({{"Name", "T-Frail"}, {"hit_points", 5}}));
    EXPECT_TRUE(must(tryOnRange(project, {.weapon = kTestRay, .robot = "T-Frail"})).destroyed);
    EXPECT_CONTAINS(errorOf(tryOnRange(project, {.weapon = kTestRay, .robot = "Nobody"})), "Nobody");
    EXPECT_CONTAINS(errorOf(tryOnRange(project, {{.projectile = "Nothing"}})), "Nothing");
}

TEST(FiringRange, EveryDefaultWeaponFiresAndSaysWhatHappened) {
    for (const Table::RowPointer& launcher : defaultTables().table("launchers")->rows()) {
        for (const RangeWeapon& weapon : weaponsUsing(defaultTables(), "launchers", launcher->name)) {
            const RangeTrial trial = must(tryOnRange({}, {weapon}));
            EXPECT_NE(trial.verdict, "Did not fire") << describe(weapon) << ": " << trial.reason;
            RecordProperty(describe(weapon), trial.verdict + ". " + trial.reason);
        }
    }
}

TEST(FiringRange, AKillIsTimedFromTheTriggerAndCountsOnlyTheShotsThatItTook) {
    // 8 every 50 ms: the 13th takes the dummy's 100 shields, and the 3rd a Scout's 20.
    const RangeWeapon lightning{"Q3 Lightning Gun", 0, "Q3 Lightning"};
    const RangeTrial dummy = must(tryOnRange({}, {lightning}));
    EXPECT_EQ(dummy.verdict, "Destroyed after 0.60 s, 13 shots");
    EXPECT_CONTAINS(dummy.reason, "Q3 Lightning 13 ");
    EXPECT_EQ(must(tryOnRange({}, {.weapon = lightning, .robot = "Scout"})).verdict, "Destroyed after 0.10 s, 3 shots");
}

} // namespace
} // namespace trichord::test
