#include "core/sim/weapons/fire.h"
#include "tests/core/sim/weapon_support.h"

namespace trichord::test {
namespace {

using enum EventKind;

TEST(Projectiles, ThreeTrajectoriesFollowTheirClosedForms) {
    for (const int rate : {10, 240}) {
        const auto after = [&](const Changes& changes) {
            return WeaponBench(changes, atRate(rate)).tap(2).shot().position;
        };
        EXPECT_TRUE(isNear(after({}), {204, 0, 0}));
        EXPECT_TRUE(isNear(after({"trajectory=stationary"}), {4, 0, 0}));
        EXPECT_TRUE(isNear(after({"trajectory=ballistic"}), {204, 0, -32.2 * 2}));
        EXPECT_TRUE(isNear(after({"trajectory=ballistic", "units=quake3"}), {204, 0, -1600}));
        EXPECT_TRUE(isNear(after({"head_start=50"}), {209, 0, 0}));
        EXPECT_TRUE(isNear(after({"loft=0.75"}), Vec3(0.8, 0, 0.6) * 204.0));
    }
}

TEST(Projectiles, EachGameHasItsScale) {
    WorldSetup setup = unscaled();
    setup.rules.quake3Scale = 2;
    setup.rules.doomScale = 3;
    for (const auto& [units, scale] : {std::pair{"units=descent", 1}, {"units=quake3", 2}, {"units=doom", 3}}) {
        WeaponBench bench({units}, setup);
        EXPECT_EQ(bench.tap(0.1).shot().velocity.x, 100 * scale);
        EXPECT_EQ(bench.shot().radius, scale);
    }
}

TEST(Projectiles, RangeIsALifetimeInFlightAndADistanceOtherwise) {
    WeaponBench flying({"range=1234"});
    EXPECT_EQ(flying.tap(2).times(Missed), Times{1234});
    EXPECT_NEAR(flying.all(Missed).at(0).position.x, 4 + 123.4, 1e-6);
    for (const char* instant : {"speed=-1", "category=hitscan", "category=beam"}) {
        for (const double x : {108.9, 110.0}) {
            WeaponBench bench({instant, "range=100"});
            bench.puck({x, 0, 0});
            EXPECT_EQ(bench.tap(0.1).times(Hit), x < 109 ? Times{0} : Times{});
            EXPECT_EQ(bench.said(Missed),
                      x < 109 ? "nothing" : "missed Puck 1 by 1.0 units: 101 units away, beyond the range of 100");
        }
    }
}

TEST(Projectiles, HitscanMissesHaveReasons) {
    const auto miss = [](const char* change, const Vec3& at, WorldSetup setup = unscaled()) {
        WeaponBench bench({"speed=-1", change}, std::move(setup));
        bench.puck(at);
        const std::string message = bench.tap(0.1).said(Missed);
        return message.substr(message.find(": ") + 2);
    };
    EXPECT_EQ(miss("size=1", Vec3(4, 0, 0) + polar(10, 100)), "aimed 10.0° off a target 2.9° in radius");
    EXPECT_EQ(miss("size=1", {100, 0, 0}, wallAt(50)), "a wall was in the way");
    EXPECT_EQ(miss("spread=60", {9000, 0, 0}), "the aim was true, but a spread of 60° threw it wide");
}

TEST(Projectiles, ContactRecoilsOnlyOnAHit) {
    WeaponBench bench({"category=contact", "range=10", "launchers.Gun.modes.0.recoil_time=500"});
    bench.puck({41, 0, 0}, {-20, 0, 0});
    bench.hold({.fire = 1}, 1);
    EXPECT_TRUE(bench.all(Fired).empty());
    EXPECT_EQ(bench.all(Missed).size(), 1U);
    bench.hold({.fire = 1}, 0.4);
    ASSERT_EQ(bench.times(Hit).size(), 1U);
    EXPECT_NEAR(bench.times(Hit)[0], 1100, 17);
}

TEST(Projectiles, AHitscanStopsAtItsLastVictim) {
    WeaponBench bench({"speed=-1", "victims=2"});
    const std::array pucks{bench.puck({90, 0, 0}), bench.puck({30, 0, 0}), bench.puck({60, 0, 0})};
    bench.tap(0.1);
    EXPECT_EQ((Times{bench.lost(pucks[0]), bench.lost(pucks[1]), bench.lost(pucks[2])}), (Times{0, 10, 10}));
}

TEST(Projectiles, PelletsFillTheirSpread) {
    for (const bool square : {false, true}) {
        WeaponBench bench({"pellets=400", "spread=45", square ? "spread_shape=square" : "spread_shape=round"});
        ASSERT_EQ(bench.tap(0.05).world.shots().size(), 400U);
        double widest = 0;
        double squares = 0;
        for (const ActorId id : bench.world.shots()) {
            const Vec3 slope = bench[id].velocity / bench[id].velocity.x;
            EXPECT_LE(std::max(std::abs(slope.y), std::abs(slope.z)), 1);
            widest = std::max(widest, std::hypot(slope.y, slope.z));
            squares += slope.y * slope.y / 400;
        }
        EXPECT_EQ(widest > 1, square);
        // The variance of a uniform draw is 1/3, and a cosine halves it.
        EXPECT_NEAR(squares, square ? 1.0 / 3 : 1.0 / 6, 0.05);
    }
    WeaponBench shotgun({"speed=-1", "pellets=11"});
    const ActorId puck = shotgun.puck({50, 0, 0});
    EXPECT_EQ(shotgun.tap(0.1).lost(puck), 110);
}

TEST(Projectiles, EveryDirtypeAimsItsWay) {
    for (const auto& [dirtype, aim] : {std::pair{"forward", Vec3(1, 0, 0)},
                                       {"backward", {-1, 0, 0}},
                                       {"up", {0, 0, 1}},
                                       {"down", {0, 0, -1}},
                                       {"auto", {0, 1, 0}}}) {
        WeaponBench bench({std::string("dirtype=") + dirtype});
        bench.puck({0, -300, 0});
        bench.puck({0, 200, 0});
        bench.puck({0, -100, 0}, Vec3(0), kPlayerTeam);
        EXPECT_TRUE(isNear(bench.tap(0.1).shot().velocity, aim * 100.0)) << dirtype;
    }
    WeaponBench bench({"loft=0.5", "death_proj=Child", "projectiles.Child.dirtype=normal"}, wallAt(50));
    EXPECT_TRUE(isNear(bench.tap(1).shot().velocity, {-100, 0, 0}));
}

TEST(Projectiles, FourBounceRegimes) {
    EXPECT_TRUE(WeaponBench({"bounce=0"}, wallAt(55)).tap(1).world.shots().empty());
    for (const auto& [bounce, speed] : {std::pair{"bounce=0.5", 50.0}, {"bounce=1.5", 150.0}, {"bounce=-1", 0.0}}) {
        WeaponBench bench({bounce}, wallAt(55));
        EXPECT_TRUE(isNear(bench.tap(1).shot().velocity, {-speed, 0, 0})) << bounce;
        EXPECT_NEAR(bench.shot().position.x, 54 - speed / 2, 0.1) << bounce;
    }
}

TEST(Projectiles, AGrenadeComesToRestAndAnEverFasterOneStaysIn) {
    const auto room = boxes(
        {{{-99, -99, -30}, {999, 99, -20}}, {{300, -99, -99}, {300.01, 99, 99}}, {{-30.01, -99, -99}, {-30, 99, 99}}});
    WeaponBench grenade({"trajectory=ballistic", "units=quake3", "bounce=0.65"}, unscaled(room));
    EXPECT_TRUE(grenade.tap(3).shot().shot.resting);
    EXPECT_NEAR(grenade.shot().position.z, -19, 0.05);
    WeaponBench lively({"bounce=10", "lifetime=9"}, unscaled(room));
    EXPECT_NEAR(lively.tap(5).shot().position.x, 135, 165);
    EXPECT_GT(glm::length(lively.shot().velocity), 1e5);
}

TEST(Projectiles, FastShotsMeetFastTargetsAndThinWalls) {
    for (const bool walled : {false, true}) {
        WeaponBench bench({"speed=6000"}, walled ? wallAt(100) : unscaled());
        // Both reach (154, 0, 0) in the middle of the second step.
        const ActorId puck = bench.puck({154, -150, 0}, {0, 6000, 0});
        EXPECT_EQ(bench.tap(0.1).lost(puck), walled ? 0 : 10);
    }
    WeaponBench ghost({"explodes_on_touch=false"});
    ghost.puck({50, 0, 0});
    EXPECT_EQ(ghost.tap(1).said(Hit), "nothing");
}

TEST(Projectiles, TransitFollowsExpiryAndDeathProjAnExplosion) {
    const Changes both{"range=505", "transit=Child", "death_proj=Concussion", "splash_damage=BOOM"};
    WeaponBench open(both);
    open.puck({54, 20, 0});
    EXPECT_EQ(open.tap(1).said(Spawned), "spawned Child 1");
    EXPECT_EQ(open.said(Splashed), "nothing");
    EXPECT_NEAR(open.shot().position.x, 104, 1e-6);
    EXPECT_EQ(open.all(Spawned).at(0).origin, open.all(Fired).at(0).other);
    EXPECT_EQ(WeaponBench(both, wallAt(30)).tap(1).said(Spawned), "spawned Concussion 1");
    EXPECT_EQ(WeaponBench({"range=100", "death_proj=Child"}).tap(1).times(Spawned), Times{100});
}

TEST(Projectiles, OnlyThoseWithHealthAreShotDown) {
    for (const char* gun : {"speed=-1", "speed=5000"}) {
        for (const auto& [health, hits] : {std::pair{"0", 0U}, {"15", 2U}}) {
            WeaponBench bench(
                {gun, std::string("projectiles.Child.health=") + health, "projectiles.Child.death_proj=Concussion"});
            const Pose oncoming{{400, 0, 0}, Orientation::fromAngles(180)};
            ASSERT_TRUE(bench.world.spawn({ActorKind::Shot, "Child", oncoming, {-100, 0, 0}}));
            bench.hold({.fire = 1}, 0.9);
            EXPECT_EQ(bench.all(Hit).size(), hits) << gun;
            EXPECT_EQ(bench.all(Spawned).size(), hits / 2) << gun;
        }
    }
}

TEST(Projectiles, OneThatSpawnsItselfStopsAtTheCap) {
    for (const char* kind : {"range=1", "lifetime=0", "speed=-1"}) {
        WeaponBench bench({kind, "transit=Shot", "pellets=3"});
        EXPECT_EQ(bench.tap(2).all(Spawned).size(), 1000U) << kind;
        EXPECT_TRUE(bench.world.shots().empty());
        EXPECT_EQ(bench.all(Problem).size(), 1U);
        EXPECT_EQ(bench.said(Problem), "stopped spawning: one shot has led to 1000 others, which is the rule "
                                       "spawn_cap. See projectiles, row \"Shot\": transit");
    }
}

TEST(Projectiles, AnyBodyFiresFromAnyPoseAndIsHeard) {
    WeaponBench bench;
    const ActorId robot = bench.world.spawn({ActorKind::Robot, "Drone", {{0, 200, 0}}}).value();
    const FireOrder order{.muzzle = {{0, 106, 0}, Orientation::fromAngles(-90)}, .speedFactor = 2};
    fireProjectile(bench.world, bench[robot], *bench.world.armoury().projectile("shot"), order);
    bench.world.step();
    EXPECT_EQ(bench.world.lastStep().shots.at(0).speed, 200);
    bench.world.step();
    EXPECT_TRUE(bench.world.lastStep().shots.empty());
    bench.hold({}, 1);
    EXPECT_NEAR(bench.times(Hit).at(0), 500, 17);
    EXPECT_EQ(bench[bench.ship].vitals.lastAttacker, robot);
}

TEST(Projectiles, TheBroadPhaseAgreesWithAPlainSearch) {
    Random random{7};
    const auto point = [&](double size) {
        return Vec3{random.uniform(-size, size), random.uniform(-size, size), random.uniform(-size, size)};
    };
    SphereIndex index;
    std::vector<std::pair<Vec3, double>> spheres;
    for (std::uint32_t slot = 0; slot < 150; ++slot) {
        spheres.emplace_back(point(500), random.uniform(1, 80));
        index.add({slot, 1}, 0, spheres.back().first, spheres.back().second);
        if (slot == 140) {
            index.build();
        }
    }
    std::size_t total = 0;
    for (int query = 0; query < 200; ++query) {
        const Vec3 from = point(700);
        const Vec3 delta = point(query % 2 == 0 ? 900 : 9);
        std::vector<std::uint32_t> found;
        std::vector<std::uint32_t> expected;
        index.along(from, delta, 30, [&](ActorId id) { found.push_back(id.slot); });
        for (std::uint32_t slot = 0; slot < spheres.size(); ++slot) {
            const auto& [centre, radius] = spheres[slot];
            const double along = std::clamp(glm::dot(centre - from, delta) / glm::dot(delta, delta), 0.0, 1.0);
            if (glm::distance(from + delta * along, centre) <= radius + 30) {
                expected.push_back(slot);
            }
        }
        EXPECT_EQ(found, expected);
        total += found.size();
    }
    EXPECT_GT(total, 50U);
}

} // namespace
} // namespace trichord::test
