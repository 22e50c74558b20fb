#pragma once

#include "core/compile/zones/zones.h"

namespace trichord {

/// The world's BSP tree, packed for finding rooms, which every homing shot does in every step.
class RoomTree {
public:
    RoomTree(const CompiledLevel& level, const Zones& rooms);

    /// The same as `Zones::at`.
    [[nodiscard]] std::int32_t roomAt(const Vec3& point) const;

private:
    struct Node {
        Plane plane;
        /// Front, then back: a node's index, or -2 less a room's, so that -1 is no room.
        std::array<std::int32_t, 2> children{};
    };

    /// Returns what stands for the subtree, which is one leaf if it is all one room.
    std::int32_t pack(const CompiledLevel& level, const Zones& rooms, std::int32_t subtree);

    std::vector<Node> m_nodes;
    std::int32_t m_root = -1;
};

} // namespace trichord
