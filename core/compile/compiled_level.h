#pragma once

#include "core/base/diagnostic.h"
#include "core/geometry/box.h"
#include "core/geometry/plane.h"
#include "core/model/brush_geometry.h"
#include "core/model/level.h"

#include <span>

namespace trichord {

enum class Verdict : std::uint8_t { Sealed, Leak, NoEntities, NoBrushes };

/// "sealed", "leak", "no-entities" or "no-brushes".
[[nodiscard]] std::string_view verdictName(Verdict verdict);

/// What fills a leaf. Where brushes overlap, the later enumerator wins.
enum class Contents : std::uint8_t {
    Empty,
    Water,
    Slime,
    Lava,
    /// Stops movement, but the faces behind it are drawn.
    Fence,
    /// Solid, but it does not seal the level.
    Detail,
    Sky,
    Solid,
};

[[nodiscard]] constexpr bool isOpen(Contents contents) {
    return contents < Contents::Fence;
}

/// A run of elements in one of `CompiledLevel`'s arrays.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <typename T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& all) const {
        return {all.data() + first, count};
    }
    bool operator==(const Run&) const = default;
};

struct Surface {
    /// Index into `textureNames`.
    std::uint32_t texture = 0;
    TextureMapping mapping;
    /// Sky and liquids: no lightmap, so no subdivision.
    bool unlit = false;
    /// Index into `brushKeys`.
    std::uint32_t keys = 0;

    bool operator==(const Surface&) const = default;
};

struct CompiledFace {
    std::uint32_t plane = 0;
    /// True if the face looks against its plane's normal.
    bool flipped = false;
    std::uint32_t surface = 0;
    /// In `faceVertices`: a convex polygon, counter-clockwise from the front. Corners may lie on a line.
    Run corners;
    /// A brush that the face lies on (the subtractive one, for a carved wall). Merged faces cover several.
    BrushId brush;
};

struct CompiledNode {
    std::uint32_t plane = 0;
    /// Front, then back: a node's index, or the complement (~) of a leaf's.
    std::array<std::int32_t, 2> children{};
    Box bounds;
    Run faces;
};

struct CompiledLeaf {
    Contents contents = Contents::Solid;
    Box bounds;
    /// In `leafFaces`.
    Run faces;
    /// The convex space between structural faces that holds the leaf; -1 in solid and in brush entities.
    std::int32_t cluster = -1;
};

struct ClipNode {
    static constexpr std::int32_t kEmpty = -1;
    static constexpr std::int32_t kSolid = -2;

    std::uint32_t plane = 0;
    /// Front, then back: a clip node's index, `kEmpty` or `kSolid`.
    std::array<std::int32_t, 2> children{};

    bool operator==(const ClipNode&) const = default;
};

/// The world (model 0) or one brush entity.
struct CompiledModel {
    EntityId entity;
    /// A model with an origin brush is stored relative to that point: add this to place its faces and trees.
    Vec3 origin{0};
    Box bounds;
    std::int32_t rootNode = 0;
    /// Hulls 1 and 2.
    std::array<std::int32_t, 2> rootClipNodes{};
    Run faces;
    Run leafs;
};

/// An opening between two clusters, counter-clockwise as seen from the first.
struct Portal {
    std::array<std::int32_t, 2> clusters{};
    std::vector<Vec3> corners;
};

/// A world brush with `zoneportal` on some of its sides. Its planes face outwards.
struct ZonePortalBrush {
    BrushId brush;
    Box bounds;
    std::vector<Plane> sides;
    /// The sides that have the texture.
    std::vector<Plane> cuttingSides;
};

/// A convex piece of what is left solid after carving, in level space even for a model with an origin.
/// Pieces may touch and overlap.
struct CollisionBrush {
    /// Index into `models`. Every brush entity has pieces, triggers too: its class says whether they are solid.
    std::uint32_t model = 0;
    /// A clip brush stops ships and robots, but not shots.
    bool clip = false;
    Box bounds;
    /// In `collisionSides`.
    Run sides;
};

struct CollisionSide {
    /// Facing out of the brush.
    Plane plane;
    /// In `collisionCorners`: counter-clockwise from outside.
    Run corners;
};

/// Everything that compiling a level yields, for the file writers, the viewport and the simulation.
struct CompiledLevel {
    Verdict verdict = Verdict::NoBrushes;
    Diagnostics diagnostics;
    /// From `leakEntity` to the void.
    std::vector<Vec3> leakTrail;
    EntityId leakEntity;
    /// The inside of the box of sky that closes a level with terrain; empty without terrain. Its faces have no brush,
    /// and it has no collision brushes.
    Box skyBox;

    /// What a game gets, worldspawn first: no groups, details or omitted layers, and brush entities have `model`.
    std::vector<std::pair<EntityId, Entity>> entities;
    std::vector<CompiledModel> models;
    /// The distinct sets of compiler keys (such as `_phong`) on entities that own brushes, groups and details too.
    std::vector<Entity> brushKeys;

    std::vector<Plane> planes;
    std::vector<CompiledNode> nodes;
    /// Leaf 0 stands for all solid space.
    std::vector<CompiledLeaf> leafs;
    std::vector<std::uint32_t> leafFaces;
    std::vector<ClipNode> clipNodes;

    std::vector<std::string> textureNames;
    std::vector<Surface> surfaces;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> faceVertices;
    std::vector<CompiledFace> faces;

    std::int32_t clusterCount = 0;
    std::vector<Portal> portals;
    std::vector<ZonePortalBrush> zonePortalBrushes;

    std::vector<CollisionBrush> collisionBrushes;
    std::vector<CollisionSide> collisionSides;
    std::vector<Vec3> collisionCorners;

    /// The world's leaf at the point.
    [[nodiscard]] const CompiledLeaf& leafAt(const Vec3& point) const;
    /// Whether the world stops hull 1 or 2 with its origin at the point.
    [[nodiscard]] bool hullIsSolidAt(int hull, const Vec3& point) const;
    [[nodiscard]] Plane planeOf(const CompiledFace& face) const;
};

} // namespace trichord
