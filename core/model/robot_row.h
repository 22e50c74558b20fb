#pragma once

#include "core/model/weapon_rows.h"

namespace trichord {

struct RobotRow : ArmedRow {
    static constexpr std::string_view kTable = "robots";
    static const Schema& schema();

    double hitPoints = 40;
    double size = 5;
    Vec3 color{0.85, 0.3, 0.2};
};

} // namespace trichord
