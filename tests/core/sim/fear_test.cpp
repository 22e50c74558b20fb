#include "core/geometry/polygon.h"
#include "core/sim/machinery/plan.h"
#include "core/sim/navigation/reach.h"
#include "core/sim/robots/fear.h"
#include "core/sim/robots/routes.h"
#include "importers/map/map_reader.h"
#include "tests/core/sim/robot_support.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

/// A robot with 100 hit points, as its first fear check will find it.
struct FearCase {
    double lp = 0.6;
    double shieldsThen = 100;
    double shieldsNow = 100;
    bool dodged = false;
    int friendsThen = 0;
    int friendsNow = 0;
    double enemyDistance = 50;
    bool alert = true;
    QuirkPreset preset = QuirkPreset::Documented;
};

/// Over 10,000 seeds, the share of first checks at which it flees by that test. It must flee by no other.
double fleeRate(int test, const FearCase& given) {
    constexpr int kSeeds = 10000;
    WorldSetup setup = unscaled();
    setup.stepHz = 1;
    setup.rules.quirks.preset = given.preset;
    RobotTrial trial({"hit_points=100", "life_preservation=" + std::to_string(given.lp), "max_turn_rate=0"}, setup);
    Actor& robot = trial.robot(Vec3(0), 0, {100 - given.shieldsThen, given.alert});
    trial.ship({-given.enemyDistance, 0, 0}, 180);
    std::vector<ActorId> friends;
    friends.reserve(given.friendsThen);
    for (int count = 0; count < given.friendsThen; ++count) {
        friends.push_back(trial.robot({0, 30 + 20 * count, 0}).id);
    }
    trial.world.step();
    for (auto count = static_cast<std::size_t>(given.friendsNow); count < friends.size(); ++count) {
        trial.world.remove(friends[count]);
    }
    robot.damageTaken = robot.mind.damageFelt = 100 - given.shieldsNow;
    robot.mind.dodgedSinceCheck = given.dodged;
    trial.world.advanceTo(robot.mind.nextFearCheck + kSecond - 1);
    int fled = 0;
    for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
        World world = trial.world;
        world.edit(robot.id)->random = {mixBits(seed)};
        world.step();
        const Mind& mind = world.find(robot.id)->mind;
        fled += mind.fleeing() ? 1 : 0;
        EXPECT_TRUE(!mind.fleeing() || mind.fearTest == test);
    }
    return static_cast<double>(fled) / kSeeds;
}

template <typename Member>
FearCase but(FearCase given, Member FearCase::*member, Member value) {
    given.*member = value;
    return given;
}

/// Three standard deviations at most.
constexpr double kRateTolerance = 0.015;

TEST(Fear, TheFirstTestNeedsLowShieldsADodgeAndFewFriends) {
    const FearCase primed{.shieldsThen = 59, .shieldsNow = 59, .dodged = true, .friendsThen = 1, .friendsNow = 1};
    EXPECT_NEAR(fleeRate(1, primed), 0.6, kRateTolerance);
    EXPECT_NEAR(fleeRate(1, but(primed, &FearCase::lp, 0.9)), 0.9, kRateTolerance);
    EXPECT_EQ(fleeRate(1, but(primed, &FearCase::lp, 0.58)), 0);
    EXPECT_EQ(fleeRate(1, but(primed, &FearCase::dodged, false)), 0);
    EXPECT_EQ(fleeRate(1, but(but(primed, &FearCase::friendsThen, 2), &FearCase::friendsNow, 2)), 0);
    EXPECT_EQ(fleeRate(1, but(primed, &FearCase::alert, false)), 0);
}

TEST(Fear, TheSecondTestNeedsALoss) {
    const FearCase primed{.shieldsNow = 89.9};
    EXPECT_NEAR(fleeRate(2, primed), 0.6, kRateTolerance);
    EXPECT_NEAR(fleeRate(2, {.lp = 0.2, .shieldsNow = 79}), 0.2, kRateTolerance);
    EXPECT_EQ(fleeRate(2, but(primed, &FearCase::shieldsNow, 90.1)), 0);
    EXPECT_EQ(fleeRate(2, but(primed, &FearCase::alert, false)), 0);
    EXPECT_EQ(fleeRate(2, but(primed, &FearCase::preset, QuirkPreset::Shipped)), 0);
}

