#include "editor/plugins/viewport/pane_menu.h"

#include <QAction>
#include <QMenu>

namespace trichord {
namespace {

/// In the TrenchBroom keymap a right click never takes a selection away.
void selectForMenu(EditorContext& context, const PanePointer& click) {
    const Editing& editing = context.editing;
    const Level& level = context.workspace.level();
    const Selection& selection = context.workspace.selection();
    const std::optional<ObjectHit> hit = editing.hitAt(click);
    if (!hit || (!selection.empty() && editing.options().keymap == Keymap::TrenchBroom) ||
        isSelected(withContents(level, selection), hit->object) ||
        selection.faces.contains({hit->object.brush, hit->face})) {
        return;
    }
    Selection clicked;
    addToSelection(clicked, editing.scope().selectable(level, hit->object));
    context.workspace.select(std::move(clicked));
}

} // namespace

QMenu* newPaneMenu(EditorContext& context, const PanePointer& click) {
    selectForMenu(context, click);
    auto* menu = new QMenu(click.pane->widget);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto actions = context.actions.items();
    std::ranges::stable_sort(actions, {}, [](const auto& action) { return action->section; });
    const Action* last = nullptr;
    for (const auto& action : actions) {
        auto* shown = action->inContextMenu ? context.window->findChild<QAction*>(action->id) : nullptr;
        if (shown == nullptr || !shown->isEnabled()) {
            continue;
        }
        if (last != nullptr && last->menu != action->menu) {
            menu->addSeparator();
        }
        last = action.get();
        menu->addAction(shown);
    }
    return menu;
}

} // namespace trichord
