#pragma once

#include <QString>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace trichord {

/// A `Qt::Key` by its position, a `Qt::MouseButton` made negative, or 0 for none. Where case counts, a capital letter
/// has `Qt::SHIFT` added.
using FlightInput = int;
[[nodiscard]] constexpr FlightInput inputOfButton(Qt::MouseButton button) {
    return -static_cast<int>(button);
}
[[nodiscard]] constexpr FlightInput capital(int letter) {
    return letter | static_cast<int>(Qt::SHIFT);
}
[[nodiscard]] QString nameOfInput(FlightInput input);

/// Two inputs for each of a list of commands, which are known by their places in it.
class BindingTable {
public:
    using Inputs = std::array<FlightInput, 2>;
    struct Default {
        /// In the settings.
        const char* key;
        const char* name;
        Inputs inputs;
    };

    /// `group` is its place in the settings.
    BindingTable(const char* group, std::span<const Default> defaults);
    void recall();
    void store() const;

    [[nodiscard]] std::size_t size() const { return m_inputs.size(); }
    [[nodiscard]] QString nameAt(std::size_t command) const { return m_defaults[command].name; }
    [[nodiscard]] const Inputs& inputsAt(std::size_t command) const { return m_inputs[command]; }
    [[nodiscard]] std::optional<std::size_t> indexOf(FlightInput input) const;
    /// Takes the input from whichever command had it.
    void bindAt(std::size_t command, std::size_t slot, FlightInput input);
    /// Its first input, or a dash.
    [[nodiscard]] QString describeAt(std::size_t command) const;

private:
    [[nodiscard]] QString settingOf(std::size_t command, std::size_t slot) const;

    const char* m_group;
    std::span<const Default> m_defaults;
    std::vector<Inputs> m_inputs;
};

/// The same, by an enumeration of the commands.
template <typename Command>
class BindingsOf : public BindingTable {
public:
    using BindingTable::BindingTable;

    [[nodiscard]] const Inputs& inputsOf(Command command) const { return inputsAt(static_cast<std::size_t>(command)); }
    [[nodiscard]] std::optional<Command> commandOf(FlightInput input) const {
        const std::optional<std::size_t> index = indexOf(input);
        return index ? std::optional(static_cast<Command>(*index)) : std::nullopt;
    }
    /// The first input of each, as in "W S".
    [[nodiscard]] QString describe(std::initializer_list<Command> commands) const {
        QString names;
        for (const Command command : commands) {
            names += (names.isEmpty() ? "" : " ") + describeAt(static_cast<std::size_t>(command));
        }
        return names;
    }
};

} // namespace trichord
