#include "core/compile/csg/solid.h"

#include "core/base/parallel.h"
#include "core/geometry/polytope.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr std::size_t kSolidsPerTask = 256;

void shapeSolid(Solid& solid, Arena& storage) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    const std::span<Plane> planes = scratch.allocate<Plane>(solid.sides.size());
    std::ranges::transform(solid.sides, planes.begin(), &Side::plane);
    const Polytope shape = Polytope::enclosedBy(planes, scratch);
    std::size_t kept = 0;
    for (Polytope::Label label = 0; label < planes.size(); ++label) {
        if (const Polygon polygon = shape.face(label, scratch); !polygon.empty()) {
            solid.sides[kept] = solid.sides[label];
            solid.sides[kept++].polygon = storage.copy(polygon);
        }
    }
    solid.sides = solid.sides.first(kept < 4 ? 0 : kept);
    solid.bounds = shape.bounds();
}

void shapeEach(std::span<Solid* const> solids, ArenaPool& pool) {
    parallelRuns(solids.size(), kSolidsPerTask, [&](std::size_t begin, std::size_t end) {
        Arena& storage = pool.newArena();
        for (Solid* solid : solids.subspan(begin, end - begin)) {
            shapeSolid(*solid, storage);
        }
    });
}

/// Returns the solids that snapping moved by enough to need new polygons.
std::vector<Solid*> snapPlanes(std::span<Solid> solids) {
    PlaneTable table;
    std::vector<bool> moved(solids.size());
    const auto snap = [&](Side& side, std::size_t solid) {
        side.planeId = table.snap(side.plane, side.polygon);
        if (const Plane snapped = table[side.planeId]; snapped != side.plane) {
            side.plane = snapped;
            if (sideOf(side.polygon, snapped, tolerance::kOnPlane / 1000) != PlaneSide::On) {
                moved[solid] = true;
            }
        }
    };

    struct Slope {
        float area;
        std::uint32_t solid;
        Side* side;
    };
    std::vector<Slope> slopes;
    for (std::uint32_t index = 0; index < solids.size(); ++index) {
        for (Side& side : solids[index].sides) {
            if (axisOf(side.plane) >= 0) {
                snap(side, index);
            } else {
                slopes.push_back({static_cast<float>(areaOf(side.polygon)), index, &side});
            }
        }
    }
    std::ranges::stable_sort(slopes, std::greater(), &Slope::area);
    for (const Slope& slope : slopes) {
        snap(*slope.side, slope.solid);
    }

    std::vector<Solid*> result;
    for (std::size_t index = 0; index < solids.size(); ++index) {
        if (moved[index]) {
            result.push_back(&solids[index]);
        }
    }
    return result;
}

Solid draftOf(const SourceBrush& source, const Vec3& origin, Arena& storage) {
    const std::span<Side> sides = storage.allocate<Side>(source.brush->faces.size());
    std::size_t count = 0;
    for (const BrushFace& face : source.brush->faces) {
        if (std::optional<Plane> plane = planeThrough(face.points[0], face.points[1], face.points[2])) {
            plane->distance -= glm::dot(plane->normal, origin);
            sides[count++] = {.plane = *plane, .face = &face, .source = &source, .drawn = isDrawnTexture(face.texture)};
        }
    }
    return {.sides = sides.first(count), .material = source.material, .source = &source};
}

std::string whyDegenerate(const Brush& brush) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    // These close an open brush.
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes.push_back(axialPlane(axis, 1, tolerance::kWorldLimit - 0.5));
        planes.push_back(axialPlane(axis, -1, 0.5 - tolerance::kWorldLimit));
    }
    bool far = false;
    for (std::size_t index = 0; index < brush.faces.size(); ++index) {
        const auto& [a, b, c] = brush.faces[index].points;
        const std::optional<Plane> plane = planeThrough(a, b, c);
        if (!plane) {
            return fmt::format("the three points of its face {} lie on a line", index + 1);
        }
        far = far || std::abs(plane->distance) >= tolerance::kWorldLimit;
        planes.push_back(*plane);
    }
    if (brush.faces.size() < 4) {
        return fmt::format("it has {} faces and needs at least 4", brush.faces.size());
    }
    if (far) {
        return fmt::format("it has a face more than {} units from the origin", tolerance::kWorldLimit);
    }
    const Polytope shape = Polytope::enclosedBy(planes, scratch);
    const Box bounds = shape.bounds();
    const Vec3 reach = glm::max(bounds.max, -bounds.min);
    if (!shape.empty() && std::max({reach.x, reach.y, reach.z}) >= tolerance::kWorldLimit - 1) {
        return fmt::format("it is open on one side, or reaches {} units from the origin", tolerance::kWorldLimit);
    }
    return "its faces enclose no volume";
}

} // namespace

void shapeSolids(std::span<Solid> solids, ArenaPool& pool) {
    std::vector<Solid*> all;
    all.reserve(solids.size());
    for (Solid& solid : solids) {
        all.push_back(&solid);
    }
    shapeEach(all, pool);
    shapeEach(snapPlanes(solids), pool);
}

std::vector<Solid> solidsOf(const Level& level, const ModelSource& model, ArenaPool& pool, Diagnostics& diagnostics) {
    std::vector<Solid> solids(model.brushes.size());
    parallelRuns(solids.size(), kSolidsPerTask, [&](std::size_t begin, std::size_t end) {
        Arena& storage = pool.newArena();
        for (std::size_t index = begin; index < end; ++index) {
            solids[index] = draftOf(model.brushes[index], model.origin, storage);
        }
    });
    shapeSolids(solids, pool);
    std::erase_if(solids, [&](const Solid& solid) {
        if (solid.sides.empty()) {
            diagnostics.push_back(aboutBrush(level, solid.source->id, Severity::Warning,
                                             "degenerate brush skipped: " + whyDegenerate(*solid.source->brush)));
        }
        return solid.sides.empty();
    });
    return solids;
}

SolidSet::SolidSet(std::vector<Solid> solids) : m_solids(std::move(solids)) {
    std::vector<Box> boxes;
    boxes.reserve(m_solids.size());
    for (const Solid& solid : m_solids) {
        boxes.push_back(solid.bounds.grown(tolerance::kPlaneSnap));
        m_bounds.add(solid.bounds);
    }
    m_index = BoxIndex(boxes);
}

Contents SolidSet::contentsAt(const Vec3& point, double margin) const {
    Contents contents = Contents::Empty;
    m_index.anyOverlapping({point, point}, [&](std::uint32_t index) {
        const Solid& solid = m_solids[index];
        if (solid.material.contents > contents &&
            std::ranges::all_of(solid.sides, [&](const Side& side) { return side.plane.height(point) <= margin; })) {
            contents = solid.material.contents;
        }
        return contents == Contents::Solid;
    });
    return contents;
}

} // namespace trichord
