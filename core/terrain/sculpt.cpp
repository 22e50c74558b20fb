#include "core/terrain/sculpt.h"

#include "core/sim/collision/convex.h"
#include "core/sim/random.h"
#include "core/terrain/generate.h"

#include <set>

namespace trichord {
namespace {

/// In grid steps. A long move is brushed in pieces, so that it visits little more than it covers.
constexpr double kShortestPiece = 8;
/// Trees are spaced more widely than asked if more than this many would fit in the brush's radius.
constexpr double kMostTreesAcross = 100;

Random randomAt(std::uint64_t seed, std::int64_t x, std::int64_t y) {
    return {mixBits(mixBits(mixBits(seed) + static_cast<std::uint64_t>(x)) + static_cast<std::uint64_t>(y))};
}

} // namespace

double SculptBrush::reach() const {
    return changesTrees(operation) ? std::max(radius, treeSpacing) : radius;
}

double SculptBrush::weightAt(double distance) const {
    const double outer = reach();
    const double inner = outer * (1 - falloff);
    if (distance <= inner) {
        return 1;
    }
    return distance < outer ? 1 - glm::smoothstep(inner, outer, distance) : 0;
}

Vec2 SculptBrush::centreFor(const Vec2& place) const {
    return changesTrees(operation) ? place : glm::round(place);
}

/// A piece of a move, in grid steps.
struct SculptStroke::Dab {
    Vec2 from{0};
    Vec2 to{0};
    /// The grid points that it can reach.
    GridRect area;

    [[nodiscard]] double distanceTo(double column, double row) const {
        const Vec3 point{column, row, 0};
        return glm::distance(point, nearestOnSegment(point, {from, 0}, {to, 0}));
    }
};

SculptStroke::SculptStroke(const Landscape& landscape, const SculptBrush& brush)
    : m_brush(brush), m_start(landscape), m_result(landscape),
      m_weights({landscape.shape().columns, landscape.shape().rows, 1, 1}) {}

void SculptStroke::moveTo(const Vec2& place) {
    constexpr double kFarthest = 2 * LandscapeShape::kMostPoints;
    const double spacing = m_start.shape().spacing;
    const double reach = std::min(m_brush.reach() / spacing, kFarthest);
    const Vec2 to = m_brush.centreFor(glm::clamp(place, -kFarthest, kFarthest));
    const Vec2 from = std::exchange(m_last, to).value_or(to);
    const int pieces = 1 + static_cast<int>(glm::distance(from, to) / std::max(reach, kShortestPiece));
    const auto along = [&](int piece) {
        return from + (to - from) * static_cast<double>(piece) / static_cast<double>(pieces);
    };
    for (int piece = 0; piece < pieces; ++piece) {
        Dab dab{along(piece), along(piece + 1)};
        const glm::ivec2 low = glm::floor(glm::min(dab.from, dab.to) - reach);
        const glm::ivec2 high = glm::ceil(glm::max(dab.from, dab.to) + reach);
        dab.area = GridRect{low.x, low.y, high.x, high.y}.within(m_start.points());
        if (dab.area.empty()) {
            continue;
        }
        if (m_brush.operation == SculptOperation::PlantTrees) {
            plantTrees(dab);
        } else if (m_brush.operation == SculptOperation::ClearTrees) {
            m_result.removeTrees(dab.area, [&](const LandscapeTree& tree) {
                return dab.distanceTo(tree.column, tree.row) * spacing <= m_brush.reach();
            });
        } else {
            changeHeights(dab);
        }
    }
}

void SculptStroke::changeHeights(const Dab& dab) {
    const GridRect& area = dab.area;
    const std::vector<float> before = m_start.heights(area);
    std::vector<float> heights = m_result.heights(area);
    std::vector<float> weights = m_weights.heights(area);
    for (int row = area.firstRow; row <= area.lastRow; ++row) {
        for (int column = area.firstColumn; column <= area.lastColumn; ++column) {
            const std::size_t at = area.indexOf(column, row);
            // However narrow the brush, a drag leaves no gaps.
            const double steps = dab.distanceTo(column, row);
            const auto weight =
                static_cast<float>(steps <= 0.5 ? 1 : m_brush.weightAt(steps * m_start.shape().spacing));
            if (weight > weights[at]) {
                weights[at] = weight;
                const double height = before[at];
                heights[at] = roundedFeet(glm::mix(height, targetAt(column, row, height), double{weight}));
            }
        }
    }
    m_weights.setHeights(area, weights);
    m_result.setHeights(area, heights);
}

double SculptStroke::targetAt(int column, int row, double height) const {
    switch (m_brush.operation) {
    case SculptOperation::Raise:
        return height + m_brush.step;
    case SculptOperation::Lower:
        return height - m_brush.step;
    case SculptOperation::Contour:
        return m_brush.contour;
    case SculptOperation::Highest:
        return m_start.shape().ceiling;
    case SculptOperation::Random:
        return randomAt(m_brush.seed, column, row).uniform(0, m_start.shape().ceiling);
    default:
        break;
    }
    const GridRect around = GridRect{column, row, column, row}.grown(1).within(m_start.points());
    double sum = 0;
    for (int y = around.firstRow; y <= around.lastRow; ++y) {
        for (int x = around.firstColumn; x <= around.lastColumn; ++x) {
            sum += m_start.height(x, y);
        }
    }
    return sum / static_cast<double>(around.size());
}

// Each plot of a fixed lattice has one place for a tree, so painting the same ground again adds none.
void SculptStroke::plantTrees(const Dab& dab) {
    std::set<std::pair<float, float>> standing;
    const GridRect tiles = m_result.tilesHolding(dab.area);
    for (int row = tiles.firstRow; row <= tiles.lastRow; ++row) {
        for (int column = tiles.firstColumn; column <= tiles.lastColumn; ++column) {
            for (const LandscapeTree& tree : m_result.tile(column, row).trees) {
                standing.emplace(tree.column, tree.row);
            }
        }
    }
    const double spacing = m_start.shape().spacing;
    const double plot = std::max({m_brush.treeSpacing, m_brush.reach() / kMostTreesAcross, 1.0}) / spacing;
    const auto plotAt = [&](int steps) { return static_cast<std::int64_t>(steps / plot); };
    std::vector<LandscapeTree> trees;
    const double reach = m_brush.reach() / spacing;
    const Vec2 low = glm::max(glm::min(dab.from, dab.to) - reach, 0.0) / plot;
    const Vec2 high = (glm::max(dab.from, dab.to) + reach) / plot;
    for (auto y = static_cast<std::int64_t>(low.y);
         y <= std::min(static_cast<std::int64_t>(high.y), plotAt(dab.area.lastRow)); ++y) {
        for (auto x = static_cast<std::int64_t>(low.x);
             x <= std::min(static_cast<std::int64_t>(high.x), plotAt(dab.area.lastColumn)); ++x) {
            Random random = randomAt(0, x, y);
            const LandscapeTree tree{static_cast<float>((static_cast<double>(x) + random.uniform()) * plot),
                                     static_cast<float>((static_cast<double>(y) + random.uniform()) * plot),
                                     roundedFeet(m_brush.treeHeight * random.uniform(0.75, 1.25))};
            if (random.uniform() < m_brush.weightAt(dab.distanceTo(tree.column, tree.row) * spacing) &&
                !standing.contains({tree.column, tree.row})) {
                trees.push_back(tree);
            }
        }
    }
    m_result.addTrees(trees);
}

} // namespace trichord
