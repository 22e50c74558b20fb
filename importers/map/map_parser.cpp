#include "importers/map/map_parser.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kMostBrushFaces = 16'384;
/// A value's end is judged by the rest of its line, so endless lines would take quadratic time.
constexpr std::size_t kLongestMapValue = 1'000'000;

/// Control characters count, since old tools end files with Ctrl-Z or zeros.
bool isSpace(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isLetter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

bool isLineEnd(char letter) {
    return letter == '\n' || letter == '\r';
}

bool startsNumber(char letter) {
    return isDigit(letter) || letter == '-' || letter == '+' || letter == '.';
}

bool endsNumber(const char* at) {
    return isSpace(*at) || *at == ')' || *at == ']' || *at == '(' || *at == '}' || (at[0] == '/' && at[1] == '/');
}

std::string_view firstLine(std::string_view text) {
    return {text.begin(), std::ranges::find_if(text, isLineEnd)};
}

bool startsComment(std::string_view text) {
    return text.starts_with("//") || text.starts_with(';');
}

bool startsProperty(std::string_view line) {
    const std::size_t close = line.starts_with('"') ? line.find('"', 1) : kNone;
    return close != kNone && trimmed(line.substr(close + 1)).starts_with('"');
}

bool startsSyntax(std::string_view line) {
    return line.starts_with('{') || line.starts_with('}') || startsComment(line) || line.starts_with("/*") ||
           startsProperty(line);
}

/// The format has no agreed escapes: `\"` may be a quote or the end of a Windows path, and some tools write bare
/// quotes. What follows a quote tells whether it closes the value.
std::size_t closingQuote(std::string_view line) {
    for (std::size_t quote = line.find('"'); quote != kNone; quote = line.find('"', quote + 1)) {
        const std::string_view after = trimmed(line.substr(quote + 1));
        const bool escaped = quote > 0 && line[quote - 1] == '\\';
        if (after.find('"') == kNone || (!escaped && startsSyntax(after))) {
            return quote;
        }
    }
    return kNone;
}

bool hasBareQuote(std::string_view value) {
    for (std::size_t quote = value.find('"'); quote != kNone; quote = value.find('"', quote + 1)) {
        if (quote == 0 || value[quote - 1] != '\\') {
            return true;
        }
    }
    return false;
}

} // namespace

MapParser::MapParser(std::string_view text, std::string file, Diagnostics& warnings)
    : m_begin(text.data()), m_at(m_begin), m_end(m_begin + text.size()), m_file(std::move(file)), m_warnings(warnings) {
}

MapPiece MapParser::next() {
    const char* begin = m_at;
    skipSpace();
    MapPiece piece{.start = static_cast<std::size_t>(m_at - begin), .line = m_line};
    piece.kind = m_entityLine == 0 ? readTopLevel() : readEntityPart();
    skipRestOfLine();
    piece.text = {begin, m_at};
    return piece;
}

MapPiece MapParser::nextInEntity() {
    m_entityLine = m_line;
    return next();
}

MapPiece::Kind MapParser::readTopLevel() {
    if (m_at == m_end) {
        return MapPiece::Kind::End;
    }
    expect('{', "'{' to begin an entity");
    m_entityLine = m_line;
    return MapPiece::Kind::EntityStart;
}

MapPiece::Kind MapParser::readEntityPart() {
    if (*m_at == '"') {
        readProperty();
        return MapPiece::Kind::Property;
    }
    if (*m_at == '{') {
        return readBlock();
    }
    if (*m_at != '}') {
        unexpected(fmt::format("a quoted key, a brush, or '}}' to close the entity from line {}", m_entityLine));
    }
    ++m_at;
    m_entityLine = 0;
    return MapPiece::Kind::EntityEnd;
}

MapPiece::Kind MapParser::readBlock() {
    const int line = m_line;
    ++m_at;
    skipSpace();
    if (isLetter(*m_at) && word().find("Def") != kNone) {
        m_foreignKeyword = word();
        skipForeignBlock(line);
        return MapPiece::Kind::Foreign;
    }
    m_faces.clear();
    while (*m_at == '(') {
        if (m_faces.size() == kMostBrushFaces) {
            throw MapSyntaxError(
                {Severity::Error, fmt::format("a brush may have at most {} faces", kMostBrushFaces), {m_file, line}});
        }
        readFace(m_faces.emplace_back());
    }
    if (*m_at != '}') {
        unexpected(fmt::format("a face, or '}}' to close the brush from line {}", line));
    }
    ++m_at;
    return MapPiece::Kind::Brush;
}

