#pragma once

#include "core/model/robot_row.h"
#include "core/model/ship_row.h"

namespace trichord {

/// One of a scenario file's actors, as written. Its `controls` are read apart, since each names only what changes.
struct ActorEntry {
    static const Schema& schema();

    std::string name;
    Ref<ShipRow> ship;
    Ref<RobotRow> robot;
    Vec3 position{0};
    double yaw = 0;
    double pitch = 0;
    Vec3 velocity{0};
    std::int64_t team = 0;
    ValueRecord unknown;
};

/// The plain keys of a scenario file.
struct ScenarioHeader {
    static const Schema& schema();

    std::string description;
    std::string level;
    bool levelRobots = true;
    double seconds = 5;
    std::int64_t seed = 1;
    std::int64_t stepHz = 60;
    ValueRecord unknown;
};

} // namespace trichord
