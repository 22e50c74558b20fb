#include "core/sim/collision/feelers.h"
#include "core/sim/collision/groups.h"
#include "core/sim/collision/overlays.h"
#include "core/sim/flight/forsaken.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/core/sim/flight_support.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

const Spawn kBike{.row = "Forsaken Bike"};
const Controls kThrottle{.forward = 1};

/// With level units equal to Forsaken's.
WorldSetup forsaken(int rate, QuirkPreset preset = QuirkPreset::Documented,
                    std::shared_ptr<const CollisionLevel> level = {}) {
    WorldSetup setup{.level = std::move(level), .stepHz = rate};
    setup.rules.forsakenScale = 1;
    setup.rules.quirks.preset = preset;
    return setup;
}

Spawn bikeFacing(double yaw) {
    return {.row = "Forsaken Bike", .pose = {{}, Orientation::fromAngles(yaw)}};
}

void flyToAWall(Sortie& sortie, double throttle = 1) {
    sortie.world.setControls(sortie.id, {.forward = throttle});
    while (!sortie.ship().ship.touchedWall && sortie.world.time() < 60 * kSecond) {
        sortie.world.step();
    }
}

TEST(Forsaken, WorkedExamplesOfCruiseKickAndDrift) {
    struct Example {
        int rate;
        double cruise, kick, drift;
    };
    const auto wall = boxes({{{3000, -1e5, -1e5}, {3100, 1e5, 1e5}}});
    for (const auto& [rate, cruise, kick, drift] : {Example{142, 11.42, 0.74, 11.6}, Example{71, 11.24, 1.46, 22.4},
                                                    Example{30, 10.75, 3.31, 48.7}, Example{15, 9.95, 6.12, 83.4}}) {
        Sortie sortie(forsaken(rate, QuirkPreset::Shipped, wall), bikeFacing(45));
        EXPECT_NEAR(glm::length(sortie.fly(kThrottle, 3).velocity) / 71, cruise, 0.005) << rate;
        flyToAWall(sortie);
        EXPECT_NEAR(sortie.ship().position.x, 3000 - 75, 0.1);
        EXPECT_NEAR(glm::length(sortie.ship().ship.ticked.own) / 71, cruise, 0.005) << "sliding loses no speed";
        EXPECT_NEAR(numberIn(sortie.said(EventKind::Bumped).at(0), "kick") / 71, kick, 0.005) << rate;
        sortie.ship().ship.ticked.own = Vec3(0);
        const double before = sortie.ship().position.x;
        EXPECT_NEAR(before - sortie.fly({}, 5).position.x, drift, 0.05) << rate;
    }
}

TEST(Forsaken, RunsAlongASlotNarrowerThanItself) {
    const auto slot = boxes({{{-1e5, -1e5, -1e5}, {1e5, -40, 1e5}}, {{-1e5, 75, -1e5}, {1e5, 1e5, 1e5}}});
    for (const int rate : {15, 71}) {
        Sortie sortie(forsaken(rate, QuirkPreset::Documented, slot), bikeFacing(30));
        const Vec3 end = sortie.fly(kThrottle, 3).position;
        EXPECT_GT(end.x, 500) << rate;
        EXPECT_NEAR(end.y, 0, 1) << rate;
    }
}

TEST(Forsaken, KeepsItsOwnRateUnlessOneIsChosen) {
    const double own = Sortie(forsaken(71), kBike).fly(kThrottle, 3).position.x;
    WorldSetup sixty = forsaken(60);
    EXPECT_NEAR(Sortie(sixty, kBike).fly(kThrottle, 3).position.x, own, 1e-6);
    sixty.stepHzGiven = true;
    EXPECT_LT(Sortie(sixty, kBike).fly(kThrottle, 3).position.x, own - 5);
    EXPECT_DOUBLE_EQ(framelagOf(1.0 / 15), 71.0 / 15);
}

TEST(Forsaken, NitroAndTheGlobalScale) {
    EXPECT_NEAR(Sortie(forsaken(71), kBike).fly({.afterburner = 1}, 3).velocity.x / 71, 2.925 * 0.8849 / 0.1151, 1e-4);
    WorldSetup doubled = forsaken(71, QuirkPreset::Shipped, boxes({{{6000, -1e5, -1e5}, {6100, 1e5, 1e5}}}));
    doubled.rules.forsakenGlobalScale = 0.5;
    Sortie sortie(doubled, kBike);
    EXPECT_NEAR(sortie.fly(kThrottle, 3).velocity.x / 71, 2 * 11.237, 0.005);
    flyToAWall(sortie);
    EXPECT_NEAR(sortie.ship().position.x, 6000 - 150.1, 1e-6);
}

