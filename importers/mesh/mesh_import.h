#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/model/level.h"
#include "importers/exchange/export_parts.h"

#include <filesystem>

namespace trichord {

constexpr std::size_t kMostImportedTriangles = 200'000;

struct MeshImportOptions {
    /// The mesh's units in one of ours. Nothing gives it its real size.
    std::optional<double> scale;
    /// The side of the texture that a material with no picture is aligned for.
    double texels = kAssumedTextureSide;
};

/// Fills each closed shell with brushes, and carves out those that face inwards. An open mesh is refused, with the
/// place of a hole.
[[nodiscard]] Result<Level> readMeshAsLevel(const std::filesystem::path& path, const MeshImportOptions& options,
                                            Diagnostics& diagnostics, const Progress& progress);

} // namespace trichord
