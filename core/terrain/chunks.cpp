#include "core/terrain/chunks.h"

namespace trichord {
namespace {

constexpr int kTileLevel = 1;
static_assert(ChunkId::kCells << kTileLevel == LandscapeTile::kCells);
/// A chunk splits within so many of its own widths of the eye. Above the square root of 2, a chunk can only split if
/// its neighbours' parents have, which keeps neighbours within one level.
constexpr double kLeastReach = 1.5;
constexpr double kUsualReach = 3;
/// A patch that is few chunks wide can afford this reach, divided by their number.
constexpr double kSmallPatchReach = 96;
constexpr std::array<std::array<int, 2>, 4> kSideSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

void forEachIn(const GridRect& area, FunctionRef<void(int, int)> visit) {
    for (int row = area.firstRow; row <= area.lastRow; ++row) {
        for (int column = area.firstColumn; column <= area.lastColumn; ++column) {
            visit(column, row);
        }
    }
}

GridRect quartersOf(int column, int row) {
    return {2 * column, 2 * row, 2 * column + 1, 2 * row + 1};
}

double distanceTo(const Box& box, const Vec3& point) {
    return glm::distance(glm::clamp(point, box.min, box.max), point);
}

/// In the tile's own points.
GridRect changedPoints(const LandscapeTile& before, const LandscapeTile& after) {
    GridRect changed{LandscapeTile::kPoints, LandscapeTile::kPoints, -1, -1};
    forEachIn({0, 0, LandscapeTile::kCells, LandscapeTile::kCells}, [&](int column, int row) {
        if (before.at(column, row) != after.at(column, row)) {
            changed = {std::min(changed.firstColumn, column), std::min(changed.firstRow, row),
                       std::max(changed.lastColumn, column), std::max(changed.lastRow, row)};
        }
    });
    return changed;
}

bool haveSameGrids(const Terrain& first, const Terrain& second) {
    return first.groundHeight() == second.groundHeight() && first.scale() == second.scale() &&
           std::ranges::equal(first.patches(), second.patches(), [](const TerrainPatch& a, const TerrainPatch& b) {
               return a.corner == b.corner && a.landscape->shape() == b.landscape->shape();
           });
}

} // namespace

GridRect ChunkId::points(const Landscape& landscape) const {
    const int width = kCells << level;
    return GridRect{column * width, row * width, (column + 1) * width, (row + 1) * width}.within(landscape.points());
}

std::size_t ChunkShape::triangles() const {
    int cells = columns * rows;
    for (std::size_t side = 0; side < walled.size(); ++side) {
        cells += walled[side] ? (side < 2 ? rows : columns) : 0;
    }
    return 2 * static_cast<std::size_t>(cells);
}

/// One walk down a patch's quadtree.
class TerrainChunks::Selection {
public:
    Selection(const TerrainChunks& source, const ChunkView& view, int patch, double detail)
        : m_source(source), m_view(view), m_patch(source.m_terrain->patches()[patch]), m_root(source.rootOf(patch)),
          m_reach(std::max(kLeastReach, detail * std::max(kUsualReach, kSmallPatchReach / m_root.stride()))),
          m_leastDistance(view.evenDistance.value_or(distanceTo(source.boundsOf(m_root), view.eye))) {}

    /// Returns whether less detail is possible.
    bool addTo(std::vector<Chunk>& chunks) const {
        visit(m_root, chunks);
        return m_reach > kLeastReach;
    }

private:
    /// It must not depend on the chunk's heights or on culling, or neighbours could differ by two levels.
    [[nodiscard]] bool splits(const ChunkId& id) const {
        const double width = ChunkId::kCells * id.stride() * m_patch.step;
        const Vec2 low = Vec2(m_patch.corner) + Vec2(id.column, id.row) * width;
        const Vec2 eye(m_view.eye);
        const double across = m_view.evenDistance ? 0 : glm::distance(glm::clamp(eye, low, low + width), eye);
        return id.level > 0 && std::max(across, m_leastDistance) < m_reach * width;
    }

    [[nodiscard]] ChunkShape shapeOf(const ChunkId& id) const {
        const GridRect points = id.points(*m_patch.landscape);
        ChunkShape shape{(points.columns() - 2) / id.stride() + 1, (points.rows() - 2) / id.stride() + 1};
        for (std::size_t side = 0; side < kSideSteps.size(); ++side) {
            const ChunkId next{id.patch, id.level, id.column + kSideSteps[side][0], id.row + kSideSteps[side][1]};
            shape.walled[side] = m_source.find(next) == nullptr;
            shape.besideCoarser[side] =
                !shape.walled[side] && !splits({id.patch, id.level + 1, next.column / 2, next.row / 2});
        }
        return shape;
    }

