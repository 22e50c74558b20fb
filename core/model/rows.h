#pragma once

#include "core/schema/schema.h"

// Rows keep their game's units. Each member is explained by its descriptor, in rows.cpp.
namespace trichord {

/// What every row has. It is each row type's only base, so a pointer to it serves as the schema's `object`.
struct Row {
    std::string name;
    ValueRecord unknown;
};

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

struct ShipRow : Row {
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
    std::vector<Ref<LauncherRow>> launchers;
    Vec3 color{0.55, 0.65, 0.8};
};

struct RobotRow : Row {
    static constexpr std::string_view kTable = "robots";
    static const Schema& schema();

    double hitPoints = 40;
    double size = 5;
    Vec3 color{0.85, 0.3, 0.2};
};

} // namespace trichord
