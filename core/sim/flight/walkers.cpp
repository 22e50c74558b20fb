#include "core/sim/flight/walkers.h"

#include "core/sim/flight/slide.h"

namespace trichord {
namespace {

// Doom's figures, in map units a tic.
constexpr std::int64_t kWalkerTicRate = 35;
constexpr double kThrustPerMove = 1.0 / 32;
constexpr double kDoomStopSpeed = 1.0 / 16;
constexpr double kDoomTopSpeed = 30;

Nanoseconds startOfTic(std::int64_t tic) {
    return tic * kSecond / kWalkerTicRate;
}

/// Doom thrusts, moves and then slows; the velocity here is that of the move.
void beginTic(const World& world, Actor& ship, const Vec3& push) {
    const DoomWalkFigures& figures = ship.shipRow().doom;
    const double unit = world.rules().doomScale * kWalkerTicRate;
    const Vec3 size = glm::abs(ship.velocity);
    const bool stops = push == Vec3(0) && std::max({size.x, size.y, size.z}) < kDoomStopSpeed * unit;
    const Vec3 moves = push * Vec3(figures.forwardMove, figures.sideMove, figures.sideMove);
    ship.velocity =
        ship.velocity * (stops ? 0 : figures.friction) + inLevelAxes(ship.orientation, moves) * (kThrustPerMove * unit);
    ship.velocity = glm::clamp(ship.velocity, -kDoomTopSpeed * unit, kDoomTopSpeed * unit);
}

} // namespace

void walkAsDoom(World& world, Actor& ship, const Vec3& push) {
    const Nanoseconds end = world.nextStepTime();
    for (Nanoseconds now = world.time(); now < end;) {
        const std::int64_t tic = ((now + 1) * kWalkerTicRate - 1) / kSecond;
        if (now == startOfTic(tic)) {
            beginTic(world, ship, push);
        }
        const Nanoseconds until = std::min(end, startOfTic(tic + 1));
        slideBody(world, ship, toSeconds(until - now), world.bodies());
        now = until;
    }
}

void walkAsQuake(World& world, Actor& ship, const Vec3& push, double seconds) {
    const ShipRow& row = ship.shipRow();
    const QuakeWalkFigures& figures = row.quake;
    if (const double speed = glm::length(ship.velocity); speed > 0) {
        ship.velocity *= std::max(0.0, speed - seconds * std::max(speed, figures.stopSpeed) * figures.friction) / speed;
    }
    if (const double held = glm::length(push); held > 0) {
        const Vec3 direction = inLevelAxes(ship.orientation, push / held);
        const double wish = std::min(held, 1.0) * figures.maxSpeed * row.movementScalar;
        const double lacking = std::max(0.0, wish - glm::dot(ship.velocity, direction));
        ship.velocity += direction * std::min(lacking, figures.accelerate * seconds * wish);
    }
    slideBody(world, ship, seconds, world.bodies());
}

} // namespace trichord
