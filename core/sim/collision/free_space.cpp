#include "core/sim/collision/free_space.h"

namespace trichord {

FreeSpace::FreeSpace(std::span<const Box> boxes) {
    if (boxes.empty()) {
        return;
    }
    for (const Box& box : boxes) {
        m_bounds.add(box);
    }
    constexpr double kSmallestCell = 24;
    m_cellsPerUnit = 1.0 / glm::max(m_bounds.size() / Vec3(kSide, kSide, kHeight), kSmallestCell);
    m_columns.resize(std::size_t{kSide} * kSide);
    for (const Box& box : boxes) {
        const glm::ivec3 low = cellOf(box.min);
        const glm::ivec3 high = cellOf(box.max);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                m_columns[y * kSide + x] |= layers(low.z, high.z);
            }
        }
    }
}

} // namespace trichord
