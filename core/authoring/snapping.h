#pragma once

#include "core/geometry/box.h"
#include "core/geometry/plane.h"

#include <array>

// The grid, and where a pointer's ray meets a gizmo.
namespace trichord {

inline constexpr double kFinestGrid = 0.125;
inline constexpr double kCoarsestGrid = 1024;

/// The power of two that is `steps` coarser, or finer if negative, within the limits.
[[nodiscard]] double steppedGrid(double grid, int steps);
/// A grid of 0 leaves the value alone. It serves for angles and scale factors too.
[[nodiscard]] double snapToGrid(double value, double grid);
[[nodiscard]] Vec3 snapToGrid(const Vec3& point, double grid);
/// Along each axis that moves, the nearest offset that puts a side of the box on the grid, or no move at all.
[[nodiscard]] Vec3 snapMove(const Box& bounds, const Vec3& offset, double grid);
/// The nearest distance to push a plane by that puts an axial one on the grid; for others, whole grid steps along the
/// axis nearest to the normal.
[[nodiscard]] double snapPush(const Plane& plane, double distance, double grid);
/// The point of the plane whose other two coordinates are on the grid.
[[nodiscard]] Vec3 snapOnPlane(const Vec3& point, const Plane& plane, double grid);
/// The smallest box on the grid that holds both points, and is at least one step each way.
[[nodiscard]] Box draggedBox(const Vec3& from, const Vec3& to, double grid);

struct PointerRay {
    Vec3 origin{0};
    /// Of unit length.
    Vec3 direction{1, 0, 0};

    [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

/// Nothing if the plane is behind the ray or edge on.
[[nodiscard]] std::optional<Vec3> pointOnPlane(const PointerRay& ray, const Plane& plane);
/// How far along a unit axis lies its point nearest to the ray. Nothing if the axis is seen end on.
[[nodiscard]] std::optional<double> positionOnAxis(const PointerRay& ray, const Vec3& origin, const Vec3& axis);
/// Degrees about a ring's unit axis from where one ray meets its plane to where another does, within ±180.
[[nodiscard]] std::optional<double> turnOnRing(const PointerRay& from, const PointerRay& to, const Vec3& centre,
                                               const Vec3& axis);

// How near the ray passes, for telling which handle is under the pointer.
[[nodiscard]] double missOfPoint(const PointerRay& ray, const Vec3& point);
[[nodiscard]] double missOfSegment(const PointerRay& ray, const Vec3& a, const Vec3& b);
/// Works for a ring seen edge on too.
[[nodiscard]] double missOfRing(const PointerRay& ray, const Vec3& centre, const Vec3& axis, double radius);

/// The distances along a ray, perhaps negative, between which it is inside something.
struct RaySpan {
    double enter = 0;
    double leave = 0;
    /// Indices of the planes crossed.
    std::size_t enterPlane = 0;
    std::size_t leavePlane = 0;
};

/// Through the space behind all the planes. Nothing if the ray misses it or has left it behind.
[[nodiscard]] std::optional<RaySpan> spanThrough(const PointerRay& ray, std::span<const Plane> planes);
[[nodiscard]] std::array<Plane, 6> planesOfBox(const Box& box);

} // namespace trichord
