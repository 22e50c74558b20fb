#include "core/model/brush_geometry.h"

#include "core/geometry/polytope.h"

#include <cmath>
#include <numbers>

namespace trichord {
namespace {

/// Exact at the quarter turns, which most rotated textures use.
Vec2 cosineAndSine(double degrees) {
    const double turn = std::fmod(degrees, 360);
    if (std::fmod(turn, 90) == 0) {
        const std::array<Vec2, 4> quarters{Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)};
        return quarters[static_cast<std::size_t>(turn / 90 + 4) % 4];
    }
    const double radians = turn * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians)};
}

/// Quake projects along the axis nearest the normal, preferring Z and then X, and rotates about that axis.
std::array<Vec3, 2> standardAxes(const Vec3& normal, double rotation) {
    // Sloped at exactly 45 degrees, a face must not pick its axis by rounding noise.
    constexpr double kTie = 1e-9;
    const Vec3 size = glm::abs(normal);
    int across = 0;
    int down = 2;
    if (size.z + kTie >= std::max(size.x, size.y)) {
        down = 1;
    } else if (size.x + kTie >= size.y) {
        across = 1;
    }
    const Vec2 turn = cosineAndSine(rotation);
    std::array<Vec3, 2> axes{Vec3(0), Vec3(0)};
    axes[0][across] = turn.x;
    axes[0][down] = turn.y;
    axes[1][across] = turn.y;
    axes[1][down] = -turn.x;
    return axes;
}

bool projectsOnto(const std::array<Vec3, 2>& axes, const Vec3& normal) {
    return std::abs(glm::dot(glm::cross(axes[0], axes[1]), normal)) >
           1e-4 * glm::length(axes[0]) * glm::length(axes[1]);
}

} // namespace

TextureMapping textureMapping(const TextureProjection& projection, const Vec3& normal) {
    const bool usable = projection.axes && projectsOnto(*projection.axes, normal);
    const auto axes = usable ? *projection.axes : standardAxes(normal, projection.axes ? 0 : projection.rotation);
    const auto nonZero = [](double scale) { return scale == 0 ? 1 : scale; };
    return {axes[0] / nonZero(projection.scale.x), axes[1] / nonZero(projection.scale.y), projection.offset};
}

std::vector<std::vector<Vec3>> brushPolygons(const Brush& brush) {
    std::vector<Plane> planes;
    std::vector<std::size_t> faceOfPlane;
    for (std::size_t index = 0; index < brush.faces.size(); ++index) {
        const auto& [a, b, c] = brush.faces[index].points;
        if (const auto plane = planeThrough(a, b, c)) {
            planes.push_back(*plane);
            faceOfPlane.push_back(index);
        }
    }
    Arena& arena = Arena::scratch();
    const Arena::Scope scope(arena);
    const Polytope shape = Polytope::enclosedBy(planes, arena);
    if (shape.empty()) {
        return {};
    }
    std::vector<std::vector<Vec3>> polygons(brush.faces.size());
    for (Polytope::Label label = 0; label < planes.size(); ++label) {
        const Polygon face = shape.face(label, arena);
        polygons[faceOfPlane[label]].assign(face.begin(), face.end());
    }
    return polygons;
}

BrushFace faceOnPlane(const Plane& plane, std::string texture) {
    // Far enough apart that a reader with single precision still gets a good normal.
    constexpr double kSpacing = 64;
    Vec3 helper{0};
    helper[(dominantAxis(plane.normal) + 1) % 3] = 1;
    const Vec3 u = glm::normalize(glm::cross(helper, plane.normal));
    const Vec3 v = glm::cross(plane.normal, u);
    const Vec3 corner = plane.normal * plane.distance;
    return {.points = {corner + u * kSpacing, corner, corner + v * kSpacing}, .texture = std::move(texture)};
}

Brush boxBrush(EntityId owner, const Box& box, const std::string& texture) {
    Brush brush{.owner = owner};
    for (int axis = 0; axis < 3; ++axis) {
        brush.faces.push_back(faceOnPlane(axialPlane(axis, -1, box.min[axis]), texture));
        brush.faces.push_back(faceOnPlane(axialPlane(axis, 1, box.max[axis]), texture));
    }
    return brush;
}

} // namespace trichord
