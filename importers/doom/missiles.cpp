#include "importers/doom/missiles.h"

#include "importers/doom/stock.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace trichord::doom {
namespace {

constexpr std::array<std::string_view, 6> kActionNames = {"",           "SeekTracer",  "Tracer",
                                                          "FindTracer", "ClearTracer", "JumpIfTracerInSight"};
constexpr int kFullTurn = 360 * 65536;
constexpr int kDefaultSearchBlocks = 10;
constexpr int kMostSearchBlocks = 512;
constexpr int kLongestDuration = 1'000'000;
/// A_Explode's damage and radius.
constexpr int kRocketBlast = 128;
constexpr std::size_t kLongestDeath = 200;

/// The engine's angles wrap, and 360 degrees comes out a hair short of a turn.
std::int64_t withinATurn(std::optional<int> fixedDegrees) {
    const std::int64_t value = fixedDegrees.value_or(0);
    return value != 0 && value % kFullTurn == 0 ? (value > 0 ? 1 : -1) * (kFullTurn - 1) : value % kFullTurn;
}

/// A launch gives the first frame a tic at least, even if it should last for ever.
bool isLeft(const PatchFrame& frame, bool first) {
    return frame.duration >= 0 || first;
}

std::vector<int> deathFrom(const Patch& patch, int first) {
    std::vector<int> death;
    for (int number = first; number != 0 && death.size() < kLongestDeath && std::ranges::count(death, number) == 0;) {
        death.push_back(number);
        const PatchFrame frame = patch.frame(number);
        number = frame.duration >= 0 ? frame.next : 0;
    }
    return death;
}

} // namespace

bool PatchMissile::calls(DoomAction action) const {
    return std::ranges::count(frames, action, &DoomFrame::action) > 0;
}

std::string PatchMissile::name() const {
    for (const std::string& each : {thing.name, stockMissileName(number), thing.alias}) {
        if (!each.empty()) {
            return each;
        }
    }
    return fmt::format("Thing {}", number);
}

DoomAction actionOf(const PatchFrame& frame) {
    const auto* found = std::ranges::find_if(kActionNames, [&](std::string_view name) { return frame.calls(name); });
    return found != kActionNames.end() ? static_cast<DoomAction>(found - kActionNames.begin()) : DoomAction::None;
}

std::string_view patchNameOf(DoomAction action) {
    return kActionNames.at(static_cast<std::size_t>(action));
}

std::size_t argumentCountOf(DoomAction action) {
    return isAngleArgument(action, 0) || isAngleArgument(action, 1) ? 2 : 0;
}

bool isAngleArgument(DoomAction action, std::size_t index) {
    return (action == DoomAction::SeekTracer && index < 2) || (action == DoomAction::FindTracer && index == 0) ||
           (action == DoomAction::JumpIfTracerInSight && index == 1);
}

DoomFrame rowFrameOf(const Patch& patch, int number) {
    DoomFrame row;
    if (number == 0) {
        row.duration = 0;
        row.action = DoomAction::None;
        return row;
    }
    const PatchFrame frame = patch.frame(number);
    row.duration = std::clamp(frame.duration, -1, kLongestDuration);
    row.action = actionOf(frame);
    row.state = std::clamp(number, 0, kHighestPatchNumber);
    row.sprite = patch.spriteName(frame.sprite);
    row.subnumber = frame.subnumber & 0xffff;
    if (row.action == DoomAction::SeekTracer) {
        row.threshold = withinATurn(frame.args[0]);
        row.maxTurn = withinATurn(frame.args[1]);
    } else if (row.action == DoomAction::FindTracer) {
        row.fov = withinATurn(frame.args[0]);
        row.blocks = std::clamp(frame.args[1].value_or(kDefaultSearchBlocks), 0, kMostSearchBlocks);
    } else if (row.action == DoomAction::JumpIfTracerInSight) {
        row.fov = withinATurn(frame.args[1]);
    } else if (row.action == DoomAction::None && !frame.action.empty()) {
        row.otherAction = "A_" + frame.action;
    }
    return row;
}

std::optional<Blast> blastOf(const PatchFrame& frame) {
    if (frame.calls("Explode")) {
        return Blast{kRocketBlast, kRocketBlast};
    }
    return frame.calls("RadiusDamage") ? std::optional(Blast{frame.args[0].value_or(0), frame.args[1].value_or(0)})
                                       : std::nullopt;
}

