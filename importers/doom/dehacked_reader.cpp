#include "importers/doom/dehacked_reader.h"

#include "core/base/text.h"
#include "importers/doom/stock.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace trichord::doom {
namespace {

constexpr std::size_t kMostLineWarnings = 50;
constexpr std::string_view kBlanks = " \t";

/// As C's "%i" reads it, from -2^31 to 2^32 - 1, wrapped to 32 bits. The engine ignores what follows a blank.
std::optional<int> parsePatchNumber(std::string_view text) {
    text = text.substr(0, text.find_first_of(" \t#()"));
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    const bool octal = text.starts_with('0') && text.find_first_of("89") == std::string_view::npos;
    text.remove_prefix(hex ? 2 : 0);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, hex ? 16 : octal ? 8 : 10);
    if (error != std::errc() || end != text.end() || (negative && value > 0x80000000U)) {
        return std::nullopt;
    }
    return static_cast<int>(negative ? 0U - value : value);
}

/// Removes the first word from `text`.
std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
    text = trimmed(text.substr(word.size()));
    return word;
}

/// Whether some engine gives the key a meaning in a Thing or a Frame.
bool isEngineKey(std::string_view key) {
    static const std::set<std::string> kKeys = {"id #",
                                                "initial frame",
                                                "hit points",
                                                "first moving frame",
                                                "alert sound",
                                                "reaction time",
                                                "attack sound",
                                                "injury frame",
                                                "pain chance",
                                                "pain sound",
                                                "close attack frame",
                                                "far attack frame",
                                                "death frame",
                                                "exploding frame",
                                                "death sound",
                                                "speed",
                                                "width",
                                                "height",
                                                "mass",
                                                "missile damage",
                                                "action sound",
                                                "bits",
                                                "bits2",
                                                "respawn frame",
                                                "dropped item",
                                                "infighting group",
                                                "projectile group",
                                                "splash group",
                                                "mbf21 bits",
                                                "rip sound",
                                                "fast speed",
                                                "melee range",
                                                "blood color",
                                                "sprite number",
                                                "sprite subnumber",
                                                "duration",
                                                "next frame",
                                                "unknown 1",
                                                "unknown 2"};
    return kKeys.contains(lowercase(key)) ||
           std::ranges::any_of(kArgKeys, [&](std::string_view arg) { return equalsIgnoringCase(key, arg); });
}

class DehackedReader {
public:
    DehackedReader(const DecodedText& source, const std::string& file, Diagnostics& diagnostics)
        : m_text(source.text), m_countsBytes(source.encoding <= TextEncoding::Utf8WithMark), m_file(file),
          m_diagnostics(diagnostics) {}

    Result<Patch> read() && {
        while (m_at < m_text.size()) {
            if (const Result<> done = readLine(takeLine()); !done) {
                return fail(done.error());
            }
            if (m_patch.things.size() > kMostPatchThings || m_patch.frames.size() > kMostPatchFrames ||
                m_patch.spriteNames.size() > kMostPatchThings) {
                return refuse(fmt::format("a patch may have at most {0} things, {0} sprites and {1} frames",
                                          kMostPatchThings, kMostPatchFrames));
            }
        }
        if (!m_recognised) {
            return fail("this is no DeHackEd patch: it has no header, Thing, Frame or section", {m_file});
        }
        if (!m_skipped.empty()) {
            m_diagnostics.push_back(
                {Severity::Info, fmt::format("not read: {}", fmt::join(m_skipped, ", ")), {m_file}});
        }
        return std::move(m_patch);
    }

private:
    enum class Section : std::uint8_t { None, Thing, Frame, Pointer, CodePointers, Sprites, Other };

