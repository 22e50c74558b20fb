#include "importers/doom/decohack_reader.h"

#include "core/base/text.h"
#include "importers/doom/decohack_states.h"
#include "importers/doom/missiles.h"
#include "importers/doom/stock.h"

#include <fmt/format.h>

#include <set>

namespace trichord::doom {
namespace {

using Kind = DecohackToken::Kind;

constexpr int kLargestFixed = 32768;
constexpr int kFixedUnit = 65536;

constexpr std::size_t kMostUnknownNames = 50;

class DecohackReader {
public:
    DecohackReader(const DecohackSource& source, Diagnostics& diagnostics)
        : m_file(source.files.front().name), m_diagnostics(diagnostics), m_cursor(source),
          m_patch{.syntax = PatchSyntax::Decohack, .version = source.features}, m_states(m_cursor, m_patch) {}

    Result<Patch> read() && {
        while (!m_cursor.done()) {
            readStatement();
        }
        if (m_cursor.fault()) {
            return fail(*m_cursor.fault());
        }
        for (auto& [number, thing] : m_patch.things) {
            // Only once its flags are known can it be said what a thing's speed means.
            thing.speed /= thing.isMissile() ? 1 : kFixedUnit;
            // A template is no thing, but keeps its number from being given out again.
            thing = m_templates.contains(number) ? PatchThing() : thing;
        }
        if (!m_skipped.empty()) {
            m_diagnostics.push_back(
                {Severity::Info, fmt::format("not read: {}", fmt::join(m_skipped, ", ")), {m_file}});
        }
        return std::move(m_patch);
    }

private:
    void readStatement() {
        static const std::set<std::string> kOthers = {"weapon", "ammo", "sound", "strings", "pars", "misc"};
        const bool prefixed =
            m_cursor.peek().is("each") || m_cursor.peek().is("template") || m_cursor.peek().is("auto");
        if (const std::string kind = lowercase(m_cursor.peek(prefixed ? 1 : 0).text); kOthers.contains(kind)) {
            m_skipped.insert(kind);
            skipOther();
        } else if (m_cursor.accept("using")) {
            m_patch.version = m_cursor.takeName("a patch format");
        } else if (m_cursor.accept("thing")) {
            readThingStatement();
        } else if (m_cursor.accept("state")) {
            readStateStatement();
        } else if (m_cursor.accept("each")) {
            readEach();
        } else if (prefixed) {
            readDeclaration();
        } else if (m_cursor.accept("alias")) {
            readAlias();
        } else if (m_cursor.accept("set")) {
            while (!m_cursor.done() && m_cursor.peek().kind != Kind::Number && !m_cursor.peek().is("on") &&
                   !m_cursor.peek().is("off") && !m_cursor.accept("index")) {
                m_cursor.take();
            }
            m_cursor.take();
        } else if (m_cursor.accept("custom")) {
            skipCustom();
        } else {
            m_cursor.refuseUnexpected("a statement such as thing, state or weapon");
        }
    }

    void skip(int tokens) {
        for (; tokens > 0; --tokens) {
            m_cursor.take();
        }
    }

    void skipOther() {
        while (!m_cursor.done() && !m_cursor.peek().is("{")) {
            const DecohackToken& word = m_cursor.take();
            if (word.is("free") || word.is("swap") || word.is("reskin")) {
                skip(word.is("free") ? 1 : word.is("swap") ? 2 : 3);
                return;
            }
        }
        m_cursor.done() ? m_cursor.refuseUnexpected("\"{\"") : m_cursor.skipBrackets();
    }

    void skipCustom() {
        skip(m_cursor.peek(1).is("pointer") ? 4 : 5);
        if (m_cursor.peek().is("(") || m_cursor.peek().is("{")) {
            m_cursor.skipBrackets();
        }
    }

    void readAlias() {
        if (!m_cursor.accept("thing")) {
            skip(3);
            return;
        }
        const std::string_view alias = m_cursor.peek().name();
        const std::string name = m_cursor.takeName("the alias");
        const int number = m_states.takeThing();
        m_states.thingAliases[name] = number;
        m_aliases.try_emplace(number, alias);
    }

    void readStateStatement() {
        if (m_cursor.accept("free") || m_cursor.accept("protect") || m_cursor.accept("unprotect")) {
            // These only steer DECOHack's choice of numbers.
            m_cursor.accept("from");
            do {
                skip(m_cursor.peek().is("thing") || m_cursor.peek().is("weapon") ? 3 : 1);
            } while (m_cursor.accept("to"));
        } else if (m_cursor.accept("fill")) {
            m_states.readFill(m_states.takeFrame(nullptr));
        } else {
            m_states.readState(m_states.takeFrame(nullptr));
        }
    }

    /// While reading, every speed is in fixed point.
    [[nodiscard]] PatchThing copyOf(int number) {
        PatchThing thing = m_patch.thing(number);
        thing.speed *= m_patch.things.contains(number) || thing.isMissile() ? 1 : kFixedUnit;
        m_cursor.spend(thing.labels.size());
        return thing;
    }

