#include "core/terrain/chunk_mesh.h"

namespace trichord {
namespace {

constexpr int kPoints = ChunkId::kCells + 1;
constexpr std::array<glm::vec3, 4> kOutwards{{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}}};

/// The top of a wall; the next vertex is its foot. Walls follow the grid's vertices.
int wallVertex(std::size_t side, int along) {
    return kPoints * kPoints + 2 * (static_cast<int>(side) * kPoints + along);
}

int stitchedVertex(const ChunkShape& shape, int column, int row) {
    const auto& [west, east, south, north] = shape.besideCoarser;
    if (((column == 0 && west) || (column == shape.columns && east)) && row != shape.rows) {
        row -= row % 2;
    } else if (((row == 0 && south) || (row == shape.rows && north)) && column != shape.columns) {
        column -= column % 2;
    }
    return row * kPoints + column;
}

} // namespace

std::vector<ChunkVertex> chunkVertices(const Terrain& terrain, const ChunkId& id) {
    const TerrainPatch& patch = terrain.patches()[id.patch];
    const GridRect all = patch.landscape->points();
    const GridRect own = id.points(*patch.landscape);
    const int stride = id.stride();
    const auto pointAt = [&](int column, int row) {
        return patch.point(std::clamp(column, 0, all.lastColumn), std::clamp(row, 0, all.lastRow));
    };
    std::vector<ChunkVertex> vertices;
    for (int up = 0; up < kPoints; ++up) {
        for (int across = 0; across < kPoints; ++across) {
            const int column = std::min(own.firstColumn + across * stride, own.lastColumn);
            const int row = std::min(own.firstRow + up * stride, own.lastRow);
            const Vec3 normal = glm::cross(pointAt(column + stride, row) - pointAt(column - stride, row),
                                           pointAt(column, row + stride) - pointAt(column, row - stride));
            const Vec3 point = pointAt(column, row);
            // Where the rim lies on the flat ground it is lit like it, or the patch's outline would show.
            const bool onRim = column == 0 || row == 0 || column == all.lastColumn || row == all.lastRow;
            const bool level = onRim && point.z == terrain.groundHeight();
            vertices.push_back({point, level ? Vec3(0, 0, 1) : glm::normalize(normal)});
        }
    }
    for (std::size_t side = 0; side < kOutwards.size(); ++side) {
        const int edge = side % 2 == 0 ? 0 : ChunkId::kCells;
        for (int along = 0; along < kPoints; ++along) {
            const glm::vec3 top = vertices[side < 2 ? along * kPoints + edge : edge * kPoints + along].position;
            vertices.push_back({top, kOutwards[side]});
            vertices.push_back({{top.x, top.y, terrain.groundHeight()}, kOutwards[side]});
        }
    }
    return vertices;
}

std::vector<std::uint16_t> chunkIndices(const ChunkShape& shape) {
    std::vector<std::uint16_t> indices;
    const auto addQuad = [&](const std::array<int, 4>& corners) {
        for (const std::size_t second : {1, 2}) {
            const std::array triangle{corners[0], corners[second], corners[second + 1]};
            if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
                indices.insert(indices.end(), triangle.begin(), triangle.end());
            }
        }
    };
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            addQuad({stitchedVertex(shape, column, row), stitchedVertex(shape, column + 1, row),
                     stitchedVertex(shape, column + 1, row + 1), stitchedVertex(shape, column, row + 1)});
        }
    }
    for (std::size_t side = 0; side < kOutwards.size(); ++side) {
        const bool runsRightward = side == 1 || side == 2;
        for (int along = 0; shape.walled[side] && along < (side < 2 ? shape.rows : shape.columns); ++along) {
            const int left = wallVertex(side, runsRightward ? along : along + 1);
            const int right = wallVertex(side, runsRightward ? along + 1 : along);
            addQuad({left, left + 1, right + 1, right});
        }
    }
    return indices;
}

} // namespace trichord
