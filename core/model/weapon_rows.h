#pragma once

#include "core/model/row.h"

namespace trichord {

struct DamageRow : Row {
    static constexpr std::string_view kTable = "damages";
    static const Schema& schema();

    double value = 20;
    double radius = 0;
};

struct ProjectileRow : Row {
    static constexpr std::string_view kTable = "projectiles";
    static const Schema& schema();

    std::string guidance = "none";
    double homingFov = 0.8;
    double speed = 120;
    double fullThrust = 480;
    double fullRotthrust = 24000;
    double rotdrag = 0;
    double thrustTime = 5;
    double lifetime = 8;
    double mass = 1;
    double drag = 4;
    double size = 1;
    bool inheritsVelocity = false;
    Ref<DamageRow> impactDamage;
    Ref<DamageRow> splashDamage;
    Vec3 color{1, 0.6, 0.2};
};

struct FiringMode {
    static const Schema& schema();

    Ref<ProjectileRow> projectile;
    std::int64_t reloadTime = 500;
    ValueRecord unknown;
};

struct LauncherRow : Row {
    static constexpr std::string_view kTable = "launchers";
    static const Schema& schema();

    std::vector<FiringMode> modes;
};

} // namespace trichord
