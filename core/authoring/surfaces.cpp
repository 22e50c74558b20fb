#include "core/authoring/surfaces.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/snapping.h"
#include "core/authoring/texture_lock.h"
#include "core/base/math.h"
#include "core/base/text.h"
#include "core/document/level_edits.h"
#include "core/geometry/polygon.h"

#include <fmt/core.h>

#include <cmath>

namespace trichord {
namespace {

/// The polygon is never empty: a face that misses its brush has its three points instead.
using SurfaceChange = FunctionRef<void(BrushFace&, Polygon)>;

Result<> changeSurfaces(Level& level, const FaceRefs& faces, SurfaceChange change) {
    if (const auto present = objectsOf(level, {.faces = faces}); !present) {
        return fail(present.error());
    }
    for (auto ref = faces.begin(); ref != faces.end();) {
        const BrushId id = ref->brush;
        Brush brush = *level.brushes.find(id);
        const BrushShape shape = shapeOf(brush);
        for (; ref != faces.end() && ref->brush == id; ++ref) {
            BrushFace& face = brush.faces[ref->face];
            const std::vector<Vec3>& polygon = shape.polygons[ref->face];
            const TextureProjection before = face.projection;
            change(face, polygon.empty() ? Polygon(face.points) : Polygon(polygon));
            TextureProjection& now = face.projection;
            if (now == before) {
                continue;
            }
            now.offset = {denoised(now.offset.x), denoised(now.offset.y)};
            now.scale = {denoised(now.scale.x), denoised(now.scale.y)};
            if (!std::isfinite(now.offset.x + now.offset.y + now.rotation + now.scale.x + now.scale.y) ||
                (now.scale != before.scale && now.scale.x * now.scale.y == 0)) {
                return failAt(level, id, {.message = "a texture's numbers must be finite, and its scale cannot be 0"});
            }
        }
        replaceFaces(level, id, std::move(brush.faces));
    }
    return {};
}

Result<> changeAboutMiddle(Level& level, const FaceRefs& faces, FunctionRef<void(TextureProjection&)> change) {
    return changeSurfaces(level, faces, [&](BrushFace& face, Polygon polygon) {
        const Vec2 before = mappingOf(face).texel(centreOf(polygon));
        change(face.projection);
        face.projection.offset += before - mappingOf(face).texel(centreOf(polygon));
    });
}

/// Engines take a scale of 0 for 1.
Vec2 effectiveScale(const TextureProjection& projection) {
    return {projection.scale.x == 0 ? 1 : projection.scale.x, projection.scale.y == 0 ? 1 : projection.scale.y};
}

void turnProjection(TextureProjection& projection, double degrees) {
    projection.rotation =
        denoised(projection.rotation + degrees - 360 * std::floor((projection.rotation + degrees) / 360));
    if (auto& axes = projection.axes; axes && glm::length(glm::cross((*axes)[1], (*axes)[0])) > 0) {
        const Affine turn = Affine::rotation(Vec3(0), glm::cross((*axes)[1], (*axes)[0]), degrees);
        axes = {denoised(turn.direction((*axes)[0])), denoised(turn.direction((*axes)[1]))};
    }
}

Box texelBounds(const BrushFace& face, Polygon polygon) {
    const TextureMapping mapping = mappingOf(face);
    Box bounds;
    for (const Vec3& corner : polygon) {
        bounds.add(Vec3(mapping.texel(corner), 0));
    }
    return bounds;
}

Result<> changeWithSize(Level& level, const FaceRefs& faces, TextureSizes sizes,
                        FunctionRef<void(BrushFace&, Polygon, const Vec2& size)> change) {
    Result<> sized;
    return changeSurfaces(level, faces,
                          [&](BrushFace& face, Polygon polygon) {
                              if (const Vec2 size = sizes(face.texture); size.x > 0 && size.y > 0) {
                                  change(face, polygon, size);
                              } else {
                                  sized = fail(fmt::format("the texture \"{}\" is missing, so its size is not known",
                                                           face.texture));
                              }
                          })
        .and_then([&] { return sized; });
}

/// Turns one plane onto another about the line where they meet.
Affine hingeBetween(const Plane& from, const Plane& to) {
    const Vec3 line = glm::cross(from.normal, to.normal);
    if (glm::length(line) < tolerance::kNormalSnap) {
        return {};
    }
    const Vec3 pivot = (glm::cross(to.normal, line) * from.distance + glm::cross(line, from.normal) * to.distance) /
                       glm::dot(line, line);
    return Affine::rotation(pivot, line,
                            math::degrees(math::atan2(glm::length(line), glm::dot(from.normal, to.normal))));
}

void resetProjection(BrushFace& face) {
    const bool valve = face.projection.axes.has_value();
    face.projection = {};
    setFaceFormat(face, valve);
}

} // namespace

Result<> applyTexture(Level& level, const FaceRefs& faces, std::string_view texture) {
    return checkTextureName(texture).and_then(
        [&] { return changeSurfaces(level, faces, [&](BrushFace& face, Polygon) { face.texture = texture; }); });
}

Result<std::size_t> replaceTexture(Level& level, std::string_view from, std::string_view to, const FaceRefs& within) {
    FaceRefs faces;
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        for (std::size_t face = 0; face < brush.faces.size(); ++face) {
            if (equalsIgnoringCase(brush.faces[face].texture, from) &&
                (within.empty() || within.contains({id, face}))) {
                faces.insert({id, face});
            }
        }
    });
    return applyTexture(level, faces, to).map([&] { return faces.size(); });
}

