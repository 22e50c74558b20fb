#include "core/sim/actor.h"

#include "core/model/aircraft_row.h"

#include <algorithm>
#include <cmath>

namespace trichord {

Nanoseconds toNanoseconds(double seconds) {
    constexpr double kLongest = 1e9;
    return std::llround(std::clamp(seconds, -kLongest, kLongest) * kSecond);
}

const AircraftRow& Actor::aircraftRow() const {
    return static_cast<const AircraftRow&>(*row);
}

double Actor::fullShields() const {
    if (kind == ActorKind::Shot) {
        return projectileRow().health;
    }
    return kind == ActorKind::Ship ? shipRow().shields : robotRow().hitPoints;
}

double gapBetween(const Actor& a, const Actor& b) {
    return glm::distance(a.position, b.position) - a.radius - b.radius;
}

} // namespace trichord
