#include "core/geometry/plane_table.h"

#include "core/base/hash.h"

#include <cmath>

namespace trichord {
namespace {

using tolerance::kNormalSnap;
using tolerance::kPlaneSnap;

// Planes are filed by two numbers that do not change when a plane is turned round.
constexpr double kTiltCell = 8 * kNormalSnap;
constexpr double kDistanceCell = 16;

/// The normal's size along a direction that no common slope is symmetric about.
double tiltOf(const Plane& plane) {
    return std::abs(glm::dot(plane.normal, Vec3(0.53, 0.30, 0.17)));
}

std::int64_t cellOf(double value, double size) {
    return static_cast<std::int64_t>(value / size + 1.37);
}

std::uint64_t cellHash(std::int64_t tilt, std::int64_t distance) {
    return hashWord(static_cast<std::uint64_t>(tilt) << 32, distance);
}

bool holds(const Plane& candidate, const Plane& plane, Polygon face) {
    const Vec3 turn = glm::abs(candidate.normal - plane.normal);
    return std::max({turn.x, turn.y, turn.z}) <= kNormalSnap && sideOf(face, candidate, kPlaneSnap) == PlaneSide::On;
}

Plane tidied(const Plane& plane, Polygon face) {
    const int axis = dominantAxis(plane.normal);
    const double sign = plane.normal[axis] > 0 ? 1 : -1;
    const double coordinate = axisOf(plane) >= 0 ? sign * plane.distance : centreOf(face)[axis];
    for (const double place : {std::round(coordinate * 8) / 8, coordinate}) {
        if (const Plane candidate = axialPlane(axis, sign, place); holds(candidate, plane, face)) {
            return candidate;
        }
    }
    return plane;
}

} // namespace

std::uint64_t hashOf(const Plane& plane) {
    return hashVector(hashNumber(0, plane.distance), plane.normal);
}

std::optional<PlaneId> PlaneTable::find(const Plane& plane, Polygon face) const {
    const Vec3 far = glm::abs(face.front());
    const double distanceSlack = kPlaneSnap + kNormalSnap * (far.x + far.y + far.z);
    const double tilt = tiltOf(plane);
    const double distance = std::abs(plane.distance);
    PlaneId turned = 0;
    const auto matches = [&](std::uint32_t index) {
        turned = glm::dot(m_planes[index].normal, plane.normal) < 0 ? 1 : 0;
        return holds((*this)[2 * index + turned], plane, face);
    };
    for (auto a = cellOf(tilt - kNormalSnap, kTiltCell); a <= cellOf(tilt + kNormalSnap, kTiltCell); ++a) {
        for (auto b = cellOf(distance - distanceSlack, kDistanceCell);
             b <= cellOf(distance + distanceSlack, kDistanceCell); ++b) {
            if (const auto index = m_nearby.find(cellHash(a, b), matches)) {
                return 2 * *index + turned;
            }
        }
    }
    return std::nullopt;
}

PlaneId PlaneTable::snap(const Plane& plane, Polygon face) {
    const Plane tidy = tidied(plane, face);
    const PlaneId turned = facesUpAxis(tidy) ? 0 : 1;
    const Plane upright = turned != 0 ? tidy.flipped() : tidy;
    const std::uint64_t hash = hashOf(upright);
    if (const auto index = m_exact.find(hash, [&](std::uint32_t at) { return m_planes[at] == upright; })) {
        return 2 * *index + turned;
    }
    if (const auto id = find(tidy, face)) {
        return *id;
    }
    m_exact.add(hash, m_planes.size());
    m_nearby.add(cellHash(cellOf(tiltOf(upright), kTiltCell), cellOf(std::abs(upright.distance), kDistanceCell)),
                 m_planes.size());
    m_planes.push_back(upright);
    return static_cast<PlaneId>(2 * (m_planes.size() - 1)) + turned;
}

} // namespace trichord
