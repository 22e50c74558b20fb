#include "core/sim/navigation/paths.h"

#include "core/sim/navigation/hazards.h"

#include <queue>

#include <unordered_map>

namespace trichord {
namespace {

/// Above 1, the search gives up a little of the path's shortness for much of its own cost.
constexpr double kGoalWeight = 1.6;
/// How many points ahead a shortcut is looked for.
constexpr std::size_t kShortcutReach = 16;
// In regions: how far a refuge is looked for, and how much further once one is found, for the sake of a choice.
constexpr std::size_t kRefugeSearch = 1500;
constexpr std::size_t kRefugeChoice = 40;
constexpr std::size_t kSafeRefugeSearch = 200;

/// Reaches regions in order of the way to them, or by A* if it has a goal. It never goes against a push.
class RegionSearch {
public:
    RegionSearch(const NavGraph& graph, const Vec3& from, const std::optional<Vec3>& goal)
        : m_graph(graph), m_hazards(graph.space().level(), graph.space().radius()), m_from(from), m_goal(goal),
          m_anchors(graph.anchorsOf(from)) {
        for (std::size_t index = 0; index < m_anchors.size(); ++index) {
            const NavAnchor& anchor = m_anchors[index];
            offer({anchor.region, glm::distance(from, anchor.region->centre()), index, nullptr});
        }
    }

    /// The next visit, or nothing when all that can be reached has been.
    std::optional<std::size_t> next() {
        if (m_last) {
            const Visit last = m_visits[*m_last];
            for (const NavLink& link : m_graph.linksOf(*last.region)) {
                if (reaches(*m_last, link.exit)) {
                    offer({link.to, last.length + link.length, *m_last, &link});
                }
            }
        }
        m_last.reset();
        while (!m_open.empty() && !m_last) {
            const std::size_t index = m_open.top().second;
            m_open.pop();
            if (!std::exchange(m_visits[index].closed, true)) {
                m_last = index;
            }
        }
        return m_last;
    }

    [[nodiscard]] const NavRegion& region(std::size_t visit) const { return *m_visits[visit].region; }

    [[nodiscard]] const Hazards& hazards() const { return m_hazards; }

    /// Whether no push keeps the body from a node of a visited region.
    [[nodiscard]] bool reaches(std::size_t visit, std::uint32_t node) const {
        const Visit& at = m_visits[visit];
        const std::uint32_t entry = at.link != nullptr ? at.link->entry : m_anchors[at.before].node;
        return !m_hazards.blowAgainst(m_graph, *at.region, entry, node);
    }

    /// From the start to a node of a visited region.
    [[nodiscard]] std::vector<Vec3> wayTo(std::size_t visit, std::uint32_t node) const {
        std::vector<const NavLink*> links;
        for (; m_visits[visit].link != nullptr; visit = m_visits[visit].before) {
            links.push_back(m_visits[visit].link);
        }
        std::ranges::reverse(links);
        const NavAnchor& anchor = m_anchors[m_visits[visit].before];
        const NavRegion* region = anchor.region;
        std::uint32_t at = anchor.node;
        std::vector<Vec3> points{m_from};
        points.insert(points.end(), anchor.corners.begin(), anchor.corners.end());
        points.push_back(region->node(at).position);
        for (const NavLink* link : links) {
            appendWayWithin(*region->block, at, link->exit, points);
            region = link->to;
            at = link->entry;
        }
        appendWayWithin(*region->block, at, node, points);
        return points;
    }

private:
    struct Visit {
        const NavRegion* region = nullptr;
        double length = 0;
        /// The visit that `link` leaves or, if there is no link, an anchor.
        std::size_t before = 0;
        const NavLink* link = nullptr;
        bool closed = false;
    };

    void offer(const Visit& visit) {
        const auto [entry, added] = m_visitOf.try_emplace(visit.region, m_visits.size());
        if (added) {
            m_visits.push_back(visit);
        } else if (Visit& known = m_visits[entry->second]; !known.closed && visit.length < known.length) {
            known = visit;
        } else {
            return;
        }
        const double ahead = m_goal ? kGoalWeight * glm::distance(visit.region->centre(), *m_goal) : 0;
        m_open.emplace(visit.length + ahead, entry->second);
    }

    using Entry = std::pair<double, std::size_t>;

