#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

inline constexpr std::string_view kZoneLumpName = "TRICHORD_ZONES";

/// The body of the BSPX lump that docs/visibility.md lays out. Empty unless the level is sealed and has authored zones.
[[nodiscard]] std::string formatZoneLump(const CompiledLevel& level);

} // namespace trichord
