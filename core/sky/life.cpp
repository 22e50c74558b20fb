#include "core/sky/life.h"

#include "core/sim/random.h"

#include <algorithm>

namespace trichord {
namespace {

/// By then most boards have settled.
constexpr std::uint64_t kGenerationsOfABoard = 600;
/// A jump in time is not played out.
constexpr double kLongestAdvance = 10;

} // namespace

LifeBoard LifeBoard::random(std::uint64_t seed) {
    Random random{seed};
    LifeBoard board;
    std::generate(board.m_cells.begin(), board.m_cells.end(), [&] { return random.next() % 3 == 0; });
    return board;
}

LifeBoard LifeBoard::next() const {
    LifeBoard after;
    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            int neighbours = 0;
            for (int around = 0; around < 9; ++around) {
                neighbours += around != 4 && lives(column + around % 3 - 1, row + around / 3 - 1) ? 1 : 0;
            }
            after.set(column, row, neighbours == 3 || (neighbours == 2 && lives(column, row)));
        }
    }
    return after;
}

void LifeGame::advance(double seconds) {
    m_waited += std::clamp(seconds, 0.0, kLongestAdvance);
    while (m_waited >= kGenerationSeconds) {
        m_waited -= kGenerationSeconds;
        ++m_generations;
        m_board = m_generations % kGenerationsOfABoard == 0 ? LifeBoard::random(m_generations) : m_board.next();
    }
}

} // namespace trichord
