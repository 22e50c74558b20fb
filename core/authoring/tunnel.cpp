#include "core/authoring/tunnel.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/csg_order.h"
#include "core/base/math.h"
#include "core/document/level_edits.h"
#include "core/geometry/affine.h"
#include "core/geometry/polygon.h"

#include <cmath>

namespace trichord {
namespace {

struct TunnelMouth {
    /// Across, up, and out of the room; its origin is on the face's plane.
    Affine frame;
    /// The face, in that frame.
    Box extent;
    /// Along the frame's third axis: where the room ends, and where its wall does.
    double inner = 0;
    double outer = 0;
    bool carved = false;
    Vec2 centre{0};
    Vec2 half{0};

    TunnelMouth(const Level& level, const FaceRef& ref, const Vec3& towards) {
        const Brush& brush = *level.brushes.find(ref.brush);
        const BrushShape shape = shapeOf(brush);
        const Plane plane = planeOf(brush.faces[ref.face]);
        carved = isSubtractive(*level.entities.find(brush.owner));
        const bool outward = carved || plane.height(towards) > plane.height(centreOf(shape.vertices));
        const Vec3 out = outward ? plane.normal : -plane.normal;
        const Vec3 across = glm::normalize(glm::cross(dominantAxis(out) == 2 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), out));
        frame = {{across, glm::cross(out, across), out}, plane.normal * plane.distance};
        extent = boundsHere(shape.polygons[ref.face]);
        if (!carved) {
            inner = boundsHere(shape.vertices).min.z;
            outer = boundsHere(shape.vertices).max.z;
        }
    }

    [[nodiscard]] Box boundsHere(std::span<const Vec3> points) const {
        const Affine local = frame.inverse();
        Box bounds;
        for (const Vec3& point : points) {
            bounds.add(local.point(point));
        }
        return bounds;
    }

    void aim(const std::optional<Vec3>& at, std::span<const Vec3> otherFace, const Vec2& size) {
        const Box other = boundsHere(otherFace);
        Vec2 low = glm::max(Vec2(extent.min), Vec2(other.min));
        Vec2 high = glm::min(Vec2(extent.max), Vec2(other.max));
        for (int axis = 0; axis < 2; ++axis) {
            if (at || high[axis] - low[axis] < std::min(size[axis], extent.size()[axis]) / 2) {
                low[axis] = extent.min[axis];
                high[axis] = extent.max[axis];
            }
        }
        half = glm::min(size, high - low) / 2.0;
        const Vec2 wanted = at ? Vec2(frame.inverse().point(*at)) : glm::floor((low + high) / 2.0);
        centre = glm::min(glm::max(wanted, low + half), high - half);
    }

    void addOutline(std::vector<Vec3>& points, double depth, int sides, double margin = 0) const {
        std::vector<Vec2> ring;
        Vec2 reach{0};
        for (int side = 0; side < sides; ++side) {
            const auto [sin, cos] = math::sinCosTurns((side + 0.5) / sides);
            reach = glm::max(reach, glm::abs(ring.emplace_back(sin, -cos)));
        }
        for (const Vec2& corner : ring) {
            const Vec2 offset = corner / reach * (half + margin);
            const bool rounds = sides != 4 && glm::round(half) == half;
            points.push_back(denoised(frame.point(Vec3(centre + (rounds ? glm::round(offset) : offset), depth))));
        }
    }

    /// How far the other's outer opening lies beyond this one's wall, at the least.
    [[nodiscard]] double gapTo(const TunnelMouth& other) const {
        std::vector<Vec3> outline;
        other.addOutline(outline, other.outer, 4);
        return boundsHere(outline).min.z - outer;
    }
};

} // namespace

Result<Selection> buildTunnel(Level& level, const TunnelEnd& from, const TunnelEnd& to, const TunnelShape& shape,
                              EntityId container) {
    if (auto present = objectsOf(level, {.faces = {from.face, to.face}}); !present) {
        return present;
    }
    if (!(std::min({shape.size.x, shape.size.y, shape.wall}) >= 1) || shape.sides < 3 || shape.sides > 32) {
        return fail("a tunnel needs 3 to 32 sides, and a width, height and wall of at least 1");
    }
    const std::vector<Vec3> fromFace = shapeOf(*level.brushes.find(from.face.brush)).polygons[from.face.face];
    const std::vector<Vec3> toFace = shapeOf(*level.brushes.find(to.face.brush)).polygons[to.face.face];
    if (from.face.brush == to.face.brush || fromFace.empty() || toFace.empty()) {
        return fail("choose faces of two different brushes");
    }
    BrushFace model{.texture = shape.texture};
    if (model.texture.empty()) {
        model.texture = level.brushes.find(from.face.brush)->faces[from.face.face].texture;
    } else if (const Result<> named = checkTextureName(model.texture); !named) {
        return fail(named.error());
    }
    TunnelMouth a(level, from.face, centreOf(toFace));
    TunnelMouth b(level, to.face, centreOf(fromFace));
    a.aim(from.at, toFace, shape.size);
    b.aim(to.at, fromFace, shape.size);

    const double gap = std::min(a.gapTo(b), b.gapTo(a));
    const bool apart = gap > tolerance::kHairlineGap;
    const double walls = a.outer - a.inner + b.outer - b.inner;
    if (!apart && (gap + walls <= tolerance::kHairlineGap || glm::dot(a.frame.columns[2], b.frame.columns[2]) > -0.5)) {
        return fail("the faces must look towards each other, with some way between them");
    }

    Result<> status;
    const auto stretch = [&](std::vector<Brush>& brushes, const TunnelMouth& first, double firstDepth,
                             const TunnelMouth& second, double secondDepth, double margin) {
        std::vector<Vec3> points;
        first.addOutline(points, firstDepth, shape.sides, margin);
        second.addOutline(points, secondDepth, shape.sides, margin);
        status = status.and_then([&] {
            return hullBrush(points, {&model, 1}).map([&](Brush brush) { brushes.push_back(std::move(brush)); });
        });
    };
    std::vector<Brush> bore;
    std::vector<Brush> sleeve;
    stretch(bore, a, apart ? a.outer : a.inner, b, apart ? b.outer : b.inner, 0);
    for (const TunnelMouth* mouth : {&a, &b}) {
        if (apart && !mouth->carved) {
            stretch(bore, *mouth, mouth->inner, *mouth, mouth->outer, 0);
        }
    }
    if (apart && !hasSolidBackground(level) && !(a.carved && b.carved)) {
        stretch(sleeve, a, a.outer, b, b.outer, shape.wall);
    }
    return status.and_then([&] { return addBrushes(level, std::move(sleeve), CsgOperation::Add, container); })
        .and_then([&](Selection added) {
            return addBrushes(level, std::move(bore), CsgOperation::Subtract, container).map([&](Selection carved) {
                carved.brushes.merge(added.brushes);
                return carved;
            });
        });
}

} // namespace trichord
