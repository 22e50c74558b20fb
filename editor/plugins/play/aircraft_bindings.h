#pragma once

#include "editor/plugins/play/binding_table.h"

class QKeyEvent;

namespace trichord {

/// Those that fly the aircraft come first, then the cameras', and then the rest.
enum class AircraftCommand : std::uint8_t {
    PitchDown,
    PitchUp,
    RollLeft,
    RollRight,
    RudderLeft,
    RudderRight,
    ThrustUp,
    ThrustDown,
    ThrustUpTen,
    ThrustDownTen,
    ThrustOff,
    Gear,
    Brakes,
    SwitchModel,
    Fire,
    FireSecondary,
    NextLauncher,
    NextMode,
    Ability,
    Chaff,

    CockpitView,
    ChaseOrOrbitView,
    FreeView,
    TrackingView,
    TopView,
    WideAngle,
    ZoomIn,
    ZoomOut,
    WatchNext,
    WatchPrevious,
    KeyGuide,

    Pause,
    Restart,
    Stop,
    Textures,
    BackFaces,
    BoundingSquare,
    Fog,
    DenserFog,
    ThinnerFog,
    DayTime,
    Flare,
    Life,
};

[[nodiscard]] constexpr bool fliesAircraft(AircraftCommand command) {
    return command < AircraftCommand::CockpitView;
}
[[nodiscard]] constexpr bool worksCamera(AircraftCommand command) {
    return !fliesAircraft(command) && command < AircraftCommand::Pause;
}
/// Whether holding its key does it again and again.
[[nodiscard]] bool repeatsWhileHeld(AircraftCommand command);

/// A letter by its position and case, or any other key by its symbol. 0 for a chord with Ctrl, Alt or Meta.
[[nodiscard]] FlightInput casedInputOf(const QKeyEvent& event);

/// Which keys fly an aircraft, and work the cameras of any run that is being watched.
class AircraftBindings : public BindingsOf<AircraftCommand> {
public:
    /// The defaults, which are Dark Mesa's.
    AircraftBindings();
    [[nodiscard]] static AircraftBindings remembered();

    /// A capital with no command of its own acts as its small letter, and a symbol with none as the key that a US
    /// keyboard has in its place.
    [[nodiscard]] std::optional<AircraftCommand> commandFor(const QKeyEvent& event) const;
};

} // namespace trichord