    const NavGraph& m_graph;
    Hazards m_hazards;
    Vec3 m_from;
    std::optional<Vec3> m_goal;
    std::vector<NavAnchor> m_anchors;
    std::vector<Visit> m_visits;
    /// Only looked up, so its order does not matter.
    std::unordered_map<const NavRegion*, std::size_t> m_visitOf;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_open;
    std::optional<std::size_t> m_last;
};

/// Cuts the corners that the sphere can cut. The first point stays.
std::vector<Vec3> straightened(const NavSpace& space, const Hazards& hazards, const std::vector<Vec3>& points) {
    std::vector<Vec3> kept{points.front()};
    for (std::size_t at = 0; at + 1 < points.size();) {
        std::size_t reach = std::min(kShortcutReach, points.size() - 1 - at);
        while (reach > 1 && (!space.isClear(points[at], points[at + reach]) ||
                             hazards.blowAgainst(std::array{points[at], points[at + reach]}))) {
            reach = reach * 3 / 4;
        }
        at += reach;
        kept.push_back(points[at]);
    }
    return kept;
}

/// Where the sphere is clear, at or next to a point.
std::optional<Vec3> footingAt(const NavSpace& space, const Vec3& point) {
    if (const auto settled = space.settle(point)) {
        return settled;
    }
    // It is in a gap too narrow for it, or in a door that is taken to be shut.
    for (int corner = 0; corner < 27; ++corner) {
        const Vec3 offset = Vec3(corner % 3, corner / 3 % 3, std::floor(corner / 9.0)) - 1.0;
        const auto settled = space.settle(point + offset * space.radius());
        if (settled && space.level().lineIsClear(point, *settled)) {
            return settled;
        }
    }
    return std::nullopt;
}

struct Refuge {
    std::int32_t room = -1;
    std::size_t visit = 0;
    std::uint32_t node = 0;
};

/// A later hub lies deeper in its room, so it makes a better goal than one already known.
void noteRefuge(const Refuge& refuge, bool isHub, std::vector<Refuge>& refuges) {
    const auto known = std::ranges::find(refuges, refuge.room, &Refuge::room);
    if (known == refuges.end()) {
        refuges.push_back(refuge);
    } else if (isHub) {
        *known = refuge;
    }
}

} // namespace

NavPath findPath(const NavGraph& graph, const Vec3& from, const Vec3& to, std::size_t mostRegions) {
    const NavSpace& space = graph.space();
    const std::optional<Vec3> start = footingAt(space, from);
    const std::optional<Vec3> goal = footingAt(space, to);
    if (!start) {
        return {};
    }
    if (goal && space.isClear(*start, *goal)) {
        return {{*start, *goal}, true};
    }
    const std::vector<NavAnchor> ends = goal ? graph.anchorsOf(*goal) : std::vector<NavAnchor>();
    RegionSearch search(graph, *start, to);
    std::optional<std::size_t> nearest;
    const auto distanceOf = [&](std::size_t visit) { return glm::distance(search.region(visit).centre(), to); };
    NavPath path;
    for (std::size_t count = 0; const auto visit = search.next(); ++count) {
        const auto end = std::ranges::find(ends, &search.region(*visit), &NavAnchor::region);
        if (end != ends.end()) {
            std::vector<Vec3> points = search.wayTo(*visit, end->node);
            points.insert(points.end(), end->corners.rbegin(), end->corners.rend());
            points.push_back(goal.value_or(to));
            return {straightened(space, search.hazards(), points), true};
        }
        nearest = nearest && distanceOf(*nearest) <= distanceOf(*visit) ? nearest : visit;
        if (count >= mostRegions) {
            path.gaveUp = true;
            break;
        }
    }
    if (nearest) {
        path.points = straightened(space, search.hazards(), search.wayTo(*nearest, search.region(*nearest).hub));
    }
    return path;
}

NavPath findRefuge(const NavGraph& graph, const Vec3& from, const std::optional<Vec3>& threat, Random& random) {
    const NavSpace& space = graph.space();
    const std::optional<Vec3> start = footingAt(space, from);
    if (!start) {
        return {};
    }
    const std::int32_t home = space.level().rooms().at(space.level().compiled(), from);
    RegionSearch search(graph, *start, std::nullopt);
    const Hazards& hazards = search.hazards();
    std::vector<Refuge> refuges;
    std::vector<Refuge> risky;
    std::size_t count = 0;
    std::size_t limit = space.level().rooms().all.size() > 1 ? kRefugeSearch : kRefugeChoice;
    std::vector<Refuge> corners;
    for (std::optional<std::size_t> visit; count < limit && (visit = search.next()); ++count) {
        const NavRegion& region = search.region(*visit);
        for (const std::uint32_t node : region.roomNodes) {
            if (const std::int32_t room = region.node(node).room;
                room != home && room >= 0 && search.reaches(*visit, node)) {
                const bool safe = hazards.empty() || !hazards.lieOn(search.wayTo(*visit, node));
                noteRefuge({room, *visit, node}, node == region.hub, safe ? refuges : risky);
            }
        }
        limit = risky.empty() ? limit : std::min(limit, count + kSafeRefugeSearch);
        limit = refuges.empty() ? limit : std::min(limit, count + kRefugeChoice);
        if (count < kRefugeChoice) {
            const auto node = static_cast<std::uint32_t>(random.next() % region.block->nodes.size());
            const bool inRegion = region.node(node).region == region.node(region.hub).region;
            corners.push_back({home, *visit, inRegion ? node : region.hub});
        }
    }
    if (refuges.empty()) {
        refuges = std::move(risky);
    }
    NavPath path{.arrives = !refuges.empty(), .gaveUp = refuges.empty() && count == kRefugeSearch};
    std::vector<Refuge>& choices = path.arrives ? refuges : corners;
    if (choices.empty()) {
        return path;
    }
    if (threat) {
        const auto nearerToThreat = [&](const Refuge& refuge) {
            const Vec3& place = search.region(refuge.visit).node(refuge.node).position;
            return glm::distance(place, *threat) < glm::distance(place, from);
        };
        if (!std::ranges::all_of(choices, nearerToThreat)) {
            std::erase_if(choices, nearerToThreat);
        }
    }
    const Refuge& chosen = choices[random.next() % choices.size()];
    path.points = straightened(space, search.hazards(), search.wayTo(chosen.visit, chosen.node));
    return path;
}

} // namespace trichord
