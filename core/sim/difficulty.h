#pragma once

#include "core/model/rules.h"

#include <array>

namespace trichord {

/// Descent 3's multipliers for one difficulty.
struct DifficultyScales {
    /// Of a robot's speed and its turn rate.
    double robotSpeed = 1;
    double dodgeChance = 1;
    double dodgeSpeed = 1;
    double sightRange = 1;
    double robotShotSpeed = 1;
    /// Of a homing shot that no player fired.
    double homingTurn = 1;
    /// Not a multiplier: the least `fire_spread`.
    double minimumSpread = 0;
};

[[nodiscard]] constexpr DifficultyScales scalesOf(Difficulty difficulty) {
    constexpr std::array<DifficultyScales, 5> kScales{{
        {0.7, 0.04, 0.2, 0.8, 0.5, 0.2, 0.3},
        {0.8, 0.1, 0.3, 0.9, 0.75, 0.7, 0.15},
        {1, 1, 1, 1, 1, 1, 0},
        {1.1, 1, 1.25, 1.1, 1.2, 1.2, 0},
        {1.2, 1.5, 1.5, 1.2, 1.4, 1.4, 0},
    }};
    return kScales[static_cast<std::size_t>(difficulty)];
}

} // namespace trichord
