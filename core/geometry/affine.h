#pragma once

#include "core/geometry/box.h"

#include <array>

namespace trichord {

/// A linear map followed by a shift.
struct Affine {
    /// Where the three axes go.
    std::array<Vec3, 3> columns{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
    Vec3 shift{0};

    [[nodiscard]] static Affine translation(const Vec3& offset) { return {.shift = offset}; }
    /// Counter-clockwise as seen from the tip of the axis. Exact at quarter turns about X, Y or Z.
    [[nodiscard]] static Affine rotation(const Vec3& pivot, const Vec3& axis, double degrees);
    [[nodiscard]] static Affine scaling(const Vec3& pivot, const Vec3& factors);
    [[nodiscard]] static Affine mirror(const Vec3& pivot, int axis);
    /// Takes one box onto the other. Where `from` is flat it only moves.
    [[nodiscard]] static Affine fitting(const Box& from, const Box& to);

    [[nodiscard]] Vec3 direction(const Vec3& v) const { return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z; }
    [[nodiscard]] Vec3 point(const Vec3& p) const { return direction(p) + shift; }
    /// Carries the gradient of a linear function, such as a normal or a texture axis.
    [[nodiscard]] Vec3 gradient(const Vec3& v) const;
    [[nodiscard]] double determinant() const { return glm::dot(columns[0], glm::cross(columns[1], columns[2])); }
    /// False if it flattens space or is not finite.
    [[nodiscard]] bool invertible() const;
    [[nodiscard]] bool onlyMoves() const { return columns == Affine().columns; }
    [[nodiscard]] Affine inverse() const;
    /// `first`, and then this.
    [[nodiscard]] Affine after(const Affine& first) const;

    bool operator==(const Affine&) const = default;
};

/// Removes rounding noise: what is very nearly a whole number, or a short decimal, becomes it.
[[nodiscard]] double denoised(double value);
[[nodiscard]] Vec3 denoised(const Vec3& vector);

} // namespace trichord
