#pragma once

#include "core/sim/actor.h"

#include <span>

namespace trichord {

class World;

/// A figure that an expectation can ask of an actor.
struct ActorMeasure {
    std::string_view name;
    /// `stepSeconds` is the length of the last step, or 0 before the first.
    double (*of)(const Actor& actor, double stepSeconds);
};

[[nodiscard]] std::span<const ActorMeasure> actorMeasures();

/// How fast the nose turned in the last step, in degrees a second.
[[nodiscard]] double turnRateOf(const Actor& actor, double stepSeconds);

/// The oldest living actor whose name matches, bodies before shots. Null if there is none.
[[nodiscard]] const Actor* findActorNamed(const World& world, std::string_view pattern);

} // namespace trichord
