#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// The qualities last chosen in the Build panel, in any run.
[[nodiscard]] BuildSettings savedBuildSettings();

/// Qualities, stage times, the verdict and BSP29's limits. It calls `compile` after it has changed the settings.
[[nodiscard]] QWidget* makeBuildPanel(EditorContext& context, std::function<void()> compile);

} // namespace trichord
