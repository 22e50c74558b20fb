#pragma once

#include "tests/core/sim/sim_support.h"
#include "tests/support/levels.h"

namespace trichord::test {

inline std::shared_ptr<const CollisionLevel> built(const LevelMaker& maker) {
    return indexed(compileLevel(maker.level, {.clipHulls = false}).value());
}

/// One ship, and every event so far.
struct Sortie {
    /// `fields` are assignments to the ship's row, such as "drag=0".
    Sortie(WorldSetup setup, Spawn spawn, std::initializer_list<std::string> fields = {}) {
        spawn.row = spawn.row.empty() ? "Black Pyro" : spawn.row;
        spawn.name = "pilot";
        for (const std::string& field : fields) {
            const Result<> assigned = setup.tables.assign("ships." + spawn.row + "." + field);
            EXPECT_TRUE(assigned) << field;
        }
        world = World(std::move(setup));
        id = world.spawn(spawn).value();
    }

    [[nodiscard]] Actor& ship() { return *world.edit(id); }
    Actor& fly(const Controls& controls, double seconds) {
        world.setControls(id, controls);
        runFor(world, seconds);
        return ship();
    }
    /// Those of the kind whose text has the words.
    std::vector<Event> said(EventKind kind, std::string_view words = "") {
        std::ranges::move(world.takeEvents(), std::back_inserter(events));
        std::vector<Event> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) {
            return event.kind == kind && describe(event).find(words) != std::string::npos;
        });
        return found;
    }

    World world;
    ActorId id;
    std::vector<Event> events;
};

inline double numberIn(const Event& event, std::string_view name) {
    const auto found = std::ranges::find(event.numbers, name, [](const auto& number) { return number.first; });
    return found != event.numbers.end() ? found->second : std::nan("");
}

} // namespace trichord::test
