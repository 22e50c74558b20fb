#pragma once

#include "editor/api/headless/plugin.h"

// The plugins that are linked into the editor. None includes another's headers.
namespace trichord {

[[nodiscard]] PluginSource filesPlugin();
[[nodiscard]] PluginSource viewportPlugin();
[[nodiscard]] PluginSource outdoorsPlugin();
[[nodiscard]] PluginSource landscapePlugin();
[[nodiscard]] PluginSource selectPlugin();
[[nodiscard]] PluginSource keymapPlugin();
[[nodiscard]] PluginSource compilePlugin();
[[nodiscard]] PluginSource inspectPlugin();
[[nodiscard]] PluginSource enginePlugin();
[[nodiscard]] PluginSource outlinerPlugin();
[[nodiscard]] PluginSource detailsPlugin();
[[nodiscard]] PluginSource tablesPlugin();
[[nodiscard]] PluginSource logPlugin();
[[nodiscard]] PluginSource playPlugin();
[[nodiscard]] PluginSource timelinePlugin();
[[nodiscard]] PluginSource scenarioPlugin();
[[nodiscard]] PluginSource sweepPlugin();
[[nodiscard]] PluginSource contentPlugin();
[[nodiscard]] PluginSource rangePlugin();
[[nodiscard]] PluginSource checkPlugin();
[[nodiscard]] PluginSource historyPlugin();
[[nodiscard]] PluginSource prefabsPlugin();
[[nodiscard]] PluginSource walkPlugin();
[[nodiscard]] PluginSource texturesPlugin();
[[nodiscard]] PluginSource entitiesPlugin();
[[nodiscard]] PluginSource buildPlugin();
[[nodiscard]] PluginSource reshapePlugin();
[[nodiscard]] PluginSource exchangePlugin();
[[nodiscard]] PluginSource helpPlugin();

[[nodiscard]] inline std::vector<PluginSource> builtInPlugins() {
    return {filesPlugin(),    viewportPlugin(), selectPlugin(),   keymapPlugin(),    inspectPlugin(),  outlinerPlugin(),
            compilePlugin(),  detailsPlugin(),  tablesPlugin(),   exchangePlugin(),  logPlugin(),      playPlugin(),
            timelinePlugin(), scenarioPlugin(), sweepPlugin(),    enginePlugin(),    contentPlugin(),  rangePlugin(),
            checkPlugin(),    historyPlugin(),  prefabsPlugin(),  walkPlugin(),      texturesPlugin(), entitiesPlugin(),
            buildPlugin(),    reshapePlugin(),  outdoorsPlugin(), landscapePlugin(), helpPlugin()};
}

} // namespace trichord
