#include "importers/json/json.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/schema/cell_text.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

constexpr std::size_t kDeepestNesting = 100;
constexpr SizeLimit kJsonSize{"a JSON file", 256};
constexpr std::size_t kMostJsonValues = 10'000'000;
constexpr std::size_t kMostJsonKeys = 20'000;
/// Every value is indexed by all the keys that lead to it.
constexpr std::size_t kLongestJsonPath = 4096;

/// Far quicker than building them. An empty list or object counts twice.
std::size_t countJsonValues(std::string_view text) {
    std::size_t count = 1;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        quoted = quoted != (letter == '"');
        at += quoted && letter == '\\' ? 1 : 0;
        count += !quoted && (letter == ',' || letter == '[' || letter == '{') ? 1 : 0;
    }
    return count;
}

struct ReadPosition {
    int line = 1;
    const char* read = nullptr;
};

/// Counts the lines that the library has read, which it does not otherwise tell.
struct LineCountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    ReadPosition* position = nullptr;
    /// A line end counts only once something follows it, since a number is known to end only after one more byte.
    int pendingLines = 0;

    reference operator*() const { return *at; }
    LineCountingIterator& operator++() {
        position->line += pendingLines;
        pendingLines = at[0] == '\n' || (at[0] == '\r' && at[1] != '\n') ? 1 : 0;
        position->read = ++at;
        return *this;
    }
    bool operator==(const LineCountingIterator& other) const { return at == other.at; }
};

class DocumentBuilder final : public nlohmann::json::json_sax_t {
public:
    DocumentBuilder(JsonDocument& document, const std::string& text, JsonTextEnds* textEnds)
        : m_document(document), m_text(text), m_textEnds(textEnds) {}

