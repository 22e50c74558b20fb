#include "core/terrain/landscape.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

namespace trichord {
namespace {

constexpr int kCells = LandscapeTile::kCells;
/// Tiles are numbered as if every landscape were the largest, so that the map's depth hardly depends on the size.
constexpr std::uint32_t kTileStride = (LandscapeShape::kMostPoints - 1) / kCells;

const LandscapeTile kFlatTile;

Id<LandscapeTile> idOfTile(int column, int row) {
    return {static_cast<std::uint32_t>(row) * kTileStride + static_cast<std::uint32_t>(column)};
}

int cellAt(double position, int points) {
    return static_cast<int>(std::clamp(position, 0.0, points - 2.0));
}

} // namespace

Result<> LandscapeShape::check() const {
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > kMostPoints) {
        return fail(fmt::format("a landscape of {} by {} points is not possible; each side has 2 to {}", columns, rows,
                                kMostPoints));
    }
    for (const auto& [name, feet] : {std::pair("spacing", spacing), std::pair("ceiling", ceiling)}) {
        if (const bool fits = feet >= kLeastLength && feet <= kMostLength; !fits) {
            return fail(fmt::format("the {} is {} ft; it must be from {} to {}", name, feet, formatNumber(kLeastLength),
                                    formatNumber(kMostLength)));
        }
    }
    return {};
}

GridRect GridRect::within(const GridRect& other) const {
    return {std::max(firstColumn, other.firstColumn), std::max(firstRow, other.firstRow),
            std::min(lastColumn, other.lastColumn), std::min(lastRow, other.lastRow)};
}

GridRect Landscape::tilesHolding(const GridRect& area) const {
    if (area.within(points()).empty()) {
        return {};
    }
    const GridRect touched =
        GridRect{area.firstColumn - 1, area.firstRow - 1, area.lastColumn, area.lastRow}.within(cells());
    return {touched.firstColumn / kCells, touched.firstRow / kCells, touched.lastColumn / kCells,
            touched.lastRow / kCells};
}

GridRect Landscape::pointsOfTile(int tileColumn, int tileRow) const {
    return GridRect{tileColumn * kCells, tileRow * kCells, (tileColumn + 1) * kCells, (tileRow + 1) * kCells}.within(
        points());
}

const LandscapeTile& Landscape::tile(int tileColumn, int tileRow) const {
    const LandscapeTile* found = m_tiles.find(idOfTile(tileColumn, tileRow));
    return found != nullptr ? *found : kFlatTile;
}

float Landscape::height(int column, int row) const {
    column = std::clamp(column, 0, m_shape.columns - 1);
    row = std::clamp(row, 0, m_shape.rows - 1);
    const int tileColumn = std::min(column, m_shape.columns - 2) / kCells;
    const int tileRow = std::min(row, m_shape.rows - 2) / kCells;
    return tile(tileColumn, tileRow).at(column - tileColumn * kCells, row - tileRow * kCells);
}

double Landscape::surfaceHeight(double column, double row) const {
    const int cellColumn = cellAt(column, m_shape.columns);
    const int cellRow = cellAt(row, m_shape.rows);
    const double u = std::clamp(column - cellColumn, 0.0, 1.0);
    const double v = std::clamp(row - cellRow, 0.0, 1.0);
    const LandscapeTile& holder = tile(cellColumn / kCells, cellRow / kCells);
    const int x = cellColumn % kCells;
    const int y = cellRow % kCells;
    const double first = holder.at(x, y);
    const double corner = u >= v ? holder.at(x + 1, y) : holder.at(x, y + 1);
    return first + (corner - first) * std::max(u, v) + (holder.at(x + 1, y + 1) - corner) * std::min(u, v);
}

std::vector<float> Landscape::heights(const GridRect& area) const {
    std::vector<float> all(area.size());
    const GridRect holders = tilesHolding(area);
    for (int tileRow = holders.firstRow; tileRow <= holders.lastRow; ++tileRow) {
        for (int tileColumn = holders.firstColumn; tileColumn <= holders.lastColumn; ++tileColumn) {
            const LandscapeTile& holder = tile(tileColumn, tileRow);
            const GridRect part = pointsOfTile(tileColumn, tileRow).within(area);
            for (int row = part.firstRow; row <= part.lastRow; ++row) {
                for (int column = part.firstColumn; column <= part.lastColumn; ++column) {
                    all[area.indexOf(column, row)] = holder.at(column - tileColumn * kCells, row - tileRow * kCells);
                }
            }
        }
    }
    return all;
}

