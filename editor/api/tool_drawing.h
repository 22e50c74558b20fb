#pragma once

#include "core/authoring/brush_shape.h"
#include "editor/api/view.h"
#include "editor/render/scene.h"

#include <QString>

// What a `BrushTool` is told about the pointer, and what it draws with.
namespace trichord {

inline constexpr Rgba kAdding{125, 180, 240};
inline constexpr Rgba kSubtracting{255, 110, 140};
inline constexpr Rgba kHovered{255, 255, 255};
inline constexpr Rgba kChosen{255, 226, 64};
inline constexpr Rgba kKeeping{90, 220, 120};
inline constexpr Rgba kDropping{255, 70, 70};

struct ToolPointer {
    const Pane* pane = nullptr;
    Vec2 position{0};
    Qt::KeyboardModifiers modifiers;
    PointerRay ray;

    [[nodiscard]] static ToolPointer of(const PanePointer& at) {
        return {at.pane, {at.position.x(), at.position.y()}, at.modifiers, at.ray()};
    }
    [[nodiscard]] PanePointer inPane() const { return {pane, {position.x, position.y}, modifiers}; }
    /// In a 2D view.
    [[nodiscard]] bool flat() const { return pane->axis().has_value(); }
    [[nodiscard]] bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
    [[nodiscard]] PointerRay rayAt(const Vec2& screen) const { return pane->rayAt({screen.x, screen.y}); }
    /// The level units that a pixel covers there.
    [[nodiscard]] double pixelAt(const Vec3& point) const { return pane->pixelAt(point); }
    /// How near the ray must pass to take hold of something there.
    [[nodiscard]] double reachAt(const Vec3& point) const { return 9 * pixelAt(point); }
};

/// For arrows, Page Up and Page Down: the level's axis that the key points along in that pane.
[[nodiscard]] std::optional<Vec3> directionOfKey(int key, const Pane& pane);
/// How far a drag has pulled a point along a unit normal. Seen head on, up pushes it away and down pulls it nearer.
[[nodiscard]] std::optional<double> pullAlong(const ToolPointer& from, const ToolPointer& to, const Vec3& point,
                                              const Vec3& normal);

/// A point that follows the pointer across an axis, or in 3D along it while Alt is held. Changing over makes no jump.
class FreeDrag {
public:
    FreeDrag() = default;
    FreeDrag(const ToolPointer& pointer, const Vec3& point, int axis)
        : m_last(pointer.ray), m_start(point), m_axis(axis) {}

    void follow(const ToolPointer& pointer);
    [[nodiscard]] const Vec3& offset() const { return m_offset; }

private:
    PointerRay m_last;
    Vec3 m_start{0};
    Vec3 m_offset{0};
    int m_axis = 2;
};

/// Draws marks of a fixed size, in front of all else, in the pane being drawn.
class ToolPainter {
public:
    ToolPainter(Scene& scene, View& view) : m_scene(scene), m_view(view) {}

    [[nodiscard]] const Pane& pane() const { return m_view.pane(); }

    void handle(const Vec3& point, Rgba colour);
    /// These two take places on the screen.
    void square(const Vec2& at, Rgba colour);
    void line(const Vec2& from, const Vec2& to, Rgba colour, float width);
    void label(const Vec3& point, const QString& text);
    /// Each side's length, beside the nearest edge of that side.
    void dimensions(const Box& box);
    /// Only in the pane where it is being dragged.
    void marquee(const ToolPointer& from, const ToolPointer& to);

private:
    [[nodiscard]] Vec3 inFront(QPointF position) const;

    Scene& m_scene;
    View& m_view;
};

void outlineBrush(Scene& scene, const Brush& brush, Rgba colour, double tint = 0);

} // namespace trichord
