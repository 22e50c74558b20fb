#pragma once

#include "editor/plugins/sweep/sweeper.h"

namespace trichord {

[[nodiscard]] QWidget* makeSweepPanel(EditorContext& context, Sweeper& sweeper);

} // namespace trichord
