#include "editor/api/tool_drawing.h"

#include <QFontMetricsF>
#include <QPainter>

namespace trichord {
namespace {

/// Near the horizon a pixel is worth a great distance, which nobody means.
constexpr double kLongestDragStep = 8192;

QColor toolColour(Rgba colour) {
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

} // namespace

bool ToolPointer::flat() const {
    return camera.orthoHeight > 0;
}

PointerRay ToolPointer::rayAt(const Vec2& screen) const {
    if (!flat()) {
        return {camera.position, camera.directionAt(screen, paneSize)};
    }
    const Vec2 offset = (screen - paneSize / 2.0) * (camera.orthoHeight / paneSize.y);
    return {camera.position + camera.right() * offset.x - camera.up * offset.y - camera.forward * Camera::kOrthoDepth,
            camera.forward};
}

double ToolPointer::pixelAt(const Vec3& point) const {
    const double distance = glm::distance(point, ray.origin);
    return glm::distance(ray.at(distance), rayAt(position + Vec2(1, 0)).at(distance));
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

ToolPainter::ToolPainter(QPainter& painter, const Camera& camera, const Vec2& size)
    : m_painter(painter), m_camera(camera), m_size(size) {}

void ToolPainter::handle(const Vec3& point, Rgba colour) {
    constexpr double kHalf = 4;
    if (const std::optional<Vec2> at = m_camera.project(point, m_size)) {
        const QRectF square(std::round(at->x) - kHalf, std::round(at->y) - kHalf, 2 * kHalf, 2 * kHalf);
        m_painter.fillRect(square.adjusted(-1, -1, 1, 1), QColor(16, 17, 20));
        m_painter.fillRect(square, toolColour(colour));
    }
}

void ToolPainter::label(const Vec3& point, const QString& text) {
    if (const std::optional<Vec2> at = m_camera.project(point, m_size)) {
        const QSizeF size = QFontMetricsF(m_painter.font()).size(0, text) + QSizeF(10, 4);
        const Vec2 corner = glm::max(glm::min(*at + 7.0, m_size - Vec2(size.width(), size.height())), 0.0);
        const QRectF plate(QPointF(corner.x, corner.y), size);
        m_painter.fillRect(plate, QColor(16, 17, 20, 215));
        m_painter.setPen(Qt::white);
        m_painter.drawText(plate, Qt::AlignCenter, text);
    }
}

void ToolPainter::dimensions(const Box& box) {
    const Vec3 nearest = glm::mix(box.min, box.max, glm::greaterThan(m_camera.position, box.centre()));
    const bool flat = ToolPointer{m_camera, m_size}.flat();
    for (int axis = 0; axis < 3; ++axis) {
        if (!flat || axis != dominantAxis(m_camera.forward)) {
            Vec3 middle = nearest;
            middle[axis] = box.centre()[axis];
            label(middle, QString::number(box.size()[axis]));
        }
    }
}

void ToolPainter::marquee(const ToolPointer& from, const ToolPointer& to) {
    if (to.camera == m_camera) {
        m_painter.setPen(toolColour(kAdding));
        m_painter.setBrush(toolColour(kAdding.faded(0.15)));
        m_painter.drawRect(
            QRectF(QPointF(from.position.x, from.position.y), QPointF(to.position.x, to.position.y)).normalized());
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
