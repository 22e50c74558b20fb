#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// The table that the table editor shows, whether or not a row is selected; else the first.
[[nodiscard]] std::string shownTableOf(const EditorContext& context);
/// For the table editor.
void noteShownTable(EditorContext& context, const std::string& name);

} // namespace trichord
