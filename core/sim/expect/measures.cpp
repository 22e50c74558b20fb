#include "core/sim/expect/measures.h"

#include "core/base/math.h"
#include "core/sim/aircraft/instruments.h"
#include "core/sim/expect/expectation.h"
#include "core/sim/world.h"

namespace trichord {

double turnRateOf(const Actor& actor, double stepSeconds) {
    const Vec3& before = actor.previous.orientation.forward;
    const Vec3& now = actor.orientation.forward;
    if (stepSeconds <= 0 || before == now) {
        return 0;
    }
    return math::degrees(math::atan2(glm::length(glm::cross(before, now)), glm::dot(before, now))) / stepSeconds;
}

std::span<const ActorMeasure> actorMeasures() {
    static const std::vector<ActorMeasure> kMeasures{
        {"shields", [](const Actor& actor, double) { return actor.shields(); }},
        {"damage", [](const Actor& actor, double) { return actor.damageTaken; }},
        {"speed", [](const Actor& actor, double) { return glm::length(actor.velocity); }},
        {"turn_rate", turnRateOf},
        {"x", [](const Actor& actor, double) { return actor.position.x; }},
        {"y", [](const Actor& actor, double) { return actor.position.y; }},
        {"z", [](const Actor& actor, double) { return actor.position.z; }},
        {"vx", [](const Actor& actor, double) { return actor.velocity.x; }},
        {"vy", [](const Actor& actor, double) { return actor.velocity.y; }},
        {"vz", [](const Actor& actor, double) { return actor.velocity.z; }},
        {"yaw",
         [](const Actor& actor, double) {
             return math::degrees(math::atan2(actor.orientation.forward.y, actor.orientation.forward.x));
         }},
        {"pitch", [](const Actor& actor, double) { return 90 - cosineToDegrees(actor.orientation.forward.z); }},
        {"roll", [](const Actor& actor, double) { return attitudeOf(actor.orientation).roll; }},
        {"on_ground", [](const Actor& actor, double) { return actor.aircraft.onGround ? 1.0 : 0.0; }},
    };
    return kMeasures;
}

const Actor* findActorNamed(const World& world, std::string_view pattern) {
    for (const std::vector<ActorId>* ids : {&world.bodies(), &world.shots()}) {
        for (const ActorId id : *ids) {
            if (const Actor* actor = world.find(id); actor != nullptr && nameMatches(pattern, actor->name)) {
                return actor;
            }
        }
    }
    return nullptr;
}

} // namespace trichord
