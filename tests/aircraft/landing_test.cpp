#include "core/sim/scenario_schema.h"
#include "tests/aircraft/aircraft_support.h"
#include "tests/importers/scenario/scenario_support.h"

#include <fmt/format.h>

namespace trichord::test {
namespace {

enum class Surface : std::uint8_t { Terrain, Brush };

/// Both pass through the origin, and rise along +x.
std::shared_ptr<const CollisionLevel> surfaceSloping(Surface surface, double degrees) {
    const double rise = std::tan(degrees / 57.29577951308232);
    if (surface == Surface::Brush) {
        CompiledLevel level;
        addBox(level, {{-9000, -9000, -50}, {9000, 9000, 0}});
        const Orientation axes = Orientation::fromAngles(0, degrees);
        const auto tilt = [&](Vec3& at) { at = axes.forward * at.x - axes.right * at.y + axes.up * at.z; };
        std::ranges::for_each(level.collisionSides, [&](CollisionSide& side) { tilt(side.plane.normal); });
        std::ranges::for_each(level.collisionCorners, tilt);
        level.collisionBrushes.back().bounds = boundsOf(level.collisionCorners);
        return indexed(std::move(level));
    }
    Landscape ramp({.columns = 2, .rows = 2, .spacing = 18000});
    const auto top = static_cast<float>(18000 * rise);
    ramp.setHeights(ramp.points(), std::array{0.0F, top, 0.0F, top});
    Level level;
    addLandscape(level, "ramp.dmf", ramp, {0, 0, -top / 2});
    return onTerrain(boxes({}), terrainOf(level, 1));
}

class Landing : public testing::TestWithParam<std::tuple<Surface, FlightModel>> {
protected:
    /// A good approach, a moment from touching down, with some of its actor's keys replaced.
    [[nodiscard]] static FinishedRun approach(const ValueRecord& changes, double slope = 0, bool gearUp = false) {
        const auto [surface, model] = GetParam();
        Scenario scenario = scenarioOfText(fmt::format(
            R"({{"seconds": 40, "actors": [{{"name": "pilot", "aircraft": "Mesa Jet", "position": [0, 0, 5.6],
                 "pitch": 4, "roll": 5, "velocity": [220, 0, -10],
                 "controls": [{{"at": 0, "gear_up": {}, "brake": 1, "flight_model": {}}}]}}]}})",
            gearUp, controlFor(model)));
        for (const auto& [key, value] : changes) {
            must(setActorField(scenario.actors[0], key, value));
        }
        return must(runToEnd(scenario, surfaceSloping(surface, slope)));
    }

    static void expectCrashFor(const FinishedRun& run, std::string_view reason, std::string_view figure, double value) {
        const auto crash = std::ranges::find(run.events, EventKind::Crashed, &Event::kind);
        ASSERT_NE(crash, run.events.end());
        EXPECT_CONTAINS(crash->message, reason);
        EXPECT_EQ(crash->message.find(';'), std::string::npos) << "more than one reason: " << crash->message;
        EXPECT_NEAR(std::ranges::find(crash->numbers, figure, &std::pair<std::string, double>::first)->second, value,
                    0.1 * std::abs(value));
        EXPECT_EQ(std::ranges::count(run.events, EventKind::Landed, &Event::kind), 0);
        EXPECT_TRUE(run.world.bodies().empty());
    }
};

TEST_P(Landing, AGoodOneStraightensAndStops) {
    const FinishedRun run = approach({});
    ASSERT_EQ(run.events.size(), 1U) << describe(run.events.back());
    EXPECT_EQ(run.events[0].kind, EventKind::Landed);
    const FlightInstruments panel = instrumentsOf(run.world, *run.world.find(run.world.bodies().at(0)));
    EXPECT_TRUE(panel.onGround);
    EXPECT_NEAR(panel.attitude.pitch, 0, 1e-9);
    EXPECT_NEAR(panel.attitude.roll, 0, 1e-9);
    EXPECT_EQ(panel.knots, 0);
    EXPECT_NEAR(panel.altitude, 0, 0.05);
}

TEST_P(Landing, AGentleSlopeWillDo) {
    EXPECT_EQ(approach({{"z", 6.2}}, 2).events.at(0).kind, EventKind::Landed);
}

TEST_P(Landing, FailsOnTheGearAlone) {
    expectCrashFor(approach({}, 0, true), "crashed: the gear was up", "knots", 130);
}

TEST_P(Landing, FailsOnPitchAlone) {
    expectCrashFor(approach({{"pitch", 17}, {"z", 5.2}}), "° up (limit 15°)", "pitch", 17);
    expectCrashFor(approach({{"pitch", -17}, {"z", 5.2}}), "° down (limit 15°)", "pitch", -17);
}

TEST_P(Landing, FailsOnRollAlone) {
    expectCrashFor(approach({{"roll", -13}}), "the wings were rolled 13° left (limit 10°)", "roll", -13);
}

TEST_P(Landing, FailsOnSpeedAlone) {
    expectCrashFor(approach({{"velocity", Vec3(300, 0, -10)}, {"z", 5.2}}), "knots (limit 160 knots)", "knots", 178);
}

TEST_P(Landing, FailsOnSinkAlone) {
    expectCrashFor(approach({{"velocity", Vec3(220, 0, -45)}}), "ft/s (limit 35 ft/s)", "sink", 45);
}

TEST_P(Landing, FailsOnSlopeAlone) {
    expectCrashFor(approach({{"z", 8}}, 6), "the ground sloped 6° (limit 3°)", "slope", 6);
}

INSTANTIATE_TEST_SUITE_P(Aircraft, Landing,
                         testing::Combine(testing::Values(Surface::Terrain, Surface::Brush),
                                          testing::Values(FlightModel::Arcade, FlightModel::Aerodynamic)));

} // namespace
} // namespace trichord::test
