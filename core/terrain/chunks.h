#pragma once

#include "core/terrain/terrain.h"

#include <functional>

namespace trichord {

/// A square of a patch's quadtree. It is drawn as at most `kCells` cells each way, each 2^`level` grid steps wide.
struct ChunkId {
    static constexpr int kCells = 16;

    int patch = 0;
    int level = 0;
    int column = 0;
    int row = 0;

    [[nodiscard]] int stride() const { return 1 << level; }
    /// The grid points that it spans.
    [[nodiscard]] GridRect points(const Landscape& landscape) const;
    auto operator<=>(const ChunkId&) const = default;
};

/// All that a chunk's triangles depend on, so that chunks of one shape share their indices.
struct ChunkShape {
    /// In cells.
    int columns = ChunkId::kCells;
    int rows = ChunkId::kCells;
    /// Sides are -x, +x, -y, +y. Beside a coarser chunk, every other point is left out to match it.
    std::array<bool, 4> besideCoarser{};
    /// At the patch's rim, a wall goes down to the flat ground.
    std::array<bool, 4> walled{};

    /// At least as many as are drawn.
    [[nodiscard]] std::size_t triangles() const;
    auto operator<=>(const ChunkShape&) const = default;
};

struct Chunk {
    ChunkId id;
    ChunkShape shape;
    /// Changes whenever its vertices do.
    std::uint32_t revision = 0;
};

struct ChunkView {
    Vec3 eye{0};
    /// May say yes for a box that is out of view, but never no for one that is in it.
    std::function<bool(const Box&)> sees;
    /// For an orthographic view: everything has the detail of this distance.
    std::optional<double> evenDistance;
};

struct PlacedTree {
    glm::vec3 foot;
    float height;
};

struct ChosenTree {
    PlacedTree tree;
    int patch = 0;
};

/// Chooses what to draw of a terrain. It follows edits at a cost that does not depend on the terrain's size.
class TerrainChunks {
public:
    /// Detail falls until a view is within these, if it can. With 8 triangles to a tree, they stay under 150,000.
    static constexpr std::size_t kMostTriangles = 108000;
    static constexpr std::size_t kMostTrees = 5000;
    /// A tree is drawn up to this many times its height away, where it is about a pixel.
    static constexpr double kTreeRange = 700;

    /// Returns where heights have changed, or nothing if the patches themselves have.
    std::optional<Box> follow(std::shared_ptr<const Terrain> terrain);

    /// Nearest first. Neighbours differ by one level at most.
    [[nodiscard]] std::vector<Chunk> select(const ChunkView& view) const;
    /// Of too many, those that look largest.
    [[nodiscard]] std::vector<ChosenTree> selectTrees(const ChunkView& view) const;
    [[nodiscard]] Box boundsOf(const ChunkId& id) const;

private:
    struct Node {
        /// In feet.
        float lowest = 0;
        float highest = 0;
        float tallestTree = 0;
        std::uint32_t revision = 0;
    };
    struct Layer {
        GridRect chunks;
        std::vector<Node> nodes;
    };
    struct Quadtree {
        /// By level, up to a single chunk.
        std::vector<Layer> layers;
        /// By tile.
        std::vector<std::vector<PlacedTree>> trees;
    };
    class Selection;

    [[nodiscard]] Quadtree quadtreeOf(const TerrainPatch& patch) const;
    static void readTile(Quadtree& quadtree, const TerrainPatch& patch, int column, int row);
    static void gather(Quadtree& quadtree, int level, int column, int row);
    Box followHeights(Quadtree& quadtree, const TerrainPatch& before, const TerrainPatch& after) const;
    [[nodiscard]] const Node* find(const ChunkId& id) const;
    [[nodiscard]] ChunkId rootOf(int patch) const;
    void addTrees(const ChunkId& id, const ChunkView& view, std::vector<ChosenTree>& trees) const;

    std::shared_ptr<const Terrain> m_terrain;
    std::vector<Quadtree> m_quadtrees;
    std::uint32_t m_revision = 0;
};

} // namespace trichord
