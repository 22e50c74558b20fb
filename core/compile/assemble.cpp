#include "core/compile/assemble.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"

#include <numeric>

namespace trichord {
namespace {

template <typename T>
std::uint32_t sizeOf(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

class PlaneNumbers {
public:
    explicit PlaneNumbers(std::vector<Plane>& planes) : m_planes(planes) {}
    std::uint32_t of(const Plane& plane) { return m_index.intern(hashOf(plane), plane, m_planes); }

private:
    std::vector<Plane>& m_planes;
    HashIndex m_index;
};

/// Adds one model's faces, nodes and leafs.
class DrawnModelWriter {
public:
    DrawnModelWriter(CompiledLevel& level, const ModelBuild& build, PlaneNumbers& planes)
        : m_level(level), m_build(build), m_tree(build.tree), m_planes(planes), m_world(build.survey.has_value()),
          m_clusterOf(m_tree.nodes.size(), -1) {}

    void write(CompiledModel& model, SurfaceTable& surfaces) {
        model.faces.first = m_nextFace = m_firstFace = sizeOf(m_level.faces);
        addFaces(surfaces);
        model.faces.count = sizeOf(m_level.faces) - model.faces.first;
        sortFacesByLeaf();

        model.leafs.first = sizeOf(m_level.leafs);
        model.rootNode = static_cast<std::int32_t>(m_level.nodes.size());
        if (m_tree.nodes.front().isLeaf()) {
            // Engines need a node at the root, so a tree that is one leaf gets a plane through it.
            const CompiledNode root{m_planes.of(Plane()), {addLeaf(0, 0), addLeaf(0, 0)}, spaceAround(model.bounds)};
            m_level.nodes.push_back(root);
        } else {
            addSubtree(0, 0);
        }
        model.leafs.count = sizeOf(m_level.leafs) - model.leafs.first;
        addPortals();
    }

private:
    [[nodiscard]] const NodeFace& sourceOf(std::size_t loop) const {
        return m_build.faces.faces[m_build.faces.mesh.loops[loop].polygon];
    }

    void addFaces(SurfaceTable& surfaces) {
        const ModelFaces& faces = m_build.faces;
        constexpr std::uint32_t kUnnumbered = ~0U;
        std::vector<std::uint32_t> surfaceNumbers(faces.surfaces.surfaces.size(), kUnnumbered);
        const std::uint32_t firstCorner = sizeOf(m_level.faceVertices);
        for (const FaceMesh::Loop& loop : faces.mesh.loops) {
            const NodeFace& face = faces.faces[loop.polygon];
            std::uint32_t& number = surfaceNumbers[face.surface];
            if (number == kUnnumbered) {
                const Surface& surface = faces.surfaces.surfaces[face.surface];
                number = surfaces.add(faces.surfaces.textureNames[surface.texture], surface.mapping, surface.keys);
            }
            m_level.faces.push_back(
                {0, face.flipped, number, {firstCorner + loop.corners.first, loop.corners.count}, face.brush});
        }
        for (const std::uint32_t corner : faces.mesh.corners) {
            m_level.faceVertices.push_back(sizeOf(m_level.vertices) + corner);
        }
        m_level.vertices.insert(m_level.vertices.end(), faces.mesh.vertices.begin(), faces.mesh.vertices.end());
    }

    void sortFacesByLeaf() {
        const std::size_t count = m_build.faces.mesh.loops.size();
        m_firstMark.assign(m_tree.nodes.size() + 2, 0);
        m_firstMark[0] = sizeOf(m_level.leafFaces);
        for (std::size_t loop = 0; loop < count; ++loop) {
            for (const NodeIndex leaf : sourceOf(loop).leafs) {
                ++m_firstMark[leaf + 2];
            }
        }
        std::partial_sum(m_firstMark.begin(), m_firstMark.end(), m_firstMark.begin());
        m_level.leafFaces.resize(m_firstMark.back());
        for (std::uint32_t loop = 0; loop < count; ++loop) {
            for (const NodeIndex leaf : sourceOf(loop).leafs) {
                m_level.leafFaces[m_firstMark[leaf + 1]++] = m_firstFace + loop;
            }
        }
    }

    std::int32_t addLeaf(NodeIndex at, NodeIndex clusterRoot) {
        const Contents contents = m_tree.nodes[at].contents;
        if (m_world && contents != Contents::Solid) {
            // A cluster that a fence fills has no leaf, but sight passes through it.
            if (m_clusterOf[clusterRoot] < 0) {
                m_clusterOf[clusterRoot] = m_level.clusterCount++;
                m_seeThrough.push_back(false);
            }
            m_seeThrough.back() = m_seeThrough.back() || contents != Contents::Sky;
        }
        if (contents == Contents::Solid || contents == Contents::Fence) {
            return ~0;
        }
        m_level.leafs.push_back({contents,
                                 m_build.leafBounds[at],
                                 {m_firstMark[at], m_firstMark[at + 1] - m_firstMark[at]},
                                 m_clusterOf[clusterRoot]});
        return ~static_cast<std::int32_t>(m_level.leafs.size() - 1);
    }

    std::int32_t addSubtree(NodeIndex at, NodeIndex clusterRoot) {
        const TreeNode& source = m_tree.nodes[at];
        if (source.isLeaf()) {
            return addLeaf(at, clusterRoot);
        }
        const std::size_t self = m_level.nodes.size();
        m_level.nodes.emplace_back();
        CompiledNode node{.plane = m_planes.of(source.plane), .faces = {m_nextFace, 0}};
        for (; m_nextFace < m_level.faces.size() && sourceOf(m_nextFace - m_firstFace).node == at; ++m_nextFace) {
            m_level.faces[m_nextFace].plane = node.plane;
            node.bounds.add(boundsOf(sourceOf(m_nextFace - m_firstFace).polygon));
            ++node.faces.count;
        }
        for (const std::size_t side : {0, 1}) {
            const NodeIndex child = side == 0 ? Tree::front(at) : m_tree.back(at);
            const std::int32_t number = addSubtree(child, source.structural ? child : clusterRoot);
            node.children[side] = number;
            node.bounds.add(number >= 0 ? m_level.nodes[number].bounds : m_level.leafs[~number].bounds);
        }
        m_level.nodes[self] = node;
        return static_cast<std::int32_t>(self);
    }

    void addPortals() {
        for (const TreePortal& portal : m_build.portals) {
            const std::array clusters{m_clusterOf[portal.nodes[0]], m_clusterOf[portal.nodes[1]]};
            if (std::ranges::all_of(clusters, [&](std::int32_t each) { return each >= 0 && m_seeThrough[each]; }) &&
                widthOf(portal.polygon) > tolerance::kPlaneSnap) {
                m_level.portals.push_back({clusters, {portal.polygon.begin(), portal.polygon.end()}});
            }
        }
    }

    CompiledLevel& m_level;
    const ModelBuild& m_build;
    const Tree& m_tree;
    PlaneNumbers& m_planes;
    bool m_world;
    std::uint32_t m_firstFace = 0;
    std::uint32_t m_nextFace = 0;
    std::vector<std::uint32_t> m_firstMark;
    std::vector<std::int32_t> m_clusterOf;
    std::vector<bool> m_seeThrough;
};

/// Adds one clip hull, storing equal subtrees once.
class ClipHullWriter {
public:
    ClipHullWriter(const Tree& tree, PlaneNumbers& planes) : m_tree(tree), m_planes(planes) {}

    /// Returns the root.
    std::int32_t appendTo(std::vector<ClipNode>& all) {
        if (const std::int32_t root = m_tree.nodes.empty() ? ClipNode::kEmpty : add(0); root < 0) {
            m_nodes.push_back({m_planes.of(Plane()), {root, root}});
        }
        // Children were numbered first, but engines reject a node that comes before its hull's root.
        const auto first = static_cast<std::int32_t>(all.size());
        const auto last = first + static_cast<std::int32_t>(m_nodes.size()) - 1;
        std::ranges::reverse(m_nodes);
        for (const ClipNode& node : m_nodes) {
            for (std::int32_t& child : all.emplace_back(node).children) {
                child = child >= 0 ? last - child : child;
            }
        }
        return first;
    }

private:
    std::int32_t add(NodeIndex at) {
        const TreeNode& source = m_tree.nodes[at];
        if (source.isLeaf()) {
            return source.contents == Contents::Solid ? ClipNode::kSolid : ClipNode::kEmpty;
        }
        const std::int32_t back = add(m_tree.back(at));
        const std::int32_t front = add(Tree::front(at));
        if (front == back) {
            return front;
        }
        const ClipNode node{m_planes.of(source.plane), {front, back}};
        return static_cast<std::int32_t>(m_index.intern(hashWord(hashWord(node.plane, front), back), node, m_nodes));
    }

    const Tree& m_tree;
    PlaneNumbers& m_planes;
    std::vector<ClipNode> m_nodes;
    HashIndex m_index;
};

void addCollision(CompiledLevel& level, const SolidSet& solids, std::uint32_t model, const Vec3& origin) {
    for (const Solid& solid : solids.all()) {
        const Material& material = solid.material;
        const bool ofSkyBox = material.kind == BrushKind::Sky && solid.source != nullptr && !solid.source->id;
        if (ofSkyBox ||
            (material.kind < BrushKind::Fence && (material.kind != BrushKind::Clip || material.clipHulls == 0))) {
            continue;
        }
        level.collisionBrushes.push_back(
            {model,
             material.kind == BrushKind::Clip,
             {solid.bounds.min + origin, solid.bounds.max + origin},
             {sizeOf(level.collisionSides), static_cast<std::uint32_t>(solid.sides.size())}});
        for (const Side& side : solid.sides) {
            level.collisionSides.push_back(
                {{side.plane.normal, side.plane.distance + glm::dot(side.plane.normal, origin)},
                 {sizeOf(level.collisionCorners), static_cast<std::uint32_t>(side.polygon.size())}});
            for (const Vec3& corner : side.polygon) {
                level.collisionCorners.push_back(corner + origin);
            }
        }
    }
}

void addZonePortals(CompiledLevel& level, const SolidSet& solids) {
    for (const Solid& solid : solids.all()) {
        if (solid.material.kind != BrushKind::Hint) {
            continue;
        }
        ZonePortalBrush portal{solid.source->id, solid.bounds};
        for (const Side& side : solid.sides) {
            portal.sides.push_back(side.plane);
            if (roleOfTexture(side.face->texture) == TextureRole::ZonePortal) {
                portal.cuttingSides.push_back(side.plane);
            }
        }
        if (!portal.cuttingSides.empty()) {
            level.zonePortalBrushes.push_back(std::move(portal));
        }
    }
}

Box modelBounds(const ModelSource& source, const SolidSet& solids) {
    const Box bounds = solids.bounds().empty() ? Box{Vec3(0), Vec3(0)} : solids.bounds();
    const double radius = glm::length(glm::max(bounds.max, -bounds.min));
    return source.rotates ? Box{Vec3(-radius), Vec3(radius)} : bounds;
}

void addTrees(CompiledLevel& level, const ExportedLevel& exported, std::span<const std::shared_ptr<ModelBuild>> builds,
              bool clipHulls) {
    PlaneNumbers planes(level.planes);
    SurfaceTable surfaces;
    level.leafs.emplace_back();
    for (std::size_t index = 0; index < builds.size(); ++index) {
        const ModelSource& source = exported.models[index];
        level.models.push_back({source.entity, source.origin, modelBounds(source, builds[index]->solids)});
        DrawnModelWriter(level, *builds[index], planes).write(level.models.back(), surfaces);
    }
    level.textureNames = std::move(surfaces.textureNames);
    level.surfaces = std::move(surfaces.surfaces);
    const Tree unbuilt;
    // After all the faces, whose plane numbers have the fewest bits in a file.
    for (std::size_t index = 0; index < builds.size(); ++index) {
        for (const std::size_t hull : {0, 1}) {
            level.models[index].rootClipNodes[hull] =
                ClipHullWriter(clipHulls ? builds[index]->clipHulls[hull] : unbuilt, planes).appendTo(level.clipNodes);
        }
    }
}

} // namespace

CompiledLevel assembleLevel(const ExportedLevel& exported, std::span<const std::shared_ptr<ModelBuild>> builds,
                            bool clipHulls) {
    CompiledLevel level;
    level.skyBox = exported.skyBox;
    parallelInvoke([&] { addTrees(level, exported, builds, clipHulls); },
                   [&] {
                       level.entities = exported.entities;
                       level.brushKeys = exported.brushKeys;
                       addZonePortals(level, builds.front()->solids);
                       for (std::uint32_t index = 0; index < builds.size(); ++index) {
                           addCollision(level, builds[index]->solids, index, exported.models[index].origin);
                       }
                   });
    return level;
}

} // namespace trichord
