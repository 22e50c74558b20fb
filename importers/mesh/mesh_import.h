#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/model_asset.h"

#include <filesystem>

namespace trichord {

constexpr std::size_t kMostImportedTriangles = 200'000;

/// Fills each closed shell with brushes, and carves out those that face inwards. An open mesh is refused, with the
/// place of a hole. `scale` is the mesh's units in one of ours.
[[nodiscard]] Result<Level> levelFromMesh(const ModelAsset& asset, const std::string& file, double scale,
                                          Diagnostics& diagnostics, const Progress& progress);
[[nodiscard]] Result<Level> readMeshAsLevel(const std::filesystem::path& path, double scale, Diagnostics& diagnostics,
                                            const Progress& progress);

} // namespace trichord
