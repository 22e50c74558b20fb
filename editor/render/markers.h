#pragma once

#include "core/geometry/box.h"
#include "core/model/level.h"

namespace trichord {

enum class MarkerKind : std::uint8_t { Start, Robot, Light, Item, Other, Prop };

/// How a point entity shows in the viewport, and what a click there hits.
struct Marker {
    EntityId entity;
    MarkerKind kind = MarkerKind::Other;
    Vec3 origin{0};
    /// In degrees.
    double yaw = 0;
    /// A prop's radius.
    double size = 0;

    [[nodiscard]] double radius() const;
    [[nodiscard]] Box bounds() const { return Box{origin, origin}.grown(radius()); }
    /// A marker this near would fill the view, so it is neither drawn nor picked.
    [[nodiscard]] bool crowds(const Vec3& eye) const { return bounds().grown(8).contains(eye); }
};

[[nodiscard]] MarkerKind markerKind(std::string_view classname);

/// One for each entity that has an origin and no brushes.
[[nodiscard]] std::vector<Marker> markersOf(const Level& level);
/// Brings one entity's marker up to date in such a list: it is added, replaced or removed.
void updateMarker(std::vector<Marker>& markers, const Level& level, EntityId id);

} // namespace trichord
