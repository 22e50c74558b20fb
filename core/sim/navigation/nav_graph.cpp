#include "core/sim/navigation/nav_graph.h"

#include "core/geometry/polygon.h"
#include "core/sim/navigation/nav_block.h"
#include "core/sim/navigation/nav_cache.h"

namespace trichord {
namespace {

/// In level units. Small bodies would otherwise need a vast lattice.
constexpr double kFinestSpacing = 32;
constexpr std::size_t kMostGraphs = 48;
constexpr std::size_t kMostAnchorTries = 12;

NavCell cellAround(const Vec3& point, double spacing) {
    const Vec3 cell = glm::clamp(glm::floor((point - kNavLatticeShift) / (spacing * kNavBlockCells)), -1e6, 1e6);
    return {static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y), static_cast<std::int32_t>(cell.z)};
}

void surveyLevel(NavGraph::Blocks& blocks, const CompiledLevel& level, double spacing) {
    for (const CollisionBrush& brush : level.collisionBrushes) {
        blocks.bounds.add(brush.bounds.grown(2 * spacing));
    }
    // The lattice has a point in any opening that a square of its spacing fits in, but can miss a round one.
    const double square = blocks.radius * blocks.radius;
    for (const Portal& portal : level.portals) {
        if (const double area = areaOf(portal.corners); area > 2 * square && area < 3 * spacing * spacing) {
            const Vec3 centre = centreOf(portal.corners);
            blocks.portalCentres[cellAround(centre, spacing)].push_back(centre);
        }
    }
}

/// Keeps the shortest link to each region.
void offerLink(std::vector<NavLink>& links, const NavLink& link) {
    const auto known = std::ranges::find(links, link.to, &NavLink::to);
    if (known == links.end()) {
        links.push_back(link);
    } else if (link.length < known->length) {
        *known = link;
    }
}

void linkAcrossFace(const NavBlock& block, const NavBlock& other, std::size_t axis, bool upper) {
    for (int at = 0; at < kNavBlockPoints * kNavBlockPoints; ++at) {
        NavCell here{};
        here[(axis + 1) % 3] = at % kNavBlockPoints;
        here[(axis + 2) % 3] = at / kNavBlockPoints;
        NavCell there = here;
        (upper ? here : there)[axis] = kNavBlockCells;
        const std::int32_t exit = block.nodeAt[navLatticeIndex(here)];
        const std::int32_t entry = other.nodeAt[navLatticeIndex(there)];
        if (exit >= 0 && entry >= 0) {
            const NavNode& node = block.nodes[exit];
            const NavRegion& to = other.regions[other.nodes[entry].region];
            offerLink(block.links[node.region],
                      {&to, static_cast<std::uint32_t>(exit), static_cast<std::uint32_t>(entry),
                       glm::distance(block.regions[node.region].centre(), node.position) +
                           glm::distance(node.position, to.centre())});
        }
    }
}

} // namespace

std::shared_ptr<NavGraph::Blocks> NavCache::blocksFor(const NavSpace& space) {
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find_if(m_graphs, [&](const auto& blocks) {
        return blocks->radius == space.radius() && blocks->barriers == space.barriers();
    });
    if (found != m_graphs.end()) {
        std::rotate(found, found + 1, m_graphs.end());
        return m_graphs.back();
    }
    if (m_graphs.size() == kMostGraphs) {
        m_graphs.erase(m_graphs.begin());
    }
    const auto& blocks = m_graphs.emplace_back(std::make_shared<NavGraph::Blocks>());
    blocks->radius = space.radius();
    blocks->barriers = space.barriers();
    return blocks;
}

NavGraph::NavGraph(NavSpace space)
    : m_space(std::move(space)), m_spacing(std::max(kFinestSpacing, 2 * m_space.radius())),
      m_blocks(m_space.level().navigation().blocksFor(m_space)) {
    std::call_once(m_blocks->surveyed, [&] { surveyLevel(*m_blocks, m_space.level().compiled(), m_spacing); });
}

const NavBlock* NavGraph::blockAt(const NavCell& cell) const {
    if (!m_blocks->bounds.overlaps(navBlockBounds(cell, m_spacing))) {
        return nullptr;
    }
    NavBlock* block = nullptr;
    {
        const std::scoped_lock lock(m_blocks->mutex);
        block = &m_blocks->all[cell];
    }
    std::call_once(block->built, [&] {
        block->cell = cell;
        const auto centres = m_blocks->portalCentres.find(cell);
        buildNavBlock(*block, m_space, m_spacing,
                      centres != m_blocks->portalCentres.end() ? centres->second : std::span<const Vec3>());
    });
    return block;
}

const NavBlock* NavGraph::blockAround(const Vec3& point) const {
    return blockAt(cellAround(point, m_spacing));
}

void NavGraph::link(const NavBlock& block) const {
    block.links.resize(block.regions.size());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const bool upper : {false, true}) {
            NavCell cell = block.cell;
            cell[axis] += upper ? 1 : -1;
            if (const NavBlock* other = blockAt(cell)) {
                linkAcrossFace(block, *other, axis, upper);
            }
        }
    }
}

std::span<const NavLink> NavGraph::linksOf(const NavRegion& region) const {
    const NavBlock& block = *region.block;
    std::call_once(block.linked, [&] { link(block); });
    return block.links[region.node(region.hub).region];
}

std::vector<NavAnchor> NavGraph::anchorsOf(const Vec3& point) const {
    const NavBlock* block = blockAround(point);
    if (block == nullptr) {
        return {};
    }
    std::vector<std::pair<double, std::uint32_t>> nearest;
    for (std::uint32_t node = 0; node < block->nodes.size(); ++node) {
        const Vec3 apart = block->nodes[node].position - point;
        if (const double squared = glm::dot(apart, apart); squared < 9 * m_spacing * m_spacing) {
            nearest.emplace_back(squared, node);
        }
    }
    std::ranges::sort(nearest);
    std::vector<NavAnchor> anchors;
    for (std::size_t tried = 0; tried < nearest.size() && (anchors.empty() || tried < kMostAnchorTries); ++tried) {
        const std::uint32_t node = nearest[tried].second;
        NavAnchor anchor{&block->regions[block->nodes[node].region], node};
        if (std::ranges::find(anchors, anchor.region, &NavAnchor::region) == anchors.end() &&
            m_space.slidesTo(point, block->nodes[node].position, anchor.corners)) {
            anchors.push_back(std::move(anchor));
        }
    }
    return anchors;
}

} // namespace trichord
