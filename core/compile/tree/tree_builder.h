#pragma once

#include "core/base/progress.h"
#include "core/compile/tree/split_choice.h"
#include "core/compile/tree/subtree_cache.h"

namespace trichord {

/// A tree with no splitter inside a leaf, structural splitters first. Its leafs are yet to be filled.
[[nodiscard]] Tree buildTree(std::vector<Splitter> splitters, TreeEffort effort, SubtreeCache* cache,
                             const Progress& progress);

} // namespace trichord
