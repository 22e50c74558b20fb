#include "core/sim/flight/ship.h"

#include "core/sim/collision/convex.h"
#include "core/sim/flight/motion.h"
#include "core/sim/flight/slide.h"

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kWallRadiusRatio = 0.8;
constexpr double kPitchLimit = 0.75;
constexpr double kTurnRollLimit = 32000;
constexpr double kAfterburnerThrust = 1.6;
constexpr double kOutdoorThrust = 1.3;
constexpr double kWindSpeed = 16;
constexpr double kRefillEnergyFloor = 5;
constexpr std::size_t kSlidePasses = 9;
constexpr double kShortestStretch = 0.0001;

double axis(double control, double limit = 1) {
    return std::clamp(control, -limit, limit);
}

/// The forward control, which the afterburner replaces.
double burn(ShipState& state, double seconds) {
    if (state.controls.afterburner <= 0 && state.energy > kRefillEnergyFloor) {
        const double refill = std::min(seconds, ShipState::kFullTank - state.tank);
        state.tank += refill;
        state.energy -= refill;
    }
    if (state.controls.afterburner <= 0 || state.tank <= 0) {
        return axis(state.controls.forward);
    }
    const double punch = 1 + 1.6 * std::clamp(state.tank - 4, 0.0, 0.5);
    state.tank = std::max(0.0, state.tank - seconds);
    return axis(state.controls.afterburner) * kAfterburnerThrust * punch;
}

Vec3 thrust(const World& world, Actor& ship, double seconds) {
    const Controls& controls = ship.ship.controls;
    Vec3 push{burn(ship.ship, seconds), axis(controls.side), axis(controls.vertical)};
    const double limit = std::max(1.0, push.x);
    if (world.rules().quirks.summedAxes == QuirkSwitch::Off && glm::length(push) > limit) {
        push *= limit / glm::length(push);
    }
    const Orientation& axes = ship.orientation;
    return (axes.forward * push.x + axes.right * push.y + axes.up * push.z) * world.scaled(ship.shipRow().fullThrust);
}

void turn(const World& world, Actor& ship, double seconds) {
    const ShipRow& row = ship.shipRow();
    const Controls& controls = ship.ship.controls;
    double& roll = ship.ship.turnRoll;
    ship.orientation = ship.orientation.turned(0, 0, -roll / kAngleUnitsPerTurn);
    const Vec3 stick{axis(controls.pitch, kPitchLimit), axis(controls.heading), axis(controls.bank)};
    rotate(world, ship, stick * row.fullRotthrust, {row.mass, row.rotdrag}, seconds);
    roll += axis(axis(-ship.spin.y * row.turnrollRatio, kTurnRollLimit) - roll, row.maxTurnrollRate * seconds);
    ship.orientation = ship.orientation.turned(0, 0, roll / kAngleUnitsPerTurn);
}

std::optional<Contact> firstContact(const World& world, Actor& ship, const Vec3& delta) {
    auto first = world.level().sweep(ship.position, delta, wallRadius(ship), Mover::Body);
    bool wall = first.has_value();
    for (const ActorId id : world.bodies()) {
        const Actor& other = *world.find(id);
        const auto contact =
            sweepAgainstBall(ship.position, delta, other.position, wallRadius(ship) + wallRadius(other));
        if (id != ship.id && contact && (!first || contact->fraction < first->fraction)) {
            first = contact;
            wall = false;
        }
    }
    ship.ship.touchedWall = ship.ship.touchedWall || wall;
    return first;
}

void slide(const World& world, Actor& ship, const Vec3& thrustForce, double seconds) {
    const Quirks& quirks = world.rules().quirks;
    const Inertia inertia{ship.shipRow().mass, ship.shipRow().drag};
    std::array<Vec3, kSlidePasses> normals{};
    Vec3 force = thrustForce;
    for (std::size_t pass = 0; pass < kSlidePasses; ++pass) {
        const Motion motion = moveAgainstDrag(ship.velocity, force, inertia, seconds);
        const auto contact = firstContact(world, ship, motion.displacement);
        if (!contact) {
            ship.position += motion.displacement;
            ship.velocity = motion.velocity;
            return;
        }
        ship.position += motion.displacement * contact->fraction;
        if (seconds * contact->fraction >= kShortestStretch) {
            ship.velocity = motion.displacement / seconds;
        }
        seconds *= 1 - contact->fraction;

        normals[pass] = contact->normal;
        const std::span<const Vec3> walls(normals.data(), pass + 1);
        const double before = glm::length(ship.velocity);
        ship.velocity = alongWalls(ship.velocity, walls);
        force = alongWalls(thrustForce, walls);
        if (const double after = glm::length(ship.velocity);
            quirks.has(quirks.slideKeepsSpeed) && after > before * kNegligible) {
            ship.velocity *= (before + after) / (2 * after);
        }
    }
    ship.velocity = Vec3(0);
}

} // namespace

double wallRadius(const Actor& actor) {
    return actor.kind == ActorKind::Ship ? actor.radius * kWallRadiusRatio : actor.radius;
}

void flyShip(const World& world, Actor& ship, double seconds) {
    Vec3 force = thrust(world, ship, seconds);
    if (const Zone* room = world.level().roomAt(ship.position)) {
        force =
            force * (room->outdoor ? kOutdoorThrust : 1) + room->wind * world.scaled(kWindSpeed * ship.shipRow().drag);
    }
    turn(world, ship, seconds);
    ship.ship.touchedWall = false;
    slide(world, ship, force, seconds);
}

} // namespace trichord
