#include "core/sim/expect/event_checks.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

using EventPointers = std::vector<const Event*>;

constexpr std::size_t kEventsQuoted = 3;

bool hasWantedKind(const EventPattern& pattern, const Event& event) {
    return pattern.kinds.empty() || std::ranges::find(pattern.kinds, eventKindName(event.kind)) != pattern.kinds.end();
}

bool fitsPattern(const EventPattern& pattern, const Event& event) {
    return hasWantedKind(pattern, event) && nameMatches(pattern.actor, event.actorName) &&
           nameMatches(pattern.other, event.otherName) && isWithin(toSeconds(event.time), pattern.during) &&
           lowercase(describe(event)).find(lowercase(pattern.message)) != std::string::npos;
}

std::string quoteEvent(const Event& event) {
    return fmt::format("at {:.3f} s {}", toSeconds(event.time), describe(event));
}

std::string quoteEvents(const EventPointers& events) {
    std::string text;
    for (std::size_t index = 0; index < std::min(events.size(), kEventsQuoted); ++index) {
        text += (index > 0 ? "; " : "") + quoteEvent(*events[index]);
    }
    return events.size() > kEventsQuoted ? fmt::format("{}; and {} more", text, events.size() - kEventsQuoted) : text;
}

/// The events most like the pattern, latest first, since the last word on a shot is its hit or its miss.
ExpectationResult whatHappenedInstead(const EventPattern& pattern, std::span<const Event> events,
                                      const std::string& lead) {
    EventPointers nearest;
    int best = 0;
    for (const Event& event : events) {
        const auto involves = [&](const std::string& name) {
            return !name.empty() && (nameMatches(name, event.actorName) || nameMatches(name, event.otherName));
        };
        const int score = static_cast<int>(hasWantedKind(pattern, event)) + static_cast<int>(involves(pattern.actor)) +
                          static_cast<int>(involves(pattern.other));
        if (score > best) {
            best = score;
            nearest.clear();
        }
        if (score == best) {
            nearest.push_back(&event);
        }
    }
    if (nearest.empty()) {
        return {false, lead + "; nothing happened at all"};
    }
    std::ranges::reverse(nearest);
    return {false, lead + "; instead, " + quoteEvents(nearest), nearest.front()->time};
}

ExpectationResult outOfBounds(std::string_view what, double value, const Range& range, const Event& event) {
    return {false, fmt::format("{} was {:g}, not {}: {}", what, value, describe(range), quoteEvent(event)), event.time};
}

ExpectationResult checkTiming(const EventExpectation& expected, const EventPointers& found,
                              std::span<const Event> events) {
    const Event& first = *found.front();
    if (expected.time && !isWithin(toSeconds(first.time), *expected.time)) {
        return outOfBounds("the time", toSeconds(first.time), *expected.time, first);
    }
    if (expected.interval && found.size() < 2) {
        return {false, "it happened only once, so there is no interval: " + quoteEvent(first), first.time};
    }
    for (std::size_t index = 1; expected.interval && index < found.size(); ++index) {
        const double interval = toSeconds(found[index]->time - found[index - 1]->time);
        if (!isWithin(interval, *expected.interval)) {
            return outOfBounds("the interval", interval, *expected.interval, *found[index]);
        }
    }
    if (!expected.after) {
        return {};
    }
    const EventPointers earlier = eventsMatching(*expected.after, events);
    if (earlier.empty()) {
        return whatHappenedInstead(*expected.after, events, "the event that it should follow never happened");
    }
    if (earlier.front() >= &first) {
        return {false, fmt::format("{}, and not after it: {}", quoteEvent(first), quoteEvent(*earlier.front())),
                first.time};
    }
    const double gap = toSeconds(first.time - earlier.front()->time);
    return isWithin(gap, expected.gap) ? ExpectationResult() : outOfBounds("the gap", gap, expected.gap, first);
}

