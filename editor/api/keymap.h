#pragma once

#include "editor/api/extensions.h"

namespace trichord {

/// The user's keys for the action in that keymap, or else its own.
[[nodiscard]] QList<QKeySequence> shortcutsOf(const Action& action, Keymap keymap);
/// Keeps them with the user's settings; nothing restores the action's own. Fire `Editing::optionsChanged` afterwards.
void rebind(const Action& action, Keymap keymap, const std::optional<QList<QKeySequence>>& shortcuts);

/// The keys of actions whose ids begin "level." or "mode." work only while a pane has the focus, so that the same keys
/// can type, copy and paste in a panel.
[[nodiscard]] bool hasPaneKeys(const Action& action);

} // namespace trichord
