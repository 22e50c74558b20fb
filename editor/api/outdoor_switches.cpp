#include "editor/api/outdoor_switches.h"

#include "editor/api/editor_context.h"
#include "editor/api/outdoor_weather.h"

#include <cmath>

namespace trichord {
namespace {

constexpr double kDensityStep = 1.25;

QString toggled(bool& isOn, const QString& name) {
    isOn = !isOn;
    return name + (isOn ? ": on" : ": off");
}

QString describe(const Fog& fog) {
    return QString("Fog: %1, density %2")
        .arg(toQString(nameOf(fog.mode)).replace('_', ' '))
        .arg(fog.density, 0, 'g', 3);
}

QString clockTime(double hour) {
    const auto minutes = static_cast<int>(std::lround((hour - 24 * std::floor(hour / 24)) * 60));
    return QString::asprintf("%02d:%02d", minutes / 60 % 24, minutes % 60);
}

QString flip(OutdoorOptions& options, double& hoursPassed, Weather shown, OutdoorSwitch which) {
    switch (which) {
    case OutdoorSwitch::Textures:
        return toggled(options.textures, "Textures");
    case OutdoorSwitch::BackFaceCulling:
        return toggled(options.backFaceCulling, "Back-face culling");
    case OutdoorSwitch::NextFog:
        options.fogMode = shown.fog.mode = static_cast<FogMode>((static_cast<int>(shown.fog.mode) + 1) % 4);
        return shown.fog.mode == FogMode::Off ? "Fog: off" : describe(shown.fog);
    case OutdoorSwitch::DenserFog:
    case OutdoorSwitch::ThinnerFog:
        shown.fog.density *= which == OutdoorSwitch::DenserFog ? kDensityStep : 1 / kDensityStep;
        options.fogDensity = shown.fog.density = std::clamp(shown.fog.density, Fog::kThinnest, Fog::kThickest);
        return describe(shown.fog);
    case OutdoorSwitch::DayRuns:
        options.dayRuns = !shown.dayRuns;
        return (shown.dayRuns ? "Time stands at " : "Time runs from ") + clockTime(shown.hour);
    case OutdoorSwitch::HourLater:
    case OutdoorSwitch::HourEarlier: {
        const double step = which == OutdoorSwitch::HourLater ? 1 : -1;
        hoursPassed += step;
        return "Time of day: " + clockTime(shown.hour + step);
    }
    case OutdoorSwitch::Flare:
        return toggled(options.flare, "Sun flare");
    case OutdoorSwitch::Life:
        return toggled(options.life, "Game of Life");
    case OutdoorSwitch::BoundingSquare:
        return toggled(options.boundingSquare, "Bounding square");
    }
    return {};
}

} // namespace

Weather shownWeather(const EditorContext& context) {
    const OutdoorOptions& options = context.view.options().outdoors;
    Weather weather = weatherOf(context.workspace.level());
    weather.hour = options.hour.value_or(weather.hour) + context.view.hoursPassed;
    weather.dayRuns = options.dayRuns.value_or(weather.dayRuns && context.inGameView());
    weather.fog = {options.fogMode.value_or(weather.fog.mode), options.fogDensity.value_or(weather.fog.density)};
    return weather;
}

QString flipOutdoorSwitch(EditorContext& context, OutdoorSwitch which) {
    ViewOptions options = context.view.options();
    QString state = flip(options.outdoors, context.view.hoursPassed, shownWeather(context), which);
    context.view.setOptions(options);
    context.view.redraw();
    return state;
}

} // namespace trichord
