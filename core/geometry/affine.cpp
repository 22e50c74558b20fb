#include "core/geometry/affine.h"

#include "core/base/math.h"
#include "core/geometry/tolerance.h"

#include <cmath>

namespace trichord {
namespace {

Affine keepingStill(const Vec3& pivot, Affine linear) {
    linear.shift = pivot - linear.direction(pivot);
    return linear;
}

} // namespace

Affine Affine::rotation(const Vec3& pivot, const Vec3& axis, double degrees) {
    const Vec3 unit = glm::normalize(axis);
    const auto [sin, cos] = math::sinCosDegrees(degrees);
    Affine turn;
    for (Vec3& column : turn.columns) {
        const Vec3 along = unit * glm::dot(unit, column);
        column = along + (column - along) * cos + glm::cross(unit, column) * sin;
    }
    return keepingStill(pivot, turn);
}

Affine Affine::scaling(const Vec3& pivot, const Vec3& factors) {
    return keepingStill(pivot, {{Vec3(factors.x, 0, 0), Vec3(0, factors.y, 0), Vec3(0, 0, factors.z)}});
}

Affine Affine::mirror(const Vec3& pivot, int axis) {
    Vec3 factors{1};
    factors[axis] = -1;
    return scaling(pivot, factors);
}

Affine Affine::fitting(const Box& from, const Box& to) {
    Vec3 factors{1};
    for (int axis = 0; axis < 3; ++axis) {
        factors[axis] = from.size()[axis] > 0 ? to.size()[axis] / from.size()[axis] : 1;
    }
    return translation(to.min - from.min).after(scaling(from.min, factors));
}

Vec3 Affine::gradient(const Vec3& v) const {
    const auto& [x, y, z] = columns;
    return (glm::cross(y, z) * v.x + glm::cross(z, x) * v.y + glm::cross(x, y) * v.z) / determinant();
}

bool Affine::invertible() const {
    return std::isfinite(determinant() + glm::dot(shift, shift)) && std::abs(determinant()) > 1e-12;
}

Affine Affine::inverse() const {
    const Vec3 x = gradient({1, 0, 0});
    const Vec3 y = gradient({0, 1, 0});
    const Vec3 z = gradient({0, 0, 1});
    Affine back{{Vec3(x.x, y.x, z.x), Vec3(x.y, y.y, z.y), Vec3(x.z, y.z, z.z)}};
    back.shift = -back.direction(shift);
    return back;
}

Affine Affine::after(const Affine& first) const {
    return {{direction(first.columns[0]), direction(first.columns[1]), direction(first.columns[2])},
            point(first.shift)};
}

double denoised(double value) {
    if (const double whole = std::round(value); std::abs(value - whole) < tolerance::kEditNoise) {
        return whole + 0.0;
    }
    // Far tighter, since short decimals are so many that an irrational would often land near one.
    const double decimal = std::round(value * 1e6) / 1e6;
    return std::abs(value - decimal) < 1e-11 ? decimal : value;
}

Vec3 denoised(const Vec3& vector) {
    return {denoised(vector.x), denoised(vector.y), denoised(vector.z)};
}

} // namespace trichord
