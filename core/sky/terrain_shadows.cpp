#include "core/sky/terrain_shadows.h"

namespace trichord {
namespace {

constexpr int kSide = TerrainShadows::kSide;
/// Shadows have room to run this many times the highest ceiling past the patches, but no more than their width.
constexpr double kLongestShadow = 4;
/// They fade out over so many cells at the rim.
constexpr float kRimCells = 24;

} // namespace

void TerrainShadows::follow(const Terrain& terrain, const std::optional<Box>& changed) {
    if (!changed) {
        Box all;
        for (const TerrainPatch& patch : terrain.patches()) {
            all.add(patch.bounds());
        }
        all = all.empty() ? Box{Vec3(0), Vec3(1)} : all;
        const double span = std::max(all.size().x, all.size().y);
        m_width = 1.1 * span + 2 * std::min(kLongestShadow * all.size().z, span);
        m_corner = Vec2(all.centre()) - m_width / 2;
    } else if (changed->empty()) {
        return;
    }
    const double cell = m_width / kSide;
    const auto cellsOf = [&](const Box& box) {
        const glm::ivec2 low(glm::clamp((Vec2(box.min) - m_corner) / cell, 0.0, kSide - 1.0));
        const glm::ivec2 high(glm::clamp((Vec2(box.max) - m_corner) / cell, 0.0, kSide - 1.0));
        return GridRect{low.x, low.y, high.x, high.y};
    };
    const GridRect stale = changed ? cellsOf(*changed) : GridRect{0, 0, kSide - 1, kSide - 1};
    for (int row = stale.firstRow; row <= stale.lastRow; ++row) {
        std::fill_n(&m_heights[row * kSide + stale.firstColumn], stale.columns(), terrain.groundHeight());
    }
    for (const TerrainPatch& patch : terrain.patches()) {
        const Box bounds = patch.bounds();
        const GridRect cells = cellsOf(bounds).within(stale);
        for (int row = cells.firstRow; row <= cells.lastRow; ++row) {
            for (int column = cells.firstColumn; column <= cells.lastColumn; ++column) {
                const Vec2 at = m_corner + (Vec2(column, row) + 0.5) * cell;
                if (bounds.contains({at, bounds.min.z})) {
                    const Vec2 grid = patch.gridAt(at);
                    const double top = patch.corner.z + patch.landscape->surfaceHeight(grid.x, grid.y) * patch.scale;
                    float& height = m_heights[row * kSide + column];
                    height = std::max(height, static_cast<float>(top));
                }
            }
        }
    }
}

// Sweeps away from the light a line at a time, carrying the height of the shadow's upper edge.
std::vector<std::uint8_t> TerrainShadows::litBy(const Vec3& light) const {
    std::vector<std::uint8_t> lit(m_heights.size(), 255);
    const int axis = std::abs(light.x) > std::abs(light.y) ? 0 : 1;
    const double run = std::abs(light[axis]);
    if (run < 1e-6) {
        return lit;
    }
    const double cell = m_width / kSide;
    const auto drop = static_cast<float>(cell * std::max(light.z, 0.0) / run);
    const auto slant = static_cast<float>(std::abs(light[1 - axis]) / run);
    const int sideways = light[1 - axis] > 0 ? 1 : -1;
    // A grid this coarse cannot place an edge more exactly.
    const float softness = 0.7F * drop + static_cast<float>(0.15 * cell);
    std::vector<float> edge(kSide + 2, -1e9F);
    std::vector<float> next = edge;
    for (int step = 0; step < kSide; ++step) {
        const int line = light[axis] > 0 ? kSide - 1 - step : step;
        for (int along = 0; along < kSide; ++along) {
            const int index = axis == 0 ? along * kSide + line : line * kSide + along;
            const float shadow = edge[along + 1] * (1 - slant) + edge[along + 1 + sideways] * slant - drop;
            next[along + 1] = std::max(shadow, m_heights[index]);
            if (shadow > m_heights[index]) {
                const auto toRim = static_cast<float>(std::min({line, along, kSide - 1 - line, kSide - 1 - along}));
                const float shade =
                    std::min((shadow - m_heights[index]) / softness, 1.0F) * std::min(toRim / kRimCells, 1.0F);
                lit[index] = static_cast<std::uint8_t>(255 * (1 - shade));
            }
        }
        edge.swap(next);
    }
    return lit;
}

} // namespace trichord
