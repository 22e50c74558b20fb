#include "core/sim/events.h"

namespace trichord {

std::string_view eventKindName(EventKind kind) {
    constexpr std::array<std::string_view, 40> kNames{
        "fired",      "locked",   "lock_lost", "burnt_out",   "hit",      "splashed", "destroyed",  "missed",
        "in_flight",  "nudged",   "problem",   "triggered",   "moved",    "blocked",  "teleported", "harmed",
        "exited",     "bumped",   "respawned", "noticed",     "unseen",   "calmed",   "dodged",     "fled",
        "stood_firm", "rallied",  "held_fire", "no_route",    "spawned",  "ignited",  "burned",     "alarm",
        "picked_up",  "switched", "detonated", "out_of_ammo", "took_off", "landed",   "crashed",    "stalled"};
    static_assert(kNames.size() == static_cast<std::size_t>(EventKind::Stalled) + 1);
    return static_cast<std::size_t>(kind) < kNames.size() ? kNames[static_cast<std::size_t>(kind)] : "";
}

std::string describe(const Event& event) {
    return event.actorName.empty() ? event.message : event.actorName + ' ' + event.message;
}

} // namespace trichord
