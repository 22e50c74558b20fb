#pragma once

#include "editor/plugins/play/binding_table.h"

namespace trichord {

enum class FlightCommand : std::uint8_t {
    Forward,
    Back,
    Left,
    Right,
    Up,
    Down,
    NoseUp,
    NoseDown,
    TurnLeft,
    TurnRight,
    RollLeft,
    RollRight,
    Afterburner,
    Fire,
    FireSecondary,
    NextLauncher,
    PreviousLauncher,
    NextMode,
    Ability,
    Chaff,
    GuideUp,
    GuideDown,
    GuideLeft,
    GuideRight,
    View,
    NextCamera,
    WideAngle,
    WatchNext,
    FreeMouse,
};

/// Which keys and buttons fly the ship.
class FlightBindings : public BindingsOf<FlightCommand> {
public:
    /// The defaults.
    FlightBindings();
    [[nodiscard]] static FlightBindings remembered();
    void remember() const;

    static constexpr double kLeastSensitivity = 0.1;
    static constexpr double kMostSensitivity = 10;
    double sensitivity = 1;
    bool invertPitch = false;
};

} // namespace trichord
