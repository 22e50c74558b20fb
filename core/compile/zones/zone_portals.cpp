#include "core/compile/zones/partition.h"
#include "core/geometry/polygon.h"

namespace trichord {
namespace {

/// A zone portal may fall this short of a wall.
constexpr double kSlack = tolerance::kHairlineGap;

/// What is left of the pieces, which lie on one of the brush's sides, outside that side.
std::vector<Polygon> uncovered(const std::vector<Polygon>& pieces, const ZonePortalBrush& brush, Arena& scratch) {
    std::vector<Polygon> outside;
    for (Polygon piece : pieces) {
        for (const Plane& side : brush.sides) {
            const Plane loose{side.normal, side.distance + kSlack};
            const PlaneSide placement = sideOf(piece, loose);
            if (placement == PlaneSide::Front) {
                outside.push_back(piece);
                break;
            }
            if (placement == PlaneSide::Across) {
                const PolygonHalves halves = splitPolygon(piece, loose, scratch);
                outside.push_back(halves.front);
                piece = halves.back;
            }
        }
    }
    return outside;
}

/// The brushes whose sides together close the portal; none if it stays open.
std::vector<std::size_t> brushesClosing(const Portal& portal, std::span<const ZonePortalBrush> brushes) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    const Box reach = boundsOf(portal.corners).grown(kSlack);
    const auto holdsPortal = [&](const Plane& side) {
        return sideOf(portal.corners, side, tolerance::kPlaneSnap) == PlaneSide::On;
    };
    std::vector<Polygon> open{portal.corners};
    std::vector<std::size_t> closing;
    for (std::size_t index = 0; index < brushes.size(); ++index) {
        if (brushes[index].bounds.overlaps(reach) && std::ranges::any_of(brushes[index].cuttingSides, holdsPortal)) {
            open = uncovered(open, brushes[index], scratch);
            closing.push_back(index);
        }
    }
    return open.empty() ? closing : std::vector<std::size_t>();
}

bool liesWithin(const Box& cluster, const ZonePortalBrush& brush) {
    const Box reach = brush.bounds.grown(kSlack);
    return reach.contains(cluster.min) && reach.contains(cluster.max) &&
           std::ranges::all_of(brush.sides, [&](const Plane& side) { return side.height(cluster.centre()) < kSlack; });
}

/// The space inside a zone portal's brush is no zone: it joins the neighbour with the widest portal to it.
void absorbBrushInsides(const CompiledLevel& level, std::span<const Box> bounds, std::vector<const Portal*> closed,
                        Partition& zones) {
    std::vector<bool> real(bounds.size());
    for (std::int32_t cluster = 0; cluster < level.clusterCount; ++cluster) {
        if (std::ranges::none_of(level.zonePortalBrushes,
                                 [&](const ZonePortalBrush& brush) { return liesWithin(bounds[cluster], brush); })) {
            real[zones.find(cluster)] = true;
        }
    }
    std::ranges::stable_sort(closed, std::greater(), [](const Portal* portal) { return areaOf(portal->corners); });
    for (bool joined = true; joined;) {
        joined = false;
        for (const Portal* portal : closed) {
            const std::int32_t first = zones.find(portal->clusters[0]);
            const std::int32_t second = zones.find(portal->clusters[1]);
            if (real[first] != real[second]) {
                real[first] ? zones.join(first, second) : zones.join(second, first);
                joined = true;
            }
        }
    }
}

} // namespace

Partition cutAtZonePortals(const CompiledLevel& level, std::span<const Box> bounds, Diagnostics& warnings) {
    Partition zones(bounds.size());
    std::vector<const Portal*> closed;
    std::vector<std::vector<const Portal*>> closedBy(level.zonePortalBrushes.size());
    for (const Portal& portal : level.portals) {
        const std::vector<std::size_t> brushes = brushesClosing(portal, level.zonePortalBrushes);
        if (brushes.empty()) {
            zones.join(portal.clusters[0], portal.clusters[1]);
        } else {
            closed.push_back(&portal);
        }
        for (const std::size_t brush : brushes) {
            closedBy[brush].push_back(&portal);
        }
    }
    absorbBrushInsides(level, bounds, std::move(closed), zones);

    const auto separates = [&](const Portal* portal) {
        return zones.find(portal->clusters[0]) != zones.find(portal->clusters[1]);
    };
    for (std::size_t index = 0; index < closedBy.size(); ++index) {
        if (std::ranges::none_of(closedBy[index], separates)) {
            warnings.push_back({.severity = Severity::Warning,
                                .message = "this zone portal separates nothing: make it fill its opening out to "
                                           "brushes that are not detail, and close any other way round",
                                .brush = level.zonePortalBrushes[index].brush.value});
        }
    }
    return zones;
}

} // namespace trichord