std::vector<int> flightFrom(const Patch& patch, int first) {
    std::vector<int> flight;
    std::set<int> seen;
    std::vector<int> starts{first};
    for (std::size_t start = 0; start < starts.size(); ++start) {
        for (int number = starts[start]; seen.insert(number).second;) {
            flight.push_back(number);
            const PatchFrame frame = patch.frame(number);
            if (number != 0 && actionOf(frame) == DoomAction::JumpIfTracerInSight) {
                starts.push_back(frame.args[0].value_or(0));
            }
            number = number != 0 && frame.next != 0 && isLeft(frame, number == first) ? frame.next : number;
        }
    }
    return flight;
}

PatchMissile missileOf(const Patch& patch, int thing) {
    PatchMissile missile{thing, patch.thing(thing)};
    missile.flight = flightFrom(patch, missile.thing.frameAt("spawn"));
    std::map<int, std::int64_t> indices;
    for (const int number : missile.flight) {
        indices.emplace(number, std::ssize(indices));
    }
    for (const int number : missile.flight) {
        const std::int64_t index = std::ssize(missile.frames);
        const PatchFrame frame = patch.frame(number);
        DoomFrame& row = missile.frames.emplace_back(rowFrameOf(patch, number));
        if (number == 0 || isLeft(frame, index == 0)) {
            row.stop = number == 0 || frame.next == 0;
            const bool follows = row.stop || indices.at(frame.next) == (index + 1) % std::ssize(indices);
            row.next = follows ? DoomFrame::kFollowing : indices.at(frame.next);
        }
        if (row.action == DoomAction::JumpIfTracerInSight) {
            row.jump = indices.at(frame.args[0].value_or(0));
        }
    }
    missile.death = deathFrom(patch, missile.thing.frameAt("death"));
    for (const int number : missile.death) {
        const PatchFrame frame = patch.frame(number);
        const Blast own{missile.thing.damage, missile.thing.damage};
        missile.blast = missile.blast ? missile.blast : frame.calls("Detonate") ? own : blastOf(frame);
    }
    const auto isPatched = [&](int number) { return patch.frames.contains(number); };
    missile.patched = patch.things.contains(thing) || std::ranges::any_of(missile.flight, isPatched) ||
                      std::ranges::any_of(missile.death, isPatched);
    return missile;
}

Result<std::vector<PatchMissile>> missilesOf(const Patch& patch, const std::string& file) {
    std::vector<int> numbers;
    for (int number = 1; number <= kStockThingCount; ++number) {
        numbers.push_back(number);
    }
    for (const auto& [number, thing] : patch.things) {
        if (number < 0 || number > kStockThingCount) {
            numbers.push_back(number);
        }
    }
    // Those without numbers come last, in the order in which they were declared.
    std::ranges::sort(numbers, {}, [](int number) { return std::pair(number < 0, std::abs(number)); });
    std::vector<PatchMissile> missiles;
    std::size_t followed = 0;
    for (const int number : numbers) {
        PatchMissile missile = missileOf(patch, number);
        if (followed += missile.flight.size() + missile.death.size(); followed > kMostPatchFrames) {
            return fail(
                fmt::format("its things pass through more than {} frames in all, which is the limit", kMostPatchFrames),
                {file});
        }
        if (missile.thing.isMissile() || missile.calls(DoomAction::SeekTracer) || missile.calls(DoomAction::Tracer)) {
            missiles.push_back(std::move(missile));
        }
    }
    return missiles;
}

bool behaveAlike(const PatchMissile& a, const PatchMissile& b) {
    const auto figures = [](const PatchMissile& each) {
        return std::tie(each.thing.speed, each.thing.radius, each.thing.damage, each.blast);
    };
    const auto conduct = [](const DoomFrame& each) {
        return std::tie(each.duration, each.action, each.threshold, each.maxTurn, each.fov, each.blocks, each.jump,
                        each.next, each.stop, each.otherAction);
    };
    return figures(a) == figures(b) && std::ranges::equal(a.frames, b.frames, {}, conduct, conduct);
}

} // namespace trichord::doom
