#include "core/sim/guidance/doom/doom_missile.h"

namespace trichord::doom {
namespace {

constexpr Fixed kMostMomentum = 30 * kUnit;
/// A_Tracer aims this far above its target's feet, and changes its climb by this much.
constexpr Fixed kTracerAim = 40 * kUnit;
constexpr Fixed kTracerClimb = kUnit / 8;

Fixed climbToReach(const Sighting& target, Fixed above, Fixed speed) {
    const Fixed tics = std::max(1, roughDistance(target.dx, target.dy) / speed);
    return wrapped(std::int64_t{target.dz} + above) / tics;
}

} // namespace

Missile Missile::of(const GuidanceState& state) {
    const auto& words = state.words;
    return {static_cast<Angle>(words[0]),
            {wrapped(words[1]), wrapped(words[2]), wrapped(words[3])},
            words[4],
            words[5],
            words[11] != 0,
            words[6],
            words[7],
            words[8],
            static_cast<Angle>(words[9]),
            static_cast<Angle>(words[10])};
}

void Missile::storeIn(GuidanceState& state) const {
    state.words = {angle,          momentum[0], momentum[1],    momentum[2], frame, countdown,
                   skippedTracers, steeredAt,   steeringPeriod, turn,        error, hasFlown ? 1 : 0};
}

void Missile::redirect(Fixed speed) {
    const std::size_t fine = angle >> 19U;
    momentum[0] = wrapped(std::int64_t{speed} * sineTable()[fine + 2048] >> 16);
    momentum[1] = wrapped(std::int64_t{speed} * sineTable()[fine] >> 16);
}

std::array<Fixed, 3> Missile::move(DoomEngine engine) {
    bool inHalves = false;
    for (Fixed& along : std::span(momentum).first(2)) {
        along = std::clamp(along, -kMostMomentum, kMostMomentum);
        inHalves |= along > kMostMomentum / 2 || (engine == DoomEngine::Mbf21 && along < -kMostMomentum / 2);
    }
    const auto step = [&](Fixed along) { return inHalves ? along / 2 + (along >> 1) : along; };
    return {step(momentum[0]), step(momentum[1]), momentum[2]};
}

void Missile::seek(const Sighting& target, Fixed speed, Angle threshold, Angle maxTurn) {
    const Angle wanted = bearing(target.dx, target.dy);
    bool left = wanted > angle;
    turn = left ? wanted - angle : angle - wanted;
    if (turn > kHalfTurn) {
        left = !left;
        turn = ~turn;
    }
    if (turn > threshold) {
        turn = std::min(turn >> 1U, maxTurn);
    }
    angle = left ? angle + turn : angle - turn;
    error = angleBetween(wanted, angle);
    redirect(speed);
    momentum[2] = climbToReach(target, target.height / 2, speed);
}

void Missile::trace(const Sighting& target, Fixed speed) {
    const Angle wanted = bearing(target.dx, target.dy);
    turn = std::min(kTracerStep, angleBetween(wanted, angle));
    angle = wanted - angle > kHalfTurn ? angle - turn : angle + turn;
    error = angleBetween(wanted, angle);
    redirect(speed);
    const bool tooSteep = climbToReach(target, kTracerAim, speed) < momentum[2];
    momentum[2] = wrapped(std::int64_t{momentum[2]} + (tooSteep ? -kTracerClimb : kTracerClimb));
}

} // namespace trichord::doom
