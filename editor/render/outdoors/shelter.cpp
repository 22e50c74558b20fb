#include "editor/render/outdoors/shelter.h"

namespace trichord {
namespace {

struct Facet {
    std::span<const LevelMesh::Vertex> corners;
    Vec3 centre{0};
    Vec3 normal{0};
};

Facet facetOf(const LevelMesh& mesh, std::uint32_t face) {
    Facet facet{mesh.faces[face].corners.of(mesh.vertices)};
    const Vec3 first = facet.corners.front().position;
    Vec3 last = first;
    for (const LevelMesh::Vertex& corner : facet.corners) {
        facet.centre += Vec3(corner.position) / static_cast<double>(facet.corners.size());
        facet.normal += glm::cross(last - first, Vec3(corner.position) - first);
        last = corner.position;
    }
    facet.normal /= std::max(glm::length(facet.normal), 1e-12);
    return facet;
}

/// The faces that look down, by where they are on the map.
class Ceilings {
public:
    explicit Ceilings(const LevelMesh& mesh) {
        std::vector<std::pair<Facet, Box>> found;
        for (const LevelMesh::Batch& batch : mesh.batches) {
            for (const std::uint32_t face : batch.faces) {
                if (const Facet facet = facetOf(mesh, face);
                    batch.pass == SurfacePass::Opaque && facet.normal.z < -0.01) {
                    found.emplace_back(facet, mesh.faces[face].bounds);
                    m_bounds.add(found.back().second.grown(1));
                }
            }
        }
        for (const auto& [facet, bounds] : found) {
            const glm::ivec2 low = cellOf(bounds.min);
            const glm::ivec2 high = cellOf(bounds.max);
            for (int row = low.y; row <= high.y; ++row) {
                for (int column = low.x; column <= high.x; ++column) {
                    m_cells[row * kSide + column].push_back(facet);
                }
            }
        }
    }

    [[nodiscard]] bool shelter(const Vec3& point) const {
        if (m_bounds.empty()) {
            return false;
        }
        const glm::ivec2 cell = cellOf(point);
        return std::ranges::any_of(m_cells[cell.y * kSide + cell.x], [&](const Facet& ceiling) {
            Vec3 last = ceiling.corners.back().position;
            return glm::dot(point - last, ceiling.normal) > 0 &&
                   std::ranges::all_of(ceiling.corners, [&](const LevelMesh::Vertex& corner) {
                       const Vec3 from = std::exchange(last, corner.position);
                       return glm::cross(last - from, point - from).z <= 0;
                   });
        });
    }

private:
    static constexpr int kSide = 128;

    [[nodiscard]] glm::ivec2 cellOf(const Vec3& point) const {
        return glm::clamp(Vec2((point - m_bounds.min) / m_bounds.size()) * double{kSide}, 0.0, kSide - 1.0);
    }

    Box m_bounds;
    std::vector<std::vector<Facet>> m_cells{std::size_t{kSide} * kSide};
};

} // namespace

std::vector<glm::vec4> exposureToSky(const LevelMesh& mesh) {
    const Ceilings ceilings(mesh);
    std::vector<glm::vec4> exposure;
    exposure.reserve(mesh.vertices.size());
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        const Facet facet = facetOf(mesh, face);
        for (const LevelMesh::Vertex& corner : facet.corners) {
            // Clear of the face itself, and of those that meet it.
            const Vec3 probe = glm::mix(Vec3(corner.position), facet.centre, 0.05) + facet.normal * 0.5;
            exposure.emplace_back(facet.normal, ceilings.shelter(probe) ? 0 : 1);
        }
    }
    return exposure;
}

} // namespace trichord
