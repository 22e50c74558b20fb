#include "core/sim/navigation/nav_block.h"

namespace trichord {
namespace {

class NavBlockBuilder {
public:
    NavBlockBuilder(NavBlock& block, const NavSpace& space, double spacing)
        : m_block(block), m_space(space), m_spacing(spacing) {}

    void build(std::span<const Vec3> extraSamples) {
        m_block.nodeAt.assign(navLatticeIndex({0, 0, kNavBlockPoints}), -1);
        const NavCell& cell = m_block.cell;
        // From whole numbers, so that two blocks get the same bits for a point that they share.
        const Vec3 first = Vec3(cell[0], cell[1], cell[2]) * double{kNavBlockCells};
        for (int z = 0; z < kNavBlockPoints; ++z) {
            for (int y = 0; y < kNavBlockPoints; ++y) {
                for (int x = 0; x < kNavBlockPoints; ++x) {
                    m_block.nodeAt[navLatticeIndex({x, y, z})] =
                        addNode((first + Vec3(x, y, z)) * m_spacing + kNavLatticeShift);
                }
            }
        }
        for (const Vec3& sample : extraSamples) {
            addNode(sample);
        }
        m_loose = hubsFirst();
        while (!m_loose.empty()) {
            growRegion();
        }
    }

private:
    std::int32_t addNode(const Vec3& sample) {
        const auto place = m_space.settle(sample);
        if (!place) {
            return -1;
        }
        const CollisionLevel& level = m_space.level();
        m_samples.push_back(sample);
        m_block.nodes.push_back({*place, level.rooms().at(level.compiled(), *place)});
        return static_cast<std::int32_t>(m_block.nodes.size() - 1);
    }

    /// A good hub is away from the walls and in the midst of the block's open space.
    [[nodiscard]] std::vector<std::uint32_t> hubsFirst() const {
        const Vec3 middle = boundsOf(m_samples).centre();
        std::vector<std::tuple<bool, double, std::uint32_t>> ranked;
        for (std::uint32_t node = 0; node < m_samples.size(); ++node) {
            const Vec3& position = m_block.nodes[node].position;
            ranked.emplace_back(position != m_samples[node], glm::distance(position, middle), node);
        }
        std::ranges::sort(ranked);
        std::vector<std::uint32_t> order(ranked.size());
        std::ranges::transform(ranked, order.begin(), [](const auto& entry) { return std::get<2>(entry); });
        return order;
    }

    [[nodiscard]] bool adjacent(std::uint32_t first, std::uint32_t second) const {
        const Vec3 apart = glm::abs(m_samples[first] - m_samples[second]);
        return std::max({apart.x, apart.y, apart.z}) < m_spacing * 1.01;
    }

    bool attach(std::uint32_t parent, std::uint32_t child) {
        NavNode& node = m_block.nodes[child];
        const auto first = static_cast<std::uint32_t>(m_block.corners.size());
        if (!m_space.slidesTo(m_block.nodes[parent].position, node.position, m_block.corners)) {
            return false;
        }
        node.region = m_block.nodes[parent].region;
        node.parent = parent;
        node.corners = {first, static_cast<std::uint32_t>(m_block.corners.size()) - first};
        return true;
    }

    /// Breadth first from the best hub that is left.
    void growRegion() {
        const std::uint32_t hub = m_loose.front();
        m_loose.erase(m_loose.begin());
        m_block.nodes[hub].region = static_cast<std::uint32_t>(m_block.regions.size());
        m_block.nodes[hub].parent = hub;
        NavRegion region{&m_block, hub};
        std::vector<std::uint32_t> members{hub};
        for (std::size_t next = 0; next < members.size(); ++next) {
            const std::uint32_t parent = members[next];
            const auto sameRoom = [&](std::uint32_t other) {
                return m_block.nodes[other].room == m_block.nodes[parent].room;
            };
            if (std::ranges::none_of(region.roomNodes, sameRoom)) {
                region.roomNodes.push_back(parent);
            }
            std::size_t kept = 0;
            for (const std::uint32_t child : m_loose) {
                if (adjacent(parent, child) && attach(parent, child)) {
                    members.push_back(child);
                } else {
                    m_loose[kept++] = child;
                }
            }
            m_loose.resize(kept);
        }
        m_block.regions.push_back(std::move(region));
    }

    NavBlock& m_block;
    const NavSpace& m_space;
    double m_spacing;
    /// Where each node was before it was pushed clear.
    std::vector<Vec3> m_samples;
    /// The nodes that are in no region yet.
    std::vector<std::uint32_t> m_loose;
};

std::vector<std::uint32_t> chainToHub(const NavBlock& block, std::uint32_t node) {
    std::vector<std::uint32_t> chain{node};
    while (block.nodes[chain.back()].parent != chain.back()) {
        chain.push_back(block.nodes[chain.back()].parent);
    }
    return chain;
}

} // namespace

Box navBlockBounds(const NavCell& cell, double spacing) {
    const double side = spacing * kNavBlockCells;
    const Vec3 low = Vec3(cell[0], cell[1], cell[2]) * side + kNavLatticeShift;
    return {low, low + side};
}

void buildNavBlock(NavBlock& block, const NavSpace& space, double spacing, std::span<const Vec3> extraSamples) {
    NavBlockBuilder(block, space, spacing).build(extraSamples);
}

void appendWayWithin(const NavBlock& block, std::uint32_t from, std::uint32_t to, std::vector<Vec3>& points) {
    std::vector<std::uint32_t> up = chainToHub(block, from);
    std::vector<std::uint32_t> down = chainToHub(block, to);
    while (!up.empty() && !down.empty() && up.back() == down.back()) {
        up.pop_back();
        down.pop_back();
    }
    for (const std::uint32_t index : up) {
        const NavNode& node = block.nodes[index];
        const std::span<const Vec3> corners = node.corners.of(block.corners);
        points.insert(points.end(), corners.rbegin(), corners.rend());
        points.push_back(block.nodes[node.parent].position);
    }
    std::ranges::reverse(down);
    for (const std::uint32_t index : down) {
        const NavNode& node = block.nodes[index];
        const std::span<const Vec3> corners = node.corners.of(block.corners);
        points.insert(points.end(), corners.begin(), corners.end());
        points.push_back(node.position);
    }
}

} // namespace trichord
