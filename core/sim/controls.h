#pragma once

#include <array>
#include <string_view>

namespace trichord {

/// What a pilot holds. Axes run from -1 to 1; a button is down above 0.
struct Controls {
    double forward = 0;
    /// Positive is right.
    double side = 0;
    double vertical = 0;
    /// Positive lowers the nose.
    double pitch = 0;
    /// Positive turns right.
    double heading = 0;
    /// Positive lifts the right wing.
    double bank = 0;
    double afterburner = 0;
    double fire = 0;
    double fireSecondary = 0;
    /// Index into the ship's launchers.
    double weapon = 0;
    /// Which of the launcher's modes `fire` uses.
    double mode = 0;
    /// Uses the launcher's abilities, and lets go of a guided shot.
    double ability = 0;
    double chaff = 0;
    /// These steer a guided shot, as `pitch` and `heading` do the ship.
    double guidePitch = 0;
    double guideHeading = 0;
    /// Lets the ship level itself, as the rules say. A pilot who flies by hand holds it.
    double autoLevel = 0;

    // An aircraft has these too. Its stick is `pitch` and `bank`, and its rudder and nose wheel are `heading`.
    /// From 0 to 100.
    double thrust = 0;
    /// The gear is up while this is held, once off the ground.
    double gearUp = 0;
    /// From 0 to 1.
    double brake = 0;
    /// 0 is the row's own, 1 arcade and 2 aerodynamic.
    double flightModel = 0;

    /// What is left when the pilot lets go: the selectors and levers stay where they are.
    [[nodiscard]] constexpr Controls released() const {
        return {.weapon = weapon, .mode = mode, .thrust = thrust, .gearUp = gearUp, .flightModel = flightModel};
    }
};

struct ControlName {
    std::string_view name;
    double Controls::*member;
};
/// Every control, as scenarios spell it.
inline constexpr std::array<ControlName, 20> kControlNames{{
    {"forward", &Controls::forward},
    {"side", &Controls::side},
    {"vertical", &Controls::vertical},
    {"pitch", &Controls::pitch},
    {"heading", &Controls::heading},
    {"bank", &Controls::bank},
    {"afterburner", &Controls::afterburner},
    {"fire", &Controls::fire},
    {"fire_secondary", &Controls::fireSecondary},
    {"weapon", &Controls::weapon},
    {"mode", &Controls::mode},
    {"ability", &Controls::ability},
    {"chaff", &Controls::chaff},
    {"guide_pitch", &Controls::guidePitch},
    {"guide_heading", &Controls::guideHeading},
    {"auto_level", &Controls::autoLevel},
    {"thrust", &Controls::thrust},
    {"gear_up", &Controls::gearUp},
    {"brake", &Controls::brake},
    {"flight_model", &Controls::flightModel},
}};
/// How many of those, from the first, a ship that is no aircraft has.
inline constexpr std::size_t kShipControlCount = 16;

} // namespace trichord
