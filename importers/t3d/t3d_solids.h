#pragma once

#include "core/geometry/box.h"
#include "core/model/level.h"

// Turns Unreal's ordered brush actors into a background and entities.
namespace trichord {

/// A brush actor, ready to go into the level.
struct ActorBrushes {
    std::string name;
    int line = 0;
    std::vector<Brush> brushes;
    Box bounds;
    bool subtracts = false;
    /// The class and keys of the entity that it must be, if it is not plain world.
    Entity entity;
};

/// Whether the level's background is solid. A first brush that only stands for it is removed.
[[nodiscard]] bool takeSolidBackground(std::vector<ActorBrushes>& solids, bool modern);
void placeActorBrushes(Level& level, EntityId world, std::vector<ActorBrushes> solids);

} // namespace trichord
