#pragma once

#include "core/base/result.h"
#include "editor/api/headless/registration.h"

#include <filesystem>
#include <string>

namespace trichord {

/// Rises whenever a plugin built for the previous number could misbehave.
constexpr int kPluginApiVersion = 1;

struct PluginDescriptor {
    std::string name;
    std::string version;
    std::int64_t apiVersion = kPluginApiVersion;
    /// Names of plugins that must start first.
    std::vector<std::string> dependencies;
};

class CoreContext;
class EditorContext;

/// One half of a plugin. It lives from `startup` until the program ends or the plugin fails.
template <typename Context>
class PluginHalf {
public:
    virtual ~PluginHalf() = default;

    /// After an error or an exception, whatever was kept is undone and the plugin is skipped.
    [[nodiscard]] virtual Result<> startup(Context& context) = 0;

    /// The host calls this before the destructor, so that no callback reaches a half-destroyed plugin.
    void unregisterAll() {
        while (!m_kept.empty()) {
            Registration last = std::move(m_kept.back());
            m_kept.pop_back();
            last.reset();
        }
    }

protected:
    /// Holds the registration for as long as the plugin runs.
    void keep(Registration registration) { m_kept.push_back(std::move(registration)); }

private:
    std::vector<Registration> m_kept;
};

/// The half without Qt, which the command line loads too.
using CorePlugin = PluginHalf<CoreContext>;
using EditorPlugin = PluginHalf<EditorContext>;

/// A plugin that has not been loaded yet, whether it is linked in or lies in a library. Either half may be absent.
struct PluginSource {
    template <typename Half>
    using Factory = std::function<Result<std::unique_ptr<Half>>()>;

    PluginDescriptor descriptor;
    /// The descriptor's file; empty for a plugin that is linked in.
    std::string file;
    Factory<CorePlugin> makeCore;
    Factory<EditorPlugin> makeEditor;
};

/// The source of a linked-in plugin that has only an editor half.
template <typename Plugin>
[[nodiscard]] PluginSource linkedPlugin(PluginDescriptor descriptor) {
    return {std::move(descriptor), {}, nullptr, [] { return std::unique_ptr<EditorPlugin>(new Plugin()); }};
}

} // namespace trichord

/// A plugin's library names its class with one of these, outside any namespace.
// NOLINTBEGIN(bugprone-macro-parentheses): they are definitions, not expressions.
#define TRICHORD_CORE_PLUGIN(Class)                                                                                    \
    extern "C" [[gnu::visibility("default")]] trichord::CorePlugin* trichordCreateCorePlugin() {                       \
        return new (Class);                                                                                            \
    }
#define TRICHORD_EDITOR_PLUGIN(Class)                                                                                  \
    extern "C" [[gnu::visibility("default")]] trichord::EditorPlugin* trichordCreateEditorPlugin() {                   \
        return new (Class);                                                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)
