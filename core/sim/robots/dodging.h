#pragma once

#include "core/sim/robots/senses.h"

namespace trichord {

/// How a shot's line passes a robot. Lengths are in level units.
struct ShotThreat {
    bool approaching = false;
    /// From the line to the robot's centre.
    Vec3 offset{0};
    /// The distance from the line within which the robot moves.
    double danger = 0;

    [[nodiscard]] bool threatens() const { return approaching && glm::length(offset) <= danger; }
    /// Of the push away from the line, where an ordinary goal weighs 1.
    [[nodiscard]] double weight() const { return std::max(2.5, 10 * (danger - glm::length(offset)) / danger); }
};

[[nodiscard]] ShotThreat judgeThreat(const World& world, const Actor& robot, const Actor& shot);

/// Reacts to the shots that ships have just fired, and gives the sum of the pushes that now hold.
[[nodiscard]] Vec3 dodge(World& world, const Roster& roster, Actor& robot);

} // namespace trichord
