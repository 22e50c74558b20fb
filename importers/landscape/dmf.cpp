#include "importers/landscape/dmf.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/text/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace trichord {
namespace {

constexpr std::string_view kSignature = "trichord-landscape";
constexpr std::size_t kLongestQuote = 40;
constexpr double kTallestTree = 10'000;

std::string inQuotes(std::string_view word) {
    std::size_t length = std::min(word.size(), kLongestQuote);
    // Not in the middle of a character.
    while (length < word.size() && (static_cast<unsigned char>(word[length]) & 0xc0U) == 0x80) {
        ++length;
    }
    return fmt::format("\"{}{}\"", word.substr(0, length), length < word.size() ? "..." : "");
}

void appendNumber(std::string& text, float number, char after) {
    std::array<char, 64> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr);
    text += after;
}

class DmfParser {
public:
    DmfParser(std::string_view text, const std::string& file) : m_text(text), m_file(file) {}

    Result<Landscape> run() {
        return readVersion()
            .and_then([&] { return readHeader(); })
            .and_then([&] { return readHeights(); })
            .and_then([&] { return readTrees(); })
            .map([&] { return std::move(m_landscape); });
    }

private:
    /// Moves to the next line that has a word. False at the end of the text.
    bool nextLine() {
        while (m_next < m_text.size()) {
            const auto* end =
                std::find_if(m_text.begin() + m_next, m_text.end(), [](char c) { return c == '\n' || c == '\r'; });
            const std::string_view whole(m_text.begin() + m_next, end);
            m_next += whole.size() + 1;
            const std::size_t comment = std::min(whole.find('#'), whole.size());
            if (comment < whole.size() && m_inHeader) {
                m_otherLines.append(whole.substr(comment)).append("\n");
            }
            m_line = whole.substr(0, comment);
            if (!trimmed(m_line).empty()) {
                return true;
            }
        }
        m_line = m_word = m_text.substr(m_text.size());
        return false;
    }

    /// Empty at the end of the line.
    std::string_view nextWord() {
        const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
        const auto* first = std::ranges::find_if_not(m_line, isBlank);
        m_word = {first, std::find_if(first, m_line.end(), isBlank)};
        m_line = {m_word.end(), m_line.end()};
        return m_word;
    }

    [[nodiscard]] tl::unexpected<Diagnostic> failHere(std::string message) const {
        return fail(std::move(message),
                    placeAt(m_text, static_cast<std::size_t>(m_word.data() - m_text.data()), m_file));
    }

