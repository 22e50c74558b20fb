#include "core/sim/guidance/judgement.h"

#include "core/schema/schema.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {

double Cone::cosineTo(const Vec3& point) const {
    const double distance = glm::distance(point, apex);
    return distance > 0 ? glm::dot(axis, point - apex) / distance : 1;
}

bool Judgement::nearerToLockThan(const Judgement& other) const {
    if (accepted() != other.accepted()) {
        return accepted();
    }
    if (outcome != other.outcome) {
        return outcome > other.outcome;
    }
    return outcome == Outcome::OutOfCone ? cosine > other.cosine : gap < other.gap;
}

std::string describe(const Judgement& judgement) {
    const double angle = cosineToDegrees(judgement.cosine);
    const double limit = cosineToDegrees(judgement.coneCosine);
    // "25° off a 25° cone" would explain nothing.
    const int digits = std::abs(angle - limit) < 1 ? 1 : 0;
    switch (judgement.outcome) {
    case Judgement::Outcome::OutOfCone:
        return fmt::format("{0:.{2}f}° off a {1:.{2}f}° cone", angle, limit, digits);
    case Judgement::Outcome::HiddenRoom:
        return "in a room that cannot be seen";
    case Judgement::Outcome::OutOfRange:
        return fmt::format("{:.0f} units away, beyond the range of {:.0f}", judgement.gap, judgement.range);
    case Judgement::Outcome::NoSight:
        return "no line of sight";
    case Judgement::Outcome::Cloaked:
        return "cloaked";
    case Judgement::Outcome::Ineligible:
        return "not a kind of thing that missiles seek";
    case Judgement::Outcome::Accepted:
        break;
    }
    return fmt::format("{0:.{2}f}° within a {1:.{2}f}° cone, {3:.0f} units away", angle, limit, digits, judgement.gap);
}

} // namespace trichord
