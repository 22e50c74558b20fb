#include "core/sim/aircraft/aircraft.h"

#include "core/sim/aircraft/aerodynamics.h"
#include "core/sim/aircraft/arcade.h"
#include "core/sim/aircraft/ground_contact.h"
#include "core/sim/aircraft/ground_roll.h"
#include "core/sim/aircraft/instruments.h"

#include <fmt/core.h>

namespace trichord {
namespace {

/// In seconds. A longer step is flown in stretches, so that a low step rate does not change how it handles.
constexpr double kLongestStretch = 1.0 / 50;
/// A shorter time in the air is a skip, and no take-off.
constexpr Nanoseconds kShortestFlight = kSecond;
/// In feet: how far down a start on the ground looks for it.
constexpr double kLongestDrop = 60000;

FlightModel modelChosen(const Actor& aircraft) {
    const double chosen = std::round(aircraft.ship.controls.flightModel);
    if (chosen < controlFor(FlightModel::Arcade)) {
        return aircraft.aircraftRow().flightModel;
    }
    return chosen < controlFor(FlightModel::Aerodynamic) ? FlightModel::Arcade : FlightModel::Aerodynamic;
}

/// The first step finds everything as the pilot has set it.
void followLevers(Airframe& frame, bool isFirst) {
    AircraftState& state = frame.state;
    const Controls& controls = frame.actor.ship.controls;
    const auto announce = [&](const char* message) {
        if (!isFirst) {
            frame.world.report(EventKind::Switched, frame.actor, message);
        }
    };
    state.engine += (std::clamp(controls.thrust / 100, 0.0, 1.0) - state.engine) *
                    (isFirst ? 1 : frame.shareSettled(frame.row.engineLag));
    if (const FlightModel model = modelChosen(frame.actor); std::exchange(state.model, model) != model) {
        state.stalled = false;
        announce(model == FlightModel::Arcade ? "switched to the arcade model" : "switched to the aerodynamic model");
    }
    const bool gearDown = controls.gearUp <= 0 || state.onGround || state.liftedAt >= 0;
    if (std::exchange(state.gearDown, gearDown) != gearDown) {
        announce(gearDown ? "lowered its gear" : "raised its gear");
    }
}

void noteTakeOff(Airframe& frame) {
    if (frame.state.liftedAt >= 0 && frame.world.time() - frame.state.liftedAt >= kShortestFlight) {
        frame.state.liftedAt = -1;
        const double knots = glm::length(frame.velocity()) / kKnot;
        frame.world.report(EventKind::TookOff, frame.actor, fmt::format("took off at {:.0f} knots", knots)).numbers = {
            {"knots", knots}};
    }
}

} // namespace

void launchAircraft(World& world, Actor& aircraft, const Spawn& spawn) {
    Airframe frame(world, aircraft, 0);
    const auto support = supportUnder(frame, spawn.onGround ? kLongestDrop * frame.foot : CollisionLevel::kSkin);
    if (support) {
        aircraft.orientation = Orientation::fromAngles(attitudeOf(aircraft.orientation).yaw);
        // Levelling may have raised the square.
        aircraft.position.z += supportUnder(frame, kLongestDrop * frame.foot).value_or(*support).rise;
        aircraft.previous = {aircraft.position, aircraft.orientation};
        aircraft.velocity.z = 0;
        frame.state.onGround = true;
        frame.state.groundNormal = support->normal;
    } else if (spawn.onGround) {
        world.report(EventKind::Problem, aircraft, "cannot start on the ground: there is none below it");
    }
    if (firstStrike(frame, aircraft)) {
        world.report(EventKind::Problem, aircraft,
                     fmt::format("has no room here: its bounding square is {:.0f} units wide. Move it, or lower its "
                                 "span and length or mesa_scale",
                                 2 * aircraft.radius));
    }
    aircraft.velocity += aircraft.orientation.forward * (spawn.airspeed * kKnot * frame.foot);
    followLevers(frame, true);
}

void flyAircraft(World& world, Actor& aircraft, double seconds) {
    const double stretches = std::ceil(seconds / kLongestStretch);
    Airframe frame(world, aircraft, seconds / stretches);
    for (int stretch = 0; stretch < stretches && !aircraft.ship.wrecked; ++stretch) {
        followLevers(frame, world.time() <= aircraft.born);
        if (frame.state.onGround) {
            rollOnGround(frame);
            continue;
        }
        noteTakeOff(frame);
        const Pose before = aircraft;
        frame.state.model == FlightModel::Arcade ? flyArcade(frame) : flyAerodynamic(frame);
        meetGround(frame, before);
    }
}

} // namespace trichord
