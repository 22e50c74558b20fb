#include "importers/t3d/t3d_blocks.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr std::size_t kMostSyntaxWarnings = 100;

std::string_view takeLine(std::string_view& text) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    return line;
}

std::string_view withoutComment(std::string_view line) {
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (!quoted && (line[at] == ';' || line.substr(at).starts_with("//"))) {
            return trimmed(line.substr(0, at));
        }
        quoted = quoted != (line[at] == '"');
        at += quoted && line[at] == '\\' ? 1 : 0;
    }
    return trimmed(line);
}

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t=("));
    text.remove_prefix(word.size());
    return word;
}

/// How far inside the file each of the blocks that we know belongs; 0 for any other.
int rankOf(std::string_view kind) {
    constexpr std::array<std::string_view, 6> kOutsideIn{"Map", "Level", "Actor", "Brush", "PolyList", "Polygon"};
    const auto found = std::ranges::find_if(kOutsideIn, [&](auto each) { return equalsIgnoringCase(each, kind); });
    return found == kOutsideIn.end() ? 0 : static_cast<int>(found - kOutsideIn.begin()) + 1;
}

class BlockParser {
public:
    BlockParser(const std::string& file, Diagnostics& diagnostics) : m_file(file), m_diagnostics(diagnostics) {}

    Result<T3dBlock> parse(std::string_view text) && {
        while (!text.empty()) {
            ++m_line;
            readLine(takeLine(text));
            if (m_open.size() > kDeepestT3dNesting + 1) {
                return fail(fmt::format("blocks are nested more than {} deep", kDeepestT3dNesting), {m_file, m_line});
            }
            if (m_blocks > kMostT3dBlocks || static_cast<std::size_t>(m_line) > kMostT3dLines) {
                return fail(
                    fmt::format("the file passes the limit of {} blocks or {} lines", kMostT3dBlocks, kMostT3dLines),
                    {m_file, m_line});
            }
        }
        closeUnended(1);
        return std::move(m_open.front());
    }

private:
    void warn(std::string message, int line) {
        if (++m_warnings <= kMostSyntaxWarnings) {
            message += m_warnings == kMostSyntaxWarnings ? "; further faults of this kind are not listed" : "";
            m_diagnostics.push_back({Severity::Warning, std::move(message), {m_file, line}});
        }
    }

    void readLine(std::string_view whole) {
        std::string_view rest = withoutComment(whole);
        const std::string_view key = takeWord(rest);
        if (key.empty()) {
            return;
        }
        const bool begins = equalsIgnoringCase(key, "Begin");
        if ((begins || equalsIgnoringCase(key, "End")) && !rest.starts_with('=') && !rest.starts_with('(')) {
            rest = trimmed(rest);
            const std::string_view kind = takeWord(rest);
            begins ? begin(kind, trimmed(rest)) : end(kind);
            return;
        }
        if (const std::size_t index = rest.find(")="); rest.starts_with('(') && index != std::string_view::npos) {
            rest.remove_prefix(index + 1);
        }
        rest = trimmed(rest);
        rest = trimmed(rest.substr(rest.starts_with('=') ? 1 : 0));
        if (m_open.back().is("PolyList")) {
            warn("Begin Polygon is missing, and with it the polygon's texture", m_line);
            begin("Polygon", {});
        }
        const int column = rest.empty() ? 0 : static_cast<int>(rest.data() - whole.data()) + 1;
        m_open.back().lines.push_back({key, rest, m_line, column});
    }

    void begin(std::string_view kind, std::string_view heading) {
        if (const int rank = rankOf(kind); rank > 0) {
            const auto rival =
                std::ranges::find_if(m_open, [&](const T3dBlock& open) { return rankOf(open.kind) >= rank; });
            closeUnended(rival - m_open.begin());
        }
        m_open.push_back({kind, heading, m_line});
        ++m_blocks;
    }

    void end(std::string_view kind) {
        for (std::size_t depth = m_open.size() - 1; depth > 0; --depth) {
            if (m_open[depth].is(kind)) {
                closeUnended(depth + 1);
                close();
                return;
            }
        }
        warn(fmt::format("this End {0} has no Begin {0}", kind.substr(0, 40)), m_line);
        if (equalsIgnoringCase(kind, "Actor")) {
            gatherActor();
        }
    }

