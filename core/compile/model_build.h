#pragma once

#include "core/compile/faces/model_faces.h"
#include "core/compile/survey.h"
#include "core/compile/tree/cells.h"

namespace trichord {

/// What the stages make of one model. Its parts point into one another, so it stays where it is.
struct ModelBuild {
    ArenaPool pool;
    Diagnostics diagnostics;
    SolidSet solids;
    /// The world alone has one.
    std::optional<Survey> survey;
    Tree tree;
    /// By node; set for the leafs that are not solid.
    std::vector<Box> leafBounds;
    ModelFaces faces;
    /// Between clusters, in a sealed world.
    std::vector<TreePortal> portals;
    /// Hulls 1 and 2. Without nodes if they were not asked for.
    std::array<Tree, 2> clipHulls;
};

} // namespace trichord
