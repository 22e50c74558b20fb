#include "core/model/default_aircraft.h"
#include "core/model/default_doom_rows.h"
#include "core/model/default_robots.h"
#include "core/model/default_weapons.h"
#include "core/model/tables.h"

#include <stdexcept>

namespace trichord {
namespace {

Tables buildDefaults() {
    Tables tables;
    const auto add = [&](std::string_view table, const ValueRecord& record) {
        if (const auto added = tables.table(table)->add(record); !added) {
            throw std::logic_error(added.error().message);
        }
    };
    const auto addShip = [&](const char* name, int mass, int drag, int thrust, const Vec3& color) {
        add("ships", {{"Name", name},
                      {"mass", mass},
                      {"drag", drag},
                      {"full_thrust", thrust},
                      {"launchers", "Missile Rack"},
                      {"color", color}});
    };

    // The Black Pyro's figures are from Descent 3's game data. For the other three, mass, drag and thrust are a fan's
    // published figures, and we chose to give them the Black Pyro's turning and size.
    addShip("Pyro-GL", 30, 90, 5400, {0.55, 0.65, 0.8});
    addShip("Phoenix", 24, 80, 5360, {0.85, 0.75, 0.45});
    addShip("Magnum-AHT", 34, 130, 6760, {0.45, 0.65, 0.45});
    addShip("Black Pyro", 28, 90, 5200, {0.3, 0.3, 0.36});
    // Each moves by its game's figures. We chose their turning, and a size that makes the runners 32 units wide.
    const auto addGuest = [&](const char* name, const char* physics, double size, const Vec3& color) {
        add("ships",
            {{"Name", name}, {"physics", physics}, {"size", size}, {"launchers", "Missile Rack"}, {"color", color}});
    };
    addGuest("Forsaken Bike", "forsaken", 6.604, {0.8, 0.35, 0.3});
    addGuest("Doom Runner", "doom", 5, {0.35, 0.6, 0.3});
    addGuest("Quake Runner", "quake", 5, {0.6, 0.45, 0.3});

    // We chose everything from here on. A Drone falls to one homing missile and a Hulk to three.
    add("robots", {{"Name", "Drone"}});
    add("robots", {{"Name", "Hulk"},
                   {"model", ValueRecord{{"file", "builtin:hulk"}}},
                   {"hit_points", 120},
                   {"size", 7.5},
                   {"color", Vec3(0.65, 0.35, 0.85)}});

    add("launchers", {{"Name", "Missile Rack"},
                      {"modes", ValueList{ValueRecord{{"projectile", "Homing"}},
                                          ValueRecord{{"projectile", "Concussion"}, {"reload_time", 300}}}}});

    add("projectiles",
        {{"Name", "Homing"}, {"guidance", "descent3"}, {"impact_damage", "MISL"}, {"splash_damage", "BLST"}});
    add("projectiles", {{"Name", "Concussion"},
                        {"speed", 180},
                        {"full_thrust", 720},
                        {"impact_damage", "MISL"},
                        {"splash_damage", "BLST"},
                        {"color", Vec3(0.4, 0.75, 1)}});

    add("damages", {{"Name", "MISL"}, {"value", 45}});
    add("damages", {{"Name", "BLST"}, {"value", 15}, {"radius", 15}});
    addDefaultWeapons(tables);
    addDefaultDoomRows(tables);
    addDefaultRobots(add);
    addDefaultAircraft(add);
    return tables;
}

} // namespace

const Tables& defaultTables() {
    static const Tables kTables = buildDefaults();
    return kTables;
}

} // namespace trichord
