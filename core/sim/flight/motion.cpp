#include "core/sim/flight/motion.h"

#include "core/base/math.h"

namespace trichord {

Motion moveAgainstDrag(const Vec3& velocity, const Vec3& force, const Inertia& inertia, double seconds) {
    if (inertia.mass < kNegligible || inertia.drag < kNegligible) {
        return {velocity * seconds + force * (seconds * seconds / 2), velocity + force * seconds};
    }
    // Written about the starting acceleration, because the settled speed is huge when drag is slight.
    const Vec3 acceleration = (force - velocity * inertia.drag) / inertia.mass;
    const double z = inertia.drag / inertia.mass * seconds;
    const double second =
        z < 0.01 ? (1 - z / 3 * (1 - z / 4 * (1 - z / 5 * (1 - z / 6)))) / 2 : (z - 1 + math::exp(-z)) / (z * z);
    const double first = z < 0.01 ? 1 - z * second : (1 - math::exp(-z)) / z;
    return {velocity * seconds + acceleration * (seconds * seconds * second),
            velocity + acceleration * (seconds * first)};
}

void rotate(const World& world, Actor& actor, const Vec3& torque, const Inertia& inertia, double seconds) {
    actor.spin = inertia.drag >= kNegligible ? moveAgainstDrag(actor.spin, torque, inertia, seconds).velocity : Vec3(0);
    const Quirks& quirks = world.rules().quirks;
    const Vec3 angles = actor.spin * seconds;
    const Vec3 turns = (quirks.has(quirks.truncatedTurns) ? glm::trunc(angles) : angles) / kAngleUnitsPerTurn;
    actor.orientation = actor.orientation.turned(turns.x, turns.y, turns.z).normalised();
}

} // namespace trichord
