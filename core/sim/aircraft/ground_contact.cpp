#include "core/sim/aircraft/ground_contact.h"

#include "core/base/math.h"
#include "core/sim/aircraft/instruments.h"
#include "core/sim/collision/convex.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Of `gear_height`.
constexpr double kKerbShare = 0.5;
constexpr double kBallShare = 0.45;
constexpr double kMostBalls = 32;
/// In degrees: a steeper surface is no place to try landing, and one steeper still is a wall.
constexpr double kCliffSlope = 45;
constexpr double kWallSlope = 80;

/// The square's corners, then its middle.
std::array<Vec3, 5> probesAt(const Airframe& frame, const Pose& pose, double raised = 0) {
    const auto [a, b, c, d] = boundingSquareOf(frame.world.rules(), frame.actor, pose);
    const Vec3 up{0, 0, raised};
    return {a + up, b + up, c + up, d + up, (a + c) / 2.0 + up};
}

std::vector<std::pair<std::string, double>> flightFigures(const Airframe& frame, double slope) {
    const Attitude attitude = attitudeOf(frame.actor.orientation);
    return {{"knots", glm::length(frame.velocity()) / kKnot},
            {"sink", -frame.velocity().z},
            {"pitch", attitude.pitch},
            {"roll", attitude.roll},
            {"slope", slope}};
}

/// With as few decimals as show that it is over the limit.
std::string figureOver(double value, double limit) {
    return fmt::format("{:.{}f}", value, std::round(value) > limit ? 0 : (value - limit >= 0.1 ? 1 : 2));
}

/// Each condition of a landing that it fails.
std::vector<std::string> landingFaults(const Airframe& frame, double slope) {
    const AircraftRow& row = frame.row;
    const Attitude attitude = attitudeOf(frame.actor.orientation);
    // One that skips on its take-off run is as fast and as nose-high as it was on its wheels.
    const bool skipping = frame.state.liftedAt >= 0;
    std::vector<std::string> faults;
    if (!frame.state.gearDown) {
        faults.emplace_back("the gear was up");
    }
    const auto check = [&](double value, double limit, std::string_view before, std::string_view unit,
                           std::string_view after) {
        if (value > limit) {
            faults.push_back(
                fmt::format("{} {}{}{} (limit {:g}{})", before, figureOver(value, limit), unit, after, limit, unit));
        }
    };
    check(skipping ? -attitude.pitch : std::abs(attitude.pitch), row.landingPitch, "the nose was", "°",
          attitude.pitch > 0 ? " up" : " down");
    check(std::abs(attitude.roll), row.landingRoll, "the wings were rolled", "°",
          attitude.roll > 0 ? " right" : " left");
    check(skipping ? 0 : glm::length(frame.velocity()) / kKnot, row.landingSpeed, "it was too fast at", " knots", "");
    check(-frame.velocity().z, row.landingSink, "it was sinking at", " ft/s", "");
    check(slope, row.landingSlope, "the ground sloped", "°", "");
    return faults;
}

void touchDown(Airframe& frame, const Vec3& normal) {
    Actor& actor = frame.actor;
    const double slope = slopeOf(normal);
    if (const std::vector<std::string> faults = landingFaults(frame, slope); !faults.empty()) {
        crashAircraft(frame, fmt::format("{}", fmt::join(faults, "; ")), nullptr, slope);
        return;
    }
    if (std::exchange(frame.state.liftedAt, -1) < 0) {
        Event& event = frame.world.report(EventKind::Landed, actor,
                                          fmt::format("landed at {:.0f} knots, sinking at {:.1f} ft/s",
                                                      glm::length(frame.velocity()) / kKnot, -frame.velocity().z));
        event.numbers = flightFigures(frame, slope);
    }
    frame.state.onGround = true;
    frame.state.stalled = false;
    frame.state.groundNormal = normal;
    actor.velocity.z = 0;
    actor.spin = Vec3(0);
}

} // namespace

double kerbHeightOf(const Airframe& frame) {
    return kKerbShare * frame.row.gearHeight * frame.foot;
}

double slopeOf(const Vec3& normal) {
    return math::degrees(math::atan2(glm::length(Vec2(normal)), normal.z));
}

std::optional<Support> supportUnder(const Airframe& frame, double gap) {
    std::optional<Support> highest;
    for (const Vec3& probe : probesAt(frame, frame.actor)) {
        const double depth = frame.actor.position.z - probe.z;
        const auto hit = frame.world.level().ray(probe + Vec3(0, 0, depth), {0, 0, -depth - gap}, Mover::Body);
        if (!hit || hit->fraction <= 0) {
            continue;
        }
        const double rise = depth - hit->fraction * (depth + gap) + CollisionLevel::kSkin;
        if (!highest || rise > highest->rise) {
            highest = {rise, hit->normal};
        }
    }
    return highest;
}

