#include "editor/plugins/reshape/extrude_tool.h"

#include "core/authoring/face_picking.h"
#include "core/authoring/reshape.h"

namespace trichord {

std::vector<Registration> ExtrudeTool::lendToSelectMode() {
    EditorContext& editor = context();
    const auto selecting = [&editor] { return editor.mode() != nullptr && editor.mode()->id == "select"; };
    const auto follow = [this, selecting, &editing = editor.editing] {
        if (selecting() && !m_pull) {
            aimWhileSelecting(editing.hover);
        }
    };
    std::vector<Registration> added;
    added.push_back(editor.editing.hoverChanged.connect(follow));
    added.push_back(editor.stateChanged.connect(follow));
    added.push_back(editor.dragStarters.add({.id = "extrude", .start = [this, selecting](const PanePointer& start) {
                                                 return selecting() && aimWhileSelecting(start) ? lendDrag(start)
                                                                                                : nullptr;
                                             }}));
    added.push_back(editor.overlays.add({.id = "extrude.aim", .draw = [this, selecting](Scene& scene) {
                                             if (selecting() && !m_pull) {
                                                 draw(scene);
                                             }
                                         }}));
    return added;
}

bool ExtrudeTool::aimWhileSelecting(const std::optional<PanePointer>& pointer) {
    const std::set<FaceRef> before = m_faces;
    const bool wanted = pointer && (pointer->modifiers & ~Qt::ControlModifier) == Qt::ShiftModifier &&
                        context().editing.options().keymap == Keymap::TrenchBroom;
    const std::optional<ObjectHit> hit = wanted ? aim(ToolPointer::of(*pointer)) : std::nullopt;
    if (!hit || !withContents(level(), selection()).brushes.contains(hit->object.brush)) {
        m_faces.clear();
    }
    if (m_faces != before) {
        redraw();
    }
    return !m_faces.empty();
}

std::optional<ObjectHit> ExtrudeTool::aim(const ToolPointer& pointer) {
    const Selection selected = withContents(level(), selection());
    std::optional<ObjectHit> hit = faceAt(pointer, selected.brushes);
    if (!pointer.flat() && !(hit && selected.brushes.contains(hit->object.brush))) {
        const auto behind = faceBehindOutline(picks(), selected.brushes, pointer.ray,
                                              [&](const Vec3& at) { return 2 * pointer.reachAt(at); });
        hit = behind ? behind : hit;
    }
    m_faces.clear();
    if (hit) {
        const FaceRef face{hit->object.brush, hit->face};
        const bool isChosen = selected.brushes.contains(face.brush) || selected.faces.contains(face);
        m_faces = coplanarFaces(level(), isChosen ? selected : Selection(), face);
    }
    return hit;
}

void ExtrudeTool::hover(const ToolPointer& pointer) {
    const std::set<FaceRef> before = m_faces;
    aim(pointer);
    if (m_faces != before) {
        redraw();
    }
}

void ExtrudeTool::press(const ToolPointer& pointer) {
    const std::optional<ObjectHit> hit = aim(pointer);
    if (!hit) {
        return;
    }
    m_pull = {.start = pointer,
              .point = hit->point,
              .plane = planeOf(level().brushes.find(hit->object.brush)->faces[hit->face]),
              .grows = pointer.holds(Qt::ControlModifier)};
}

void ExtrudeTool::drag(const ToolPointer& pointer) {
    const std::optional<double> wanted =
        m_pull ? pullAlong(m_pull->start, pointer, m_pull->point, m_pull->plane.normal) : std::nullopt;
    if (!wanted) {
        return;
    }
    Pull& pull = *m_pull;
    const double distance = snapPush(pull.plane, *wanted, grid());
    if (std::exchange(pull.tried, distance) == distance) {
        return;
    }
    const bool moved = step(pull.grows ? "Extrude new brush" : "Extrude", [&](Level& draft) {
        if (!pull.grows) {
            return pushFaces(draft, m_faces, distance);
        }
        return extrudeFaces(draft, m_faces, distance).map([&](Selection grown) { pull.grown = std::move(grown); });
    });
    pull.reached = moved ? distance : pull.reached;
}

void ExtrudeTool::release(const ToolPointer& pointer, bool dragged) {
    if (!dragged) {
        selectAt(pointer);
    } else if (m_pull && m_pull->reached != 0) {
        commit();
        if (m_pull->grows) {
            context().workspace.select(m_pull->grown);
        }
    }
    cancel();
}

bool ExtrudeTool::cancel() {
    m_pull.reset();
    m_faces.clear();
    return false;
}

void ExtrudeTool::refresh() {
    if (!m_pull) {
        m_faces.clear();
    }
}

void ExtrudeTool::draw(Scene& scene) const {
    if (!m_pull) {
        for (const FaceRef& face : m_faces) {
            highlightFace(scene, face, kHovered);
        }
        return;
    }
    std::set<BrushId> changed = m_pull->grown.brushes;
    for (const FaceRef& face : m_faces) {
        changed.insert(face.brush);
    }
    for (const BrushId id : changed) {
        if (const Brush* brush = level().brushes.find(id)) {
            outlineBrush(scene, *brush, kHovered);
        }
    }
    scene.line(m_pull->point, m_pull->point + m_pull->plane.normal * m_pull->reached, {kChosen, 2, true});
}

void ExtrudeTool::paint(ToolPainter& painter) const {
    if (m_pull) {
        const Vec3 end = m_pull->point + m_pull->plane.normal * m_pull->reached;
        painter.handle(end, kChosen);
        painter.label(end, QString::number(m_pull->reached));
    }
}

} // namespace trichord
