#include "core/sim/pose.h"

#include "core/base/math.h"

#include <algorithm>

namespace trichord {
namespace {

/// Turns `from` towards `to`, and `to` along with it.
void rotatePair(Vec3& from, Vec3& to, double turns) {
    if (turns != 0) {
        const auto [sin, cos] = math::sinCosTurns(turns);
        const Vec3 turned = from * cos + to * sin;
        to = to * cos - from * sin;
        from = turned;
    }
}

} // namespace

Orientation Orientation::fromAngles(double yaw, double pitch) {
    return Orientation().turned(-pitch / 360, -yaw / 360, 0);
}

Orientation Orientation::turned(double pitch, double heading, double bank) const {
    Orientation result = *this;
    rotatePair(result.forward, result.right, heading);
    rotatePair(result.up, result.forward, pitch);
    rotatePair(result.right, result.up, bank);
    return result;
}

Orientation Orientation::turnedTowards(const Vec3& direction, double limit) const {
    const Vec3 cross = glm::cross(forward, direction);
    const double sine = glm::length(cross);
    const Vec3 axis = sine > 1e-12 ? cross / sine : up;
    const double apart = math::atan2(sine, glm::dot(forward, direction)) / (2 * math::kPi);
    const math::SinCos turn = math::sinCosTurns(std::min(apart, limit));
    const auto rotated = [&](const Vec3& vector) {
        return vector * turn.cos + glm::cross(axis, vector) * turn.sin +
               axis * (glm::dot(axis, vector) * (1 - turn.cos));
    };
    return Orientation{rotated(forward), rotated(right), rotated(up)}.normalised();
}

Orientation Orientation::normalised() const {
    const Vec3 nose = glm::normalize(forward);
    const Vec3 wing = glm::normalize(glm::cross(nose, up));
    return {nose, wing, glm::cross(wing, nose)};
}

Pose blend(const Pose& from, const Pose& to, double fraction) {
    const Orientation& a = from.orientation;
    const Orientation& b = to.orientation;
    const Vec3 position = glm::mix(from.position, to.position, fraction);
    if (glm::dot(a.forward, b.forward) < 0.5 || glm::dot(a.up, b.up) < 0.5) {
        return {position, b};
    }
    const Orientation mixed{glm::mix(a.forward, b.forward, fraction), b.right, glm::mix(a.up, b.up, fraction)};
    return {position, mixed.normalised()};
}

} // namespace trichord
