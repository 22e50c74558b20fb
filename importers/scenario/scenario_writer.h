#pragma once

#include "core/sim/scenario.h"

#include <filesystem>

namespace trichord {

/// What a file at `path` would hold. Whatever has not changed keeps its order and spelling, and unknown keys stay.
/// `rows` and `rules` are the difference from `scenario.base`. `scenarioFromRecord` reads it back.
[[nodiscard]] ValueRecord scenarioRecord(const Scenario& scenario, const std::filesystem::path& path = {});

/// Replaces the file whole or not at all. Refuses a scenario whose level has never been saved.
[[nodiscard]] Result<> writeScenario(const Scenario& scenario, const std::filesystem::path& path);

/// The same, with `rows` and `rules` taken against the project on disk above `path`, so that the file replays exactly
/// even if the tables have unsaved edits. For recorded flights and the cells of a sweep.
[[nodiscard]] Result<> writeExactScenario(const Scenario& scenario, const std::filesystem::path& path);

/// The scenario on another snapshot of its project and level, with its own `rows` and `rules` laid over that.
[[nodiscard]] Result<Scenario> scenarioOnProject(const Scenario& scenario, const Project& project);

} // namespace trichord
