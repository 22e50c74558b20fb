#pragma once

#include "core/model/rules.h"
#include "core/model/tables.h"

// Figures that follow from weapon rows, for computed columns and timing strips. Lengths are in level units.
namespace trichord {

/// Downward, in level units a second squared.
[[nodiscard]] double gravityOf(GameUnits units, const Rules& rules);

/// Infinite if it arrives at once.
[[nodiscard]] double launchSpeedOf(const ProjectileRow& row, const Rules& rules);
/// Once thrust and drag have settled.
[[nodiscard]] double cruiseSpeedOf(const ProjectileRow& row, const Rules& rules);
/// How far it gets in open space before it expires. For one that falls, this is along the ground when fired level.
[[nodiscard]] double reachOf(const ProjectileRow& row, const Rules& rules);
/// The sustained rate, in degrees a second, by its law, its pilot or its spam. 0 if it cannot turn.
[[nodiscard]] double turnRateOf(const ProjectileRow& row, const Tables& tables);
/// Nothing if it cannot turn.
[[nodiscard]] std::optional<double> turnRadiusOf(const ProjectileRow& row, const Tables& tables, const Rules& rules);
/// With every pellet a direct hit at full charge, fire included; one with no impact damage counts its splash. What it
/// spawns is left out.
[[nodiscard]] double damagePerShotOf(const ProjectileRow& row, const Tables& tables);

/// From pressing the trigger to the first shot at full charge, in milliseconds.
[[nodiscard]] std::int64_t timeToFireOf(const FiringMode& mode);
/// Between such shots, fired as fast as they can be.
[[nodiscard]] std::int64_t cycleTimeOf(const FiringMode& mode);
/// A mode with no wait at all fires once a step, which is taken as 60 times a second.
[[nodiscard]] double shotsPerSecondOf(const FiringMode& mode);
/// Sustained. A fire counts once, since a new hit only prolongs it.
[[nodiscard]] double damagePerSecondOf(const FiringMode& mode, const Tables& tables);

enum class LauncherPhase : std::uint8_t { Ready, Switching, SpinUp, Charge, Recoil, Reload };
/// Such as "spin-up".
[[nodiscard]] std::string_view launcherPhaseName(LauncherPhase phase);

/// In milliseconds from the press of the trigger.
struct LauncherSpan {
    LauncherPhase phase = LauncherPhase::Ready;
    std::int64_t from = 0;
    std::int64_t to = 0;

    bool operator==(const LauncherSpan&) const = default;
};
/// The phases of one shot that take any time, in order. Recoil and reload both start at the shot.
[[nodiscard]] std::vector<LauncherSpan> timelineOf(const FiringMode& mode);

} // namespace trichord
