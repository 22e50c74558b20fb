#pragma once

#include "core/model/model_asset.h"

#include <QImage>

namespace trichord {

/// A picture of the model from ahead, to its left and above, on a clear ground. It needs no OpenGL, so a worker can
/// make it.
[[nodiscard]] QImage modelThumbnail(const ModelAsset& asset, const Vec3& rowColour = {0.55, 0.65, 0.8});

} // namespace trichord