TEST(Forsaken, NineFeelersHaveTheirShape) {
    Sortie sortie(forsaken(71), kBike);
    const auto feelers = Feelers(sortie.world, sortie.ship()).along(Vec3(0), {10, 0, 0});
    for (std::size_t at = 0; at < 9; ++at) {
        const Vec3 end = feelers[at].from + feelers[at].delta;
        EXPECT_NEAR(end.x, 10 + 1.25 * 75, 1e-9);
        EXPECT_NEAR(glm::length(feelers[at].from), at >= 5 ? 75 : 0, 1e-9);
        EXPECT_NEAR(std::abs(end.y * end.z), at >= 1 && at < 5 ? 75 * 75 : 0, 1e-6);
    }
    DrawList list;
    drawCollisionOverlays(list, sortie.world, {.feelers = true});
    EXPECT_EQ(list.overlayLines.size(), 18);
}

TEST(Forsaken, TheDocumentedSlideStopsTheFudgeShortAndLosesSpeed) {
    Sortie sortie(forsaken(15, QuirkPreset::Documented, boxes({{{3000, -1e5, -1e5}, {3100, 1e5, 1e5}}})),
                  bikeFacing(45));
    flyToAWall(sortie);
    const Actor& ship = sortie.ship();
    EXPECT_NEAR(ship.position.x, 3000 - 75 - 2.5, 0.1);
    EXPECT_NEAR(ship.position.y - ship.previous.position.y, 9.95 * 71 / 15 / std::sqrt(2), 0.02) << "the move goes on";
    EXPECT_NEAR(glm::length(ship.ship.ticked.own) / 71, 9.95 / std::sqrt(2), 0.005);
    EXPECT_NEAR(ship.ship.ticked.push.x / 71, -0.13 * 9.95, 0.005) << "a kick of one tick";
}

TEST(Forsaken, OneFrameResolvesThreePlanes) {
    LevelMaker maker;
    maker.room({Vec3(-900), {100, 110, 120}});
    maker.point("info_player_start", Vec3(1));
    Spawn spawn = kBike;
    spawn.velocity = Vec3(2000);
    const Vec3 end = Sortie(forsaken(15, QuirkPreset::Documented, built(maker)), spawn).fly({}, 1.0 / 15).position;
    EXPECT_NEAR(glm::distance(end, Vec3(100, 110, 120) - 77.5), 0, 0.3);
}

TEST(Forsaken, EnemiesAndBackgroundObjectsStopItUnderBothPresets) {
    LevelMaker maker;
    maker.box({{600, -900, -900}, {620, 900, 900}}, "wall", maker.entity("func_wall"));
    for (const QuirkPreset preset : {QuirkPreset::Documented, QuirkPreset::Shipped}) {
        Sortie object(forsaken(71, preset, built(maker)), kBike);
        Sortie enemy(forsaken(71, preset), kBike);
        ASSERT_TRUE(enemy.world.spawn({ActorKind::Robot, "Drone", {{620, 0, 0}}}));
        double toObject = 999;
        double toEnemy = 999;
        for (int frame = 0; frame < 200; ++frame) {
            toObject = std::min(toObject, 600 - object.fly(kThrottle, 1.0 / 71).position.x);
            toEnemy = std::min(toEnemy, glm::distance(enemy.fly(kThrottle, 1.0 / 71).position, {620, 0, 0}) - 20);
        }
        EXPECT_NEAR(toObject, 75, 2.7);
        EXPECT_NEAR(toEnemy, 75, preset == QuirkPreset::Shipped ? 2.7 : 20) << "a small one can get between feelers";
        EXPECT_TRUE(enemy.said(EventKind::Bumped).empty()) << "an enemy gives no kick";
    }
}

TEST(Forsaken, RaysCrossPortalsAndALostShipRespawns) {
    LevelMaker maker;
    maker.room({{-400, -200, -200}, {1200, 200, 200}});
    for (const double x : {400, 800}) {
        maker.box({{x, -200, -200}, {x + 8, 200, 200}}, "zoneportal");
    }
    maker.point("info_player_start", Vec3(1));
    const auto level = built(maker);
    const auto groupAt = [&](double x) { return level->rooms().at(level->compiled(), {x, 0, 0}); };
    EXPECT_TRUE(pointInsideGroup(*level, groupAt(0), {300, 0, 0}));
    EXPECT_FALSE(pointInsideGroup(*level, groupAt(0), {600, 0, 0}));
    EXPECT_FALSE(pointInsideGroup(*level, groupAt(0), {0, 210, 0}));
    for (const auto& [from, delta] : {std::pair{0.0, 2000.0}, {1000, -2000}}) {
        const GroupRay ray = rayThroughGroups(*level, {from, 0, 0}, {delta, 0, 0}, 0.1);
        EXPECT_EQ(ray.group, groupAt(1000 - from));
        EXPECT_GE(ray.portalsCrossed, 2);
        EXPECT_NEAR(from + delta * ray.wall.value().fraction, delta > 0 ? 1200 : -400, 1e-9);
        EXPECT_EQ(ray.wall->normal.x, delta > 0 ? -1 : 1);
    }
    Sortie sortie(forsaken(71, QuirkPreset::Documented, level), kBike);
    EXPECT_GT(sortie.fly(kThrottle, 2).position.x, 1000);
    sortie.ship().position = {0, 5000, 0};
    EXPECT_EQ(sortie.fly({}, 0.5).position, Vec3(0));
    EXPECT_EQ(sortie.said(EventKind::Respawned).size(), 1);
}

