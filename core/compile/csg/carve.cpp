#include "core/compile/csg/carve.h"

#include "core/base/parallel.h"
#include "core/geometry/polytope.h"

#include <cmath>

namespace trichord {
namespace {

using tolerance::kOnPlane;
using Cutters = std::vector<const Solid*>;

/// A convex part of the solid being carved. Its shape's labels index `sides`.
struct Piece {
    Polytope shape;
    std::vector<Side> sides;
};

/// The cutter's side that faces the polygon and covers some of it, if any; `edge` is then one that crosses it, if any.
const Side* sideAgainst(const Solid& cutter, Polygon polygon, const Vec3& normal, const Side*& edge) {
    Arena& scratch = Arena::scratch();
    const Side* touching = nullptr;
    edge = nullptr;
    for (const Side& side : cutter.sides) {
        switch (sideOf(polygon, side.plane)) {
        case PlaneSide::Front:
            return nullptr;
        case PlaneSide::On:
            touching = glm::dot(side.plane.normal, normal) < 0 ? &side : touching;
            break;
        case PlaneSide::Across:
            polygon = splitPolygon(polygon, side.plane, scratch).back;
            edge = &side;
            break;
        case PlaneSide::Back:
            break;
        }
    }
    return touching;
}

bool looksAlike(const Side& a, const Side& b) {
    return a.face->texture == b.face->texture && a.face->projection == b.face->projection;
}

class Carver {
public:
    Carver(const Solid& solid, Arena& storage, const Progress& progress)
        : m_solid(solid), m_storage(storage), m_progress(progress) {}

    /// Nothing if no cutter takes anything away.
    std::optional<std::vector<Solid>> run(const Cutters& cutters) && {
        const Arena::Scope scope(m_scratch);
        Piece whole{.sides = {m_solid.sides.begin(), m_solid.sides.end()}};
        std::vector<Plane> planes;
        std::ranges::transform(whole.sides, std::back_inserter(planes), &Side::plane);
        whole.shape = Polytope::enclosedBy(planes, m_scratch);
        if (std::ranges::none_of(cutters, [&](const Solid* cutter) { return overlaps(whole, *cutter); })) {
            return std::nullopt;
        }
        carve(whole, cutters);
        return std::move(m_pieces);
    }

private:
    bool overlaps(const Piece& piece, const Solid& cutter) {
        const Arena::Scope scope(m_scratch);
        Polytope common = piece.shape;
        for (const Side& side : cutter.sides) {
            common = common.behind(side.plane, 0, m_scratch);
        }
        return !common.empty();
    }

    /// Among many cutters, an axial plane that parts them evenly keeps the work near n log n.
    static std::optional<Plane> planeBetween(const Piece& piece, const Cutters& cutters) {
        constexpr std::size_t kFewCutters = 8;
        if (cutters.size() <= kFewCutters) {
            return std::nullopt;
        }
        std::optional<Plane> best;
        std::size_t fewest = cutters.size() * 3 / 4;
        std::vector<double> ends(cutters.size());
        for (int axis = 0; axis < 3; ++axis) {
            std::ranges::transform(cutters, ends.begin(), [&](const Solid* each) { return each->bounds.max[axis]; });
            const auto median = ends.begin() + static_cast<std::ptrdiff_t>(ends.size() / 2);
            std::ranges::nth_element(ends, median);
            const double place = std::ceil(*median - kOnPlane);
            std::size_t above = 0;
            std::size_t below = 0;
            for (const Solid* cutter : cutters) {
                above += cutter->bounds.max[axis] > place ? 1 : 0;
                below += cutter->bounds.min[axis] < place ? 1 : 0;
            }
            const Plane plane = axialPlane(axis, 1, place);
            if (std::max(above, below) < fewest && piece.shape.sideOf(plane, 1) == PlaneSide::Across) {
                fewest = std::max(above, below);
                best = plane;
            }
        }
        return best;
    }

    void split(const Piece& piece, const Plane& plane, const Cutters& cutters) {
        for (const Plane& bound : {plane, plane.flipped()}) {
            const Arena::Scope scope(m_scratch);
            Piece half{piece.shape.behind(bound, static_cast<Polytope::Label>(piece.sides.size()), m_scratch),
                       piece.sides};
            half.sides.push_back({.plane = bound});
            // A cutter that only touches the half still gives it a texture.
            const Box reach = half.shape.bounds().grown(kOnPlane);
            Cutters near;
            std::ranges::copy_if(cutters, std::back_inserter(near),
                                 [&](const Solid* cutter) { return cutter->bounds.overlaps(reach); });
            carve(half, near);
        }
    }