    std::string_view takeLine() {
        const std::size_t end = std::min(m_text.find_first_of("\r\n", m_at), m_text.size());
        std::string_view line = m_text.substr(m_at, end - m_at);
        m_lineEnd = end;
        m_at = end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1);
        ++m_line;
        // DOS editors end a file with Ctrl-Z, and some lumps with a NUL.
        while (line.ends_with('\x1a') || line.ends_with('\0')) {
            line.remove_suffix(1);
            --m_lineEnd;
        }
        return trimmed(line);
    }

    [[nodiscard]] Place here() const { return {m_file, m_line}; }
    [[nodiscard]] tl::unexpected<Diagnostic> refuse(std::string why) const { return fail(std::move(why), here()); }

    void warn(const std::string& message) {
        if (++m_warnings <= kMostLineWarnings) {
            m_diagnostics.push_back({Severity::Warning,
                                     message + (m_warnings == kMostLineWarnings ? "; further ones are not listed" : ""),
                                     here()});
        }
    }

    Result<> readLine(std::string_view line) {
        if (std::exchange(m_continued, m_section == Section::Other && line.ends_with('\\') &&
                                           (m_continued || !line.starts_with('#')))) {
            return {};
        }
        if (line.empty()) {
            m_section = m_section == Section::Other ? m_section : Section::None;
            return {};
        }
        if (line.starts_with('#')) {
            return {};
        }
        if (line.size() > kLongestPatchName && m_section != Section::Other) {
            return refuse(fmt::format("a line may have at most {} characters", kLongestPatchName));
        }
        const std::size_t equals = line.find('=');
        // A thing's name may hold an equals sign.
        if (equals == std::string_view::npos || line.find('(') < equals) {
            return readHeading(line);
        }
        const std::string_view key = trimmed(line.substr(0, equals));
        const std::string_view value = trimmed(line.substr(equals + 1));
        if ((m_section == Section::Thing || m_section == Section::Frame) && !isEngineKey(key)) {
            warn(fmt::format("\"{}\" is ignored: it is no key of DeHackEd or MBF21", key.substr(0, 40)));
        }
        switch (m_section) {
        case Section::Thing:
            noteBlockEnd(EntryKind::Thing);
            return readThingValue(key, value);
        case Section::Frame:
            noteBlockEnd(EntryKind::Frame);
            return readFrameValue(key, value);
        case Section::Pointer:
            return readPointer(key, value);
        case Section::CodePointers:
            return readCodePointer(key, value);
        case Section::Sprites:
            if (const std::optional<int> sprite = parsePatchNumber(key); sprite && *sprite <= kHighestPatchNumber) {
                m_patch.spriteNames[*sprite] = value;
            }
            break;
        case Section::None:
            readLooseValue(key, value);
            break;
        case Section::Other:
            break;
        }
        return {};
    }

    void readLooseValue(std::string_view key, std::string_view value) {
        if (equalsIgnoringCase(key, "Doom version")) {
            m_patch.version = value;
        } else if (!equalsIgnoringCase(key, "Patch format")) {
            warn(fmt::format("\"{}\" is ignored, as in the engine: it is in no block, since a blank line ends one",
                             key.substr(0, 40)));
        }
    }

    Result<> readHeading(std::string_view line) {
        static const std::set<std::string> kOtherBlocks = {"sound", "sprite", "ammo", "weapon", "cheat", "misc"};
        std::string_view rest = line;
        const std::string word = lowercase(takeWord(rest));
        if (word == "thing" || word == "frame" || word == "pointer") {
            m_recognised = true;
            if (m_section == Section::Thing || m_section == Section::Frame) {
                warn("read as a new block, but the engine needs a blank line before it");
            }
            return readBlockHeading(word, rest);
        }
        if (word == "text") {
            m_recognised = true;
            return skipText(rest);
        }
        if (word == "[codeptr]" || word == "[sprites]") {
            m_section = word == "[codeptr]" ? Section::CodePointers : Section::Sprites;
        } else if (kOtherBlocks.contains(word) || (word.starts_with('[') && word.ends_with(']') && word.size() < 20)) {
            m_section = Section::Other;
            m_skipped.emplace(line.substr(0, word.size()));
        } else if (word == "include") {
            warn(fmt::format("INCLUDE is not followed; import {} by itself", rest));
        } else if (word != "patch") {
            if (m_section != Section::Other && m_recognised) {
                warn(fmt::format("\"{}\" is ignored: it is neither a heading nor KEY = VALUE", line.substr(0, 40)));
            }
            return {};
        }
        m_recognised = true;
        return {};
    }

    Result<> readBlockHeading(const std::string& word, std::string_view rest) {
        const std::size_t open = rest.find('(');
        std::string_view inside = open == std::string_view::npos ? "" : rest.substr(open + 1);
        inside = trimmed(inside.substr(0, inside.rfind(')')));
        if (word == "pointer") {
            takeWord(inside);
            rest = inside;
        }
        const Result<int> number = readIndex(rest, word == "thing" ? "thing" : "frame");
        if (!number) {
            return fail(number.error());
        }
        m_number = *number;
        m_section = word == "thing" ? Section::Thing : word == "frame" ? Section::Frame : Section::Pointer;
        if (m_section == Section::Thing) {
            PatchThing& thing = m_patch.editThing(m_number);
            thing.place = here();
            thing.name = inside.empty() ? thing.name : std::string(inside);
            noteBlockEnd(EntryKind::Thing);
        } else if (m_section == Section::Frame) {
            m_patch.editFrame(m_number).place = here();
            noteBlockEnd(EntryKind::Frame);
        }
        return {};
    }

    Result<> skipText(std::string_view lengths) {
        const std::optional<int> before = parsePatchNumber(takeWord(lengths));
        const std::optional<int> after = parsePatchNumber(lengths);
        if (!before || !after || *before < 0 || *after < 0) {
            return refuse("Text needs two lengths, as in \"Text 4 4\"");
        }
        const Place heading = here();
        const auto continues = [&] { return !m_countsBytes && m_at < m_text.size() && (m_text[m_at] & 0xC0) == 0x80; };
        for (std::int64_t left = std::int64_t{*before} + *after; left > 0 || continues(); ++m_at) {
            if (m_at >= m_text.size()) {
                return fail(fmt::format("the file ends {} characters before this Text does", left), heading);
            }
            left -= m_text[m_at] == '\r' || continues() ? 0 : 1;
            m_line += m_text[m_at] == '\n' ? 1 : 0;
        }
        m_section = Section::None;
        m_skipped.insert("Text");
        return {};
    }

    [[nodiscard]] Result<int> readNumber(std::string_view text, std::string_view what) const {
        if (const std::optional<int> number = parsePatchNumber(text)) {
            return *number;
        }
        return refuse(fmt::format("{} needs a whole number of 32 bits, not \"{}\"", what, text.substr(0, 40)));
    }

    [[nodiscard]] Result<int> readIndex(std::string_view text, std::string_view kind) const {
        const int lowest = kind == "thing" ? 1 : 0;
        return readNumber(text, fmt::format("a {}", kind)).and_then([&](int number) -> Result<int> {
            if (number < lowest || number > kHighestPatchNumber) {
                return refuse(fmt::format("there is no {} {}: they are numbered from {} to {}", kind, number, lowest,
                                          kHighestPatchNumber));
            }
            return number;
        });
    }

    void noteBlockEnd(EntryKind kind) { m_patch.spans[{kind, m_number}] = {m_lineEnd, m_lineEnd}; }

    void noteSpan(const EntryKey& key, std::string_view value) {
        const auto begin = static_cast<std::size_t>(value.data() - m_text.data());
        m_patch.spans[key] = {begin, begin + value.size()};
    }

    /// Does nothing unless `key` is `name`.
    template <typename Target>
    void store(EntryKind kind, std::string_view name, std::string_view key, std::string_view value, Target& target,
               Result<>& outcome) {
        if (equalsIgnoringCase(key, name)) {
            outcome =
                (name.ends_with(" frame") ? readIndex(value, "frame") : readNumber(value, name)).map([&](int read) {
                    target = read;
                    noteSpan({kind, m_number, name}, value.substr(0, value.find_first_of(" \t#()")));
                });
        }
    }

    std::uint32_t readBits(std::string_view text, std::uint32_t (*bitNamed)(std::string_view)) {
        std::uint32_t bits = 0;
        while (!text.empty()) {
            const std::string_view name = text.substr(0, text.find_first_of("+|, \t"));
            const std::optional<int> number = parsePatchNumber(name);
            if (!name.empty() && !number && !isThingFlag(name)) {
                warn(fmt::format("\"{}\" is ignored: it is no flag of a thing", name.substr(0, 40)));
            }
            bits |= static_cast<std::uint32_t>(number.value_or(0)) | bitNamed(name);
            text.remove_prefix(std::min(text.size(), name.size() + 1));
        }
        return bits;
    }

    Result<> readThingValue(std::string_view key, std::string_view value) {
        PatchThing& thing = m_patch.editThing(m_number);
        Result<> outcome;
        for (const auto& [name, target] : {std::pair("Initial frame", &thing.labels["spawn"]),
                                           {"Death frame", &thing.labels["death"]},
                                           {"Speed", &thing.speed},
                                           {"Width", &thing.radius},
                                           {"Height", &thing.height},
                                           {"Missile damage", &thing.damage}}) {
            store(EntryKind::Thing, name, key, value, *target, outcome);
        }
        if (equalsIgnoringCase(key, "Bits") && !value.empty()) {
            thing.bits = readBits(value, thingBitNamed);
            noteSpan({EntryKind::Thing, m_number, "Bits"}, value);
        } else if (equalsIgnoringCase(key, "MBF21 Bits")) {
            thing.mbf21Bits = readBits(value, mbf21BitNamed);
        }
        return outcome;
    }

    Result<> readFrameValue(std::string_view key, std::string_view value) {
        PatchFrame& frame = m_patch.editFrame(m_number);
        Result<> outcome;
        for (const auto& [name, target] : {std::pair("Sprite number", &frame.sprite),
                                           {"Sprite subnumber", &frame.subnumber},
                                           {"Duration", &frame.duration},
                                           {"Next frame", &frame.next}}) {
            store(EntryKind::Frame, name, key, value, *target, outcome);
        }
        for (std::size_t arg = 0; arg < kArgKeys.size(); ++arg) {
            store(EntryKind::Frame, kArgKeys[arg], key, value, frame.args[arg], outcome);
        }
        return outcome;
    }

    PatchFrame& setAction(int number, std::string_view action) {
        PatchFrame& frame = m_patch.editFrame(number);
        frame.action = action;
        frame.place = frame.place.line > 0 ? frame.place : here();
        return frame;
    }

    Result<> readPointer(std::string_view key, std::string_view value) {
        if (!equalsIgnoringCase(key, "Codep Frame")) {
            return {};
        }
        return readIndex(value, "frame").map([&](int source) {
            setAction(m_number, stockFrame(source).action);
            m_patch.spans.erase({EntryKind::Frame, m_number, kActionKey});
        });
    }

    Result<> readCodePointer(std::string_view key, std::string_view value) {
        const std::string_view written = value.substr(0, value.find_first_of(" \t#"));
        if (!equalsIgnoringCase(takeWord(key), "frame") || written.empty()) {
            warn("this line is ignored: a code pointer is set as in \"FRAME 316 = SeekTracer\"");
            return {};
        }
        std::string_view action = written;
        if (equalsIgnoringCase(action.substr(0, 2), "a_")) {
            action.remove_prefix(2);
            warn(fmt::format("read as {}, but the engine does not take the A_", action));
        }
        return readIndex(key, "frame").map([&](int number) {
            setAction(number, equalsIgnoringCase(action, "null") ? "" : action);
            noteSpan({EntryKind::Frame, number, kActionKey}, written);
        });
    }

    std::string_view m_text;
    /// A Text block is measured in the file's own bytes, which decoding may have turned into several.
    bool m_countsBytes;
    const std::string& m_file;
    Diagnostics& m_diagnostics;
    Patch m_patch;
    std::set<std::string> m_skipped;
    std::size_t m_at = 0;
    std::size_t m_lineEnd = 0;
    std::size_t m_warnings = 0;
    int m_line = 0;
    int m_number = 0;
    Section m_section = Section::None;
    bool m_continued = false;
    bool m_recognised = false;
};

} // namespace

Result<Patch> parseDehacked(const DecodedText& source, const std::string& file, Diagnostics& diagnostics) {
    return DehackedReader(source, file, diagnostics).read();
}

} // namespace trichord::doom
