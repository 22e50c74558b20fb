#pragma once

#include "core/compile/faces/model_faces.h"
#include "core/compile/survey.h"
#include "core/compile/tree/cells.h"

namespace trichord {

/// What the stages make of one model. Its parts point into one another, so it stays where it is.
struct ModelBuild {
    /// Keeps alive the brushes that `source` points to.
    Level level;
    ModelSource source;

    ArenaPool pool;
    Diagnostics diagnostics;
    SolidSet solids;
    /// The world alone has one.
    std::optional<Survey> survey;
    /// The fragments that face the inside.
    std::vector<Fragment> inner;

    /// Hull 0. Like the clip hulls, it has no nodes until it is built.
    Tree tree;
    /// By node; set for the leafs that are not solid.
    std::vector<Box> leafBounds;
    ModelFaces faces;
    /// Between clusters, in a sealed world.
    std::vector<TreePortal> portals;
    /// Hulls 1 and 2.
    std::array<Tree, 2> clipHulls;
};

/// These two take a build from `source` as far as `inner`.
void shapeWorld(ModelBuild& build, const ExportedLevel& exported, WorldCaches* caches, const Progress& progress);
void shapeBrushEntity(ModelBuild& build, const Progress& progress);

/// Builds those of hulls 0 to `lastHull` that the build lacks. If cancelled, it leaves each whole or unbuilt.
void buildHulls(ModelBuild& build, int lastHull, WorldCaches* caches, const Progress& progress);

} // namespace trichord
