#pragma once

#include "core/base/function_ref.h"
#include "core/geometry/vec.h"
#include "core/sim/actor_id.h"

#include <optional>
#include <vector>

namespace trichord {

/// A broad phase. Each axis is cut into slabs, and each slab has a bit for every sphere that starts by it and for every
/// one that ends from it. Six such sets, and-ed, give the spheres in a box of any size, once each and in order.
class SphereIndex {
public:
    void clear();
    /// A sphere added after `build` is found too, by a plain search.
    void add(ActorId id, std::int64_t team, const Vec3& centre, double radius) {
        m_spheres.push_back({centre, radius, id, team});
    }
    void build();

    /// Visits the spheres within `radius` of a segment, in the order that they were added.
    void along(const Vec3& from, const Vec3& delta, double radius, FunctionRef<void(ActorId)> visit,
               std::optional<std::int64_t> exceptTeam = std::nullopt) const;
    [[nodiscard]] bool empty() const { return m_spheres.empty(); }

private:
    struct Sphere {
        Vec3 centre{0};
        double radius = 0;
        ActorId id;
        std::int64_t team = 0;
    };

    [[nodiscard]] std::size_t slabOf(int axis, double coordinate) const;
    [[nodiscard]] std::size_t setAt(int axis, bool ending, std::size_t slab) const;

    std::vector<Sphere> m_spheres;
    /// How many of them the sets cover.
    std::size_t m_built = 0;
    std::size_t m_words = 0;
    Vec3 m_low{0};
    Vec3 m_slabsPerUnit{0};
    std::vector<std::uint64_t> m_sets;
};

} // namespace trichord
