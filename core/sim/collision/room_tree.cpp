#include "core/sim/collision/room_tree.h"

namespace trichord {

RoomTree::RoomTree(const CompiledLevel& level, const Zones& rooms) {
    if (!rooms.all.empty()) {
        m_root = pack(level, rooms, level.models.front().rootNode);
    }
}

std::int32_t RoomTree::pack(const CompiledLevel& level, const Zones& rooms, std::int32_t subtree) {
    if (subtree < 0) {
        return -2 - rooms.of(level.leafs[~subtree]);
    }
    const CompiledNode& node = level.nodes[subtree];
    const std::int32_t front = pack(level, rooms, node.children[0]);
    const std::int32_t back = pack(level, rooms, node.children[1]);
    if (front == back) {
        return front;
    }
    m_nodes.push_back({level.planes[node.plane], {front, back}});
    return static_cast<std::int32_t>(m_nodes.size() - 1);
}

std::int32_t RoomTree::roomAt(const Vec3& point) const {
    std::int32_t at = m_root;
    while (at >= 0) {
        at = m_nodes[at].children[m_nodes[at].plane.height(point) >= 0 ? 0 : 1];
    }
    return -2 - at;
}

} // namespace trichord