/// How far beyond its radius a ship ends from a wall, if it lets go of the throttle as it touches.
double reboundAt(QuirkPreset preset, int rate, double throttle, double yaw) {
    Sortie sortie(
        forsaken(rate, preset, boxes({{{75 + 2000 * throttle * polar(yaw, 1).x, -1e6, -1e5}, {3100, 1e6, 1e5}}})),
        bikeFacing(yaw));
    flyToAWall(sortie, throttle);
    return sortie.ship().ship.contact.point.x - 75 - sortie.fly({}, 6).position.x;
}

TEST(Forsaken, SlowerContactDoesNotBounceFurther) {
    const auto documented = [](double throttle, double yaw) {
        return reboundAt(QuirkPreset::Documented, 71, throttle, yaw);
    };
    EXPECT_NEAR(documented(1, 45), 22.4 + 2.5, 0.2) << "one kick's drift, and the fudge";
    EXPECT_NEAR(documented(0.1, 45), 2.24 + 2.5, 0.2);
    EXPECT_NEAR(documented(1, 85), documented(1, 45), 0.2) << "a graze kicks as hard";
    EXPECT_NEAR(reboundAt(QuirkPreset::Shipped, 15, 1, 45), 83.4, 0.5);
    EXPECT_NEAR(reboundAt(QuirkPreset::Shipped, 15, 0.1, 45), 8.34, 0.5);
}

/// The speed at which each wall of the sample corridor pushes the ship away.
std::vector<double> corridorRebounds(const std::string& name, double jitter) {
    Diagnostics diagnostics;
    const Scenario scenario = readScenario(sourceDir() / "samples/mine/scenarios" / name, diagnostics).value();
    WorldSetup setup =
        worldSetup(scenario.project, std::make_shared<CompiledLevel>(compileLevel(scenario.project.level).value()));
    setup.stepHz = scenario.stepHz;
    setup.frameJitter = jitter;
    Sortie sortie(setup, scenario.actors.at(0).spawn);
    sortie.fly(kThrottle, scenario.seconds);
    std::vector<double> rebounds;
    for (const Event& event : sortie.said(EventKind::Bumped)) {
        rebounds.push_back(numberIn(event, "rebound"));
    }
    return rebounds;
}

TEST(Forsaken, TheCorridorBounceGrowsAt15HzOnlyWithItsSwitch) {
    const std::vector<double> steady = corridorRebounds("corridor_bounce.json", 0);
    ASSERT_GT(steady.size(), 10);
    EXPECT_TRUE(std::ranges::is_sorted(std::span(steady).first(10)));
    EXPECT_GT(steady.back(), 4 * steady.front());
    EXPECT_GT(corridorRebounds("corridor_bounce.json", 0.5).back(), 3 * steady.front());
    for (const double jitter : {0.0, 0.5}) {
        const std::vector<double> calm = corridorRebounds("corridor_calm.json", jitter);
        ASSERT_FALSE(calm.empty());
        EXPECT_LT(std::ranges::max(calm), 0.13 * 223 * 1.2) << "about one kick, of one tick";
    }
}

TEST(Forsaken, JitteredFramesAreSeededAndKeepTheirMeanRate) {
    WorldSetup setup = forsaken(15);
    setup.frameJitter = 0.5;
    World world(setup);
    std::vector<double> lengths;
    for (int frame = 0; frame < 1500; ++frame) {
        lengths.push_back(toSeconds(world.nextStepTime() - world.time()) * 15);
        world.step();
    }
    EXPECT_NEAR(toSeconds(world.time()), 100, 0.02);
    EXPECT_NEAR(std::ranges::min(lengths), 0.55, 0.05);
    EXPECT_NEAR(std::ranges::max(lengths), 1.45, 0.05);
    EXPECT_EQ(World(setup).timeOfFrame(1500, 15), world.time());
    ++setup.seed;
    EXPECT_NE(World(setup).timeOfFrame(1500, 15), world.time());
}

} // namespace
} // namespace trichord::test
