#include "core/model/aircraft_row.h"
#include "core/model/table_extras.h"
#include "tests/aircraft/aircraft_support.h"

#include <fmt/format.h>

#include <numbers>

namespace trichord::test {
namespace {

constexpr FlightModel kAerodynamic = FlightModel::Aerodynamic;
constexpr double kDensity = 0.002377;
constexpr double kAllowed = 0.05;

WorldSetup withAirliner() {
    WorldSetup setup;
    must(setup.tables.table("aircraft")
             ->add({{"Name", "Airliner"},
                    {"span", 112},
                    {"length", 125},
                    {"weight", 140000},
                    {"wing_area", 1340},
                    {"max_thrust", 16000},
                    {"max_lift", 1.3},
                    {"zero_lift_drag", 0.019},
                    {"pitch_rate", 12}}));
    return setup;
}

/// The textbook's figures for a parabolic polar, in knots.
struct Polar {
    explicit Polar(const AircraftRow& row) {
        const double k = 1 / (std::numbers::pi * row.spanEfficiency * (row.span * row.span / row.wingArea));
        const double loading = row.weight / row.wingArea;
        const double thrustToWeight = row.maxThrust / row.weight;
        stall = std::sqrt(2 * loading / (kDensity * row.maxLift)) / kFeetASecondInAKnot;
        top = std::sqrt(loading *
                        (thrustToWeight + std::sqrt(thrustToWeight * thrustToWeight - 4 * row.zeroLiftDrag * k)) /
                        (kDensity * row.zeroLiftDrag)) /
              kFeetASecondInAKnot;
        glide = 0.5 / std::sqrt(k * row.zeroLiftDrag);
    }

    double stall;
    double top;
    double glide;
};

class FlownRow : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] TestFlight flight(double knots, double thrust, double pitch = 0) const {
        return TestFlight({GetParam(), kAerodynamic, knots, thrust, {.pitch = pitch}}, m_setup);
    }
    [[nodiscard]] Value column(std::string_view name) const {
        const auto& columns = AircraftRow::extras().computed;
        return std::ranges::find(columns, name, &ComputedColumn::name)->compute(m_row, m_setup.tables, m_setup.rules);
    }
    void expectWithinAllowed(const char* what, double flown, double expected) const {
        RecordProperty(what, fmt::format("{:.2f} of {:.2f}", flown, expected));
        EXPECT_NEAR(flown, expected, kAllowed * expected);
        EXPECT_NEAR(column(what).as<double>(), expected, 1e-3 * expected);
    }

    WorldSetup m_setup = withAirliner();
    AircraftRow m_row = *m_setup.tables.find<AircraftRow>(GetParam());
    Polar m_polar{m_row};
};

TEST_P(FlownRow, StallsInLevelFlightAtTheSpeedOfItsGreatestLift) {
    TestFlight slowing = flight(1.6 * m_polar.stall, 0);
    while (slowing.count(EventKind::Stalled) == 0 && slowing.world.time() < 300 * kSecond) {
        slowing.holdLevel();
        slowing.step();
    }
    ASSERT_EQ(slowing.count(EventKind::Stalled), 1);
    EXPECT_LT(std::abs(slowing.panel().climb), 0.05 * glm::length(slowing.actor().velocity));
    expectWithinAllowed("stall_speed", slowing.panel().knots, m_polar.stall);
}

TEST_P(FlownRow, ReachesTheSpeedAtWhichDragEqualsThrust) {
    if (m_row.maxThrust == 0) {
        EXPECT_EQ(column("level_top_speed"), Value());
        return;
    }
    TestFlight dash = flight(2 * m_polar.stall, 100);
    dash.fly(600, [&] { dash.holdLevel(); });
    EXPECT_LT(std::abs(dash.panel().climb), 0.5);
    expectWithinAllowed("level_top_speed", dash.panel().knots, m_polar.top);
}

TEST_P(FlownRow, GlidesNoFlatterThanItsBestLiftToDrag) {
    double best = 0;
    for (int pitch = -4; pitch <= 6; ++pitch) {
        TestFlight glide = flight(1.5 * m_polar.stall, 0, pitch);
        glide.fly(150);
        const Vec3 from = glide.actor().position;
        glide.fly(20);
        const Vec3 path = glide.actor().position - from;
        best = std::max(best, path.x / -path.z);
    }
    expectWithinAllowed("glide_ratio", best, m_polar.glide);
}

INSTANTIATE_TEST_SUITE_P(Aircraft, FlownRow,
                         testing::Values("Mesa Jet", "Interceptor", "Trainer", "Glider", "Airliner"));

TEST(Aerodynamic, DefaultRowsGiveThePublishedFiguresThatTheyAreFittedTo) {
    const Polar cessna(*defaultTables().find<AircraftRow>("Trainer"));
    EXPECT_NEAR(cessna.stall, 47, 1);
    EXPECT_NEAR(cessna.top, 122, 2);
    const Polar ask21(*defaultTables().find<AircraftRow>("Glider"));
    EXPECT_NEAR(ask21.stall, 35, 1);
    EXPECT_NEAR(ask21.glide, 33.5, 0.5);
}

