#include "core/authoring/reshape.h"

#include "core/geometry/affine.h"
#include "core/geometry/polygon.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

PlanePoints reversedPoints(const PlanePoints& points) {
    return {points[2], points[1], points[0]};
}

BrushFace pushedFace(BrushFace face, double distance) {
    // Sliding along one axis keeps whole points whole for more distances than moving along a sloped normal does.
    const Vec3 normal = planeOf(face).normal;
    const int axis = dominantAxis(normal);
    for (Vec3& point : face.points) {
        point[axis] = denoised(point[axis] + distance / normal[axis]);
    }
    preferWholePoints(face, {});
    return face;
}

Result<Brush> brushWithFace(Brush brush, BrushFace face) {
    brush.faces.push_back(std::move(face));
    return tidyBrush(std::move(brush));
}

Result<Brush> withFacesPushed(Brush brush, const std::vector<std::size_t>& faces, double distance) {
    for (const std::size_t index : faces) {
        brush.faces[index] = pushedFace(brush.faces[index], distance);
    }
    const BrushShape shape = shapeOf(brush);
    if (std::ranges::any_of(faces, [&](std::size_t index) { return shape.polygons[index].empty(); })) {
        return fail("the face cannot go that far: nothing would be left of it");
    }
    return tidyBrush(std::move(brush));
}

/// The first piece takes over the brush's id. With no pieces, the brush goes.
void replaceWithPieces(Level& level, BrushId id, std::vector<Brush> pieces, Selection& result) {
    if (pieces.empty()) {
        eraseObjects(level, {.brushes = {id}});
        return;
    }
    replaceFaces(level, id, std::move(pieces.front().faces));
    result.brushes.insert(id);
    for (Brush& piece : std::span(pieces).subspan(1)) {
        result.brushes.insert(addBrushTo(level, std::move(piece), level.brushes.find(id)->owner));
    }
}

Result<Brush> sharedPart(Brush brush, const Brush& other) {
    brush.faces.insert(brush.faces.end(), other.faces.begin(), other.faces.end());
    return tidyBrush(std::move(brush));
}

/// Nothing if they do not overlap.
std::optional<std::vector<Brush>> piecesOutside(Brush rest, Brush cutter) {
    if (!sharedPart(rest, cutter)) {
        return std::nullopt;
    }
    // Level cuts first and slopes last, which gives whole floors and the fewest odd shapes.
    std::ranges::stable_sort(cutter.faces, {}, [](const BrushFace& face) { return -axisOf(planeOf(face)); });
    std::vector<Brush> pieces;
    for (BrushFace face : cutter.faces) {
        if (sideOf(shapeOf(rest).vertices, planeOf(face), tolerance::kPlaneSnap) != PlaneSide::Across) {
            continue;
        }
        Result<Brush> inside = brushWithFace(rest, face);
        face.points = reversedPoints(face.points);
        if (Result<Brush> outside = brushWithFace(rest, face); outside && inside) {
            pieces.push_back(std::move(*outside));
            rest = std::move(*inside);
        }
    }
    return pieces;
}

/// The first brush becomes `combined`, and the others go.
Selection collapseInto(Level& level, const std::vector<BrushId>& brushes, Brush combined) {
    replaceFaces(level, brushes.front(), std::move(combined.faces));
    eraseObjects(level, {.brushes = {brushes.begin() + 1, brushes.end()}});
    return {.brushes = {brushes.front()}};
}

} // namespace

Result<> pushFaces(Level& level, const std::set<FaceRef>& faces, double distance) {
    if (const auto present = objectsOf(level, {.faces = faces}); !present) {
        return fail(present.error());
    }
    if (distance == 0) {
        return {};
    }
    std::map<BrushId, std::vector<std::size_t>> byBrush;
    for (const FaceRef& ref : faces) {
        byBrush[ref.brush].push_back(ref.face);
    }
    for (const auto& [id, indices] : byBrush) {
        Result<Brush> pushed = withFacesPushed(*level.brushes.find(id), indices, distance);
        if (!pushed) {
            return failAt(level, id, pushed.error());
        }
        replaceFaces(level, id, std::move(pushed->faces));
    }
    return {};
}

