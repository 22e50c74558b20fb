#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

[[nodiscard]] QString nameOfPane(PaneKind kind);
/// A 2D pane's grid. Lines that would crowd are left out.
void drawPaneGrid(const Pane& pane, double grid, Scene& scene);
/// The labels that overlays asked for, and a 2D pane's name.
void paintPaneLabels(const View& view, const Pane& pane, QPainter& painter);
/// In a 2D pane, where the perspective camera is and which way it looks.
void paintCameraMark(const Camera& camera, const Pane& pane, QPainter& painter);

} // namespace trichord
