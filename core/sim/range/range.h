#pragma once

#include "core/sim/scenario.h"

// The firing range: a scenario made from nothing but a weapon's rows.
namespace trichord {

/// One way to fire a projectile.
struct RangeWeapon {
    /// Empty for a projectile that no launcher fires directly.
    std::string launcher;
    std::size_t mode = 0;
    std::string projectile;

    bool operator==(const RangeWeapon&) const = default;
};

/// Such as "Railgun, mode 2: Slug".
[[nodiscard]] std::string describe(const RangeWeapon& weapon);

/// A launcher's modes, or what fires a projectile, spam or damage, however many spawns lie between. The most direct
/// come first. Empty for a row that nothing uses, and for any other table.
[[nodiscard]] std::vector<RangeWeapon> weaponsUsing(const Tables& tables, std::string_view table, std::string_view row);
/// The weapon's mode, or plain timings for a lone projectile.
[[nodiscard]] FiringMode firingModeOf(const Tables& tables, const RangeWeapon& weapon);

enum class TargetMotion : std::uint8_t { Still, Crossing, Fleeing };

struct RangeSetup {
    RangeWeapon weapon;
    TargetMotion motion = TargetMotion::Still;
    /// A robot's row, which then moves as it likes and fights back. Empty means a dummy.
    std::string robot;
    /// Where the target is when the first shot is due: level units away, and degrees to the left of the aim.
    double distance = 400;
    double bearing = 0;
};

inline constexpr std::string_view kRangeTargetName = "Target";
/// When the trigger is pressed, in seconds.
inline constexpr double kRangeTriggerTime = 0.25;
/// The shooter is at the origin and faces +x, this far above a floor. In level units.
inline constexpr double kRangeHeight = 56;

/// The project's tables and rules, on `rangeLevel`.
[[nodiscard]] Result<Scenario> rangeScenario(const Project& project, const RangeSetup& setup);
[[nodiscard]] const std::shared_ptr<const CompiledLevel>& rangeLevel();

} // namespace trichord
