#include "editor/plugins/outliner/organise_commands.h"

#include "core/authoring/copying.h"
#include "core/authoring/csg_order.h"
#include "core/authoring/linked_groups.h"
#include "core/authoring/organise.h"
#include "core/authoring/transform.h"

#include <QAction>

namespace trichord {
namespace {

std::string freeContainerName(const Level& level, const std::string& stem) {
    std::set<std::string_view> taken;
    level.entities.forEach([&](EntityId, const Entity& entity) { taken.insert(entity.get("_tb_name")); });
    int number = 1;
    while (taken.contains(stem + std::to_string(number))) {
        ++number;
    }
    return stem + std::to_string(number);
}

/// The twin goes beside its original, where it can be seen.
Result<Selection> linkedTwinBeside(Level& level, const Selection& selection, double grid) {
    const double width = selectionBounds(level, selection).size().y;
    const Vec3 aside{0, std::isfinite(width) ? std::ceil(width / grid + 1) * grid : 0, 0};
    return duplicateLinked(level, selection).and_then([&](const Selection& twins) {
        return transformSelection(level, twins, Affine::translation(aside)).map([&](const auto&) { return twins; });
    });
}

} // namespace

bool organiseLevel(EditorContext& context, std::string label, FunctionRef<Result<Selection>(Level&)> change) {
    Selection result;
    const bool done = arrangeLevel(context, std::move(label), [&](Level& level) {
        return change(level).map([&](Selection made) { result = std::move(made); });
    });
    if (done) {
        context.workspace.select(std::move(result));
    }
    return done;
}

bool arrangeLevel(EditorContext& context, std::string label, FunctionRef<Result<>(Level&)> change) {
    return context.editing.report(
        context.workspace.document().edit(std::move(label), [&](Project& draft) { return change(draft.level); }));
}

EntityId addNumberedLayer(EditorContext& context) {
    EntityId added;
    arrangeLevel(context, "New layer", [&](Level& level) {
        return addLayer(level, freeContainerName(level, "Layer ")).map([&](EntityId id) { added = id; });
    });
    makeCurrentLayer(context, added);
    return added;
}

void makeCurrentLayer(EditorContext& context, EntityId layer) {
    EditScope scope = context.editing.scope();
    scope.currentLayer = layer;
    scope.openGroup = {};
    context.editing.setScope(std::move(scope));
}

void toggleHiddenOrLocked(EditorContext& context, const ObjectRef& object, bool hiding) {
    Workspace& workspace = context.workspace;
    const Level level = workspace.level();
    EditScope scope = context.editing.scope();
    const auto isOn = [&] { return hiding ? scope.hides(level, object) : scope.locks(level, object); };
    const bool wasOn = isOn();
    Selection& marked = hiding ? scope.hidden : scope.locked;
    Selection own;
    addToSelection(own, object);
    if (wasOn) {
        const Selection held = withContents(level, own);
        std::erase_if(marked.entities, [&](EntityId id) { return id == object.entity || held.entities.contains(id); });
        std::erase_if(marked.brushes, [&](BrushId id) { return held.brushes.contains(id); });
    }
    if (isLayerRow(level, RowKey::of(object))) {
        const char* label = hiding ? (wasOn ? "Show layer" : "Hide layer") : (wasOn ? "Unlock layer" : "Lock layer");
        arrangeLevel(context, label, [&](Level& draft) {
            return setLayerFlag(draft, object.entity, hiding ? kLayerHidden : kLayerLocked, !wasOn);
        });
    } else if (!wasOn) {
        addToSelection(marked, object);
    } else if (isOn()) {
        context.editing.say(hiding ? "Its layer or group is hidden; show that"
                                   : "Its layer or group is locked, or another group is open");
    }
    context.editing.setScope(std::move(scope));
}

void moveSelectionToRow(EditorContext& context, RowKey row) {
    const Level& shown = context.workspace.level();
    const Brush* brush = shown.brushes.find(row.object().brush);
    const EntityId container = containerOfOwner(shown, brush != nullptr ? brush->owner : EntityId{row.id});
    const Selection selection = context.workspace.selection();
    arrangeLevel(context, "Move to " + nameOfRow(shown, OutlinerView::Layers, RowKey::of({container})).toStdString(),
                 [&](Level& level) { return moveToContainer(level, selection, container); });
    context.editing.setScope(context.editing.scope());
}

void reorderBeforeRow(EditorContext& context, OutlinerView view, RowKey row) {
    const Selection selection = context.workspace.selection();
    if (view == OutlinerView::CsgOrder) {
        arrangeLevel(context, "Reorder", [&](Level& level) {
            const EntityId other = row.id != 0 ? EntityId{row.id} : level.worldspawn();
            return row == RowKey() ? reorderSelection(level, selection, Reorder::Last)
                                   : reorderBefore(level, selection, other);
        });
    } else if (selection.entities.size() == 1) {
        arrangeLevel(context, "Move layer", [&](Level& level) {
            const std::vector<EntityId> layers = layersOf(level);
            const auto from = std::ranges::find(layers, *selection.entities.begin());
            const auto to = std::ranges::find(layers, EntityId{row.id});
            return shiftLayer(level, *selection.entities.begin(), static_cast<int>(to - from) - (to > from ? 1 : 0));
        });
    }
}

std::vector<Action> organiseActions(EditorContext& context) {
    const auto needsObjects = [&context](QAction& action) {
        const Selection& selection = context.workspace.selection();
        action.setEnabled(!context.inGameView() && !(selection.entities.empty() && selection.brushes.empty()));
    };
    const auto needsGroup = [&context](QAction& action) {
        action.setEnabled(!context.inGameView() &&
                          std::ranges::any_of(context.workspace.selection().entities, [&](EntityId id) {
                              return isGroup(*context.workspace.level().entities.find(id));
                          }));
    };
    const auto selecting = [&context](const char* label, auto change) {
        return [&context, label, change] {
            organiseLevel(context, label, [&](Level& level) { return change(level, context.workspace.selection()); });
        };
    };
    const auto arranging = [&context](const char* label, auto change) {
        return [&context, label, change] {
            arrangeLevel(context, label, [&](Level& level) { return change(level, context.workspace.selection()); });
        };
    };
    std::vector<Action> actions = {
        {.id = "organise.group",
         .text = "&Group",
         .shortcuts = {Qt::CTRL | Qt::Key_G},
         .help = "Make the selection one object",
         .run = selecting("Group",
                          [](Level& level, const Selection& selection) {
                              return groupSelection(level, selection, freeContainerName(level, "Group "))
                                  .map([](EntityId group) { return Selection{.entities = {group}}; });
                          }),
         .update = needsObjects},
        {.id = "organise.ungroup",
         .text = "&Ungroup",
         .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_G},
         .help = "Dissolve the selected groups",
         .run = selecting("Ungroup", ungroupSelection),
         .update = needsGroup},
        {.id = "organise.link",
         .text = "&Linked Duplicate",
         .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
         .help = "Copy the selected groups, so that an edit inside one shows in all",
         .run = selecting("Linked duplicate",
                          [&](Level& level, const Selection& selection) {
                              return linkedTwinBeside(level, selection, context.editing.options().grid);
                          }),
         .update = needsGroup},
        {.id = "organise.unlink",
         .text = "Unlin&k",
         .help = "Stop the selected groups from following their copies",
         .run = arranging("Unlink", unlinkGroups),
         .update = needsGroup},
        {.id = "organise.new_layer",
         .text = "&New Layer",
         .help = "Add a layer, and make it the one that new things go in",
         .run = [&context] { addNumberedLayer(context); }},
        {.id = "organise.to_layer",
         .text = "&Move to Current Layer",
         .help = "Move the selection into the open group or the current layer",
         .run = arranging("Move to the current layer",
                          [&](Level& level, const Selection& selection) {
                              return moveToContainer(level, selection, context.editing.scope().container(level));
                          }),
         .update = needsObjects}};
    for (Action& action : actions) {
        action.menu = "&Edit";
        action.section = 27;
        action.submenu = "&Organise";
        action.inContextMenu = action.id.endsWith("group");
    }
    return actions;
}

} // namespace trichord
