#include "core/sim/flight/ship.h"

#include "core/base/math.h"
#include "core/model/aircraft_figures.h"
#include "core/sim/aircraft/aircraft.h"
#include "core/sim/flight/afterburner.h"
#include "core/sim/flight/forsaken.h"
#include "core/sim/flight/slide.h"
#include "core/sim/flight/turning.h"
#include "core/sim/flight/walkers.h"
#include "core/sim/flight/wall_response.h"
#include "core/sim/weapons/damage.h"

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kWallRadiusRatio = 0.8;
constexpr double kOutdoorThrust = 1.3;
constexpr double kWindSpeed = 16;
constexpr double kShipGravity = 32.2;
constexpr double kWiggleChange = 0.5;
constexpr double kLeastWiggle = 0.1;

/// Forward, right and up, each within ±1.
Vec3 heldThrust(const Controls& controls) {
    return glm::clamp(Vec3{controls.forward, controls.side, controls.vertical}, -1.0, 1.0);
}

Vec3 forceOn(const World& world, const Actor& ship, const Zone* room, Vec3 push) {
    const ShipRow& row = ship.shipRow();
    const double limit = std::max(1.0, push.x);
    if (world.rules().quirks.summedAxes == QuirkSwitch::Off && glm::length(push) > limit) {
        push *= limit / glm::length(push);
    }
    Vec3 force = inLevelAxes(ship.orientation, push) * world.scaled(row.fullThrust * row.movementScalar);
    if (room != nullptr) {
        force = force * (room->outdoor ? kOutdoorThrust : 1) + room->wind * world.scaled(kWindSpeed * row.drag);
    }
    force.z -= row.gravity ? world.scaled(row.mass * kShipGravity) : 0;
    return force;
}

void wiggle(const World& world, Actor& ship, bool thrusting, double seconds) {
    const ShipRow& row = ship.shipRow();
    if (row.wiggleAmplitude == 0) {
        return;
    }
    double& scale = ship.ship.wiggleScale;
    scale = std::clamp(scale + (thrusting ? -kWiggleChange : kWiggleChange) * seconds, kLeastWiggle, 1.0);
    const auto wave = [&](Nanoseconds time) { return math::sinCosTurns(row.wigglesPerSec * toSeconds(time)).sin; };
    const Vec3 shift = ship.orientation.up *
                       (world.scaled(row.wiggleAmplitude) * scale * (wave(world.nextStepTime()) - wave(world.time())));
    if (!firstObstacle(world, ship, shift, world.bodies())) {
        ship.position += shift;
    }
}

} // namespace

double wallRadius(const Actor& actor) {
    if (actor.isAircraft()) {
        // Its fuselage, which is clear of the ground while it stands.
        return actor.radius * kWallRadiusRatio * actor.aircraftRow().gearHeight / hullRadiusOf(actor.aircraftRow());
    }
    return actor.kind == ActorKind::Ship ? actor.radius * kWallRadiusRatio : actor.radius;
}

double shipSize(const ShipRow& row, const Rules& rules) {
    if (row.physics != ShipPhysics::Forsaken) {
        return row.size;
    }
    return row.forsaken.radius * rules.forsakenGlobalScale * rules.forsakenScale / rules.descentScale /
           kWallRadiusRatio;
}

void launchShip(Actor& ship) {
    if (ship.kind == ActorKind::Ship) {
        ship.ship.energy = ship.shipRow().energy;
        ship.ship.ticked.home = ship.position;
    }
}

void flyShip(World& world, Actor& ship, double seconds) {
    if (ship.isAircraft()) {
        flyAircraft(world, ship, seconds);
        return;
    }
    const ShipRow& row = ship.shipRow();
    ShipState& state = ship.ship;
    state.stuck = state.stuck && row.wallResponse == WallResponse::Stick;
    state.touchedWall = state.stuck;
    if (state.stuck) {
        ship.velocity = Vec3(0);
        return;
    }
    const Zone* room = world.level().roomAt(ship.position);
    Vec3 push = heldThrust(state.controls);
    const std::optional<double> burn = runAfterburner(world.rules().quirks, ship, seconds);
    if (row.physics == ShipPhysics::Descent3) {
        push.x = burn.value_or(push.x);
    }
    // Descent thrusts along the axes that the ship had before it turned.
    const Vec3 force = forceOn(world, ship, room, push);
    turnShip(world, ship, room != nullptr && room->outdoor, push != Vec3(0), seconds);
    switch (row.physics) {
    case ShipPhysics::Descent3:
        wiggle(world, ship, push != Vec3(0), seconds);
        moveAmongWalls(world, ship, force, seconds);
        break;
    case ShipPhysics::Forsaken:
        flyForsaken(world, ship, push * row.movementScalar, burn.has_value());
        break;
    case ShipPhysics::Doom:
        walkAsDoom(world, ship, push * row.movementScalar);
        break;
    case ShipPhysics::Quake:
        walkAsQuake(world, ship, push, seconds);
        break;
    case ShipPhysics::Aircraft:
        break;
    }
}

void removeWrecks(World& world) {
    for (std::size_t at = world.bodies().size(); at-- > 0;) {
        if (Actor& body = *world.edit(world.bodies()[at]); body.ship.wrecked) {
            dealDamage(world, body,
                       {.amount = body.shields(),
                        .cause = body.isAircraft() ? "the crash" : "a wall, with no bounces left",
                        .ignoresArmour = true});
        }
    }
}

} // namespace trichord
