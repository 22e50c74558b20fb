#include "core/sim/collision/groups.h"

#include "core/base/function_ref.h"

namespace trichord {
namespace {

/// Visits the world's leafs along a segment, in order, each with the place where the segment enters it.
class LeafWalk {
public:
    /// Returns whether to go on.
    using Visit = FunctionRef<bool(const CompiledLeaf&, const Contact&)>;

    LeafWalk(const CompiledLevel& level, const Vec3& from, const Vec3& delta)
        : m_level(level), m_from(from), m_to(from + delta) {}

    void run(Visit visit) const {
        if (!m_level.nodes.empty()) {
            walk(m_level.models.front().rootNode, {}, 1, visit);
        }
    }

private:
    // NOLINTNEXTLINE(modernize-use-nodiscard): the outermost answer means nothing.
    bool walk(std::int32_t at, Contact entry, double leave, Visit visit) const {
        while (at >= 0) {
            const CompiledNode& node = m_level.nodes[at];
            const Plane& plane = m_level.planes[node.plane];
            const double start = plane.height(m_from);
            const double end = plane.height(m_to);
            const std::size_t near = start >= 0 ? 0 : 1;
            const double crossing = (start >= 0) == (end >= 0) ? 2 : start / (start - end);
            if (crossing >= entry.fraction && crossing <= leave) {
                if (!walk(node.children[near], entry, crossing, visit)) {
                    return false;
                }
                entry = {crossing, near == 0 ? plane.normal : -plane.normal};
            }
            at = node.children[crossing > leave ? near : 1 - near];
        }
        // A leaf that the segment only grazes, at an edge, is not entered.
        const bool grazed = leave - entry.fraction < 1e-12 && entry.fraction > 0 && leave < 1;
        return grazed || visit(m_level.leafs[~at], entry);
    }

    const CompiledLevel& m_level;
    Vec3 m_from;
    Vec3 m_to;
};

/// Whether the point is on the portal, and the direction leads out of its first zone (or, if `reversed`, its second).
bool leavesBy(const ZonePortal& portal, bool reversed, const Vec3& point, const Vec3& direction, double tolerance) {
    const std::vector<Vec3>& corners = portal.corners;
    Vec3 area{0};
    for (std::size_t at = 2; at < corners.size(); ++at) {
        area += glm::cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
    }
    // It faces the first zone.
    const double size = glm::length(area);
    if (size == 0 || std::abs(glm::dot(area, point - corners[0])) > tolerance * size ||
        (glm::dot(area, direction) > 0) != reversed) {
        return false;
    }
    for (std::size_t at = 0, before = corners.size() - 1; at < corners.size(); before = at++) {
        const Vec3 inwards = glm::cross(area, corners[at] - corners[before]);
        if (glm::dot(inwards, point - corners[at]) < -tolerance * glm::length(inwards)) {
            return false;
        }
    }
    return true;
}

} // namespace

bool pointInsideGroup(const CollisionLevel& level, std::int32_t group, const Vec3& point) {
    if (group < 0 || level.rooms().all.empty()) {
        return false;
    }
    const CompiledLeaf& leaf = level.compiled().leafAt(point);
    return isOpen(leaf.contents) && level.rooms().of(leaf) == group;
}

GroupRay rayThroughGroups(const CollisionLevel& level, const Vec3& from, const Vec3& delta, double tolerance) {
    const Zones& groups = level.rooms();
    GroupRay ray{groups.at(level.compiled(), from)};
    if (!pointInsideGroup(level, ray.group, from)) {
        return {};
    }
    LeafWalk(level.compiled(), from, delta).run([&](const CompiledLeaf& leaf, const Contact& entry) {
        const std::int32_t next = isOpen(leaf.contents) ? groups.of(leaf) : -1;
        if (next == ray.group) {
            return true;
        }
        if (level.isInOpenCountry(from + delta * entry.fraction)) {
            return false;
        }
        const auto leadsOn = [&](const ZonePortal& portal) {
            const bool reversed = portal.zones == std::array{next, ray.group};
            return (reversed || portal.zones == std::array{ray.group, next}) &&
                   leavesBy(portal, reversed, from + delta * entry.fraction, delta, tolerance);
        };
        if (next < 0 || std::ranges::none_of(groups.portals, leadsOn)) {
            ray.wall = entry;
            return false;
        }
        ray.group = next;
        ++ray.portalsCrossed;
        return true;
    });
    return ray;
}

std::optional<Contact> lavaSurfaceAlong(const CompiledLevel& level, const Vec3& from, const Vec3& delta) {
    std::optional<Contact> surface;
    bool above = false;
    LeafWalk(level, from, delta).run([&](const CompiledLeaf& leaf, const Contact& entry) {
        if (above && leaf.contents == Contents::Lava) {
            const double skin = CollisionLevel::kSkin / std::abs(glm::dot(entry.normal, delta));
            surface = {std::max(0.0, entry.fraction - skin), entry.normal};
        }
        above = leaf.contents != Contents::Lava && isOpen(leaf.contents);
        return !surface;
    });
    return surface;
}

} // namespace trichord
