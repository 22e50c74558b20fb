#pragma once

#include "core/model/level.h"
#include "core/model/robot_row.h"
#include "core/model/ship_row.h"
#include "core/sim/aircraft/aircraft_state.h"
#include "core/sim/flight/ship_state.h"
#include "core/sim/pose.h"
#include "core/sim/random.h"
#include "core/sim/robots/mind.h"
#include "core/sim/weapons/weapon_state.h"

namespace trichord {

struct AircraftRow;

/// An aircraft is a ship.
enum class ActorKind : std::uint8_t { Ship, Robot, Shot };

/// Lengths are in level units.
struct Actor : Pose {
    ActorId id;
    ActorKind kind = ActorKind::Robot;
    std::string name;
    /// Of the type that `kind` implies. If the row leaves its table, the actor keeps the last version.
    std::shared_ptr<const Row> row;
    /// The level entity that placed it, if any.
    EntityId entity;
    /// Actors of different teams are enemies.
    std::int64_t team = 0;
    Nanoseconds born = 0;
    Random random;

    /// Before the last step.
    Pose previous;
    Vec3 velocity{0};
    /// Pitch, heading and bank, in angle units a second.
    Vec3 spin{0};
    double radius = 0;
    /// Kept in place of shields, so that editing a row's shields applies at once.
    double damageTaken = 0;

    ShotState shot;
    ShipState ship;
    AircraftState aircraft;
    Armament arms;
    Vitals vitals;
    Mind mind;

    /// Of a ship or a robot.
    [[nodiscard]] const ArmedRow& armedRow() const { return static_cast<const ArmedRow&>(*row); }
    [[nodiscard]] const ShipRow& shipRow() const { return static_cast<const ShipRow&>(*row); }
    [[nodiscard]] const RobotRow& robotRow() const { return static_cast<const RobotRow&>(*row); }
    [[nodiscard]] const ProjectileRow& projectileRow() const { return static_cast<const ProjectileRow&>(*row); }
    [[nodiscard]] bool isAircraft() const {
        return kind == ActorKind::Ship && shipRow().physics == ShipPhysics::Aircraft;
    }
    [[nodiscard]] const AircraftRow& aircraftRow() const;
    [[nodiscard]] double fullShields() const;
    [[nodiscard]] double shields() const { return fullShields() - damageTaken; }
};

/// The distance between centres, less both radii.
[[nodiscard]] double gapBetween(const Actor& a, const Actor& b);

} // namespace trichord
