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

struct RobotLabel {
    /// The robot's centre.
    Vec3 position;
    double radius = 0;
    /// "Guard 2: fleeing for 4 s more (test 2)"
    std::string text;
    /// That of its ring.
    std::array<float, 4> color;
};

/// What the fear overlay's rings mean, for the waking robots that are in plain view of `eye`. The nearest come first.
[[nodiscard]] std::vector<RobotLabel> robotLabels(const World& world, const Vec3& eye);

} // namespace trichord
