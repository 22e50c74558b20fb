#pragma once

#include "core/authoring/snapping.h"
#include "editor/render/camera.h"

#include <QPointer>
#include <QWidget>

namespace trichord {

enum class PaneKind : std::uint8_t { Perspective, Top, Front, Side };

/// One of the four views of the level. Screen positions are in device-independent pixels from its top left.
struct Pane {
    PaneKind kind = PaneKind::Perspective;
    Camera camera;
    /// Null while no plugin shows it.
    QPointer<QWidget> widget;

    [[nodiscard]] Vec2 size() const;
    /// The axis that a 2D pane looks along.
    [[nodiscard]] std::optional<int> axis() const;
    [[nodiscard]] PointerRay rayAt(QPointF position) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<QPointF> project(const Vec3& point) const;
    /// The level units that one pixel covers there.
    [[nodiscard]] double pixelAt(const Vec3& point) const;
};

/// The mouse, in a pane.
struct PanePointer {
    const Pane* pane = nullptr;
    QPointF position;
    Qt::KeyboardModifiers modifiers;

    [[nodiscard]] PointerRay ray() const { return pane->rayAt(position); }
    [[nodiscard]] bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

[[nodiscard]] PanePointer middleOf(const Pane& pane);

/// Looking at the origin.
[[nodiscard]] std::array<Pane, 4> defaultPanes();

} // namespace trichord