void MapParser::skipForeignBlock(int line) {
    for (int depth = 1; depth > 0;) {
        skipSpace();
        if (m_at == m_end) {
            unexpected(fmt::format("'}}' to close the {} from line {}", m_foreignKeyword, line));
        }
        const std::string_view token = word();
        if (token.starts_with('}')) {
            --depth;
            ++m_at;
        } else {
            // A brace that begins a longer word belongs to a texture's name.
            depth += token.ends_with('{') ? 1 : 0;
            m_at += token.size();
        }
    }
}

void MapParser::readProperty() {
    m_property.key = readName("key");
    skipSpace();
    if (*m_at != '"') {
        unexpected(fmt::format("a quoted value for the key \"{}\"", m_property.key));
    }
    m_property.value = readValue();
}

std::string_view MapParser::readName(std::string_view what) {
    const char* close = std::find_if(m_at + 1, m_end, [](char letter) { return letter == '"' || isLineEnd(letter); });
    if (close == m_end || *close != '"') {
        throw MapSyntaxError({Severity::Error, fmt::format("this {} has no closing quote", what), here()});
    }
    const std::string_view name(m_at + 1, close);
    m_at = close + 1;
    return name;
}

std::string_view MapParser::readValue() {
    const std::string_view text = rest().substr(1);
    // A value may run over several lines, but never over one that reads as the map's own syntax.
    for (std::size_t from = 0; from != kNone;) {
        const std::string_view line = firstLine(text.substr(from));
        if (from > 0 && startsSyntax(trimmed(line))) {
            break;
        }
        if (from + line.size() > kLongestMapValue) {
            throw MapSyntaxError(
                {Severity::Error,
                 fmt::format("a value and the rest of its line may have at most {} bytes", kLongestMapValue), here()});
        }
        if (const std::size_t quote = closingQuote(line); quote != kNone) {
            const std::string_view value = text.substr(0, from + quote);
            if (hasBareQuote(value)) {
                m_warnings.push_back(
                    {Severity::Warning,
                     fmt::format("the value of \"{}\" holds a quote, which engines take for its end", m_property.key),
                     here()});
            }
            advanceTo(value.data() + value.size() + 1);
            return value;
        }
        from = text.find_first_not_of("\r\n", from + line.size());
    }
    m_warnings.push_back(
        {Severity::Warning,
         fmt::format("the value of \"{}\" has no closing quote, so it ends with its line", m_property.key), here()});
    const std::string_view value = firstLine(text);
    m_at = value.data() + value.size();
    return value;
}

void MapParser::readFace(BrushFace& face) {
    for (Vec3& point : face.points) {
        expect('(', "'(' to begin a point (a face has three)");
        point.x = readNumber();
        point.y = readNumber();
        point.z = readNumber();
        expect(')', "')' after a point's three numbers");
    }
    face.texture = readTextureName();
    readProjection(face.projection);
    face.surface = readSurfaceFlags();
}

std::string_view MapParser::readTextureName() {
    // No comment can begin here, so that a name may begin with anything.
    while (*m_at == ' ' || *m_at == '\t') {
        ++m_at;
    }
    if (isLineEnd(*m_at)) {
        skipSpace();
    }
    if (*m_at == '"') {
        return readName("texture name");
    }
    const char* begin = m_at;
    m_at += word().size();
    // Some editors leave a name with spaces unquoted.
    while (m_at[0] == ' ' && isLetter(m_at[1])) {
        ++m_at;
        const std::string_view part = word();
        if (equalsIgnoringCase(part, "nan") || equalsIgnoringCase(part, "inf")) {
            unexpected("a number");
        }
        m_at += part.size();
    }
    return {begin, m_at};
}

void MapParser::readProjection(TextureProjection& projection) {
    skipSpace();
    if (*m_at == '[') {
        std::array<Vec3, 2>& axes = projection.axes.emplace();
        for (int axis = 0; axis < 2; ++axis) {
            expect('[', "'[' to begin a texture axis (a Valve 220 face has two)");
            axes[axis].x = readNumber();
            axes[axis].y = readNumber();
            axes[axis].z = readNumber();
            projection.offset[axis] = readNumber();
            expect(']', "']' after a texture axis's four numbers");
        }
    } else {
        projection.offset.x = readNumber();
        projection.offset.y = readNumber();
    }
    projection.rotation = readNumber();
    projection.scale.x = readNumber();
    projection.scale.y = readNumber();
}

