#pragma once

#include "core/compile/tree/tree.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace trichord {

/// Remembers subtrees by the splitters that they were built from, so that an edit rebuilds only the path down to it.
/// Safe from any thread.
class SubtreeCache {
public:
    struct Subtree {
        std::vector<TreeNode> nodes;
        /// The remembered subtrees inside this one. Holding them is what keeps them in the cache.
        std::vector<std::shared_ptr<const Subtree>> parts;
    };

    [[nodiscard]] std::shared_ptr<const Subtree> find(std::uint64_t key) const;
    /// The subtree stays only while something holds it.
    void add(std::uint64_t key, const std::shared_ptr<const Subtree>& subtree);
    /// Holds a whole tree's subtrees, and lets go of the oldest tree's.
    void keep(std::vector<std::shared_ptr<const Subtree>> subtrees);

private:
    mutable std::mutex m_mutex;
    std::unordered_map<std::uint64_t, std::weak_ptr<const Subtree>> m_byKey;
    std::deque<std::vector<std::shared_ptr<const Subtree>>> m_recent;
};

} // namespace trichord
