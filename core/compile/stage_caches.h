#pragma once

#include "core/compile/csg/fragment_cache.h"
#include "core/compile/tree/subtree_cache.h"

namespace trichord {

/// What one pass from solids to a tree keeps for the next compile.
struct PassCache {
    FragmentCache fragments;
    SubtreeCache subtrees;
};

/// The world's passes. Each function that takes one of these gives the same result with none.
struct WorldCaches {
    PassCache survey;
    PassCache thickSurvey;
    SubtreeCache drawnTree;
    std::array<PassCache, 2> clipHulls;
};

/// The member's address, or null for no object.
template <typename Object, typename Member>
[[nodiscard]] Member* partOf(Object* object, Member Object::*member) {
    return object != nullptr ? &(object->*member) : nullptr;
}

} // namespace trichord
