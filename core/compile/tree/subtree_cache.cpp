#include "core/compile/tree/subtree_cache.h"

namespace trichord {

std::shared_ptr<const SubtreeCache::Subtree> SubtreeCache::find(std::uint64_t key) const {
    const std::lock_guard lock(m_mutex);
    const auto found = m_byKey.find(key);
    return found == m_byKey.end() ? nullptr : found->second.lock();
}

void SubtreeCache::add(std::uint64_t key, const std::shared_ptr<const Subtree>& subtree) {
    const std::lock_guard lock(m_mutex);
    m_byKey[key] = subtree;
}

void SubtreeCache::keep(std::vector<std::shared_ptr<const Subtree>> subtrees) {
    // Enough to come back from a leak, which changes the whole tree, by way of a few more edits.
    constexpr std::size_t kTreesKept = 4;
    const std::lock_guard lock(m_mutex);
    m_recent.push_back(std::move(subtrees));
    if (m_recent.size() > kTreesKept) {
        m_recent.pop_front();
        std::erase_if(m_byKey, [](const auto& entry) { return entry.second.expired(); });
    }
}

} // namespace trichord
