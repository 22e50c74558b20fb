#include "core/authoring/surface_turns.h"

#include "core/authoring/brush_shape.h"

namespace trichord {
namespace {

bool turnsCounterClockwise(const BrushFace& face) {
    const Vec3 normal = planeOf(face).normal;
    const auto& axes = face.projection.axes;
    const Vec3 about =
        axes ? glm::cross((*axes)[1], (*axes)[0])
             : glm::cross(textureMapping({}, normal).uAxis, textureMapping({.rotation = 90}, normal).uAxis);
    return glm::dot(about, normal) >= 0;
}

} // namespace

Result<> turnSurfacesAsSeen(Level& level, const FaceRefs& faces, double degrees) {
    return objectsOf(level, {.faces = faces}).and_then([&](const Selection&) {
        std::array<FaceRefs, 2> bySense;
        for (const FaceRef& ref : faces) {
            bySense[turnsCounterClockwise(level.brushes.find(ref.brush)->faces[ref.face]) ? 0 : 1].insert(ref);
        }
        return rotateSurfaces(level, bySense[0], degrees).and_then([&] {
            return rotateSurfaces(level, bySense[1], -degrees);
        });
    });
}

} // namespace trichord
