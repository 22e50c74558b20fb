#pragma once

#include "editor/api/headless/plugin_host.h"

namespace trichord {

/// Whatever is logged under this source says why a plugin is not running.
inline constexpr const char* kPluginsLogSource = "Plugins";

/// Adds Edit > Plugins, which lists those of `sources` that `host` runs, and what was skipped and why.
[[nodiscard]] PluginSource pluginListPlugin(const PluginHost& host, const std::vector<PluginSource>& sources);

} // namespace trichord
