#pragma once

#include "core/sim/draw_list.h"

namespace trichord {

struct CollisionOverlays {
    /// Each Forsaken ship's nine rays, red where they hit.
    bool feelers = false;
    /// The sphere that walls stop, and where each ship last touched something.
    bool contacts = false;
    /// The portals between zones, and the bounds of the zones that ships are in.
    bool zones = false;
    /// The fields of doors, lifts and triggers, keys, and a line from each entity to its targets.
    bool triggers = false;
};

void drawCollisionOverlays(DrawList& list, const World& world, const CollisionOverlays& overlays);

} // namespace trichord
