#pragma once

#include "core/model/aircraft_row.h"
#include "core/sim/aircraft/instruments.h"
#include "core/terrain/terrain.h"
#include "tests/core/sim/sim_support.h"
#include "tests/support/results.h"

namespace trichord::test {

// From tables of units, apart from the simulation's own constants.
inline constexpr double kFeetASecondInAKnot = 1.68781;
inline constexpr double kFall = 32.174;

inline std::shared_ptr<const CollisionLevel> flatGround(const std::vector<Box>& solids = {}) {
    return onTerrain(boxes(solids), std::make_shared<Terrain>());
}

struct FlightStart {
    std::string row = "Mesa Jet";
    FlightModel model = FlightModel::Arcade;
    double knots = 200;
    double thrust = 0;
    Attitude attitude;
    Vec3 position{0, 0, 10000};
    bool onGround = false;
};

/// One aircraft, and its controls.
class TestFlight {
public:
    explicit TestFlight(const FlightStart& start, WorldSetup setup = {})
        : world(std::move(setup)),
          controls{
              .thrust = start.thrust, .gearUp = start.onGround ? 0.0 : 1.0, .flightModel = controlFor(start.model)},
          id(must(world.spawn({.row = start.row,
                               .pose = {start.position, orientationOf(start.attitude)},
                               .name = "pilot",
                               .aircraft = true,
                               .onGround = start.onGround,
                               .airspeed = start.knots,
                               .controls = controls}))) {}

    void step() {
        world.setControls(id, controls);
        world.step();
        std::ranges::move(world.takeEvents(), std::back_inserter(events));
    }
    /// Calls `pilot` before each step, while the aircraft lasts.
    void fly(double seconds, const std::function<void()>& pilot = {}) {
        for (const Nanoseconds end = world.time() + toNanoseconds(seconds); world.time() + 2 < end && alive();) {
            if (pilot) {
                pilot();
            }
            step();
        }
    }
    /// Works the stick so as to neither climb nor sink.
    void holdLevel() {
        const double path = 57.3 * actor().velocity.z / glm::length(actor().velocity);
        const double turning = 60 * (path - std::exchange(m_lastPath, path));
        controls.pitch = (3 * path + 2 * turning) / actor().aircraftRow().pitchRate;
    }

    [[nodiscard]] bool alive() const { return world.find(id) != nullptr; }
    [[nodiscard]] const Actor& actor() const {
        return alive() ? *world.find(id) : throw std::runtime_error("it is gone: " + story());
    }
    [[nodiscard]] FlightInstruments panel() const { return instrumentsOf(world, actor()); }
    [[nodiscard]] std::ptrdiff_t count(EventKind kind) const { return std::ranges::count(events, kind, &Event::kind); }
    [[nodiscard]] std::string story() const {
        std::string text;
        for (const Event& event : events) {
            text += describe(event) + '\n';
        }
        return text;
    }

    World world;
    Controls controls;
    ActorId id;
    std::vector<Event> events;

private:
    double m_lastPath = 0;
};

} // namespace trichord::test
