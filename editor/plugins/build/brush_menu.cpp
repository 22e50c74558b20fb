#include "editor/plugins/build/brush_menu.h"

#include "core/authoring/csg_order.h"
#include "core/authoring/organise.h"
#include "core/authoring/reshape.h"
#include "core/authoring/selecting.h"
#include "editor/api/brush_tool.h"

#include <QAction>
#include <QInputDialog>
#include <QSettings>

namespace trichord {
namespace {

using BrushChange = std::function<Result<Selection>(Level&, const Selection&)>;

struct BrushCommand {
    const char* id;
    const char* text;
    int section;
    const char* keys;
    const char* help;
    BrushChange change;
    bool inContextMenu = false;
};

bool brushSubtracts(const Level& level, BrushId id) {
    return isSubtractive(*level.entities.find(level.brushes.find(id)->owner));
}

/// Entities that only held the brushes may be gone afterwards, so the brushes stand in for them.
Result<Selection> keepingBrushes(Level& level, const Selection& selection, FunctionRef<Result<>()> change) {
    const std::set<BrushId> brushes = withContents(level, selection).brushes;
    return change().map([&] {
        Selection kept = selection;
        kept.prune(level);
        return kept == selection ? kept : Selection{.brushes = brushes};
    });
}

Result<Selection> switchOperation(Level& level, const Selection& selection) {
    const bool allSubtract = std::ranges::all_of(withContents(level, selection).brushes,
                                                 [&](BrushId id) { return brushSubtracts(level, id); });
    return keepingBrushes(level, selection, [&] {
        return setOperation(level, selection, allSubtract ? CsgOperation::Add : CsgOperation::Subtract);
    });
}

BrushChange reordering(Reorder move) {
    return [move](Level& level, const Selection& selection) {
        return keepingBrushes(level, selection, [&] { return reorderSelection(level, selection, move); });
    };
}

Result<Selection> cutFromOthers(const EditorContext& context, Level& level, const Selection& selection) {
    const Selection touching =
        selectByBrushes(context.editing.index(), context.editing.scope(), selection, Enclosure::Touching);
    std::set<BrushId> targets = withContents(level, touching).brushes;
    // Cutting the room that the brush stands in would leave rock in its place.
    std::erase_if(targets, [&](BrushId id) { return brushSubtracts(level, id); });
    return subtractSelection(level, selection, targets);
}

void askToHollow(EditorContext& context) {
    constexpr const char* kLastThickness = "editing/hollow_thickness";
    bool accepted = false;
    const double thickness = QInputDialog::getDouble(
        context.window, "Hollow",
        "Wall thickness:", QSettings().value(kLastThickness, context.editing.options().grid).toDouble(), kFinestGrid,
        kCoarsestGrid, 3, &accepted);
    if (accepted) {
        QSettings().setValue(kLastThickness, thickness);
        const Selection selection = context.workspace.selection();
        editBrushes(context, "Hollow", [&](Level& draft) { return hollowSelection(draft, selection, thickness); });
    }
}

std::vector<BrushCommand> describeCommands(const EditorContext& context) {
    return {
        {"operation", "Switch &Add/Subtract", 62, "Ctrl+T",
         "Make the selection subtract, or add if all of it subtracts", switchOperation, true},
        {"earlier", "Move Ea&rlier", 63, "Ctrl+PgUp", "Apply the brushes one step sooner. The later brush wins.",
         reordering(Reorder::Earlier)},
        {"later", "Move &Later", 63, "Ctrl+PgDown", "Apply the brushes one step later. The later brush wins.",
         reordering(Reorder::Later)},
        {"first", "Move F&irst", 63, "Ctrl+Shift+PgUp", "Apply the brushes before all others",
         reordering(Reorder::First)},
        {"last", "Move La&st", 63, "Ctrl+Shift+PgDown", "Apply the brushes after all others",
         reordering(Reorder::Last)},
        {"hollow", "&Hollow", 64, "Ctrl+Alt+H", "Replace each brush with walls one grid step thick",
         [&context](Level& level, const Selection& selection) {
             return hollowSelection(level, selection, context.editing.options().grid);
         }},
        {"merge", "Convex &Merge", 64, "Ctrl+J", "Replace the brushes with their hull, or span the selected faces",
         mergeConvex},
        {"intersect", "I&ntersect", 64, "Ctrl+Alt+I", "Keep only what the brushes share", intersectSelection},
        {"subtract", "Subtract from &Others", 64, "Ctrl+Alt+K",
         "Cut the selection out of the brushes that it touches, for good, and delete it",
         [&context](Level& level, const Selection& selection) { return cutFromOthers(context, level, selection); }},
        {"detail", "Ma&ke Detail", 65, "Ctrl+Alt+D", "Detail neither seals the level nor splits visibility",
         [](Level& level, const Selection& selection) {
             return keepingBrushes(level, selection, [&] { return makeDetail(level, selection).map([](EntityId) {}); });
         },
         true},
        {"world", "Back to &World", 65, "Ctrl+Alt+W", "Make detail, or a brush entity's brushes, structural again",
         [](Level& level, const Selection& selection) {
             return keepingBrushes(level, selection, [&] { return moveToWorld(level, selection); });
         },
         true},
    };
}

} // namespace

std::vector<Action> brushCommands(EditorContext& context) {
    const auto needsBrushes = [&context](QAction& action) {
        const Selection& selection = context.workspace.selection();
        const auto holdsBrushes = [&](EntityId id) { return !isPointEntity(context.workspace.level(), id); };
        action.setEnabled(!context.inGameView() && (!selection.brushes.empty() || !selection.faces.empty() ||
                                                    std::ranges::any_of(selection.entities, holdsBrushes)));
    };
    std::vector<Action> actions;
    for (const BrushCommand& command : describeCommands(context)) {
        const auto run = [&context, command] {
            const Selection selection = context.workspace.selection();
            editBrushes(context, QString(command.text).remove('&').toStdString(),
                        [&](Level& draft) { return command.change(draft, selection); });
        };
        actions.push_back({.id = QString("brush.") + command.id,
                           .text = command.text,
                           .menu = "Brush",
                           .section = command.section,
                           .shortcuts = {QKeySequence(command.keys)},
                           .help = command.help,
                           .run = run,
                           .update = needsBrushes,
                           .inContextMenu = command.inContextMenu});
    }
    actions.insert(std::ranges::find(actions, "brush.merge", &Action::id),
                   {.id = "brush.hollow_by",
                    .text = "Hollow with Thi&ckness…",
                    .menu = "Brush",
                    .section = 64,
                    .shortcuts = {QKeySequence("Ctrl+Alt+Shift+H")},
                    .help = "Replace each brush with walls of any thickness",
                    .run = [&context] { askToHollow(context); },
                    .update = needsBrushes});
    return actions;
}

} // namespace trichord
