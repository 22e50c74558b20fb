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
    return maker;
}

/// A square hole through that wall.
inline Box holeOf(double width, const Vec3& centre = Vec3(0), double thickness = 32) {
    return {Vec3(0, centre.y - width / 2, centre.z - width / 2),
            Vec3(thickness, centre.y + width / 2, centre.z + width / 2)};
}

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
