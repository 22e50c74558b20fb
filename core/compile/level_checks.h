#pragma once

#include "core/compile/level_export.h"

namespace trichord {

/// Warnings about what compiles, but would not look, load or play as its author meant.
[[nodiscard]] Diagnostics checkCompiledLevel(const Level& level, const ExportedLevel& exported,
                                             const CompiledLevel& compiled);

} // namespace trichord
