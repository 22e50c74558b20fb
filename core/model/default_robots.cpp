#include "core/model/default_robots.h"

// We chose every figure here.
namespace trichord {
namespace {

using AddRobotRow = FunctionRef<void(std::string_view, const ValueRecord&)>;

/// A launcher, its projectile and that projectile's damage.
struct RobotWeapon {
    const char* launcher;
    int reloadTime;
    const char* projectile;
    const char* damage;
    int value;
};

ValueRecord builtInModel(const std::string& name) {
    return {{"file", "builtin:" + name}};
}

void addRobotWeapon(AddRobotRow add, const RobotWeapon& weapon, ValueRecord flight) {
    add("damages",
        {{"Name", weapon.damage}, {"value", weapon.value}, {"hit_event", "sparks"}, {"miss_event", "sparks"}});
    flight.insert(flight.begin(), {{"Name", weapon.projectile}, {"impact_damage", weapon.damage}});
    add("projectiles", flight);
    const ValueRecord mode{{"projectile", weapon.projectile}, {"reload_time", weapon.reloadTime}};
    add("launchers", {{"Name", weapon.launcher}, {"modes", ValueList{mode}}});
}

ValueRecord robotBolt(double speed, double lifetime, const Vec3& color) {
    return {{"trajectory", "linear"}, {"speed", speed},    {"lifetime", lifetime},         {"size", 0.6},
            {"color", color},         {"trail", "tracer"}, {"model", builtInModel("bolt")}};
}

ValueRecord volleyOf(int guns, double wait) {
    return {{"guns", guns}, {"wait", wait}};
}

} // namespace

void addDefaultRobots(AddRobotRow add) {
    addRobotWeapon(add, {"Pulse Gun", 900, "Pulse Bolt", "PULS", 4}, robotBolt(110, 4, {1, 0.35, 0.25}));
    addRobotWeapon(add, {"Lance", 2500, "Lance Bolt", "LANC", 18}, robotBolt(320, 3, {0.4, 1, 0.9}));
    addRobotWeapon(add, {"Scatter Gun", 1200, "Scatter Slug", "SCAT", 5}, robotBolt(140, 0.5, {1, 0.8, 0.3}));
    addRobotWeapon(add, {"Swarm Pod", 3500, "Swarmer", "SWRM", 12},
                   {{"guidance", "descent3"},
                    {"speed", 60},
                    {"full_thrust", 240},
                    {"full_rotthrust", 12000},
                    {"color", Vec3(0.9, 0.4, 1)}});

    // Quick, sharp-eared and timid.
    add("robots", {{"Name", "Scout"},
                   {"model", builtInModel("scout")},
                   {"hit_points", 20},
                   {"size", 3.5},
                   {"color", Vec3(0.3, 0.85, 0.45)},
                   {"fov", -0.2},
                   {"hearing", 3},
                   {"max_velocity", 45},
                   {"max_delta_velocity", 180},
                   {"max_turn_rate", 40000},
                   {"circle_distance", 60},
                   {"dodge_percent", 0.8},
                   {"life_preservation", 0.8},
                   {"launchers", "Pulse Gun"},
                   {"lead_accuracy", 0.5},
                   {"fire_spread", 0.1}});
    // The all-rounder, which fires left, right, then both.
    add("robots",
        {{"Name", "Guard"},
         {"model", builtInModel("drone")},
         {"hit_points", 70},
         {"color", Vec3(0.25, 0.5, 0.95)},
         {"max_velocity", 30},
         {"max_delta_velocity", 100},
         {"dodge_percent", 0.4},
         {"life_preservation", 0.6},
         {"fire_spread", 0.06},
         {"batteries",
          ValueList{ValueRecord{{"launcher", "Pulse Gun"},
                                {"gun_points", ValueList{Vec3(-3, 0, 4), Vec3(3, 0, 4)}},
                                {"masks", ValueList{volleyOf(1, 1.2), volleyOf(2, 0.3), volleyOf(3, 0.6)}}}}}});
    // Fixed, slow to turn and nearly all-seeing, with a burst of three.
    add("robots",
        {{"Name", "Turret"},
         {"kind", "building"},
         {"model", builtInModel("turret")},
         {"hit_points", 90},
         {"color", Vec3(0.6, 0.62, 0.66)},
         {"fov", -0.7},
         {"max_turn_rate", 12000},
         {"fire_spread", 0.04},
         {"batteries",
          ValueList{ValueRecord{{"launcher", "Pulse Gun"},
                                {"masks", ValueList{volleyOf(1, 1.5), volleyOf(1, 0.15), volleyOf(1, 0.15)}}}}}});
    // Keeps far off and never scatters, but has a narrow view.
    add("robots", {{"Name", "Sniper"},
                   {"model", builtInModel("sniper")},
                   {"hit_points", 30},
                   {"size", 4.5},
                   {"color", Vec3(0.2, 0.75, 0.8)},
                   {"fov", 0.8},
                   {"max_velocity", 22},
                   {"circle_distance", 170},
                   {"dodge_percent", 0.2},
                   {"life_preservation", 0.4},
                   {"flee_vel_percent", 2},
                   {"batteries", ValueList{ValueRecord{{"launcher", "Lance"}, {"aim_cosine", 0.99}}}}});
    // Fearless: it charges to point-blank range.
    add("robots", {{"Name", "Brawler"},
                   {"model", builtInModel("brawler")},
                   {"hit_points", 150},
                   {"size", 7},
                   {"color", Vec3(0.9, 0.45, 0.1)},
                   {"tactic", "stalker"},
                   {"max_velocity", 28},
                   {"max_turn_rate", 16000},
                   {"mass", 60},
                   {"circle_distance", 10},
                   {"attack_vel_percent", 1.6},
                   {"fire_spread", 0.25},
                   {"batteries",
                    ValueList{ValueRecord{{"launcher", "Scatter Gun"},
                                          {"range", 55},
                                          {"gun_points", ValueList{Vec3(-4, 0, 6), Vec3(4, 0, 6), Vec3(0, -3, 6)}}}}}});
    // Slow and steady, with homing missiles.
    add("robots", {{"Name", "Bomber"},
                   {"model", builtInModel("hulk")},
                   {"hit_points", 110},
                   {"size", 7},
                   {"color", Vec3(0.75, 0.2, 0.45)},
                   {"max_velocity", 16},
                   {"max_delta_velocity", 40},
                   {"max_turn_rate", 12000},
                   {"mass", 50},
                   {"circle_distance", 110},
                   {"life_preservation", 0.2},
                   {"flee_vel_percent", 2},
                   {"launchers", "Swarm Pod"}});
}

} // namespace trichord
