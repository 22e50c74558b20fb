#include "importers/mesh/convex_pieces.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/texture_lock.h"
#include "core/compile/material.h"
#include "core/geometry/affine.h"
#include "core/geometry/polytope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace trichord {
namespace {

/// How many planes are tried for each cut.
constexpr std::size_t kCandidates = 24;
/// Visits to polygons, for one solid: some seconds' work.
constexpr std::size_t kMostWork = 400'000'000;

/// A flat part of one of the surface's polygons.
struct Facet {
    const SurfacePolygon* source = nullptr;
    std::vector<Vec3> corners;
    /// The corners that span its plane best, clockwise as in a `.map`.
    PlanePoints points;
    Plane plane;
};

struct Fragment {
    const Facet* facet = nullptr;
    std::vector<Vec3> corners;
};

std::optional<Facet> facetOf(const SurfacePolygon& source, std::vector<Vec3> corners) {
    const auto furthest = [&](const auto& measure) { return *std::ranges::max_element(corners, {}, measure); };
    const Vec3 a = furthest([&](const Vec3& each) { return glm::distance(each, corners[0]); });
    const Vec3 b = furthest([&](const Vec3& each) { return glm::distance(each, a); });
    const Vec3 c = furthest([&](const Vec3& each) { return glm::length(glm::cross(each - a, b - a)); });
    const std::optional<Plane> plane = planeThrough(a, b, c);
    if (!plane || glm::length(glm::cross(c - a, b - a)) < kSurfaceNoise * glm::distance(a, b)) {
        return std::nullopt;
    }
    const bool agrees = glm::dot(plane->normal, areaVectorOf(corners)) > 0;
    return Facet{&source, std::move(corners), agrees ? PlanePoints{a, b, c} : PlanePoints{c, b, a},
                 agrees ? *plane : plane->flipped()};
}

/// A bent polygon becomes triangles. Slivers, whose planes mean nothing, are left out.
std::vector<Facet> facetsOf(const SurfacePolygons& surface) {
    std::vector<Facet> facets;
    for (const SurfacePolygon& polygon : surface) {
        const std::vector<Vec3>& corners = polygon.corners;
        std::optional<Facet> whole = facetOf(polygon, corners);
        if (whole && sideOf(corners, whole->plane, kSurfaceNoise) == PlaneSide::On) {
            facets.push_back(std::move(*whole));
            continue;
        }
        for (std::size_t index = 2; whole && index < corners.size(); ++index) {
            if (std::optional<Facet> part = facetOf(polygon, {corners[0], corners[index - 1], corners[index]})) {
                facets.push_back(std::move(*part));
            }
        }
    }
    return facets;
}

std::vector<Vec3> partBehind(std::span<const Vec3> corners, const Plane& plane) {
    std::vector<Vec3> part;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec3& from = corners[index];
        const Vec3& to = corners[(index + 1) % corners.size()];
        const double fromHeight = plane.height(from);
        const double toHeight = plane.height(to);
        if (fromHeight <= kSurfaceNoise) {
            part.push_back(from);
        }
        if (std::min(fromHeight, toHeight) < -kSurfaceNoise && std::max(fromHeight, toHeight) > kSurfaceNoise) {
            part.push_back(crossing(plane, from, fromHeight, to, toHeight));
        }
    }
    return part;
}

/// How many times the surface wraps the point, from the solid angles of its triangles.
double windingAt(std::span<const Facet> facets, const Vec3& point) {
    double halfAngles = 0;
    for (const Facet& facet : facets) {
        const Vec3 a = facet.corners[0] - point;
        for (std::size_t index = 2; index < facet.corners.size(); ++index) {
            const Vec3 b = facet.corners[index - 1] - point;
            const Vec3 c = facet.corners[index] - point;
            const Vec3 lengths(glm::length(a), glm::length(b), glm::length(c));
            halfAngles += std::atan2(glm::dot(a, glm::cross(b, c)),
                                     lengths.x * lengths.y * lengths.z + glm::dot(a, b) * lengths.z +
                                         glm::dot(b, c) * lengths.x + glm::dot(c, a) * lengths.y);
        }
    }
    return halfAngles / (2 * std::numbers::pi);
}

bool looksAlike(const Facet& facet, const SurfacePolygon& other) {
    const SurfacePolygon& own = *facet.source;
    return own.texture == other.texture &&
           (!own.mapping || !other.mapping || std::ranges::all_of(facet.corners, [&](const Vec3& corner) {
               return glm::distance(own.mapping->texel(corner), other.mapping->texel(corner)) < 0.5;
           }));
}

