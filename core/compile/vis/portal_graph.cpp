#include "core/compile/vis/portal_graph.h"

#include "core/geometry/polygon.h"

namespace trichord {
namespace {

class GateMaker {
public:
    GateMaker(const CompiledLevel& level, const Vec3& middle)
        : m_middle(middle), m_sidesOf(level.clusterCount), m_gatesOf(level.clusterCount) {}

    void add(const Portal& portal) {
        const std::vector<Vec3>& corners = portal.corners;
        Vec3 normal(0);
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        }
        normal = glm::normalize(normal);
        const Plane plane{normal, glm::dot(normal, corners[0])};
        const std::array sides{sideNumber(portal.clusters[0], plane, corners),
                               sideNumber(portal.clusters[1], plane.flipped(), corners)};

        // A portal with too many corners becomes a fan of several.
        for (std::size_t from = 1; from + 1 < corners.size(); from += Outline::kMostCorners - 2) {
            std::vector<Vec3> blade{corners[0]};
            for (std::size_t i = from; i < corners.size() && blade.size() < Outline::kMostCorners; ++i) {
                blade.push_back(corners[i]);
            }
            m_gatesOf[portal.clusters[1]].push_back(gate(blade, plane, portal.clusters[0], sides[1], sides[0]));
            std::ranges::reverse(blade);
            m_gatesOf[portal.clusters[0]].push_back(
                gate(blade, plane.flipped(), portal.clusters[1], sides[0], sides[1]));
        }
    }

    void moveInto(PortalGraph& graph) {
        for (const std::vector<Gate>& gates : m_gatesOf) {
            graph.exits.push_back(
                {static_cast<std::uint32_t>(graph.gates.size()), static_cast<std::uint32_t>(gates.size())});
            graph.gates.insert(graph.gates.end(), gates.begin(), gates.end());
            // Not stable_sort, whose buffer is not aligned for gates.
            std::ranges::sort(std::span(graph.gates).last(gates.size()), {},
                              [](const Gate& each) { return std::pair(each.exitSide, each.into); });
        }
    }

private:
    struct Side {
        Plane inward;
        std::uint32_t number;
    };

    std::uint32_t sideNumber(std::int32_t cluster, const Plane& inward, Polygon corners) {
        for (const Side& side : m_sidesOf[cluster]) {
            if (glm::dot(side.inward.normal, inward.normal) > 0 && sideOf(corners, side.inward) == PlaneSide::On) {
                return side.number;
            }
        }
        m_sidesOf[cluster].push_back({inward, m_sideCount});
        return m_sideCount++;
    }

    [[nodiscard]] Gate gate(Polygon corners, const Plane& plane, std::int32_t into, std::uint32_t exitSide,
                            std::uint32_t entrySide) const {
        Gate result{.into = static_cast<std::uint32_t>(into), .exitSide = exitSide, .entrySide = entrySide};
        result.outline.count = static_cast<std::uint32_t>(corners.size());
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t lane = 0; lane < Outline::kMostCorners; ++lane) {
                result.outline.axes[axis][lane] =
                    static_cast<float>(corners[lane < corners.size() ? lane : 0][axis] - m_middle[axis]);
            }
            result.plane.normal[axis] = static_cast<float>(plane.normal[axis]);
        }
        result.plane.distance = static_cast<float>(-plane.height(m_middle));
        return result;
    }

    Vec3 m_middle;
    std::vector<std::vector<Side>> m_sidesOf;
    std::vector<std::vector<Gate>> m_gatesOf;
    std::uint32_t m_sideCount = 0;
};

} // namespace

PortalGraph::PortalGraph(const CompiledLevel& level) {
    Box bounds;
    for (const Portal& portal : level.portals) {
        bounds.add(boundsOf(portal.corners));
    }
    if (bounds.empty()) {
        bounds.add(Vec3(0));
    }
    margin =
        static_cast<float>(std::max(tolerance::kGrazingSight, glm::length(bounds.size()) * tolerance::kSightNoise));
    GateMaker maker(level, glm::round(bounds.centre()));
    for (const Portal& portal : level.portals) {
        maker.add(portal);
    }
    gates.reserve(2 * level.portals.size());
    maker.moveInto(*this);
}

} // namespace trichord
