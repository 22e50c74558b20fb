#pragma once

#include <QString>

#include <cstdint>

namespace trichord {

class EditorContext;

/// What the View menu and the keys of play can do to `ViewOptions::outdoors`.
enum class OutdoorSwitch : std::uint8_t {
    Textures,
    BackFaceCulling,
    NextFog,
    DenserFog,
    ThinnerFog,
    DayRuns,
    HourLater,
    HourEarlier,
    Flare,
    Life,
    BoundingSquare,
};

/// Changes the view, never the level. Returns a few words on the new state, such as "Fog: linear".
QString flipOutdoorSwitch(EditorContext& context, OutdoorSwitch which);

} // namespace trichord
