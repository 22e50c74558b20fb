#include "editor/cli/plugins.h"

#include "editor/api/headless/plugin_files.h"
#include "editor/api/headless/plugin_host.h"

namespace trichord {
namespace {

struct LoadedPlugins {
    LoadedPlugins() { host.start(findPlugins(pluginFolders(), warnings), warnings); }

    CoreContext context;
    Diagnostics warnings;
    PluginHost host{context, nullptr};
};

const LoadedPlugins& loaded() {
    static const LoadedPlugins kLoaded;
    return kLoaded;
}

} // namespace

const CoreContext& extensions() {
    return loaded().context;
}

const Diagnostics& pluginWarnings() {
    return loaded().warnings;
}

} // namespace trichord
