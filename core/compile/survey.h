#pragma once

#include "core/compile/csg/fragments.h"
#include "core/compile/stage_caches.h"
#include "core/compile/tree/splitter.h"
#include "core/compile/tree/tree.h"

// Finds the inside of a level with a quick tree, so that the real tree is built from inner faces alone.
namespace trichord {

struct Leak {
    EntityId entity;
    std::vector<Vec3> trail;
};

struct Survey {
    Verdict verdict = Verdict::NoEntities;
    /// Says what is at any point. In a sealed level the void is `Solid`, and pockets closed by detail are `Detail`.
    Tree tree;
    /// Lids for hairline gaps to the void.
    std::vector<Splitter> plugs;
    /// Near one such gap.
    std::optional<Vec3> hairlineGap;
    Leak leak;
};

/// With `voidIsSolid` the void is filled whatever stands in it.
[[nodiscard]] Survey surveyLevel(const SolidSet& solids, std::span<const Fragment> boundary,
                                 std::span<const Occupant> occupants, bool voidIsSolid, WorldCaches* caches,
                                 ArenaPool& pool, const Progress& progress);

/// Those fragments that the real tree needs.
[[nodiscard]] std::vector<Fragment> innerFragments(std::span<const Fragment> boundary, const Tree& survey);

} // namespace trichord
