#include "editor/api/debugger.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/timeline/panels.h"

namespace trichord {
namespace {

class TimelinePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        const auto add = [&](Dock dock, QWidget* (*make)(EditorContext&)) {
            dock.create = [&context, make] { return make(context); };
            keep(context.docks.add(std::move(dock)));
        };
        add({.id = "timeline", .title = "Timeline", .area = DockArea::Bottom, .behind = "log"}, makeTimelinePanel);
        add({.id = "plots", .title = "Plots", .area = DockArea::Bottom, .behind = "log"}, makePlotsPanel);
        add({.id = "compare", .title = "Compare", .area = DockArea::Bottom, .behind = "log"}, makeComparePanel);
        add({.id = "events", .title = "Events", .behind = "outliner"}, makeEventsPanel);
        keep(debuggerOf(context).changed.connect([this, &context] { bringPanelsForward(context); }));
        return {};
    }

private:
    /// A run brings its panels forward, and the outliner comes back after it.
    void bringPanelsForward(EditorContext& context) {
        const bool shown = debuggerOf(context).shown();
        if (std::exchange(m_shown, shown) == shown) {
            return;
        }
        const auto isInView = [&](const char* id) {
            const auto* panel = context.window->findChild<QWidget*>(id);
            return panel != nullptr && !panel->visibleRegion().isEmpty();
        };
        if (shown) {
            m_hidOutliner = isInView("outliner");
            context.showDock("events");
            if (!isInView("plots") && !isInView("compare")) {
                context.showDock("timeline");
            }
        } else if (m_hidOutliner && isInView("events")) {
            context.showDock("outliner");
        }
    }

    bool m_shown = false;
    bool m_hidOutliner = false;
};

} // namespace

PluginSource timelinePlugin() {
    return linkedPlugin<TimelinePlugin>({"timeline", TRICHORD_VERSION, kPluginApiVersion, {"play", "log", "outliner"}});
}

} // namespace trichord
