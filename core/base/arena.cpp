#include "core/base/arena.h"

namespace trichord {

Arena& Arena::scratch() {
    thread_local Arena arena;
    return arena;
}

void Arena::startBlock(std::size_t atLeast) {
    constexpr std::size_t kFirstBlock = 4096;
    constexpr std::size_t kDoublings = 7;
    if (m_used == m_blocks.size()) {
        m_blocks.emplace_back();
    }
    Block& block = m_blocks[m_used];
    if (block.size < atLeast) {
        block.size = std::max(atLeast, kFirstBlock << std::min(m_used, kDoublings));
        block.bytes.reset(static_cast<std::byte*>(::operator new(block.size)));
    }
    ++m_used;
    m_next = block.bytes.get();
    m_end = m_next + block.size;
}

Arena& ArenaPool::newArena() {
    const std::lock_guard lock(m_mutex);
    return m_arenas.emplace_back();
}

} // namespace trichord