BrushFace faceFrom(const PlanePoints& points, const SurfacePolygon& look) {
    BrushFace face{.points = points, .texture = look.texture};
    const Vec2 lengths =
        look.mapping ? Vec2(glm::length(look.mapping->uAxis), glm::length(look.mapping->vAxis)) : Vec2(0);
    if (std::isnormal(lengths.x * lengths.y) && std::isfinite(look.mapping->offset.x + look.mapping->offset.y)) {
        face.projection = {
            .axes = {{denoised(look.mapping->uAxis / lengths.x), denoised(look.mapping->vAxis / lengths.y)}},
            .offset = {denoised(look.mapping->offset.x), denoised(look.mapping->offset.y)},
            .scale = {denoised(1 / lengths.x), denoised(1 / lengths.y)}};
    }
    setFaceFormat(face, true);
    return face;
}

/// Cuts space by the facets' planes, and keeps the cells that the surface wraps. Asking at each cell's centre, rather
/// than going by the way the last facet faces, copes with surfaces that cross themselves or have inner walls.
class Splitter {
public:
    explicit Splitter(const SurfacePolygons& surface) : m_facets(facetsOf(surface)), m_bounds(boundsOf(surface)) {}

    Result<ConvexPieces> run(const Progress& progress) && {
        Cell whole;
        whole.shape = Polytope(m_bounds.grown(1), *whole.arena);
        for (const Facet& facet : m_facets) {
            whole.fragments.push_back({&facet, facet.corners});
        }
        m_open.push_back(std::move(whole));
        while (!m_open.empty()) {
            progress.throwIfCancelled();
            Cell cell = std::move(m_open.back());
            m_open.pop_back();
            cell.fragments.empty() ? keepIfInside(cell.shape) : split(std::move(cell));
            if (m_work > kMostWork || m_result.brushes.size() > kMostPiecesInSolid) {
                return fail(fmt::format("it is too intricate to cut into brushes (the limit is {} pieces); simplify it",
                                        kMostPiecesInSolid));
            }
        }
        countLostLooks();
        return std::move(m_result);
    }

private:
    struct Cell {
        std::unique_ptr<Arena> arena = std::make_unique<Arena>();
        /// Each label is twice a cut's index, plus one on the cut's front.
        Polytope shape;
        std::vector<Fragment> fragments;
    };

    struct Cut {
        const Facet* facet = nullptr;
        /// What lies on it.
        std::vector<Fragment> fragments;
        std::set<const SurfacePolygon*> shown;
    };

    /// Planes that pass through the solid come first, since the rest then cut each convex part once.
    const Facet& chooseCut(std::span<const Fragment> fragments) {
        const Facet* best = nullptr;
        double bestCost = 0;
        for (std::size_t index = 0; index < fragments.size(); index += fragments.size() / kCandidates + 1) {
            const Facet& facet = *fragments[index].facet;
            std::array<double, 4> counts{};
            for (const Fragment& fragment : fragments) {
                ++counts[static_cast<std::size_t>(sideOf(fragment.corners, facet.plane, kSurfaceNoise))];
            }
            const auto [on, front, back, across] = counts;
            const double cost = (front + across == 0 ? 1e6 : 0) + 4 * across + std::abs(front - back) / 4 - on -
                                (axisOf(facet.plane) >= 0 ? 4 : 0) -
                                std::log2(1 + glm::length(areaVectorOf(facet.corners))) / 8;
            if (best == nullptr || cost < bestCost) {
                best = &facet;
                bestCost = cost;
            }
            m_work += fragments.size();
        }
        return *best;
    }

    void split(Cell cell) {
        const auto label = static_cast<Polytope::Label>(2 * m_cuts.size());
        const Facet& chosen = chooseCut(cell.fragments);
        Cut& cut = m_cuts.emplace_back(Cut{&chosen});
        Cell back;
        Cell front;
        back.shape = partOf(cell, chosen.plane, label, back);
        front.shape = partOf(cell, chosen.plane.flipped(), label + 1, front);
        for (Fragment& fragment : cell.fragments) {
            const PlaneSide side =
                fragment.facet == &chosen ? PlaneSide::On : sideOf(fragment.corners, chosen.plane, kSurfaceNoise);
            if (side == PlaneSide::Across) {
                back.fragments.push_back({fragment.facet, partBehind(fragment.corners, chosen.plane)});
                front.fragments.push_back({fragment.facet, partBehind(fragment.corners, chosen.plane.flipped())});
            } else {
                (side == PlaneSide::On ? cut.fragments : (side == PlaneSide::Back ? back : front).fragments)
                    .push_back(std::move(fragment));
            }
        }
        for (Cell* part : {&back, &front}) {
            if (!part->shape.empty()) {
                m_open.push_back(std::move(*part));
            }
        }
    }

