#include "editor/app/editor.h"

#include "editor/app/plugin_list.h"
#include "editor/plugins/built_in.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace trichord {

void prepareApplication() {
    QCoreApplication::setOrganizationName("trichord");
    QCoreApplication::setApplicationName("trichord-editor");
    QCoreApplication::setApplicationVersion(TRICHORD_VERSION);
}

Result<> chooseOpenGl() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    QOpenGLContext probe;
    probe.setFormat(format);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    if (!probe.create() || probe.format().version() < std::pair(3, 3) || !probe.makeCurrent(&surface)) {
        return fail("the editor needs OpenGL 3.3, which this display does not offer; install or update the graphics "
                    "driver (Mesa's software renderer will do)");
    }
    QSurfaceFormat::setDefaultFormat(format);
    return {};
}

Editor::Editor(std::vector<PluginSource> morePlugins) {
    std::vector<PluginSource> sources = builtInPlugins();
    std::ranges::move(morePlugins, std::back_inserter(sources));
    sources.push_back(pluginListPlugin(plugins, sources));
    Diagnostics diagnostics;
    plugins.start(std::move(sources), diagnostics);
    context.log.add(kPluginsLogSource, diagnostics);
    window.restoreLayout();
}

} // namespace trichord