std::map<std::string, std::size_t> texturesInUse(const Level& level) {
    std::map<std::string, std::size_t> counts;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            ++counts[lowercase(face.texture)];
        }
    });
    return counts;
}

Result<> pasteSurface(Level& level, const FaceRefs& faces, const BrushFace& source, SurfacePaste how) {
    return checkTextureName(source.texture).and_then([&] {
        return changeSurfaces(level, faces, [&](BrushFace& face, Polygon polygon) {
            const Plane plane = planeOf(face);
            face.texture = source.texture;
            face.surface = source.surface;
            resetProjection(face);
            face.projection.offset = source.projection.offset;
            face.projection.scale = source.projection.scale;
            turnProjection(face.projection, source.projection.rotation);
            if (how == SurfacePaste::Numbers) {
                return;
            }
            // A projection would smear into stripes on a face that it meets edge on.
            const TextureMapping mapping = mappingOf(source);
            const Vec3 along = glm::normalize(glm::cross(mapping.uAxis, mapping.vAxis));
            BrushFace carried = source;
            if (how == SurfacePaste::Wrapped || std::abs(glm::dot(along, plane.normal)) < 0.01) {
                setFaceFormat(carried, true);
                transformFace(carried, hingeBetween(planeOf(source), plane), true, source.points[1]);
            }
            setMapping(face, mappingOf(carried), centreOf(polygon));
        });
    });
}

Result<> setSurfaceNumbers(Level& level, const FaceRefs& faces, const SurfaceNumbers& numbers) {
    return changeSurfaces(level, faces, [&](BrushFace& face, Polygon) {
        TextureProjection& projection = face.projection;
        for (int axis = 0; axis < 2; ++axis) {
            projection.offset[axis] = numbers.offset[axis].value_or(projection.offset[axis]);
            projection.scale[axis] = numbers.scale[axis].value_or(projection.scale[axis]);
        }
        if (numbers.rotation && *numbers.rotation != projection.rotation) {
            turnProjection(projection, *numbers.rotation - projection.rotation);
            projection.rotation = *numbers.rotation;
        }
    });
}

Result<> shiftSurfaces(Level& level, const FaceRefs& faces, const Vec2& texels) {
    return changeSurfaces(level, faces, [&](BrushFace& face, Polygon) { face.projection.offset += texels; });
}

