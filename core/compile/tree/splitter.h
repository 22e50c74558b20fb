#pragma once

#include "core/geometry/box.h"
#include "core/geometry/plane_table.h"

#include <array>

namespace trichord {

/// A polygon that must end up between leafs, never inside one.
struct Splitter {
    const Vec3* corners = nullptr;
    const Plane* plane = nullptr;
    /// Tells this splitter from any other, in this compile or a later one. Set only when there is a cache.
    std::uint64_t hash = 0;
    std::array<float, 3> min{};
    std::array<float, 3> max{};
    float area = 0;
    std::uint32_t cornerCount = 0;
    /// Equal for coplanar splitters, whichever way they face.
    std::uint32_t planeNumber = 0;
    bool structural = false;

    [[nodiscard]] Polygon polygon() const { return {corners, cornerCount}; }

    [[nodiscard]] Splitter withPolygon(Polygon piece) const {
        Splitter result = *this;
        result.corners = piece.data();
        result.cornerCount = static_cast<std::uint32_t>(piece.size());
        result.area = static_cast<float>(areaOf(piece));
        const Box box = boundsOf(piece);
        const glm::vec3 low(box.min);
        const glm::vec3 high(box.max);
        result.min = {low.x, low.y, low.z};
        result.max = {high.x, high.y, high.z};
        return result;
    }
};

/// The polygon and the plane must outlive the splitter.
[[nodiscard]] inline Splitter makeSplitter(Polygon polygon, const Plane& plane, PlaneId id, bool structural) {
    return Splitter{.plane = &plane, .planeNumber = id / 2, .structural = structural}.withPolygon(polygon);
}

} // namespace trichord
