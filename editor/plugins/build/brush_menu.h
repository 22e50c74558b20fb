#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// The commands that change the selected brushes at a stroke.
[[nodiscard]] std::vector<Action> brushCommands(EditorContext& context);

} // namespace trichord
