#include "core/compile/zones/zone_sight.h"

#include "core/base/parallel.h"
#include "core/compile/vis/sight.h"

#include <mutex>

namespace trichord {

struct ZoneSight::State {
    explicit State(std::size_t zoneCount) : traced(zoneCount), rows(zoneCount) {}

    std::once_flag graphMade;
    std::unique_ptr<PortalGraph> graph;
    std::vector<std::once_flag> traced;
    BitMatrix rows;
};

ZoneSight::ZoneSight(const CompiledLevel& level, const Zones& zones)
    : m_level(level), m_zones(zones), m_state(std::make_unique<State>(zones.all.size())) {}

ZoneSight::~ZoneSight() = default;

std::span<const std::uint64_t> ZoneSight::rowOf(std::size_t zone) const {
    std::call_once(m_state->traced[zone], [&] {
        std::call_once(m_state->graphMade, [&] { m_state->graph = std::make_unique<PortalGraph>(m_level); });
        const PortalGraph& graph = *m_state->graph;
        const auto isInside = [&](std::size_t cluster) { return std::cmp_equal(m_zones.ofCluster[cluster], zone); };

        // Any line to another zone leaves this one by one of these gates.
        std::vector<std::uint32_t> gates;
        std::vector<std::uint64_t> seen(graph.exits.size() / 64 + 1);
        for (std::size_t cluster = 0; cluster < graph.exits.size(); ++cluster) {
            if (!isInside(cluster)) {
                continue;
            }
            setBit(seen, cluster);
            const Run exits = graph.exits[cluster];
            for (std::uint32_t gate = exits.first; gate < exits.first + exits.count; ++gate) {
                if (!isInside(graph.gates[gate].into)) {
                    gates.push_back(gate);
                }
            }
        }
        const Progress uncancelled;
        makeSightTracer(graph, uncancelled)->trace(gates, VisQuality::Full, seen);
        forEachBit(seen, [&](std::size_t cluster) { setBit(m_state->rows.row(zone), m_zones.ofCluster[cluster]); });
    });
    return m_state->rows.row(zone);
}

bool ZoneSight::sees(std::int32_t from, std::int32_t to) const {
    return from < 0 || to < 0 || from == to || (hasBit(rowOf(from), to) && hasBit(rowOf(to), from));
}

BitMatrix ZoneSight::table() const {
    BitMatrix all(m_zones.all.size());
    parallelFor(all.size(), [&](std::size_t zone) { std::ranges::copy(rowOf(zone), all.row(zone).begin()); });
    all.keepMutual();
    return all;
}

} // namespace trichord
