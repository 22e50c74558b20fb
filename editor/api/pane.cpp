#include "editor/api/pane.h"

#include "editor/api/input.h"
#include "editor/api/view.h"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace trichord {

Vec2 Pane::size() const {
    return widget ? glm::max(Vec2(widget->width(), widget->height()), 1.0) : Vec2(1);
}

std::optional<int> Pane::axis() const {
    constexpr std::array<std::optional<int>, 4> kAxes{std::nullopt, 2, 0, 1};
    return kAxes[static_cast<std::size_t>(kind)];
}

PointerRay Pane::rayAt(QPointF position) const {
    if (!axis()) {
        return {camera.position, camera.directionAt(toVec2(position), size())};
    }
    const Vec2 offset = (toVec2(position) - size() * 0.5) * pixelAt(camera.position);
    return {camera.position + camera.right() * offset.x - camera.up * offset.y - camera.forward * Camera::kOrthoDepth,
            camera.forward};
}

std::optional<QPointF> Pane::project(const Vec3& point) const {
    const std::optional<Vec2> at = camera.project(point, size());
    return at ? std::optional(QPointF(at->x, at->y)) : std::nullopt;
}

double Pane::pixelAt(const Vec3& point) const {
    const double depth = std::max(glm::dot(point - camera.position, camera.forward), 1.0);
    return (axis() ? camera.orthoHeight : 2 * depth * std::tan(glm::radians(camera.fieldOfView / 2))) / size().y;
}

PanePointer middleOf(const Pane& pane) {
    return {&pane, QPointF(pane.size().x, pane.size().y) / 2};
}

std::array<Pane, 4> defaultPanes() {
    const auto flat = [](const Vec3& forward, const Vec3& up) {
        return Camera{.forward = forward, .up = up, .orthoHeight = 1280};
    };
    return {Pane{}, Pane{PaneKind::Top, flat({0, 0, -1}, {0, 1, 0})},
            Pane{PaneKind::Front, flat({-1, 0, 0}, {0, 0, 1})}, Pane{PaneKind::Side, flat({0, 1, 0}, {0, 0, 1})}};
}

std::optional<PanePointer> View::pointerAt(QPoint global) const {
    for (const Pane& each : panes) {
        if (each.widget && each.widget->isVisible() &&
            each.widget->rect().contains(each.widget->mapFromGlobal(global))) {
            return PanePointer{&each, each.widget->mapFromGlobal(global)};
        }
    }
    return std::nullopt;
}

} // namespace trichord
