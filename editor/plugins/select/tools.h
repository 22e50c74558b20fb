#pragma once

#include "core/geometry/affine.h"
#include "editor/api/editor_context.h"

class QKeyEvent;

// What the select mode and the gizmos share.
namespace trichord {

/// Of the selected objects. It costs what is selected.
[[nodiscard]] Box boundsOfSelected(const EditorContext& context);
/// One undo step, with the texture lock as it is set.
void transformSelected(EditorContext& context, const std::string& label, const Affine& change,
                       std::string mergeKey = {});

void deleteSelected(EditorContext& context);

/// What a drag has done so far, and how to say it.
struct DragStep {
    Affine change;
    QString text;
};
/// Nothing keeps the last step.
using DragRule = std::function<std::optional<DragStep>(const PanePointer&)>;
/// Transforms the selection, or a copy of it if the keymap's modifier for that was down at the start.
[[nodiscard]] std::unique_ptr<PaneDrag> dragSelected(EditorContext& context, const PanePointer& start,
                                                     const std::string& label, DragRule rule);
[[nodiscard]] DragStep moveStep(const Box& bounds, const Vec3& offset, double grid);

void selectByClick(EditorContext& context, const PanePointer& pointer);
/// Asks the `DragStarter`s, moves what was grabbed, selects by dragging, or leaves the drag to the camera.
[[nodiscard]] std::unique_ptr<PaneDrag> startSelectDrag(EditorContext& context, const PanePointer& start);
/// Arrows move the selection, or with Ctrl copy it; they slide the textures of selected faces. True if it used the key.
bool nudgeSelected(EditorContext& context, const QKeyEvent& key);
/// Arrows, Ctrl+wheel and double clicks. True if it used the event.
bool handleSelectEvent(EditorContext& context, QEvent& event);

/// The move, rotate and scale modes, with their overlay.
[[nodiscard]] std::vector<Registration> addGizmos(EditorContext& context);
/// The Select menu, and the Edit menu's commands for the level.
[[nodiscard]] std::vector<Action> selectionActions(EditorContext& context);

} // namespace trichord
