#include "core/compile/zones/zones.h"

#include "core/base/text.h"
#include "core/compile/material.h"
#include "core/compile/zones/partition.h"

#include <fmt/format.h>

namespace trichord {
namespace {

bool isZoneInfo(const Entity& entity) {
    return equalsIgnoringCase(entity.classname(), "zone_info");
}

/// Empty for a cluster inside sky.
std::vector<Box> clusterBounds(const CompiledLevel& level) {
    std::vector<Box> bounds(level.clusterCount);
    for (const CompiledLeaf& leaf : level.models.front().leafs.of(level.leafs)) {
        if (isOpen(leaf.contents)) {
            bounds[leaf.cluster].add(leaf.bounds);
        }
    }
    for (const Portal& portal : level.portals) {
        for (const std::int32_t cluster : portal.clusters) {
            bounds[cluster].add(boundsOf(portal.corners));
        }
    }
    return bounds;
}

void numberZones(const CompiledLevel& level, std::span<const Box> bounds, Partition partition, Zones& zones) {
    zones.ofCluster.assign(bounds.size(), -1);
    for (std::int32_t cluster = 0; cluster < level.clusterCount; ++cluster) {
        if (bounds[cluster].empty()) {
            continue;
        }
        std::int32_t& number = zones.ofCluster[partition.find(cluster)];
        if (number < 0) {
            number = static_cast<std::int32_t>(zones.all.size());
            zones.all.emplace_back();
        }
        zones.ofCluster[cluster] = number;
        zones.all[number].bounds.add(bounds[cluster]);
    }
    for (const Portal& portal : level.portals) {
        const std::array sides{zones.ofCluster[portal.clusters[0]], zones.ofCluster[portal.clusters[1]]};
        if (sides[0] != sides[1]) {
            zones.portals.push_back({sides, portal.corners});
        }
    }
}

void markOpenToSky(const CompiledLevel& level, Zones& zones) {
    std::vector<bool> isSky;
    isSky.reserve(level.textureNames.size());
    for (const std::string& name : level.textureNames) {
        isSky.push_back(roleOfTexture(name) == TextureRole::Sky);
    }
    for (const CompiledLeaf& leaf : level.models.front().leafs.of(level.leafs)) {
        for (const std::uint32_t face : leaf.faces.of(level.leafFaces)) {
            if (isSky[level.surfaces[level.faces[face].surface].texture] && zones.of(leaf) >= 0) {
                zones.all[zones.of(leaf)].outdoor = true;
            }
        }
    }
}

void applyZoneInfos(const CompiledLevel& level, Zones& zones) {
    std::vector<bool> described(zones.all.size());
    for (const auto& entry : level.entities) {
        const Entity& entity = entry.second;
        if (!isZoneInfo(entity)) {
            continue;
        }
        const auto warn = [&](std::string message) {
            zones.warnings.push_back({Severity::Warning, std::move(message), {}, entry.first.value});
        };
        const std::int32_t number = zones.at(level, entity.vector("origin").value_or(Vec3(0)));
        if (number < 0) {
            warn("this zone_info is in no zone, so it does nothing; move it into open space");
            continue;
        }
        if (described[number]) {
            warn("this zone_info is ignored, because an earlier one is in the same zone; put a zone portal between "
                 "them");
            continue;
        }
        described[number] = true;
        Zone& zone = zones.all[number];
        zone.name = entity.get("name");
        if (const std::string outdoor = lowercase(trimmed(entity.get("outdoor"))); outdoor == "0" || outdoor == "1") {
            zone.outdoor = outdoor == "1";
        } else if (!outdoor.empty() && outdoor != "auto") {
            warn(fmt::format("outdoor is \"{}\"; it must be 1, 0 or auto", entity.get("outdoor")));
        }
        if (const std::optional<Vec3> wind = entity.vector("wind")) {
            zone.wind = *wind;
        } else if (!entity.get("wind").empty()) {
            warn(fmt::format("wind \"{}\" is not three numbers", entity.get("wind")));
        }
    }
}

} // namespace

bool hasAuthoredZones(const CompiledLevel& level) {
    return !level.zonePortalBrushes.empty() ||
           std::ranges::any_of(level.entities, [](const auto& entry) { return isZoneInfo(entry.second); });
}

Zones findZones(const CompiledLevel& level) {
    Zones zones;
    if (level.verdict != Verdict::Sealed) {
        return zones;
    }
    const std::vector<Box> bounds = clusterBounds(level);
    numberZones(level, bounds,
                level.zonePortalBrushes.empty() ? cutAtConstrictions(level, bounds)
                                                : cutAtZonePortals(level, bounds, zones.warnings),
                zones);
    markOpenToSky(level, zones);
    applyZoneInfos(level, zones);
    return zones;
}

} // namespace trichord
