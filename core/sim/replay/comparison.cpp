#include "core/sim/replay/comparison.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// In level units: less is not a change that anyone could see.
constexpr double kVisibleShift = 0.01;

std::vector<FigureChange> figuresCompared(const Replay& beforeRun, const Replay& afterRun) {
    const Outcome before = beforeRun.outcome();
    const Outcome after = afterRun.outcome();
    const auto met = [](const Replay& run) {
        const auto& results = run.expectationResults();
        return results.empty() ? std::optional<double>()
                               : std::ranges::count(results, true, &ExpectationResult::passed);
    };
    std::vector<FigureChange> figures{{"Shots", "", before.shots, after.shots},
                                      {"Hits", "", before.hits, after.hits},
                                      {"Damage dealt", "", before.damageDealt, after.damageDealt},
                                      {"Kills", "", before.kills, after.kills},
                                      {"First hit", "s", before.firstHit, after.firstHit},
                                      {"First kill", "s", before.firstKill, after.firstKill},
                                      {"Nearest miss", "units", before.nearestMiss, after.nearestMiss},
                                      {"Damage taken", "", before.damageTaken, after.damageTaken},
                                      {"Fled", "", before.fled ? 1 : 0, after.fled ? 1 : 0},
                                      {"Expectations met", "", met(beforeRun), met(afterRun)}};
    std::erase_if(figures, [](const FigureChange& figure) { return !figure.before && !figure.after; });
    return figures;
}

struct ActorFate {
    std::string text;
    Nanoseconds time = 0;
};
using FatesByName = std::map<std::string, ActorFate>;

/// A shot's fate is its hit or miss; a body's is its destruction, or else its shields.
FatesByName fatesIn(const History& history, std::vector<std::string>& names) {
    FatesByName fates;
    for (const ActorTrack& track : history.tracks()) {
        const TrackSample& last = track.samples.back();
        fates[track.name] = {
            track.kind == ActorKind::Shot ? "flew" : fmt::format("ended with {:.4g} shields", last.shields), last.time};
        names.push_back(track.name);
    }
    for (const Event& event : history.events()) {
        if (event.kind == EventKind::Hit || event.kind == EventKind::Missed || event.kind == EventKind::InFlight ||
            event.kind == EventKind::Destroyed) {
            fates[event.actorName] = {event.message, event.time};
            names.push_back(event.actorName);
        }
    }
    return fates;
}

double pathShiftOf(const ActorTrack& before, const ActorTrack& after, std::optional<Nanoseconds>& partsAt) {
    double furthest = 0;
    for (const TrackSample& sample : after.samples) {
        const double shift = glm::distance(sample.position, before.positionAt(sample.time).value_or(sample.position));
        furthest = std::max(furthest, shift);
        if (shift >= kVisibleShift) {
            partsAt = std::min(sample.time, partsAt.value_or(sample.time));
        }
    }
    return furthest;
}

std::string summaryOf(const Comparison& comparison) {
    std::vector<std::string> parts;
    for (const FigureChange& figure : comparison.figures) {
        const auto text = [&](const std::optional<double>& value) {
            return value ? fmt::format("{:.4g}{}{}", *value, figure.unit.empty() ? "" : " ", figure.unit) : "none";
        };
        if (text(figure.before) != text(figure.after)) {
            parts.push_back(fmt::format("{} {} → {}", parts.empty() ? figure.name : lowercase(figure.name),
                                        text(figure.before), text(figure.after)));
        }
    }
    if (!parts.empty()) {
        return fmt::format("{}", fmt::join(parts, ", "));
    }
    if (comparison.partsAt) {
        return fmt::format("The same outcome, but the paths part at {:.2f} s", toSeconds(*comparison.partsAt));
    }
    return comparison.fates.empty() ? "No change"
                                    : "The same outcome, but " + comparison.fates.front().actor + " differs";
}

} // namespace

Comparison compareRuns(const Replay& before, const Replay& after) {
    Comparison comparison{figuresCompared(before, after)};
    std::vector<std::string> names;
    FatesByName now = fatesIn(after.history(), names);
    FatesByName then = fatesIn(before.history(), names);
    std::map<std::string_view, std::array<const ActorTrack*, 2>> tracks;
    for (const Replay* run : {&before, &after}) {
        for (const ActorTrack& track : run->history().tracks()) {
            tracks[track.name][run == &before ? 0 : 1] = &track;
        }
    }
    for (const std::string& name : names) {
        const auto [old, current] = tracks[name];
        FateChange fate{name, then[name].text, now[name].text, now[name].time};
        // Forgotten once used, since a name is listed for each run.
        then.erase(name);
        now.erase(name);
        tracks.erase(name);
        if (old != nullptr && current != nullptr) {
            fate.pathShift = pathShiftOf(*old, *current, comparison.partsAt);
        }
        if (fate.before != fate.after || fate.pathShift >= kVisibleShift) {
            comparison.fates.push_back(std::move(fate));
        }
    }
    comparison.summary = summaryOf(comparison);
    return comparison;
}

} // namespace trichord
