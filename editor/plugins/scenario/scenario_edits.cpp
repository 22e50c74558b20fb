#include "editor/plugins/scenario/scenario_edits.h"

#include "core/base/text.h"
#include "core/model/aircraft_figures.h"
#include "core/model/project_settings.h"
#include "core/sim/scenario.h"
#include "core/terrain/terrain.h"
#include "editor/plugins/scenario/record_paths.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {
namespace {

std::string textAtPath(const ValueRecord& record, const std::string& path) {
    const Value* value = valueAtPath(record, path);
    return value != nullptr ? formatValue(*value) : "";
}

bool isPiloted(const ValueRecord& record, const std::string& actor) {
    return !textAtPath(record, actor + ".ship").empty() || !textAtPath(record, actor + ".aircraft").empty();
}

std::string unusedActorName(const ValueRecord& record, const std::string& stem) {
    for (int number = 1;; ++number) {
        std::string name = number == 1 ? stem : stem + std::to_string(number);
        bool isUsed = false;
        for (std::size_t index = 0; index < lengthAtPath(record, "actors"); ++index) {
            isUsed = isUsed || equalsIgnoringCase(textAtPath(record, fmt::format("actors.{}.name", index)), name);
        }
        if (!isUsed) {
            return name;
        }
    }
}

} // namespace

ValueRecord newScenarioRecord(const Project& project, const Pose& pose) {
    ValueRecord record{{"version", 1}};
    if (!project.level.brushes.empty() || terrainOf(project)) {
        record.push_back({"level", project.level.file.empty() ? "unsaved.map" : project.level.file});
    }
    record.push_back({"seconds", 5});
    const std::string& row = project.settings->rules.playerShip.name;
    if (const Result<std::string> ship = addScenarioActor(record, project.tables, ActorKind::Ship, pose, row)) {
        setAtPath(record, *ship + ".controls",
                  ValueList{ValueRecord{{"at", 0}, {"fire", 1}}, ValueRecord{{"at", 0.1}, {"fire", 0}}});
    }
    return record;
}

Result<std::string> addScenarioActor(ValueRecord& record, const Tables& tables, ActorKind kind, const Pose& pose,
                                     const std::string& row) {
    const bool isShip = kind == ActorKind::Ship;
    const Table& table = *tables.table(isShip ? ShipRow::kTable : RobotRow::kTable);
    if (table.size() == 0) {
        return fail(fmt::format("the {} table has no rows", table.name()));
    }
    ValueRecord actor{{"name", unusedActorName(record, isShip ? "pilot" : "target")},
                      {isShip ? "ship" : "robot", table.rows()[table.indexOf(row).value_or(0)]->name}};
    listAtPath(record, "actors").emplace_back(std::move(actor));
    std::string path = fmt::format("actors.{}", lengthAtPath(record, "actors") - 1);
    placeScenarioActor(record, path, pose);
    return path;
}

Result<std::string> addScenarioAircraft(ValueRecord& record, const Tables& tables, const Pose& pose,
                                        const std::string& name) {
    const Table& table = *tables.table(AircraftRow::kTable);
    if (table.size() == 0) {
        return fail("the aircraft table has no rows");
    }
    const auto& row = static_cast<const AircraftRow&>(*table.rows()[table.indexOf(name).value_or(0)]);
    const double knots = cruiseKnotsOf(row);
    const ValueRecord cue{{"at", 0}, {"thrust", std::round(100 * cruiseThrustOf(row, knots * kKnot))}, {"gear_up", 1}};
    listAtPath(record, "actors")
        .emplace_back(ValueRecord{{"name", unusedActorName(record, "pilot")},
                                  {"aircraft", row.name},
                                  {"airspeed", knots},
                                  {"controls", ValueList{cue}}});
    std::string path = fmt::format("actors.{}", lengthAtPath(record, "actors") - 1);
    placeScenarioActor(record, path, pose);
    return path;
}

void placeScenarioActor(ValueRecord& record, const std::string& actor, const Pose& pose) {
    const auto [yaw, pitch] = yawAndPitchOf(pose.orientation);
    setAtPath(record, actor + ".position", glm::round(pose.position) + 0.0);
    setAtPath(record, actor + ".yaw", std::round(yaw) + 0.0);
    if (std::round(pitch) != 0) {
        setAtPath(record, actor + ".pitch", std::round(pitch));
    } else {
        eraseAtPath(record, actor + ".pitch");
    }
}

Result<std::string> actorPathAround(const ValueRecord& record, const std::string& path) {
    if (constexpr std::string_view kActors = "actors."; path.starts_with(kActors)) {
        return path.substr(0, path.find('.', kActors.size()));
    }
    for (std::size_t index = 0; index < lengthAtPath(record, "actors"); ++index) {
        if (isPiloted(record, fmt::format("actors.{}", index))) {
            return fmt::format("actors.{}", index);
        }
    }
    return fail("choose an actor first");
}

Result<std::string> addControlCue(ValueRecord& record, const std::string& actor, double seconds) {
    if (!isPiloted(record, actor)) {
        return fail("a robot flies itself; choose a ship or an aircraft");
    }
    seconds = std::round(seconds * 1000) / 1000;
    const std::string cues = actor + ".controls";
    std::size_t index = 0;
    while (index < lengthAtPath(record, cues) &&
           parseNumber(textAtPath(record, fmt::format("{}.{}.at", cues, index))).value_or(0) <= seconds) {
        ++index;
    }
    ValueList& list = listAtPath(record, cues);
    list.emplace(list.begin() + static_cast<std::ptrdiff_t>(index), ValueRecord{{"at", seconds}});
    return fmt::format("{}.{}", cues, index);
}

std::string addExpectation(ValueRecord& record, ExpectationForm form, const Event* event) {
    ValueRecord expectation;
    if (form == ExpectationForm::State) {
        const std::string first = textAtPath(record, "actors.0.name");
        expectation = {{"actor", first.empty() ? "*" : first}, {"alive", true}};
    } else if (event != nullptr) {
        expectation = {{form == ExpectationForm::Event ? "event" : "never", std::string(eventKindName(event->kind))},
                       {"actor", event->actorName}};
    } else {
        expectation = {form == ExpectationForm::Event ? NamedValue{"event", "hit"} : NamedValue{"never", "missed"}};
    }
    listAtPath(record, "expect").emplace_back(std::move(expectation));
    return fmt::format("expect.{}", lengthAtPath(record, "expect") - 1);
}

} // namespace trichord
