#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace trichord {

/// Finds positions in a caller's array by hash. Unlike a standard map it makes no allocation for each item, and
/// several items may share a hash, which suits lookups with a tolerance.
class HashIndex {
public:
    explicit HashIndex(std::size_t expected = 0) {
        std::size_t size = 16;
        while (size < 2 * expected) {
            size *= 2;
        }
        m_slots.resize(size);
    }

    /// A position stored under the hash for which `matches(position)` holds.
    template <typename Matches>
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, const Matches& matches) const {
        const auto tag = static_cast<std::uint32_t>(hash);
        const std::size_t mask = m_slots.size() - 1;
        for (std::size_t at = tag & mask; m_slots[at].position != kUnused; at = (at + 1) & mask) {
            if (m_slots[at].tag == tag && matches(m_slots[at].position)) {
                return m_slots[at].position;
            }
        }
        return std::nullopt;
    }

    void add(std::uint64_t hash, std::size_t position) {
        if (2 * ++m_count > m_slots.size()) {
            std::vector<Slot> old(2 * m_slots.size());
            old.swap(m_slots);
            for (const Slot& slot : old) {
                if (slot.position != kUnused) {
                    place(slot);
                }
            }
        }
        place({static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(position)});
    }

    /// The position of an equal item in `items`, which gains this one if it has none.
    template <typename T>
    std::uint32_t intern(std::uint64_t hash, const T& item, std::vector<T>& items) {
        if (const auto found = find(hash, [&](std::uint32_t position) { return items[position] == item; })) {
            return *found;
        }
        add(hash, items.size());
        items.push_back(item);
        return static_cast<std::uint32_t>(items.size() - 1);
    }

private:
    static constexpr std::uint32_t kUnused = ~0U;
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t position = kUnused;
    };

    void place(const Slot& slot) {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t at = slot.tag & mask;
        while (m_slots[at].position != kUnused) {
            at = (at + 1) & mask;
        }
        m_slots[at] = slot;
    }

    std::vector<Slot> m_slots;
    std::size_t m_count = 0;
};

} // namespace trichord
