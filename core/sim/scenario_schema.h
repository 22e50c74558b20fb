#pragma once

#include "core/sim/scenario.h"

namespace trichord {

/// One of a scenario file's actors, as written. Its `controls` are read apart, since each names only what changes.
struct ActorEntry {
    static const Schema& schema();

    std::string name;
    Ref<ShipRow> ship;
    Ref<RobotRow> robot;
    Ref<AircraftRow> aircraft;
    Vec3 position{0};
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
    Vec3 velocity{0};
    double airspeed = 0;
    bool onGround = false;
    std::int64_t team = 0;
    Vec3 scatter{0};
    double yawScatter = 0;
    double damage = 0;
    bool alert = false;
    bool frightened = false;
    BotSettings bot;
    std::vector<AmmoAmount> ammo;
    ValueRecord unknown;

    /// The name in `ship`, `robot` or `aircraft`, whichever such a spawn has.
    [[nodiscard]] std::string& rowOf(const Spawn& spawn);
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
    double frameJitter = 0;
    std::string shooter;
    std::string target;
    std::vector<ScenarioPickup> pickups;
    ValueRecord unknown;
};

/// A key's value, or null if it is absent or null.
[[nodiscard]] const Value* givenMember(const ValueRecord& record, std::string_view key);

/// Without its controls. `written` says which keys were given, since some omissions have a meaning.
[[nodiscard]] ScenarioActor actorOf(const ActorEntry& entry, const ValueRecord& written);
[[nodiscard]] ActorEntry entryOf(const ScenarioActor& actor);

/// Sets a key, or `x`, `y` or `z`; text is parsed. Setting `ship`, `robot` or `aircraft` clears the others.
[[nodiscard]] Result<> setActorField(ScenarioActor& actor, std::string_view path, const Value& value);
/// Sets any plain key but `level`.
[[nodiscard]] Result<> setScenarioField(Scenario& scenario, std::string_view path, const Value& value);

/// All but the level.
void applyHeader(Scenario& scenario, const ScenarioHeader& header);
[[nodiscard]] ScenarioHeader headerOf(const Scenario& scenario);

} // namespace trichord
