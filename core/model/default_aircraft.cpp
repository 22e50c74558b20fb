#include "core/model/default_aircraft.h"

#include "core/model/aircraft_row.h"

namespace trichord {

// We chose each figure that a comment does not credit.
void addDefaultAircraft(FunctionRef<void(std::string_view table, const ValueRecord& row)> add) {
    // A ship's missiles are slower than a jet, so aircraft have weapons of their own.
    add("damages", {{"Name", "MESA"}, {"value", 12}, {"hit_event", "sparks"}, {"miss_event", "sparks"}});
    add("projectiles", {{"Name", "Mesa Shell"},
                        {"trajectory", "linear"},
                        {"speed", 700},
                        {"lifetime", 2},
                        {"inherits_velocity", true},
                        {"size", 0.5},
                        {"spread", 0.3},
                        {"impact_damage", "MESA"},
                        {"trail", "tracer"},
                        {"color", Vec3(1, 0.85, 0.4)},
                        {"model", ValueRecord{{"file", "builtin:bolt"}}}});
    add("projectiles", {{"Name", "Mesa Missile"},
                        {"guidance", "descent3"},
                        {"speed", 60},
                        {"full_thrust", 1600},
                        {"inherits_velocity", true},
                        {"size", 0.5},
                        {"impact_damage", "MISL"},
                        {"splash_damage", "BLST"},
                        {"trail", "smoke"}});
    add("launchers", {{"Name", "Mesa Guns"},
                      {"modes", ValueList{ValueRecord{{"projectile", "Mesa Shell"}, {"reload_time", 100}},
                                          ValueRecord{{"projectile", "Mesa Missile"}, {"reload_time", 800}}}},
                      {"model", ValueRecord{{"file", "builtin:chaingun"}}}});

    // The fields' own defaults, which say where they come from.
    add(AircraftRow::kTable, {{"Name", "Mesa Jet"}, {"launchers", "Mesa Guns"}, {"color", Vec3(0.72, 0.75, 0.8)}});

    // Size, weight with fuel, the lift curve and zero-lift drag are those of JSBSim's A-4.
    add(AircraftRow::kTable, {{"Name", "Interceptor"},
                              {"span", 27.5},
                              {"length", 41.7},
                              {"weight", 13250},
                              {"wing_area", 260},
                              {"lift_at_zero", 0.08},
                              {"lift_slope", 0.061},
                              {"max_lift", 1},
                              {"zero_lift_drag", 0.021},
                              {"span_efficiency", 0.9},
                              {"max_thrust", 7000},
                              {"pitch_rate", 50},
                              {"roll_rate", 160},
                              {"top_speed", 600},
                              {"flying_speed", 125},
                              {"landing_speed", 200},
                              {"landing_pitch", 18},
                              {"launchers", "Mesa Guns"},
                              {"color", Vec3(0.38, 0.45, 0.55)},
                              {"model", ValueRecord{{"file", "builtin:delta"}}}});

    // Size and weight are the Cessna 172R's. Lift and thrust are fitted to its stall at 47 knots and its cruise at 122.
    add(AircraftRow::kTable, {{"Name", "Trainer"},
                              {"flight_model", "aerodynamic"},
                              {"span", 36.1},
                              {"length", 27.2},
                              {"gear_height", 4},
                              {"weight", 2450},
                              {"wing_area", 174},
                              {"lift_at_zero", 0.35},
                              {"lift_slope", 0.095},
                              {"max_lift", 1.85},
                              {"zero_lift_drag", 0.039},
                              {"span_efficiency", 0.75},
                              {"gear_drag", 0},
                              {"max_thrust", 380},
                              {"max_load", 3.8},
                              {"pitch_rate", 25},
                              {"roll_rate", 60},
                              {"top_speed", 122},
                              {"speed_lag", 8},
                              {"flying_speed", 50},
                              {"bank_turn_rate", 20},
                              {"landing_speed", 90},
                              {"landing_sink", 20},
                              {"shields", 50},
                              {"color", Vec3(0.9, 0.75, 0.2)},
                              {"model", ValueRecord{{"file", "builtin:monoplane"}}}});

    // Size and weight are the Schleicher ASK 21's. Lift and drag are fitted to its stall at 35 knots and its glide
    // of 33.5.
    add(AircraftRow::kTable, {{"Name", "Glider"},
                              {"flight_model", "aerodynamic"},
                              {"span", 55.8},
                              {"length", 27.4},
                              {"gear_height", 3},
                              {"weight", 1227},
                              {"wing_area", 193},
                              {"lift_at_zero", 0.4},
                              {"lift_slope", 0.1},
                              {"max_lift", 1.53},
                              {"zero_lift_drag", 0.0096},
                              {"span_efficiency", 0.85},
                              {"gear_drag", 0.002},
                              {"max_thrust", 0},
                              {"max_load", 5.3},
                              {"pitch_rate", 25},
                              {"roll_rate", 35},
                              {"top_speed", 100},
                              {"speed_lag", 8},
                              {"flying_speed", 35},
                              {"bank_turn_rate", 20},
                              {"landing_speed", 70},
                              {"landing_sink", 20},
                              {"shields", 30},
                              {"color", Vec3(0.93, 0.93, 0.95)},
                              {"model", ValueRecord{{"file", "builtin:sailplane"}}}});
}

} // namespace trichord
