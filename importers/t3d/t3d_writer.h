#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/texture.h"

namespace trichord {

enum class T3dDialect : std::uint8_t { Classic, Unreal5 };

struct T3dOptions {
    T3dDialect dialect = T3dDialect::Classic;
    /// Unreal's units in one of ours.
    double scale = 1;
    /// False for the clipboard, which gets neither the background nor the builder brush.
    bool wholeLevel = true;
};

/// 1 for the classic dialect, and centimetres for Unreal 5.
[[nodiscard]] double usualScaleOf(T3dDialect dialect);

/// The brushes in CSG order, then the entities. The textures give only their sizes, which Unreal 5 needs.
[[nodiscard]] Result<std::string> formatT3d(const Level& level, const TextureSet& textures, const T3dOptions& options,
                                            Diagnostics& diagnostics);

} // namespace trichord
