#pragma once

#include "core/compile/vis/outline_math.h"
#include "core/compile/vis/sight.h"

// A beam is the lines through part of the source and part of one gate. Following every chain of gates would take
// exponential time, so gates are taken in the order in which lines meet them, and the beams that have arrived at a
// gate go on as one.
namespace trichord::TRICHORD_LANES {

class BeamTracer final : public SightTracer {
public:
    BeamTracer(const PortalGraph& graph, const Progress& progress)
        : m_graph(graph), m_progress(progress), m_margin(graph.margin), m_clusters(graph.exits.size()),
          m_ways(graph.gates.size() + 1), m_order(graph.gates.size()), m_path(graph.gates.size()) {}

    void trace(std::span<const std::uint32_t> gates, VisQuality quality, std::span<std::uint64_t> seen) override {
        m_seen = seen;
        for (const std::uint32_t gate : gates) {
            setBit(seen, m_graph.gates[gate].into);
        }
        while (!gates.empty()) {
            m_progress.throwIfCancelled();
            const std::span<const std::uint32_t> members = gates.first(chooseSource(gates));
            gates = gates.subspan(members.size());
            findWays(members);
            if (quality == VisQuality::Full) {
                sendBeams(members);
                continue;
            }
            for (std::uint32_t place = 0; place < m_orderCount; ++place) {
                setBit(seen, m_ways[m_order[place]].into);
            }
        }
    }

private:
    static constexpr std::uint32_t kNone = ~0U;
    /// With this many beams, a gate gives up on them and passes all that the source could send.
    static constexpr std::uint32_t kMostBeams = 6;
    /// Gates make one source if their hull has at most this many times their area.
    static constexpr float kLoosestSource = 1.25F;

    /// A gate that faces away from the source.
    struct Way {
        std::uint32_t gate;
        std::uint32_t into;
        std::uint32_t exitSide;
        std::uint32_t entrySide;
        /// In `m_order`.
        std::uint32_t place;
        std::uint32_t newestBeam;
        std::uint8_t beamCount;
        bool found;
        /// It may lead to a cluster that has not been seen.
        bool useful;
        /// No beam could add to those that it has.
        bool saturated;
    };

    struct ClusterWays {
        /// The number of the source that `ways` is for.
        std::uint32_t source = 0;
        /// In `m_ways`.
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    struct Beam {
        Outline source;
        Outline window;
        /// At the same gate.
        std::uint32_t older;
        bool sent;
    };

    struct Step {
        std::uint32_t way;
        std::uint32_t next;
        std::uint32_t end;
    };

    /// Takes as the source as many of the first gates as make up one nearly convex opening.
    std::size_t chooseSource(std::span<const std::uint32_t> gates) {
        const Gate& first = m_graph.gates[gates.front()];
        m_source = first.outline;
        m_plane = first.plane;
        Outline hull = m_source;
        float area = areaOf(hull, m_plane);
        std::size_t count = 1;
        for (std::size_t next = 1; next < gates.size(); ++next) {
            const Gate& gate = m_graph.gates[gates[next]];
            if (gate.exitSide != first.exitSide || !enclose(hull, gate.outline, m_plane, m_margin)) {
                break;
            }
            area += areaOf(gate.outline, m_plane);
            if (areaOf(hull, m_plane) <= kLoosestSource * area) {
                m_source = hull;
                count = next + 1;
            }
        }
        ++m_sourceNumber;
        return count;
    }

    [[nodiscard]] bool facesAway(const Gate& gate) const {
        const Lanes ahead = heightsOver(m_plane, gate.outline);
        const Lanes behind = heightsOver(gate.plane, m_source);
        const Lanes margin = lanesOf(m_margin);
        const Lanes below = lanesOf(-m_margin);
        if (whereLess(margin, ahead) != 0 && whereLess(behind, below) != 0) {
            return true;
        }
        // The far side of a cluster that is thinner than the margin.
        const auto& [x, y, z] = gate.plane.normal;
        return x * m_plane.normal[0] + y * m_plane.normal[1] + z * m_plane.normal[2] > 0.99F &&
               (whereLess(ahead, below) == 0 || whereLess(margin, behind) == 0) && whereLess(below, ahead) != 0 &&
               whereLess(behind, margin) != 0;
    }

    const ClusterWays& waysOutOf(std::uint32_t cluster) {
        ClusterWays& ways = m_clusters[cluster];
        if (ways.source != m_sourceNumber) {
            ways = {m_sourceNumber, m_wayCount};
            const Run exits = m_graph.exits[cluster];
            for (std::uint32_t index = exits.first; index < exits.first + exits.count; ++index) {
                const Gate& gate = m_graph.gates[index];
                m_ways[m_wayCount] = {index, gate.into, gate.exitSide, gate.entrySide, kNone,
                                      kNone, 0,         false,         true,           false};
                m_wayCount += facesAway(gate) ? 1 : 0;
            }
            ways.end = m_wayCount;
        }
        return ways;
    }

    /// Fills `m_order` depth first, so that a way comes after those that it leads to, except round a loop.
    void findWays(std::span<const std::uint32_t> members) {
        m_wayCount = m_orderCount = 0;
        for (const std::uint32_t member : members) {
            const Gate& gate = m_graph.gates[member];
            const ClusterWays ways = waysOutOf(gate.into);
            for (std::uint32_t way = ways.begin; way < ways.end; ++way) {
                if (!m_ways[way].found && m_ways[way].exitSide != gate.entrySide) {
                    explore(way);
                }
            }
        }
    }

