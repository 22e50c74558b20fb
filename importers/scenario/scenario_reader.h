#pragma once

#include "core/sim/scenario.h"
#include "importers/registry/formats.h"

#include <filesystem>

namespace trichord {

/// Reads a scenario, its level, and the nearest project above it. Keys that we do not know get a warning.
[[nodiscard]] Result<Scenario> readScenario(const std::filesystem::path& path, Diagnostics& diagnostics,
                                            const FormatRegistry& formats = {});

} // namespace trichord