Result<Selection> extrudeFaces(Level& level, const std::set<FaceRef>& faces, double distance) {
    if (auto present = objectsOf(level, {.faces = faces}); !present || distance == 0) {
        return present;
    }
    const Level before = level;
    Selection added;
    for (const FaceRef& ref : faces) {
        const BrushFace& face = before.brushes.find(ref.brush)->faces[ref.face];
        const Brush brush = *level.brushes.find(ref.brush);
        const BrushFace boundary = distance > 0 ? face : pushedFace(face, distance);
        BrushFace base = boundary;
        base.points = reversedPoints(base.points);
        Result<Brush> grown = distance > 0 ? withFacesPushed(brush, {ref.face}, distance) : brush;
        grown = grown.and_then([&](const Brush& whole) { return brushWithFace(whole, base); });
        Result<Brush> left = distance > 0 ? brush : brushWithFace(brush, boundary);
        if (!grown || !left) {
            return failAt(level, ref.brush, grown ? left.error() : grown.error());
        }
        replaceFaces(level, ref.brush, std::move(left->faces));
        added.brushes.insert(addBrushTo(level, std::move(*grown), brush.owner));
    }
    return added;
}

std::set<FaceRef> coplanarFaces(const Level& level, const Selection& selection, const FaceRef& face) {
    if (!objectsOf(level, {.faces = {face}})) {
        return {};
    }
    const Plane plane = planeOf(level.brushes.find(face.brush)->faces[face.face]);
    std::set<FaceRef> faces = selectedFaces(level, selection);
    std::erase_if(faces, [&](const FaceRef& ref) {
        const BrushFace& other = level.brushes.find(ref.brush)->faces[ref.face];
        return glm::distance(planeOf(other).normal, plane.normal) > tolerance::kNormalSnap ||
               std::abs(plane.height(other.points[1])) > tolerance::kPlaneSnap;
    });
    faces.insert(face);
    return faces;
}

Result<PlanePoints> clipPlane(std::span<const Vec3> points, const Vec3& view) {
    if (points.size() != 2 && points.size() != 3) {
        return fail("a clip needs two or three points");
    }
    constexpr double kReach = 64;
    const PlanePoints plane{points[0], points[1], points.size() == 3 ? points[2] : points[1] - view * kReach};
    if (!planeThrough(plane[0], plane[1], plane[2])) {
        return fail("the clip points lie on one line");
    }
    return plane;
}

std::optional<Brush> partBehind(const Brush& brush, const PlanePoints& plane) {
    if (brush.faces.empty()) {
        return std::nullopt;
    }
    Result<Brush> part = brushWithFace(brush, faceLike(brush.faces, plane));
    return part ? std::optional(std::move(*part)) : std::nullopt;
}

Result<Selection> clipSelection(Level& level, const Selection& selection, const PlanePoints& plane, ClipKeep keep) {
    return clipPlane(plane, {})
        .and_then([&](const PlanePoints&) { return selectedBrushes(level, selection); })
        .map([&](const std::vector<BrushId>& brushes) {
            Selection result;
            for (const BrushId id : brushes) {
                const Brush brush = *level.brushes.find(id);
                const std::optional<Brush> back = partBehind(brush, plane);
                const std::optional<Brush> front = partBehind(brush, reversedPoints(plane));
                std::vector<Brush> pieces;
                if (back && keep != ClipKeep::Front) {
                    pieces.push_back(front ? *back : brush);
                }
                if (front && keep != ClipKeep::Back) {
                    pieces.push_back(back ? *front : brush);
                }
                if (back || front) {
                    replaceWithPieces(level, id, std::move(pieces), result);
                }
            }
            return result;
        });
}

