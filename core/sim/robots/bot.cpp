#include "core/sim/robots/bot.h"

#include "core/base/math.h"
#include "core/sim/aircraft/autopilot.h"
#include "core/sim/flight/motion.h"
#include "core/sim/robots/routes.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/readout.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr Nanoseconds kBotLookInterval = kSecond / 4;
constexpr Nanoseconds kAimErrorInterval = kSecond / 2;
constexpr Nanoseconds kWeaveTime = kSecond * 3 / 2;
/// The turn rate that it wants for each unit of error, in a second.
constexpr double kTurnGain = 7;
/// How hard it works a control against the difference between the rate that it wants and the one that it has.
constexpr double kCorrection = 2;
/// The speed that it wants for each unit of distance left, in a second.
constexpr double kBraking = 4;
/// In turns: it fires when this near its aim, or within half of the target's apparent radius.
constexpr double kAimTolerance = 0.5 / 360;
constexpr std::size_t kQuarriesTried = 8;

bool isQuarry(const World& world, const Actor& ship, const Actor& other) {
    return other.team != ship.team && (other.kind == ActorKind::Ship || other.robotRow().isTarget()) &&
           !isCloaked(world, other);
}

/// Whether its path has run out or leads only part of the way, and it has rested from that search.
bool isThwarted(const World& world, const Actor& ship) {
    const Route& route = ship.mind.route;
    return route.planned && world.time() >= *route.planned &&
           (route.finished() || glm::distance(route.points.back(), route.goal) > 2 * ship.radius);
}

/// Keeps an enemy that it can see, or else takes the nearest that it can see, or else hunts one that it cannot.
void chooseQuarry(World& world, Actor& ship) {
    Mind& mind = ship.mind;
    std::vector<std::pair<double, const Actor*>> enemies;
    for (const ActorId id : world.bodies()) {
        if (const Actor& other = *world.find(id); isQuarry(world, ship, other)) {
            enemies.emplace_back(id == mind.target ? -1 : glm::distance(ship.position, other.position), &other);
        }
    }
    std::ranges::stable_sort(enemies, {}, [](const auto& entry) { return entry.first; });
    enemies.resize(std::min(enemies.size(), kQuarriesTried));
    auto chosen = std::ranges::find_if(
        enemies, [&](const auto& entry) { return world.level().lineIsClear(ship.position, entry.second->position); });
    const SightResult before = mind.sight;
    mind.sight = chosen != enemies.end() ? SightResult::Seen : SightResult::Blocked;
    if (enemies.empty()) {
        mind.sight = SightResult::NoTarget;
        mind.target = {};
        return;
    }
    if (chosen == enemies.end()) {
        // Its present quarry comes first.
        chosen = enemies.begin();
        if (enemies.size() > 1 && before == SightResult::Blocked && isThwarted(world, ship)) {
            chosen += static_cast<std::ptrdiff_t>(1 + ship.random.next() % (enemies.size() - 1));
            mind.route = {};
        }
    }
    const Actor& quarry = *chosen->second;
    if (std::exchange(mind.target, quarry.id) != quarry.id || mind.sight != before) {
        const double gap = gapBetween(ship, quarry);
        const bool seen = mind.sight == SightResult::Seen;
        world
            .report(seen ? EventKind::Noticed : EventKind::Unseen, ship,
                    fmt::format("{} {}, {:.0f} units away{}", seen ? "attacks" : "hunts", quarry.name, gap,
                                seen ? "" : " behind a wall or a door"),
                    &quarry)
            .numbers = {{"gap", gap}};
    }
}

/// Pitch and heading, in turns, from the axes to a direction.
std::array<double, 2> turnsTo(const Orientation& axes, const Vec3& direction) {
    const double ahead = glm::dot(direction, axes.forward);
    const double aside = glm::dot(direction, axes.right);
    return {math::atan2(-glm::dot(direction, axes.up), std::sqrt(ahead * ahead + aside * aside)) / (2 * math::kPi),
            math::atan2(aside, ahead) / (2 * math::kPi)};
}

/// `drift` is how fast the end of `offset` moves.
void turnTo(const Actor& ship, const Vec3& offset, const Vec3& drift, Controls& controls) {
    const ShipRow& row = ship.shipRow();
    const double topRate = row.rotdrag > 0 ? row.fullRotthrust * row.turnScalar / row.rotdrag / kAngleUnitsPerTurn : 0;
    const double squared = glm::dot(offset, offset);
    if (topRate <= 0 || squared <= 0) {
        return;
    }
    const Orientation axes = ship.orientation.turned(0, 0, -ship.ship.turnRoll / kAngleUnitsPerTurn);
    const Vec3 sweep = glm::cross(offset, drift) / (squared * 2 * math::kPi);
    const auto [pitch, heading] = turnsTo(axes, offset);
    const auto control = [&](double error, double following, double spin) {
        const double wanted = following + kTurnGain * error;
        return std::clamp((wanted + kCorrection * (wanted - spin / kAngleUnitsPerTurn)) / topRate, -1.0, 1.0);
    };
    controls.pitch = control(pitch, -glm::dot(sweep, axes.right), ship.spin.x);
    controls.heading = control(heading, -glm::dot(sweep, axes.up), ship.spin.y);
}

