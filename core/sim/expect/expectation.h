#pragma once

#include "core/schema/schema.h"
#include "core/sim/clock.h"

#include <optional>

// What a scenario says should happen. docs/scenarios.md gives the file form.
namespace trichord {

struct NamedRange {
    std::string name;
    Range range;
};

/// Picks events. In names, `*` stands for any text, case is ignored, and empty means any.
struct EventPattern {
    /// As `eventKindName` spells them. Empty means any.
    std::vector<std::string> kinds;
    std::string actor;
    std::string other;
    /// Part of the message.
    std::string message;
    /// In seconds.
    Range during;
    /// Picks one of the matches: 1 is the first and -1 the last. 0 keeps them all.
    std::int64_t nth = 0;
};

struct EventExpectation {
    EventPattern pattern;
    Range count{.min = 1};
    /// Of the first match, in seconds.
    std::optional<Range> time;
    /// From each match to the next.
    std::optional<Range> interval;
    /// The first match must follow this pattern's first match, by `gap` seconds.
    std::optional<EventPattern> after;
    Range gap{.min = 0};
    /// Of every match.
    std::vector<NamedRange> numbers;
    /// Summed over the matches.
    std::vector<NamedRange> totals;
};

/// Each happens after the one before; other events may come between.
struct OrderExpectation {
    std::vector<EventPattern> patterns;
};

struct StateExpectation {
    /// The first actor whose name matches.
    std::string actor;
    /// The end of the scenario if absent.
    std::optional<Nanoseconds> at;
    std::optional<bool> alive;
    /// By the names in `actorMeasures`.
    std::vector<NamedRange> measures;
    std::optional<Vec3> position;
    double positionTolerance = 0;
    /// A room's name or number.
    std::optional<std::string> room;
    /// A point in the room.
    std::optional<Vec3> roomOf;
    /// Between centres, to the actor `to`.
    std::optional<Range> distance;
    std::string to;
};

struct Expectation {
    std::variant<EventExpectation, OrderExpectation, StateExpectation> test;
    /// Its `description`, or else its keys as written.
    std::string text;
    Place place;
    /// As in the file, for saving.
    ValueRecord written;
};

struct ExpectationResult {
    bool passed = true;
    /// What happened: for a failure, what happened instead.
    std::string found;
    /// Where to look, in a replay.
    Nanoseconds time = 0;
};

/// "45", "1.4 to 1.5", "at least 1" or "at most 3".
[[nodiscard]] std::string describe(const Range& range);
[[nodiscard]] inline bool isWithin(double value, const Range& range) {
    return value >= range.min && value <= range.max;
}
[[nodiscard]] bool nameMatches(std::string_view pattern, std::string_view name);

} // namespace trichord
