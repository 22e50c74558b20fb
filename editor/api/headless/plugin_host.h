#pragma once

#include "editor/api/headless/plugin.h"

namespace trichord {

/// Starts plugins after their dependencies, and stops them in reverse order when it is destroyed.
class PluginHost {
public:
    /// Without an editor, only the halves without Qt are loaded.
    PluginHost(CoreContext& core, EditorContext* editor) : m_core(core), m_editor(editor) {}
    ~PluginHost();
    PluginHost(const PluginHost&) = delete;
    PluginHost& operator=(const PluginHost&) = delete;

    /// A plugin that is incompatible, lacks a dependency or fails to start gets a warning and is skipped.
    void start(std::vector<PluginSource> sources, Diagnostics& diagnostics);

    [[nodiscard]] bool isRunning(std::string_view name) const;

private:
    struct Running {
        PluginDescriptor descriptor;
        std::unique_ptr<CorePlugin> core;
        std::unique_ptr<EditorPlugin> editor;

        void stop();
    };

    Result<> startOne(const PluginSource& source);

    CoreContext& m_core;
    EditorContext* m_editor;
    std::vector<Running> m_running;
};

} // namespace trichord