    /// The word last read.
    template <typename Number>
    [[nodiscard]] Result<Number> number(std::string_view what, Number least, Number most) const {
        const std::string_view digits = m_word.substr(m_word.starts_with('+') ? 1 : 0);
        Number value{};
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error == std::errc() && end == digits.end() && value >= least && value <= most) {
            return value;
        }
        return failHere(fmt::format("{} must be a {}number from {} to {}, but it is {}", what,
                                    std::is_integral_v<Number> ? "whole " : "",
                                    formatNumber(static_cast<double>(least)), formatNumber(static_cast<double>(most)),
                                    m_word.empty() ? "missing" : inQuotes(m_word)));
    }

    template <typename Number>
    Result<> read(Number& value, std::string_view what, Number least, Number most) {
        nextWord();
        return number(what, least, most).map([&](Number found) { value = found; });
    }

    Result<> endLine() {
        return nextWord().empty() ? Result<>()
                                  : failHere(fmt::format("{} is one word too many for this line", inQuotes(m_word)));
    }

    Result<> readVersion() {
        if (!nextLine() || !equalsIgnoringCase(nextWord(), kSignature)) {
            return failHere(
                fmt::format("this is not a Trichord landscape, which begins with \"{} {}\"; Dark Mesa's own "
                            "files cannot be read, since their layout is unpublished",
                            kSignature, kLandscapeVersion));
        }
        int version = 0;
        if (Result<> known = read(version, "the version", 1, std::numeric_limits<int>::max()); !known) {
            return known;
        }
        if (version > kLandscapeVersion) {
            return failHere(fmt::format("this landscape is of version {}, and this Trichord reads up to version {}; "
                                        "open it with a newer one",
                                        version, kLandscapeVersion));
        }
        return endLine();
    }

    Result<> readHeader() {
        LandscapeShape shape;
        for (std::size_t lines = 0; lines < kMostLandscapeHeaderLines; ++lines) {
            if (!nextLine()) {
                return failHere("the file ends before the line \"heights\"");
            }
            const std::string_view line = m_line;
            const std::string key = lowercase(nextWord());
            Result<> known;
            if (key == "heights") {
                m_inHeader = false;
                m_landscape = Landscape(shape);
                m_landscape.otherLines = std::move(m_otherLines);
                return endLine();
            }
            if (key == "columns" || key == "rows") {
                known = read(key == "rows" ? shape.rows : shape.columns, key, 2, LandscapeShape::kMostPoints);
            } else if (key == "spacing" || key == "ceiling") {
                known = read(key == "spacing" ? shape.spacing : shape.ceiling, key, LandscapeShape::kLeastLength,
                             LandscapeShape::kMostLength);
            } else if (parseNumber(key)) {
                return failHere("the line \"heights\" must come before the first height");
            } else {
                m_otherLines.append(trimmed(line)).append("\n");
                continue;
            }
            if (known = known.and_then([&] { return endLine(); }); !known) {
                return known;
            }
        }
        return failHere(fmt::format("the header has more than {} lines", kMostLandscapeHeaderLines));
    }

    Result<> readRow(std::span<float> heights) {
        const auto ceiling = static_cast<float>(m_landscape.shape().ceiling);
        std::size_t count = 0;
        for (; !nextWord().empty(); ++count) {
            const Result<float> height = number("a height", 0.0F, ceiling);
            if (!height) {
                return fail(height.error());
            }
            if (count == heights.size()) {
                return failHere(fmt::format("this row has more than the {} heights that \"columns\" gives", count));
            }
            heights[count] = *height;
        }
        return count == heights.size()
                   ? Result<>()
                   : failHere(fmt::format("this row has {} heights, but \"columns\" gives {}", count, heights.size()));
    }

    // A band of rows at a time, so that a header cannot claim memory that the file does not fill.
    Result<> readHeights() {
        const GridRect all = m_landscape.points();
        for (int top = all.lastRow; top >= 0; top -= LandscapeTile::kCells) {
            const GridRect band = GridRect{0, top - LandscapeTile::kCells + 1, all.lastColumn, top}.within(all);
            std::vector<float> heights(band.size());
            for (int row = top; row >= band.firstRow; --row) {
                if (!nextLine() || lowercase(trimmed(m_line).substr(0, 5)) == "trees") {
                    nextWord();
                    return failHere(
                        fmt::format("the heights end after {} of their {} rows", all.lastRow - row, all.rows()));
                }
                if (Result<> whole = readRow(std::span(heights).subspan(band.indexOf(0, row), band.columns()));
                    !whole) {
                    return whole;
                }
            }
            m_landscape.setHeights(band, heights);
        }
        return {};
    }

    Result<> readTrees() {
        if (!nextLine() || !equalsIgnoringCase(nextWord(), "trees")) {
            return failHere(
                fmt::format("the line \"trees COUNT\" must follow the {} rows of heights", m_landscape.shape().rows));
        }
        std::size_t count = 0;
        Result<> fine =
            read(count, "the count of trees", std::size_t{0}, kMostLandscapeTrees).and_then([&] { return endLine(); });
        const GridRect all = m_landscape.points();
        std::vector<LandscapeTree> trees;
        while (fine && trees.size() < count) {
            if (!nextLine()) {
                return failHere(fmt::format("the file ends after {} of its {} trees", trees.size(), count));
            }
            LandscapeTree& tree = trees.emplace_back();
            fine = read(tree.column, "a tree's column", 0.0F, static_cast<float>(all.lastColumn))
                       .and_then([&] { return read(tree.row, "a tree's row", 0.0F, static_cast<float>(all.lastRow)); })
                       .and_then([&] { return read(tree.height, "a tree's height", 0.0F, float{kTallestTree}); })
                       .and_then([&] { return endLine(); });
        }
        if (!fine) {
            return fine;
        }
        // The last line shows that the last number is whole.
        if (!nextLine() || !equalsIgnoringCase(nextWord(), "end")) {
            return failHere(fmt::format("the line \"end\" must follow the {} trees; the file may be cut short", count));
        }
        if (!nextWord().empty() || (nextLine() && !nextWord().empty())) {
            return failHere("only comments may follow \"end\"");
        }
        m_landscape.addTrees(trees);
        return {};
    }

    std::string_view m_text;
    const std::string& m_file;
    std::size_t m_next = 0;
    /// What is left of the line.
    std::string_view m_line;
    std::string_view m_word;
    bool m_inHeader = true;
    std::string m_otherLines;
    Landscape m_landscape;
};

} // namespace

Result<Landscape> parseDmf(std::string bytes, const std::string& file) {
    return decodeText(std::move(bytes), file).and_then([&](const DecodedText& decoded) {
        return DmfParser(decoded.text, file).run();
    });
}

Result<std::string> readLandscapeBytes(const std::filesystem::path& path) {
    std::error_code reportedByRead;
    if (const std::uintmax_t size = std::filesystem::file_size(path, reportedByRead);
        !reportedByRead && size > kMostLandscapeBytes) {
        return fail(
            fmt::format("the file has {} bytes, and a landscape may have at most {}", size, kMostLandscapeBytes),
            {path.string()});
    }
    return readFile(path);
}

Result<Landscape> readDmf(const std::filesystem::path& path) {
    return readLandscapeBytes(path).and_then(
        [&](std::string bytes) { return parseDmf(std::move(bytes), path.string()); });
}

std::string formatDmf(const Landscape& landscape) {
    const LandscapeShape& shape = landscape.shape();
    std::string text = fmt::format("{} {}\n{}columns {}\nrows {}\nspacing {}\nceiling {}\nheights\n", kSignature,
                                   kLandscapeVersion, landscape.otherLines, shape.columns, shape.rows,
                                   formatNumber(shape.spacing), formatNumber(shape.ceiling));
    for (int row = shape.rows - 1; row >= 0; --row) {
        for (const float height : landscape.heights({0, row, shape.columns - 1, row})) {
            appendNumber(text, height, ' ');
        }
        text.back() = '\n';
    }
    text += fmt::format("trees {}\n", landscape.treeCount());
    for (const LandscapeTree& tree : landscape.trees()) {
        appendNumber(text, tree.column, ' ');
        appendNumber(text, tree.row, ' ');
        appendNumber(text, tree.height, '\n');
    }
    return text += "end\n";
}

} // namespace trichord
