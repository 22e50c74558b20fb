#pragma once

#include "core/sim/meshes.h"

#include <initializer_list>

namespace trichord {

/// Builds a mesh from simple solids. Points are given as forward, right and up.
class Shape {
public:
    /// The paint is that of the band that leads to the ring.
    struct Ring {
        double along = 0;
        double radius = 0;
        Paint paint = Paint::Body;
    };
    using Rings = std::initializer_list<Ring>;

    /// Turned about a line through `base` that runs forward. `height` squashes it.
    Shape& lathe(int sides, Rings rings, const Vec3& base = Vec3(0), double height = 1);
    /// Turned about an upright line.
    Shape& column(int sides, Rings rings, const Vec3& base = Vec3(0));
    /// A closed bar; an end of radius 0 is a point.
    Shape& rod(const Vec3& from, const Vec3& to, double fromRadius, double toRadius, Paint paint, int sides = 5);
    /// Its front face is `taper` times the size of its back.
    Shape& block(const Vec3& centre, const Vec3& half, Paint paint, double taper = 1);
    Shape& ball(const Vec3& centre, double radius, Paint paint, int sides = 8);
    Shape& fin(const Vec3& a, const Vec3& b, const Vec3& c, Paint paint);

    /// Adds to all that is here its mirror image, left for right.
    Shape& mirror();
    /// Makes all that is here one of so many copies about the forward axis.
    Shape& repeatAround(int copies);

    [[nodiscard]] const Mesh& mesh() const { return m_mesh; }

private:
    void sweep(int sides, const std::vector<Ring>& rings, const Vec3& base, const std::array<Vec3, 3>& axes);

    Mesh m_mesh;
};

} // namespace trichord
