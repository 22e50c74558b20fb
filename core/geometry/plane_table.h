#pragma once

#include "core/base/hash_index.h"
#include "core/geometry/polygon.h"

namespace trichord {

/// A plane and its facing: `id ^ 1` is the same plane turned round, and even ids face up their axis.
using PlaneId = std::uint32_t;

/// Gives faces that are meant to be coplanar exactly the same plane.
class PlaneTable {
public:
    /// A known plane that holds `face` within the snapping tolerance, or else a new one, moved onto an axis and the
    /// grid where that too is within tolerance. Add large faces first: they know their plane best.
    PlaneId snap(const Plane& plane, Polygon face);

    [[nodiscard]] Plane operator[](PlaneId id) const {
        return id % 2 == 0 ? m_planes[id / 2] : m_planes[id / 2].flipped();
    }

private:
    [[nodiscard]] std::optional<PlaneId> find(const Plane& plane, Polygon face) const;

    std::vector<Plane> m_planes;
    HashIndex m_exact;
    HashIndex m_nearby;
};

[[nodiscard]] std::uint64_t hashOf(const Plane& plane);

} // namespace trichord
