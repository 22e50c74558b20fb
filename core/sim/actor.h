#pragma once

#include "core/model/level.h"
#include "core/model/rows.h"
#include "core/sim/guidance/judgement.h"
#include "core/sim/pose.h"
#include "core/sim/random.h"

namespace trichord {

using Nanoseconds = std::int64_t;
inline constexpr Nanoseconds kSecond = 1'000'000'000;

[[nodiscard]] constexpr double toSeconds(Nanoseconds time) {
    return static_cast<double>(time) / kSecond;
}
[[nodiscard]] Nanoseconds toNanoseconds(double seconds);

/// Once its actor is gone, an id finds nothing, even when the slot is used again.
struct ActorId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const ActorId&) const = default;
};

/// What a pilot holds. Axes run from -1 to 1; a button is down above 0.
struct Controls {
    double forward = 0;
    /// Positive is right.
    double side = 0;
    double vertical = 0;
    /// Positive lowers the nose.
    double pitch = 0;
    /// Positive turns right.
    double heading = 0;
    /// Positive lifts the right wing.
    double bank = 0;
    double afterburner = 0;
    double fire = 0;
    double fireSecondary = 0;
    /// Index into the ship's launchers.
    double weapon = 0;
};

struct ControlName {
    std::string_view name;
    double Controls::*member;
};
/// Every control, as scenarios spell it.
inline constexpr std::array<ControlName, 10> kControlNames{{
    {"forward", &Controls::forward},
    {"side", &Controls::side},
    {"vertical", &Controls::vertical},
    {"pitch", &Controls::pitch},
    {"heading", &Controls::heading},
    {"bank", &Controls::bank},
    {"afterburner", &Controls::afterburner},
    {"fire", &Controls::fire},
    {"fire_secondary", &Controls::fireSecondary},
    {"weapon", &Controls::weapon},
}};

struct ShipState {
    static constexpr double kFullTank = 5;

    Controls controls;
    /// The firing mode pressed since the last step, so that a tap shorter than a step still fires.
    std::optional<std::size_t> tappedMode;
    std::optional<Nanoseconds> lastShot;
    /// In angle units; already part of the orientation.
    double turnRoll = 0;
    /// Seconds of afterburner.
    double tank = kFullTank;
    double energy = 100;
    bool touchedWall = false;
};

/// All that a guidance law may remember. The meaning of `words` is the law's own.
struct GuidanceState {
    ActorId target;
    std::array<std::int64_t, 4> words{};
};

/// The evidence for explaining a miss. It has no effect on the flight.
struct Pursuit {
    /// The last target locked or, before any, the enemy that the shot was most nearly aimed at.
    ActorId quarry;
    std::string quarryName;
    double closestGap = std::numeric_limits<double>::infinity();
    bool everLocked = false;
    /// Why the lock was lost or, if there was none, the nearest that it came.
    std::optional<Judgement> refusal;
};

struct ShotState {
    ActorId shooter;
    GuidanceState guidance;
    bool burntOut = false;
    Pursuit pursuit;
    std::vector<Vec3> trail;
};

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

    ShipState ship;
    ShotState shot;

    [[nodiscard]] const ShipRow& shipRow() const { return static_cast<const ShipRow&>(*row); }
    [[nodiscard]] const RobotRow& robotRow() const { return static_cast<const RobotRow&>(*row); }
    [[nodiscard]] const ProjectileRow& projectileRow() const { return static_cast<const ProjectileRow&>(*row); }
    [[nodiscard]] double fullShields() const;
    [[nodiscard]] double shields() const { return fullShields() - damageTaken; }
};

/// The distance between centres, less both radii.
[[nodiscard]] double gapBetween(const Actor& a, const Actor& b);

} // namespace trichord