    void explore(std::uint32_t start) {
        std::size_t depth = 0;
        const auto enter = [&](std::uint32_t way) {
            m_ways[way].found = true;
            const ClusterWays& onward = waysOutOf(m_ways[way].into);
            m_path[depth++] = {way, onward.begin, onward.end};
        };
        enter(start);
        while (depth > 0) {
            Step& step = m_path[depth - 1];
            Way& way = m_ways[step.way];
            while (step.next < step.end && (m_ways[step.next].found || m_ways[step.next].exitSide == way.entrySide)) {
                ++step.next;
            }
            if (step.next < step.end) {
                enter(step.next++);
                continue;
            }
            bool useful = !hasBit(m_seen, way.into);
            for (std::uint32_t next = m_clusters[way.into].begin; next < step.end && !useful; ++next) {
                useful = m_ways[next].useful && m_ways[next].exitSide != way.entrySide;
            }
            way.useful = useful;
            way.place = m_orderCount;
            m_order[m_orderCount++] = step.way;
            --depth;
        }
    }

    void sendBeams(std::span<const std::uint32_t> members) {
        m_beamCount = 0;
        m_waiting.assign(m_orderCount / 64 + 1, 0);
        m_waitingEnd = 0;
        for (const std::uint32_t member : members) {
            const Gate& gate = m_graph.gates[member];
            for (std::uint32_t next = m_clusters[gate.into].begin; next < m_clusters[gate.into].end; ++next) {
                if (Way& way = m_ways[next]; isOpen(way, gate.entrySide)) {
                    arrive(way, gate.outline, m_graph.gates[way.gate].outline);
                }
            }
        }
        while (m_waitingEnd > 0) {
            std::uint64_t& word = m_waiting[m_waitingEnd - 1];
            if (word == 0) {
                --m_waitingEnd;
                continue;
            }
            const int bit = 63 - std::countl_zero(word);
            word ^= std::uint64_t{1} << bit;
            const Way& way = m_ways[m_order[(m_waitingEnd - 1) * 64 + bit]];
            for (std::uint32_t at = way.newestBeam; at != kNone && !m_beams[at].sent; at = m_beams[at].older) {
                m_beams[at].sent = true;
                send(way, m_beams[at].source, m_beams[at].window);
            }
        }
    }

    [[nodiscard]] static bool isOpen(const Way& way, std::uint32_t entrySide) {
        return way.useful && !way.saturated && way.exitSide != entrySide;
    }

    /// The outlines are copies, since arrivals move the beams.
    void send(const Way& from, Outline source, Outline window) {
        const ClusterWays onward = m_clusters[from.into];
        std::uint32_t next = onward.begin;
        while (next < onward.end && !isOpen(m_ways[next], from.entrySide)) {
            ++next;
        }
        if (next == onward.end) {
            return;
        }
        const SightPlane& plane = m_graph.gates[from.gate].plane;
        // What lies wholly within the margin stays, for the sake of thin clusters.
        cut(source, lanesOf(0.0F) - heightsOver(plane, source), m_margin);
        cut(window, heightsOver(m_plane, window), m_margin);
        const Penumbra ahead(source, m_plane, window, plane, 1, m_margin);
        for (; next < onward.end; ++next) {
            Way& way = m_ways[next];
            const Gate& gate = m_graph.gates[way.gate];
            Outline target;
            if (!isOpen(way, from.entrySide) || !ahead.reach(gate.outline, target)) {
                continue;
            }
            Outline origin;
            if (Penumbra(target, gate.plane, window, plane, -1, m_margin).reach(source, origin)) {
                arrive(way, origin, target);
            }
        }
    }

    void arrive(Way& way, const Outline& source, const Outline& window) {
        setBit(m_seen, way.into);
        const Gate& gate = m_graph.gates[way.gate];
        for (std::uint32_t at = way.newestBeam; at != kNone; at = m_beams[at].older) {
            Beam& beam = m_beams[at];
            if (beam.sent ? covers(beam.window, window, gate.plane, m_margin) &&
                                covers(beam.source, source, m_plane, m_margin)
                          : enclose(beam.window, window, gate.plane, m_margin) &&
                                enclose(beam.source, source, m_plane, m_margin)) {
                return;
            }
        }
        if (m_beamCount == m_beams.size()) {
            m_beams.resize(2 * m_beams.size() + 64);
        }
        way.saturated = ++way.beamCount == kMostBeams;
        Beam& beam = m_beams[m_beamCount];
        beam.source = way.saturated ? m_source : source;
        beam.window = way.saturated ? gate.outline : window;
        beam.older = way.saturated ? kNone : way.newestBeam;
        beam.sent = false;
        way.newestBeam = m_beamCount++;
        setBit(m_waiting, way.place);
        m_waitingEnd = std::max(m_waitingEnd, way.place / 64 + 1);
    }

    const PortalGraph& m_graph;
    const Progress& m_progress;
    float m_margin;
    std::span<std::uint64_t> m_seen;

    Outline m_source{};
    SightPlane m_plane{};
    std::uint32_t m_sourceNumber = 0;

    std::vector<ClusterWays> m_clusters;
    std::vector<Way> m_ways;
    std::uint32_t m_wayCount = 0;
    std::vector<std::uint32_t> m_order;
    std::uint32_t m_orderCount = 0;
    std::vector<Step> m_path;

    std::vector<Beam> m_beams;
    std::uint32_t m_beamCount = 0;
    /// A bit for each place in `m_order` that has beams to send; none is in a word from `m_waitingEnd` on.
    std::vector<std::uint64_t> m_waiting;
    std::uint32_t m_waitingEnd = 0;
};

} // namespace trichord::TRICHORD_LANES
