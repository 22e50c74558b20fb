#include "core/sim/flight/harm.h"

#include <fmt/format.h>

namespace trichord {

void harm(World& world, Actor& body, double damage, const std::string& what) {
    if (damage <= 0) {
        return;
    }
    body.damageTaken += damage;
    const double left = std::max(body.shields(), 0.0);
    world
        .report(EventKind::Harmed, body,
                fmt::format("{}: lost {}, leaving {} shields", what, std::round(damage * 10) / 10,
                            std::round(left * 10) / 10))
        .numbers = {{"damage", damage}, {"shields", left}};
    if (left <= 0) {
        wreck(world, body, what);
    }
}

void wreck(World& world, Actor& body, const std::string& what) {
    world.report(EventKind::Destroyed, body, "was destroyed: it " + what);
    world.addExplosion({0, body.position, body.radius * 2.5, {1, 0.55, 0.2}, body.random});
    world.remove(body.id);
}

} // namespace trichord
