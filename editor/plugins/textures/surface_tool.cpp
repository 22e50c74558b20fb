#include "core/authoring/surface_turns.h"
#include "core/authoring/texture_lock.h"
#include "core/base/math.h"
#include "core/geometry/polygon.h"
#include "editor/api/input.h"
#include "editor/plugins/textures/surface_tools.h"

namespace trichord {
namespace {

// In pixels.
constexpr double kSurfaceRing = 60;
constexpr double kSurfaceArm = 96;
constexpr double kSurfaceGripReach = 8;

bool showsAsLine(const Plane& plane, const Pane& pane) {
    constexpr double kMostLeanSine = 0.2;
    return pane.axis() && std::abs(glm::dot(plane.normal, pane.camera.forward)) < kMostLeanSine;
}

/// A wall that a 2D pane shows as a line follows the pointer across the pane.
std::optional<Vec3> pointToFollow(const ToolPointer& pointer, const Plane& plane) {
    return showsAsLine(plane, *pointer.pane) ? pointer.ray.origin : pointOnPlane(pointer.ray, plane);
}

} // namespace

std::optional<SurfaceTool::Handles> SurfaceTool::handlesIn(const Pane& pane) const {
    const FaceRefs& faces = selection().faces;
    const FaceRef anchor = faces.empty() || faces.contains(m_anchor) ? m_anchor : *faces.begin();
    const std::vector<Vec3> polygon = faces.empty() ? std::vector<Vec3>() : polygonOfFace(level(), anchor);
    if (polygon.empty()) {
        return std::nullopt;
    }
    const BrushFace& face = trichord::faceAt(level(), anchor);
    Handles handles{planeOf(face), centreOf(polygon)};
    const TextureMapping mapping = mappingOf(face);
    const auto growing = [&](const Vec3& axis, const Vec3& steady) {
        const Vec3 way = glm::normalize(glm::cross(steady, handles.plane.normal));
        return glm::dot(way, axis) < 0 ? -way : way;
    };
    const std::optional<QPointF> centre = pane.project(handles.middle);
    const std::optional<QPointF> u = pane.project(handles.middle + growing(mapping.uAxis, mapping.vAxis));
    const std::optional<QPointF> v = pane.project(handles.middle + growing(mapping.vAxis, mapping.uAxis));
    if (centre && u && v && *u != *centre && *v != *centre && !showsAsLine(handles.plane, pane)) {
        const Vec2 across = glm::normalize(toVec2(*u - *centre)) * kSurfaceArm;
        const Vec2 down = glm::normalize(toVec2(*v - *centre)) * kSurfaceArm;
        handles.centre = toVec2(*centre);
        handles.arms = {across, down, across + down};
    }
    return handles;
}

SurfaceTool::Grip SurfaceTool::gripAt(const ToolPointer& pointer) const {
    const std::optional<Handles> shown = handlesIn(*pointer.pane);
    if (!shown || !shown->centre) {
        return Grip::Slide;
    }
    const Vec2 at = pointer.position - *shown->centre;
    for (std::size_t arm = 0; arm < shown->arms.size(); ++arm) {
        if (glm::distance(at, shown->arms[arm]) <= kSurfaceGripReach) {
            return static_cast<Grip>(arm);
        }
    }
    return std::abs(glm::length(at) - kSurfaceRing) <= kSurfaceGripReach ? Grip::Turn : Grip::Slide;
}

void SurfaceTool::hover(const ToolPointer& pointer) {
    if (const Grip grip = gripAt(pointer); std::exchange(m_hovered, grip) != grip) {
        redraw();
    }
}

void SurfaceTool::press(const ToolPointer& pointer) {
    const bool toggles = pointer.holds(Qt::ControlModifier);
    const Grip grip = toggles ? Grip::Slide : gripAt(pointer);
    if (grip == Grip::Slide) {
        const std::optional<FaceRef> face = faceToTexture(context(), pointer.inPane());
        Selection next = toggles || (face && selection().faces.contains(*face)) ? selection() : Selection();
        if (face && (toggles || next.empty())) {
            toggleSelected(next, *face);
        }
        m_anchor = face.value_or(m_anchor);
        context().workspace.select(std::move(next));
    }
    const std::optional<Handles> shown = toggles ? std::nullopt : handlesIn(*pointer.pane);
    if (const std::optional<Vec3> from = shown ? pointToFollow(pointer, shown->plane) : std::nullopt; from && shown) {
        m_drag = Drag{grip, *shown, pointer.position, *from, selection().faces};
    }
}

void SurfaceTool::drag(const ToolPointer& pointer) {
    if (!m_drag) {
        return;
    }
    constexpr std::array kLabels{"Scale texture", "Scale texture", "Scale texture", "Turn texture", "Slide texture"};
    Drag& held = *m_drag;
    if (const std::optional<Vec3> to = pointToFollow(pointer, held.handles.plane)) {
        step(kLabels.at(static_cast<std::size_t>(held.grip)),
             [&](Level& draft) { return change(draft, held, *to, pointer); });
    }
}

void SurfaceTool::release(const ToolPointer& /*pointer*/, bool dragged) {
    if (dragged) {
        commit();
    } else if (m_drag && m_drag->grip == Grip::Slide) {
        context().workspace.select({.faces = {m_anchor}});
    }
    cancel();
}

bool SurfaceTool::cancel() {
    m_drag.reset();
    return false;
}

Result<> SurfaceTool::change(Level& level, Drag& drag, const Vec3& to, const ToolPointer& pointer) {
    const Handles& handles = drag.handles;
    const bool shift = pointer.holds(Qt::ShiftModifier);
    if (drag.grip == Grip::Slide) {
        return slideSurfaces(level, drag.faces, to - drag.from, shift ? 8 : 1);
    }
    if (drag.grip == Grip::Turn) {
        const Vec3 was = drag.from - handles.middle;
        const Vec3 now = to - handles.middle;
        const double turn = std::atan2(glm::dot(glm::cross(was, now), handles.plane.normal), glm::dot(was, now));
        const double degrees = snapToGrid(math::degrees(turn), shift ? 1 : 15);
        drag.amount = QString("%1°").arg(degrees + 0.0);
        return turnSurfacesAsSeen(level, drag.faces, degrees);
    }
    const Vec2 arm = handles.arms[static_cast<std::size_t>(drag.grip)];
    const double least = shift ? 0.01 : 0.125;
    const double stretch = glm::dot(pointer.position - drag.pressedAt, arm) / glm::dot(arm, arm);
    const double factor = std::max(snapToGrid(1 + stretch, least), least);
    drag.amount = QString("× %1").arg(factor);
    return scaleSurfaces(level, drag.faces,
                         {drag.grip == Grip::ScaleV ? 1 : factor, drag.grip == Grip::ScaleU ? 1 : factor});
}

void SurfaceTool::paint(ToolPainter& painter) const {
    constexpr int kRingSides = 48;
    const std::optional<Handles> shown = handlesIn(painter.pane());
    if (!shown || !shown->centre) {
        return;
    }
    const Vec2 centre = *shown->centre;
    const Grip lit = m_drag ? m_drag->grip : m_hovered;
    const auto colourOf = [&](Grip grip, Rgba usual) { return grip == lit ? kChosen : usual; };
    const auto onRing = [&](int corner) {
        const double angle = math::radians(360.0 * corner / kRingSides);
        return centre + Vec2(std::cos(angle), std::sin(angle)) * kSurfaceRing;
    };
    for (int side = 0; side < kRingSides; ++side) {
        painter.line(onRing(side), onRing(side + 1), colourOf(Grip::Turn, {90, 165, 255}), 2.5F);
    }
    for (const auto& [grip, usual] : {std::pair(Grip::ScaleU, Rgba{240, 82, 74}),
                                      {Grip::ScaleV, Rgba{95, 211, 90}},
                                      {Grip::ScaleBoth, Rgba{240, 240, 240}}}) {
        const Vec2 end = centre + shown->arms[static_cast<std::size_t>(grip)];
        painter.line(centre, end, colourOf(grip, usual), grip == Grip::ScaleBoth ? 1 : 2);
        painter.square(end, colourOf(grip, usual));
    }
    if (m_drag && !m_drag->amount.isEmpty()) {
        painter.label(shown->middle, m_drag->amount);
    }
}

} // namespace trichord
