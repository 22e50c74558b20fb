#pragma once

#include <QString>

#include <array>
#include <optional>
#include <span>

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
    FreeMouse,
};
inline constexpr std::size_t kFlightCommandCount = static_cast<std::size_t>(FlightCommand::FreeMouse) + 1;

/// A `Qt::Key` by its position, a `Qt::MouseButton` made negative, or 0 for none.
using FlightInput = int;
[[nodiscard]] constexpr FlightInput inputOfButton(Qt::MouseButton button) {
    return -static_cast<int>(button);
}
[[nodiscard]] QString nameOfInput(FlightInput input);
[[nodiscard]] QString nameOfCommand(FlightCommand command);

/// Which keys and buttons fly the ship.
class FlightBindings {
public:
    using Inputs = std::array<FlightInput, 2>;

    /// The defaults.
    FlightBindings();
    [[nodiscard]] static FlightBindings remembered();
    void remember() const;

    [[nodiscard]] const Inputs& inputsOf(FlightCommand command) const {
        return m_inputs[static_cast<std::size_t>(command)];
    }
    [[nodiscard]] std::optional<FlightCommand> commandOf(FlightInput input) const;
    /// Takes the input from whichever command had it.
    void bind(FlightCommand command, std::size_t slot, FlightInput input);
    /// The first input of each, as in "W S".
    [[nodiscard]] QString describe(std::initializer_list<FlightCommand> commands) const;

    static constexpr double kLeastSensitivity = 0.1;
    static constexpr double kMostSensitivity = 10;
    double sensitivity = 1;
    bool invertPitch = false;

private:
    std::array<Inputs, kFlightCommandCount> m_inputs{};
};

} // namespace trichord
