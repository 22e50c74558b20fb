#pragma once

#include <cstdint>
#include <vector>

namespace trichord {

/// Conway's Game of Life, on a square whose opposite edges are joined.
class LifeBoard {
public:
    static constexpr int kSide = 64;

    /// About a third of the cells live.
    [[nodiscard]] static LifeBoard random(std::uint64_t seed);

    /// Any column and row will do: they wrap.
    [[nodiscard]] bool lives(int column, int row) const { return m_cells[indexOf(column, row)]; }
    void set(int column, int row, bool alive) { m_cells[indexOf(column, row)] = alive; }
    [[nodiscard]] LifeBoard next() const;

    bool operator==(const LifeBoard&) const = default;

private:
    [[nodiscard]] static int indexOf(int column, int row) {
        return (row & (kSide - 1)) * kSide + (column & (kSide - 1));
    }

    std::vector<bool> m_cells = std::vector<bool>(std::size_t{kSide} * kSide);
};

/// Plays one board after another, so that there is always something to see.
class LifeGame {
public:
    static constexpr double kGenerationSeconds = 0.25;

    void advance(double seconds);
    [[nodiscard]] const LifeBoard& board() const { return m_board; }

private:
    std::uint64_t m_generations = 0;
    LifeBoard m_board = LifeBoard::random(0);
    double m_waited = 0;
};

} // namespace trichord
