#pragma once

#include "editor/api/editor_context.h"

class QMenu;

namespace trichord {

/// The commands that apply after a right click, which may first select what was clicked. It deletes itself on closing.
[[nodiscard]] QMenu* newPaneMenu(EditorContext& context, const PanePointer& click);

} // namespace trichord
