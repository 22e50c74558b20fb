#include "core/sim/robots/mind.h"

#include "core/sim/robots/start_state.h"
#include "core/sim/state_hasher.h"

namespace trichord {

std::string_view activityName(Activity activity) {
    constexpr std::array<std::string_view, 7> kNames{"dormant",    "idle",    "approaching", "circling",
                                                     "retreating", "holding", "fleeing"};
    return kNames[static_cast<std::size_t>(activity)];
}

void Mind::addTo(StateHasher& hash) const {
    hash.add(awareness, static_cast<int>(activity), target, static_cast<int>(sight), onScreen, started,
             startsFrightened, dodgedSinceCheck, lastOnScreen, lastSeen, lastSensed, sensedPosition, nextLook,
             damageFelt, circlingSince, nextFearCheck, fleeUntil, fearTest, aimError[0], aimError[1], nextAimError);
    hash.add(route.points.size(), route.next, route.goal, route.planned, route.nextShortcut, route.headwayFrom,
             route.headwayAt, route.sidestep, route.sidestepUntil);
    for (const Vec3& point : route.points) {
        hash.add(point);
    }
    for (const Dodge& dodge : dodges) {
        hash.add(dodge.shot, dodge.push, dodge.persistence, dodge.until);
    }
    for (const FearRecord& record : records) {
        hash.add(record.shields, record.friends, record.enemies);
    }
    for (const BatteryState& battery : batteries) {
        hash.add(battery.lastVolley, battery.mask, static_cast<int>(battery.held));
    }
    if (bot) {
        hash.add(bot->aimError, bot->lead, bot->distance, bot->strafe, bot->fires, bot->weapon, bot->secondary);
    }
}

} // namespace trichord
