#include "core/sim/collision/solid_index.h"

#include "core/sim/collision/convex.h"
#include "core/sim/machinery/plan.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace trichord {
namespace {

constexpr unsigned bitOf(Mover mover) {
    return 1U << static_cast<unsigned>(mover);
}

#ifdef __x86_64__
/// The very arithmetic of `PortableLanes`, eight lanes at a time.
struct Avx2BoxLanes {
    [[gnu::target("avx2")]] static unsigned test(const BoxTree::Node& node, const BoxTree::Probe& probe, float reach,
                                                 std::array<float, BoxTree::kWidth>& entries) {
        __m256 enter = _mm256_setzero_ps();
        __m256 leave = _mm256_set1_ps(reach);
#pragma GCC unroll 3
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const __m256 near = _mm256_load_ps(node.sides[probe.nearSide[axis]].data());
            const __m256 far = _mm256_load_ps(node.sides[probe.nearSide[axis] ^ 1U].data());
            enter = _mm256_max_ps((near - probe.nearStart[axis]) * probe.inverse[axis], enter);
            leave = _mm256_min_ps((far - probe.farStart[axis]) * probe.inverse[axis], leave);
        }
        _mm256_store_ps(entries.data(), enter);
        return static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(enter, leave, _CMP_LE_OQ)));
    }
};

template <typename Query>
[[gnu::target("avx2,bmi"), gnu::flatten]] auto withAvx2(const Query& query) {
    return query(Avx2BoxLanes());
}
#endif

/// Calls the query with the lanes to use.
template <typename Query>
auto withLanes([[maybe_unused]] bool avx2, const Query& query) {
#ifdef __x86_64__
    if (avx2) {
        return withAvx2(query);
    }
#endif
    return query(BoxTree::PortableLanes());
}

/// Where a segment is within a piece.
struct Passage {
    double enter = 0;
    double leave = 1;
    /// The sloping side that it enters by, if any.
    const Plane* slope = nullptr;
};

/// A segment, for exact tests against pieces.
class ExactRay {
public:
    explicit ExactRay(const Vec3& delta) : m_delta(delta) {
        for (int axis = 0; axis < 3; ++axis) {
            // A power of two, so that a start on a box's side is at 0 and not at a NaN.
            m_inverse[axis] = std::abs(delta[axis]) > 1e-100 ? 1 / delta[axis] : 0x1p400;
        }
        m_level = std::max({m_inverse.x, m_inverse.y, m_inverse.z}) == 0x1p400;
    }

    /// Through the piece with every side moved out by `margin`. It misses if `enter` is beyond `leave`.
    [[nodiscard]] Passage through(const Box& bounds, std::span<const Plane> slopes, const Vec3& from, double margin,
                                  double reach) const {
        const Vec3 low = (bounds.min - margin - from) * m_inverse;
        Vec3 high = (bounds.max + margin - from) * m_inverse;
        // A segment that runs along an upper side touches it all the way.
        for (int axis = 0; m_level && axis < 3; ++axis) {
            high[axis] += m_inverse[axis] == 0x1p400 ? 1 : 0;
        }
        const Vec3 near = glm::min(low, high);
        const Vec3 far = glm::max(low, high);
        Passage passage{std::max(std::max(near.x, near.y), std::max(near.z, 0.0)),
                        std::min(std::min(far.x, far.y), std::min(far.z, reach))};
        for (const Plane& slope : slopes) {
            const double height = slope.height(from) - margin;
            const double closing = -glm::dot(slope.normal, m_delta);
            const double crossing = height / closing;
            const bool enters = closing > 0 && crossing > passage.enter;
            passage.slope = enters ? &slope : passage.slope;
            passage.enter = enters ? crossing : passage.enter;
            passage.leave = closing < 0 ? std::min(passage.leave, crossing) : passage.leave;
            passage.leave = closing == 0 && height > 0 ? -1 : passage.leave;
        }
        return passage;
    }

    /// Of the side of the box that it enters by; upwards if it starts inside.
    [[nodiscard]] Vec3 normalInto(const Box& bounds, const Vec3& from) const {
        const Vec3 near = glm::min((bounds.min - from) * m_inverse, (bounds.max - from) * m_inverse);
        const int axis = dominantAxis(glm::max(near, 0.0));
        Vec3 normal{0};
        normal[near[axis] > 0 ? axis : 2] = near[axis] > 0 && m_delta[axis] > 0 ? -1 : 1;
        return normal;
    }

private:
    Vec3 m_delta;
    Vec3 m_inverse{0};
    /// Whether it does not move along some axis.
    bool m_level = false;
};

} // namespace

template <typename Lanes>
struct SolidIndex::Search {
    const SolidIndex& index;
    Placements placements;
    Mover mover;

    /// Visits pieces with the segment's start in the piece's own space.
    template <typename Visit>
    void trace(const Vec3& from, const Vec3& delta, double margin, const double& reach, const Visit& visit) const {
        index.m_tree.template trace<Lanes>(from, delta, margin, reach, [&](std::uint32_t item) {
            const Piece& piece = index.m_pieces[item];
            if ((piece.stops & bitOf(mover)) != 0 && (!piece.movable || placements[piece.model].present)) {
                visit(piece, piece.movable ? from - placements[piece.model].offset : from);
            }
        });
    }

    [[nodiscard]] std::span<const Plane> slopesOf(const Piece& piece) const {
        return {index.m_slopes.data() + piece.firstSlope, piece.slopes};
    }

