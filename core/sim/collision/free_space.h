#pragma once

#include "core/geometry/box.h"

#include <cstdint>
#include <vector>

namespace trichord {

/// A bit for each cell of a coarse grid, set where any box is. Most short moves are in clear cells, and need no search.
class FreeSpace {
public:
    FreeSpace() = default;
    explicit FreeSpace(std::span<const Box> boxes);

    /// True only if no box overlaps this one. It may be false anyway, and always is for a large box.
    [[nodiscard]] bool isClear(const Box& box) const {
        constexpr int kMostRows = 16;
        if (!m_bounds.overlaps(box)) {
            return true;
        }
        const glm::ivec3 low = cellOf(box.min);
        const glm::ivec3 high = cellOf(box.max);
        if ((high.x - low.x + 1) * (high.y - low.y + 1) > kMostRows) {
            return false;
        }
        std::uint64_t taken = 0;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                taken |= m_columns[y * kSide + x];
            }
        }
        return (taken & layers(low.z, high.z)) == 0;
    }

private:
    static constexpr int kSide = 128;
    /// A column of cells is one word.
    static constexpr int kHeight = 64;

    [[nodiscard]] glm::ivec3 cellOf(const Vec3& point) const {
        const Vec3 cell = (point - m_bounds.min) * m_cellsPerUnit;
        const auto within = [](double at, double cells) { return static_cast<int>(std::clamp(at, 0.0, cells - 1)); };
        return {within(cell.x, kSide), within(cell.y, kSide), within(cell.z, kHeight)};
    }
    static std::uint64_t layers(int low, int high) { return (~0ULL << low) & (~0ULL >> (kHeight - 1 - high)); }

    Box m_bounds;
    Vec3 m_cellsPerUnit{0};
    std::vector<std::uint64_t> m_columns;
};

} // namespace trichord
