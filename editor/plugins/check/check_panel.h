#pragma once

#include "editor/plugins/check/live_check.h"

namespace trichord {

/// The findings, each of which can be clicked to go there and, where it has a fix, fixed.
[[nodiscard]] QWidget* makeCheckPanel(EditorContext& context, LiveCheck& check, std::function<void()> followLeak);
/// A summary for the status bar, which brings the panel forward.
[[nodiscard]] QWidget* makeCheckBadge(EditorContext& context, LiveCheck& check);

} // namespace trichord
