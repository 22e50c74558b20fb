#include "editor/render/markers.h"

#include "core/model/hierarchy.h"
#include "core/model/prop.h"

#include <algorithm>

namespace trichord {
namespace {

std::optional<Marker> markerOf(const Level& level, EntityId id) {
    const Entity* entity = level.entities.find(id);
    const std::optional<Vec3> origin = entity != nullptr ? entity->vector("origin") : std::nullopt;
    if (!origin || hierarchyOf(level).brushCount(id) > 0 || entity->classname() == "worldspawn") {
        return std::nullopt;
    }
    const std::optional<Prop> prop = propOf(*entity);
    return Marker{id, prop ? MarkerKind::Prop : markerKind(entity->classname()), *origin,
                  entity->number("angle").value_or(0), prop ? prop->size : 0};
}

} // namespace

double Marker::radius() const {
    switch (kind) {
    case MarkerKind::Start:
    case MarkerKind::Robot:
        return 20;
    case MarkerKind::Item:
        return 10;
    case MarkerKind::Prop:
        return size;
    default:
        return 6;
    }
}

MarkerKind markerKind(std::string_view classname) {
    if (classname.starts_with("info_player_") || classname == "ship") {
        return MarkerKind::Start;
    }
    if (classname.starts_with("monster_") || classname.starts_with("robot")) {
        return MarkerKind::Robot;
    }
    if (classname.starts_with("light")) {
        return MarkerKind::Light;
    }
    const bool isItem = classname.starts_with("item_") || classname.starts_with("weapon_") || classname == "pickup";
    return isItem ? MarkerKind::Item : MarkerKind::Other;
}

std::vector<Marker> markersOf(const Level& level) {
    std::vector<Marker> markers;
    level.entities.forEach([&](EntityId id, const Entity&) { updateMarker(markers, level, id); });
    return markers;
}

void updateMarker(std::vector<Marker>& markers, const Level& level, EntityId id) {
    const std::optional<Marker> marker = markerOf(level, id);
    const auto at = std::ranges::lower_bound(markers, id, {}, &Marker::entity);
    const bool listed = at != markers.end() && at->entity == id;
    if (marker && listed) {
        *at = *marker;
    } else if (marker) {
        markers.insert(at, *marker);
    } else if (listed) {
        markers.erase(at);
    }
}

} // namespace trichord
