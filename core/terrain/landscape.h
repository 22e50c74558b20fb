#pragma once

#include "core/base/id.h"
#include "core/base/persistent_map.h"
#include "core/base/result.h"

#include <span>
#include <vector>

namespace trichord {

/// A landscape's grid. Lengths are in feet. The points and the ceiling are Dark Mesa's; we chose the spacing.
struct LandscapeShape {
    static constexpr int kMostPoints = 8193;
    static constexpr double kLeastLength = 0.01;
    static constexpr double kMostLength = 1e6;

    /// Grid points along x and along y.
    int columns = 41;
    int rows = 41;
    double spacing = 500;
    /// Heights run from 0 to this.
    double ceiling = 8000;

    [[nodiscard]] Result<> check() const;
    bool operator==(const LandscapeShape&) const = default;
};

/// Grid points, cells or tiles, from the first to the last inclusive. Empty by default.
struct GridRect {
    int firstColumn = 0;
    int firstRow = 0;
    int lastColumn = -1;
    int lastRow = -1;

    [[nodiscard]] bool empty() const { return lastColumn < firstColumn || lastRow < firstRow; }
    [[nodiscard]] int columns() const { return lastColumn - firstColumn + 1; }
    [[nodiscard]] int rows() const { return lastRow - firstRow + 1; }
    [[nodiscard]] std::size_t size() const { return empty() ? 0 : static_cast<std::size_t>(columns()) * rows(); }
    /// Row by row.
    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - firstRow) * columns() + (column - firstColumn);
    }
    [[nodiscard]] GridRect grown(int margin) const {
        return {firstColumn - margin, firstRow - margin, lastColumn + margin, lastRow + margin};
    }
    [[nodiscard]] GridRect within(const GridRect& other) const;
    bool operator==(const GridRect&) const = default;
};

/// It stands on the surface, wherever that is sculpted to.
struct LandscapeTree {
    /// In grid steps from point (0, 0).
    float column = 0;
    float row = 0;
    /// Feet.
    float height = 0;

    bool operator==(const LandscapeTree&) const = default;
};

/// A square of cells. Neighbours both hold the points between them, so a tile has all of its own triangles.
struct LandscapeTile {
    static constexpr int kCells = 32;
    static constexpr int kPoints = kCells + 1;

    /// Row by row. Points past the landscape's edge are 0, and count for neither `lowest` nor `highest`.
    std::array<float, std::size_t{kPoints} * kPoints> heights{};
    float lowest = 0;
    float highest = 0;
    std::vector<LandscapeTree> trees;

    [[nodiscard]] float at(int column, int row) const { return heights[row * kPoints + column]; }
    bool operator==(const LandscapeTile&) const = default;
};

/// A height field in feet, as a value whose copies share every tile that has not changed. Columns run along +x and rows
/// along +y. Each cell is two triangles, split from its point (column, row) to (column + 1, row + 1).
class Landscape {
public:
    /// Flat, at height 0. The shape must pass its check.
    explicit Landscape(const LandscapeShape& shape = {}) : m_shape(shape) {}

    [[nodiscard]] const LandscapeShape& shape() const { return m_shape; }
    [[nodiscard]] GridRect points() const { return {0, 0, m_shape.columns - 1, m_shape.rows - 1}; }
    [[nodiscard]] GridRect cells() const { return {0, 0, m_shape.columns - 2, m_shape.rows - 2}; }
    [[nodiscard]] GridRect tiles() const { return tilesHolding(points()); }
    /// Those that hold any of these points.
    [[nodiscard]] GridRect tilesHolding(const GridRect& area) const;
    [[nodiscard]] GridRect pointsOfTile(int tileColumn, int tileRow) const;
    /// While both landscapes live, equal addresses mean equal tiles. All flat, bare tiles may share one.
    [[nodiscard]] const LandscapeTile& tile(int tileColumn, int tileRow) const;

    /// A point off the grid has the height of the nearest on it.
    [[nodiscard]] float height(int column, int row) const;
    /// On the triangles, between the points.
    [[nodiscard]] double surfaceHeight(double column, double row) const;
    /// Row by row. The area must be on the grid.
    [[nodiscard]] std::vector<float> heights(const GridRect& area) const;
    /// Keeps them between 0 and the ceiling.
    void setHeights(const GridRect& area, std::span<const float> heights);

    /// Those that are off the grid are left out.
    void addTrees(std::span<const LandscapeTree> trees);
    /// Asks about at least the trees in the area.
    void removeTrees(const GridRect& area, FunctionRef<bool(const LandscapeTree&)> doomed);
    /// Tile by tile.
    [[nodiscard]] std::vector<LandscapeTree> trees() const;
    [[nodiscard]] std::size_t treeCount() const { return m_treeCount; }

    /// Visits the tiles that two landscapes of one shape do not share, at a cost that follows their number.
    static void forEachChangedTile(const Landscape& before, const Landscape& after,
                                   FunctionRef<void(int tileColumn, int tileRow)> visit);
    /// Compares only the tiles that are not shared.
    bool operator==(const Landscape& other) const;

    /// Comments and unknown keys from its file's header, which a save keeps.
    std::string otherLines;

private:
    using TileId = Id<LandscapeTile>;

    LandscapeShape m_shape;
    /// A tile that is absent is flat and bare.
    PersistentMap<TileId, LandscapeTile> m_tiles;
    std::size_t m_treeCount = 0;
    /// Of the heights. It tells most landscapes apart without a look at their tiles.
    std::uint64_t m_checksum = 0;
};

} // namespace trichord