void Landscape::setHeights(const GridRect& area, std::span<const float> heights) {
    const auto ceiling = static_cast<float>(m_shape.ceiling);
    const GridRect holders = tilesHolding(area);
    for (int tileRow = holders.firstRow; tileRow <= holders.lastRow; ++tileRow) {
        for (int tileColumn = holders.firstColumn; tileColumn <= holders.lastColumn; ++tileColumn) {
            const LandscapeTile& before = tile(tileColumn, tileRow);
            LandscapeTile after = before;
            const GridRect own = pointsOfTile(tileColumn, tileRow);
            const GridRect part = own.within(area);
            for (int row = part.firstRow; row <= part.lastRow; ++row) {
                for (int column = part.firstColumn; column <= part.lastColumn; ++column) {
                    const float wanted = heights[area.indexOf(column, row)];
                    float& height =
                        after.heights[(row - own.firstRow) * LandscapeTile::kPoints + column - own.firstColumn];
                    m_checksum -= std::bit_cast<std::uint32_t>(height);
                    height = wanted > 0 ? std::min(wanted, ceiling) : 0;
                    m_checksum += std::bit_cast<std::uint32_t>(height);
                }
            }
            if (after.heights == before.heights) {
                continue;
            }
            after.lowest = ceiling;
            after.highest = 0;
            for (int row = 0; row < own.rows(); ++row) {
                for (int column = 0; column < own.columns(); ++column) {
                    after.lowest = std::min(after.lowest, after.at(column, row));
                    after.highest = std::max(after.highest, after.at(column, row));
                }
            }
            m_tiles.set(idOfTile(tileColumn, tileRow), std::move(after));
        }
    }
}

void Landscape::addTrees(std::span<const LandscapeTree> trees) {
    std::map<TileId, LandscapeTile> planted;
    for (const LandscapeTree& tree : trees) {
        const double column = tree.column;
        const double row = tree.row;
        if (column >= 0 && row >= 0 && column <= m_shape.columns - 1 && row <= m_shape.rows - 1) {
            const int tileColumn = cellAt(column, m_shape.columns) / kCells;
            const int tileRow = cellAt(row, m_shape.rows) / kCells;
            planted.try_emplace(idOfTile(tileColumn, tileRow), tile(tileColumn, tileRow))
                .first->second.trees.push_back(tree);
            ++m_treeCount;
        }
    }
    for (auto& [id, after] : planted) {
        m_tiles.set(id, std::move(after));
    }
}

void Landscape::removeTrees(const GridRect& area, FunctionRef<bool(const LandscapeTree&)> doomed) {
    const GridRect holders = tilesHolding(area);
    for (int tileRow = holders.firstRow; tileRow <= holders.lastRow; ++tileRow) {
        for (int tileColumn = holders.firstColumn; tileColumn <= holders.lastColumn; ++tileColumn) {
            LandscapeTile after = tile(tileColumn, tileRow);
            if (const std::size_t felled = std::erase_if(after.trees, doomed); felled > 0) {
                m_treeCount -= felled;
                m_tiles.set(idOfTile(tileColumn, tileRow), std::move(after));
            }
        }
    }
}

std::vector<LandscapeTree> Landscape::trees() const {
    std::vector<LandscapeTree> all;
    all.reserve(m_treeCount);
    m_tiles.forEach(
        [&](TileId, const LandscapeTile& holder) { all.insert(all.end(), holder.trees.begin(), holder.trees.end()); });
    return all;
}

void Landscape::forEachChangedTile(const Landscape& before, const Landscape& after,
                                   FunctionRef<void(int tileColumn, int tileRow)> visit) {
    decltype(m_tiles)::diff(before.m_tiles, after.m_tiles, [&](TileId id, const LandscapeTile*, const LandscapeTile*) {
        visit(static_cast<int>(id.value % kTileStride), static_cast<int>(id.value / kTileStride));
    });
}

bool Landscape::operator==(const Landscape& other) const {
    bool equal = m_shape == other.m_shape && m_checksum == other.m_checksum && m_treeCount == other.m_treeCount &&
                 otherLines == other.otherLines;
    if (equal) {
        forEachChangedTile(*this, other,
                           [&](int column, int row) { equal = equal && tile(column, row) == other.tile(column, row); });
    }
    return equal;
}

} // namespace trichord
