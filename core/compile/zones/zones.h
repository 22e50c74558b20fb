#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

struct Zone {
    /// From its `zone_info`, or empty.
    std::string name;
    bool outdoor = false;
    /// In Descent 3's units: a ship drifts at 16 times this.
    Vec3 wind{0};
    Box bounds;

    bool operator==(const Zone&) const = default;
};

/// One convex piece of an opening between two zones, counter-clockwise as seen from the first.
struct ZonePortal {
    std::array<std::int32_t, 2> zones{};
    std::vector<Vec3> corners;

    bool operator==(const ZonePortal&) const = default;
};

/// A level cut into Descent's rooms, or Forsaken's groups. There are none unless the level is sealed.
struct Zones {
    std::vector<Zone> all;
    std::vector<ZonePortal> portals;
    /// For each cluster; -1 inside sky.
    std::vector<std::int32_t> ofCluster;
    /// Each has a `brush` or an `entity`, but no place. Compiling a level reports them.
    Diagnostics warnings;

    [[nodiscard]] std::int32_t of(const CompiledLeaf& leaf) const {
        return leaf.cluster < 0 || all.empty() ? -1 : ofCluster[leaf.cluster];
    }
    /// -1 outside every zone.
    [[nodiscard]] std::int32_t at(const CompiledLevel& level, const Vec3& point) const {
        return all.empty() ? -1 : of(level.leafAt(point));
    }

    bool operator==(const Zones&) const = default;
};

/// Whether the level has a zone portal or a `zone_info`.
[[nodiscard]] bool hasAuthoredZones(const CompiledLevel& level);

/// Cuts the level at its zone portals or, if it has none, where it narrows.
[[nodiscard]] Zones findZones(const CompiledLevel& level);

} // namespace trichord