    void visit(const ChunkId& id, std::vector<Chunk>& chunks) const {
        const Node* node = m_source.find(id);
        if (node == nullptr || !m_view.sees(m_source.boundsOf(id))) {
            return;
        }
        if (!splits(id)) {
            chunks.push_back({id, shapeOf(id), node->revision});
            return;
        }
        forEachIn(quartersOf(id.column, id.row), [&](int column, int row) {
            visit({id.patch, id.level - 1, column, row}, chunks);
        });
    }

    const TerrainChunks& m_source;
    const ChunkView& m_view;
    const TerrainPatch& m_patch;
    ChunkId m_root;
    double m_reach;
    double m_leastDistance;
};

std::optional<Box> TerrainChunks::follow(std::shared_ptr<const Terrain> terrain) {
    const std::shared_ptr<const Terrain> before = std::exchange(m_terrain, std::move(terrain));
    if (before == m_terrain) {
        return Box();
    }
    ++m_revision;
    if (before && m_terrain && haveSameGrids(*before, *m_terrain)) {
        Box changed;
        for (std::size_t patch = 0; patch < m_quadtrees.size(); ++patch) {
            changed.add(followHeights(m_quadtrees[patch], before->patches()[patch], m_terrain->patches()[patch]));
        }
        return changed;
    }
    m_quadtrees.clear();
    for (std::size_t patch = 0; m_terrain && patch < m_terrain->patches().size(); ++patch) {
        m_quadtrees.push_back(quadtreeOf(m_terrain->patches()[patch]));
    }
    return std::nullopt;
}

TerrainChunks::Quadtree TerrainChunks::quadtreeOf(const TerrainPatch& patch) const {
    const GridRect cells = patch.landscape->cells();
    Quadtree quadtree;
    for (int level = 0; level <= kTileLevel || quadtree.layers.back().nodes.size() > 1; ++level) {
        const int width = ChunkId::kCells << level;
        const GridRect chunks{0, 0, cells.lastColumn / width, cells.lastRow / width};
        quadtree.layers.push_back({chunks, std::vector(chunks.size(), Node{.revision = m_revision})});
    }
    quadtree.trees.resize(quadtree.layers[kTileLevel].nodes.size());
    forEachIn(quadtree.layers[kTileLevel].chunks, [&](int column, int row) { readTile(quadtree, patch, column, row); });
    for (int level = kTileLevel + 1; level < std::ssize(quadtree.layers); ++level) {
        forEachIn(quadtree.layers[level].chunks, [&](int column, int row) { gather(quadtree, level, column, row); });
    }
    return quadtree;
}

void TerrainChunks::readTile(Quadtree& quadtree, const TerrainPatch& patch, int column, int row) {
    const LandscapeTile& tile = patch.landscape->tile(column, row);
    std::vector<PlacedTree>& trees = quadtree.trees[quadtree.layers[kTileLevel].chunks.indexOf(column, row)];
    trees.clear();
    float tallest = 0;
    for (const LandscapeTree& tree : tile.trees) {
        trees.push_back({patch.footOf(tree), static_cast<float>(tree.height * patch.scale)});
        tallest = std::max(tallest, tree.height);
    }
    const auto write = [&](Layer& layer, const GridRect& area) {
        forEachIn(area.within(layer.chunks), [&](int x, int y) {
            Node& node = layer.nodes[layer.chunks.indexOf(x, y)];
            node = {tile.lowest, tile.highest, tallest, node.revision};
        });
    };
    write(quadtree.layers[0], quartersOf(column, row));
    write(quadtree.layers[kTileLevel], {column, row, column, row});
}

void TerrainChunks::gather(Quadtree& quadtree, int level, int column, int row) {
    const Layer& finer = quadtree.layers[level - 1];
    Node& node = quadtree.layers[level].nodes[quadtree.layers[level].chunks.indexOf(column, row)];
    node = {std::numeric_limits<float>::max(), 0, 0, node.revision};
    forEachIn(quartersOf(column, row).within(finer.chunks), [&](int x, int y) {
        const Node& part = finer.nodes[finer.chunks.indexOf(x, y)];
        node = {std::min(node.lowest, part.lowest), std::max(node.highest, part.highest),
                std::max(node.tallestTree, part.tallestTree), node.revision};
    });
}

Box TerrainChunks::followHeights(Quadtree& quadtree, const TerrainPatch& before, const TerrainPatch& after) const {
    Box changed;
    Landscape::forEachChangedTile(*before.landscape, *after.landscape, [&](int column, int row) {
        readTile(quadtree, after, column, row);
        for (int level = kTileLevel + 1; level < std::ssize(quadtree.layers); ++level) {
            gather(quadtree, level, column >> (level - kTileLevel), row >> (level - kTileLevel));
        }
        const GridRect local = changedPoints(before.landscape->tile(column, row), after.landscape->tile(column, row));
        if (local.empty()) {
            return;
        }
        const int x = column * LandscapeTile::kCells;
        const int y = row * LandscapeTile::kCells;
        const GridRect points{x + local.firstColumn, y + local.firstRow, x + local.lastColumn, y + local.lastRow};
        changed.add(after.place(points.firstColumn - 1, points.firstRow - 1, 0));
        changed.add(after.place(points.lastColumn + 1, points.lastRow + 1, 0));
        for (int level = 0; level < std::ssize(quadtree.layers); ++level) {
            // Normals look one stride past a chunk's own points.
            const GridRect felt = points.grown(1 << level);
            const int width = ChunkId::kCells << level;
            Layer& layer = quadtree.layers[level];
            const GridRect chunks{(felt.firstColumn - 1) / width, (felt.firstRow - 1) / width, felt.lastColumn / width,
                                  felt.lastRow / width};
            forEachIn(chunks.within(layer.chunks),
                      [&](int across, int up) { layer.nodes[layer.chunks.indexOf(across, up)].revision = m_revision; });
        }
    });
    return changed;
}

const TerrainChunks::Node* TerrainChunks::find(const ChunkId& id) const {
    const Layer& layer = m_quadtrees[id.patch].layers[id.level];
    const bool exists =
        id.column >= 0 && id.row >= 0 && id.column <= layer.chunks.lastColumn && id.row <= layer.chunks.lastRow;
    return exists ? &layer.nodes[layer.chunks.indexOf(id.column, id.row)] : nullptr;
}

ChunkId TerrainChunks::rootOf(int patch) const {
    return {patch, static_cast<int>(m_quadtrees[patch].layers.size()) - 1};
}

Box TerrainChunks::boundsOf(const ChunkId& id) const {
    const TerrainPatch& patch = m_terrain->patches()[id.patch];
    const GridRect points = id.points(*patch.landscape);
    const Node& node = *find(id);
    Box bounds{patch.place(points.firstColumn, points.firstRow, node.lowest),
               patch.place(points.lastColumn, points.lastRow, node.highest)};
    if (points.within(patch.landscape->points().grown(-1)) != points) {
        bounds.min.z = m_terrain->groundHeight();
    }
    return bounds;
}

std::vector<Chunk> TerrainChunks::select(const ChunkView& view) const {
    std::vector<Chunk> chunks;
    for (double detail = 1;; detail *= 0.85) {
        chunks.clear();
        bool canCoarsen = false;
        for (int patch = 0; patch < std::ssize(m_quadtrees); ++patch) {
            canCoarsen = Selection(*this, view, patch, detail).addTo(chunks) || canCoarsen;
        }
        std::size_t triangles = 0;
        for (const Chunk& chunk : chunks) {
            triangles += chunk.shape.triangles();
        }
        if (triangles <= kMostTriangles || !canCoarsen) {
            break;
        }
    }
    std::ranges::sort(chunks, {}, [&](const Chunk& chunk) { return distanceTo(boundsOf(chunk.id), view.eye); });
    return chunks;
}

void TerrainChunks::addTrees(const ChunkId& id, const ChunkView& view, std::vector<ChosenTree>& trees) const {
    const auto shows = [&](const Box& feet, double height) {
        return distanceTo(feet, view.eye) < kTreeRange * height && view.sees(feet.grown(height));
    };
    const Node* node = find(id);
    if (node == nullptr || !shows(boundsOf(id), node->tallestTree * m_terrain->scale())) {
        return;
    }
    if (id.level > kTileLevel) {
        forEachIn(quartersOf(id.column, id.row), [&](int column, int row) {
            addTrees({id.patch, id.level - 1, column, row}, view, trees);
        });
        return;
    }
    const Quadtree& quadtree = m_quadtrees[id.patch];
    for (const PlacedTree& tree : quadtree.trees[quadtree.layers[kTileLevel].chunks.indexOf(id.column, id.row)]) {
        if (shows({tree.foot, tree.foot}, tree.height)) {
            trees.push_back({tree, id.patch});
        }
    }
}

std::vector<ChosenTree> TerrainChunks::selectTrees(const ChunkView& view) const {
    std::vector<ChosenTree> trees;
    for (int patch = 0; patch < std::ssize(m_quadtrees); ++patch) {
        addTrees(rootOf(patch), view, trees);
    }
    if (trees.size() > kMostTrees) {
        const glm::vec3 eye(view.eye);
        std::ranges::nth_element(trees, trees.begin() + kMostTrees, {}, [&](const ChosenTree& each) {
            return glm::distance(each.tree.foot, eye) / each.tree.height;
        });
        trees.resize(kMostTrees);
    }
    return trees;
}

} // namespace trichord
