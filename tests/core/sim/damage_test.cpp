#include "core/sim/draw_list.h"
#include "tests/core/sim/weapon_support.h"

#include <set>

namespace trichord::test {
namespace {

using enum EventKind;

/// Shot explodes at the muzzle, at x = 4.
WeaponBench blastBench(Changes changes, WorldSetup setup = unscaled()) {
    changes.insert(changes.end(), {"trajectory=stationary", "range=1", "splash_damage=BOOM"});
    return WeaponBench(changes, std::move(setup));
}

std::vector<DrawVertex> everyVertex(const World& world, const DrawOptions& options = {}) {
    const DrawList list = drawWorld(world, options);
    std::vector<DrawVertex> all = list.lines;
    all.insert(all.end(), list.overlayLines.begin(), list.overlayLines.end());
    all.insert(all.end(), list.translucentTriangles.begin(), list.translucentTriangles.end());
    return all;
}

TEST(Damages, SplashAndItsKnockbackFadeAndWallsBlockThem) {
    for (const bool pull : {false, true}) {
        WeaponBench bench =
            blastBench({"damages.BOOM.knockback=20", pull ? "damages.BOOM.effects=(pull)" : "size=1"}, wallAt(20));
        const ActorId beside = bench.puck({4, 30, 0});
        const ActorId sheltered = bench.puck({34, 0, 0});
        const ActorId far = bench.puck({4, -55.1, 0});
        bench.tap(0.1);
        EXPECT_EQ(bench.lost(beside), 20);
        EXPECT_TRUE(isNear(bench[beside].velocity, {0, pull ? -10 : 10, 0}));
        EXPECT_EQ(bench.lost(sheltered) + bench.lost(far) + bench.lost(bench.ship), 0);
        EXPECT_EQ(bench[bench.ship].velocity, Vec3(0));
    }
}

TEST(Damages, Quake3RoundsDownLiftsAndHalvesOnesOwnAfterKnockback) {
    WeaponBench bench = blastBench({"damages.BOOM.knockback=50", "damages.BOOM.lift=3", "damages.BOOM.self_share=0.5",
                                    "damages.BOOM.whole_points=true"});
    const ActorId near = bench.puck({4, 31, 0});
    const ActorId grazed = bench.puck({4, -54.9, 0});
    bench.tap(0.1);
    EXPECT_EQ(bench.lost(near), 19);
    EXPECT_EQ(bench.lost(grazed), 1);
    EXPECT_EQ(bench.lost(bench.ship), 20);
    EXPECT_TRUE(isNear(bench[bench.ship].velocity, {-40, 0, 30}));
}

TEST(Damages, AGrenadeWithOnlySplashHurtsWhatItStrikesAndIsNoMiss) {
    WeaponBench bench({"impact_damage=", "splash_damage=BOOM"});
    const ActorId puck = bench.puck({100, 0, 0});
    EXPECT_NEAR(bench.tap(2).lost(puck), 40 * (1 - 1.0 / 50), 1e-6);
    EXPECT_EQ(bench.said(Missed), "nothing");
}

TEST(Damages, ArmourTakesItsShareWhileItLasts) {
    WeaponBench bench({"speed=-1", "ships.Puck.armour=9"});
    const ActorId puck = bench.puck({50, 0, 0});
    EXPECT_EQ(bench.tap(1).said(Hit), "hit Puck 1 for 3, leaving 997 shields; armour took 7 more");
    bench.set({"damages.TEST.effects=(ignore_armour)"});
    EXPECT_EQ(bench.tap(1).lost(puck), 13);
    bench.set({"damages.TEST.effects=()"});
    EXPECT_EQ(bench.tap(1).lost(puck), 21);
    EXPECT_EQ(armourOf(bench[puck]), 0);
}

TEST(Damages, AFireTakesItsRateForItsTimeAtAnyStepRate) {
    for (const int rate : {3, 60}) {
        WeaponBench bench(
            {"speed=-1", "damages.TEST.effects=(burn)", "damages.TEST.burn_rate=8", "damages.TEST.burn_time=1250"},
            atRate(rate));
        const ActorId puck = bench.puck({50, 0, 0});
        EXPECT_EQ(bench.tap(3).times(Burned), (Times{500, 1000, 1250}));
        EXPECT_EQ(bench.lost(puck), 20);
        EXPECT_FALSE(isBurning(bench.world, bench[puck]));
    }
}

TEST(Damages, AnAlarmIsLoggedReportedAndDrawn) {
    WeaponBench bench = blastBench({"damages.BOOM.effects=(alarm)", "damages.BOOM.miss_event=none"});
    bench.tap(1.0 / 60);
    EXPECT_EQ(bench.world.lastStep().alarms.at(0).radius, 50);
    EXPECT_EQ(bench.all(Alarm).size(), 1U);
    EXPECT_FALSE(drawWorld(bench.world).overlayLines.empty());
    EXPECT_TRUE(blastBench({}).tap(1).all(Alarm).empty());
}

TEST(Damages, AnythingCanDealDamage) {
    WeaponBench bench;
    const ActorId puck = bench.puck({50, 0, 0});
    EXPECT_TRUE(dealDamage(bench.world, *bench.world.edit(puck), {400, "lava"}));
    EXPECT_EQ(bench.said(Harmed), "took 400 from lava, leaving 600 shields");
    EXPECT_FALSE(dealDamage(bench.world, *bench.world.edit(puck), {600, "lava"}));
    EXPECT_EQ(bench.world.find(puck), nullptr);
}

TEST(WeaponDrawing, EveryEventAndTrailHasAShapeOfItsOwn) {
    for (const bool hit : {false, true}) {
        std::set<std::size_t> shapes;
        for (const std::string visual : {"none", "explosion", "blood", "sparks", "ricochet", "smoke", "ripple"}) {
            WeaponBench bench(
                {"speed=-1", "trail=none", (hit ? "damages.TEST.hit_event=" : "damages.TEST.miss_event=") + visual},
                wallAt(99));
            bench.puck({50, hit ? 0 : 50, 0});
            const DrawList list = drawWorld(bench.tap(0.1).world);
            shapes.insert(list.lines.size() * 100000 + list.translucentTriangles.size());
        }
        EXPECT_EQ(shapes.size(), 7U);
        EXPECT_EQ(*shapes.begin(), 0U);
    }
    std::set<std::pair<std::size_t, float>> trails;
    for (const std::string trail : {"line", "none", "tracer", "rail", "lightning", "smoke"}) {
        const auto drawn = everyVertex(WeaponBench({"speed=-1", "range=300", "trail=" + trail}).tap(0.05).world);
        trails.emplace(drawn.size(), drawn.empty() ? 0 : drawn[0].color[3]);
    }
    EXPECT_EQ(trails.size(), 6U);
    const auto streak = [](const char* category) {
        return everyVertex(WeaponBench({category, "range=300"}).tap(0.05).world).size();
    };
    EXPECT_GT(streak("category=beam"), streak("category=hitscan"));
}

TEST(WeaponDrawing, ModelsComeFromTheirRows) {
    WeaponBench bench({"projectiles.Shot.model.file=dart.obj", "launchers.Gun.model.file=gun.obj"});
    const DrawList list = drawWorld(bench.tap(0.1).world, {.cockpit = bench.ship});
    ASSERT_EQ(list.models.size(), 2U);
    EXPECT_EQ(list.models[0].use->file, "gun.obj");
    EXPECT_TRUE(list.models[0].inCockpit);
    EXPECT_EQ(list.models[1].use->file, "dart.obj");
}

TEST(WeaponDrawing, OverlaysShowTheSplashRadiusAndTheSpread) {
    WeaponBench blast = blastBench({"damages.BOOM.miss_event=none", "trail=none"});
    EXPECT_TRUE(everyVertex(blast.tap(0.1).world).empty());
    const auto rings = everyVertex(blast.world, {.splash = true});
    ASSERT_FALSE(rings.empty());
    for (const DrawVertex& vertex : rings) {
        EXPECT_NEAR(std::hypot(vertex.position[0] - 4, vertex.position[1], vertex.position[2]), 50, 1e-3);
    }
    const WeaponBench gun({"spread=45"});
    const auto [x, y, z] = drawWorld(gun.world, {.spread = true}).overlayLines.at(0).position;
    EXPECT_NEAR(std::hypot(y, z), x - 4, 1e-3);
}

TEST(WeaponDrawing, ViewsShowHealthAndTheCloaked) {
    WeaponBench bench;
    bench.world.edit(bench.puck({50, 0, 0}))->vitals.cloakedUntil = kSecond;
    const DrawList plain = drawWorld(bench.world);
    bench.set({"launchers.Gun.view=(see_cloaked, target_health)"});
    const DrawList aided = drawWorld(bench.world);
    EXPECT_LT(plain.models.at(1).opacity, aided.models.at(1).opacity);
    EXPECT_LT(plain.overlayLines.size(), aided.overlayLines.size());
}

} // namespace
} // namespace trichord::test
