#include "core/compile/faces/merge.h"

namespace trichord {
namespace {

constexpr double kSame = 10 * tolerance::kOnPlane;

struct Edge {
    /// Nearly equal for edges with the same ends.
    double key;
    std::uint32_t polygon;
    std::uint32_t start;
};

struct Seam {
    double lengthSquared;
    Edge first;
    Edge second;
};

const Vec3& cornerAt(Polygon polygon, std::size_t index) {
    return polygon[index % polygon.size()];
}

bool samePoint(const Vec3& a, const Vec3& b) {
    return glm::dot(a - b, a - b) < kSame * kSame;
}

/// How far the corner stands out from the line between its neighbours; negative if it is a dent.
double bulge(const Vec3& before, const Vec3& corner, const Vec3& after, const Vec3& normal) {
    const double base = glm::distance(before, after);
    return base > 0 ? glm::dot(glm::cross(corner - before, after - before), normal) / base : 0;
}

/// Empty if the union is not convex.
Polygon joined(Polygon a, std::size_t startA, Polygon b, std::size_t startB, const Vec3& normal, Arena& arena) {
    const std::array bulges{
        bulge(cornerAt(a, startA + a.size() - 1), cornerAt(a, startA), cornerAt(b, startB + 2), normal),
        bulge(cornerAt(b, startB + b.size() - 1), cornerAt(b, startB), cornerAt(a, startA + 2), normal)};
    if (std::min(bulges[0], bulges[1]) < -kSame) {
        return {};
    }
    const std::span<Vec3> corners = arena.allocate<Vec3>(a.size() + b.size() - 2);
    std::size_t count = 0;
    const auto append = [&](Polygon polygon, std::size_t start, double lastBulge) {
        for (std::size_t step = 2; step < polygon.size() + (lastBulge > kSame ? 1 : 0); ++step) {
            corners[count++] = cornerAt(polygon, start + step);
        }
    };
    append(a, startA, bulges[0]);
    append(b, startB, bulges[1]);
    return count < 3 ? Polygon() : corners.first(count);
}

void findSeams(std::span<const Polygon> polygons, std::vector<Edge>& edges, std::vector<Seam>& seams) {
    edges.clear();
    seams.clear();
    for (std::uint32_t index = 0; index < polygons.size(); ++index) {
        for (std::uint32_t start = 0; start < polygons[index].size(); ++start) {
            const Vec3 sum = polygons[index][start] + cornerAt(polygons[index], start + 1);
            edges.push_back({glm::dot(sum, Vec3(0.2718281, 0.1414213, 0.0866025)), index, start});
        }
    }
    std::ranges::sort(edges, {}, &Edge::key);
    for (auto first = edges.begin(); first != edges.end(); ++first) {
        for (auto second = first + 1; second != edges.end() && second->key - first->key < kSame; ++second) {
            const Vec3& from = polygons[first->polygon][first->start];
            const Vec3& to = cornerAt(polygons[first->polygon], first->start + 1);
            const Polygon other = polygons[second->polygon];
            if (first->polygon != second->polygon && samePoint(to, other[second->start]) &&
                samePoint(from, cornerAt(other, second->start + 1))) {
                seams.push_back({glm::dot(to - from, to - from), *first, *second});
            }
        }
    }
}

} // namespace

void mergePolygons(std::span<Polygon> polygons, const Vec3& normal, Arena& arena) {
    if (polygons.size() < 2) {
        return;
    }
    std::vector<Edge> edges;
    std::vector<Seam> seams;
    std::vector<bool> changed;
    for (bool again = true; again;) {
        again = false;
        findSeams(polygons, edges, seams);
        // Long seams first gives squarer faces, which subdivide into fewer.
        std::ranges::sort(seams, std::greater(), &Seam::lengthSquared);
        changed.assign(polygons.size(), false);
        for (const auto& [length, first, second] : seams) {
            if (changed[first.polygon] || changed[second.polygon]) {
                continue;
            }
            const Polygon both =
                joined(polygons[first.polygon], first.start, polygons[second.polygon], second.start, normal, arena);
            if (!both.empty()) {
                polygons[first.polygon] = both;
                polygons[second.polygon] = {};
                changed[first.polygon] = changed[second.polygon] = again = true;
            }
        }
    }
}

} // namespace trichord
