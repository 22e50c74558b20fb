#include "core/compile/faces/stitch.h"

#include "core/base/hash.h"
#include "core/base/hash_index.h"
#include "core/base/parallel.h"
#include "core/geometry/box_index.h"

namespace trichord {
namespace {

using tolerance::kOnEdge;
using tolerance::kWeld;
using Loop = std::vector<std::uint32_t>;

/// Engines keep a face's corners in arrays of this size.
constexpr std::size_t kMostCorners = 64;

class Welder {
public:
    Welder(std::vector<Vec3>& vertices, std::size_t expected) : m_vertices(vertices), m_index(expected) {}

    std::uint32_t weld(const Vec3& point) {
        const auto isNear = [&](std::uint32_t index) {
            const Vec3 gap = m_vertices[index] - point;
            return glm::dot(gap, gap) <= kWeld * kWeld;
        };
        const Cell low = cellOf(point - kWeld);
        const Cell high = cellOf(point + kWeld);
        for (std::int64_t x = low.x; x <= high.x; ++x) {
            for (std::int64_t y = low.y; y <= high.y; ++y) {
                for (std::int64_t z = low.z; z <= high.z; ++z) {
                    if (const auto found = m_index.find(hashOf({x, y, z}), isNear)) {
                        return *found;
                    }
                }
            }
        }
        m_index.add(hashOf(cellOf(point)), m_vertices.size());
        m_vertices.push_back(point);
        return static_cast<std::uint32_t>(m_vertices.size() - 1);
    }

private:
    using Cell = glm::vec<3, std::int64_t>;

    /// Cells are one unit wide, with their walls off the grid.
    static Cell cellOf(const Vec3& point) { return Cell(point + (2 * tolerance::kWorldLimit + 0.43)); }
    static std::uint64_t hashOf(const glm::vec<3, std::uint64_t>& cell) {
        return hashWord(0, (cell.x << 42) + (cell.y << 21) + cell.z);
    }

    std::vector<Vec3>& m_vertices;
    HashIndex m_index;
};

/// Removes repeated corners and edges that double back, which welding makes of slivers.
void removeSpikes(Loop& loop) {
    for (std::size_t at = 0; at < loop.size() && loop.size() >= 3;) {
        const std::size_t next = (at + 1) % loop.size();
        if (loop[at] == loop[next] || loop[at] == loop[(at + 2) % loop.size()]) {
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(next));
            at = 0;
        } else {
            ++at;
        }
    }
}

class JunctionRepair {
public:
    JunctionRepair(const std::vector<Vec3>& vertices, const BoxIndex& index) : m_vertices(vertices), m_index(index) {}

    /// The loop with every vertex that lies on one of its edges.
    Loop& repair(std::span<const std::uint32_t> corners) {
        Box bounds;
        for (const std::uint32_t corner : corners) {
            bounds.add(m_vertices[corner]);
        }
        m_near.clear();
        m_index.forEachOverlapping(bounds.grown(2 * kOnEdge), [&](std::uint32_t vertex) { m_near.push_back(vertex); });
        m_loop.clear();
        for (std::size_t at = 0; at < corners.size(); ++at) {
            appendEdge(corners[at], corners[at + 1 == corners.size() ? 0 : at + 1]);
        }
        removeSpikes(m_loop);
        return m_loop;
    }

private:
    /// Splits at the nearest vertex first. A true junction is nearest, so the two sides of a seam come to the same
    /// edges before either meets a vertex that is only just within tolerance.
    void appendEdge(std::uint32_t from, std::uint32_t to) {
        const Vec3& start = m_vertices[std::min(from, to)];
        const Vec3& end = m_vertices[std::max(from, to)];
        const Vec3 edge = end - start;
        const double lengthSquared = glm::dot(edge, edge);
        std::pair nearest{kOnEdge * kOnEdge * lengthSquared, from};
        for (const std::uint32_t vertex : m_near) {
            const Vec3 offset = m_vertices[vertex] - start;
            const Vec3 aside = glm::cross(offset, edge);
            const std::pair candidate{glm::dot(aside, aside), vertex};
            if (candidate < nearest && vertex != from && vertex != to &&
                glm::dot(offset, m_vertices[vertex] - end) < 0) {
                nearest = candidate;
            }
        }
        if (nearest.second == from) {
            m_loop.push_back(from);
        } else {
            appendEdge(from, nearest.second);
            appendEdge(nearest.second, to);
        }
    }

