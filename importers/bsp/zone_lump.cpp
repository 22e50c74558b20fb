#include "importers/bsp/zone_lump.h"

#include "core/compile/zones/zone_sight.h"
#include "importers/bsp/byte_writer.h"

namespace trichord {

std::string formatZoneLump(const CompiledLevel& level) {
    constexpr int kVersion = 1;
    const Zones zones = hasAuthoredZones(level) ? findZones(level) : Zones();
    if (zones.all.empty()) {
        return {};
    }
    const std::span<const CompiledLeaf> leafs = level.models.front().leafs.of(level.leafs);
    ByteWriter out;
    out.put<std::uint32_t>(kVersion, zones.all.size(), zones.portals.size(), leafs.size());
    for (const Zone& zone : zones.all) {
        out.put<std::uint32_t>(zone.outdoor);
        out.put<float>(zone.wind.x, zone.wind.y, zone.wind.z);
        out.put<std::uint32_t>(zone.name.size());
        out.bytes += zone.name;
        out.padTo(4);
    }
    for (const ZonePortal& portal : zones.portals) {
        out.put<std::uint32_t>(portal.zones[0], portal.zones[1], portal.corners.size());
        for (const Vec3& corner : portal.corners) {
            out.put<float>(corner.x, corner.y, corner.z);
        }
    }
    for (const CompiledLeaf& leaf : leafs) {
        out.put<std::int32_t>(zones.of(leaf));
    }
    const BitMatrix table = ZoneSight(level, zones).table();
    for (std::size_t zone = 0; zone < table.size(); ++zone) {
        out.putBytes(table.row(zone).data(), (table.size() + 7) / 8);
    }
    return std::move(out.bytes);
}

} // namespace trichord