    PatchThing& edit(int number) {
        if (!m_patch.things.contains(number)) {
            if (m_patch.things.size() >= kMostPatchThings) {
                m_cursor.refuse(fmt::format("a patch may have at most {} things", kMostPatchThings), m_cursor.peek());
            }
            PatchThing thing = copyOf(number);
            thing.alias = m_aliases.contains(number) ? m_aliases[number] : "";
            m_patch.things[number] = std::move(thing);
        }
        return m_patch.things[number];
    }

    int declare() {
        const DecohackToken& token = m_cursor.peek();
        const std::string name = m_cursor.takeName("the thing's name");
        const int number = m_states.thingAliases[name] = --m_lastThing;
        edit(number).alias = token.name();
        return number;
    }

    void readDeclaration() {
        const bool isTemplate = m_cursor.take().is("template");
        if (!isTemplate && m_cursor.accept("state")) {
            m_states.readAutoState(m_cursor.takeName("the state's name"));
            return;
        }
        m_cursor.expect("thing");
        const int number = declare();
        if (isTemplate) {
            m_templates.insert(number);
        }
        readDefinition(number);
    }

    void readThingStatement() {
        if (m_cursor.accept("free")) {
            do {
                skip(1);
            } while (m_cursor.accept("to"));
            return;
        }
        const DecohackToken& token = m_cursor.peek();
        if (token.kind == Kind::Word && !m_states.thingNamed(token)) {
            m_diagnostics.push_back({Severity::Warning,
                                     fmt::format("{} has not been declared, so it is taken as a new thing", token.text),
                                     token.place()});
            readDefinition(declare());
            return;
        }
        const int number = m_states.takeThing();
        if (m_cursor.accept("free")) {
            skip(1);
        } else if (m_cursor.accept("swap")) {
            m_cursor.expect("with");
            PatchThing& other = edit(m_states.takeThing());
            std::swap(edit(number), other);
            std::swap(edit(number).alias, other.alias);
        } else if (m_cursor.accept("reskin")) {
            m_skipped.insert("reskin");
            skip(3);
        } else if (number == 0) {
            m_cursor.refuse("things are numbered from 1", token);
        } else {
            readDefinition(number);
        }
    }

    void readEach() {
        m_cursor.expect("thing");
        std::vector<int> numbers;
        if (m_cursor.accept("from")) {
            const int first = m_states.takeThing();
            m_cursor.expect("to");
            const auto [low, high] = std::minmax({first, m_states.takeThing()});
            for (int number = low; number <= high && numbers.size() <= kMostPatchThings; ++number) {
                numbers.push_back(number);
            }
        } else {
            m_cursor.expect("in");
            m_cursor.expect("(");
            do {
                numbers.push_back(m_states.takeThing());
            } while (m_cursor.accept(","));
            m_cursor.expect(")");
        }
        const std::size_t body = m_cursor.position();
        for (const int number : numbers) {
            if (!m_cursor.fault()) {
                m_cursor.rewind(body);
                readBody(number);
            }
        }
    }

    /// Gives the thing flight frames of its own.
    void copyFlight(PatchThing& thing) {
        std::map<int, int> copies;
        for (const int number : flightFrom(m_patch, thing.frameAt("spawn"))) {
            copies[number] = number != 0 ? m_states.newFrame() : 0;
        }
        m_cursor.spend(copies.size());
        const auto copied = [&](int number) { return copies.contains(number) ? copies[number] : number; };
        for (const auto& [from, to] : copies) {
            PatchFrame frame = m_patch.frame(from);
            frame.next = copied(frame.next);
            if (actionOf(frame) == DoomAction::JumpIfTracerInSight) {
                frame.args[0] = copied(frame.args[0].value_or(0));
            }
            if (to != 0) {
                m_patch.frames[to] = std::move(frame);
            }
        }
        for (auto& [label, number] : thing.labels) {
            number = copied(number);
        }
    }

    void readDefinition(int number) {
        PatchThing& thing = edit(number);
        const bool deep = m_cursor.accept("<-");
        if (deep || m_cursor.accept(":")) {
            m_cursor.expect("thing");
            PatchThing copy = copyOf(m_states.takeThing());
            copy.name = thing.name;
            copy.alias = thing.alias;
            thing = std::move(copy);
            if (deep) {
                copyFlight(thing);
            }
        }
        if (m_cursor.peek().kind == Kind::String) {
            thing.name = trimmed(m_cursor.peek().name());
            m_cursor.takeName("a thing's name");
        }
        readBody(number);
    }

    void readBody(int number) {
        PatchThing& thing = edit(number);
        thing.place = m_cursor.peek().place();
        m_cursor.expect("{");
        while (m_cursor.inBlock()) {
            if (m_cursor.peek().is("+") || m_cursor.peek().is("-")) {
                const bool sets = m_cursor.take().is("+");
                readFlag(thing, takeFlagSet(), sets);
            } else if (m_cursor.accept("flags")) {
                readFlags(thing);
            } else if (m_cursor.accept("clear")) {
                readClear(thing);
            } else if (m_cursor.accept("states")) {
                m_states.readThingStates(thing);
            } else if (m_cursor.accept("state")) {
                const std::string label = m_cursor.takeName("a label");
                const int frame = m_states.takeFrame(&thing);
                thing.labels[label] = frame;
            } else {
                readProperty(number, thing);
            }
        }
    }

