#include "editor/plugins/play/bindings.h"

#include <QKeySequence>
#include <QSettings>
#include <QStringList>

#include <algorithm>

namespace trichord {
namespace {

struct DefaultBinding {
    /// In the settings.
    const char* key;
    const char* name;
    FlightBindings::Inputs inputs;
};

/// In the order of `FlightCommand`.
constexpr std::array<DefaultBinding, kFlightCommandCount> kDefaultBindings{{
    {"forward", "Thrust forward", {Qt::Key_W}},
    {"back", "Thrust back", {Qt::Key_S}},
    {"left", "Slide left", {Qt::Key_A}},
    {"right", "Slide right", {Qt::Key_D}},
    {"up", "Slide up", {Qt::Key_E}},
    {"down", "Slide down", {Qt::Key_Q}},
    {"nose_up", "Nose up", {Qt::Key_Up}},
    {"nose_down", "Nose down", {Qt::Key_Down}},
    {"turn_left", "Turn left", {Qt::Key_Left}},
    {"turn_right", "Turn right", {Qt::Key_Right}},
    {"roll_left", "Roll left", {Qt::Key_Z}},
    {"roll_right", "Roll right", {Qt::Key_C}},
    {"afterburner", "Afterburner", {Qt::Key_Shift}},
    {"fire", "Fire", {inputOfButton(Qt::LeftButton), Qt::Key_Space}},
    {"fire_secondary", "Fire the second mode", {inputOfButton(Qt::RightButton)}},
    {"next_launcher", "Next launcher", {Qt::Key_BracketRight}},
    {"previous_launcher", "Previous launcher", {Qt::Key_BracketLeft}},
    {"next_mode", "Next firing mode", {Qt::Key_R}},
    {"ability", "Ability; let go of a guided shot", {Qt::Key_F, inputOfButton(Qt::MiddleButton)}},
    {"chaff", "Drop chaff", {Qt::Key_X}},
    {"guide_up", "Guided shot up", {Qt::Key_I}},
    {"guide_down", "Guided shot down", {Qt::Key_K}},
    {"guide_left", "Guided shot left", {Qt::Key_J}},
    {"guide_right", "Guided shot right", {Qt::Key_L}},
    {"view", "Chase or cockpit view", {Qt::Key_V}},
    {"free_mouse", "Free or take the mouse", {Qt::Key_Tab}},
}};

QString bindingSetting(std::size_t command, std::size_t slot) {
    return QString("play/bindings/%1_%2").arg(kDefaultBindings[command].key).arg(slot + 1);
}

} // namespace

QString nameOfInput(FlightInput input) {
    switch (input) {
    case 0:
        return {};
    case inputOfButton(Qt::LeftButton):
        return "Click";
    case inputOfButton(Qt::RightButton):
        return "Right click";
    case inputOfButton(Qt::MiddleButton):
        return "Middle click";
    case Qt::Key_Shift:
        return "Shift";
    case Qt::Key_Control:
        return "Ctrl";
    default:
        return input < 0 ? QString("Button %1").arg(qCountTrailingZeroBits(static_cast<quint32>(input)) + 1)
                         : QKeySequence(input).toString(QKeySequence::NativeText);
    }
}

QString nameOfCommand(FlightCommand command) {
    return kDefaultBindings[static_cast<std::size_t>(command)].name;
}

FlightBindings::FlightBindings() {
    std::ranges::transform(kDefaultBindings, m_inputs.begin(), &DefaultBinding::inputs);
}

FlightBindings FlightBindings::remembered() {
    const QSettings settings;
    FlightBindings bindings;
    for (std::size_t command = 0; command < kFlightCommandCount; ++command) {
        for (std::size_t slot = 0; slot < Inputs().size(); ++slot) {
            bool isNumber = false;
            if (const int input = settings.value(bindingSetting(command, slot)).toInt(&isNumber); isNumber) {
                bindings.bind(static_cast<FlightCommand>(command), slot, input);
            }
        }
    }
    const double sensitivity = settings.value("play/sensitivity", 1).toDouble();
    bindings.sensitivity = sensitivity >= kLeastSensitivity && sensitivity <= kMostSensitivity ? sensitivity : 1;
    bindings.invertPitch = settings.value("play/invert_pitch").toBool();
    return bindings;
}

void FlightBindings::remember() const {
    QSettings settings;
    for (std::size_t command = 0; command < kFlightCommandCount; ++command) {
        for (std::size_t slot = 0; slot < Inputs().size(); ++slot) {
            settings.setValue(bindingSetting(command, slot), m_inputs[command][slot]);
        }
    }
    settings.setValue("play/sensitivity", sensitivity);
    settings.setValue("play/invert_pitch", invertPitch);
}

std::optional<FlightCommand> FlightBindings::commandOf(FlightInput input) const {
    for (std::size_t command = 0; input != 0 && command < kFlightCommandCount; ++command) {
        if (std::ranges::count(m_inputs[command], input) > 0) {
            return static_cast<FlightCommand>(command);
        }
    }
    return std::nullopt;
}

void FlightBindings::bind(FlightCommand command, std::size_t slot, FlightInput input) {
    for (Inputs& inputs : m_inputs) {
        std::ranges::replace(inputs, input, 0);
    }
    m_inputs[static_cast<std::size_t>(command)][slot] = input;
}

QString FlightBindings::describe(std::initializer_list<FlightCommand> commands) const {
    QStringList names;
    for (const FlightCommand command : commands) {
        const auto [first, second] = inputsOf(command);
        names << (first != 0 || second != 0 ? nameOfInput(first != 0 ? first : second) : "–");
    }
    return names.join(' ');
}

} // namespace trichord
