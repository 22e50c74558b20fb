#pragma once

#include "core/base/progress.h"
#include "core/model/model_asset.h"

#include <filesystem>

namespace trichord {

inline constexpr std::array<std::string_view, 8> kModelExtensions{".3ds", ".obj", ".gltf", ".glb",
                                                                  ".fbx", ".md2", ".md3",  ".mdl"};

/// By its extension.
[[nodiscard]] bool isModelFile(const std::filesystem::path& file);

struct LoadedModel {
    /// Null if it could not be read; `diagnostics` then has the error.
    std::shared_ptr<const ModelAsset> asset;
    /// A texture that is missing or damaged is a warning.
    Diagnostics diagnostics;
    /// The model's own, then every other that was read: materials, buffers, skins and textures.
    std::vector<std::filesystem::path> files;
};

/// `written` is a built-in model's name, a `gameModelName`, or a path from `folder`, in any case and with either slash.
/// Any thread may call it.
[[nodiscard]] LoadedModel loadModel(std::string_view written, const std::filesystem::path& folder,
                                    const Progress& progress = {});

} // namespace trichord
