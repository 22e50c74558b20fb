#include "tests/aircraft/aircraft_support.h"

namespace trichord::test {
namespace {

// The Mesa Jet: top_speed 400, speed_lag 12, flying_speed 100, bank_turn_rate 25, bank_drift 0.08.

TEST(Arcade, SpeedFollowsThrustWithLag) {
    TestFlight flight({.knots = 120, .thrust = 80});
    flight.fly(12);
    EXPECT_NEAR(flight.panel().knots, 320 - 200 / std::exp(1), 0.1);
    flight.fly(120);
    EXPECT_NEAR(flight.panel().knots, 320, 0.1);
    flight.controls.thrust = 40;
    flight.fly(1);
    EXPECT_GT(flight.panel().knots, 310);
    flight.fly(120);
    EXPECT_NEAR(flight.panel().knots, 160, 0.1);
    EXPECT_NEAR(flight.actor().position.z, 10000, 1e-6);
}

TEST(Arcade, BankingTurnsAndDriftsTowardsTheLowWing) {
    for (const double side : {1, -1}) {
        TestFlight flight({.thrust = 50, .attitude = {.roll = 30 * side}});
        flight.fly(4);
        EXPECT_NEAR(flight.panel().attitude.yaw, -side * 25 * 0.5 * 4, 0.01);
        EXPECT_NEAR(flight.panel().attitude.roll, 30 * side, 1e-6);
        const Vec3 levelRight = Orientation::fromAngles(flight.panel().attitude.yaw).right;
        EXPECT_NEAR(glm::dot(flight.actor().velocity, levelRight), side * 0.08 * 0.5 * 200 * kFeetASecondInAKnot, 0.1);
        EXPECT_NEAR(flight.panel().climb, 0, 1e-6);
    }
}

TEST(Arcade, TheSteeperItDivesTheMoreItGainsAndClimbingSlowsIt) {
    for (const double pitch : {20.0, -10.0, -30.0, -90.0}) {
        TestFlight flight({.thrust = 50, .attitude = {.pitch = pitch}});
        flight.fly(0.1);
        const double gain = (flight.panel().knots - 200) * kFeetASecondInAKnot / 0.1;
        EXPECT_NEAR(gain, -kFall * std::sin(pitch / 57.29578), 0.3) << pitch;
    }
}

TEST(Arcade, TheSlowerItIsTheMoreItSinksAndDropsItsNose) {
    FlightInstruments faster = TestFlight({}).panel();
    for (const double knots : {110, 90, 70, 50}) {
        TestFlight flight({.knots = knots, .thrust = knots / 4});
        flight.fly(1);
        const FlightInstruments panel = flight.panel();
        if (knots > 100) {
            EXPECT_EQ(panel.attitude.pitch, 0);
            EXPECT_EQ(panel.climb, 0);
        } else {
            EXPECT_LT(panel.attitude.pitch, faster.attitude.pitch - 2) << knots;
            EXPECT_LT(panel.climb, faster.climb - 2) << knots;
        }
        faster = panel;
    }
}

TEST(Arcade, NeverStallsAndKeepsItsControlsAtAnySpeed) {
    TestFlight flight({.knots = 60, .attitude = {.pitch = 80}});
    flight.controls.pitch = -1;
    flight.fly(30, [&] { EXPECT_FALSE(flight.panel().stalled); });
    EXPECT_EQ(flight.count(EventKind::Stalled), 0);
    TestFlight still({.knots = 0});
    still.controls.bank = 1;
    still.fly(0.5);
    EXPECT_LT(still.panel().attitude.roll, -25);
}

TEST(Arcade, TheStickTurnsItAtItsRowsRates) {
    const auto after = [](double Controls::*control) {
        TestFlight flight({.thrust = 50});
        flight.controls.*control = 1;
        flight.fly(1);
        return flight.panel().attitude;
    };
    // A lag of 0.2 s loses that much of the first second.
    EXPECT_NEAR(after(&Controls::pitch).pitch, -40 * 0.8, 0.5);
    EXPECT_NEAR(after(&Controls::bank).roll, -100 * 0.8, 1.2);
    EXPECT_NEAR(after(&Controls::heading).yaw, -12 * 0.8, 0.2);
}

TEST(FlightModels, SwitchingCarriesPositionAttitudeAndVelocityOver) {
    for (const FlightModel first : {FlightModel::Arcade, FlightModel::Aerodynamic}) {
        const FlightModel second = first == FlightModel::Arcade ? FlightModel::Aerodynamic : FlightModel::Arcade;
        // With steps of a millisecond, anything but a carry-over would stand out as a jump.
        TestFlight flight({.model = first, .knots = 250, .thrust = 70, .attitude = {30, 15, -40}}, {.stepHz = 1000});
        flight.controls.pitch = -0.3;
        flight.fly(3);
        const Actor before = flight.actor();
        flight.controls.flightModel = controlFor(second);
        flight.step();
        const Actor& after = flight.actor();
        EXPECT_EQ(after.aircraft.model, second);
        EXPECT_LT(glm::distance(after.position, before.position + before.velocity / 1000.0), 1e-3);
        EXPECT_LT(glm::distance(after.velocity, before.velocity), 0.3);
        EXPECT_LT(glm::distance(after.orientation.forward, before.orientation.forward), 1e-3);
        EXPECT_LT(glm::distance(after.orientation.up, before.orientation.up), 1e-3);
        EXPECT_EQ(flight.count(EventKind::Switched), 1);
    }
}

TEST(FlightModels, NeitherDependsOnTheStepRateOrTheScale) {
    for (const FlightModel model : {FlightModel::Arcade, FlightModel::Aerodynamic}) {
        const auto endInFeet = [&](std::int64_t rate, double scale) {
            WorldSetup setup{.stepHz = rate};
            setup.rules.mesaScale = scale;
            TestFlight flight({.model = model, .knots = 250, .thrust = 70, .position = Vec3(0)}, setup);
            flight.controls.pitch = -0.2;
            flight.controls.bank = 0.05;
            flight.fly(10);
            return flight.actor().position / scale;
        };
        const Vec3 usual = endInFeet(60, 1);
        EXPECT_LT(glm::distance(endInFeet(60, 3), usual), 1e-6);
        EXPECT_LT(glm::distance(endInFeet(5, 1), usual), 0.005 * glm::length(usual));
        EXPECT_LT(glm::distance(endInFeet(600, 1), usual), 0.005 * glm::length(usual));
    }
}

TEST(FlightInstruments, AnglesComeBackFromAnOrientation) {
    Random random{7};
    for (int trial = 0; trial < 100; ++trial) {
        const Attitude given{random.uniform(-179, 179), random.uniform(-89, 89), random.uniform(-179, 179)};
        const Attitude read = attitudeOf(orientationOf(given));
        EXPECT_LT(glm::distance(Vec3(read.yaw, read.pitch, read.roll), Vec3(given.yaw, given.pitch, given.roll)), 1e-6);
    }
    EXPECT_LT(orientationOf({.roll = 10}).right.z, 0);
}

} // namespace
} // namespace trichord::test
