#include "importers/doom/decohack_writer.h"

#include "core/base/text.h"
#include "importers/doom/decohack_reader.h"
#include "importers/doom/dehacked_writer.h"
#include "importers/doom/missiles.h"
#include "importers/doom/stock.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace trichord::doom {
namespace {

constexpr std::int64_t kFixedOne = 65536;
constexpr int kLastSpriteLetter = ']' - 'A';

std::string formatLength(int fixed) {
    return fixed % kFixedOne == 0 ? std::to_string(fixed / kFixedOne) : formatFixed(fixed);
}

std::string formatChange(const PatchChange& change, const Patch& patch) {
    const auto& [kind, number, name] = change.key;
    if (kind == EntryKind::Thing) {
        return name == "Missile damage" ? std::to_string(change.value) : formatLength(change.value);
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(kArgKeys, name) - kArgKeys.begin());
    return isAngleArgument(actionOf(patch.frame(number)), index) ? formatFixed(change.value)
                                                                 : std::to_string(change.value);
}

bool isIdentifierPart(char each) {
    return each == '_' || (each >= '0' && each <= '9') || (each >= 'A' && each <= 'Z') || (each >= 'a' && each <= 'z');
}

std::string quotedIfNeeded(const std::string& word) {
    if (word.front() > '9' && std::ranges::all_of(word, isIdentifierPart)) {
        return word;
    }
    return word.find('\\') != std::string::npos ? '`' + word + '`' : '"' + word + '"';
}

/// Writes one thing's changes as new definitions.
class DefinitionWriter {
public:
    DefinitionWriter(const Patch& before, const Patch& after, const PatchedThing& changed)
        : m_before(before), m_after(after), m_changed(changed), m_was(before.thing(changed.number)),
          m_thing(after.thing(changed.number)) {}

    /// `text` is the source so far, whose words a new alias avoids.
    std::string write(std::span<const PatchChange> changes, std::string_view text) {
        std::set<int> frames;
        std::string body;
        for (const PatchChange& change : changes) {
            if (change.key.kind == EntryKind::Frame) {
                frames.insert(change.key.number);
            } else {
                body += propertyOf(change);
            }
        }
        const bool rewritesFlight =
            std::ranges::any_of(m_changed.flight, [&](int number) { return number < 0 && frames.contains(number); }) ||
            (m_thing.frameAt("spawn") < 0 && m_thing.frameAt("spawn") != m_was.frameAt("spawn"));
        std::string states = rewritesFlight ? flightStates() : "";
        std::string single;
        for (const int number : frames) {
            if (number > 0 && !m_labels.contains(number)) {
                single += fmt::format("state {}\n{{\n\t{}\n\t{}\n}}\n\n", number, lineOf(number), exitOf(number));
            }
        }
        for (const std::string label : {"spawn", "death"}) {
            const int first = m_thing.frameAt(label);
            if (first >= 0 && first != m_was.frameAt(label) && !(rewritesFlight && label == "spawn")) {
                body += fmt::format("\tstate {} {}\n", label, first);
            } else if (first < 0 && first != m_was.frameAt(label) && label == "death") {
                states += fmt::format("\t\tdeath:\n\t\t\t{}\n\t\t\t{}\n", lineOf(first), exitOf(first));
            }
        }
        body += states.empty() ? "" : "\tstates\n\t{\n" + states + "\t}\n";
        const std::string all = single + (body.empty() ? "" : fmt::format("{}\n{{\n{}}}\n\n", heading(text), body));
        return all.substr(0, all.size() - 1);
    }

