#include "core/compile/light/luxel_layout.h"

#include "core/base/parallel.h"

namespace trichord {
namespace {

constexpr double kLuxel = FaceLightmap::kLuxelSize;
/// In luxels: a weight this small cannot change a byte.
constexpr double kNegligible = 0.002;
/// Only an absurd texture scale gets past the subdivision of faces, and no engine loads the result.
constexpr double kWidestLightmap = 256;

using LuxelPair = std::array<std::uint32_t, 2>;

LuxelGrid gridOf(const LightScene& scene, std::uint32_t face) {
    const CompiledLevel& level = scene.level;
    const TextureMapping& mapping = scene.surfaceOf(face).mapping;
    // As engines do it: single-precision corners, sums in double precision, and the result rounded to single.
    glm::vec2 low(std::numeric_limits<float>::infinity());
    glm::vec2 high = -low;
    for (const std::uint32_t vertex : level.faces[face].corners.of(level.faceVertices)) {
        const Vec3f stored(level.vertices[vertex]);
        const auto along = [&](const Vec3& axis, double offset) {
            return static_cast<float>(stored.x * axis.x + stored.y * axis.y + stored.z * axis.z + offset);
        };
        const glm::vec2 texel(along(mapping.uAxis, mapping.offset.x), along(mapping.vAxis, mapping.offset.y));
        low = glm::min(low, texel);
        high = glm::max(high, texel);
    }
    const Vec2 first = glm::floor(Vec2(low) / kLuxel);
    const Vec2 size = glm::ceil(Vec2(high) / kLuxel) - first + 1.0;
    const Plane plane = level.planeOf(level.faces[face]);
    const double volume = glm::dot(glm::cross(mapping.uAxis, mapping.vAxis), plane.normal);
    if (!(std::max(size.x, size.y) <= kWidestLightmap && glm::length(first) < 1e9 && std::abs(volume) > 1e-12)) {
        return {};
    }
    const Vec3 perU = glm::cross(mapping.vAxis, plane.normal) / volume;
    const Vec3 perV = glm::cross(plane.normal, mapping.uAxis) / volume;
    const Vec2 texel = first * kLuxel - mapping.offset;
    const Vec3 origin = perU * texel.x + perV * texel.y +
                        glm::cross(mapping.uAxis, mapping.vAxis) * (plane.distance / volume) +
                        level.models[scene.faces[face].model].origin;
    return {glm::ivec2(first), glm::ivec2(size),     {0, static_cast<std::uint32_t>(size.x * size.y)},
            Vec3f(origin),     Vec3f(perU * kLuxel), Vec3f(perV * kLuxel)};
}

void measureLuxels(const LightScene& scene, std::uint32_t face, LuxelLayout& layout) {
    const LuxelGrid& grid = layout.grids[face];
    for (std::uint32_t luxel = grid.luxels.first; luxel < grid.luxels.first + grid.luxels.count; ++luxel) {
        layout.owners[luxel] = luxel;
    }
    const auto outline = scene.outlineOf(face);
    const Vec3f* from = &outline.back();
    for (const Vec3f& to : outline) {
        Vec3f outward = glm::cross(to - *std::exchange(from, &to), scene.faces[face].normal);
        outward /= std::max(glm::length(outward), 1e-6F);
        const float perColumn = glm::dot(outward, grid.across);
        const float perRow = glm::dot(outward, grid.down);
        const float atOrigin = glm::dot(outward, grid.origin - to);
        // A luxel colours everything up to its neighbours.
        const float influence = std::abs(perColumn) + std::abs(perRow) + 0.01F;
        std::uint32_t luxel = grid.luxels.first;
        for (int y = 0; y < grid.size.y; ++y) {
            for (int x = 0; x < grid.size.x; ++x, ++luxel) {
                const float height = atOrigin + perColumn * static_cast<float>(x) + perRow * static_cast<float>(y);
                layout.overhangs[luxel] = std::max(layout.overhangs[luxel], height);
                layout.owners[luxel] |= height > influence ? LuxelLayout::kUnused : 0;
            }
        }
    }
}

/// Finds the luxels of two faces that coincide and colour the edge between them.
void pairAlongEdge(const LightScene& scene, const LuxelLayout& layout, std::array<std::uint32_t, 2> faces,
                   std::array<std::uint32_t, 2> vertices, std::vector<LuxelPair>& pairs) {
    const LuxelGrid& grid = layout.grids[faces[0]];
    const LuxelGrid& twin = layout.grids[faces[1]];
    const auto inGrid = [&](std::uint32_t face, const Vec3& point) {
        return scene.surfaceOf(face).mapping.texel(point) / kLuxel - Vec2(layout.grids[face].first);
    };
    const Vec2 a = inGrid(faces[0], scene.level.vertices[vertices[0]]);
    const Vec2 b = inGrid(faces[0], scene.level.vertices[vertices[1]]);
    const Vec2 normal(b.y - a.y, a.x - b.x);
    const double influence = (std::abs(normal.x) + std::abs(normal.y)) * (1 - kNegligible);
    const glm::ivec2 low = glm::max(glm::ivec2(glm::floor(glm::min(a, b) + kNegligible)), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::ceil(glm::max(a, b) - kNegligible)), grid.size - 1);
    const Vec3& modelOrigin = scene.level.models[scene.faces[faces[0]].model].origin;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (std::abs(glm::dot(normal, Vec2(x, y) - a)) > influence) {
                continue;
            }
            const Vec2 there = inGrid(faces[1], Vec3(grid.pointAt(x, y)) - modelOrigin);
            const Vec2 whole = glm::floor(there + 0.5);
            if (std::abs(there.x - whole.x) + std::abs(there.y - whole.y) < 0.02 && whole.x >= 0 && whole.y >= 0 &&
                whole.x < twin.size.x && whole.y < twin.size.y) {
                pairs.push_back(
                    {grid.luxelAt(x, y), twin.luxelAt(static_cast<int>(whole.x), static_cast<int>(whole.y))});
            }
        }
    }
}

