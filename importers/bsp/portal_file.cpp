#include "importers/bsp/portal_file.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {
namespace {

void appendPoint(std::string& text, const Vec3& point) {
    // Rounding to a millionth drops the noise of cutting, and most coordinates come out whole.
    const Vec3 tidy = glm::round(point * 1e6) / 1e6 + 0.0;
    fmt::format_to(std::back_inserter(text), "{} {} {}", tidy.x, tidy.y, tidy.z);
}

} // namespace

std::string formatPortalFile(const CompiledLevel& level) {
    const std::span<const CompiledLeaf> leafs = level.models.front().leafs.of(level.leafs);
    bool clustered = std::cmp_not_equal(leafs.size(), level.clusterCount);
    for (std::size_t index = 0; index < leafs.size(); ++index) {
        clustered = clustered || std::cmp_not_equal(leafs[index].cluster, index);
    }
    std::string text = clustered
                           ? fmt::format("PRT2\n{}\n{}\n{}\n", leafs.size(), level.clusterCount, level.portals.size())
                           : fmt::format("PRT1\n{}\n{}\n", leafs.size(), level.portals.size());
    for (const Portal& portal : level.portals) {
        // The file's polygons are clockwise as seen from the cluster that it names first.
        fmt::format_to(std::back_inserter(text), "{} {} {}", portal.corners.size(), portal.clusters[1],
                       portal.clusters[0]);
        for (const Vec3& corner : portal.corners) {
            text += " (";
            appendPoint(text, corner);
            text += " )";
        }
        text += '\n';
    }
    std::size_t leaf = 0;
    for (std::int32_t cluster = 0; clustered && cluster < level.clusterCount; ++cluster) {
        for (; leaf < leafs.size() && leafs[leaf].cluster == cluster; ++leaf) {
            text += std::to_string(leaf) + ' ';
        }
        text += "-1\n";
    }
    return text;
}

std::string formatPointFile(std::span<const Vec3> trail) {
    constexpr double kSpacing = 4;
    // However far away a stray entity is, the file stays small.
    constexpr double kMostPointsPerLeg = 2000;
    std::string text;
    for (std::size_t leg = 0; leg < trail.size(); ++leg) {
        const Vec3& end = trail[std::min(leg + 1, trail.size() - 1)];
        const double steps = std::clamp(std::ceil(glm::distance(trail[leg], end) / kSpacing), 1.0, kMostPointsPerLeg);
        for (int step = 0; step < steps; ++step) {
            appendPoint(text, glm::mix(trail[leg], end, step / steps));
            text += '\n';
        }
    }
    return text;
}

} // namespace trichord
