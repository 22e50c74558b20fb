#include "editor/api/headless/plugin_host.h"

#include <fmt/format.h>

namespace trichord {
namespace {

template <typename Context>
Result<> startHalf(const PluginSource::Factory<PluginHalf<Context>>& make, Context* context,
                   std::unique_ptr<PluginHalf<Context>>& half) {
    if (!make || context == nullptr) {
        return {};
    }
    try {
        auto made = make();
        if (!made) {
            return fail(made.error());
        }
        half = std::move(*made);
        return half->startup(*context);
    } catch (const std::exception& error) {
        return fail(error.what());
    } catch (...) {
        return fail("it threw an exception while starting");
    }
}

template <typename Half>
void stopHalf(std::unique_ptr<Half>& half) {
    if (half) {
        half->unregisterAll();
        half.reset();
    }
}

} // namespace

void PluginHost::Running::stop() {
    stopHalf(editor);
    stopHalf(core);
}

PluginHost::~PluginHost() {
    for (; !m_running.empty(); m_running.pop_back()) {
        m_running.back().stop();
    }
}

bool PluginHost::isRunning(std::string_view name) const {
    return std::ranges::any_of(m_running, [&](const Running& plugin) { return plugin.descriptor.name == name; });
}

void PluginHost::start(std::vector<PluginSource> sources, Diagnostics& diagnostics) {
    const auto isWaiting = [&](const std::string& name) {
        return std::ranges::any_of(sources, [&](const PluginSource& other) { return other.descriptor.name == name; });
    };
    // What the editor half needs is built into the editor, and is of no concern to a program without one.
    for (PluginSource& source : sources) {
        if (m_editor == nullptr && source.makeEditor) {
            std::erase_if(source.descriptor.dependencies, std::not_fn(isWaiting));
        }
    }
    while (!sources.empty()) {
        auto next = std::ranges::find_if(sources, [&](const PluginSource& source) {
            return std::ranges::none_of(source.descriptor.dependencies, isWaiting);
        });
        if (next == sources.end()) {
            // The rest wait on one another; each in turn fails for want of a dependency.
            next = sources.begin();
        }
        if (const Result<> started = startOne(*next); !started) {
            diagnostics.push_back(
                {Severity::Warning,
                 fmt::format("plugin \"{}\" was skipped: {}", next->descriptor.name, started.error().message),
                 {next->file}});
        }
        sources.erase(next);
    }
}

Result<> PluginHost::startOne(const PluginSource& source) {
    const PluginDescriptor& descriptor = source.descriptor;
    if (descriptor.apiVersion != kPluginApiVersion) {
        return fail(fmt::format("it was built for plugin API {} and this program has API {}; rebuild it",
                                descriptor.apiVersion, kPluginApiVersion));
    }
    if (isRunning(descriptor.name)) {
        return fail("another plugin of that name is running");
    }
    for (const std::string& dependency : descriptor.dependencies) {
        if (!isRunning(dependency)) {
            return fail(fmt::format("it needs plugin \"{}\", which is missing or did not start", dependency));
        }
    }
    Running plugin{descriptor, nullptr, nullptr};
    Result<> started = startHalf(source.makeCore, &m_core, plugin.core);
    if (started) {
        started = startHalf(source.makeEditor, m_editor, plugin.editor);
    }
    if (started) {
        m_running.push_back(std::move(plugin));
    } else {
        plugin.stop();
    }
    return started;
}

} // namespace trichord