    [[nodiscard]] const std::set<std::string>& unnamedSprites() const { return m_unnamedSprites; }

private:
    [[nodiscard]] std::string heading(std::string_view text) const {
        const std::string title = m_thing.name != m_was.name ? fmt::format(" \"{}\"", plainName(m_thing.name)) : "";
        if (m_changed.number > 0 || m_before.things.contains(m_changed.number)) {
            return fmt::format("thing {}{}", m_changed.number > 0 ? std::to_string(m_changed.number) : m_thing.alias,
                               title);
        }
        std::string stem;
        std::ranges::copy_if(m_thing.name, std::back_inserter(stem), isIdentifierPart);
        stem = stem.empty() || stem.front() <= '9' ? "Missile" + stem : stem;
        const std::string known = lowercase(text);
        const auto isTaken = [&](const std::string& alias) {
            return stockThingNamed(alias) || known.find(lowercase(alias)) != std::string::npos ||
                   std::ranges::any_of(m_before.things,
                                       [&](const auto& each) { return equalsIgnoringCase(each.second.alias, alias); });
        };
        std::string alias = stem;
        for (int copy = 2; isTaken(alias); ++copy) {
            alias = stem + std::to_string(copy);
        }
        return "auto thing " + alias + title;
    }

    [[nodiscard]] std::string propertyOf(const PatchChange& change) const {
        static const std::map<std::string_view, std::string_view> kWords = {
            {"Speed", "speed"}, {"Width", "radius"}, {"Height", "height"}, {"Missile damage", "damage"}};
        if (change.key.name == "Bits") {
            return "\tclear flags\n\t+MISSILE\n\t+NOGRAVITY\n\t+DROPOFF\n\t+NOBLOCKMAP\n";
        }
        const auto word = kWords.find(change.key.name);
        return word != kWords.end() ? fmt::format("\t{} {}\n", word->second, formatChange(change, m_after)) : "";
    }

    [[nodiscard]] std::string targetOf(int number) const {
        const auto label = m_labels.find(number);
        return label != m_labels.end() ? label->second : std::to_string(number);
    }

    [[nodiscard]] std::string callOf(const PatchFrame& frame) const {
        const DoomAction action = actionOf(frame);
        if (action == DoomAction::None && !frame.calls("RadiusDamage")) {
            return frame.call.empty() ? "A_" + frame.action : frame.call;
        }
        std::vector<std::string> args;
        for (std::size_t index = 0; index < (action == DoomAction::None ? 2 : argumentCountOf(action)); ++index) {
            const int value = frame.args[index].value_or(action == DoomAction::FindTracer && index == 1 ? 10 : 0);
            args.push_back(isAngleArgument(action, index)              ? formatFixed(value)
                           : action == DoomAction::JumpIfTracerInSight ? targetOf(value)
                                                                       : std::to_string(value));
        }
        return args.empty() ? "A_" + frame.action : fmt::format("A_{}({})", frame.action, fmt::join(args, ", "));
    }

    std::string lineOf(int number) {
        const PatchFrame frame = m_after.frame(number);
        std::string sprite = m_after.spriteName(frame.sprite);
        if (sprite.size() != 4 || sprite == std::to_string(frame.sprite)) {
            m_unnamedSprites.insert(std::exchange(sprite, "TNT1"));
        }
        const auto letter = static_cast<char>('A' + std::min(frame.subnumber & (kFullbright - 1), kLastSpriteLetter));
        return fmt::format("{} {} {}{}{}", quotedIfNeeded(sprite), quotedIfNeeded({letter}), frame.duration,
                           (frame.subnumber & kFullbright) != 0 ? " bright" : "",
                           frame.action.empty() ? "" : " " + callOf(frame));
    }

    [[nodiscard]] std::string exitOf(int number) const {
        const int next = m_after.frame(number).next;
        // Only a frame that lasts for ever can lead to one that has neither number nor label.
        const bool waits = next == number || (next < 0 && !m_labels.contains(next));
        return next == 0 ? "stop" : waits ? "wait" : "goto " + targetOf(next);
    }