    void carve(Piece& piece, const Cutters& cutters) {
        m_progress.throwIfCancelled();
        if (const std::optional<Plane> plane = planeBetween(piece, cutters)) {
            split(piece, *plane, cutters);
            return;
        }
        // The largest face first: it leaves the fewest pieces.
        const Side* best = nullptr;
        double largest = -1;
        for (const Solid* cutter : cutters) {
            if (!overlaps(piece, *cutter)) {
                continue;
            }
            bool swallowed = true;
            for (const Side& side : cutter->sides) {
                if (piece.shape.sideOf(side.plane) == PlaneSide::Across) {
                    swallowed = false;
                    if (const double area = areaOf(side.polygon); area > largest) {
                        largest = area;
                        best = &side;
                    }
                }
            }
            if (swallowed) {
                return;
            }
        }
        if (best == nullptr) {
            best = paint(piece, cutters);
        }
        if (best != nullptr) {
            split(piece, best->plane, cutters);
        } else {
            emit(piece);
        }
    }

    /// Textures the cuts. Where one would need two textures, returns a side to split the piece by instead.
    const Side* paint(Piece& piece, const Cutters& cutters) {
        for (auto label = static_cast<Polytope::Label>(m_solid.sides.size()); label < piece.sides.size(); ++label) {
            Side& cut = piece.sides[label] = {.plane = piece.sides[label].plane};
            const Polygon polygon = piece.shape.face(label, m_scratch);
            const Side* last = nullptr;
            const Side* lastEdge = nullptr;
            for (auto cutter = cutters.rbegin(); cutter != cutters.rend() && !polygon.empty(); ++cutter) {
                const Side* edge = nullptr;
                const Side* against = sideAgainst(**cutter, polygon, cut.plane.normal, edge);
                if (against != nullptr && last == nullptr) {
                    last = against;
                    lastEdge = edge;
                } else if (against != nullptr && lastEdge != nullptr && !looksAlike(*last, *against) &&
                           piece.shape.sideOf(lastEdge->plane) == PlaneSide::Across) {
                    return lastEdge;
                }
            }
            if (last != nullptr) {
                cut = {.plane = cut.plane, .face = last->face, .source = last->source, .drawn = last->drawn};
            }
        }
        return nullptr;
    }

    void emit(const Piece& piece) {
        std::vector<Side> sides;
        for (Polytope::Label label = 0; label < piece.sides.size(); ++label) {
            if (!piece.shape.face(label, m_scratch).empty()) {
                sides.push_back(piece.sides[label]);
            }
        }
        Solid& solid = m_pieces.emplace_back(m_solid);
        solid.sides = m_storage.copy(std::span(sides));
    }

    const Solid& m_solid;
    Arena& m_storage;
    const Progress& m_progress;
    Arena& m_scratch = Arena::scratch();
    std::vector<Solid> m_pieces;
};

Solid backgroundAround(const Box& bounds, Arena& storage) {
    const Box box = bounds.grown(kBackgroundMargin);
    const std::span<Side> sides = storage.allocate<Side>(6);
    for (int axis = 0; axis < 3; ++axis) {
        sides[axis] = {.plane = axialPlane(axis, -1, box.min[axis])};
        sides[axis + 3] = {.plane = axialPlane(axis, 1, box.max[axis])};
    }
    return {.sides = sides, .bounds = box, .material = {.clipHulls = 6}};
}

bool subtracts(const Solid& solid) {
    return solid.source != nullptr && solid.source->subtracts;
}

} // namespace

std::vector<Solid> carveSolids(std::vector<Solid> ordered, bool solidBackground, ArenaPool& pool,
                               const Progress& progress) {
    if (ordered.empty() || (!solidBackground && std::ranges::none_of(ordered, subtracts))) {
        return ordered;
    }
    if (solidBackground) {
        Box bounds;
        for (const Solid& solid : ordered) {
            bounds.add(solid.bounds);
        }
        ordered.insert(ordered.begin(), backgroundAround(bounds, pool.newArena()));
    }

    const SolidSet set(std::move(ordered));
    const std::vector<Solid>& solids = set.all();
    auto pieces = parallelCollect<Solid>(solids.size(), 64, [&](std::size_t begin, std::size_t end, auto& out) {
        Arena& storage = pool.newArena();
        for (std::size_t index = begin; index < end; ++index) {
            const Solid& solid = solids[index];
            if (subtracts(solid)) {
                continue;
            }
            Cutters cutters;
            set.index().forEachOverlapping(solid.bounds, [&](std::uint32_t other) {
                if (other > index && subtracts(solids[other]) && solid.material.carvable()) {
                    cutters.push_back(&solids[other]);
                }
            });
            std::ranges::sort(cutters);
            const auto carved = cutters.empty() ? std::nullopt : Carver(solid, storage, progress).run(cutters);
            if (carved) {
                out.insert(out.end(), carved->begin(), carved->end());
            } else {
                out.push_back(solid);
            }
        }
    });
    shapeSolids(pieces, pool);
    std::erase_if(pieces, [](const Solid& solid) { return solid.sides.empty(); });
    return pieces;
}

} // namespace trichord
