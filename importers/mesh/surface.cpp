#include "importers/mesh/surface.h"

#include "core/geometry/tolerance.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace trichord {
namespace {

/// Beyond this many unmatched edges, a surface is open without looking for corners that lie on them.
constexpr std::size_t kMostEdgesToMend = 20000;

/// Numbers corners, the same for those that nearly coincide.
class CornerNumbers {
public:
    std::size_t of(const Vec3& corner) {
        const Cell low = cellOf(corner - kSurfaceNoise);
        const Cell high = cellOf(corner + kSurfaceNoise);
        for (int side = 0; side < 8; ++side) {
            const Cell cell{((side & 1) != 0 ? high : low)[0], ((side & 2) != 0 ? high : low)[1],
                            ((side & 4) != 0 ? high : low)[2]};
            for (auto [at, end] = m_cells.equal_range(cell); at != end; ++at) {
                if (glm::distance(places[at->second], corner) <= kSurfaceNoise) {
                    return at->second;
                }
            }
        }
        m_cells.emplace(cellOf(corner), places.size());
        places.push_back(corner);
        return places.size() - 1;
    }

    std::vector<Vec3> places;

private:
    using Cell = std::array<double, 3>;

    static Cell cellOf(const Vec3& point) {
        const Vec3 cell = glm::round(point / (4 * kSurfaceNoise));
        return {cell.x, cell.y, cell.z};
    }

    std::multimap<Cell, std::size_t> m_cells;
};

/// How many more times each edge is walked from its lower number to its higher than back. None is 0.
using EdgeBalance = std::map<std::pair<std::size_t, std::size_t>, int>;

void walkEdge(EdgeBalance& edges, std::size_t from, std::size_t to, int times = 1) {
    if (from != to) {
        const auto at = edges.try_emplace(std::minmax(from, to), 0).first;
        at->second += from < to ? times : -times;
        if (at->second == 0) {
            edges.erase(at);
        }
    }
}

EdgeBalance splitAtCorners(const EdgeBalance& edges, const std::vector<Vec3>& places) {
    std::vector<std::pair<double, std::size_t>> alongX;
    for (const auto& [ends, times] : edges) {
        alongX.emplace_back(places[ends.first].x, ends.first);
        alongX.emplace_back(places[ends.second].x, ends.second);
    }
    std::ranges::sort(alongX);
    alongX.erase(std::unique(alongX.begin(), alongX.end()), alongX.end());
    EdgeBalance split;
    for (const auto& [ends, times] : edges) {
        const Vec3& start = places[ends.first];
        const Vec3 edge = places[ends.second] - start;
        const double low = start.x + std::min(edge.x, 0.0) - kSurfaceNoise;
        std::map<double, std::size_t> stops{{1, ends.second}};
        for (auto at = std::ranges::lower_bound(alongX, std::pair(low, std::size_t{0}));
             at != alongX.end() && at->first <= low + std::abs(edge.x) + 2 * kSurfaceNoise; ++at) {
            const Vec3 offset = places[at->second] - start;
            const double share = glm::dot(offset, edge) / glm::dot(edge, edge);
            if (share > 0 && share < 1 && glm::distance(offset, edge * share) <= 2 * kSurfaceNoise) {
                stops[share] = at->second;
            }
        }
        std::size_t from = ends.first;
        for (const auto& [share, to] : stops) {
            walkEdge(split, std::exchange(from, to), to, times);
        }
    }
    return split;
}

} // namespace

