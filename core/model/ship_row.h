#pragma once

#include "core/model/model_use.h"
#include "core/model/weapon_rows.h"

namespace trichord {

/// Only an `AircraftRow` has the last.
enum class ShipPhysics : std::uint8_t { Descent3, Forsaken, Doom, Quake, Aircraft };
enum class Levelling : std::uint8_t { ByHand, Always, Never };
enum class WallResponse : std::uint8_t { Slide, Bounce, Stick };

/// In Forsaken's units and ticks, before its global scale.
struct ForsakenFigures {
    static const Schema& schema();

    double radius = 300;
    double acceleration = 2.925;
    double decay = 0.9389;
    double nitroAcceleration = 11.7;
    double nitroDecay = 0.8849;
    double kick = 0.13;
    ValueRecord unknown;
};

/// In Doom's map units and tics.
struct DoomWalkFigures {
    static const Schema& schema();

    double forwardMove = 50;
    double sideMove = 40;
    double friction = 0.90625;
    ValueRecord unknown;
};

/// In Quake's units and seconds.
struct QuakeWalkFigures {
    static const Schema& schema();

    double maxSpeed = 320;
    double accelerate = 10;
    double friction = 4;
    double stopSpeed = 100;
    ValueRecord unknown;
};

struct ShipRow : ArmedRow {
    static constexpr std::string_view kTable = "ships";
    static const Schema& schema();

    double mass = 28;
    double drag = 90;
    double fullThrust = 5200;
    double rotdrag = 225;
    double fullRotthrust = 7300000;
    double turnrollRatio = 0.13;
    double maxTurnrollRate = 8000;
    double size = 6.604;
    double shields = 100;
    Vec3 color{0.55, 0.65, 0.8};
    ModelUse model;

    ShipPhysics physics = ShipPhysics::Descent3;
    double movementScalar = 1;
    double turnScalar = 1;
    bool gravity = false;
    bool fixedVelocity = false;
    Levelling levelling = Levelling::ByHand;
    double wiggleAmplitude = 0;
    double wigglesPerSec = 0.9;

    double energy = 100;
    bool afterburnerItem = false;
    bool afterburnerLocked = false;

    WallResponse wallResponse = WallResponse::Slide;
    double restitution = 1;
    std::int64_t numBounces = -1;
    bool wallDamage = true;

    ForsakenFigures forsaken;
    DoomWalkFigures doom;
    QuakeWalkFigures quake;
};

} // namespace trichord
