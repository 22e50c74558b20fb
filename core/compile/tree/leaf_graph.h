#pragma once

#include "core/compile/tree/cells.h"

#include <numeric>

namespace trichord {

/// Leafs joined by portals.
class LeafGraph {
public:
    static constexpr std::uint32_t kUnreached = ~0U;
    static constexpr std::uint32_t kSeed = kUnreached - 1;

    LeafGraph(std::size_t nodeCount, std::vector<TreePortal> portals)
        : m_portals(std::move(portals)), m_first(nodeCount + 2), m_links(2 * m_portals.size()) {
        for (const TreePortal& portal : m_portals) {
            ++m_first[portal.nodes[0] + 2];
            ++m_first[portal.nodes[1] + 2];
        }
        std::partial_sum(m_first.begin(), m_first.end(), m_first.begin());
        for (std::uint32_t index = 0; index < m_portals.size(); ++index) {
            const auto [front, back] = m_portals[index].nodes;
            m_links[m_first[front + 1]++] = {index, back};
            m_links[m_first[back + 1]++] = {index, front};
        }
    }

    [[nodiscard]] const std::vector<TreePortal>& portals() const { return m_portals; }

    /// Breadth first, wherever `passes(portal, leaf)`. For each leaf: the portal it was reached by, or a mark.
    template <typename Passes>
    [[nodiscard]] std::vector<std::uint32_t> flood(std::vector<NodeIndex> queue, const Passes& passes) const {
        std::vector<std::uint32_t> entered(m_first.size() - 2, kUnreached);
        for (const NodeIndex seed : queue) {
            entered[seed] = kSeed;
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (std::uint32_t at = m_first[queue[next]]; at < m_first[queue[next] + 1]; ++at) {
                const Link& link = m_links[at];
                if (entered[link.leaf] == kUnreached && passes(m_portals[link.portal], link.leaf)) {
                    entered[link.leaf] = link.portal;
                    queue.push_back(link.leaf);
                }
            }
        }
        return entered;
    }

private:
    struct Link {
        std::uint32_t portal;
        NodeIndex leaf;
    };

    std::vector<TreePortal> m_portals;
    std::vector<std::uint32_t> m_first;
    std::vector<Link> m_links;
};

} // namespace trichord
