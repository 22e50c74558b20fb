#include "core/sim/events.h"

namespace trichord {

std::string_view eventKindName(EventKind kind) {
    constexpr std::array<std::string_view, 28> kNames{
        "fired",      "locked",    "lock_lost", "burnt_out",  "hit",       "splashed",  "destroyed",
        "missed",     "in_flight", "nudged",    "problem",    "triggered", "moved",     "blocked",
        "teleported", "harmed",    "exited",    "bumped",     "respawned", "noticed",   "unseen",
        "calmed",     "dodged",    "fled",      "stood_firm", "rallied",   "held_fire", "no_route"};
    static_assert(kNames.size() == static_cast<std::size_t>(EventKind::NoRoute) + 1);
    return kNames[static_cast<std::size_t>(kind)];
}

std::string describe(const Event& event) {
    return event.actorName.empty() ? event.message : event.actorName + ' ' + event.message;
}

} // namespace trichord
