#include "editor/plugins/outliner/outliner_menu.h"

#include "core/authoring/csg_order.h"
#include "core/authoring/organise.h"
#include "editor/plugins/outliner/organise_commands.h"

#include <QMenu>

namespace trichord {
namespace {

void addLayerItems(QMenu& menu, EditorContext& context, EntityId layer, const Entity& entity) {
    menu.addAction("Make Current", &menu, [&context, layer] { makeCurrentLayer(context, layer); });
    QAction* omit = menu.addAction("Omit from Export", &menu, [&context, layer](bool on) {
        arrangeLevel(context, on ? "Omit layer" : "Include layer",
                     [&](Level& level) { return setLayerFlag(level, layer, kLayerOmitted, on); });
    });
    omit->setCheckable(true);
    omit->setChecked(entity.get(kLayerOmitted) == "1");
    if (isLayer(entity)) {
        menu.addAction("Remove Layer, Keep Contents", &menu, [&context, layer] {
            arrangeLevel(context, "Remove layer", [&](Level& level) { return removeLayer(level, layer); });
        });
    }
}

void addGroupItems(QMenu& menu, EditorContext& context, EntityId group) {
    const bool isOpen = context.editing.scope().openGroup == group;
    menu.addAction(isOpen ? "Close Group" : "Open Group", &menu, [&context, group, isOpen] {
        EditScope scope = context.editing.scope();
        if (isOpen) {
            scope.closeGroup(context.workspace.level());
        } else {
            scope.openGroup = group;
        }
        context.editing.setScope(std::move(scope));
        context.workspace.select(isOpen ? Selection{.entities = {group}} : Selection());
    });
}

} // namespace

void fillOutlinerMenu(QMenu& menu, EditorContext& context, RowKey row, const std::function<void()>& rename) {
    const EntityId id = row.object().entity;
    const Entity* entity = context.workspace.level().entities.find(id);
    if (entity != nullptr && (isLayer(*entity) || isGroup(*entity))) {
        menu.addAction("Rename\tF2", &menu, rename);
    }
    if (entity != nullptr && isGroup(*entity)) {
        addGroupItems(menu, context, id);
    } else if (entity != nullptr && isContainer(*entity)) {
        addLayerItems(menu, context, id, *entity);
    } else if (entity != nullptr && csgOrderOf(*entity)) {
        for (const Reorder move : {Reorder::First, Reorder::Last}) {
            menu.addAction(move == Reorder::First ? "Apply First" : "Apply Last", &menu, [&context, id, move] {
                arrangeLevel(context, "Reorder",
                             [&](Level& level) { return reorderSelection(level, {.entities = {id}}, move); });
            });
        }
    }
    menu.addSeparator();
    for (const auto& action : context.actions.items()) {
        if (action->id.startsWith("organise.") || action->id == "prefabs.save") {
            menu.addAction(context.window->findChild<QAction*>(action->id));
        }
    }
}

} // namespace trichord