    /// A plane that misses the cell gives the very same shape back, and with it the memory that holds it.
    static Polytope partOf(Cell& cell, const Plane& plane, Polytope::Label label, Cell& part) {
        if (cell.shape.sideOf(plane) == PlaneSide::Back) {
            std::swap(cell.arena, part.arena);
            return cell.shape;
        }
        return cell.shape.behind(plane, label, *part.arena);
    }

    void keepIfInside(const Polytope& shape) {
        std::set<Polytope::Label> labels;
        shape.forEachEdge([&](Polytope::Label one, Polytope::Label other) { labels.insert({one, other}); });
        if (labels.contains(Polytope::kUnlabelled)) {
            return;
        }
        // A solid angle costs some eight times what a side test does.
        m_work += 8 * m_facets.size();
        if (windingAt(m_facets, shape.centre()) < 0.5) {
            return;
        }
        Arena arena;
        Brush brush;
        for (const Polytope::Label label : labels) {
            if (const Polygon side = shape.face(label, arena); !side.empty()) {
                brush.faces.push_back(faceOn(m_cuts[label / 2], label % 2 == 1, centreOf(side)));
            }
        }
        // The first face decides what a brush is made of, which one patch of sky must not.
        std::ranges::stable_partition(
            brush.faces, [](const BrushFace& face) { return roleOfTexture(face.texture) == TextureRole::Plain; });
        const BrushShape solid = shapeOf(brush);
        if (!solid.empty() && 2 * solid.volume > tolerance::kWeld * solid.area) {
            m_result.brushes.push_back(tidyBrush(brush).value_or(brush));
        }
    }

    static BrushFace faceOn(Cut& cut, bool reversed, const Vec3& centre) {
        const Vec3 normal = cut.facet->plane.normal * (reversed ? -1.0 : 1.0);
        const auto facesAway = [&](const Fragment& each) { return glm::dot(each.facet->plane.normal, normal) < 0; };
        const Fragment& nearest = *std::ranges::min_element(cut.fragments, {}, [&](const Fragment& each) {
            return std::pair(facesAway(each), glm::distance(centreOf(each.corners), centre));
        });
        if (!facesAway(nearest)) {
            cut.shown.insert(nearest.facet->source);
        }
        const auto& [a, b, c] = cut.facet->points;
        return faceFrom(reversed ? PlanePoints{c, b, a} : PlanePoints{a, b, c}, *nearest.facet->source);
    }

    void countLostLooks() {
        std::set<const SurfacePolygon*> lost;
        for (const Cut& cut : m_cuts) {
            for (const Fragment& fragment : cut.fragments) {
                const auto alike = [&](const SurfacePolygon* shown) { return looksAlike(*fragment.facet, *shown); };
                if (!cut.shown.empty() && std::ranges::none_of(cut.shown, alike)) {
                    lost.insert(fragment.facet->source);
                }
            }
        }
        m_result.lostLooks = lost.size();
    }

    std::vector<Facet> m_facets;
    Box m_bounds;
    std::vector<Cell> m_open;
    std::vector<Cut> m_cuts;
    std::size_t m_work = 0;
    ConvexPieces m_result;
};

} // namespace

Result<ConvexPieces> convexPiecesOf(const SurfacePolygons& surface, const Progress& progress) {
    std::size_t corners = 0;
    for (const SurfacePolygon& polygon : surface) {
        corners += polygon.corners.size();
    }
    if (surface.size() > kMostPolygonsInSolid || corners > 8 * kMostPolygonsInSolid) {
        return fail(fmt::format("it has {} polygons with {} corners, and the limits for one solid are {} and {}",
                                surface.size(), corners, kMostPolygonsInSolid, 8 * kMostPolygonsInSolid));
    }
    return surface.empty() ? ConvexPieces() : Splitter(surface).run(progress);
}

SurfacePolygons slabBehind(const SurfacePolygon& polygon, double thickness, const std::string& sideTexture) {
    const Vec3 area = areaVectorOf(polygon.corners);
    if (glm::length(area) < kSurfaceNoise) {
        return {};
    }
    const Vec3 depth = denoised(glm::normalize(area) * -thickness);
    SurfacePolygons slab{polygon, polygon};
    std::ranges::reverse(slab[1].corners);
    for (Vec3& corner : slab[1].corners) {
        corner += depth;
    }
    Vec3 from = polygon.corners.back();
    for (const Vec3& to : polygon.corners) {
        slab.push_back({{to, from, from + depth, to + depth}, sideTexture});
        from = to;
    }
    return slab;
}

} // namespace trichord
