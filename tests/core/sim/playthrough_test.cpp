#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"
#include "core/sim/machinery/plan.h"
#include "importers/map/map_reader.h"
#include "tests/core/sim/flight_support.h"
#include "tests/support/files.h"

#include <unordered_set>

namespace trichord::test {
namespace {

/// Flies from goal to goal with nothing but the three thrust controls.
class WaypointScript {
public:
    explicit WaypointScript(Sortie& sortie) : m_sortie(sortie), m_ship(sortie.ship()) {}

    /// Points of a grid that lead into the box, through doors that are open or will open. Empty if none do.
    [[nodiscard]] std::vector<Vec3> routeTo(const Box& goal) const {
        constexpr double kSpacing = 20;
        const World& world = m_sortie.world;
        std::vector<std::pair<glm::ivec3, std::size_t>> found{{glm::ivec3(0), 0}};
        std::unordered_set<std::int64_t> seen{0};
        const auto pointOf = [&](const glm::ivec3& cell) { return m_ship.position + Vec3(cell) * kSpacing; };
        for (std::size_t at = 0; at < found.size(); ++at) {
            const Vec3 from = pointOf(found[at].first);
            if (goal.contains(from)) {
                std::vector<Vec3> route;
                for (std::size_t back = at; back != 0; back = found[back].second) {
                    route.insert(route.begin(), pointOf(found[back].first));
                }
                return route;
            }
            for (int side = 0; side < 6; ++side) {
                glm::ivec3 cell = found[at].first;
                cell[side / 2] += side % 2 == 0 ? 1 : -1;
                const std::int64_t key = (cell.x * 4096LL + cell.y) * 4096 + cell.z;
                if (!seen.contains(key) &&
                    !world.level().sweep(from, pointOf(cell) - from, wallRadius(m_ship), Mover::Route) &&
                    routeIsOpen(world, m_ship, from, pointOf(cell))) {
                    seen.insert(key);
                    found.emplace_back(cell, at);
                }
            }
        }
        return {};
    }

    /// Whether it got within a few units before its time was up.
    bool steerTo(const Vec3& point, double seconds) {
        const Nanoseconds deadline = m_sortie.world.time() + toNanoseconds(seconds);
        while (glm::distance(point, m_ship.position) > 12 && m_sortie.world.time() < deadline) {
            const Vec3 push = ((point - m_ship.position) * 10.0 - m_ship.velocity) / 60.0;
            const Orientation& axes = m_ship.orientation;
            m_sortie.world.setControls(
                m_ship.id, {glm::dot(push, axes.forward), glm::dot(push, axes.right), glm::dot(push, axes.up)});
            m_sortie.world.step();
        }
        return glm::distance(point, m_ship.position) <= 12;
    }

    void flyInto(const Box& goal) {
        const std::vector<Vec3> route = routeTo(goal);
        ASSERT_FALSE(route.empty()) << "no way from " << formatVector(m_ship.position) << " to "
                                    << formatVector(goal.centre());
        for (const Vec3& point : route) {
            ASSERT_TRUE(steerTo(point, 5)) << "held up at " << formatVector(m_ship.position);
        }
    }

private:
    Sortie& m_sortie;
    const Actor& m_ship;
};

TEST(Playthrough, AScriptFliesThroughE1m1sDoorsFromStartToExit) {
    REQUIRE_SHARED_FILES();
    Diagnostics diagnostics;
    const Level source = readMap(sharedDir() / "data/maps/id-gpl/e1m1.map", diagnostics).value();
    const auto level = indexed(compileLevel(source, {.clipHulls = false}).value());
    Sortie sortie({level}, {.row = "Pyro-GL", .pose = playerStart(level->compiled()).value()});
    WaypointScript script(sortie);
    const auto nearest = [&](MachineKind kind, const Vec3& point) {
        return std::ranges::min(level->machines().all, {},
                                [&](const Machine& machine) {
                                    return machine.kind == kind ? glm::distance(machine.bounds.centre(), point) : 1e9;
                                })
            .bounds;
    };
    const Box exit = nearest(MachineKind::Exit, Vec3(0)).grown(12);
    ASSERT_TRUE(script.routeTo(exit).empty()) << "shut doors bar the way";

    // The lift's button, and then the three that a counter needs.
    for (const Vec3& place :
         {Vec3(-68, 592, 48), Vec3(784, 1992, -112), Vec3(1296, 2064, -240), Vec3(1248, 2504, -240)}) {
        const Box button = nearest(MachineKind::Button, place);
        ASSERT_NO_FATAL_FAILURE(script.flyInto(Box{button.centre(), button.centre()}.grown(48)));
        script.steerTo(button.centre(), 0.8);
        sortie.fly({}, 2.5);
    }
    ASSERT_NO_FATAL_FAILURE(script.flyInto(nearest(MachineKind::Trigger, {1248, 1136, -248}).grown(12)));
    sortie.fly({}, 1);
    ASSERT_NO_FATAL_FAILURE(script.flyInto(exit));
    script.steerTo(exit.centre(), 1);

    EXPECT_EQ(sortie.said(EventKind::Exited, "exit to e1m2").size(), 1);
    EXPECT_GE(sortie.said(EventKind::Moved, "opens: pilot came near").size(), 4);
    EXPECT_FALSE(sortie.said(EventKind::Moved, "t10 opens: it is the target of trigger_counter t9").empty());
    EXPECT_TRUE(sortie.said(EventKind::Teleported).empty());
}

} // namespace
} // namespace trichord::test