std::optional<Strike> firstStrike(const Airframe& frame, const Pose& before) {
    const Actor& actor = frame.actor;
    const CollisionLevel& level = frame.world.level();
    std::optional<Strike> first;
    const auto consider = [&](const std::optional<Contact>& contact, bool underneath, const Actor* body = nullptr) {
        if (contact && (!first || contact->fraction < first->contact.fraction)) {
            first = {*contact, body, underneath};
        }
    };
    const double raised = frame.state.onGround ? kerbHeightOf(frame) : 0;
    const std::array<Vec3, 5> from = probesAt(frame, before, raised);
    const std::array<Vec3, 5> to = probesAt(frame, actor, raised);
    for (std::size_t probe = 0; probe < to.size(); ++probe) {
        consider(level.ray(from[probe], to[probe] - from[probe], Mover::Body), true);
    }
    const Vec3 delta = actor.position - before.position;
    if (!frame.state.onGround) {
        consider(level.sweep(before.position, delta, wallRadius(actor), Mover::Body), false);
    }
    // A row of balls across the square, just above kerb height, so that no mast slips between two steps.
    const double ball = kBallShare * frame.row.gearHeight * frame.foot;
    const Vec3 above{0, 0, frame.row.gearHeight * frame.foot - raised};
    const double gaps = std::clamp(std::ceil(actor.radius / ball), 1.0, kMostBalls);
    for (int at = 0; at <= gaps; ++at) {
        const double across = (at / gaps - 0.5) * std::max(0.0, 1 - ball / actor.radius);
        const Vec3 start = from[4] + above + (from[0] - from[1]) * across;
        consider(level.sweep(start, to[4] + above + (to[0] - to[1]) * across - start, ball, Mover::Body), false);
    }
    for (const ActorId id : frame.world.bodies()) {
        if (const Actor& other = *frame.world.find(id); id != actor.id) {
            // Its hull fills about half of the sphere around it.
            const double reach = actor.radius / 2 + (other.isAircraft() ? other.radius / 2 : wallRadius(other));
            consider(sweepAgainstBall(before.position, delta, other.position, reach), false, &other);
        }
    }
    // A ridge can rise between the corners, and a raised wing reaches above the balls.
    const Vec3 wing = actor.orientation.right * (frame.row.span / 2 * frame.foot);
    for (const auto& [start, end] :
         {std::pair(to[0], to[1]), {to[2], to[0]}, {to[3], to[1]}, {actor.position - wing, actor.position + wing}}) {
        if (const auto crossed = first ? std::nullopt : level.ray(start, end - start, Mover::Body)) {
            first = {{1, crossed->normal, crossed->model}, nullptr, end.z == to[0].z && start.z == to[0].z};
        }
    }
    return first;
}

void crashAircraft(Airframe& frame, const std::string& reason, const Actor* other, double slope) {
    if (!std::exchange(frame.actor.ship.wrecked, true)) {
        frame.world.report(EventKind::Crashed, frame.actor, "crashed: " + reason, other).numbers =
            flightFigures(frame, slope);
    }
}

void crashInto(Airframe& frame, const Strike& strike) {
    const double slope = slopeOf(strike.contact.normal);
    std::string what = slope > 180 - kWallSlope ? "a ceiling" : "a wall";
    if (strike.body != nullptr) {
        what = strike.body->name;
    } else if (slope < kWallSlope) {
        what = fmt::format("a {:.0f}° slope", slope);
    }
    crashAircraft(frame, fmt::format("it hit {} at {:.0f} knots", what, glm::length(frame.velocity()) / kKnot),
                  strike.body, slope);
    if (strike.body != nullptr && strike.body->isAircraft()) {
        Airframe other(frame.world, *frame.world.edit(strike.body->id), frame.seconds);
        crashAircraft(other, frame.actor.name + " hit it", &frame.actor, 0);
    }
}

void meetGround(Airframe& frame, const Pose& before) {
    const std::optional<Strike> strike = firstStrike(frame, before);
    if (!strike) {
        return;
    }
    Actor& actor = frame.actor;
    actor.position = glm::mix(before.position, actor.position, strike->contact.fraction);
    if (strike->body == nullptr) {
        touchEntity(frame.world, actor, strike->contact);
    }
    if (!strike->underneath || slopeOf(strike->contact.normal) > kCliffSlope) {
        crashInto(frame, *strike);
        return;
    }
    touchDown(frame, strike->contact.normal);
    if (const auto support = frame.state.onGround ? supportUnder(frame, kerbHeightOf(frame)) : std::nullopt) {
        actor.position.z += support->rise;
    }
}

} // namespace trichord
