#include "core/compile/zones/partition.h"
#include "core/geometry/polygon.h"

#include <queue>

#include <map>
#include <utility>

// Neighbours merge, the most open pair first, until only constrictions are left between them.
namespace trichord {
namespace {

/// An opening is a constriction if it is less than this share of a side of a cube as big as the smaller room.
constexpr double kConstriction = 0.55;
/// In cubic units. Anything smaller is part of a neighbour.
constexpr double kSmallestRoom = 192.0 * 192 * 96;

class Merger {
public:
    Merger(const CompiledLevel& level, std::span<const Box> bounds) : m_rooms(bounds.size()), m_sets(bounds.size()) {
        for (std::size_t cluster = 0; cluster < bounds.size(); ++cluster) {
            const Vec3 size = bounds[cluster].empty() ? Vec3(1) : glm::max(bounds[cluster].size(), 1.0);
            m_rooms[cluster].volume = size.x * size.y * size.z;
        }
        for (const Portal& portal : level.portals) {
            const auto [first, second] = portal.clusters;
            m_rooms[second].openings[first] = m_rooms[first].openings[second] += areaOf(portal.corners);
        }
        for (std::int32_t room = 0; room < level.clusterCount; ++room) {
            for (const auto& [other, area] : m_rooms[room].openings) {
                if (room < other) {
                    propose(room, other);
                }
            }
        }
    }

    Partition run() && {
        while (!m_queue.empty()) {
            const auto [promised, first, second] = m_queue.top();
            m_queue.pop();
            if (!m_rooms[first].openings.contains(second)) {
                continue;
            }
            if (opennessOf(first, second) < promised) {
                propose(first, second);
            } else if (m_rooms[first].openings.size() >= m_rooms[second].openings.size()) {
                merge(first, second);
            } else {
                merge(second, first);
            }
        }
        return std::move(m_sets);
    }

private:
    struct Room {
        double volume = 0;
        /// The area open to each neighbour.
        std::map<std::int32_t, double> openings;
    };

    /// The cube of the share, which needs no root and so rounds alike everywhere; 0 if they are to stay apart.
    [[nodiscard]] double opennessOf(std::int32_t first, std::int32_t second) const {
        const double area = m_rooms[first].openings.at(second);
        const double volume = std::min(m_rooms[first].volume, m_rooms[second].volume);
        const double openness = area * area * area / (volume * volume);
        return volume < kSmallestRoom || openness >= kConstriction * kConstriction * kConstriction ? openness : 0;
    }

    void propose(std::int32_t first, std::int32_t second) {
        if (const double openness = opennessOf(first, second); openness > 0) {
            m_queue.emplace(openness, first, second);
        }
    }

    void merge(std::int32_t kept, std::int32_t added) {
        m_sets.join(kept, added);
        Room& room = m_rooms[kept];
        room.volume += m_rooms[added].volume;
        for (const auto& [other, area] : std::exchange(m_rooms[added].openings, {})) {
            m_rooms[other].openings.erase(added);
            if (other != kept) {
                m_rooms[other].openings[kept] = room.openings[other] += area;
                propose(kept, other);
            }
        }
    }

    std::vector<Room> m_rooms;
    Partition m_sets;
    /// Growth only makes a room's other openings count for less, so an entry never promises too little.
    std::priority_queue<std::tuple<double, std::int32_t, std::int32_t>> m_queue;
};

} // namespace

Partition cutAtConstrictions(const CompiledLevel& level, std::span<const Box> bounds) {
    return Merger(level, bounds).run();
}

} // namespace trichord
