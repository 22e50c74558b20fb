#include "editor/plugins/play/bindings.h"

#include <QSettings>

namespace trichord {
namespace {

/// In the order of `FlightCommand`.
constexpr std::array<BindingTable::Default, static_cast<std::size_t>(FlightCommand::FreeMouse) + 1> kDefaultBindings{{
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
    {"next_camera", "Next camera", {Qt::Key_B}},
    {"wide_angle", "Wide angle", {Qt::Key_G}},
    {"watch_next", "Watch another actor", {Qt::Key_N}},
    {"free_mouse", "Free or take the mouse", {Qt::Key_Tab}},
}};

} // namespace

FlightBindings::FlightBindings() : BindingsOf("play/bindings", kDefaultBindings) {}

FlightBindings FlightBindings::remembered() {
    const QSettings settings;
    FlightBindings bindings;
    bindings.recall();
    const double sensitivity = settings.value("play/sensitivity", 1).toDouble();
    bindings.sensitivity = sensitivity >= kLeastSensitivity && sensitivity <= kMostSensitivity ? sensitivity : 1;
    bindings.invertPitch = settings.value("play/invert_pitch").toBool();
    return bindings;
}

void FlightBindings::remember() const {
    store();
    QSettings settings;
    settings.setValue("play/sensitivity", sensitivity);
    settings.setValue("play/invert_pitch", invertPitch);
}

} // namespace trichord
