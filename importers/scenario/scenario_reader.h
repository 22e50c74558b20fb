#pragma once

#include "core/sim/scenario.h"
#include "importers/registry/formats.h"

#include <filesystem>

namespace trichord {

/// Reads a scenario, its level, and the nearest project above it. Keys that we do not know get a warning.
[[nodiscard]] Result<Scenario> readScenario(const std::filesystem::path& path, Diagnostics& diagnostics,
                                            const FormatRegistry& formats = {});

/// Reads what a scenario file holds, on a project and level that are already open. Errors begin with the key's path.
[[nodiscard]] Result<Scenario> scenarioFromRecord(const ValueRecord& record, const Project& project,
                                                  Diagnostics& diagnostics);

} // namespace trichord
