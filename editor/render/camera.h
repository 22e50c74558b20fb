#pragma once

#include "core/geometry/box.h"

#include <glm/mat4x4.hpp>

#include <array>
#include <optional>

namespace trichord {

/// The space that a camera sees.
struct Frustum {
    Vec3 apex{0};
    std::array<Vec3, 5> inwardNormals{};
    /// How far each side lies outside the apex.
    std::array<double, 5> margins{};

    /// May say yes for a box just outside, but never no for one that reaches in.
    [[nodiscard]] bool touches(const Box& box) const;
};

/// A perspective or orthographic view. Screen positions are in pixels from the top left of a view of the given size.
struct Camera {
    /// How far an orthographic view sees each way.
    static constexpr double kOrthoDepth = 65536;

    Vec3 position{0};
    /// Unit vectors at right angles.
    Vec3 forward{1, 0, 0};
    Vec3 up{0, 0, 1};
    /// Across the view's height, in degrees.
    double fieldOfView = 62;
    /// If positive, the view is orthographic and this many level units high, and sees behind `position` too.
    double orthoHeight = 0;
    /// What a perspective view draws. Over terrain the renderer moves the far one past the horizon.
    double nearDistance = 2;
    double farDistance = 131072;

    /// Angles are in degrees: yaw 0 faces +x, 90 faces +y, and a positive pitch looks up.
    [[nodiscard]] static Camera at(const Vec3& position, double yaw, double pitch);

    [[nodiscard]] Vec3 right() const { return glm::cross(forward, up); }
    [[nodiscard]] double yaw() const;
    [[nodiscard]] double pitch() const;

    [[nodiscard]] glm::dmat4 viewProjection(const Vec2& size) const;
    /// The unit direction seen at a screen position.
    [[nodiscard]] Vec3 directionAt(const Vec2& screen, const Vec2& size) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& point, const Vec2& size) const;
    [[nodiscard]] Frustum frustum(const Vec2& size) const;
    [[nodiscard]] bool sees(const Box& box, const Vec2& size) const { return frustum(size).touches(box); }

    /// Turns left and up by degrees, stopping short of the poles.
    void turn(double left, double upward);
    /// Turns likewise, while moving so that the pivot keeps its place on screen.
    void orbit(const Vec3& pivot, double left, double upward);
    /// Turns about `forward` by degrees, right side down. `turn` and `orbit` level the camera again.
    void roll(double clockwise);
    /// Moves, without turning, until the box fills the view.
    void frame(const Box& box);

    bool operator==(const Camera&) const = default;
};

} // namespace trichord
