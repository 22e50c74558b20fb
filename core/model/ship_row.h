#pragma once

#include "core/model/weapon_rows.h"

namespace trichord {

struct ShipRow : ArmedRow {
    static constexpr std::string_view kTable = "ships";
    static const Schema& schema();

    double mass = 28;
    double drag = 90;
    double fullThrust = 5200;
    double rotdrag = 225;
    double fullRotthrust = 7300000;
    double turnrollRatio = 0.13;
    double maxTurnrollRate = 8000;
    double size = 6.604;
    double shields = 100;
    Vec3 color{0.55, 0.65, 0.8};
};

} // namespace trichord
