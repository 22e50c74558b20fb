#pragma once

#include "core/sim/draw_list.h"

namespace trichord {

struct RobotOverlays {
    /// Each waking robot's view, and a line to its target: green if it can see it, and otherwise red.
    bool sight = false;
    /// A ring for its state, filled as far as its awareness: grey idle, yellow alert, orange if a fear test needs only
    /// its roll (with the box in which it counts friends), and violet for what is left of a flight.
    bool fear = false;
    /// What is left of each path, and the push of each dodge.
    bool paths = false;
};

void drawRobotOverlays(DrawList& list, const World& world, const RobotOverlays& overlays);

} // namespace trichord
