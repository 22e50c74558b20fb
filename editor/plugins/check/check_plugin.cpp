#include "editor/plugins/built_in.h"
#include "editor/plugins/check/check_panel.h"
#include "editor/plugins/check/leak_guide.h"

#include <QAction>

namespace trichord {
namespace {

class CheckPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_check.emplace(context);
        m_guide.emplace(context);
        const auto follow = [this] { m_guide->follow(); };
        keep(context.docks.add(
            {.id = "check",
             .title = "Map Check",
             .area = DockArea::Bottom,
             .behind = "tables",
             .create = [this, &context, follow] { return makeCheckPanel(context, *m_check, follow); }}));
        keep(context.docks.add({.id = "check_badge", .area = DockArea::StatusBar, .create = [this, &context] {
                                    return makeCheckBadge(context, *m_check);
                                }}));
        keep(context.actions.add({.id = "check.run",
                                  .text = "Map Chec&k",
                                  .menu = "&Build",
                                  .section = 42,
                                  .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_K},
                                  .help = "List the level's problems. It also runs by itself after each edit",
                                  .run = [this, &context] {
                                      context.showDock("check");
                                      m_check->runNow();
                                  }}));
        keep(context.actions.add({.id = "check.follow_leak",
                                  .text = "Follow &Leak",
                                  .menu = "&Build",
                                  .section = 42,
                                  .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_L},
                                  .help = "Fly the camera along the leak's trail to the hole",
                                  .run = follow,
                                  .update = [this](QAction& action) { action.setEnabled(m_guide->leaks()); }}));
        return {};
    }

private:
    std::optional<LiveCheck> m_check;
    std::optional<LeakGuide> m_guide;
};

} // namespace

PluginSource checkPlugin() {
    return linkedPlugin<CheckPlugin>({"check", TRICHORD_VERSION});
}

} // namespace trichord
