#include "core/compile/csg/fragments.h"

#include "core/base/parallel.h"

#include <tuple>

namespace trichord {
namespace {

using tolerance::kOnPlane;

/// Takes away from one polygon at a time the parts that solids cover. Reused, to keep its buffers.
class Clipper {
public:
    Clipper(Arena& storage, std::vector<Fragment>& out) : m_storage(storage), m_out(out) {}

    /// `winsTie(other, otherSide)` says whether a solid covers a polygon that lies in its surface, facing out.
    template <typename WinsTie>
    void clip(const Fragment& fragment, std::span<const Solid* const> others, const WinsTie& winsTie) {
        m_covers.clear();
        m_edges.clear();
        const Box reach = boundsOf(fragment.polygon).grown(kOnPlane);
        for (const Solid* other : others) {
            if (other->bounds.overlaps(reach) && addCover(fragment, *other, winsTie) &&
                m_covers.back().edges.count == 0) {
                return;
            }
        }
        if (m_covers.empty()) {
            m_out.push_back(fragment);
            return;
        }
        const Arena::Scope scope(m_scratch);
        m_fragment = fragment;
        subtractMany(fragment.polygon, m_covers);
    }

private:
    /// A solid that may cover some of the polygon, with those of its planes that cross it.
    struct Cover {
        const Box* bounds;
        Run edges;
    };

    template <typename WinsTie>
    bool addCover(const Fragment& fragment, const Solid& other, const WinsTie& winsTie) {
        const std::size_t first = m_edges.size();
        for (const Side& side : other.sides) {
            const PlaneSide placement =
                side.planeId / 2 == fragment.side->planeId / 2 ? PlaneSide::On : sideOf(fragment.polygon, side.plane);
            if (placement == PlaneSide::Across) {
                m_edges.push_back(&side.plane);
            } else if (placement == PlaneSide::Front ||
                       (placement == PlaneSide::On && glm::dot(side.plane.normal, fragment.side->plane.normal) > 0 &&
                        !winsTie(other, side))) {
                m_edges.resize(first);
                return false;
            }
        }
        m_covers.push_back(
            {&other.bounds, {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(m_edges.size() - first)}});
        return true;
    }

    /// Halves a polygon under very many covers, such as a floor under a whole level, to keep the work near n log n.
    void subtractMany(Polygon polygon, std::span<Cover> covers) {
        constexpr std::size_t kFewCovers = 48;
        if (covers.size() > kFewCovers) {
            const int axis = dominantAxis(boundsOf(polygon).size());
            const auto median = covers.begin() + static_cast<std::ptrdiff_t>(covers.size() / 2);
            std::ranges::nth_element(covers, median, {}, [&](const Cover& cover) { return cover.bounds->min[axis]; });
            const double place = median->bounds->min[axis];
            std::vector<Cover> above;
            std::vector<Cover> below;
            for (const Cover& cover : covers) {
                if (cover.bounds->max[axis] > place) {
                    above.push_back(cover);
                }
                if (cover.bounds->min[axis] < place) {
                    below.push_back(cover);
                }
            }
            const Plane plane = axialPlane(axis, 1, place);
            if (above.size() < covers.size() * 7 / 8 && sideOf(polygon, plane, 1) == PlaneSide::Across) {
                const PolygonHalves halves = splitPolygon(polygon, plane, m_scratch);
                subtractMany(halves.front, above);
                subtractMany(halves.back, below);
                return;
            }
        }
        m_pieces.assign(1, polygon);
        for (const Cover& cover : covers) {
            m_next.clear();
            for (const Polygon piece : m_pieces) {
                subtract(piece, cover);
            }
            m_pieces.swap(m_next);
        }
        for (const Polygon piece : m_pieces) {
            m_out.push_back({m_storage.copy(piece), m_fragment.side, m_fragment.solid});
        }
    }

    void subtract(Polygon piece, const Cover& cover) {
        const std::size_t before = m_next.size();
        Polygon inside = piece;
        for (const Plane* edge : cover.edges.of(m_edges)) {
            const PlaneSide placement = sideOf(inside, *edge);
            if (placement == PlaneSide::Front) {
                // The cover misses after all, so the cuts so far were for nothing.
                m_next.resize(before);
                m_next.push_back(piece);
                return;
            }
            if (placement == PlaneSide::Across) {
                const PolygonHalves halves = splitPolygon(inside, *edge, m_scratch);
                m_next.push_back(halves.front);
                inside = halves.back;
            }
        }
    }