    /// Makes an actor of whatever has come since the last one.
    void gatherActor() {
        T3dBlock& parent = m_open.back();
        T3dBlock actor{"Actor", {}, parent.lines.empty() ? m_line : parent.lines.front().line, std::move(parent.lines)};
        parent.lines.clear();
        while (!parent.blocks.empty() && !parent.blocks.back().is("Actor")) {
            actor.blocks.push_back(std::move(parent.blocks.back()));
            parent.blocks.pop_back();
        }
        std::ranges::reverse(actor.blocks);
        parent.blocks.push_back(std::move(actor));
        ++m_blocks;
    }

    void closeUnended(std::size_t depth) {
        while (m_open.size() > depth) {
            warn(fmt::format("this Begin {0} has no End {0}", m_open.back().kind.substr(0, 40)), m_open.back().line);
            close();
        }
    }

    void close() {
        m_open[m_open.size() - 2].blocks.push_back(std::move(m_open.back()));
        m_open.pop_back();
    }

    const std::string& m_file;
    Diagnostics& m_diagnostics;
    std::vector<T3dBlock> m_open{1};
    int m_line = 0;
    std::size_t m_blocks = 0;
    std::size_t m_warnings = 0;
};

/// Up to the next comma or blank that is outside all brackets and quotes.
std::string_view takeValue(std::string_view& text) {
    int depth = 0;
    bool quoted = false;
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
        const char letter = text[at];
        if (!quoted && depth == 0 && (letter == ',' || letter == ' ' || letter == '\t' || letter == ')')) {
            break;
        }
        quoted = quoted != (letter == '"');
        depth += quoted ? 0 : (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    }
    const std::string_view value = text.substr(0, at);
    text.remove_prefix(at);
    return value;
}

/// Visits each `name=value`, and with no name each bare value.
template <typename Visit>
void forEachMember(std::string_view text, const Visit& visit) {
    text.remove_prefix(text.starts_with('(') ? 1 : 0);
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t,)"), text.size()));
        if (text.empty()) {
            return;
        }
        std::string_view value = takeValue(text);
        const std::size_t equals = value.find('=');
        const std::string_view name = equals == std::string_view::npos ? "" : value.substr(0, equals);
        value.remove_prefix(name.empty() ? 0 : equals + 1);
        const bool quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
        visit(name, quoted ? value.substr(1, value.size() - 2) : value);
    }
}

} // namespace

bool T3dBlock::is(std::string_view wanted) const {
    return equalsIgnoringCase(kind, wanted);
}

const T3dLine* T3dBlock::find(std::string_view key) const {
    const auto found = std::find_if(lines.rbegin(), lines.rend(),
                                    [&](const T3dLine& each) { return equalsIgnoringCase(each.key, key); });
    return found != lines.rend() ? &*found : nullptr;
}

bool looksLikeT3d(std::string_view text) {
    std::string_view line;
    while (line.empty() && !text.empty()) {
        line = withoutComment(takeLine(text));
    }
    if (!equalsIgnoringCase(takeWord(line), "Begin")) {
        return false;
    }
    line = trimmed(line);
    return rankOf(takeWord(line)) > 0;
}

Result<T3dBlock> parseT3dBlocks(std::string_view text, const std::string& file, Diagnostics& diagnostics) {
    return BlockParser(file, diagnostics).parse(text);
}

std::optional<std::string_view> t3dMember(std::string_view text, std::string_view name) {
    std::optional<std::string_view> found;
    forEachMember(text, [&](std::string_view each, std::string_view value) {
        found = equalsIgnoringCase(each, name) ? value : found;
    });
    return found;
}

std::string_view t3dObjectName(std::string_view reference) {
    reference = reference.substr(0, reference.find_last_not_of("'\"") + 1);
    return reference.substr(reference.find_last_of("./:'\"") + 1);
}

std::optional<Vec3> t3dTriple(std::string_view text, const Vec3& usual, const std::array<std::string_view, 3>& names) {
    Vec3 triple = usual;
    bool damaged = false;
    int bare = 0;
    bool named = false;
    forEachMember(text, [&](std::string_view name, std::string_view value) {
        for (int axis = 0; axis < 3; ++axis) {
            if (name.empty() ? axis == bare : equalsIgnoringCase(name, names[axis])) {
                const std::optional<double> number = parseNumber(value);
                triple[axis] = number.value_or(0);
                damaged = damaged || !number;
                named = named || !name.empty();
            }
        }
        bare += name.empty() ? 1 : 0;
    });
    return damaged || (bare != 0 && (named || bare != 3)) ? std::nullopt : std::optional(triple);
}

} // namespace trichord