TEST(Aerodynamic, NeverGainsEnergyWithoutThrust) {
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        Random random{seed};
        WorldSetup setup;
        setup.stepHz = std::array{1, 10, 60, 240}[seed % 4];
        setup.frameJitter = seed % 3 == 0 ? 0.5 : 0;
        setup.rules.mesaScale = random.uniform(0.2, 4);
        must(setup.tables.table("aircraft")
                 ->add({{"Name", "Odd"},
                        {"weight", std::pow(10, random.uniform(0, 6))},
                        {"wing_area", std::pow(10, random.uniform(0, 4))},
                        {"span", random.uniform(1, 300)},
                        {"lift_at_zero", random.uniform(0, 2)},
                        {"lift_slope", random.uniform(0.01, 0.3)},
                        {"max_lift", random.uniform(0.2, 4)},
                        {"zero_lift_drag", random.uniform(0.001, 0.1)},
                        {"pitch_rate", random.uniform(0, 500)}}));
        const Attitude attitude{random.uniform(-180, 180), random.uniform(-90, 90), random.uniform(-180, 180)};
        TestFlight tumble({seed % 5 == 0 ? "Glider" : "Odd", kAerodynamic, random.uniform(0, 600), 0, attitude}, setup);
        const auto energy = [&] {
            const Vec3 velocity = tumble.actor().velocity / setup.rules.mesaScale;
            return glm::dot(velocity, velocity) / 2 + kFall * tumble.actor().position.z / setup.rules.mesaScale;
        };
        for (int step = 0; step < 600; ++step) {
            if (step % 40 == 0) {
                tumble.controls.pitch = random.uniform(-1.5, 1.5);
                tumble.controls.bank = random.uniform(-1, 1);
                tumble.controls.heading = random.uniform(-1, 1);
                tumble.controls.gearUp = random.uniform(-1, 1);
            }
            const double before = energy();
            tumble.step();
            ASSERT_LE(energy(), before + 1e-12 * std::abs(before) + 1e-9) << "seed " << seed << ", step " << step;
        }
    }
}

TEST(Aerodynamic, AStallDropsTheNoseAndEndsByItself) {
    TestFlight flight({.model = kAerodynamic, .knots = 130, .attitude = {.pitch = 25}});
    while (!flight.panel().stalled && flight.world.time() < 20 * kSecond) {
        flight.step();
    }
    ASSERT_TRUE(flight.panel().stalled);
    flight.fly(20);
    EXPECT_FALSE(flight.panel().stalled);
    EXPECT_LT(flight.panel().attitude.pitch, 12);
    EXPECT_LT(flight.panel().altitude, 9900);
}

TEST(Aerodynamic, ALevelTurnGoesAtGravityTimesTheTangentOfTheRollOverSpeed) {
    TestFlight flight({.model = kAerodynamic, .knots = 250, .thrust = 35, .attitude = {.roll = 40}});
    const auto pilot = [&] {
        flight.holdLevel();
        flight.controls.bank = (flight.panel().attitude.roll - 40) / 20;
        flight.controls.heading =
            60 * glm::dot(glm::normalize(flight.actor().velocity), flight.actor().orientation.right);
    };
    flight.fly(10, pilot);
    const Vec3 before = flight.actor().velocity;
    flight.fly(1, pilot);
    const Vec3 after = flight.actor().velocity;
    const double rate = std::asin(glm::cross(glm::normalize(after), glm::normalize(before)).z);
    const double expected = kFall * std::tan(40 * std::numbers::pi / 180) / glm::length(after);
    EXPECT_NEAR(rate, expected, kAllowed * expected);
}

TEST(Aerodynamic, FliesALoopWithinItsLoadLimit) {
    TestFlight flight({.model = kAerodynamic, .knots = 400, .thrust = 100});
    flight.controls.pitch = -1;
    bool wasInverted = false;
    double hardest = 0;
    while (!(wasInverted && flight.actor().orientation.up.z > 0.99) && flight.world.time() < 60 * kSecond) {
        const Vec3 before = flight.actor().velocity;
        flight.step();
        hardest = std::max(hardest, glm::length((flight.actor().velocity - before) * 60.0 + Vec3(0, 0, kFall)) / kFall);
        wasInverted = wasInverted || flight.actor().orientation.up.z < -0.99;
    }
    EXPECT_LT(flight.world.time(), 60 * kSecond);
    EXPECT_GT(hardest, 5);
    EXPECT_LT(hardest, 7.5);
}

TEST(Aerodynamic, LoweredGearCostsSpeed) {
    TestFlight clean({.model = kAerodynamic, .knots = 300});
    TestFlight dirty = clean;
    dirty.controls.gearUp = 0;
    clean.fly(10);
    dirty.fly(10);
    EXPECT_LT(dirty.panel().knots, clean.panel().knots - 15);
}

} // namespace
} // namespace trichord::test
