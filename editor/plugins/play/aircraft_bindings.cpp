#include "editor/plugins/play/aircraft_bindings.h"

#include "editor/api/input.h"

#include <QGuiApplication>
#include <QKeyEvent>

namespace trichord {
namespace {

/// In the order of `AircraftCommand`.
constexpr std::array<BindingTable::Default, static_cast<std::size_t>(AircraftCommand::Life) + 1> kAircraftDefaults{{
    {"pitch_down", "Pitch down", {Qt::Key_Up}},
    {"pitch_up", "Pitch up", {Qt::Key_Down}},
    {"roll_left", "Bank left", {Qt::Key_Left}},
    {"roll_right", "Bank right", {Qt::Key_Right}},
    {"rudder_left", "Rudder left", {Qt::Key_Comma}},
    {"rudder_right", "Rudder right", {Qt::Key_Period}},
    {"thrust_up", "Thrust up by 1", {Qt::Key_Plus, Qt::Key_Equal}},
    {"thrust_down", "Thrust down by 1", {Qt::Key_Minus}},
    {"thrust_up_ten", "Thrust up by 10", {Qt::Key_BracketRight}},
    {"thrust_down_ten", "Thrust down by 10", {Qt::Key_BracketLeft}},
    {"thrust_off", "Thrust to 0", {Qt::Key_Backslash}},
    {"gear", "Landing gear", {Qt::Key_G}},
    {"brakes", "Wheel brakes", {Qt::Key_B}},
    {"flight_model", "Flight model", {capital(Qt::Key_M)}},
    {"fire", "Fire the launcher", {Qt::Key_Space}},
    {"fire_secondary", "Fire its second mode", {Qt::Key_E}},
    {"next_launcher", "Change launcher", {Qt::Key_A}},
    {"next_mode", "Change firing mode", {Qt::Key_S}},
    {"ability", "Ability", {Qt::Key_F}},
    {"chaff", "Chaff", {Qt::Key_X}},
    {"cockpit", "Cockpit view", {Qt::Key_1}},
    {"chase", "Chase, then orbit view", {Qt::Key_2}},
    {"free", "Free view", {Qt::Key_3}},
    {"tracking", "Tracking view", {Qt::Key_4}},
    {"top", "Top view", {Qt::Key_5}},
    {"wide_angle", "Wide-angle view", {Qt::Key_W}},
    {"zoom_in", "Zoom in", {Qt::Key_PageUp}},
    {"zoom_out", "Zoom out", {Qt::Key_PageDown}},
    {"watch_next", "Watch next", {Qt::Key_N}},
    {"watch_previous", "Watch previous", {capital(Qt::Key_N)}},
    {"key_guide", "Key guide", {Qt::Key_H}},
    {"pause", "Pause", {Qt::Key_P}},
    {"restart", "Restart", {capital(Qt::Key_R)}},
    {"stop", "Stop playing", {capital(Qt::Key_Q)}},
    {"textures", "Textures", {Qt::Key_T}},
    {"back_faces", "Back-face culling", {capital(Qt::Key_C)}},
    {"bounding_square", "Bounding square", {capital(Qt::Key_B)}},
    {"fog", "Fog mode", {capital(Qt::Key_F)}},
    {"denser_fog", "Denser fog", {Qt::Key_D}},
    {"thinner_fog", "Thinner fog", {capital(Qt::Key_D)}},
    {"day_time", "Running day", {capital(Qt::Key_T)}},
    {"flare", "Sun flare", {Qt::Key_Z}},
    {"life", "Game of Life", {capital(Qt::Key_L)}},
}};

/// The digit or symbol that a US keyboard has in the place of the key pressed, or 0.
int symbolByPosition(const QKeyEvent& event) {
    // By PC scan code, to which X11 and Wayland add 8.
    constexpr std::string_view kSymbols = "  1234567890-=            []               \\       ,.";
    static_assert(kSymbols[26] == '[' && kSymbols[43] == '\\' && kSymbols[51] == ',');
    const QString platform = QGuiApplication::platformName();
    const quint32 code = event.nativeScanCode() - (platform == "windows" ? 0 : 8);
    return platform != "cocoa" && code < kSymbols.size() && kSymbols[code] != ' ' ? kSymbols[code] : 0;
}

} // namespace

bool repeatsWhileHeld(AircraftCommand command) {
    using enum AircraftCommand;
    return (command >= ThrustUp && command <= ThrustDownTen) || command == ZoomIn || command == ZoomOut ||
           command == DenserFog || command == ThinnerFog;
}

FlightInput casedInputOf(const QKeyEvent& event) {
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
        return 0;
    }
    // Where another layout has a symbol in a letter's place, it is still that letter.
    const int key = keyByPosition(event);
    const bool isUpper =
        event.modifiers().testFlag(Qt::ShiftModifier) || (!event.text().isEmpty() && event.text().front().isUpper());
    return key >= Qt::Key_A && key <= Qt::Key_Z && isUpper ? capital(key) : key;
}

AircraftBindings::AircraftBindings() : BindingsOf("play/aircraft_bindings", kAircraftDefaults) {}

AircraftBindings AircraftBindings::remembered() {
    AircraftBindings bindings;
    bindings.recall();
    return bindings;
}

std::optional<AircraftCommand> AircraftBindings::commandFor(const QKeyEvent& event) const {
    const FlightInput input = casedInputOf(event);
    for (const FlightInput each : {input, input & ~capital(0), input != 0 ? symbolByPosition(event) : 0}) {
        if (const std::optional<AircraftCommand> command = commandOf(each)) {
            return command;
        }
    }
    return std::nullopt;
}

} // namespace trichord
