#include "core/compile/faces/model_faces.h"

#include "core/base/parallel.h"
#include "core/compile/faces/merge.h"
#include "core/compile/faces/subdivide.h"

#include <tuple>

namespace trichord {
namespace {

std::vector<std::uint32_t> surfacesOf(std::span<const Fragment> drawn, const Vec3& origin, SurfaceTable& table) {
    std::vector<std::uint32_t> surfaces;
    surfaces.reserve(drawn.size());
    const Side* previous = nullptr;
    for (const Fragment& fragment : drawn) {
        const Side& side = *fragment.side;
        if (std::exchange(previous, &side) == &side) {
            surfaces.push_back(surfaces.back());
            continue;
        }
        // From the face as it was written: snapping must not tip the choice of axes.
        const auto& [a, b, c] = side.face->points;
        const TextureProjection& written = side.face->projection;
        TextureMapping mapping = textureMapping(isTooFine(written) ? TextureProjection() : written,
                                                planeThrough(a, b, c).value_or(side.plane).normal);
        mapping.offset = mapping.texel(origin);
        surfaces.push_back(table.add(side.face->texture, mapping, side.source->keys));
    }
    return surfaces;
}

std::vector<NodeFace> placeOnNodes(std::span<const Fragment> drawn, std::span<const std::uint32_t> surfaces,
                                   const Tree& tree, ArenaPool& pool) {
    return parallelCollect<NodeFace>(drawn.size(), 512, [&](std::size_t begin, std::size_t end, auto& out) {
        Arena& storage = pool.newArena();
        for (std::size_t index = begin; index < end; ++index) {
            const Fragment& fragment = drawn[index];
            const Vec3& normal = fragment.side->plane.normal;
            const auto inPlane = [](const TreeNode&, PlaneSide placement) { return placement == PlaneSide::On; };
            tree.anyPiece(0, fragment.polygon, normal, storage, inPlane, [&](NodeIndex node, Polygon piece) {
                if (tree.nodes[node].isLeaf()) {
                    return false;
                }
                const bool flipped = glm::dot(tree.nodes[node].plane.normal, normal) < 0;
                out.push_back({node, flipped, surfaces[index], fragment.side->source->id, piece});
                if (fragment.solid->material.mirrored) {
                    const std::span<Vec3> reversed = storage.copy(piece);
                    std::ranges::reverse(reversed);
                    out.push_back({node, !flipped, surfaces[index], fragment.side->source->id, reversed});
                }
                return false;
            });
        }
    });
}

auto groupOf(const NodeFace& face) {
    return std::tuple(face.node, face.flipped, face.surface);
}

/// Turns groups of coplanar pieces with one surface into finished faces.
class Finisher {
public:
    Finisher(const Tree& tree, bool world, Arena& storage, std::vector<NodeFace>& out)
        : m_tree(tree), m_world(world), m_storage(storage), m_out(out) {}

    void finish(std::span<const NodeFace> group, const Surface& surface) {
        const Vec3 normal = m_tree.nodes[group.front().node].plane.normal * (group.front().flipped ? -1.0 : 1.0);
        m_merged.clear();
        std::ranges::transform(group, std::back_inserter(m_merged), &NodeFace::polygon);
        mergePolygons(m_merged, normal, m_storage);
        for (std::size_t index = 0; index < group.size(); ++index) {
            m_pieces.clear();
            if (m_merged[index].empty()) {
                continue;
            }
            if (surface.unlit) {
                m_pieces.push_back(m_merged[index]);
            } else {
                subdivideForLightmaps(m_merged[index], surface.mapping, m_storage, m_pieces);
            }
            for (const Polygon piece : m_pieces) {
                NodeFace face = group[index];
                face.polygon = piece;
                findViewers(face, normal);
                face.leafs = m_storage.copy(std::span(m_leafs));
                if (!face.leafs.empty() || !m_world) {
                    m_out.push_back(face);
                }
            }
        }
    }

private:
    void findViewers(const NodeFace& face, const Vec3& normal) {
        m_leafs.clear();
        const auto addIfOpen = [&](NodeIndex leaf) {
            if (isOpen(m_tree.nodes[leaf].contents)) {
                m_leafs.push_back(leaf);
            }
        };
        const NodeIndex facing = face.flipped ? m_tree.back(face.node) : Tree::front(face.node);
        bool behindFence = false;
        m_tree.anyLeafTouched(facing, face.polygon, normal, m_scratch, [&](NodeIndex leaf) {
            behindFence = behindFence || m_tree.nodes[leaf].contents == Contents::Fence;
            addIfOpen(leaf);
            return false;
        });
        if (!behindFence) {
            return;
        }
        // A fence's leafs are solid to engines, so the open leafs about it stand in for them.
        const std::size_t touched = m_leafs.size();
        for (int reach = 32; reach <= 512 && m_leafs.size() == touched; reach *= 2) {
            m_tree.forEachLeafNear(0, boundsOf(face.polygon).grown(reach), addIfOpen);
        }
        std::ranges::sort(m_leafs);
        m_leafs.erase(std::ranges::unique(m_leafs).begin(), m_leafs.end());
    }

    const Tree& m_tree;
    bool m_world;
    Arena& m_storage;
    std::vector<NodeFace>& m_out;
    Arena& m_scratch = Arena::scratch();
    std::vector<Polygon> m_merged;
    std::vector<Polygon> m_pieces;
    std::vector<NodeIndex> m_leafs;
};

} // namespace

ModelFaces buildFaces(std::span<const Fragment> drawn, const Tree& tree, const Vec3& origin, bool world,
                      ArenaPool& pool, const Progress& progress) {
    ModelFaces result;
    std::vector<NodeFace> pieces = placeOnNodes(drawn, surfacesOf(drawn, origin, result.surfaces), tree, pool);
    std::ranges::stable_sort(pieces, {}, groupOf);
    std::vector<std::span<const NodeFace>> groups;
    for (auto first = pieces.begin(); first != pieces.end();) {
        const auto last =
            std::find_if(first, pieces.end(), [&](const NodeFace& face) { return groupOf(face) != groupOf(*first); });
        groups.emplace_back(std::exchange(first, last), last);
    }

    result.faces = parallelCollect<NodeFace>(groups.size(), 256, [&](std::size_t begin, std::size_t end, auto& out) {
        progress.throwIfCancelled();
        Finisher finisher(tree, world, pool.newArena(), out);
        for (const auto group : std::span(groups).subspan(begin, end - begin)) {
            finisher.finish(group, result.surfaces.surfaces[group.front().surface]);
        }
    });
    std::vector<Polygon> polygons(result.faces.size());
    std::ranges::transform(result.faces, polygons.begin(), &NodeFace::polygon);
    result.mesh = stitchPolygons(polygons, progress);
    return result;
}

} // namespace trichord
