#include "core/schema/cell_text.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace trichord {
namespace {

/// Below what a JSON file may nest, so that whatever is inferred can be saved.
constexpr int kDeepestBrackets = 90;

bool isJsonNumber(std::string_view text) {
    const auto take = [&](std::string_view letters, std::size_t most) {
        const std::size_t count = std::min({text.find_first_not_of(letters), text.size(), most});
        text.remove_prefix(count);
        return count > 0;
    };
    const auto digits = [&] { return take("0123456789", text.size()); };
    take("-", 1);
    if ((!take("0", 1) && !digits()) || (take(".", 1) && !digits())) {
        return false;
    }
    if (take("eE", 1)) {
        take("+-", 1);
        return digits() && text.empty();
    }
    return text.empty();
}

Value inferScalar(std::string_view text) {
    if (equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false")) {
        Value truth(equalsIgnoringCase(text, "true"));
        truth.spelling = text;
        return truth;
    }
    if (text == "null") {
        return {};
    }
    if (text == "[]" || text == "{}") {
        return text == "[]" ? Value(ValueList()) : Value(ValueRecord());
    }
    return parseSpelledNumber(text).value_or(std::string(text));
}

bool isPlainWord(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char letter) {
        return static_cast<unsigned char>(letter) > ' ' &&
               std::string_view("(),=\"\\").find(letter) == std::string::npos;
    });
}

std::string inQuotes(std::string_view text) {
    constexpr std::string_view kEscaped = "\"\\\n\r\t";
    std::string quoted = "\"";
    for (const char letter : text) {
        const std::size_t at = kEscaped.find(letter);
        quoted += at == std::string_view::npos ? std::string{letter} : std::string{'\\', "\"\\nrt"[at]};
    }
    return quoted + '"';
}

/// Unreal writes an empty struct as () and an empty list as nothing. Where those would not be read back, we use JSON's.
enum class TextPlace : std::uint8_t { Cell, Item, Member };

std::string formatAt(const Value& value, TextPlace place) {
    if (const auto* text = value.getIf<std::string>()) {
        const bool bare = place == TextPlace::Cell || (isPlainWord(*text) && inferScalar(*text) == value);
        return bare ? *text : inQuotes(*text);
    }
    if (const auto* truth = value.getIf<bool>()) {
        const char* word = *truth ? "True" : "False";
        return place == TextPlace::Cell && equalsIgnoringCase(value.spelling, word) ? value.spelling : word;
    }
    if (const auto* vector = value.getIf<Vec3>()) {
        return fmt::format("(X={},Y={},Z={})", vector->x, vector->y, vector->z);
    }
    std::vector<std::string> parts;
    if (const auto* list = value.getIf<ValueList>()) {
        if (list->empty() && place != TextPlace::Cell) {
            return place == TextPlace::Member ? "" : "[]";
        }
        for (const Value& item : *list) {
            parts.push_back(formatAt(item, TextPlace::Item));
        }
    } else if (const auto* record = value.getIf<ValueRecord>()) {
        if (record->empty() && place == TextPlace::Cell) {
            return "{}";
        }
        for (const auto& [name, member] : *record) {
            parts.push_back((isPlainWord(name) ? name : inQuotes(name)) + '=' + formatAt(member, TextPlace::Member));
        }
    } else {
        return numberOf(value) ? spellNumber(value) : "null";
    }
    return fmt::format("({})", fmt::join(parts, ","));
}

class UnrealTextParser {
public:
    explicit UnrealTextParser(std::string_view text) : m_rest(text) {}

