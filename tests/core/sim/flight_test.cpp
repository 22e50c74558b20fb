#include "core/base/math.h"
#include "core/sim/flight/motion.h"
#include "tests/core/sim/sim_support.h"

namespace trichord::test {
namespace {

constexpr double kTopSpeed = 5200.0 / 90;
constexpr double kWallRadius = 0.8 * 6.604;

/// A Black Pyro at the origin, facing +x.
struct Flight {
    explicit Flight(const Controls& controls, WorldSetup setup = unscaled(), const Vec3& velocity = Vec3(0))
        : world(std::move(setup)), id(world.spawn({.row = "Black Pyro", .velocity = velocity}).value()) {
        world.setControls(id, controls);
    }
    const Actor& after(double seconds) {
        runFor(world, seconds);
        return *world.find(id);
    }

    World world;
    ActorId id;
};

TEST(Math, AgreesWithTheCLibrary) {
    Random random{1};
    for (int trial = 0; trial < 20000; ++trial) {
        const double x = random.uniform(-30, 30);
        const double y = random.uniform(-1, 1);
        ASSERT_NEAR(math::exp(x) / std::exp(x), 1, 1e-15);
        ASSERT_NEAR(math::sinCosTurns(y).sin, std::sin(2 * math::kPi * y), 2e-15);
        ASSERT_NEAR(math::sinCosTurns(y).cos, std::cos(2 * math::kPi * y), 2e-15);
        ASSERT_NEAR(math::atan2(y, x), std::atan2(y, x), 2e-15);
        ASSERT_NEAR(math::acos(y), std::acos(y), 2e-15);
    }
}

TEST(Flight, FullThrustMatchesTheClosedFormAtEveryRate) {
    for (const int rate : {15, 60, 240}) {
        WorldSetup setup;
        setup.stepHz = rate;
        Flight flight({.forward = 1}, setup);
        for (int step = 1; step <= 3 * rate; ++step) {
            flight.world.step();
            ASSERT_EQ(flight.world.time(), step * kSecond / rate);
            const double t = toSeconds(flight.world.time());
            const double speed = 4 * kTopSpeed * (1 - std::exp(-90 * t / 28));
            ASSERT_NEAR(flight.world.find(flight.id)->velocity.x, speed, 1e-9) << rate;
            ASSERT_NEAR(flight.world.find(flight.id)->position.x, 4 * kTopSpeed * t - speed * 28 / 90, 1e-9) << rate;
        }
    }
}

TEST(Flight, WorkedExampleOfThrustAndCoasting) {
    Flight flight({.forward = 1});
    EXPECT_NEAR(flight.after(0.5).velocity.x, 46.196, 5e-4);
    EXPECT_NEAR(flight.after(0).position.x, 14.517, 5e-4);
    EXPECT_NEAR(flight.after(0.5).velocity.x, 55.456, 5e-4);
    EXPECT_NEAR(flight.after(0).position.x, 40.525, 5e-4);
    EXPECT_NEAR(Flight({}, unscaled(), {kTopSpeed, 0, 0}).after(10).position.x, 17.975, 5e-4);
}

TEST(Flight, ThreeAxesSettleAtRootThreeTimesOne) {
    const Controls all{.forward = 7, .side = 1, .vertical = 1};
    const Vec3 velocity = Flight(all).after(10).velocity;
    EXPECT_NEAR(glm::length(velocity) / Flight({.forward = 1}).after(10).velocity.x, std::sqrt(3), 1e-12);
    EXPECT_NEAR(glm::distance(velocity, Vec3(1, -1, 1) * kTopSpeed), 0, 1e-9);
    WorldSetup normalised = unscaled();
    normalised.rules.quirks.summedAxes = QuirkSwitch::Off;
    EXPECT_NEAR(glm::length(Flight(all, normalised).after(10).velocity), kTopSpeed, 1e-9);
}

TEST(Flight, StockShipsReachTheirPublishedSpeeds) {
    for (const auto& [row, speed] : {std::pair{"Pyro-GL", 60}, {"Phoenix", 67}, {"Magnum-AHT", 52}}) {
        World world(unscaled());
        const ActorId ship = world.spawn({.row = row}).value();
        world.setControls(ship, {.forward = 1});
        runFor(world, 10);
        EXPECT_NEAR(world.find(ship)->velocity.x, speed, 1e-6);
    }
}

TEST(Flight, WorkedExampleOfTurning) {
    Flight yawing({.heading = 1});
    EXPECT_LT(yawing.after(0.2).orientation.forward.y, 0) << "to the right";
    const Vec3 before = yawing.after(3).orientation.forward;
    const Orientation axes = yawing.after(0.5).orientation;
    EXPECT_NEAR(2 * cosineToDegrees(glm::dot(before, axes.forward)), 178.2, 0.05);
    EXPECT_NEAR(axes.forward.z, 0, 1e-9) << "the lean must not bend the turn";
    EXPECT_NEAR(math::degrees(std::asin(axes.right.z)), -23.2, 0.05);

    Flight pitching({.pitch = 1});
    EXPECT_LT(pitching.after(0.2).orientation.forward.z, 0);
    EXPECT_NEAR(pitching.after(3).spin.x * 360 / 65536, 133.7, 0.05);
    EXPECT_GT(Flight({.bank = 1}).after(0.2).orientation.right.z, 0);
    EXPECT_NEAR(Flight({.heading = 1}).after(0.25).ship.turnRoll, -2000, 1e-3) << "limited by max_turnroll_rate";
}

TEST(Flight, TruncationSwallowsSlowTurnsOnlyWhenShipped) {
    WorldSetup shipped = unscaled();
    shipped.rules.quirks.preset = QuirkPreset::Shipped;
    EXPECT_NEAR(Flight({.heading = 0.001}, shipped).after(2).orientation.forward.y, 0, 1e-12);
    EXPECT_LT(Flight({.heading = 0.001}).after(2).orientation.forward.y, -1e-3);
}

TEST(Flight, WorkedExampleOfTheAfterburner) {
    Flight flight({.forward = -1, .afterburner = 1});
    EXPECT_NEAR(flight.after(40.0 / 60).velocity.x, 141.8, 0.05);
    EXPECT_NEAR(flight.after(4.3).velocity.x, 92.44, 0.01);
    EXPECT_NEAR(flight.after(6).velocity.x, -kTopSpeed, 0.01) << "held on empty";
    flight.world.setControls(flight.id, {});
    EXPECT_NEAR(flight.after(6).ship.tank, 5, 1e-9);
    EXPECT_NEAR(flight.after(0).ship.energy, 95, 1e-9);
}

TEST(Flight, DegenerateInertiaStaysExact) {
    EXPECT_EQ(moveAgainstDrag(Vec3(1), Vec3(2), {0, 5}, 3).displacement.x, 12);
    EXPECT_EQ(moveAgainstDrag(Vec3(1), Vec3(2), {5, 0}, 3).velocity.x, 7);
    EXPECT_NEAR(moveAgainstDrag(Vec3(0), Vec3(2e6), {1e6, 1e-6}, 1).displacement.x, 1, 1e-9);
}

TEST(Flight, EditsApplyOnTheNextStep) {
    Flight flight({.forward = 1});
    flight.after(10);
    assign(flight.world, "ships.Black Pyro.full_thrust=0");
    EXPECT_NEAR(flight.after(1.0 / 60).velocity.x, kTopSpeed * std::exp(-90.0 / 28 / 60), 1e-6);
    Tables emptied = flight.world.tables();
    emptied.table("ships")->clear();
    flight.world.setTables(emptied);
    EXPECT_GT(flight.after(0.1).velocity.x, 0) << "it keeps its last row";
}

TEST(Walls, WorkedExampleOfSliding) {
    for (const auto& [quirk, speed] : {std::pair{QuirkSwitch::Off, 42.4}, {QuirkSwitch::On, 51.2}}) {
        WorldSetup setup = unscaled(boxes({{{10, -500, -500}, {20, 500, 500}}}));
        setup.rules.quirks.slideKeepsSpeed = quirk;
        Flight flight({}, setup, polar(45, 60));
        assign(flight.world, "ships.Black Pyro.drag=0");
        EXPECT_NEAR(glm::length(flight.after(0.5).velocity), speed, 0.05);
    }
}

TEST(Walls, SeamsAndHairlineStepsAreNotFelt) {
    std::vector<Box> tiles;
    for (int tile = -1; tile < 60; ++tile) {
        tiles.push_back({{tile * 7, -50, -20}, {tile * 7 + 6.999, 50, -5.4 + (tile % 2) * 0.002}});
    }
    const Controls pressingDown{.forward = 1, .vertical = -1};
    const double smooth =
        Flight(pressingDown, unscaled(boxes({{{-50, -50, -20}, {900, 50, -5.4}}}))).after(5).position.x;
    EXPECT_NEAR(smooth, Flight({.forward = 1}).after(5).position.x, 3);
    EXPECT_NEAR(Flight(pressingDown, unscaled(boxes(tiles))).after(5).position.x, smooth, 0.5);
}

TEST(Walls, AShipRunsAlongAnAcuteCreaseAndBacksOut) {
    CompiledLevel level;
    addBox(level, {{-900, 10, -900}, {900, 20, 900}});
    turnLastBox(level, -8);
    addBox(level, {{-900, -20, -900}, {900, -10, 900}});
    turnLastBox(level, 8);
    Flight flight({.forward = 1, .vertical = 1}, unscaled(indexed(level)));
    const Actor wedged = flight.after(5);
    EXPECT_NEAR(wedged.position.x, (10 - kWallRadius) / std::sin(math::radians(8)), 0.2);
    EXPECT_NEAR(wedged.velocity.z, kTopSpeed, 0.1);
    flight.world.setControls(flight.id, {.forward = -1});
    EXPECT_LT(flight.after(1).position.x, wedged.position.x - 40);
}

TEST(Walls, SweepsAreExactOnFacesEdgesAndCorners) {
    const auto level = boxes({{{0, 0, 0}, {10, 10, 10}}});
    const double radius = 5 - CollisionLevel::kSkin;
    const auto stopsAt = [&](double y, double z) {
        const auto contact = level->sweep({-20, y, z}, {1e4, 0, 0}, radius, Mover::Body);
        return contact ? -20 + 1e4 * contact->fraction : 99;
    };
    EXPECT_NEAR(stopsAt(5, 5), -5, 1e-4);
    EXPECT_NEAR(stopsAt(13, 5), -4, 1e-4);
    EXPECT_NEAR(stopsAt(13, 13), -std::sqrt(7), 1e-4);
    EXPECT_EQ(stopsAt(13.6, 13.6), 99) << "a box grown by the radius would stop this";
}

TEST(Walls, RaysAgreeWithTestingEveryBox) {
    Random random{5};
    const auto point = [&](double size) {
        return Vec3{random.uniform(0, size), random.uniform(0, size), random.uniform(0, size)};
    };
    std::vector<Box> solids(200);
    for (Box& box : solids) {
        box.min = point(1000);
        box.max = box.min + point(150) + 1.0;
    }
    const auto level = boxes(solids);
    int hits = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Vec3 from = point(1000);
        const Vec3 delta = point(1000) - from;
        double first = 2;
        for (const Box& box : solids) {
            const Vec3 near = glm::min((box.min - from) / delta, (box.max - from) / delta);
            const Vec3 far = glm::max((box.min - from) / delta, (box.max - from) / delta);
            const double enter = std::max({near.x, near.y, near.z, 0.0});
            first = enter <= std::min({far.x, far.y, far.z, 1.0}) ? std::min(first, enter) : first;
        }
        ASSERT_NEAR(level->ray(from, delta).value_or(Contact{2}).fraction, first, 1e-9);
        ASSERT_EQ(level->lineIsClear(from, from + delta), first == 2);
        hits += first < 2 ? 1 : 0;
    }
    EXPECT_GT(hits, 200);
    EXPECT_LT(hits, 900);
}

TEST(Walls, ClipStopsOnlyBodiesAndTriggersStopNothing) {
    CompiledLevel level;
    std::uint32_t model = 0;
    for (const char* classname : {"worldspawn", "trigger_once", "func_illusionary", "func_door"}) {
        level.entities.emplace_back(EntityId{model + 1}, Entity{{{"classname", classname}}});
        level.models.push_back({EntityId{model + 1}});
        addBox(level, {{10.0 * model + 10, -9, -9}, {10.0 * model + 11, 9, 9}}, model == 0, model);
        ++model;
    }
    const auto walls = indexed(level);
    EXPECT_NEAR(walls->sweep(Vec3(0), {100, 0, 0}, 1, Mover::Body).value().fraction, 0.09, 1e-3);
    EXPECT_NEAR(walls->sweep(Vec3(0), {100, 0, 0}, 1, Mover::Shot).value().fraction, 0.39, 1e-3);
    EXPECT_TRUE(walls->lineIsClear(Vec3(0), {35, 0, 0}));
}

TEST(Walls, AShipInsideAWallIsMovedClear) {
    Flight touching({}, unscaled(boxes({{{-99, -99, -9}, {99, 99, -2}}, {{1, -99, -9}, {9, 99, 99}}})));
    EXPECT_NEAR(glm::distance(touching.after(0).position, Vec3(1 - kWallRadius, 0, kWallRadius - 2)), 0, 0.03);

    Flight buried({.vertical = 1});
    buried.world.setLevel(boxes({{{-90, -90, -90}, {0, 90, 40}}, {{0, -90, -90}, {90, 90, 40}}}));
    EXPECT_GT(buried.after(0).position.z, 40 + kWallRadius);
    EXPECT_EQ(buried.world.takeEvents().at(0).kind, EventKind::Nudged);
    EXPECT_GT(buried.after(1).velocity.z, 50);
}

TEST(Walls, EveryStockShipFliesDownA64UnitCorridor) {
    const auto corridor = boxes({{{-99, 32, -99}, {9999, 48, 99}},
                                 {{-99, -48, -99}, {9999, -32, 99}},
                                 {{-99, -99, 32}, {9999, 99, 48}},
                                 {{-99, -99, -48}, {9999, 99, -32}}});
    for (const auto& row : defaultTables().table("ships")->rows()) {
        World world({corridor});
        const ActorId ship = world.spawn({.row = row->name}).value();
        world.setControls(ship, {.forward = 1, .side = 1, .vertical = -1});
        runFor(world, 3);
        EXPECT_GT(world.find(ship)->position.x, 500);
        const Actor& flown = *world.find(ship);
        const bool isKickedOff = flown.shipRow().physics == ShipPhysics::Forsaken;
        EXPECT_NEAR(flown.position.y, -32 + 0.8 * flown.radius, isKickedOff ? 2 : 0.1);
    }
}

TEST(Walls, RobotsAreSolid) {
    Flight flight({.forward = 1});
    ASSERT_TRUE(flight.world.spawn({ActorKind::Robot, "Drone", {{50, 0, 0}}}));
    EXPECT_NEAR(flight.after(3).position.x, 50 - 5 - kWallRadius, 0.05);
}

} // namespace
} // namespace trichord::test