std::optional<SurfaceFlags> MapParser::readSurfaceFlags() {
    // Hexen II writes one number here, which is not a content flag; Daikatana writes three more after Quake 2's.
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    for (skipSpace(); startsNumber(*m_at); skipSpace(), ++count) {
        const double number = readNumber();
        if (count < numbers.size()) {
            numbers[count] = number;
        }
    }
    if (count < numbers.size()) {
        return std::nullopt;
    }
    const auto bits = [](double number) { return static_cast<std::int64_t>(std::clamp(number, -0x1p62, 0x1p62)); };
    return SurfaceFlags{bits(numbers[0]), bits(numbers[1]), numbers[2]};
}

inline double MapParser::readNumber() {
    skipSpace();
    const bool negative = *m_at == '-';
    const char* digits = m_at + (negative ? 1 : 0);
    const char* at = digits;
    std::uint32_t whole = 0;
    for (; isDigit(*at); ++at) {
        whole = 10 * whole + (*at - '0');
    }
    if (at == digits || at - digits > 9 || !isSpace(*at)) {
        return readUnusualNumber();
    }
    m_at = at;
    return static_cast<double>(negative ? -std::int64_t{whole} : std::int64_t{whole});
}

double MapParser::readUnusualNumber() {
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(m_at, m_end, value);
    if (error == std::errc() && endsNumber(stop) && std::isfinite(value)) {
        m_at = stop;
        return value;
    }
    const char* end = m_at;
    while (!endsNumber(end)) {
        ++end;
    }
    const std::string_view spelling(m_at, end);
    const std::optional<double> parsed = parseNumber(spelling);
    if (!parsed) {
        unexpected(spelling.find(',') == kNone ? "a number" : "a number, written with a decimal point and no comma");
    }
    m_at = end;
    return *parsed;
}

inline void MapParser::skipSpace() {
    m_at += *m_at == ' ' && m_at < m_end ? 1 : 0;
    if (isSpace(*m_at) || *m_at == '/' || *m_at == ';') {
        skipSpaceAndComments();
    }
}

void MapParser::skipSpaceAndComments() {
    while (m_at < m_end) {
        if (isSpace(*m_at)) {
            advanceTo(m_at + 1);
        } else if (startsComment(rest())) {
            m_at += restOfLine().size();
        } else if (rest().starts_with("/*")) {
            const std::size_t close = rest().find("*/", 2);
            if (close == kNone) {
                throw MapSyntaxError({Severity::Error, "this comment has no closing */", here()});
            }
            advanceTo(m_at + close + 2);
        } else {
            return;
        }
    }
}

void MapParser::skipRestOfLine() {
    const std::size_t blanks = std::min(rest().find_first_not_of(" \t"), rest().size());
    const std::string_view after = rest().substr(blanks);
    if (after.empty() || isLineEnd(after.front()) || startsComment(after)) {
        m_at += restOfLine().size();
        advanceTo(m_at + (rest().starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest().size())));
    }
}

inline void MapParser::advanceTo(const char* target) {
    for (; m_at < target; ++m_at) {
        m_line += m_at[0] == '\n' || (m_at[0] == '\r' && m_at[1] != '\n') ? 1 : 0;
    }
}

inline void MapParser::expect(char symbol, std::string_view what) {
    skipSpace();
    if (*m_at != symbol) {
        unexpected(what);
    }
    ++m_at;
}

std::string_view MapParser::restOfLine() const {
    return firstLine(rest());
}

std::string_view MapParser::word() const {
    return {m_at, std::find_if(m_at, m_end, isSpace)};
}

Place MapParser::here() const {
    int column = 1;
    for (const char* at = m_at; at > m_begin && !isLineEnd(at[-1]); --at) {
        column += (at[-1] & 0xC0) == 0x80 ? 0 : 1;
    }
    return {m_file, m_line, column};
}

void MapParser::unexpected(std::string_view what) const {
    std::size_t shown = std::min<std::size_t>(word().size(), 40);
    while (shown > 0 && (m_at[shown] & 0xC0) == 0x80) {
        --shown;
    }
    const std::string found = m_at == m_end ? "the file ends here" : fmt::format("found '{}'", rest().substr(0, shown));
    throw MapSyntaxError({Severity::Error, fmt::format("expected {}, but {}", what, found), here()});
}

} // namespace trichord
