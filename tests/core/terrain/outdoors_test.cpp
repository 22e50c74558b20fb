#include "core/compile/bake.h"
#include "core/model/project.h"
#include "tests/core/sim/robot_support.h"
#include "tests/core/terrain/terrain_support.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

constexpr double kRidgeX = 3000;
constexpr double kRidgeHeight = 60;

/// A runway, and far beyond it a ridge along y, 40 units wide at its foot.
LevelMaker airfield() {
    LevelMaker maker;
    maker.box({{-512, -64, -16}, {512, 64, 2}});
    maker.point("info_player_start", {0, 0, 40});
    addLandscape(maker.level, "ridge.dmf",
                 shapedLandscape({3, 101, 20, 100}, [](int x, int) { return x == 1 ? kRidgeHeight : 0; }),
                 {kRidgeX, 0, 0});
    return maker;
}

WorldSetup setupOf(const LevelMaker& maker) {
    return unscaled(onTerrainOf(indexed(maker.compile()), {.level = maker.level}));
}

TEST(SkyBox, ClosesALevelThatWouldLeakAndStopsNothing) {
    LevelMaker maker = airfield();
    maker.point("info_player_deathmatch", {90000, 0, 500});
    const CompiledLevel compiled = maker.compile();
    EXPECT_EQ(compiled.verdict, Verdict::Sealed);
    EXPECT_EQ(compiled.diagnostics, Diagnostics());
    EXPECT_EQ(areaWithTexture(compiled, "wall"), 2 * (1024 * 128 + 1024 * 18 + 128 * 18));
    EXPECT_LT(compiled.skyBox.max.x, 1024);

    const CollisionLevel level = *setupOf(maker).level;
    for (const Vec3& way : {Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        EXPECT_FALSE(level.sweep({0, 0, 40}, way * 50000.0, 20, Mover::Body));
        for (double distance = 0; distance < 1500; distance += 8) {
            const Vec3 point = Vec3(0, 0, 40) + way * distance;
            ASSERT_TRUE(level.isInside(point) && level.roomAt(point) != nullptr && level.roomAt(point)->outdoor);
        }
    }
    EXPECT_FALSE(level.isInside({5000, 0, -1}));
    EXPECT_FALSE(level.ray({0, 0, 40}, {0, 0, -100}).value().onTerrain);
    EXPECT_TRUE(level.ray({0, 100, 40}, {0, 0, -100}).value().onTerrain);
    Diagnostics ignored;
    EXPECT_EQ(bakeLevel(maker.level, ignored).brushes.size(), 1);
}

TEST(SkyBox, NeedsNoBrushesAndMakesASolidBackgroundABlock) {
    LevelMaker bare;
    bare.point("landscape", Vec3(0));
    EXPECT_EQ(bare.compile().verdict, Verdict::Sealed);
    EXPECT_EQ(bare.compile().diagnostics, Diagnostics());

    LevelMaker mine = twoHalls();
    mine.point("landscape", {0, 0, -192});
    const CollisionLevel level = *setupOf(mine).level;
    EXPECT_EQ(level.compiled().verdict, Verdict::Sealed);
    EXPECT_FALSE(level.roomAt({-256, 0, 0})->outdoor);
    EXPECT_EQ(level.ray({0, 0, 1192}, {0, 0, -2000}).value().fraction, 0.5);
}

TEST(SkyBox, FollowsTheBrushesThroughTheCache) {
    LevelMaker maker = airfield();
    GeometryCache cache;
    for (int edit = 0; edit < 3; ++edit) {
        const CompiledLevel cached = compileLevel(maker.level, {.cache = &cache}).value();
        EXPECT_EQ(cached.vertices, maker.compile().vertices);
        EXPECT_EQ(compileLevel(maker.level, {.cache = &cache})->vertices, cached.vertices);
        maker.box({{0, 300.0 * edit, 0}, {64, 300.0 * edit + 64, 500}});
    }
}

TEST(Outdoors, EveryShipFliesOutThroughTheSkyBoxAndNoneGoesUnderground) {
    const WorldSetup setup = setupOf(airfield());
    std::string bumps;
    for (const auto& row : setup.tables.table("ships")->rows()) {
        World world(setup);
        const double edge = setup.level->compiled().skyBox.max.y;
        const ActorId id =
            world.spawn({.row = row->name, .pose = {{0, edge - 10, 100}, Orientation::fromAngles(90)}}).value();
        world.setControls(id, {.forward = 1});
        runFor(world, 2);
        EXPECT_GT(world.find(id)->position.y, edge + 20) << row->name;
        world.setControls(id, {.forward = 1, .vertical = -1});
        for (int step = 0; step < 600 && world.find(id) != nullptr; ++step) {
            ASSERT_GT(world.find(id)->position.z, 0) << row->name;
            world.step();
        }
        const std::vector<Event> events = world.takeEvents();
        EXPECT_TRUE(eventsOfKind(events, EventKind::Respawned).empty()) << row->name;
        for (const Event& bump : eventsOfKind(events, EventKind::Bumped)) {
            bumps += bump.message + '\n';
        }
    }
    EXPECT_CONTAINS(bumps, "the ground");
}

TEST(Outdoors, ARidgeStopsEveryWeaponThatFlatGroundDoesNot) {
    const WorldSetup setup = setupOf(airfield());
    const auto damageAt = [&](double x, const std::string& projectile) {
        RobotTrial trial({"hit_points=10000", "max_velocity=0"}, setup);
        Tables tables = trial.world.tables();
        EXPECT_TRUE(tables.table("launchers")
                        ->add({{"Name", "Trial"}, {"modes", ValueList{ValueRecord{{"projectile", projectile}}}}}));
        EXPECT_TRUE(tables.table("ships")->add({{"Name", "Trial"}, {"launchers", ValueList{"Trial"}}}));
        trial.world.setTables(tables);
        const ActorId target = trial.robot({x + 24, 0, 12}).id;
        trial.world.setControls(trial.world.spawn({.row = "Trial", .pose = {{x - 50, 0, 12}}}).value(), {.fire = 1});
        trial.run(0.1);
        trial.world.setControls(trial.world.bodies().back(), {});
        trial.run(2);
        return trial.world.find(target)->damageTaken;
    };
    int harmful = 0;
    for (const auto& row : setup.tables.table("projectiles")->rows()) {
        harmful += damageAt(kRidgeX + 500, row->name) > 0 ? 1 : 0;
        // What is lobbed may go over it.
        if (static_cast<const ProjectileRow&>(*row).trajectory != Trajectory::Ballistic) {
            EXPECT_EQ(damageAt(kRidgeX, row->name), 0) << row->name;
        }
    }
    EXPECT_GT(harmful, 10);
}

TEST(Outdoors, ARobotSeesOverARidgeButNotThroughItOrWithoutLimit) {
    const WorldSetup setup = setupOf(airfield());
    const auto notices = [&](double height, double distance) {
        RobotTrial trial({"max_velocity=0", "hearing=0"}, setup);
        trial.robot({kRidgeX - 40, 0, height});
        trial.ship({kRidgeX + distance, 0, height}, 180);
        trial.run(2);
        return !eventsOfKind(trial.events, EventKind::Noticed).empty();
    };
    EXPECT_FALSE(notices(kRidgeHeight - 5, 40));
    EXPECT_TRUE(notices(kRidgeHeight + 5, 40));
    EXPECT_FALSE(notices(kRidgeHeight + 5, 20000));
}

/// How near the robot gets, within that time, to a ship that it knows of.
double closestChase(const WorldSetup& setup, const Vec3& robotAt, const Vec3& shipAt, double seconds) {
    RobotTrial trial({"max_velocity=120", "max_delta_velocity=600", "circle_distance=10"}, setup);
    const ActorId robot = trial.robot(robotAt, 0, {.alert = true}).id;
    trial.ship(shipAt);
    double closest = 1e9;
    for (double time = 0; time < seconds; time += 0.1) {
        trial.run(0.1);
        closest = std::min(closest, glm::distance(trial.world.find(robot)->position, shipAt));
    }
    EXPECT_TRUE(eventsOfKind(trial.events, EventKind::NoRoute).empty());
    return closest;
}

TEST(Outdoors, ARobotChasesOverARidgeAndInAndOutOfAHangar) {
    EXPECT_LT(closestChase(setupOf(airfield()), {kRidgeX - 60, 0, 10}, {kRidgeX + 60, 0, 10}, 5), 40);

    LevelMaker maker = airfield();
    maker.box({{0, 100, 0}, {160, 260, 96}});
    maker.subtract({{-8, 116, 0}, {144, 244, 80}}, "wall", 1);
    EXPECT_LT(closestChase(setupOf(maker), {100, 180, 30}, {260, 180, 30}, 8), 40);
    EXPECT_LT(closestChase(setupOf(maker), {260, 180, 30}, {100, 180, 30}, 8), 40);
}

TEST(Outdoors, ARobotFleesAwayOverARidge) {
    RobotTrial trial({"life_preservation=0.5", "max_velocity=60", "max_delta_velocity=300"}, setupOf(airfield()));
    const ActorId robot = trial.robot({kRidgeX - 40, 0, 10}, 180, {.frightened = true}).id;
    trial.ship({kRidgeX - 90, 0, 10});
    trial.run(8);
    EXPECT_GT(trial.world.find(robot)->position.x, kRidgeX + 100);
    EXPECT_LT(trial.world.find(robot)->position.z, 2 * kRidgeHeight);
    EXPECT_TRUE(eventsOfKind(trial.events, EventKind::NoRoute).empty());
}

/// What is told of one shot from west of the ridge, fired level, at a still robot east of it.
std::string storyOfShot(const std::string& projectile, double shooterHeight, double targetHeight) {
    RobotTrial trial({"hit_points=10000", "max_velocity=0"}, setupOf(airfield()));
    Tables tables = trial.world.tables();
    EXPECT_TRUE(tables.table("launchers")
                    ->add({{"Name", "Trial"}, {"modes", ValueList{ValueRecord{{"projectile", projectile}}}}}));
    EXPECT_TRUE(tables.table("ships")->add(
        {{"Name", "Trial"}, {"launchers", ValueList{"Trial"}}, {"ammo", ValueList{ValueRecord{{"ammo", "Bullets"}}}}}));
    trial.world.setTables(tables);
    trial.robot({kRidgeX + 120, 0, targetHeight});
    const ActorId ship = trial.world.spawn({.row = "Trial", .pose = {{kRidgeX - 120, 0, shooterHeight}}}).value();
    trial.world.setControls(ship, {.fire = 1});
    trial.run(0.05);
    trial.world.setControls(ship, {});
    trial.run(6);
    std::string story;
    for (const Event& event : trial.events) {
        story += event.kind == EventKind::Locked ? "[lock] " : event.kind == EventKind::Hit ? "[hit] " : "";
        story += event.message + "\n";
    }
    return story;
}

TEST(Outdoors, AHomingMissileLocksOnlyOnceItSeesOverARidge) {
    const std::string blocked = storyOfShot("Homing", kRidgeHeight / 2, kRidgeHeight / 2);
    EXPECT_EQ(blocked.find("[lock]"), std::string::npos) << blocked;
    EXPECT_CONTAINS(blocked, "never locked: no line of sight");

    // The ridge hides this target from the shooter, and a straight shot passes far above it.
    const double above = kRidgeHeight + 10;
    const std::string over = storyOfShot("Homing", above, 20);
    EXPECT_CONTAINS(over, "[lock]");
    EXPECT_CONTAINS(over, "[hit]");
    EXPECT_EQ(storyOfShot("Concussion", above, 20).find("[hit]"), std::string::npos);
}

TEST(Outdoors, AShotThatARidgeStopsNamesTheGround) {
    EXPECT_CONTAINS(storyOfShot("Mesa Shell", kRidgeHeight / 2, kRidgeHeight / 2), "hit the ground");
    EXPECT_CONTAINS(storyOfShot("Q3 Bullet", kRidgeHeight / 2, kRidgeHeight / 2), "the ground");
}

} // namespace
} // namespace trichord::test