Vec3 areaVectorOf(std::span<const Vec3> corners) {
    Vec3 sum{0};
    for (std::size_t index = 2; index < corners.size(); ++index) {
        sum += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    return sum / 2.0;
}

Box boundsOf(const SurfacePolygons& surface) {
    Box bounds;
    for (const SurfacePolygon& polygon : surface) {
        bounds.add(boundsOf(polygon.corners));
    }
    return bounds;
}

double enclosedVolume(const SurfacePolygons& surface) {
    const Vec3 centre = boundsOf(surface).centre();
    double volume = 0;
    for (const SurfacePolygon& polygon : surface) {
        volume += glm::dot(areaVectorOf(polygon.corners), polygon.corners.front() - centre) / 3;
    }
    return volume;
}

void turnInsideOut(SurfacePolygons& surface) {
    for (SurfacePolygon& polygon : surface) {
        std::ranges::reverse(polygon.corners);
    }
}

bool snapNoisyCorners(SurfacePolygons& surface) {
    double furthest = 0;
    for (const SurfacePolygon& polygon : surface) {
        for (const Vec3& corner : polygon.corners) {
            furthest = std::max(furthest, glm::distance(corner, glm::round(corner)));
        }
    }
    if (furthest > tolerance::kWeld) {
        return false;
    }
    for (SurfacePolygon& polygon : surface) {
        for (Vec3& corner : polygon.corners) {
            corner = glm::round(corner) + 0.0;
        }
    }
    return furthest > tolerance::kOnPlane;
}

std::vector<std::vector<Vec3>> holesOf(const SurfacePolygons& surface) {
    CornerNumbers numbers;
    EdgeBalance edges;
    for (const SurfacePolygon& polygon : surface) {
        std::size_t from = numbers.of(polygon.corners.back());
        for (const Vec3& corner : polygon.corners) {
            const std::size_t to = numbers.of(corner);
            walkEdge(edges, std::exchange(from, to), to);
        }
    }
    if (edges.size() <= kMostEdgesToMend) {
        edges = splitAtCorners(edges, numbers.places);
    }
    std::multimap<std::size_t, std::size_t> rim;
    for (const auto& [ends, times] : edges) {
        for (int time = 0; time < std::abs(times); ++time) {
            rim.insert(times > 0 ? std::pair(ends.second, ends.first) : ends);
        }
    }
    std::vector<std::vector<Vec3>> holes;
    while (!rim.empty()) {
        std::vector<Vec3> hole;
        const std::size_t first = rim.begin()->first;
        for (auto at = rim.begin(); at != rim.end();) {
            const std::size_t next = at->second;
            hole.push_back(numbers.places[at->first]);
            rim.erase(at);
            at = next == first ? rim.end() : rim.find(next);
        }
        // A rim that is all on one line is a crack that noise has left, with nothing missing.
        const double length = glm::length(boundsOf(hole).size());
        double area = 0;
        for (std::size_t index = 2; index < hole.size(); ++index) {
            area += glm::length(areaVectorOf(std::array{hole[0], hole[index - 1], hole[index]}));
        }
        if (area > 2 * kSurfaceNoise * length) {
            holes.push_back(std::move(hole));
        }
    }
    return holes;
}

std::vector<SurfacePolygons> shellsOf(SurfacePolygons surface) {
    CornerNumbers numbers;
    std::vector<std::size_t> leaders;
    const auto leaderOf = [&](const Vec3& corner) {
        std::size_t number = numbers.of(corner);
        if (number == leaders.size()) {
            leaders.push_back(number);
        }
        while (leaders[number] != number) {
            leaders[number] = leaders[leaders[number]];
            number = leaders[number];
        }
        return number;
    };
    for (const SurfacePolygon& polygon : surface) {
        for (const Vec3& corner : polygon.corners) {
            const auto [low, high] = std::minmax({leaderOf(polygon.corners.front()), leaderOf(corner)});
            leaders[high] = low;
        }
    }
    std::map<std::size_t, SurfacePolygons> byLeader;
    for (SurfacePolygon& polygon : surface) {
        const std::size_t leader = leaderOf(polygon.corners.front());
        byLeader[leader].push_back(std::move(polygon));
    }
    std::vector<SurfacePolygons> shells;
    shells.reserve(byLeader.size());
    for (auto& [leader, shell] : byLeader) {
        shells.push_back(std::move(shell));
    }
    return shells;
}

} // namespace trichord