void pairWithNeighbours(const LightScene& scene, const LuxelLayout& layout, std::uint32_t face,
                        std::vector<LuxelPair>& pairs) {
    const CompiledFace& ours = scene.level.faces[face];
    const auto isAlike = [&](std::uint32_t other) {
        const CompiledFace& theirs = scene.level.faces[other];
        return ours.plane == theirs.plane && ours.flipped == theirs.flipped &&
               scene.receiverOf(face) == scene.receiverOf(other) &&
               scene.traitsOf(face).smoothAngle == scene.traitsOf(other).smoothAngle &&
               scene.traitsOf(face).smoothGroup == scene.traitsOf(other).smoothGroup;
    };
    const auto corners = ours.corners.of(scene.level.faceVertices);
    std::uint32_t from = corners.back();
    for (const std::uint32_t to : corners) {
        for (const LightScene::Corner& corner : scene.cornersAt(from)) {
            if (corner.previous == to && corner.face > face && isAlike(corner.face)) {
                pairAlongEdge(scene, layout, {face, corner.face}, {from, to}, pairs);
            }
        }
        from = to;
    }
}

/// Of the luxels that are joined, the one that lies furthest inside its face is lit.
void share(std::span<const LuxelPair> pairs, LuxelLayout& layout) {
    std::vector<std::uint32_t>& owners = layout.owners;
    const auto rootOf = [&](std::uint32_t luxel) {
        while (owners[luxel] != luxel) {
            luxel = owners[luxel] = owners[owners[luxel]];
        }
        return luxel;
    };
    for (const auto& [a, b] : pairs) {
        if (owners[a] != LuxelLayout::kUnused && owners[b] != LuxelLayout::kUnused) {
            const std::uint32_t first = rootOf(a);
            const std::uint32_t second = rootOf(b);
            owners[first] = owners[second] = layout.overhangs[second] < layout.overhangs[first] ? second : first;
        }
    }
    for (const LuxelPair& pair : pairs) {
        for (const std::uint32_t luxel : pair) {
            owners[luxel] = owners[luxel] == LuxelLayout::kUnused ? LuxelLayout::kUnused : rootOf(luxel);
        }
    }
}

} // namespace

LuxelLayout layOutLuxels(const LightScene& scene, const Progress& progress) {
    constexpr std::size_t kGrain = 512;
    LuxelLayout layout{.grids = std::vector<LuxelGrid>(scene.faces.size())};
    parallelRuns(scene.faces.size(), kGrain, [&](std::size_t begin, std::size_t end) {
        for (auto face = static_cast<std::uint32_t>(begin); face < end; ++face) {
            layout.grids[face] = scene.surfaceOf(face).unlit ? LuxelGrid() : gridOf(scene, face);
        }
    });
    std::uint32_t total = 0;
    for (LuxelGrid& grid : layout.grids) {
        grid.luxels.first = std::exchange(total, total + grid.luxels.count);
    }
    layout.owners.resize(total);
    progress.throwIfCancelled();
    layout.overhangs.resize(total, -std::numeric_limits<float>::infinity());
    const auto pairs =
        parallelCollect<LuxelPair>(scene.faces.size(), kGrain, [&](std::size_t begin, std::size_t end, auto& out) {
            progress.throwIfCancelled();
            for (auto face = static_cast<std::uint32_t>(begin); face < end; ++face) {
                if (layout.grids[face].luxels.count > 0) {
                    measureLuxels(scene, face, layout);
                    pairWithNeighbours(scene, layout, face, out);
                }
            }
        });
    progress.throwIfCancelled();
    share(pairs, layout);
    progress.throwIfCancelled();
    return layout;
}

} // namespace trichord
