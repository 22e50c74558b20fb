#pragma once

#include "core/schema/schema.h"

namespace trichord {

/// How a ship or robot begins.
struct StartState {
    /// Shields already lost.
    double damage = 0;
    /// A robot begins fully aware, and knows where its nearest enemy is.
    bool alert = false;
    /// A robot begins alert and fleeing.
    bool frightened = false;

    bool operator==(const StartState&) const = default;
};

/// How the bot flies a ship. Each member is explained by its descriptor.
struct BotSettings {
    static const Schema& schema();

    double aimError = 1;
    double lead = 1;
    double distance = 300;
    double strafe = 0;
    bool fires = true;
    std::int64_t weapon = 0;
    bool secondary = false;
    ValueRecord unknown;
};

} // namespace trichord