    [[nodiscard]] std::optional<Contact> ray(const Vec3& from, const Vec3& delta) const {
        const ExactRay exact(delta);
        const Piece* first = nullptr;
        const Plane* slope = nullptr;
        double reach = 1;
        trace(from, delta, 0, reach, [&](const Piece& piece, const Vec3& start) {
            const Passage passage = exact.through(piece.bounds, slopesOf(piece), start, 0, reach);
            if (passage.enter <= passage.leave) {
                first = &piece;
                slope = passage.slope;
                reach = passage.enter;
            }
        });
        if (first == nullptr) {
            return std::nullopt;
        }
        const Vec3 start = first->movable ? from - placements[first->model].offset : from;
        return Contact{reach, slope != nullptr ? slope->normal : exact.normalInto(first->bounds, start), first->model};
    }

    [[nodiscard]] bool blocks(const Vec3& from, const Vec3& delta) const {
        const ExactRay exact(delta);
        double reach = 1;
        trace(from, delta, 0, reach, [&](const Piece& piece, const Vec3& start) {
            const Passage passage = exact.through(piece.bounds, slopesOf(piece), start, 0, 1);
            reach = passage.enter <= passage.leave ? -1 : reach;
        });
        return reach < 0;
    }

    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius) const {
        const ExactRay exact(delta);
        const double margin = radius + CollisionLevel::kSkin;
        std::optional<Contact> first;
        double reach = 1;
        trace(from, delta, margin, reach, [&](const Piece& piece, const Vec3& start) {
            const Passage passage = exact.through(piece.bounds, slopesOf(piece), start, margin * 1.001, reach);
            const auto contact =
                passage.enter <= passage.leave
                    ? Convex(index.m_level, index.m_level.collisionBrushes[piece.brush]).sweep(start, delta, radius)
                    : std::nullopt;
            // Of simultaneous contacts, the most head-on is a floor rather than the edge of its neighbour.
            if (contact && (!first || std::pair(contact->fraction, glm::dot(contact->normal, delta)) <
                                          std::pair(first->fraction, glm::dot(first->normal, delta)))) {
                first = {contact->fraction, contact->normal, piece.model};
                reach = contact->fraction;
            }
        });
        return first;
    }
};

SolidIndex::SolidIndex(const CompiledLevel& level, const MachinePlan& machines, [[maybe_unused]] bool portable)
    : m_level(level) {
#ifdef __x86_64__
    m_avx2 = !portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#endif
    const std::vector<bool> solid = solidModels(level);
    std::vector<Box> boxes;
    for (const CollisionBrush& brush : level.collisionBrushes) {
        const Machine* machine = machines.ofModel(brush.model);
        const bool isSolid = brush.model >= solid.size() || solid[brush.model];
        if (brush.sides.count == 0 || brush.bounds.empty() ||
            !(isSolid || (machine != nullptr && machine->health > 0))) {
            continue;
        }
        const Box travel = machine != nullptr ? machine->travel() : Box{Vec3(0), Vec3(0)};
        add(brush, machine != nullptr);
        // A trigger that must be shot stops nothing else.
        m_pieces.back().stops = isSolid ? m_pieces.back().stops : bitOf(Mover::Shot);
        boxes.push_back({brush.bounds.min + travel.min, brush.bounds.max + travel.max});
    }
    m_tree = BoxTree(boxes);
    m_freeSpace = FreeSpace(boxes);
}

void SolidIndex::add(const CollisionBrush& brush, bool movable) {
    const unsigned stops = bitOf(Mover::Body) | (brush.clip ? 0 : bitOf(Mover::Shot)) |
                           (movable ? 0 : bitOf(Mover::Route)) |
                           bitOf(brush.model == 0 ? Mover::WallsOnly : Mover::EntitiesOnly);
    Piece piece{.bounds = brush.bounds,
                .firstSlope = static_cast<std::uint32_t>(m_slopes.size()),
                .brush = static_cast<std::uint32_t>(&brush - m_level.collisionBrushes.data()),
                .model = brush.model,
                .stops = static_cast<std::uint8_t>(stops),
                .movable = movable};
    for (const CollisionSide& side : brush.sides.of(m_level.collisionSides)) {
        if (axisOf(side.plane) < 0) {
            m_slopes.push_back(side.plane);
            ++piece.slopes;
        }
    }
    m_pieces.push_back(piece);
}

std::optional<Contact> SolidIndex::ray(const Vec3& from, const Vec3& delta, Mover mover, Placements placements) const {
    return withLanes(m_avx2, [&]<typename Lanes>(Lanes) {
        return Search<Lanes>{*this, placements, mover}.ray(from, delta);
    });
}

bool SolidIndex::blocks(const Vec3& from, const Vec3& delta, Placements placements) const {
    return withLanes(m_avx2, [&]<typename Lanes>(Lanes) {
        return Search<Lanes>{*this, placements, Mover::Shot}.blocks(from, delta);
    });
}

std::optional<Contact> SolidIndex::sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover,
                                         Placements placements) const {
    const Vec3 to = from + delta;
    if (m_freeSpace.isClear(Box{glm::min(from, to), glm::max(from, to)}.grown(radius + CollisionLevel::kSkin))) {
        return std::nullopt;
    }
    return withLanes(m_avx2, [&]<typename Lanes>(Lanes) {
        return Search<Lanes>{*this, placements, mover}.sweep(from, delta, radius);
    });
}

void SolidIndex::forEachNear(const Vec3& from, const Vec3& delta, double margin, Mover mover, Placements placements,
                             FunctionRef<void(const Piece&, const Vec3&)> visit) const {
    Search<BoxTree::PortableLanes>{*this, placements, mover}.trace(from, delta, margin, 1, visit);
}

} // namespace trichord
