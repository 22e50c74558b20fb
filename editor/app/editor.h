#pragma once

#include "editor/api/headless/plugin_host.h"
#include "editor/app/main_window.h"

namespace trichord {

/// Names the program, for its settings and its version.
void prepareApplication();

/// Refuses, with a reason, a display that cannot give OpenGL 3.3. Call it before making any window.
[[nodiscard]] Result<> chooseOpenGl();

/// The window, with the built-in plugins running, and then any others.
class Editor {
public:
    explicit Editor(std::vector<PluginSource> morePlugins = {});

    CoreContext core;
    EditorContext context{core};
    MainWindow window{context};
    /// Last, so that plugins stop while everything that they use still exists.
    PluginHost plugins{core, &context};
};

} // namespace trichord
