#include "core/model/project_settings.h"
#include "core/sim/navigation/flight_checks.h"
#include "core/sim/robots/overlays.h"
#include "tests/core/sim/robot_support.h"

namespace trichord::test {
namespace {

Project projectWithAPickup(const LevelMaker& maker) {
    Project project;
    project.level = maker.level;
    project.tables = defaultTables();
    EXPECT_TRUE(project.tables.table("pickups")->merge({{"Name", "Prize"}}));
    return project;
}

TEST(FlightChecks, FindWhatANarrowOpeningCutsOff) {
    for (const double width : {36, 44}) {
        LevelMaker maker = twoHalls();
        maker.subtract(holeOf(width, {0, 100, 20}));
        const EntityId robot = maker.point("robot", {300, 0, 0}, {{"robot", "Guard"}});
        const EntityId pickup = maker.point("pickup", {300, 100, 0}, {{"pickup", "Prize"}});
        maker.point("pickup", {-500, 244, -116}, {{"pickup", "Prize"}});
        const auto found = checkFlight(projectWithAPickup(maker), indexed(maker.compile())).value();
        ASSERT_EQ(found.size(), width < 40 ? 3U : 0U);
        if (!found.empty()) {
            EXPECT_EQ(found[0].diagnostic.entity, robot.value);
            EXPECT_NE(found[1].diagnostic.message.find("36 units across and Pyro-GL needs 43"), std::string::npos);
            EXPECT_LE(glm::distance(found[1].position, Vec3(16, 100, 20)), 17);
            EXPECT_EQ(found[2].diagnostic.entity, pickup.value);
        }
    }
}

TEST(FlightChecks, FollowTeleportersAndListOnlyAFew) {
    LevelMaker maker = twoHalls();
    for (int pickup = 0; pickup < 20; ++pickup) {
        maker.point("pickup", {100 + 10 * pickup, 0, 0}, {{"pickup", "Prize"}});
    }
    const auto found = checkFlight(projectWithAPickup(maker), indexed(maker.compile())).value();
    ASSERT_EQ(found.size(), 6U);
    EXPECT_EQ(found.back().diagnostic.message, "there are 15 more unreachable pickups");
    maker.box({{-500, 0, 0}, {-480, 64, 64}}, "trigger", maker.entity("trigger_teleport", {{"target", "far"}}));
    maker.point("info_teleport_destination", {300, 100, 0}, {{"targetname", "far"}});
    EXPECT_TRUE(checkFlight(projectWithAPickup(maker), indexed(maker.compile())).value().empty());
}

TEST(LevelActors, EntitiesAndMappedClassesPlaceRobotsShipsAndPickups) {
    LevelMaker maker = twoHalls();
    maker.point("robot", {100, 0, 0}, {{"robot", "Guard"}, {"damage", "30"}, {"frightened", "1"}, {"team", "4"}});
    maker.point("ship", {200, 0, 0}, {{"ship", "Phoenix"}, {"aim_error", "5"}});
    maker.point("monster_ogre", {300, 0, 0});
    maker.point("monster_dog", {400, 0, 0});
    maker.point("item_health", {300, 100, -127});
    WorldSetup setup{indexed(maker.compile()), projectWithAPickup(maker).tables};
    setup.rules.robotClasses = {{"monster_ogre", {"Brawler"}},
                                {.classname = "monster_*", .ship = {"Phoenix"}},
                                {.classname = "item_*", .pickup = {"Prize"}}};
    World world(setup);
    spawnLevelRobots(world);
    world.step();
    const auto body = [&](std::size_t index) -> const Actor& { return *world.find(world.bodies().at(index)); };
    EXPECT_EQ(body(0).shields(), 40);
    EXPECT_EQ(body(0).team, 4);
    EXPECT_TRUE(body(0).mind.fleeing());
    EXPECT_EQ(body(1).mind.bot->aimError, 5);
    EXPECT_EQ(body(2).row->name, "Brawler");
    EXPECT_EQ(body(3).kind, ActorKind::Ship);
    EXPECT_GT(world.battlefield().pickups.at(0).position.z, -117);
    EXPECT_EQ(hudOf(world, body(1).id)->energy, 100);

    DrawList list;
    drawRobotOverlays(list, world, {.paths = true});
    ASSERT_FALSE(list.overlayLines.empty());
    EXPECT_FLOAT_EQ(list.overlayLines[0].position[0], static_cast<float>(body(0).position.x));
}

TEST(BotPilot, HuntsIntoTheNextRoomAndACopyRunsAlike) {
    LevelMaker maker = twoHalls();
    maker.subtract(holeOf(56, {0, 180, 60}));
    World world({indexed(maker.compile())});
    const ActorId guard = world.spawn({.kind = ActorKind::Robot, .row = "Turret", .pose = {{100, -200, -60}}}).value();
    ASSERT_TRUE(world.spawn({.pose = {{-100, -200, 0}}, .bot = BotSettings{.secondary = true}}));
    runFor(world, 1);
    World copy = world;
    runFor(world, 9);
    runFor(copy, 9);
    EXPECT_EQ(world.find(guard), nullptr);
    EXPECT_EQ(world.stateHash(), copy.stateHash());
}

TEST(BotPilot, TriesEachEnemyInTurnWhenItCanReachNone) {
    World world({indexed(twoHalls().compile())});
    for (const double y : {-200, 200}) {
        ASSERT_TRUE(world.spawn({.kind = ActorKind::Robot, .row = "Drone", .pose = {{300, y, 0}}}));
    }
    ASSERT_TRUE(world.spawn({.pose = {{-300, 0, 0}}, .bot = BotSettings()}));
    std::vector<Nanoseconds> changes;
    for (ActorId hunted; world.time() < 14 * kSecond; world.step()) {
        if (const ActorId now = world.find(world.bodies().back())->mind.target; std::exchange(hunted, now) != now) {
            changes.push_back(world.time());
        }
    }
    ASSERT_GE(changes.size(), 4U);
    for (std::size_t index = 1; index < changes.size(); ++index) {
        EXPECT_GE(changes[index] - changes[index - 1], 3 * kSecond);
    }
}

TEST(RobotLabels, NameTheStateOfWakingRobotsInViewFromTheNearest) {
    World world({indexed(twoHalls().compile())});
    for (const auto& [x, name] : {std::pair(400.0, "far"), {250.0, "near"}, {-300.0, "hidden"}}) {
        Spawn spawn{.kind = ActorKind::Robot, .row = "Guard", .pose = {{x, 0, 0}}, .name = name};
        spawn.start = {.alert = true, .frightened = x > 300};
        ASSERT_TRUE(world.spawn(spawn));
    }
    world.step();
    const std::vector<RobotLabel> labels = robotLabels(world, {100, 0, 0});
    ASSERT_EQ(labels.size(), 2U);
    EXPECT_EQ(labels[0].text, "near: idle, awareness 100");
    EXPECT_EQ(labels[1].text, "far: fleeing for 11 s more");
}

TEST(BotPilot, HitsACrossingTargetOnlyWithLeadAndASteadyAim) {
    const auto hitRate = [](double lead, double error) {
        RobotTrial trial({"ships.Phoenix.shields=1e6"});
        const Pose pose{{250, -150, 0}, Orientation::fromAngles(90)};
        trial.world.setControls(trial.world.spawn({.row = "Phoenix", .pose = pose, .team = 1}).value(),
                                {.forward = 0.4});
        EXPECT_TRUE(trial.world.spawn({.bot = BotSettings{error, lead, 1000, 0, true, 0, true}}));
        trial.run(12);
        const auto hits = static_cast<double>(eventsOfKind(trial.events, EventKind::Hit).size());
        return hits / static_cast<double>(eventsOfKind(trial.events, EventKind::Fired).size());
    };
    EXPECT_GT(hitRate(1, 0), 0.75);
    EXPECT_LT(hitRate(0, 0), 0.1);
    EXPECT_LT(hitRate(1, 6), 0.4);
}

} // namespace
} // namespace trichord::test
