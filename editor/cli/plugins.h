#pragma once

#include "editor/api/headless/core_context.h"

namespace trichord {

/// The formats and guidance laws, with those of the plugins that the editor would load. The first call loads them.
[[nodiscard]] const CoreContext& extensions();

/// Names each plugin that was skipped.
[[nodiscard]] const Diagnostics& pluginWarnings();

} // namespace trichord