    /// Which word of flags a number is for.
    std::uint32_t PatchThing::*takeFlagSet() {
        return m_cursor.accept("mbf21")  ? &PatchThing::mbf21Bits
               : m_cursor.accept("id24") ? nullptr
                                         : &PatchThing::bits;
    }

    void readFlag(PatchThing& thing, std::uint32_t PatchThing::*set, bool sets) {
        const auto apply = [&](std::uint32_t& bits, std::uint32_t mask) { bits = sets ? bits | mask : bits & ~mask; };
        if (m_cursor.peek().kind == Kind::Number || m_cursor.peek().is("-")) {
            const auto mask = static_cast<std::uint32_t>(m_cursor.takeInteger("flags").value);
            if (set != nullptr) {
                apply(thing.*set, mask);
            }
            return;
        }
        const Place place = m_cursor.peek().place();
        const std::string name = m_cursor.takeName("a flag");
        if (!isThingFlag(name)) {
            warnOfUnknown(name, "flag of a thing", place);
        }
        apply(thing.bits, thingBitNamed(name));
        apply(thing.mbf21Bits, mbf21BitNamed(name));
    }

    void readFlags(PatchThing& thing) {
        const auto set = takeFlagSet();
        if (set != nullptr) {
            thing.*set = 0;
        }
        do {
            readFlag(thing, set, true);
        } while (m_cursor.accept("|"));
    }

    void readClear(PatchThing& thing) {
        const std::string what = m_cursor.takeName("what to clear");
        if (what == "flags") {
            thing.bits = thing.mbf21Bits = 0;
        } else if (what == "states") {
            thing.labels.clear();
        } else if (what == "state") {
            thing.labels.erase(m_cursor.takeName("a label"));
        } else if (what == "properties") {
            thing.speed = thing.radius = thing.height = thing.damage = 0;
        }
    }

    void noteUnreadProperty(const std::string& name, const Place& place) {
        static const std::set<std::string> kKnown = {
            "ednum",           "health",      "mass",      "reactiontime", "painchance",
            "seesound",        "attacksound", "painsound", "deathsound",   "activesound",
            "ripsound",        "dropitem",    "fastspeed", "meleerange",   "infightinggroup",
            "projectilegroup", "splashgroup"};
        if (!kKnown.contains(name)) {
            warnOfUnknown(name, "property of an MBF21 thing", place);
        }
    }

    void warnOfUnknown(const std::string& name, std::string_view kind, const Place& place) {
        if (m_unknownNames.size() < kMostUnknownNames && m_unknownNames.insert(name).second) {
            m_diagnostics.push_back(
                {Severity::Warning, fmt::format("\"{}\" is ignored: it is no {}", name, kind), place});
        }
    }

    void readProperty(int number, PatchThing& thing) {
        struct Property {
            std::string_view word;
            std::string_view key;
            int PatchThing::*member;
        };
        constexpr std::array<Property, 4> kProperties{{{"speed", "Speed", &PatchThing::speed},
                                                       {"radius", "Width", &PatchThing::radius},
                                                       {"height", "Height", &PatchThing::height},
                                                       {"damage", "Missile damage", &PatchThing::damage}}};
        const Place place = m_cursor.peek().place();
        const std::string name = m_cursor.takeName("a property, a flag or states");
        for (const auto& [word, key, member] : kProperties) {
            if (name == word) {
                const DecohackCursor::Number read =
                    word == "damage" ? m_cursor.takeInteger(word) : m_cursor.takeFixed(word, kLargestFixed);
                thing.*member = read.value;
                m_patch.spans.erase({EntryKind::Thing, number, key});
                if (read.span) {
                    m_patch.spans[{EntryKind::Thing, number, key}] = *read.span;
                }
                return;
            }
        }
        noteUnreadProperty(name, place);
        do {
            m_cursor.accept("-");
            if (m_cursor.peek().kind == Kind::Symbol) {
                m_cursor.refuseUnexpected(fmt::format("a value for {}", name));
            }
            m_cursor.take();
        } while (m_cursor.accept("|"));
    }

    const std::string& m_file;
    Diagnostics& m_diagnostics;
    DecohackCursor m_cursor;
    Patch m_patch;
    DecohackStates m_states;
    /// As they were written, by thing.
    std::map<int, std::string> m_aliases;
    std::set<int> m_templates;
    std::set<std::string> m_skipped;
    std::set<std::string> m_unknownNames;
    int m_lastThing = 0;
};

} // namespace

Result<Patch> parseDecohack(DecohackFile file, const IncludeReader& readInclude, Diagnostics& diagnostics) {
    return preprocessDecohack(std::move(file), readInclude).and_then([&](const DecohackSource& source) {
        return DecohackReader(source, diagnostics).read();
    });
}

} // namespace trichord::doom