    const std::vector<Vec3>& m_vertices;
    const BoxIndex& m_index;
    std::vector<std::uint32_t> m_near;
    Loop m_loop;
};

double areaOfLoop(const Loop& loop, const std::vector<Vec3>& vertices) {
    std::vector<Vec3> corners;
    std::ranges::transform(loop, std::back_inserter(corners), [&](std::uint32_t index) { return vertices[index]; });
    return areaOf(corners);
}

/// Appends the loop, halved as often as needed by the chord that best balances the areas.
void appendLoop(const Loop& loop, std::uint32_t polygon, const std::vector<Vec3>& vertices, FaceMesh& out) {
    if (loop.size() <= kMostCorners) {
        out.loops.push_back(
            {polygon, {static_cast<std::uint32_t>(out.corners.size()), static_cast<std::uint32_t>(loop.size())}});
        out.corners.insert(out.corners.end(), loop.begin(), loop.end());
        return;
    }
    std::array<Loop, 2> best;
    double largest = -1;
    Loop turned = loop;
    for (std::size_t start = 0; start < loop.size(); ++start) {
        const auto middle = turned.begin() + static_cast<std::ptrdiff_t>(loop.size() / 2);
        std::array halves{Loop(turned.begin(), middle + 1), Loop(middle, turned.end())};
        halves[1].push_back(turned.front());
        if (const double area = std::min(areaOfLoop(halves[0], vertices), areaOfLoop(halves[1], vertices));
            area > largest) {
            largest = area;
            best = std::move(halves);
        }
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
    }
    appendLoop(best[0], polygon, vertices, out);
    appendLoop(best[1], polygon, vertices, out);
}

} // namespace

FaceMesh stitchPolygons(std::span<const Polygon> polygons, const Progress& progress) {
    FaceMesh mesh;
    std::vector<std::uint32_t> welded;
    std::vector<Run> runs;
    Welder welder(mesh.vertices, 2 * polygons.size());
    for (const Polygon polygon : polygons) {
        runs.push_back({static_cast<std::uint32_t>(welded.size()), static_cast<std::uint32_t>(polygon.size())});
        for (const Vec3& corner : polygon) {
            welded.push_back(welder.weld(corner));
        }
    }
    std::vector<Box> points;
    points.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) {
        points.push_back({vertex, vertex});
    }
    const BoxIndex index(points);

    const auto parts =
        parallelCollect<FaceMesh>(polygons.size(), 512, [&](std::size_t begin, std::size_t end, auto& out) {
            progress.throwIfCancelled();
            FaceMesh& part = out.emplace_back();
            JunctionRepair junctions(mesh.vertices, index);
            for (std::size_t polygon = begin; polygon < end; ++polygon) {
                if (const Loop& loop = junctions.repair(runs[polygon].of(welded)); loop.size() >= 3) {
                    appendLoop(loop, static_cast<std::uint32_t>(polygon), mesh.vertices, part);
                }
            }
        });
    for (const FaceMesh& part : parts) {
        for (FaceMesh::Loop loop : part.loops) {
            loop.corners.first += static_cast<std::uint32_t>(mesh.corners.size());
            mesh.loops.push_back(loop);
        }
        mesh.corners.insert(mesh.corners.end(), part.corners.begin(), part.corners.end());
    }
    return mesh;
}

} // namespace trichord