    Result<> build() {
        const LineCountingIterator begin{m_text.data(), &m_position};
        const LineCountingIterator end{m_text.data() + m_text.size(), &m_position};
        if (!nlohmann::json::sax_parse(begin, end, this)) {
            return fail(m_error);
        }
        return {};
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override {
        return std::in_range<std::int64_t>(value) ? add(static_cast<std::int64_t>(value))
                                                  : number_float(static_cast<double>(value), std::to_string(value));
    }
    bool number_float(double value, const std::string& spelling) override {
        Value number(value);
        number.spelling = spelling;
        // The library puts the locale's mark there.
        std::ranges::replace(number.spelling, ',', '.');
        return add(std::move(number));
    }
    bool string(std::string& value) override {
        const Slot slot = store(std::move(value));
        if (m_textEnds != nullptr) {
            (*m_textEnds)[slot.path] = m_position.read - m_text.data();
        }
        return true;
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(ValueRecord()); }
    bool start_array(std::size_t /*size*/) override { return open(ValueList()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        auto& record = std::get<ValueRecord>(m_open.back().value->data);
        if (record.size() == kMostJsonKeys) {
            return refuse(fmt::format("an object may have at most {} keys", kMostJsonKeys));
        }
        if (m_open.back().path.size() + name.size() > kLongestJsonPath) {
            return refuse(fmt::format("a key and those around it may have at most {} bytes", kLongestJsonPath));
        }
        // In a large object, the index rules out a repeat sooner than a search.
        const bool mayRepeat =
            record.size() < 256 || m_document.lines.contains(joinPath(m_open.back().path, lowercase(name)));
        if (mayRepeat && std::ranges::find(record, name, &NamedValue::name) != record.end()) {
            return refuse(fmt::format("the key \"{}\" appears twice in one object; remove one", name));
        }
        record.push_back({std::move(name), {}});
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        m_error = {Severity::Error, fmt::format("not valid JSON: {}", cause),
                   placeAt(m_text, offset - 1, m_document.file)};
        return false;
    }

private:
    struct Slot {
        Value* value;
        std::string path;
    };

    Slot nextSlot() {
        if (m_open.empty()) {
            return {&m_document.root, {}};
        }
        const Slot& parent = m_open.back();
        if (auto* list = std::get_if<ValueList>(&parent.value->data)) {
            const std::size_t index = list->size();
            return {&list->emplace_back(), joinPath(parent.path, std::to_string(index))};
        }
        NamedValue& member = std::get<ValueRecord>(parent.value->data).back();
        return {&member.value, joinPath(parent.path, lowercase(member.name))};
    }

    Slot store(Value value) {
        Slot slot = nextSlot();
        *slot.value = std::move(value);
        m_document.lines.emplace(slot.path, m_position.line);
        return slot;
    }

    bool add(Value value) {
        store(std::move(value));
        return true;
    }

    bool open(Value container) {
        m_open.push_back(store(std::move(container)));
        return m_open.size() <= kDeepestNesting ||
               refuse(fmt::format("values are nested more than {} deep", kDeepestNesting));
    }

    bool close() {
        m_open.pop_back();
        return true;
    }

    bool refuse(std::string message) {
        m_error = {Severity::Error, std::move(message), {m_document.file, m_position.line}};
        return false;
    }

    JsonDocument& m_document;
    const std::string& m_text;
    JsonTextEnds* m_textEnds;
    ReadPosition m_position;
    std::vector<Slot> m_open;
    Diagnostic m_error;
};

class JsonWriter {
public:
    explicit JsonWriter(std::string_view lineEnd) : m_lineEnd(lineEnd) {}

    std::string finish() { return std::move(m_text).append(m_lineEnd); }

    void write(const Value& value) {
        if (!value.spelling.empty() && numberOf(value)) {
            m_text += spellNumber(value);
        } else {
            std::visit(*this, value.data);
        }
    }

    void operator()(std::monostate /*null*/) { m_text += "null"; }
    void operator()(bool value) { m_text += value ? "true" : "false"; }
    void operator()(std::int64_t value) { m_text += std::to_string(value); }
    void operator()(double value) { m_text += std::isfinite(value) ? fmt::format("{}", value) : "null"; }
    void operator()(const Vec3& value) { (*this)(ValueList{value.x, value.y, value.z}); }
    void operator()(const std::string& value) {
        m_text += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }

    void operator()(const ValueList& list) {
        const bool oneLine = std::ranges::all_of(list, [](const Value& item) {
            return item.getIf<double>() != nullptr || item.getIf<std::int64_t>() != nullptr;
        });
        writeItems("[]", list, oneLine, [this](const Value& item) { write(item); });
    }

    void operator()(const ValueRecord& record) {
        writeItems("{}", record, record.empty(), [this](const NamedValue& member) {
            (*this)(member.name);
            m_text += ": ";
            write(member.value);
        });
    }

private:
    template <typename Item, typename Write>
    void writeItems(std::string_view brackets, const std::vector<Item>& items, bool oneLine, Write writeItem) {
        m_text += brackets.front();
        ++m_depth;
        for (const Item& item : items) {
            if (&item != items.data()) {
                m_text += oneLine ? ", " : ",";
            }
            if (!oneLine) {
                startLine();
            }
            writeItem(item);
        }
        --m_depth;
        if (!oneLine) {
            startLine();
        }
        m_text += brackets.back();
    }

    void startLine() { m_text.append(m_lineEnd).append(2 * m_depth, ' '); }

    std::string m_text;
    std::string_view m_lineEnd;
    std::size_t m_depth = 0;
};

} // namespace

std::string joinPath(std::string_view path, std::string_view step) {
    return fmt::format("{}{}{}", path, path.empty() ? "" : ".", step);
}

Place JsonDocument::placeOf(std::string_view path) const {
    for (std::string key = lowercase(path);;) {
        const auto found = lines.find(key);
        if (found != lines.end() || key.empty()) {
            return {file, found != lines.end() ? found->second : 0};
        }
        const std::size_t dot = key.rfind('.');
        key.resize(dot == std::string::npos ? 0 : dot);
    }
}

Diagnostic JsonDocument::locate(Diagnostic error, std::string_view path) const {
    error.place = placeOf(joinPath(path, error.message.substr(0, error.message.find(": "))));
    return error;
}

Result<JsonDocument> parseJson(std::string bytes, const std::string& file, JsonTextEnds* textEnds) {
    const Result<DecodedText> decoded =
        kJsonSize.check(bytes.size(), file).and_then([&] { return decodeText(std::move(bytes), file); });
    if (!decoded) {
        return fail(decoded.error());
    }
    if (trimmed(decoded->text).empty()) {
        return fail("the file is empty, but should hold JSON", {file});
    }
    if (decoded->text.size() > kMostJsonValues && countJsonValues(decoded->text) > kMostJsonValues) {
        return fail(fmt::format("a JSON file may have at most {} values", kMostJsonValues), {file});
    }
    JsonDocument document{.file = file, .encoding = decoded->encoding, .lineEnd = lineEndOf(decoded->text)};
    if (const Result<> built = DocumentBuilder(document, decoded->text, textEnds).build(); !built) {
        return fail(built.error());
    }
    return document;
}

Result<JsonDocument> readJson(const std::filesystem::path& path) {
    Result<std::string> bytes = readFileWithin(path, kJsonSize);
    if (!bytes) {
        return fail(bytes.error());
    }
    return parseJson(std::move(*bytes), path.string());
}

Result<> checkVersion(const JsonDocument& document, std::string_view kind, int newest) {
    const auto* record = document.root.getIf<ValueRecord>();
    if (record == nullptr) {
        return fail(fmt::format("a {} is a JSON object, between {{ and }}", kind), document.placeOf(""));
    }
    const Value* given = findMember(*record, "version");
    const std::string text = given != nullptr ? formatValue(*given) : "1";
    const std::optional<double> version = parseNumber(trimmed(text));
    if (!version || *version < 1 || *version != std::floor(*version)) {
        return fail(fmt::format("version: expected a whole number from 1, found \"{}\"", text),
                    document.placeOf("version"));
    }
    if (*version > newest) {
        return fail(
            fmt::format("this {} has format version {}, and this Trichord reads up to version {}; update Trichord",
                        kind, text, newest),
            document.placeOf("version"));
    }
    return {};
}

std::string formatJson(const Value& value, std::string_view lineEnd) {
    JsonWriter writer(lineEnd);
    writer.write(value);
    return writer.finish();
}

} // namespace trichord
