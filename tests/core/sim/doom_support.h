#pragma once

#include "core/base/files.h"
#include "core/sim/guidance/doom/doom_missile.h"
#include "tests/core/sim/sim_support.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <set>
#include <sstream>

namespace trichord::test {

using DoomCsvRow = std::map<std::string, std::string>;

inline std::vector<DoomCsvRow> readDoomCsv(const std::string& name) {
    std::istringstream text(must(readFile(sharedDir() / "data/doom" / name)));
    std::vector<std::string> header;
    std::vector<DoomCsvRow> rows;
    for (std::string line, cell; std::getline(text, line); rows.emplace_back()) {
        std::istringstream cells(line);
        for (std::size_t column = 0; std::getline(cells, cell, ','); ++column) {
            (rows.empty() ? header.emplace_back() : rows.back()[header.at(column)]) = cell;
        }
    }
    rows.pop_back();
    return rows;
}

/// A missile of the row "Test", which passes through its targets, and ships that coast.
inline WorldSetup doomSetup(const ValueRecord& fields) {
    WorldSetup setup;
    must(setup.tables.table("projectiles")
             ->add({{"Name", "Test"},
                    {"guidance", "doom"},
                    {"explodes_on_touch", false},
                    {"lifetime", 3},
                    {"doom", fields}}));
    must(setup.tables.table("launchers")
             ->add({{"Name", "Test"}, {"modes", ValueList{ValueRecord{{"projectile", "Test"}}}}}));
    must(setup.tables.table("ships")->add({{"Name", "Coaster"}, {"drag", 0}, {"launchers", "Test"}}));
    return setup;
}

/// Flies a row with these `doom` fields, and returns the number of tics compared. Below 35 Hz, those that end within a
/// step cannot be seen.
inline int compareWithTrace(const DoomCsvRow& flight, const ValueRecord& fields, std::int64_t stepHz) {
    const auto given = [&](const std::string& key) { return static_cast<std::int64_t>(std::stoll(flight.at(key))); };
    const auto vector = [&](const std::string& prefix) {
        return Vec3(given(prefix + "x"), given(prefix + "y"), given(prefix + "z")) / 65536.0;
    };
    WorldSetup setup = doomSetup(fields);
    must(setup.tables.set("projectiles", "Test", "doom.engine", given("split_negative") == 1 ? "mbf21" : "vanilla"));
    must(setup.tables.set("projectiles", "Test", "doom.gametic_offset", given("gametic0")));
    const double radius = static_cast<double>(given("target_height")) / doom::kUnit / 2;
    must(setup.tables.set("ships", "Coaster", "size", radius / setup.rules.descentScale));
    setup.stepHz = stepHz;
    World world(setup);
    const ActorId target = must(world.spawn({.row = "Coaster",
                                             .pose = {vector("target_") + Vec3(0, 0, radius)},
                                             .velocity = vector("target_v") * 35.0,
                                             .team = 1}));
    Actor& shot = *world.edit(must(world.spawn({.kind = ActorKind::Shot, .row = "Test"})));
    shot.position = vector("");
    shot.shot.guidance.target = target;
    const auto momentum = [&](const char* key) { return doom::wrapped(given(key)); };
    doom::Missile{static_cast<doom::Angle>(given("angle")),
                  {momentum("momx"), momentum("momy"), momentum("momz")},
                  0,
                  given("first_tics")}
        .storeIn(shot.shot.guidance);

    const std::vector<DoomCsvRow> trace = readDoomCsv("traces/" + flight.at("name") + ".csv");
    std::set<std::int64_t> compared;
    const auto ticAt = [](Nanoseconds time) { return (time + 1) * 35 / kSecond; };
    for (; ticAt(world.time()) < std::ssize(trace); world.step()) {
        const std::int64_t tic = ticAt(world.time());
        const doom::Missile missile = doom::Missile::of(shot.shot.guidance);
        const std::map<std::string, double> found{
            {"x", shot.position.x * doom::kUnit}, {"y", shot.position.y * doom::kUnit},
            {"z", shot.position.z * doom::kUnit}, {"angle", missile.angle},
            {"momx", missile.momentum[0]},        {"momy", missile.momentum[1]},
            {"momz", missile.momentum[2]}};
        for (const auto& [column, value] : found) {
            if (value != std::stod(trace[tic].at(column))) {
                ADD_FAILURE() << flight.at("name") << " at " << stepHz << " Hz, tic " << tic << ", " << column << ": "
                              << std::fixed << value << " is not " << trace[tic].at(column);
                return 0;
            }
        }
        compared.insert(tic);
        if (given("target_dies_tic") >= 0 && ticAt(world.nextStepTime()) >= given("target_dies_tic")) {
            world.remove(target);
        }
    }
    return static_cast<int>(compared.size());
}

} // namespace trichord::test
