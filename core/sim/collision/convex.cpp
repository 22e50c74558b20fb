#include "core/sim/collision/convex.h"

namespace trichord {
namespace {

/// Level units. A point this close to a plane is on it.
constexpr double kOnPlane = 1e-7;

} // namespace

Vec3 nearestOnSegment(const Vec3& point, const Vec3& a, const Vec3& b) {
    const Vec3 along = b - a;
    const double lengthSquared = glm::dot(along, along);
    return lengthSquared > 0 ? a + along * std::clamp(glm::dot(point - a, along) / lengthSquared, 0.0, 1.0) : a;
}

Separation Convex::separation(const Vec3& point) const {
    Separation highest{-std::numeric_limits<double>::infinity()};
    for (const CollisionSide& side : m_sides) {
        if (const double height = side.plane.height(point); height > highest.distance) {
            highest = {height, side.plane.normal};
        }
    }
    // Only the plane that the point is furthest above can hold a face that is nearer than every edge.
    const Vec3 foot = point - highest.normal * highest.distance;
    if (highest.distance <= kOnPlane ||
        std::ranges::all_of(m_sides, [&](const CollisionSide& side) { return side.plane.height(foot) <= kOnPlane; })) {
        return highest;
    }

    double least = std::numeric_limits<double>::infinity();
    Vec3 offset{0};
    for (const CollisionSide& side : m_sides) {
        if (side.plane.height(point) < 0) {
            continue;
        }
        const std::span<const Vec3> corners = side.corners.of(m_corners);
        for (std::size_t at = 0, before = corners.size() - 1; at < corners.size(); before = at++) {
            const Vec3 away = point - nearestOnSegment(point, corners[before], corners[at]);
            if (const double squared = glm::dot(away, away); squared < least) {
                least = squared;
                offset = away;
            }
        }
    }
    const double distance = glm::length(offset);
    return distance > kOnPlane ? Separation{distance, offset / distance} : highest;
}

std::optional<Contact> Convex::enter(const Vec3& from, const Vec3& delta, double margin, double reach) const {
    Contact entry;
    for (const CollisionSide& side : m_sides) {
        const double height = side.plane.height(from) - margin;
        const double closing = -glm::dot(side.plane.normal, delta);
        if (height > 0) {
            if (height > closing * reach) {
                return std::nullopt;
            }
            if (height > closing * entry.fraction) {
                entry = {height / closing, side.plane.normal};
            }
        } else if (height > closing * reach) {
            reach = height / closing;
        }
    }
    return entry.fraction <= reach ? std::optional(entry) : std::nullopt;
}

std::optional<Contact> Convex::sweep(const Vec3& from, const Vec3& delta, double radius) const {
    const auto entry = enter(from, delta, radius + kContactSkin / 2, 1);
    return entry ? sweepAgainstSolid(*this, from, delta, radius, entry->fraction) : std::nullopt;
}

std::optional<Contact> sweepAgainstBall(const Vec3& from, const Vec3& delta, const Vec3& centre, double radius) {
    const Vec3 offset = from - centre;
    const double closing = -glm::dot(offset, delta);
    const double excess = glm::dot(offset, offset) - radius * radius;
    const double discriminant = closing * closing - glm::dot(delta, delta) * excess;
    if (closing <= kParallelMove * radius || discriminant < 0) {
        return std::nullopt;
    }
    const double fraction = std::max(0.0, excess / (closing + std::sqrt(discriminant)));
    if (fraction > 1) {
        return std::nullopt;
    }
    const Vec3 outwards = offset + delta * fraction;
    return Contact{fraction, glm::normalize(glm::dot(outwards, outwards) > 0 ? outwards : offset)};
}

} // namespace trichord