Result<> slideSurfaces(Level& level, const FaceRefs& faces, const Vec3& offset, double texelGrid) {
    return changeSurfaces(level, faces, [&](BrushFace& face, Polygon) {
        const TextureMapping mapping = mappingOf(face);
        face.projection.offset -= Vec2(snapToGrid(Vec3(mapping.texel(offset) - mapping.offset, 0), texelGrid));
    });
}

Result<> scaleSurfaces(Level& level, const FaceRefs& faces, const Vec2& factors) {
    return changeAboutMiddle(level, faces,
                             [&](TextureProjection& each) { each.scale = effectiveScale(each) * factors; });
}

Result<> rotateSurfaces(Level& level, const FaceRefs& faces, double degrees) {
    return changeAboutMiddle(level, faces, [&](TextureProjection& each) { turnProjection(each, degrees); });
}

Result<> flipSurfaces(Level& level, const FaceRefs& faces, int axis) {
    return scaleSurfaces(level, faces, axis == 0 ? Vec2(-1, 1) : Vec2(1, -1));
}

Result<> fitSurfaces(Level& level, const FaceRefs& faces, TextureSizes sizes, const Vec2& repeats) {
    return changeWithSize(level, faces, sizes, [&](BrushFace& face, Polygon polygon, const Vec2& size) {
        TextureProjection& projection = face.projection;
        for (int axis = 0; axis < 2; ++axis) {
            if (repeats[axis] != 0) {
                const double covered = texelBounds(face, polygon).size()[axis] / (size[axis] * repeats[axis]);
                projection.scale[axis] = denoised(effectiveScale(projection)[axis] * covered);
                projection.offset[axis] -= texelBounds(face, polygon).min[axis];
            }
        }
    });
}

Result<> alignSurfaces(Level& level, const FaceRefs& faces, TextureSizes sizes, SurfaceEdge edge) {
    return changeWithSize(level, faces, sizes, [&](BrushFace& face, Polygon polygon, const Vec2& size) {
        const Box bounds = texelBounds(face, polygon);
        const bool far = edge == SurfaceEdge::Right || edge == SurfaceEdge::Bottom;
        const double share = edge == SurfaceEdge::Centre ? 0.5 : (far ? 1 : 0);
        const Vec2 shift = size * share - Vec2(bounds.min + bounds.size() * share);
        const bool across = edge == SurfaceEdge::Left || edge == SurfaceEdge::Right;
        face.projection.offset += edge == SurfaceEdge::Centre ? shift : shift * (across ? Vec2(1, 0) : Vec2(0, 1));
    });
}

Result<> resetSurfaces(Level& level, const FaceRefs& faces, bool alongFace) {
    return changeSurfaces(level, faces, [&](BrushFace& face, Polygon polygon) {
        resetProjection(face);
        if (alongFace) {
            const Vec3 normal = planeOf(face).normal;
            const Vec3 u = glm::normalize(glm::cross(std::abs(normal.z) == 1 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), normal));
            setMapping(face, {u, glm::cross(u, normal)}, centreOf(polygon));
        }
    });
}

void convertToValve(Level& level) {
    Level(level).brushes.forEach([&](BrushId id, const Brush& brush) {
        std::vector<BrushFace> faces = brush.faces;
        for (BrushFace& face : faces) {
            setFaceFormat(face, true);
        }
        replaceFaces(level, id, std::move(faces));
    });
    const EntityId id = containerOrWorld(level, {}).value_or(EntityId());
    Entity world = *level.entities.find(id);
    world.set("mapversion", "220");
    // TrenchBroom believes the comment at the top of the file rather than the faces.
    constexpr std::string_view kStandard = "// Format: Standard";
    if (const std::size_t at = world.source.text.find(kStandard); at != std::string_view::npos) {
        world.source.file = std::make_shared<const std::string>(
            std::string(world.source.text).replace(at, kStandard.size(), "// Format: Valve"));
        world.source.text = *world.source.file;
    }
    level.entities.set(id, std::move(world));
}

} // namespace trichord
