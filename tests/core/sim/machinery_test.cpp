#include "core/sim/flight/slide.h"
#include "core/sim/machinery/machinery.h"
#include "tests/core/sim/flight_support.h"

namespace trichord::test {
namespace {

constexpr double kShipRadius = 4 * 0.8 * 6.604;
const Controls kAhead{.forward = 1};
/// Across the hall, at x = 200.
const Box kGateway{{200, -64, -64}, {216, 64, 64}};
const Box kTripwire{{60, -64, -64}, {61, 64, 64}};

/// A hall along x, 128 units wide and high. Models are numbered from 1, in the order that they are added.
struct Hall : LevelMaker {
    Hall() {
        room({{-512, -64, -64}, {1024, 64, 64}});
        point("info_player_start", Vec3(1));
    }
    Hall& add(const std::string& classname, const Box& bounds, std::vector<Property> keys = {}) {
        box(bounds, "wall", entity(classname, std::move(keys)));
        return *this;
    }
    /// It rises by 120 units in 1.2 s.
    Hall& door(std::vector<Property> keys = {}) {
        keys.push_back({"angle", "-1"});
        return add("func_door", kGateway, std::move(keys));
    }
    [[nodiscard]] Sortie enter(const Vec3& position = Vec3(0), const Rules& rules = {}) const {
        return {{.level = built(*this), .rules = rules}, {.pose = {position}}};
    }
};

double heightOf(const Sortie& sortie, std::uint32_t model = 1) {
    return sortie.world.level().offsetOf(model).z;
}

void shoot(Sortie& sortie, const Vec3& direction, double damage) {
    damageEntity(sortie.world, sortie.ship(),
                 sortie.world.level().ray(sortie.ship().position, direction * 999.0).value(), damage);
}

TEST(Doors, OpenForWhoeverComesNearAndCloseAfterTheirWait) {
    Sortie sortie = Hall().door().enter({150, 0, 0});
    EXPECT_FALSE(sortie.world.level().lineIsClear(Vec3(0), {300, 0, 0}));
    EXPECT_EQ(sortie.world.level().ray(Vec3(0), {300, 0, 0})->model, 1);
    EXPECT_FALSE(sortie.world.level().sweep(Vec3(0), {300, 0, 0}, 20, Mover::Route));
    const World shut = sortie.world;
    sortie.fly({}, 0.5);
    EXPECT_NEAR(heightOf(sortie), 50, 1e-5);
    sortie.fly({}, 9);
    EXPECT_EQ(heightOf(sortie), 120) << "held open";
    EXPECT_TRUE(sortie.world.level().lineIsClear(Vec3(0), {300, 0, 0}));
    EXPECT_FALSE(shut.level().lineIsClear(Vec3(0), {300, 0, 0})) << "a copy has its own doors";
    EXPECT_GT(sortie.fly(kAhead, 3).position.x, 600);
    sortie.fly({}, 2.5);
    EXPECT_EQ(heightOf(sortie), 0);
    EXPECT_EQ(sortie.said(EventKind::Moved, "opens: pilot came near").size(), 1);
    EXPECT_EQ(sortie.said(EventKind::Moved, "closes: its wait is over").size(), 1);
}

TEST(Doors, ThoseThatTouchAreLinkedUnlessToldNot) {
    for (const auto& [flags, travel] : {std::pair{"0", -56}, {"4", 0}}) {
        Hall hall;
        hall.add("func_door", {{200, 0, -64}, {216, 64, 64}}, {{"angle", "90"}, {"targetname", "a"}});
        hall.add("func_door", {{200, -64, -64}, {216, 0, 64}}, {{"angle", "270"}, {"spawnflags", flags}});
        Sortie sortie = hall.add("trigger_once", kTripwire, {{"target", "a"}}).enter({60, 0, 0});
        sortie.fly({}, 1);
        EXPECT_EQ(sortie.world.level().offsetOf(1), Vec3(0, 56, 0));
        EXPECT_EQ(sortie.world.level().offsetOf(2), Vec3(0, travel, 0));
    }
}

TEST(Doors, APairThatTogglesWaitsForEachFiring) {
    Hall hall;
    const std::vector<Property> keys{{"angle", "-1"}, {"targetname", "a"}, {"spawnflags", "32"}};
    hall.add("func_door", {{200, 0, -64}, {216, 64, 64}}, keys).add("func_door", {{200, -64, -64}, {216, 0, 64}}, keys);
    Sortie sortie = hall.add("trigger_multiple", kTripwire, {{"target", "a"}, {"wait", "8"}}).enter({60, 0, 0});
    sortie.fly({}, 7);
    EXPECT_EQ(heightOf(sortie, 2), 120);
    sortie.fly({}, 3);
    EXPECT_EQ(heightOf(sortie, 2), 0);
}

TEST(Doors, ALockedOneSaysWhyAndOpensForItsKey) {
    Hall hall;
    hall.door({{"spawnflags", "8"}});
    EXPECT_GT(hall.enter().fly(kAhead, 4).position.x, 300) << "a key that is nowhere locks nothing";
    hall.point("item_key2", {-200, 0, 0});
    Sortie sortie = hall.enter();
    EXPECT_NEAR(sortie.fly(kAhead, 3).position.x, 200 - kShipRadius, 0.1);
    EXPECT_FALSE(sortie.said(EventKind::Blocked, "needs the gold key").empty());
    sortie.fly({.forward = -1}, 2.5);
    EXPECT_GT(sortie.fly(kAhead, 6).position.x, 300);
    sortie.fly({}, 9);
    EXPECT_EQ(heightOf(sortie), 120);
}

TEST(Doors, OneRuleOpensThemAllFromTheStartOrDuringPlay) {
    Hall hall;
    hall.door({{"targetname", "never"}});
    Rules open;
    open.openAllDoors = true;
    EXPECT_EQ(heightOf(hall.enter(Vec3(0), open)), 120);
    Sortie sortie = hall.enter();
    sortie.fly(kAhead, 2);
    EXPECT_EQ(sortie.said(EventKind::Blocked, "opens from elsewhere").size(), 1);
    sortie.world.setRules(open);
    sortie.fly({}, 9);
    EXPECT_EQ(heightOf(sortie), 120);
}

TEST(Doors, PushABodyAndThenCrushItAndTurnBack) {
    Hall hall;
    hall.door({{"spawnflags", "1"}, {"targetname", "a"}, {"dmg", "7"}})
        .add("trigger_once", kGateway, {{"target", "a"}});
    Sortie sortie = hall.enter({208, 0, 0});
    EXPECT_EQ(heightOf(sortie), 120) << "it starts open";
    EXPECT_NEAR(sortie.fly({}, 3).position.z, -64 + kShipRadius, 2);
    EXPECT_EQ(sortie.ship().damageTaken, 7);
    EXPECT_EQ(sortie.said(EventKind::Blocked, "pilot is in the way").size(), 1);
    EXPECT_EQ(heightOf(sortie), 120);
}

TEST(Doors, ASecretOneIsShotAndMovesInTwoStages) {
    Sortie sortie = Hall().add("func_door_secret", kGateway, {{"angle", "90"}}).enter();
    shoot(sortie, {1, 0, 0}, 1);
    sortie.fly({}, 1.2);
    EXPECT_EQ(sortie.world.level().offsetOf(1), Vec3(16, 0, 0));
    sortie.fly({}, 4);
    EXPECT_EQ(sortie.world.level().offsetOf(1), Vec3(16, 128, 0));
    sortie.fly({}, 9);
    EXPECT_EQ(sortie.world.level().offsetOf(1), Vec3(0));
}

TEST(Doors, RobotsUseTheAutomaticOnes) {
    for (const bool automatic : {true, false}) {
        Sortie sortie = Hall().door({{"targetname", automatic ? "" : "a"}}).enter({-400, 0, 0});
        World& world = sortie.world;
        Actor& robot = *world.edit(world.spawn({ActorKind::Robot, "Drone"}).value());
        EXPECT_EQ(opensFor(world, 1, robot), automatic);
        EXPECT_EQ(routeIsOpen(world, robot, Vec3(0), {400, 0, 0}), automatic);
        for (int step = 0; step < 240; ++step) {
            world.step();
            robot.velocity = {120, 0, 0};
            slideBody(world, robot, 1.0 / 60);
        }
        EXPECT_EQ(robot.position.x > 300, automatic);
    }
}

TEST(Doors, KeepTheirPlaceWhenTheLevelIsEdited) {
    Hall hall;
    Sortie sortie = hall.door().enter({150, 0, 0});
    sortie.fly({}, 0.5);
    hall.box({{-500, -64, -64}, {-480, 0, 0}});
    sortie.world.setLevel(built(hall));
    EXPECT_NEAR(heightOf(sortie), 50, 1e-5);
}

TEST(Buttons, FireWhenPressedOrShotEnough) {
    const Box panel{{-100, -16, -16}, {-88, 16, 16}};
    Sortie touched =
        Hall().door({{"targetname", "a"}}).add("func_button", panel, {{"angle", "180"}, {"target", "a"}}).enter();
    touched.fly({.forward = -1}, 1.2);
    EXPECT_EQ(touched.world.level().offsetOf(2), Vec3(-8, 0, 0));
    EXPECT_GT(heightOf(touched), 0);

    Hall hall;
    hall.door({{"targetname", "a"}}).add("func_button", panel, {{"angle", "180"}, {"target", "a"}, {"health", "10"}});
    Sortie shot = hall.enter();
    shot.fly({.forward = -1}, 1);
    shoot(shot, {-1, 0, 0}, 6);
    shot.fly({}, 1);
    EXPECT_EQ(heightOf(shot), 0);
    splashEntities(shot.world, shot.ship(), {-68, 0, 0}, 40, 8.1);
    shot.fly({}, 1);
    EXPECT_GT(heightOf(shot), 0);
}

TEST(Lifts, APlatCarriesAShipUpAndComesBackDown) {
    Sortie sortie = Hall().add("func_plat", {{-48, -48, -16}, {48, 48, 0}}, {{"height", "60"}}).enter({0, 0, -35});
    EXPECT_EQ(heightOf(sortie), -60);
    EXPECT_NEAR(sortie.fly({}, 5).position.z, kShipRadius, 0.1);
    sortie.fly(kAhead, 3);
    EXPECT_EQ(heightOf(sortie), -60);
}

TEST(Lifts, ATrainFollowsItsCornersAndShovesWhatIsAhead) {
    Hall hall;
    hall.add("func_train", {{0, -32, -32}, {32, 32, 32}}, {{"target", "a"}, {"speed", "2000"}});
    hall.point("path_corner", {-400, -32, -32}, {{"targetname", "a"}, {"target", "b"}, {"wait", "1"}});
    hall.point("path_corner", {400, -32, -32}, {{"targetname", "b"}, {"target", "a"}, {"wait", "2"}});
    Sortie sortie({.level = built(hall), .stepHz = 15}, {});
    EXPECT_EQ(sortie.world.level().offsetOf(1).x, -400);
    EXPECT_NEAR(sortie.fly({}, 2).position.x, 432 + kShipRadius, 0.1);
    sortie.fly({}, 2.2);
    EXPECT_EQ(sortie.world.level().offsetOf(1).x, -400);
}

TEST(Triggers, RelaysCountersDelaysAndKilltargets) {
    Hall hall;
    hall.add("func_wall", kGateway, {{"targetname", "bar"}});
    hall.add("trigger_multiple", kTripwire, {{"target", "count"}, {"wait", "1"}});
    hall.point("trigger_counter", Vec3(2), {{"targetname", "count"}, {"count", "3"}, {"target", "relay"}});
    hall.point("trigger_relay", Vec3(2), {{"targetname", "relay"}, {"killtarget", "bar"}, {"delay", "0.5"}});
    Sortie sortie = hall.enter({60, 0, 0});
    sortie.fly({}, 2.45);
    EXPECT_TRUE(sortie.world.level().isPresent(1));
    EXPECT_EQ(sortie.said(EventKind::Triggered, "needs 1 more").size(), 1);
    EXPECT_GT(sortie.fly(kAhead, 2).position.x, 300);
    EXPECT_NEAR(toSeconds(sortie.said(EventKind::Triggered, "killtarget of trigger_relay relay").at(0).time), 2.5,
                0.02);
}

TEST(Triggers, AFastShipCannotSkipOneButMustFaceItsWay) {
    for (const auto& [angle, firings] : {std::pair{"360", 1}, {"180", 0}}) {
        Sortie sortie = Hall().add("trigger_once", kTripwire, {{"angle", angle}}).enter();
        sortie.ship().velocity.x = 20000;
        sortie.fly({}, 0.1);
        EXPECT_EQ(sortie.said(EventKind::Triggered, "pilot entered it").size(), firings);
    }
}

TEST(Triggers, TeleportPushHurtAndExit) {
    Hall hall;
    hall.add("trigger_teleport", kTripwire, {{"target", "far"}});
    hall.point("info_teleport_destination", {800, 0, -27}, {{"targetname", "far"}, {"angle", "180"}});
    Sortie sent = hall.enter({60, 0, 0});
    EXPECT_NEAR(glm::distance(sent.fly({}, 1.0 / 60).position, Vec3(795, 0, 0)), 0, 0.2);
    EXPECT_EQ(sent.ship().orientation.forward.x, -1);
    EXPECT_EQ(sent.said(EventKind::Teleported).size(), 1);

    Sortie thrown = Hall().add("trigger_push", kTripwire, {{"angle", "180"}, {"speed", "50"}}).enter({60, 0, 0});
    EXPECT_NEAR(thrown.fly({}, 1.0 / 60).velocity.x, -500 * std::exp(-90.0 / 28 / 60), 1e-3);

    Sortie burnt = Hall().add("trigger_hurt", kTripwire, {{"dmg", "30"}}).enter({60, 0, 0});
    EXPECT_EQ(burnt.fly({}, 2.5).damageTaken, 90);
    runFor(burnt.world, 1);
    EXPECT_EQ(burnt.said(EventKind::Destroyed, "by trigger_hurt").size(), 1);

    Sortie leaving = Hall().add("trigger_changelevel", kTripwire, {{"map", "next"}}).enter();
    leaving.fly(kAhead, 1);
    EXPECT_EQ(leaving.said(EventKind::Exited, "exit to next").size(), 1);
    EXPECT_TRUE(leaving.world.machinery().exited);
}

TEST(Triggers, ARobotFiresItsTargetWhenItGoesAndAForceFieldSwitches) {
    Hall hall;
    hall.add("func_forcefield", kGateway, {{"targetname", "a"}});
    const EntityId guard = hall.point("robot", {600, 0, 0}, {{"target", "a"}});
    Sortie sortie = hall.enter();
    const ActorId robot =
        sortie.world.spawn({.kind = ActorKind::Robot, .pose = {{600, 0, 0}}, .entity = guard}).value();
    sortie.fly({}, 1);
    EXPECT_TRUE(sortie.world.level().isPresent(1));
    sortie.world.remove(robot);
    sortie.fly({}, 0.1);
    EXPECT_FALSE(sortie.world.level().isPresent(1));
}

TEST(Triggers, DifficultyLeavesEntitiesOut) {
    Hall hall;
    hall.add("func_wall", kGateway, {{"spawnflags", "512"}});
    Rules hard;
    hard.difficulty = Difficulty::Ace;
    EXPECT_FALSE(hall.enter().world.level().isPresent(1));
    EXPECT_TRUE(hall.enter(Vec3(0), hard).world.level().isPresent(1));
}

TEST(Triggers, FaultsAreReportedAndEndlessLoopsEnd) {
    Hall hall;
    hall.add("trigger_teleport", kTripwire, {{"target", "typo"}}).add("trigger_once", kTripwire, {{"target", "loop"}});
    hall.point("trigger_relay", Vec3(2), {{"targetname", "loop"}, {"target", "loop"}});
    Sortie sortie = hall.enter({60, 0, 0});
    sortie.fly({}, 1);
    EXPECT_EQ(sortie.said(EventKind::Problem, "no point entity has the targetname \"typo\"").size(), 1);
    EXPECT_EQ(sortie.said(EventKind::Problem, "loop of targets").size(), 1);
}

/// Sticks a shot to the gateway, then steps on the tripwire.
Sortie withShotOnGateway(Hall& hall) {
    Sortie sortie = hall.enter();
    for (const char* cell : {"trajectory=linear", "bounce=-1", "lifetime=20"}) {
        assign(sortie.world, std::string("projectiles.Concussion.") + cell);
    }
    sortie.fly({.fireSecondary = 1}, 0.05);
    sortie.fly({}, 1);
    sortie.ship().position.x = 60;
    return sortie;
}

TEST(Doors, CarryAStuckShotUntilAWallStopsIt) {
    Sortie sortie =
        withShotOnGateway(Hall().door({{"targetname", "a"}}).add("trigger_once", kTripwire, {{"target", "a"}}));
    ASSERT_EQ(sortie.world.shots().size(), 1U);
    const Vec3 stuck = sortie.world.find(sortie.world.shots()[0])->position;
    sortie.fly({}, 0.4);
    ASSERT_GT(heightOf(sortie), 30);
    const Vec3 carried = sortie.world.find(sortie.world.shots().at(0))->position;
    EXPECT_NEAR(glm::distance(carried, stuck + Vec3(0, 0, heightOf(sortie))), 0, 1e-9);
    sortie.fly({}, 0.5);
    EXPECT_TRUE(sortie.world.shots().empty()) << "the ceiling is 64 units up";
}

TEST(Doors, ThatVanishLetGoOfAStuckShot) {
    Sortie sortie =
        withShotOnGateway(Hall().door({{"targetname", "a"}}).add("trigger_once", kTripwire, {{"killtarget", "a"}}));
    EXPECT_TRUE(sortie.world.find(sortie.world.shots().at(0))->shot.resting);
    sortie.fly({}, 0.2);
    EXPECT_FALSE(sortie.world.find(sortie.world.shots().at(0))->shot.resting);
}

} // namespace
} // namespace trichord::test
