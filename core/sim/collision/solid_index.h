#pragma once

#include "core/base/function_ref.h"
#include "core/sim/collision/box_tree.h"
#include "core/sim/collision/collision_level.h"
#include "core/sim/collision/free_space.h"

namespace trichord {

/// Finds the brushes near a segment. One that can move is filed under all the space that it can reach, so the index
/// never changes.
class SolidIndex {
public:
    using Placements = std::span<const CollisionLevel::Placement>;

    /// A brush as a ray needs it: its bounds, and those of its sides that are not sides of the bounds.
    struct alignas(64) Piece {
        Box bounds;
        std::uint32_t firstSlope = 0;
        std::uint32_t brush = 0;
        std::uint32_t model = 0;
        std::uint16_t slopes = 0;
        /// A bit for each `Mover` that it stops.
        std::uint8_t stops = 0;
        bool movable = false;
    };

    /// The level must outlive it. With `portable`, it uses no instructions that only some processors have; the answers
    /// are the same.
    SolidIndex(const CompiledLevel& level, const MachinePlan& machines, bool portable = false);

    [[nodiscard]] std::optional<Contact> ray(const Vec3& from, const Vec3& delta, Mover mover,
                                             Placements placements) const;
    [[nodiscard]] bool blocks(const Vec3& from, const Vec3& delta, Placements placements) const;
    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover,
                                               Placements placements) const;
    /// Visits at least the pieces that stop the mover within `margin` of the segment, each with the segment's start
    /// as it would be if the piece had not moved.
    void forEachNear(const Vec3& from, const Vec3& delta, double margin, Mover mover, Placements placements,
                     FunctionRef<void(const Piece&, const Vec3&)> visit) const;

private:
    /// The queries themselves, for one set of instructions.
    template <typename Lanes>
    struct Search;

    void add(const CollisionBrush& brush, bool movable);

    const CompiledLevel& m_level;
    std::vector<Piece> m_pieces;
    std::vector<Plane> m_slopes;
    BoxTree m_tree;
    FreeSpace m_freeSpace;
    bool m_avx2 = false;
};

} // namespace trichord
