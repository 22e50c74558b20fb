#include "editor/plugins/reshape/extrude_tool.h"

#include "core/authoring/reshape.h"

#include <cmath>

namespace trichord {
namespace {

/// Within about 15° of head on, a normal is too short on screen to drag along.
constexpr double kHeadOnCosine = 0.965;

} // namespace

std::optional<ObjectHit> ExtrudeTool::aim(const ToolPointer& pointer) {
    const Selection selected = withContents(level(), selection());
    std::optional<ObjectHit> hit = faceAt(pointer, selected.brushes);
    std::set<FaceRef> faces;
    if (hit) {
        const FaceRef face{hit->object.brush, hit->face};
        const bool isChosen = selected.brushes.contains(face.brush) || selected.faces.contains(face);
        faces = coplanarFaces(level(), isChosen ? selected : Selection(), face);
    }
    if (std::exchange(m_faces, faces) != faces) {
        redraw();
    }
    return hit;
}

void ExtrudeTool::hover(const ToolPointer& pointer) {
    aim(pointer);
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

std::optional<double> ExtrudeTool::distanceAt(const ToolPointer& pointer) const {
    const Pull& pull = *m_pull;
    if (const double facing = glm::dot(pull.plane.normal, pull.start.ray.direction); std::abs(facing) > kHeadOnCosine) {
        // Up pushes it away, and down pulls it nearer.
        return (pull.start.position.y - pointer.position.y) * pull.start.pixelAt(pull.point) * (facing > 0 ? 1 : -1);
    }
    const std::optional<double> from = positionOnAxis(pull.start.ray, pull.point, pull.plane.normal);
    const std::optional<double> to = positionOnAxis(pointer.ray, pull.point, pull.plane.normal);
    return from && to ? std::optional(*to - *from) : std::nullopt;
}

void ExtrudeTool::drag(const ToolPointer& pointer) {
    const std::optional<double> wanted = m_pull ? distanceAt(pointer) : std::nullopt;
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
