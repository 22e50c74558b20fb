#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace trichord {

[[nodiscard]] inline bool hasBit(std::span<const std::uint64_t> bits, std::size_t index) {
    return (bits[index / 64] >> index % 64 & 1) != 0;
}

inline void setBit(std::span<std::uint64_t> bits, std::size_t index) {
    bits[index / 64] |= std::uint64_t{1} << index % 64;
}

/// Calls `visit(index)` for each bit that is set, in order.
template <typename Visit>
void forEachBit(std::span<const std::uint64_t> bits, const Visit& visit) {
    for (std::size_t word = 0; word < bits.size(); ++word) {
        for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
            visit(word * 64 + std::countr_zero(rest));
        }
    }
}

/// A square table of yes and no. Different threads may write different rows.
class BitMatrix {
public:
    BitMatrix() = default;
    explicit BitMatrix(std::size_t size) : m_size(size), m_stride((size + 63) / 64), m_words(size * m_stride) {}

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] std::span<std::uint64_t> row(std::size_t index) { return {&m_words[index * m_stride], m_stride}; }
    [[nodiscard]] std::span<const std::uint64_t> row(std::size_t index) const {
        return {&m_words[index * m_stride], m_stride};
    }
    [[nodiscard]] bool at(std::size_t from, std::size_t to) const { return hasBit(row(from), to); }

    /// Clears every entry whose mirror image is clear.
    void keepMutual() {
        for (std::size_t from = 0; from < m_size; ++from) {
            forEachBit(row(from), [&](std::size_t to) {
                if (!at(to, from)) {
                    row(from)[to / 64] &= ~(std::uint64_t{1} << to % 64);
                }
            });
        }
    }

    bool operator==(const BitMatrix&) const = default;

private:
    std::size_t m_size = 0;
    std::size_t m_stride = 0;
    std::vector<std::uint64_t> m_words;
};

} // namespace trichord
