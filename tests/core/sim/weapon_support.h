#pragma once

#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/loadout.h"
#include "tests/core/sim/sim_support.h"

namespace trichord::test {

using Changes = std::vector<std::string>;

/// A ship of radius 5 at the origin, with its muzzle at x = 4, in a world where every scale is 1. Its launcher Gun
/// fires Shot, which has radius 1, flies straight at 100 for 5 s, and deals TEST, which is 10. Child is the same, and
/// BOOM and Tick are a splash and a spam to attach. A change with no table is to Shot.
struct WeaponBench {
    explicit WeaponBench(const Changes& changes = {}, WorldSetup setup = unscaled())
        : world(withRows(std::move(setup))) {
        set(changes);
        ship = world.spawn({.row = "Tester", .name = "pilot"}).value();
    }

    static WorldSetup withRows(WorldSetup setup) {
        const auto add = [&](const char* table, const ValueRecord& row) {
            const Result<> added = setup.tables.table(table)->add(row);
            EXPECT_TRUE(added) << added.error().message;
        };
        add("ships", {{"Name", "Tester"}, {"size", 5}, {"drag", 0}, {"launchers", "(Gun, Spare)"}});
        add("ships", {{"Name", "Puck"}, {"size", 5}, {"drag", 0}, {"shields", 1000}, {"launchers", "Spare"}});
        add("launchers", {{"Name", "Gun"}, {"modes", "((projectile=Shot), (projectile=Child))"}});
        add("launchers", {{"Name", "Spare"}, {"modes", "((projectile=Child))"}});
        for (const char* name : {"Shot", "Child"}) {
            add("projectiles",
                {{"Name", name}, {"trajectory", "linear"}, {"speed", 100}, {"lifetime", 5}, {"impact_damage", "TEST"}});
        }
        add("damages", {{"Name", "TEST"}, {"value", 10}});
        add("damages", {{"Name", "BOOM"}, {"value", 40}, {"radius", 50}});
        add("spams", {{"Name", "Tick"}, {"projectile", "Child"}});
        return setup;
    }

    void set(const Changes& changes) {
        for (const std::string& change : changes) {
            assign(world, change.find('.') < change.find('=') ? change : "projectiles.Shot." + change);
        }
    }
    /// An enemy of radius 5 with 1,000 shields, which keeps its velocity.
    ActorId puck(const Vec3& at, const Vec3& velocity = Vec3(0), std::int64_t team = 1) {
        return world.spawn({.row = "Puck", .pose = {at}, .velocity = velocity, .team = team}).value();
    }
    void hold(const Controls& controls, double seconds) {
        world.setControls(ship, controls);
        runFor(world, seconds);
    }
    /// Taps a button, and lets time pass.
    WeaponBench& tap(double seconds, const Controls& controls = {.fire = 1}) {
        world.setControls(ship, controls);
        hold({.weapon = controls.weapon}, seconds);
        return *this;
    }
    const Actor& operator[](ActorId id) const { return *world.find(id); }
    const Actor& shot(std::size_t index = 0) const { return *world.find(world.shots().at(index)); }
    double lost(ActorId id) const { return world.find(id)->damageTaken; }

    std::vector<Event> all(EventKind kind) {
        std::ranges::move(world.takeEvents(), std::back_inserter(events));
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) { return event.kind == kind; });
        return found;
    }
    /// In milliseconds.
    std::vector<double> times(EventKind kind) {
        std::vector<double> found;
        for (const Event& event : all(kind)) {
            found.push_back(static_cast<double>(event.time) / kMillisecond);
        }
        return found;
    }
    std::string said(EventKind kind) { return all(kind).empty() ? "nothing" : all(kind)[0].message; }

    World world;
    ActorId ship;
    std::vector<Event> events;
};

using Times = std::vector<double>;

inline WorldSetup atRate(std::int64_t rate) {
    WorldSetup setup = unscaled();
    setup.stepHz = rate;
    return setup;
}

/// A wall across the line of fire.
inline WorldSetup wallAt(double x) {
    return unscaled(boxes({{{x, -9999, -9999}, {x + 0.01, 9999, 9999}}}));
}

inline bool isNear(const Vec3& a, const Vec3& b, double tolerance = 1e-4) {
    return glm::distance(a, b) <= tolerance;
}

} // namespace trichord::test
