#include "core/compile/faces/subdivide.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

constexpr double kCell = 16;
constexpr double kMostCells = 16;

/// Cuts the polygon across one texture axis, and hands each strip to `emit`.
template <typename Emit>
void cutStrips(Polygon polygon, const Vec3& axis, double offset, Arena& arena, const Emit& emit) {
    const double scale = glm::length(axis);
    // Welding moves corners too.
    const double slack = tolerance::kTexelRounding + tolerance::kOnEdge * scale;
    while (true) {
        double low = std::numeric_limits<double>::infinity();
        double high = -low;
        for (const Vec3& corner : polygon) {
            low = std::min(low, glm::dot(axis, corner) + offset);
            high = std::max(high, glm::dot(axis, corner) + offset);
        }
        const double limit = (std::floor((low - slack) / kCell) + kMostCells) * kCell;
        // Mid-cell, so that no rounding matters; and never so near the end as to leave a sliver.
        const double cut =
            high < limit + kCell ? std::round((low + high) / 2 / kCell) * kCell + kCell / 2 : limit - kCell / 2;
        const Plane plane{axis / scale, (cut - offset) / scale};
        if (high + slack <= limit || slack > kCell / 2 || sideOf(polygon, plane) != PlaneSide::Across) {
            emit(polygon);
            return;
        }
        const PolygonHalves halves = splitPolygon(polygon, plane, arena);
        emit(halves.back);
        polygon = halves.front;
    }
}

} // namespace

bool isTooFine(const TextureProjection& projection) {
    // Editors round a unit axis to a few digits.
    constexpr double kLimit = 0.99 * kFinestTextureScale * kFinestTextureScale;
    return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
        const double scale = projection.scale[axis] == 0 ? 1 : projection.scale[axis];
        const Vec3 direction = projection.axes ? (*projection.axes)[axis] : Vec3(1, 0, 0);
        return scale * scale < kLimit * glm::dot(direction, direction);
    });
}

void subdivideForLightmaps(Polygon polygon, const TextureMapping& mapping, Arena& arena, std::vector<Polygon>& pieces) {
    cutStrips(polygon, mapping.uAxis, mapping.offset.x, arena, [&](Polygon strip) {
        cutStrips(strip, mapping.vAxis, mapping.offset.y, arena, [&](Polygon piece) { pieces.push_back(piece); });
    });
}

} // namespace trichord
