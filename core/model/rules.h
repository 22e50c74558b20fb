#pragma once

#include "core/model/robot_row.h"
#include "core/model/ship_row.h"

#include <array>

namespace trichord {

enum class Difficulty : std::uint8_t { Trainee, Rookie, Hotshot, Ace, Insane };
enum class QuirkPreset : std::uint8_t { Documented, Shipped };
enum class QuirkSwitch : std::uint8_t { Preset, On, Off };

/// Where a game's code departs from its description or its evident intent. Explained in rules.cpp.
struct Quirks {
    static const Schema& schema();

    QuirkPreset preset = QuirkPreset::Documented;
    QuirkSwitch summedAxes = QuirkSwitch::Preset;
    QuirkSwitch truncatedTurns = QuirkSwitch::Preset;
    QuirkSwitch slideKeepsSpeed = QuirkSwitch::Preset;
    QuirkSwitch lockThroughWalls = QuirkSwitch::Preset;
    QuirkSwitch missileThrustLag = QuirkSwitch::Preset;
    // The next three are on in both presets.
    QuirkSwitch lockSurvivesCloak = QuirkSwitch::Preset;
    QuirkSwitch chaffIgnoresSight = QuirkSwitch::Preset;
    QuirkSwitch chaffRerolls = QuirkSwitch::Preset;
    QuirkSwitch shotsAlertOnScreen = QuirkSwitch::Preset;
    QuirkSwitch emptyFearRecords = QuirkSwitch::Preset;
    QuirkSwitch fleeIgnoresThreat = QuirkSwitch::Preset;
    QuirkSwitch firstVolleyUnled = QuirkSwitch::Preset;
    QuirkSwitch steppedSpread = QuirkSwitch::Preset;
    QuirkSwitch worldAxisSpread = QuirkSwitch::Preset;
    QuirkSwitch unclampedTurns = QuirkSwitch::Preset;
    QuirkSwitch levellingTypo = QuirkSwitch::Preset;
    QuirkSwitch punchGap = QuirkSwitch::Preset;
    QuirkSwitch refillOvercharge = QuirkSwitch::Preset;
    QuirkSwitch tapsKeepPunch = QuirkSwitch::Preset;
    QuirkSwitch wallKick = QuirkSwitch::Preset;
    QuirkSwitch summedWallNormals = QuirkSwitch::Preset;
    QuirkSwitch forsakenSinglePass = QuirkSwitch::Preset;
    QuirkSwitch forsakenKeepsSpeed = QuirkSwitch::Preset;
    QuirkSwitch forsakenFrameBounce = QuirkSwitch::Preset;
    ValueRecord unknown;

    /// For a quirk that only the shipped preset has, as most are.
    [[nodiscard]] bool has(QuirkSwitch quirk) const {
        return quirk == QuirkSwitch::Preset ? preset == QuirkPreset::Shipped : quirk == QuirkSwitch::On;
    }
};

struct RobotClass {
    static const Schema& schema();

    /// A final `*` stands for any ending.
    std::string classname;
    Ref<RobotRow> robot;
    Ref<ShipRow> ship;
    Ref<PickupRow> pickup;
    ValueRecord unknown;
};

struct Rules {
    static const Schema& schema();

    double descentScale = 4;
    double doomScale = 1;
    Ref<ShipRow> playerShip;
    std::vector<RobotClass> robotClasses{{"monster_*"}};
    double viewCone = 0.64;
    Quirks quirks;
    double quake3Scale = 1;
    Difficulty difficulty = Difficulty::Hotshot;
    bool multiplayer = false;
    double armourShare = 0.66;
    std::int64_t spawnCap = 1000;
    double forsakenScale = 0.28;
    double forsakenGlobalScale = 0.25;
    std::int64_t levellingIndoors = 2;
    std::int64_t levellingOutdoors = 2;
    bool lavaRepels = false;
    bool openAllDoors = false;
    double mesaScale = 1;
    ValueRecord unknown;

    /// Level units for each of a game's.
    [[nodiscard]] double scaleOf(GameUnits units) const {
        return std::array{descentScale, quake3Scale, doomScale}[static_cast<std::size_t>(units)];
    }
    /// The first mapping that matches, or null.
    [[nodiscard]] const RobotClass* robotClassOf(std::string_view classname) const;
};

} // namespace trichord