Result<Selection> hollowSelection(Level& level, const Selection& selection, double thickness) {
    if (!(thickness >= 4 * tolerance::kThinnestBrush)) {
        return fail("the walls need a thickness");
    }
    return selectedBrushes(level, selection).and_then([&](const std::vector<BrushId>& brushes) -> Result<Selection> {
        Selection result;
        for (const BrushId id : brushes) {
            Brush inside = *level.brushes.find(id);
            for (BrushFace& face : inside.faces) {
                face = pushedFace(face, -thickness);
            }
            std::optional<std::vector<Brush>> walls = piecesOutside(*level.brushes.find(id), inside);
            if (!walls || walls->empty()) {
                return failAt(level, id, {.message = "the brush is too small to hollow with walls that thick"});
            }
            replaceWithPieces(level, id, std::move(*walls), result);
        }
        return result;
    });
}

Result<Selection> mergeConvex(Level& level, const Selection& selection) {
    const bool spansFaces = !selection.faces.empty();
    const Result<std::vector<BrushId>> brushes = selectedBrushes(level, selection, spansFaces ? 0 : 2);
    if (!brushes) {
        return fail(brushes.error());
    }
    std::vector<Vec3> points;
    std::vector<BrushFace> models;
    for (const FaceRef& ref : spansFaces ? selection.faces : selectedFaces(level, selection)) {
        const Brush& brush = *level.brushes.find(ref.brush);
        const std::vector<Vec3> polygon = shapeOf(brush).polygons[ref.face];
        points.insert(points.end(), polygon.begin(), polygon.end());
        models.push_back(brush.faces[ref.face]);
    }
    return hullBrush(points, models).map([&](Brush hull) {
        if (!spansFaces) {
            return collapseInto(level, *brushes, std::move(hull));
        }
        const EntityId owner = level.brushes.find(selection.faces.begin()->brush)->owner;
        return Selection{.brushes = {addBrushTo(level, std::move(hull), owner)}};
    });
}

Result<Selection> intersectSelection(Level& level, const Selection& selection) {
    return selectedBrushes(level, selection, 2).and_then([&](const std::vector<BrushId>& brushes) -> Result<Selection> {
        Result<Brush> shared = *level.brushes.find(brushes.front());
        for (const BrushId id : std::span(brushes).subspan(1)) {
            shared = shared.and_then([&](const Brush& soFar) { return sharedPart(soFar, *level.brushes.find(id)); });
        }
        if (!shared) {
            return fail("the brushes share no space");
        }
        return collapseInto(level, brushes, std::move(*shared));
    });
}

Result<Selection> subtractSelection(Level& level, const Selection& selection, const std::set<BrushId>& targets) {
    return selectedBrushes(level, selection).and_then([&](const std::vector<BrushId>& cutters) -> Result<Selection> {
        Selection result;
        bool cutAny = false;
        for (const BrushId id : targets) {
            if (level.brushes.find(id) == nullptr || std::ranges::binary_search(cutters, id)) {
                continue;
            }
            std::vector<Brush> pieces{*level.brushes.find(id)};
            bool cut = false;
            for (const BrushId cutter : cutters) {
                for (const Brush& piece : std::exchange(pieces, {})) {
                    const auto outside = piecesOutside(piece, *level.brushes.find(cutter));
                    std::ranges::copy(outside.value_or(std::vector{piece}), std::back_inserter(pieces));
                    cut = cut || outside;
                }
            }
            if (cut) {
                replaceWithPieces(level, id, std::move(pieces), result);
                cutAny = true;
            }
        }
        if (!cutAny) {
            return fail("the selection overlaps no other brush");
        }
        eraseObjects(level, {.brushes = {cutters.begin(), cutters.end()}});
        return result;
    });
}

} // namespace trichord