double topSpeedOf(const World& world, const Actor& ship) {
    const ShipRow& row = ship.shipRow();
    return std::max(1.0, world.scaled(row.fullThrust * row.movementScalar / std::max(row.drag, 1.0)));
}

void thrustTo(const World& world, const Actor& ship, const Vec3& velocity, Controls& controls) {
    const Orientation& axes = ship.orientation;
    Vec3 push = (velocity + kCorrection * (velocity - ship.velocity)) / topSpeedOf(world, ship);
    push /= std::max(1.0, glm::length(push));
    controls.forward = glm::dot(push, axes.forward);
    controls.side = glm::dot(push, axes.right);
    controls.vertical = glm::dot(push, axes.up);
}

/// From the ship to where it aims, with its lead and its error.
Vec3 aimOffset(const World& world, Actor& ship, const Actor& quarry) {
    Mind& mind = ship.mind;
    const BotSettings& bot = *mind.bot;
    if (world.time() >= mind.nextAimError) {
        const auto [sin, cos] = math::sinCosTurns(ship.random.uniform());
        const double size = bot.aimError * std::sqrt(ship.random.uniform());
        mind.aimError = {size * sin, size * cos};
        mind.nextAimError = world.time() + kAimErrorInterval;
    }
    const auto projectile = projectileOf(world, ship, bot.secondary ? 1 : 0);
    const double speed = projectile ? launchSpeed(world, **projectile) : 0;
    Vec3 offset = quarry.position - ship.position;
    // A crossing target gets further away as the shot flies.
    for (int pass = 0; speed > glm::length(quarry.velocity) && pass < 3; ++pass) {
        offset = quarry.position - ship.position + quarry.velocity * (glm::length(offset) / speed * bot.lead);
    }
    const double distance = glm::length(offset);
    if (distance <= 0) {
        return ship.orientation.forward;
    }
    const Orientation exact = Orientation().turnedTowards(offset / distance, 1);
    return exact.turned(mind.aimError[0] / 360, mind.aimError[1] / 360, 0).forward * distance;
}

void attack(World& world, Actor& ship, const Actor& quarry, Controls& controls) {
    const BotSettings& bot = *ship.mind.bot;
    const Vec3 offset = aimOffset(world, ship, quarry);
    if (!ship.isAircraft()) {
        turnTo(ship, offset, quarry.velocity - ship.velocity, controls);
    }
    const double off = math::acos(glm::dot(ship.orientation.forward, glm::normalize(offset)));
    // A charged weapon fires when it is let go.
    const LauncherReadout launcher = ship.arms.trigger ? launcherReadout(world, ship) : LauncherReadout();
    const bool charged = launcher.phase == LauncherPhase::Charge && launcher.progress >= 1;
    if (bot.fires && !charged &&
        off < std::max(kAimTolerance * 2 * math::kPi, 0.5 * quarry.radius / glm::length(offset))) {
        (bot.secondary ? controls.fireSecondary : controls.fire) = 1;
    }
}

} // namespace

void flyBot(World& world, Actor& ship) {
    Mind& mind = ship.mind;
    const BotSettings& bot = *mind.bot;
    if (world.time() >= mind.nextLook || (mind.target && world.find(mind.target) == nullptr)) {
        chooseQuarry(world, ship);
        mind.nextLook = world.time() + kBotLookInterval;
    }
    Controls controls{.weapon = static_cast<double>(bot.weapon), .autoLevel = 1};
    const Actor* quarry = world.find(mind.target);
    const bool seen = quarry != nullptr && mind.sight == SightResult::Seen;
    if (ship.isAircraft()) {
        mind.activity = quarry != nullptr ? Activity::Approach : Activity::Idle;
        controls = autopilotControls(world, ship,
                                     quarry != nullptr ? std::optional(aimOffset(world, ship, *quarry)) : std::nullopt);
        controls.weapon = static_cast<double>(bot.weapon);
        if (seen && !ship.aircraft.onGround) {
            attack(world, ship, *quarry, controls);
        }
        world.setControls(ship.id, controls);
        return;
    }
    const double topSpeed = topSpeedOf(world, ship);
    const double excess = quarry != nullptr ? gapBetween(ship, *quarry) - bot.distance : 0;
    Vec3 velocity{0};
    if (quarry != nullptr && (!seen || excess > 0)) {
        mind.activity = Activity::Approach;
        const Vec3 heading = headFor(world, ship, quarry->position, topSpeed);
        const Route& route = mind.route;
        const double leg = route.finished() ? 0 : glm::distance(ship.position, route.points[route.next]);
        velocity = heading * std::min({topSpeed, 0.4 * topSpeed + kBraking * leg, seen ? kBraking * excess : topSpeed});
        turnTo(ship, heading, Vec3(0), controls);
    } else {
        mind.activity = quarry != nullptr ? Activity::Hold : Activity::Idle;
        mind.route = {};
    }
    if (seen) {
        attack(world, ship, *quarry, controls);
        velocity += ship.orientation.right * (bot.strafe * topSpeed * (world.time() / kWeaveTime % 2 == 0 ? 1 : -1));
    }
    thrustTo(world, ship, velocity, controls);
    world.setControls(ship.id, controls);
}

} // namespace trichord