ExpectationResult lacksNumber(const Event& event, std::string_view name) {
    std::string names;
    for (const auto& number : event.numbers) {
        names += (names.empty() ? "" : ", ") + std::string(number.first);
    }
    return {false,
            fmt::format("the event has no number \"{}\" (it has {}): {}", name, names.empty() ? "none" : names,
                        quoteEvent(event)),
            event.time};
}

ExpectationResult checkNumbers(const EventExpectation& expected, const EventPointers& found) {
    for (const auto& [name, range] : expected.numbers) {
        for (const Event* event : found) {
            const std::optional<double> number = numberOf(*event, name);
            if (!number || !isWithin(*number, range)) {
                return number ? outOfBounds(name, *number, range, *event) : lacksNumber(*event, name);
            }
        }
    }
    for (const auto& [name, range] : expected.totals) {
        double total = 0;
        for (const Event* event : found) {
            const std::optional<double> number = numberOf(*event, name);
            if (!number) {
                return lacksNumber(*event, name);
            }
            total += *number;
        }
        if (!isWithin(total, range)) {
            return {false,
                    fmt::format("the total {} was {:g}, not {}: {}", name, total, describe(range), quoteEvents(found)),
                    found.back()->time};
        }
    }
    return {};
}

} // namespace

std::span<const std::string_view> eventKindNames() {
    static const std::vector<std::string_view> kAll = [] {
        std::vector<std::string_view> names;
        while (!eventKindName(static_cast<EventKind>(names.size())).empty()) {
            names.push_back(eventKindName(static_cast<EventKind>(names.size())));
        }
        return names;
    }();
    return kAll;
}

EventPointers eventsMatching(const EventPattern& pattern, std::span<const Event> events) {
    EventPointers found;
    for (const Event& event : events) {
        if (fitsPattern(pattern, event)) {
            found.push_back(&event);
        }
    }
    if (pattern.nth == 0) {
        return found;
    }
    const std::int64_t index = pattern.nth > 0 ? pattern.nth - 1 : std::ssize(found) + pattern.nth;
    return index >= 0 && index < std::ssize(found) ? EventPointers{found[index]} : EventPointers();
}

std::optional<double> numberOf(const Event& event, std::string_view name) {
    for (const auto& [key, number] : event.numbers) {
        if (equalsIgnoringCase(key, name)) {
            return number;
        }
    }
    return std::nullopt;
}

ExpectationResult checkEvents(const EventExpectation& expected, std::span<const Event> events) {
    const EventPointers found = eventsMatching(expected.pattern, events);
    const bool countFits = isWithin(static_cast<double>(found.size()), expected.count);
    if (found.empty()) {
        return countFits ? ExpectationResult{true, "it never happened"}
                         : whatHappenedInstead(expected.pattern, events, "it never happened");
    }
    if (!countFits) {
        return {false,
                fmt::format("it happened {} time{}, not {}: {}", found.size(), found.size() == 1 ? "" : "s",
                            describe(expected.count), quoteEvents(found)),
                found.front()->time};
    }
    for (const ExpectationResult& result : {checkTiming(expected, found, events), checkNumbers(expected, found)}) {
        if (!result.passed) {
            return result;
        }
    }
    return {true, quoteEvents(found), found.front()->time};
}

ExpectationResult checkEvents(const OrderExpectation& expected, std::span<const Event> events) {
    EventPointers chain;
    for (const EventPattern& pattern : expected.patterns) {
        const EventPointers found = eventsMatching(pattern, events);
        const std::size_t step = chain.size() + 1;
        if (found.empty()) {
            return whatHappenedInstead(pattern, events, fmt::format("step {} never happened", step));
        }
        const auto next = chain.empty() ? found.begin() : std::ranges::upper_bound(found, chain.back());
        if (next == found.end()) {
            return {false,
                    fmt::format("step {} came only before step {}: {}; {}", step, step - 1, quoteEvent(*found.back()),
                                quoteEvent(*chain.back())),
                    found.back()->time};
        }
        chain.push_back(*next);
    }
    return {true, quoteEvents(chain), chain.empty() ? 0 : chain.front()->time};
}

} // namespace trichord
