#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>
#include <vector>

namespace trichord {

/// A bump allocator for plain data, used by one thread at a time. Nothing in it is constructed or destroyed.
class Arena {
public:
    template <typename T>
    [[nodiscard]] std::span<T> allocate(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
        const std::size_t bytes = (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
        if (bytes > static_cast<std::size_t>(m_end - m_next)) {
            startBlock(bytes);
        }
        T* first = static_cast<T*>(static_cast<void*>(m_next));
        m_next += bytes;
        return {first, count};
    }

    template <typename T>
    [[nodiscard]] std::span<std::remove_const_t<T>> copy(std::span<T> items) {
        const auto result = allocate<std::remove_const_t<T>>(items.size());
        std::ranges::copy(items, result.begin());
        return result;
    }

    /// Frees, when it ends, everything allocated since it began.
    class Scope {
    public:
        explicit Scope(Arena& arena) : m_arena(arena), m_used(arena.m_used), m_next(arena.m_next), m_end(arena.m_end) {}
        ~Scope() {
            m_arena.m_used = m_used;
            m_arena.m_next = m_next;
            m_arena.m_end = m_end;
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Arena& m_arena;
        std::size_t m_used;
        std::byte* m_next;
        std::byte* m_end;
    };

    /// This thread's arena for short-lived data. Use it only inside a `Scope`.
    [[nodiscard]] static Arena& scratch();

private:
    static constexpr std::size_t kAlignment = 16;

    struct Release {
        void operator()(std::byte* bytes) const { ::operator delete(bytes); }
    };
    struct Block {
        std::unique_ptr<std::byte, Release> bytes;
        std::size_t size = 0;
    };

    void startBlock(std::size_t atLeast);

    std::vector<Block> m_blocks;
    std::size_t m_used = 0;
    std::byte* m_next = nullptr;
    std::byte* m_end = nullptr;
};

/// Owns the arenas of parallel tasks whose results must outlive them.
class ArenaPool {
public:
    /// Safe from any thread.
    [[nodiscard]] Arena& newArena();

private:
    std::mutex m_mutex;
    std::list<Arena> m_arenas;
};

} // namespace trichord