    Arena& m_storage;
    std::vector<Fragment>& m_out;
    Arena& m_scratch = Arena::scratch();
    Fragment m_fragment;
    std::vector<Cover> m_covers;
    std::vector<const Plane*> m_edges;
    std::vector<Polygon> m_pieces;
    std::vector<Polygon> m_next;
};

/// The solids that touch the box and pass the test, in their order in the set.
template <typename Test>
void findNear(const SolidSet& solids, const Box& box, std::vector<const Solid*>& near, const Test& test) {
    near.clear();
    solids.index().forEachOverlapping(box, [&](std::uint32_t index) {
        if (test(solids.all()[index])) {
            near.push_back(&solids.all()[index]);
        }
    });
    std::ranges::sort(near);
}

/// Clips each side that is not buried by each solid that `covers(other, solid)`.
template <typename Covers, typename WinsTie>
std::vector<Fragment> clipSides(const SolidSet& solids, FragmentCache* cache, ArenaPool& pool, const Progress& progress,
                                const Covers& covers, const WinsTie& winsTie) {
    const FragmentCache::Match match = cache != nullptr ? cache->match(solids) : FragmentCache::Match();
    auto fragments =
        parallelCollect<Fragment>(solids.all().size(), 64, [&](std::size_t begin, std::size_t end, auto& out) {
            progress.throwIfCancelled();
            Arena& storage = pool.newArena();
            Clipper clipper(storage, out);
            std::vector<const Solid*> near;
            for (std::size_t index = begin; index < end; ++index) {
                const Solid& solid = solids.all()[index];
                if (const auto earlier = cache != nullptr ? match.earlier[index] : std::nullopt) {
                    cache->recall(*earlier, solid, storage, out);
                    continue;
                }
                findNear(solids, solid.bounds, near, [&](const Solid& other) {
                    return &other != &solid && covers(other.material, solid.material);
                });
                for (const Side& side : solid.sides) {
                    if (!side.buried) {
                        const Fragment whole{side.polygon, &side, &solid};
                        clipper.clip(whole, near, [&](const Solid& other, const Side& rival) {
                            return winsTie(other, rival, whole);
                        });
                    }
                }
            }
        });
    if (cache != nullptr) {
        cache->remember(solids, match, fragments);
    }
    return fragments;
}

bool coversBoundary(const Material& other, const Material& own) {
    if (!other.hasVolume() || !own.hasVolume()) {
        return false;
    }
    if (other.kind == own.kind && own.keepsInnerFaces) {
        return false;
    }
    if (own.kind == BrushKind::Hint) {
        return other.structural && other.opaque();
    }
    if (own.structural) {
        return other.structural && other.contents >= own.contents;
    }
    return other.opaque() || (other.kind == own.kind && other.contents >= own.contents);
}

/// For a structural brush, beyond what `coversBoundary` has taken already.
bool coversFace(const Material& other, const Material& own) {
    if (other.structural || !other.hasVolume()) {
        return other.kind == BrushKind::Sky && own.kind == BrushKind::Solid;
    }
    if (own.kind == BrushKind::Liquid) {
        return other.opaque() || (other.kind == own.kind && other.contents >= own.contents);
    }
    return other.kind == BrushKind::Detail;
}

/// Of two coplanar faces the one with the higher rank is drawn.
auto rankOf(const Solid& solid, const Side& side) {
    const Material& material = solid.material;
    return std::tuple(material.opaque(), side.drawn, material.kind, material.contents, material.structural, &solid);
}

bool outranks(const Solid& other, const Side& rival, const Fragment& own) {
    return rankOf(other, rival) > rankOf(*own.solid, *own.side);
}

} // namespace

std::vector<Fragment> boundaryFragments(const SolidSet& solids, FragmentCache* cache, ArenaPool& pool,
                                        const Progress& progress) {
    std::vector<Fragment> fragments = clipSides(solids, cache, pool, progress, coversBoundary, outranks);
    std::erase_if(fragments, [](const Fragment& fragment) {
        const Material& material = fragment.solid->material;
        if (material.kind != BrushKind::Hint) {
            return !material.hasVolume();
        }
        const TextureRole role = roleOfTexture(fragment.side->face->texture);
        return role != TextureRole::Hint && role != TextureRole::ZonePortal;
    });
    return fragments;
}

std::vector<Fragment> drawnFragments(std::span<const Fragment> boundary, const SolidSet& solids, ArenaPool& pool,
                                     const Progress& progress) {
    return parallelCollect<Fragment>(boundary.size(), 512, [&](std::size_t begin, std::size_t end, auto& out) {
        progress.throwIfCancelled();
        Clipper clipper(pool.newArena(), out);
        std::vector<const Solid*> near;
        for (const Fragment& fragment : boundary.subspan(begin, end - begin)) {
            const Material& own = fragment.solid->material;
            if (!fragment.side->drawn || !own.hasVolume()) {
                continue;
            }
            near.clear();
            if (own.structural) {
                findNear(solids, boundsOf(fragment.polygon), near,
                         [&](const Solid& other) { return coversFace(other.material, own); });
            }
            clipper.clip(fragment, near,
                         [&](const Solid& other, const Side& rival) { return outranks(other, rival, fragment); });
        }
    });
}

std::vector<Fragment> unionFragments(const SolidSet& solids, FragmentCache* cache, ArenaPool& pool,
                                     const Progress& progress) {
    return clipSides(
        solids, cache, pool, progress, [](const Material&, const Material&) { return true; },
        [](const Solid&, const Side&, const Fragment&) { return false; });
}

} // namespace trichord
