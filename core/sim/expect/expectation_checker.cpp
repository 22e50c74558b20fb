#include "core/sim/expect/expectation_checker.h"

#include "core/base/text.h"
#include "core/sim/expect/event_checks.h"
#include "core/sim/expect/measures.h"

#include <fmt/core.h>

namespace trichord {
namespace {

/// Gathers what was found, and the faults among it.
struct Findings {
    std::string all;
    std::string faults;

    void add(bool passed, const std::string& found, std::string_view wanted) {
        all += (all.empty() ? "" : "; ") + found;
        if (!passed) {
            faults += fmt::format("{}{}, not {}", faults.empty() ? "" : "; ", found, wanted);
        }
    }
};

std::string roomNumber(const World& world, const Zone* room) {
    return room == nullptr ? "none" : std::to_string(room - world.level().rooms().all.data());
}

std::string roomLabel(const World& world, const Zone* room) {
    return roomNumber(world, room) + (room != nullptr && !room->name.empty() ? " (" + room->name + ")" : "");
}

void findPlace(const StateExpectation& expected, const World& world, const Actor& actor, Findings& findings) {
    const Vec3& at = actor.position;
    if (expected.position) {
        const double off = glm::distance(at, *expected.position);
        findings.add(off <= expected.positionTolerance,
                     fmt::format("position was {:g} {:g} {:g}, {:g} units off", at.x, at.y, at.z, off),
                     fmt::format("within {:g}", expected.positionTolerance));
    }
    const Zone* room = world.level().roomAt(at);
    if (expected.room) {
        findings.add(*expected.room == roomNumber(world, room) ||
                         (room != nullptr && equalsIgnoringCase(*expected.room, room->name)),
                     "room was " + roomLabel(world, room), *expected.room);
    }
    if (expected.roomOf) {
        const Zone* wanted = world.level().roomAt(*expected.roomOf);
        findings.add(wanted != nullptr && room == wanted, "room was " + roomLabel(world, room),
                     wanted != nullptr ? roomLabel(world, wanted) : "that of room_of, which is in no room");
    }
    if (expected.distance) {
        const Actor* other = findActorNamed(world, expected.to);
        const double distance = other != nullptr ? glm::distance(at, other->position) : 0;
        findings.add(other != nullptr && isWithin(distance, *expected.distance),
                     other != nullptr ? fmt::format("distance to {} was {:g}", other->name, distance)
                                      : expected.to + " was gone",
                     describe(*expected.distance));
    }
}

/// A destroyed actor has no shields, and nothing else that could be measured.
ExpectationResult judgeAbsent(const StateExpectation& expected, Nanoseconds now, std::span<const Event> events) {
    const auto ends = eventsMatching({.kinds = {"destroyed"}, .actor = expected.actor}, events);
    const bool asksOnlyShields = !expected.position && !expected.room && !expected.roomOf && !expected.distance &&
                                 std::ranges::all_of(expected.measures, [&](const NamedRange& measure) {
                                     return !ends.empty() && measure.name == "shields" && isWithin(0, measure.range);
                                 });
    const bool passed = asksOnlyShields && !expected.alive.value_or(false);
    if (ends.empty()) {
        return {passed, fmt::format("at {:.3f} s there was no {}", toSeconds(now), expected.actor), now};
    }
    const Event& end = *ends.front();
    return {passed, fmt::format("at {:.3f} s {}", toSeconds(end.time), describe(end)), end.time};
}

ExpectationResult judgeState(const StateExpectation& expected, const World& world, double stepSeconds,
                             std::span<const Event> events) {
    const Actor* actor = findActorNamed(world, expected.actor);
    if (actor == nullptr) {
        return judgeAbsent(expected, world.time(), events);
    }
    Findings findings;
    if (expected.alive) {
        findings.add(*expected.alive, fmt::format("was there with {:g} shields", actor->shields()), "gone");
    }
    for (const auto& [name, range] : expected.measures) {
        const auto measure = std::ranges::find(actorMeasures(), name, &ActorMeasure::name);
        const double value = measure != actorMeasures().end() ? measure->of(*actor, stepSeconds) : std::nan("");
        findings.add(isWithin(value, range), fmt::format("{} was {:g}", name, value), describe(range));
    }
    findPlace(expected, world, *actor, findings);
    const bool passed = findings.faults.empty();
    return {passed,
            fmt::format("at {:.3f} s {}: {}", toSeconds(world.time()), actor->name,
                        passed ? findings.all : findings.faults),
            world.time()};
}

} // namespace

ExpectationChecker::ExpectationChecker(std::vector<Expectation> expectations, Nanoseconds end)
    : m_expectations(std::move(expectations)), m_judged(m_expectations.size()), m_end(end) {}

void ExpectationChecker::observe(const World& world, std::span<const Event> events) {
    const double stepSeconds = toSeconds(world.time() - std::exchange(m_lastSeen, world.time()));
    for (std::size_t index = 0; index < m_expectations.size(); ++index) {
        const auto* state = std::get_if<StateExpectation>(&m_expectations[index].test);
        if (state != nullptr && !m_judged[index] && world.nextStepTime() > state->at.value_or(m_end)) {
            m_judged[index] = judgeState(*state, world, stepSeconds, events);
        }
    }
}

std::vector<ExpectationResult> ExpectationChecker::results(std::span<const Event> events) const {
    while (!events.empty() && events.back().time > m_end) {
        events = events.first(events.size() - 1);
    }
    std::vector<ExpectationResult> results;
    for (std::size_t index = 0; index < m_expectations.size(); ++index) {
        const auto& test = m_expectations[index].test;
        if (const auto* event = std::get_if<EventExpectation>(&test)) {
            results.push_back(checkEvents(*event, events));
        } else if (const auto* order = std::get_if<OrderExpectation>(&test)) {
            results.push_back(checkEvents(*order, events));
        } else {
            results.push_back(m_judged[index].value_or(ExpectationResult{false, "the run ended first", m_lastSeen}));
        }
    }
    return results;
}

Diagnostics describeFailures(std::span<const Expectation> expectations, std::span<const ExpectationResult> results) {
    Diagnostics failures;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (!results[index].passed) {
            failures.push_back({Severity::Error,
                                fmt::format("expected {}, but {}", expectations[index].text, results[index].found),
                                expectations[index].place});
        }
    }
    return failures;
}

} // namespace trichord
