#pragma once

#include "core/model/level.h"

#include <random>

namespace trichord::test {

/// Moves one brush at a time, as a mapper nudging them on the grid would. Every other edit is to a structural brush.
class BrushEdits {
public:
    BrushEdits(const Level& level, unsigned seed);

    [[nodiscard]] Level applyNext(Level level);

private:
    std::mt19937 m_random;
    std::vector<BrushId> m_structural;
    std::vector<BrushId> m_all;
    bool m_structuralNext = true;
};

} // namespace trichord::test
