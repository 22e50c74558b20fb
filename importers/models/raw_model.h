#pragma once

#include "core/model/model_asset.h"

#include <optional>

namespace trichord {

/// A texture inside a model file.
struct EmbeddedTexture {
    std::string name;
    /// 0 if `bytes` is an image file. Otherwise they are rows of RGBA.
    std::int32_t width = 0;
    std::string bytes;
};

/// What the reader program hands back: geometry and materials, with no texture decoded.
struct RawModel {
    /// If it is not empty, nothing else counts.
    std::string error;
    ModelAsset asset;
    std::vector<EmbeddedTexture> embedded;
    /// The other files that were read, such as an OBJ's materials, and those that were asked for in vain.
    std::vector<std::string> companions;
    std::vector<std::string> missing;
};

/// For a pipe between two programs of one build.
[[nodiscard]] std::string packRawModel(RawModel model);
[[nodiscard]] std::optional<RawModel> unpackRawModel(std::string_view bytes);

} // namespace trichord
