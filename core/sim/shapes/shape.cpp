#include "core/sim/shapes/shape.h"

#include "core/base/math.h"

namespace trichord {

void Shape::sweep(int sides, const std::vector<Ring>& rings, const Vec3& base, const std::array<Vec3, 3>& axes) {
    const auto corner = [&](const Ring& ring, int side) {
        const math::SinCos around = math::sinCosTurns(static_cast<double>(side) / sides);
        return base + axes[0] * ring.along + (axes[1] * around.sin + axes[2] * around.cos) * ring.radius;
    };
    for (std::size_t at = 1; at < rings.size(); ++at) {
        const Ring& a = rings[at - 1];
        const Ring& b = rings[at];
        for (int side = 0; side < sides; ++side) {
            if (a.radius > 0) {
                fin(corner(a, side), corner(a, side + 1), corner(b, side), b.paint);
            }
            if (b.radius > 0) {
                fin(corner(a, side + 1), corner(b, side + 1), corner(b, side), b.paint);
            }
        }
    }
}

Shape& Shape::lathe(int sides, Rings rings, const Vec3& base, double height) {
    sweep(sides, rings, base, {{{1, 0, 0}, {0, 1, 0}, {0, 0, height}}});
    return *this;
}

Shape& Shape::column(int sides, Rings rings, const Vec3& base) {
    sweep(sides, rings, base, {{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}});
    return *this;
}

Shape& Shape::rod(const Vec3& from, const Vec3& to, double fromRadius, double toRadius, Paint paint, int sides) {
    const Vec3 along = to - from;
    const bool upright = std::abs(along.z) > 0.9 * glm::length(along);
    const Vec3 across = glm::normalize(glm::cross(along, upright ? Vec3(1, 0, 0) : Vec3(0, 0, 1)));
    sweep(sides, {{0, 0, paint}, {0, fromRadius, paint}, {1, toRadius, paint}, {1, 0, paint}}, from,
          {along, across, glm::normalize(glm::cross(across, along))});
    return *this;
}

Shape& Shape::block(const Vec3& centre, const Vec3& half, Paint paint, double taper) {
    // A lathe of four sides, whose corners lie on the diagonals.
    sweep(4, {{-1, 0, paint}, {-1, 1, paint}, {1, taper, paint}, {1, 0, paint}}, centre,
          {{{half.x, 0, 0}, {0, half.y, -half.z}, {0, half.y, half.z}}});
    return *this;
}

Shape& Shape::ball(const Vec3& centre, double radius, Paint paint, int sides) {
    const int bands = sides / 2;
    std::vector<Ring> rings;
    for (int band = 0; band <= bands; ++band) {
        const math::SinCos latitude = math::sinCosTurns(0.5 * band / bands);
        rings.push_back({latitude.cos * radius, latitude.sin * radius, paint});
    }
    sweep(sides, rings, centre, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
    return *this;
}

Shape& Shape::fin(const Vec3& a, const Vec3& b, const Vec3& c, Paint paint) {
    m_mesh.push_back({{a, b, c}, paint});
    return *this;
}

Shape& Shape::mirror() {
    for (const MeshTriangle& triangle : Mesh(m_mesh)) {
        const Vec3 flip(1, -1, 1);
        fin(triangle.corners[0] * flip, triangle.corners[2] * flip, triangle.corners[1] * flip, triangle.paint);
    }
    return *this;
}

Shape& Shape::repeatAround(int copies) {
    const Mesh first = m_mesh;
    for (int copy = 1; copy < copies; ++copy) {
        const math::SinCos turn = math::sinCosTurns(static_cast<double>(copy) / copies);
        for (MeshTriangle triangle : first) {
            for (Vec3& at : triangle.corners) {
                at = {at.x, at.y * turn.cos - at.z * turn.sin, at.y * turn.sin + at.z * turn.cos};
            }
            m_mesh.push_back(triangle);
        }
    }
    return *this;
}

} // namespace trichord
