#pragma once

#include "core/model/project.h"
#include "core/sim/events.h"

// Changes to what a scenario file holds. Those that add something return its path.
namespace trichord {

/// A ship that fires once from `pose`, in the project's level if it has one.
[[nodiscard]] ValueRecord newScenarioRecord(const Project& project, const Pose& pose);

/// Of the table's first row, unless `row` names another, and with a name that no other actor has.
[[nodiscard]] Result<std::string> addScenarioActor(ValueRecord& record, const Tables& tables, ActorKind kind,
                                                   const Pose& pose, const std::string& row = {});
/// The same for an aircraft, in cruising flight.
[[nodiscard]] Result<std::string> addScenarioAircraft(ValueRecord& record, const Tables& tables, const Pose& pose,
                                                      const std::string& name);
/// `actor` is its path. The pose is rounded to whole units and degrees.
void placeScenarioActor(ValueRecord& record, const std::string& actor, const Pose& pose);
/// The path of the actor that a path lies within, or else of the first ship.
[[nodiscard]] Result<std::string> actorPathAround(const ValueRecord& record, const std::string& path);

[[nodiscard]] Result<std::string> addControlCue(ValueRecord& record, const std::string& actor, double seconds);

enum class ExpectationForm : std::uint8_t { Event, Never, State };
/// It is about `event`, if there is one, and otherwise about a hit or the first actor.
[[nodiscard]] std::string addExpectation(ValueRecord& record, ExpectationForm form, const Event* event);

} // namespace trichord
