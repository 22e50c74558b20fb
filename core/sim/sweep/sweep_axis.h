#pragma once

#include "core/sim/scenario.h"

namespace trichord {

/// Sets one thing in a scenario from text. A path is one of:
/// - `TABLE.ROW.FIELD`, `rules.FIELD` or `scenario.KEY`;
/// - `actors.NAME.KEY`, where NAME may also be an index from 0, and KEY may also be `x`, `y`, `z` or `launcher`, which
///   gives a ship that launcher alone, with full ammunition.
[[nodiscard]] Result<> assignInScenario(Scenario& scenario, std::string_view path, const std::string& value);

/// One thing that a sweep varies.
struct SweepAxis {
    std::string path;
    /// As `assignInScenario` takes them, and as labels show them.
    std::vector<std::string> values;
};

/// `steps` evenly spaced values, both ends included. The ends may have a unit, as in "20deg", and are then spaced in
/// that unit. A whole-number field gets rounded values. Every value is tried on the scenario.
[[nodiscard]] Result<SweepAxis> rangeAxis(const Scenario& scenario, const std::string& path, std::string_view from,
                                          std::string_view to, std::size_t steps);

/// Whether it has the form that `parseSweepAxis` reads, whatever it names.
[[nodiscard]] bool hasSweepAxisForm(std::string_view text);
/// "PATH=FROM:TO:STEPS" or "PATH=A,B,C". For an actor's `ship`, `robot` or `launcher`, "PATH=*" takes every row.
[[nodiscard]] Result<SweepAxis> parseSweepAxis(const Scenario& scenario, std::string_view text);

/// The index among the scenario's actors of its shooter, and of its first target.
[[nodiscard]] Result<std::size_t> shooterIndex(const Scenario& scenario);
[[nodiscard]] Result<std::size_t> targetIndex(const Scenario& scenario);

/// Every launcher on the shooter, against every robot that can be a target in the target's place.
[[nodiscard]] Result<std::vector<SweepAxis>> weaponRobotAxes(const Scenario& scenario);

} // namespace trichord