    std::optional<Value> parse() {
        std::optional<Value> value = take('(') ? brackets(0) : std::nullopt;
        return trimmed(m_rest).empty() ? value : std::nullopt;
    }

private:
    bool take(char letter) {
        m_rest = trimmed(m_rest);
        const bool found = m_rest.starts_with(letter);
        m_rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::optional<Value> brackets(int depth) {
        if (take(')')) {
            return depth == 0 ? Value(ValueList()) : Value(ValueRecord());
        }
        ValueList items;
        ValueRecord members;
        do {
            const std::optional<std::string> name = key();
            std::optional<Value> value = depth < kDeepestBrackets ? item(depth, name.has_value()) : std::nullopt;
            if (!value || (name && std::ranges::find(members, *name, &NamedValue::name) != members.end())) {
                return std::nullopt;
            }
            if (name) {
                members.push_back({*name, std::move(*value)});
            } else {
                items.push_back(std::move(*value));
            }
        } while (take(','));
        if (!take(')') || (!items.empty() && !members.empty())) {
            return std::nullopt;
        }
        return members.empty() ? Value(std::move(items)) : Value(std::move(members));
    }

    std::optional<std::string> key() {
        const std::string_view start = m_rest;
        std::optional<std::string> name;
        if (take('"')) {
            name = quoted();
        } else {
            const std::size_t end = std::min(m_rest.find_first_of("(),=\""), m_rest.size());
            name = trimmed(m_rest.substr(0, end));
            m_rest.remove_prefix(end);
        }
        if (name && take('=')) {
            return name;
        }
        m_rest = start;
        return std::nullopt;
    }

    std::optional<Value> item(int depth, bool isMember) {
        if (take('(')) {
            return brackets(depth + 1);
        }
        if (take('"')) {
            const std::optional<std::string> text = quoted();
            return text ? std::optional<Value>(*text) : std::nullopt;
        }
        // A bare value may hold brackets and quotes, as NSLOCTEXT("a", "b", "c") does.
        std::size_t end = 0;
        bool inText = false;
        for (int open = 0; end < m_rest.size(); ++end) {
            const char letter = m_rest[end];
            inText = inText != (letter == '"' && (end == 0 || m_rest[end - 1] != '\\'));
            if (!inText && open == 0 && (letter == ',' || letter == ')')) {
                break;
            }
            open += inText ? 0 : static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        }
        const std::string_view word = trimmed(m_rest.substr(0, end));
        m_rest.remove_prefix(end);
        return word.empty() && isMember ? Value(ValueList()) : inferScalar(word);
    }

    /// After the opening quote. An inner quote is escaped or doubled.
    std::optional<std::string> quoted() {
        constexpr std::string_view kEscapes = "\"\\'nrt";
        std::string text;
        for (std::size_t at = 0; at < m_rest.size(); ++at) {
            const char next = at + 1 < m_rest.size() ? m_rest[at + 1] : ' ';
            if (m_rest[at] == '"' && next != '"') {
                m_rest.remove_prefix(at + 1);
                return text;
            }
            const bool escaped = (m_rest[at] == '\\' || m_rest[at] == '"') && kEscapes.find(next) != std::string::npos;
            text += escaped ? "\"\\'\n\r\t"[kEscapes.find(next)] : m_rest[at];
            at += escaped ? 1 : 0;
        }
        return std::nullopt;
    }

    std::string_view m_rest;
};

/// Apostrophes are looked past, so that text which begins with one of its own is not mistaken for guarded text.
bool needsGuard(std::string_view text, bool inferring) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    const std::string_view start = trimmed(text).substr(0, 1);
    return start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0 ||
           (inferring && inferValue(text).getIf<std::string>() == nullptr);
}

bool isGuarded(std::string_view text, bool inferring) {
    return text.starts_with('\'') && needsGuard(text, inferring);
}

Value withColorChannels(const Field& field, Value value) {
    if (const auto* color = value.getIf<Vec3>(); color != nullptr && field.hint == FieldHint::Color) {
        return ValueRecord{{"R", color->x}, {"G", color->y}, {"B", color->z}};
    }
    if (auto* list = std::get_if<ValueList>(&value.data); list != nullptr && field.element) {
        for (Value& item : *list) {
            item = withColorChannels(*field.element, item);
        }
    } else if (auto* record = std::get_if<ValueRecord>(&value.data); record != nullptr && field.nested != nullptr) {
        for (NamedValue& member : *record) {
            if (const Field* inner = field.nested->find(member.name)) {
                member.value = withColorChannels(*inner, member.value);
            }
        }
    }
    return value;
}

} // namespace

std::optional<double> numberOf(const Value& value) {
    if (const auto* integer = value.getIf<std::int64_t>()) {
        return static_cast<double>(*integer);
    }
    return value.getIf<double>() != nullptr ? std::optional(value.as<double>()) : std::nullopt;
}

std::optional<Value> parseSpelledNumber(std::string_view text) {
    const std::optional<double> number = isJsonNumber(text) ? parseNumber(text) : std::nullopt;
    if (!number) {
        return std::nullopt;
    }
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), integer);
    Value value = error == std::errc() && end == text.data() + text.size() ? Value(integer) : Value(*number);
    value.spelling = text;
    return value;
}

std::string spellNumber(const Value& value) {
    if (!value.spelling.empty() && parseSpelledNumber(value.spelling) == value) {
        return value.spelling;
    }
    return value.getIf<double>() != nullptr ? fmt::format("{}", value.as<double>()) : formatValue(value);
}

std::string formatUnrealText(const Value& value) {
    return formatAt(value, TextPlace::Cell);
}

std::optional<Value> parseUnrealText(std::string_view text) {
    return UnrealTextParser(text).parse();
}

Value inferValue(std::string_view text) {
    const Value value = text.starts_with('(') ? parseUnrealText(text).value_or(Value()) : inferScalar(text);
    return formatUnrealText(value) == text ? value : std::string(text);
}

bool canBeEmpty(const Field& field) {
    return field.type == FieldType::Text || field.type == FieldType::Reference || field.type == FieldType::List;
}

std::string guardedText(std::string_view text) {
    return (needsGuard(text, false) ? "'" : "") + std::string(text);
}

std::string unguardedText(std::string_view text) {
    return std::string(text.substr(isGuarded(text, false) ? 1 : 0));
}

std::string formatCell(const Field* field, const Value& value) {
    if (const auto* text = value.getIf<std::string>()) {
        return (needsGuard(*text, field == nullptr) ? "'" : "") + *text;
    }
    return formatUnrealText(field != nullptr ? withColorChannels(*field, value) : value);
}

Value parseCell(const Field* field, std::string_view text) {
    if (field == nullptr) {
        return isGuarded(text, true) ? std::string(text.substr(1)) : inferValue(text);
    }
    const bool bracketed =
        field->type == FieldType::List || field->type == FieldType::Struct || field->type == FieldType::Vector;
    return (bracketed ? parseUnrealText(text) : std::nullopt).value_or(unguardedText(text));
}

} // namespace trichord
