#pragma once

#include "core/model/model_use.h"
#include "core/model/weapon_rows.h"

namespace trichord {

enum class RobotKind : std::uint8_t { Robot, Building, Clutter, Powerup };
enum class RobotTactic : std::uint8_t { Evader, Stalker };

/// One volley in a battery's cycle.
struct GunMask {
    static const Schema& schema();

    std::int64_t guns = 1;
    double wait = 1;
    ValueRecord unknown;
};

struct Battery {
    static constexpr std::size_t kMostGuns = 8;
    static constexpr std::size_t kMostMasks = 8;
    static const Schema& schema();

    Ref<LauncherRow> launcher;
    std::int64_t mode = 0;
    std::vector<Vec3> gunPoints;
    std::vector<GunMask> masks;
    bool randomOrder = false;
    double aimCosine = 0.93;
    double range = 0;
    ValueRecord unknown;
};

struct RobotRow : ArmedRow {
    static constexpr std::string_view kTable = "robots";
    static const Schema& schema();

    RobotKind kind = RobotKind::Robot;
    ModelUse model;
    double hitPoints = 40;
    double size = 5;
    Vec3 color{0.85, 0.3, 0.2};
    std::int64_t team = 1;

    double fov = 0.3;
    double hearing = 1;
    bool persistent = false;

    RobotTactic tactic = RobotTactic::Evader;
    double maxVelocity = 0;
    double maxDeltaVelocity = 80;
    double maxTurnRate = 24000;
    double mass = 20;
    double drag = 60;
    double circleDistance = 50;
    double attackVelPercent = 1;
    double avoidFriendsDistance = 4;

    double dodgePercent = 0;
    double dodgeVelPercent = 1.5;
    double lifePreservation = 0;
    double fleeVelPercent = 1.5;

    std::vector<Battery> batteries;
    double leadAccuracy = 1;
    double fireSpread = 0;

    /// Whether it senses and acts. One that does not is a still target.
    [[nodiscard]] bool thinks() const {
        return maxVelocity > 0 || lifePreservation > 0 || !launchers.empty() || !batteries.empty();
    }
    [[nodiscard]] bool moves() const { return maxVelocity > 0 && kind != RobotKind::Building; }
    /// Whether missiles lock on to it.
    [[nodiscard]] bool isTarget() const {
        return kind == RobotKind::Robot || (kind == RobotKind::Building && thinks());
    }
};

} // namespace trichord
