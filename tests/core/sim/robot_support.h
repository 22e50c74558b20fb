#pragma once

#include "tests/core/sim/sim_support.h"
#include "tests/support/levels.h"

namespace trichord::test {

/// Two halls, each 512 units square and 256 high, in solid rock. A wall parts them from x = 0 to `thickness`.
inline LevelMaker twoHalls(double thickness = 32) {
    LevelMaker maker({{"_background", "solid"}});
    maker.subtract({{-512, -256, -128}, {0, 256, 128}});
    maker.subtract({{thickness, -256, -128}, {thickness + 512, 256, 128}});
    maker.point("info_player_start", {-256, 0, 0});
    maker.point("info_null", {300, 0, 0});
    return maker;
}

/// A square hole through that wall.
inline Box holeOf(double width, const Vec3& centre = Vec3(0), double thickness = 32) {
    return {Vec3(0, centre.y - width / 2, centre.z - width / 2),
            Vec3(thickness, centre.y + width / 2, centre.z + width / 2)};
}

/// A world in Descent's units with the robot row "Subject", which thinks but has only what a test gives it.
struct RobotTrial {
    explicit RobotTrial(std::initializer_list<std::string> fields = {}, WorldSetup setup = unscaled()) {
        EXPECT_TRUE(setup.tables.table("robots")->add({{"Name", "Subject"}, {"life_preservation", 1e-9}}));
        for (const std::string& field : fields) {
            const Result<> set =
                setup.tables.assign(field.find('.') < field.find('=') ? field : "robots.Subject." + field);
            EXPECT_TRUE(set) << set.error().message;
        }
        world = World(std::move(setup));
    }

    Actor& robot(const Vec3& position = Vec3(0), double yaw = 0, const StartState& start = {}) {
        const Pose pose{position, Orientation::fromAngles(yaw)};
        return *world.edit(
            world.spawn({.kind = ActorKind::Robot, .row = "Subject", .pose = pose, .start = start}).value());
    }
    Actor& ship(const Vec3& position, double yaw = 0) {
        return *world.edit(world.spawn({.pose = {position, Orientation::fromAngles(yaw)}}).value());
    }
    void run(double seconds) {
        runFor(world, seconds);
        std::ranges::move(world.takeEvents(), std::back_inserter(events));
    }
    /// One unguided rocket.
    void shoot(const Actor& shooter) {
        world.setControls(shooter.id, {.fireSecondary = 1});
        world.step();
        world.setControls(shooter.id, {});
        world.step();
    }

    World world;
    std::vector<Event> events;
};

inline std::vector<Event> eventsOfKind(const std::vector<Event>& events, EventKind kind) {
    std::vector<Event> found;
    std::ranges::copy_if(events, std::back_inserter(found), [&](const Event& event) { return event.kind == kind; });
    return found;
}

inline double figureOf(const Event& event, std::string_view name) {
    const auto found = std::ranges::find_if(event.numbers, [&](const auto& number) { return number.first == name; });
    return found != event.numbers.end() ? found->second : std::nan("");
}

} // namespace trichord::test
