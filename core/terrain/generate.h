#pragma once

#include "core/terrain/landscapes.h"

// Seeded generators. The same arguments give the same landscape everywhere.
namespace trichord {

enum class Landform : std::uint8_t {
    Flat,
    /// Random heights, smoothed over eight neighbours.
    Hills,
    /// The same with the centre weighted, and cut into scree, cliff and cap.
    Mesa,
};

struct LandscapeRecipe {
    Landform landform = Landform::Mesa;
    std::uint64_t seed = 1;
    /// How many times the random heights are smoothed.
    int smoothing = 3;
    /// The highest point, as a share of the ceiling.
    double peak = 0.5;
};

/// Its rim is at height 0, so that it meets the flat ground. The shape must pass its check.
[[nodiscard]] Landscape generateLandscape(const LandscapeShape& shape, const LandscapeRecipe& recipe);

struct TreeScatter {
    std::uint64_t seed = 1;
    std::size_t count = 400;
    /// Feet. Each tree is within a quarter of this.
    double height = 80;
    /// Rise over run. No tree stands on steeper ground.
    double steepest = 0.6;
};

/// Adds them at random. There are fewer than asked if hardly any of the ground is gentle enough.
void scatterTrees(Landscape& landscape, const TreeScatter& scatter);

/// Landscapes around an airfield, with the way along +x and -x left open if their count is even.
struct MountainRing {
    LandscapeShape shape;
    /// Each gets a seed and a peak of its own from these.
    LandscapeRecipe recipe;
    TreeScatter trees;
    int count = 8;
    /// In level units.
    Vec3 centre{0};
    /// Feet. No landscape comes nearer to the centre than this.
    double clearing = 8000;
};

/// `nextFile` names each in turn.
std::vector<EntityId> addMountainRing(Level& level, const MountainRing& ring, double unitsPerFoot,
                                      FunctionRef<std::string()> nextFile);

/// To a hundredth of a foot, which keeps files short.
[[nodiscard]] float roundedFeet(double feet);

} // namespace trichord
