#pragma once

#include "core/model/level.h"

#include <QPixmap>

namespace trichord {

/// The brushes from above one corner, flat shaded, with a dot for each point entity.
[[nodiscard]] QPixmap prefabPicture(const Level& prefab, int pixels);

} // namespace trichord
