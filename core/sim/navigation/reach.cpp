#include "core/sim/navigation/reach.h"

#include "core/base/parallel.h"
#include "core/sim/navigation/nav_block.h"

namespace trichord {

void Reach::note(const NavRegion& region) {
    if (!m_known.insert(&region).second) {
        return;
    }
    m_regions.push_back(&region);
    for (const std::uint32_t first : region.roomNodes) {
        m_rooms.insert(region.node(first).room);
        for (const std::uint32_t second : region.roomNodes) {
            m_crossings.emplace(region.node(first).room, region.node(second).room);
        }
    }
}

void Reach::flood(const Vec3& from, const Progress& progress) {
    std::size_t done = m_regions.size();
    const NavSpace& space = m_graph.space();
    if (const auto start = space.level().clearPlaceNear(from, space.radius(), Mover::Body)) {
        for (const NavAnchor& anchor : m_graph.anchorsOf(*start)) {
            note(*anchor.region);
        }
    }
    while (done < m_regions.size() && !gaveUp()) {
        const std::size_t end = m_regions.size();
        // Blocks are built as they are linked, which is nearly all of the work.
        parallelFor(end - done, [&](std::size_t index) {
            progress.throwIfCancelled();
            static_cast<void>(m_graph.linksOf(*m_regions[done + index]));
        });
        for (; done < end; ++done) {
            for (const NavLink& link : m_graph.linksOf(*m_regions[done])) {
                note(*link.to);
            }
        }
    }
}

bool Reach::crosses(std::int32_t first, std::int32_t second) const {
    return m_crossings.contains({first, second});
}

bool Reach::comesNear(const Box& box, double margin) const {
    const NavSpace& space = m_graph.space();
    const Box around = box.grown(margin + 2 * m_graph.spacing());
    const auto touchesFrom = [&](const Vec3& place) {
        // It heads for the box, and slides once on what stops it.
        Vec3 at = place;
        Vec3 move = glm::clamp(at, box.min, box.max) - at;
        for (int pass = 0; pass < 2; ++pass) {
            const auto contact = space.level().sweep(at, move, space.radius(), Mover::Body);
            at += move * (contact ? contact->fraction : 1);
            move = glm::clamp(at, box.min, box.max) - at;
            if (glm::length(move) <= margin && space.level().lineIsClear(at, at + move * 0.99)) {
                return true;
            }
            move -= contact ? contact->normal * (1.001 * glm::dot(move, contact->normal)) : Vec3(0);
        }
        return false;
    };
    return std::ranges::any_of(m_regions, [&](const NavRegion* region) {
        return navBlockBounds(region->block->cell, m_graph.spacing()).overlaps(around) &&
               std::ranges::any_of(region->block->nodes, [&](const NavNode& node) {
                   return node.region == region->node(region->hub).region && around.contains(node.position) &&
                          touchesFrom(node.position);
               });
    });
}

} // namespace trichord