TEST(Fear, TheThirdTestNeedsLostFriendsAndAnEnemy) {
    const FearCase primed{.friendsThen = 2};
    EXPECT_EQ(fleeRate(3, primed), 1);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::lp, 0.5)), 0);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::friendsThen, 0)), 0);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::friendsNow, 1)), 0);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::enemyDistance, 107.0)), 0);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::alert, false)), 0);
    EXPECT_EQ(fleeRate(3, but(primed, &FearCase::preset, QuirkPreset::Shipped)), 0);
}

TEST(Fear, TheWorkedExampleLooksBackThreeChecksAndFleesForElevenSeconds) {
    RobotTrial trial({"life_preservation=0.6", "max_velocity=20", "flee_vel_percent=2", "hit_points=100"});
    Actor& robot = trial.robot(Vec3(0), 0, {.frightened = true});
    trial.run(1);
    EXPECT_NEAR(glm::length(robot.velocity), 40, 1e-6);
    robot.damageTaken = 5;
    int remembered = 0;
    for (Nanoseconds due = 0; trial.world.time() < 30 * kSecond; trial.run(0.1)) {
        if (std::exchange(due, robot.mind.nextFearCheck) != robot.mind.nextFearCheck) {
            EXPECT_NEAR(toSeconds(due - trial.world.time()), remembered == 0 ? 3 : 4, 1.1);
            remembered += fearInputsOf(trial.world, robot).then.shields == 100 ? 1 : 0;
        }
    }
    EXPECT_EQ(remembered, 3);
    EXPECT_NEAR(toSeconds(eventsOfKind(trial.events, EventKind::Rallied).at(0).time), 11, 0.02);
}

TEST(Fear, FriendsBehindAWallDoNotCount) {
    for (const bool open : {false, true}) {
        LevelMaker maker = twoHalls();
        if (open) {
            maker.subtract(holeOf(64, {0, 150, 0}));
        }
        RobotTrial trial({}, WorldSetup{indexed(maker.compile())});
        trial.robot({100, 0, 0});
        EXPECT_EQ(takeFearRecord(trial.world, trial.robot({-100, 0, 0})).friends, open ? 1 : 0);
    }
}

TEST(Fear, ARobotDoesNotFleeAgainstAPush) {
    for (const bool secondHole : {false, true}) {
        LevelMaker maker = twoHalls();
        maker.subtract(holeOf(96, {0, -180, 0}));
        maker.box({{-32, -228, -48}, {64, -132, 48}}, "trigger",
                  maker.entity("trigger_push", {{"angle", "180"}, {"speed", "50"}}));
        if (secondHole) {
            maker.subtract(holeOf(96, {0, 180, 0}));
        }
        const auto level = indexed(maker.compile());
        for (const double side : {-1, 1}) {
            World world({level});
            const Actor& robot = *world.find(world
                                                 .spawn({.kind = ActorKind::Robot,
                                                         .row = "Guard",
                                                         .pose = {{16 + 150 * side, -180, 0}},
                                                         .start = {.frightened = true}})
                                                 .value());
            bool crossed = false;
            for (; world.time() < 6 * kSecond && !crossed; world.step()) {
                crossed = (robot.position.x - 16) * side < -40;
            }
            const bool wayOut = secondHole || side > 0;
            EXPECT_EQ(crossed, wayOut) << secondHole << side;
            EXPECT_EQ(eventsOfKind(world.takeEvents(), EventKind::NoRoute).empty(), wayOut) << secondHole << side;
        }
    }
}

