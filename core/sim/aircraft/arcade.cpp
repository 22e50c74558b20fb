#include "core/sim/aircraft/arcade.h"

#include "core/base/math.h"
#include "core/sim/flight/slide.h"

// Dark Mesa's description gives the behaviours and no figures, so we chose those.
namespace trichord {
namespace {

/// In seconds: how soon motion across the nose settles.
constexpr double kSlipLag = 0.5;
/// With no speed at all, it sinks at this share of `flying_speed`.
constexpr double kFastestSink = 0.5;

/// Anticlockwise from above.
Orientation swungAboutVertical(const Orientation& axes, double degrees) {
    const math::SinCos turn = math::sinCosDegrees(degrees);
    const auto swung = [&](const Vec3& axis) {
        return Vec3(axis.x * turn.cos - axis.y * turn.sin, axis.x * turn.sin + axis.y * turn.cos, axis.z);
    };
    return {swung(axes.forward), swung(axes.right), swung(axes.up)};
}

} // namespace

double arcadeSpeedAfter(const Airframe& frame, double speed, double pull) {
    const double settled = frame.state.engine * frame.row.topSpeed * kKnot + pull * frame.row.speedLag;
    return speed + (settled - speed) * frame.shareSettled(frame.row.speedLag);
}

void flyArcade(Airframe& frame) {
    const AircraftRow& row = frame.row;
    Orientation& axes = frame.actor.orientation;
    const Vec3 before = frame.velocity();
    // Kept in its own axes, so that the velocity goes round with the nose.
    Vec3 own{glm::dot(before, axes.forward), glm::dot(before, axes.right), glm::dot(before, axes.up)};
    const double pace = std::clamp(own.x / frame.slowestSpeed(), 0.0, 1.0);
    const double liftLacking = 1 - pace * pace;

    frame.turn(frame.stick * Vec3(row.pitchRate, row.yawRate, row.rollRate));
    const double lean = axes.right.z;
    axes = swungAboutVertical(axes, row.bankTurnRate * lean * frame.seconds);
    if (liftLacking > 0) {
        axes = axes.turnedTowards({0, 0, -1}, row.noseDropRate * liftLacking * frame.seconds / 360);
    }

    own.x = arcadeSpeedAfter(frame, own.x, -kStandardGravity * axes.forward.z);
    const Vec3 levelLeft{-axes.forward.y, axes.forward.x, 0};
    const Vec3 slip =
        levelLeft * (lean * row.bankDrift * own.x) - Vec3(0, 0, liftLacking * kFastestSink * frame.slowestSpeed());
    own = glm::mix(own, Vec3(own.x, glm::dot(slip, axes.right), glm::dot(slip, axes.up)), frame.shareSettled(kSlipLag));
    frame.setVelocity(inLevelAxes(axes, own));
    frame.actor.position += (before * frame.foot + frame.actor.velocity) * (frame.seconds / 2);
}

} // namespace trichord
