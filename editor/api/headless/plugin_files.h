#pragma once

#include "editor/api/headless/plugin.h"

namespace trichord {

/// Reads a `.plugin.json` descriptor. No code is loaded until one of the source's factories is called.
[[nodiscard]] Result<PluginSource> readPluginDescriptor(const std::filesystem::path& file);

/// Every `*.plugin.json` in the folders, in order of folder and then of name.
[[nodiscard]] std::vector<PluginSource> findPlugins(const std::vector<std::filesystem::path>& folders,
                                                    Diagnostics& diagnostics);

/// `trichord/plugins` in the user's data folder. It need not exist, and is empty for a user without a home.
[[nodiscard]] std::filesystem::path userPluginFolder();

/// The folders listed in `TRICHORD_PLUGIN_PATH`, and then the user's if it exists.
[[nodiscard]] std::vector<std::filesystem::path> pluginFolders();

} // namespace trichord
