#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/outliner/outliner_rows.h"

class QMenu;

namespace trichord {

/// What a right click on a row offers. `rename` starts editing its name.
void fillOutlinerMenu(QMenu& menu, EditorContext& context, RowKey row, const std::function<void()>& rename);

} // namespace trichord
