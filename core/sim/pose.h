#pragma once

#include "core/geometry/vec.h"

namespace trichord {

/// Three unit vectors in level space.
struct Orientation {
    Vec3 forward{1, 0, 0};
    Vec3 right{0, -1, 0};
    Vec3 up{0, 0, 1};

    /// In degrees: yaw 0 faces +x and 90 faces +y; a positive pitch looks up.
    [[nodiscard]] static Orientation fromAngles(double yaw, double pitch = 0);

    /// Turns about its own axes by heading, then pitch, then bank, each in turns. Positive is to the right, nose down
    /// and right wing up.
    [[nodiscard]] Orientation turned(double pitch, double heading, double bank) const;
    /// Turns the nose towards a unit vector, the shortest way, by at most so many turns.
    [[nodiscard]] Orientation turnedTowards(const Vec3& direction, double limit) const;
    /// Removes rounding drift, keeping the direction of `forward`.
    [[nodiscard]] Orientation normalised() const;
};

struct Pose {
    Vec3 position{0};
    Orientation orientation;
};

/// For drawing between two steps.
[[nodiscard]] Pose blend(const Pose& from, const Pose& to, double fraction);

} // namespace trichord
