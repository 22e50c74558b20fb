#include "core/compile/csg/grow.h"

#include "core/base/parallel.h"
#include "core/geometry/polytope.h"

namespace trichord {
namespace {

/// The planes of the Minkowski sum of the solid and the mirrored box: its sides, the axes, and a bevel for each edge
/// that is an outline as seen along an axis. Whatever grows from hidden sides alone is hidden too.
Solid grow(const Solid& solid, SideBits exposed, const Box& mover, Arena& storage) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    const auto pushedOut = [&](const Plane& plane) {
        const Vec3 reach = glm::max(-plane.normal * mover.min, -plane.normal * mover.max);
        return Plane{plane.normal, plane.distance + reach.x + reach.y + reach.z};
    };

    // Euler's formula allows fewer than three edges a side, and each has up to three bevels.
    const std::span<Side> sides = scratch.allocate<Side>(10 * solid.sides.size() + 6);
    std::size_t count = 0;
    std::array<bool, 6> hasAxialSide{};
    for (const Side& side : solid.sides) {
        sides[count] = {.plane = pushedOut(side.plane), .buried = (exposed & bitOf(count)) == 0};
        ++count;
        if (const int axis = axisOf(side.plane); axis >= 0) {
            hasAxialSide[side.plane.normal[axis] > 0 ? axis + 3 : axis] = true;
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (!hasAxialSide[axis]) {
            sides[count++] = {.plane = pushedOut(axialPlane(axis, -1, solid.bounds.min[axis]))};
        }
        if (!hasAxialSide[axis + 3]) {
            sides[count++] = {.plane = pushedOut(axialPlane(axis, 1, solid.bounds.max[axis]))};
        }
    }

    if (count > 6) {
        const std::span<Plane> planes = scratch.allocate<Plane>(count);
        std::ranges::transform(solid.sides, planes.begin(), &Side::plane);
        const Polytope original = Polytope::enclosedBy(planes.first(solid.sides.size()), scratch);
        std::ranges::transform(sides.first(count), planes.begin(), &Side::plane);
        Polytope grown = Polytope::enclosedBy(planes, scratch);
        original.forEachEdge([&](Polytope::Label first, Polytope::Label second) {
            const Plane& a = solid.sides[first].plane;
            const Plane& b = solid.sides[second].plane;
            for (int axis = 0; axis < 3; ++axis) {
                if (a.normal[axis] * b.normal[axis] >= 0) {
                    continue;
                }
                // This blend of the two planes passes through the edge and is parallel to the axis.
                const double shareA = std::abs(b.normal[axis]);
                const double shareB = std::abs(a.normal[axis]);
                const Vec3 normal = a.normal * shareA + b.normal * shareB;
                const double length = glm::length(normal);
                if (length < 1e-6 * (shareA + shareB)) {
                    continue;
                }
                const Plane bevel = pushedOut({normal / length, (a.distance * shareA + b.distance * shareB) / length});
                if (grown.sideOf(bevel, tolerance::kShallowBevel) == PlaneSide::Across) {
                    grown = grown.behind(bevel, 0, scratch);
                    sides[count++] = {.plane = bevel, .buried = sides[first].buried && sides[second].buried};
                }
            }
        });
    }
    return {.sides = storage.copy(sides.first(count))};
}

} // namespace

SolidSet growSolids(std::span<const Solid> solids, std::span<const SideBits> exposed, const Box& mover, ArenaPool& pool,
                    const Progress& progress) {
    auto grown = parallelCollect<Solid>(solids.size(), 256, [&](std::size_t begin, std::size_t end, auto& out) {
        progress.throwIfCancelled();
        Arena& storage = pool.newArena();
        for (std::size_t index = begin; index < end; ++index) {
            if (exposed[index] != 0) {
                out.push_back(grow(solids[index], exposed[index], mover, storage));
            }
        }
    });
    shapeSolids(grown, pool);
    std::erase_if(grown, [](const Solid& solid) { return solid.sides.empty(); });
    return SolidSet(std::move(grown));
}

} // namespace trichord
