#pragma once

#include "core/base/result.h"
#include "importers/bsp/bsp_writer.h"

#include <filesystem>

namespace trichord {

/// Writes the `.bsp`, and beside it a `.lit` for coloured light, and a `.prt` for a sealed level or a `.pts` for a
/// leaking one. Whichever of those is left over from an earlier compile is removed. Each file is replaced whole or not
/// at all.
[[nodiscard]] Result<BspFormat> writeCompiledFiles(const std::filesystem::path& bspPath, const CompiledLevel& level,
                                                   const TextureSet& textures, const BspOptions& options,
                                                   Diagnostics& diagnostics);

} // namespace trichord
