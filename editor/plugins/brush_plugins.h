#pragma once

#include "editor/api/headless/plugin.h"

// The built-in plugins that make and reshape brushes.
namespace trichord {

[[nodiscard]] PluginSource buildPlugin();
[[nodiscard]] PluginSource reshapePlugin();

} // namespace trichord