/// Whether a push blows into the room at each opening that the body fits, as in the last room of e3m5, where a wind
/// tunnel ends. `Reach` knows only of walls.
bool isShutByWind(const CollisionLevel& level, const Reach& reach, std::int32_t room) {
    bool windy = false;
    for (const ZonePortal& portal : level.rooms().portals) {
        if ((portal.zones[0] != room && portal.zones[1] != room) || !reach.crosses(portal.zones[0], portal.zones[1])) {
            continue;
        }
        const Vec3 centre = centreOf(portal.corners);
        const Vec3 intoFirst = glm::normalize(glm::cross(portal.corners[0] - centre, portal.corners[1] - centre));
        windy = std::ranges::any_of(level.machines().all, [&](const Machine& push) {
            return push.kind == MachineKind::Push && push.bounds.contains(centre) &&
                   glm::dot(push.direction, portal.zones[0] == room ? intoFirst : -intoFirst) > 0.5;
        });
        if (!windy) {
            return false;
        }
    }
    return windy;
}

struct Escapes {
    int withWayOut = 0;
    int escaped = 0;
};

/// Frightens a Guard, alone, where each of the level's monsters stands.
Escapes fleeFromEveryPost(const Level& map) {
    const auto level = indexed(compileLevel(map, {.clipHulls = false}).value());
    World posts({level});
    spawnLevelRobots(posts);
    Escapes escapes;
    for (const ActorId post : posts.bodies()) {
        World world({.level = level, .seed = post.slot});
        const Spawn spawn{
            .kind = ActorKind::Robot, .row = "Guard", .pose = *posts.find(post), .start = {.frightened = true}};
        const Actor& robot = *world.find(world.spawn(spawn).value());
        const ActorId id = robot.id;
        const std::int32_t home = level->rooms().at(level->compiled(), robot.position);
        const NavGraph graph = graphFor(world, robot);
        Reach reach(graph, 200);
        reach.flood(robot.position, {});
        bool wayOut = false;
        for (std::int32_t room = 0; std::cmp_less(room, level->rooms().all.size()); ++room) {
            wayOut = wayOut || (room != home && reach.entersRoom(room));
        }
        wayOut = wayOut && !isShutByWind(*level, reach, home);
        bool escaped = false;
        bool stalled = false;
        Vec3 mark = robot.position;
        for (Nanoseconds marked = 0; wayOut && world.time() < 11 * kSecond && world.find(id) != nullptr; world.step()) {
            escaped = escaped || level->rooms().at(level->compiled(), robot.position) != home;
            if (glm::distance(mark, robot.position) > 2 * robot.radius) {
                mark = robot.position;
                marked = world.time();
            }
            stalled = stalled || world.time() - marked >= 3 * kSecond;
        }
        EXPECT_FALSE(stalled) << "from " << formatVector(spawn.pose.position) << " at " << formatVector(mark);
        escapes = {escapes.withWayOut + (wayOut ? 1 : 0), escapes.escaped + (escaped ? 1 : 0)};
    }
    return escapes;
}

TEST(Fear, FrightenedRobotsReachAnotherRoomInRealMaps) {
    REQUIRE_SHARED_FILES();
    for (const char* name :
         {"id-gpl/e1m1", "id-gpl/e3m5", "librequake/lq1/maps/src/e0/lq_e0m1", "librequake/lq1/maps/src/e0/lq_e0m2",
          "librequake/lq1/maps/src/e1/lq_e1m1", "librequake/lq1/maps/src/e1/lq_e1m2"}) {
        SCOPED_TRACE(name);
        Diagnostics diagnostics;
        const Escapes escapes =
            fleeFromEveryPost(readMap(sharedDir() / "data/maps" / (std::string(name) + ".map"), diagnostics).value());
        EXPECT_GE(escapes.withWayOut, 10);
        EXPECT_GE(escapes.escaped, 0.95 * escapes.withWayOut);
        RecordProperty(name, std::to_string(escapes.escaped) + " of " + std::to_string(escapes.withWayOut));
    }
}

} // namespace
} // namespace trichord::test
