#include "editor/api/tool_drawing.h"

#include <cmath>

namespace trichord {
namespace {

/// Near the horizon a pixel is worth a great distance, which nobody means.
constexpr double kLongestDragStep = 8192;
/// Within about 15° of head on, a normal is too short on screen to drag along.
constexpr double kHeadOnCosine = 0.965;

} // namespace

std::optional<Vec3> directionOfKey(int key, const Pane& pane) {
    const Camera& camera = pane.camera;
    const Vec3 ahead =
        pane.axis() ? camera.up : glm::round(Camera::at({}, std::round(camera.yaw() / 90) * 90, 0).forward);
    const Vec3 up = pane.axis() ? -camera.forward : Vec3(0, 0, 1);
    const std::array<std::pair<int, Vec3>, 6> ways{{{Qt::Key_Up, ahead},
                                                    {Qt::Key_Down, -ahead},
                                                    {Qt::Key_Right, glm::cross(ahead, up)},
                                                    {Qt::Key_Left, glm::cross(up, ahead)},
                                                    {Qt::Key_PageUp, up},
                                                    {Qt::Key_PageDown, -up}}};
    const auto* found = std::ranges::find(ways, key, &std::pair<int, Vec3>::first);
    return found != ways.end() ? std::optional(glm::round(found->second)) : std::nullopt;
}

std::optional<double> pullAlong(const ToolPointer& from, const ToolPointer& to, const Vec3& point, const Vec3& normal) {
    if (const double facing = glm::dot(normal, from.ray.direction); std::abs(facing) > kHeadOnCosine) {
        return (from.position.y - to.position.y) * from.pixelAt(point) * (facing > 0 ? 1 : -1);
    }
    const std::optional<double> first = positionOnAxis(from.ray, point, normal);
    const std::optional<double> last = positionOnAxis(to.ray, point, normal);
    return first && last ? std::optional(*last - *first) : std::nullopt;
}

void FreeDrag::follow(const ToolPointer& pointer) {
    const Vec3 held = m_start + m_offset;
    std::optional<Vec3> moved;
    if (pointer.flat()) {
        moved = pointer.ray.origin - m_last.origin;
        (*moved)[m_axis] = 0;
    } else if (const Plane plane = axialPlane(m_axis, 1, held[m_axis]); pointer.holds(Qt::AltModifier)) {
        const std::optional<double> from = positionOnAxis(m_last, held, plane.normal);
        const std::optional<double> to = positionOnAxis(pointer.ray, held, plane.normal);
        moved = from && to ? std::optional(plane.normal * (*to - *from)) : std::nullopt;
    } else if (const std::optional<Vec3> to = pointOnPlane(pointer.ray, plane)) {
        moved = *to - pointOnPlane(m_last, plane).value_or(*to);
        (*moved)[m_axis] = 0;
    }
    if (moved && (pointer.flat() || glm::length(*moved) < kLongestDragStep)) {
        m_offset += *moved;
        m_last = pointer.ray;
    }
}

Vec3 ToolPainter::inFront(QPointF position) const {
    constexpr double kJustAhead = 8;
    const Pane& pane = m_view.pane();
    return pane.rayAt(position).at(pane.axis() ? Camera::kOrthoDepth / 2 : kJustAhead);
}

void ToolPainter::handle(const Vec3& point, Rgba colour) {
    if (const std::optional<QPointF> at = m_view.pane().project(point)) {
        square({at->x(), at->y()}, colour);
    }
}

void ToolPainter::square(const Vec2& at, Rgba colour) {
    for (const Pen& pen : {Pen{{16, 17, 20}, 10}, Pen{colour, 8}}) {
        const Vec2 half(pen.width / 2, 0);
        line(at - half, at + half, pen.colour, pen.width);
    }
}

void ToolPainter::line(const Vec2& from, const Vec2& to, Rgba colour, float width) {
    m_scene.line(inFront({from.x, from.y}), inFront({to.x, to.y}), {colour, width, true});
}

void ToolPainter::label(const Vec3& point, const QString& text) {
    constexpr double kPixelsAbove = 18;
    const Pane& pane = m_view.pane();
    m_view.label(point + pane.camera.up * (kPixelsAbove * pane.pixelAt(point)), text);
}

void ToolPainter::dimensions(const Box& box) {
    const Pane& pane = m_view.pane();
    const Vec3 nearest = glm::mix(box.min, box.max, glm::greaterThan(pane.camera.position, box.centre()));
    for (int axis = 0; axis < 3; ++axis) {
        if (axis != pane.axis()) {
            Vec3 middle = nearest;
            middle[axis] = box.centre()[axis];
            m_view.label(middle, QString::number(box.size()[axis]));
        }
    }
}

void ToolPainter::marquee(const ToolPointer& from, const ToolPointer& to) {
    if (to.pane == &m_view.pane()) {
        const Vec2 a = from.position;
        const Vec2 b = to.position;
        const std::array corners{inFront({a.x, a.y}), inFront({b.x, a.y}), inFront({b.x, b.y}), inFront({a.x, b.y})};
        m_scene.outline(corners, {kAdding, 1, true});
        m_scene.tint(corners, kAdding.faded(0.15));
    }
}

void outlineBrush(Scene& scene, const Brush& brush, Rgba colour, double tint) {
    for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
        scene.outline(polygon, {colour, 2, true});
        if (tint > 0) {
            scene.tint(polygon, colour.faded(tint));
        }
    }
}

} // namespace trichord
