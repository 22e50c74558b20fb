#include "tests/aircraft/aircraft_support.h"

namespace trichord::test {
namespace {

TestFlight parked(FlightModel model = FlightModel::Arcade, const std::vector<Box>& solids = {},
                  const std::string& row = "Mesa Jet") {
    return TestFlight({.row = row, .model = model, .knots = 0, .position = {0, 0, 100}, .onGround = true},
                      {flatGround(solids)});
}

TEST(Ground, TheSquareIsLevelAndUnderEveryPartAtAnyAttitude) {
    Random random{3};
    for (int trial = 0; trial < 200; ++trial) {
        const TestFlight flight(
            {.attitude = {random.uniform(-180, 180), random.uniform(-90, 90), random.uniform(-180, 180)}});
        const Actor& jet = flight.actor();
        const std::array<Vec3, 4> square = boundingSquareOf(flight.world.rules(), jet, jet);
        for (std::size_t at = 0; at < 4; ++at) {
            EXPECT_EQ(square[at].z, square[0].z);
            EXPECT_NEAR(glm::distance(square[at], square[(at + 1) % 4]), 38.8, 1e-9);
        }
        const Orientation& axes = jet.orientation;
        for (const Vec3& part : {axes.forward * 17.25, axes.right * 19.4, axes.up * 5.0}) {
            EXPECT_LE(square[0].z, jet.position.z - std::abs(part.z) + 1e-9);
        }
    }
}

TEST(Ground, AParkedAircraftStaysOnItsWheelsWithItsGearDown) {
    TestFlight flight = parked(FlightModel::Aerodynamic);
    flight.controls.gearUp = flight.controls.bank = 1;
    flight.controls.pitch = -1;
    flight.fly(5);
    EXPECT_LT(glm::distance(flight.actor().position, Vec3(0, 0, 5)), 0.05);
    EXPECT_TRUE(flight.panel().gearDown);
    EXPECT_EQ(flight.panel().attitude.pitch, 0);
    EXPECT_EQ(flight.story(), "");
}

TEST(Ground, EveryPoweredRowTakesOffInBothModelsWithTheStickHeldBack) {
    for (const char* row : {"Mesa Jet", "Interceptor", "Trainer"}) {
        for (const FlightModel model : {FlightModel::Arcade, FlightModel::Aerodynamic}) {
            TestFlight flight = parked(model, {}, row);
            flight.controls = {.pitch = -1, .thrust = 100, .gearUp = 1, .flightModel = controlFor(model)};
            while (flight.panel().onGround && flight.world.time() < 60 * kSecond) {
                flight.step();
            }
            EXPECT_GE(flight.panel().knots, 0.9 * flight.panel().slowestKnots) << row;
            flight.fly(0.3);
            flight.controls.pitch = 0;
            flight.fly(15);
            EXPECT_EQ(flight.count(EventKind::TookOff), 1) << row << flight.story();
            EXPECT_EQ(flight.count(EventKind::Landed), 0) << row;
            EXPECT_GT(flight.panel().altitude, 20) << row;
            EXPECT_FALSE(flight.panel().gearDown) << row;
        }
    }
}

TEST(Ground, WithoutTheStickAnArcadeAircraftStaysDown) {
    TestFlight flight = parked();
    flight.controls.thrust = 100;
    flight.fly(30);
    EXPECT_GT(flight.panel().knots, 300);
    EXPECT_TRUE(flight.panel().onGround);
}

TEST(Ground, BrakesStopItInTheDistanceThatFrictionGives) {
    TestFlight flight({.model = FlightModel::Aerodynamic, .knots = 30, .position = {0, 0, 9}, .onGround = true},
                      {flatGround()});
    flight.controls.brake = 1;
    flight.fly(10);
    const double speed = 30 * kFeetASecondInAKnot;
    EXPECT_NEAR(flight.actor().position.x, speed * speed / (2 * 0.52 * kFall), 1.5);
    EXPECT_EQ(flight.panel().knots, 0);
}

TEST(Ground, RudderAndStickBothSteerItAndItGoesWhereItPoints) {
    for (const auto& [control, sign] : {std::pair(&Controls::heading, -1), {&Controls::bank, 1}}) {
        TestFlight flight = parked();
        flight.controls.thrust = 5;
        flight.fly(30);
        flight.controls.*control = 1;
        flight.fly(2);
        EXPECT_NEAR(flight.panel().attitude.yaw, sign * 60, 1);
        EXPECT_GT(glm::dot(glm::normalize(flight.actor().velocity), flight.actor().orientation.forward), 0.99);
        EXPECT_EQ(flight.panel().attitude.roll, 0);
    }
}

TEST(Ground, ItRollsOverAKerbAndFallsOffALedge) {
    TestFlight flight = parked(FlightModel::Arcade, {{{100, -100, 0}, {400, 100, 2}}});
    flight.controls.thrust = 10;
    while (flight.actor().position.x < 250) {
        flight.step();
    }
    EXPECT_NEAR(flight.actor().position.z, 7, 0.05);
    flight.fly(15);
    EXPECT_NEAR(flight.actor().position.z, 5, 0.05);
    EXPECT_EQ(flight.story(), "");

    TestFlight high = parked(FlightModel::Aerodynamic, {{{-100, -100, 0}, {100, 100, 80}}});
    high.controls.thrust = 30;
    high.fly(30);
    EXPECT_CONTAINS(high.story(), "it was sinking at");
}

TEST(Ground, AWallStopsATaxiAndWrecksAnythingFaster) {
    const std::vector<Box> wall{{{300, -500, 0}, {320, 500, 100}}};
    TestFlight slow = parked(FlightModel::Arcade, wall);
    slow.controls.thrust = 4;
    slow.fly(60);
    EXPECT_NEAR(slow.actor().position.x, 300 - 19.4, 0.5);
    EXPECT_EQ(slow.count(EventKind::Bumped), 1);

    TestFlight fast = parked(FlightModel::Arcade, wall);
    fast.controls.thrust = 100;
    fast.fly(60);
    EXPECT_CONTAINS(fast.story(), "pilot crashed: it hit a wall at");
    EXPECT_EQ(fast.count(EventKind::Destroyed), 1);
    EXPECT_EQ(fast.world.explosions().size(), 1U);
}

TEST(Ground, NoThinObstacleIsMissedAtTopSpeed) {
    const auto storyPast = [](const Box& box) {
        TestFlight flight({.row = "Interceptor", .knots = 600, .thrust = 100, .position = {0, 0, 100}}, {boxes({box})});
        flight.fly(2);
        return flight.story();
    };
    for (double x = 500; x < 520; x += 3) {
        for (double y = -20; y < 20; y += 2.5) {
            EXPECT_CONTAINS(storyPast({{x, y, 0}, {x + 1, y + 1, 200}}), "it hit a wall")
                << "a mast at " << x << " " << y;
        }
        EXPECT_CONTAINS(storyPast({{x, -500, 101}, {x + 1, 500, 102}}), "crashed") << "a wire at " << x;
    }
    EXPECT_EQ(storyPast({{500, 22, 0}, {501, 23, 200}}), "");
    EXPECT_EQ(storyPast({{500, -500, 0}, {501, 500, 94}}), "");
}

TEST(Ground, TwoAircraftThatMeetBothCrash) {
    TestFlight flight({.thrust = 50});
    must(flight.world.spawn({.pose = {{1000, 5, 10000}, Orientation::fromAngles(180)},
                             .name = "other",
                             .aircraft = true,
                             .airspeed = 200}));
    flight.fly(3);
    EXPECT_EQ(flight.count(EventKind::Crashed), 2) << flight.story();
    EXPECT_TRUE(flight.world.bodies().empty());
}

TEST(Ground, AStartWithNoGroundOrNoRoomSaysSo) {
    TestFlight falling({.knots = 0, .onGround = true});
    falling.step();
    EXPECT_CONTAINS(falling.story(), "cannot start on the ground");
    TestFlight cramped = parked(FlightModel::Arcade, {{{-50, 10, 0}, {50, 30, 200}}});
    cramped.step();
    EXPECT_CONTAINS(cramped.story(), "has no room here");
}

TEST(Ground, AStartUnderALandscapeIsRaisedAndSaysSo) {
    Landscape plateau({.columns = 5, .rows = 5, .spacing = 400, .ceiling = 900});
    plateau.setHeights(plateau.points(), std::vector<float>(25, 300));
    Level level;
    addLandscape(level, "plateau.dmf", plateau);
    TestFlight buried({.knots = 0, .position = {0, 0, 100}, .onGround = true},
                      {onTerrain(boxes({}), terrainOf(level, 1))});
    buried.step();
    EXPECT_CONTAINS(buried.story(), "was under the ground and was moved");
    EXPECT_NEAR(buried.actor().position.z, 305, 0.1);
}

TEST(Ground, NoRandomFlightEndsUnderground) {
    Landscape hills({.columns = 21, .rows = 21, .spacing = 400, .ceiling = 900});
    Random random{11};
    std::vector<float> heights(hills.points().size());
    std::ranges::generate(heights, [&] { return static_cast<float>(std::max(0.0, random.uniform(-1500, 900))); });
    hills.setHeights(hills.points(), heights);
    Level level;
    addLandscape(level, "hills.dmf", hills);
    const auto terrain = terrainOf(level, 1);
    const WorldSetup setup{onTerrain(boxes({}), terrain)};
    int crashes = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const bool onGround = trial % 3 == 0;
        TestFlight flight({.model = trial % 2 == 0 ? FlightModel::Arcade : FlightModel::Aerodynamic,
                           .knots = onGround ? 0 : random.uniform(60, 400),
                           .thrust = random.uniform(0, 60),
                           .attitude = {random.uniform(-180, 180), random.uniform(-30, 0)},
                           .position = {random.uniform(-3000, 3000), random.uniform(-3000, 3000), 1000},
                           .onGround = onGround},
                          setup);
        flight.fly(20, [&] {
            if (random.uniform() < 0.02) {
                flight.controls.pitch = random.uniform(-0.5, 0.5);
                flight.controls.bank = random.uniform(-1, 1);
            }
            for (const Vec3& corner : boundingSquareOf(setup.rules, flight.actor(), flight.actor())) {
                ASSERT_GT(corner.z, terrain->heightAt(corner) - 0.1) << "trial " << trial;
            }
        });
        crashes += static_cast<int>(flight.count(EventKind::Crashed));
    }
    EXPECT_GT(crashes, 50);
}

} // namespace
} // namespace trichord::test
