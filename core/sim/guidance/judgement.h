#pragma once

#include "core/geometry/vec.h"

#include <cstdint>
#include <string>

namespace trichord {

/// Where a seeker looks. The rule and the overlay share this one definition.
struct Cone {
    Vec3 apex{0};
    Vec3 axis{1, 0, 0};
    /// Of the half angle.
    double cosine = 1;

    [[nodiscard]] double cosineTo(const Vec3& point) const;
    [[nodiscard]] bool contains(const Vec3& point) const { return cosineTo(point) > cosine; }
};

/// Whether a seeker would take, or keep, a target, with the numbers that decided it.
struct Judgement {
    /// Up to `Accepted`, from the furthest from a lock to the nearest. Those after it rule a target out wherever it is.
    enum class Outcome : std::uint8_t { OutOfCone, HiddenRoom, OutOfRange, NoSight, Accepted, Cloaked, Ineligible };

    Outcome outcome = Outcome::OutOfCone;
    double cosine = 0;
    double coneCosine = 0;
    /// In level units.
    double gap = 0;
    double range = 0;

    [[nodiscard]] bool accepted() const { return outcome == Outcome::Accepted; }
    [[nodiscard]] bool nearerToLockThan(const Judgement& other) const;
};

/// Such as "31° off a 25° cone".
[[nodiscard]] std::string describe(const Judgement& judgement);

} // namespace trichord