    std::string flightStates() {
        std::vector<int> flight = m_changed.flight;
        std::erase(flight, 0);
        int serial = 0;
        for (const int number : flight) {
            // A label that the thing already has would mean its old frame until it is declared again.
            std::string label = "spawn";
            while (number != flight.front() && (label == "spawn" || m_was.labels.contains(label))) {
                label = fmt::format("flight{}", ++serial);
            }
            m_labels[number] = label;
        }
        const auto fallsThrough = [&](std::size_t index) {
            return index + 1 < flight.size() && m_after.frame(flight[index]).next == flight[index + 1];
        };
        std::set<int> targets{flight.front()};
        for (std::size_t index = 0; index < flight.size(); ++index) {
            const PatchFrame frame = m_after.frame(flight[index]);
            if (!fallsThrough(index)) {
                targets.insert({frame.next, flight[(index + 1) % flight.size()]});
            }
            if (actionOf(frame) == DoomAction::JumpIfTracerInSight) {
                targets.insert(frame.args[0].value_or(0));
            }
        }
        std::string text;
        for (std::size_t index = 0; index < flight.size(); ++index) {
            const int number = flight[index];
            text += targets.contains(number) ? fmt::format("\t\t{}:\n", m_labels[number]) : "";
            text += fmt::format("\t\t\t{}\n", lineOf(number));
            text += fallsThrough(index) ? "" : fmt::format("\t\t\t{}\n", exitOf(number));
        }
        return text;
    }

    const Patch& m_before;
    const Patch& m_after;
    const PatchedThing& m_changed;
    PatchThing m_was;
    PatchThing m_thing;
    std::map<int, std::string> m_labels;
    std::set<std::string> m_unnamedSprites;
};

bool readsAs(const DecohackFile& source, const IncludeReader& readInclude, const Patch& wanted) {
    Diagnostics ignored;
    const auto read = parseDecohack(source, readInclude, ignored).and_then([&](const Patch& patch) {
        return missilesOf(patch, source.name);
    });
    const auto missiles = missilesOf(wanted, source.name);
    return read && missiles && std::ranges::equal(*read, *missiles, behaveAlike);
}

} // namespace

Result<std::string> rewriteDecohack(const DecohackFile& source, const IncludeReader& readInclude, const Patch& before,
                                    const Patch& after, const PatchedThing& changed, Diagnostics& diagnostics) {
    const std::vector<PatchChange> changes = changesBetween(before, after);
    if (changes.empty()) {
        return source.text;
    }
    // First with every number that can be replaced where it stands, then with those that no definition can override.
    for (const bool eager : {true, false}) {
        std::vector<TextEdit> edits;
        std::vector<PatchChange> rest;
        for (const PatchChange& change : changes) {
            const auto& [kind, number, name] = change.key;
            const auto span = before.spans.find(change.key);
            const bool onlyHere =
                kind == EntryKind::Frame && number < 0 && std::ranges::count(changed.flight, number) == 0;
            if (span != before.spans.end() && (eager || onlyHere)) {
                edits.push_back({span->second, formatChange(change, after)});
            } else {
                rest.push_back(change);
            }
        }
        DefinitionWriter writer(before, after, changed);
        const DecohackFile result{
            source.name, withAppended(withEdits(source.text, std::move(edits)), writer.write(rest, source.text))};
        if (readsAs(result, readInclude, after)) {
            if (!writer.unnamedSprites().empty()) {
                diagnostics.push_back({Severity::Warning,
                                       fmt::format("DECOHack needs a sprite's name, so TNT1 stands for sprite {}",
                                                   fmt::join(writer.unnamedSprites(), ", ")),
                                       {source.name}});
            }
            return result.text;
        }
    }
    return fail(fmt::format("cannot write {} into this source so that it reads back the same; export it to a new file",
                            missileOf(after, changed.number).name()),
                {source.name});
}

std::string formatFixed(int fixed) {
    const std::int64_t size = std::abs(std::int64_t{fixed});
    for (std::int64_t digits = 1, scale = 10;; ++digits, scale *= 10) {
        const std::int64_t scaled = (size * scale + kFixedOne - 1) / kFixedOne;
        if (scaled * kFixedOne / scale == size) {
            return fmt::format("{}{}.{:0{}}", fixed < 0 ? "-" : "", scaled / scale, scaled % scale, digits);
        }
    }
}

} // namespace trichord::doom
