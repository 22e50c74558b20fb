#include "core/base/math.h"
#include "core/base/text.h"
#include "core/schema/cell_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace trichord {
namespace {

constexpr double kLargestExactInteger = 0x1p53;

/// Splits "(a, (b, c), "d,e")" at its outermost commas. The outer brackets are optional.
std::optional<std::vector<std::string_view>> splitItems(std::string_view text) {
    std::vector<std::string_view> items;
    text = trimmed(text);
    int depth = 0;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        quoted = quoted != (text[at] == '"');
        if (quoted) {
            continue;
        }
        depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
        if (depth < 0) {
            return std::nullopt;
        }
        if (depth == 0 && text[at] == ',') {
            items.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    if (depth != 0 || quoted) {
        return std::nullopt;
    }
    if (!text.empty()) {
        items.push_back(trimmed(text.substr(start)));
    }
    return items;
}

std::optional<std::vector<std::string_view>> splitBracketed(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('(') && text.ends_with(')')) {
        if (auto items = splitItems(text.substr(1, text.size() - 2))) {
            return items;
        }
    }
    return splitItems(text);
}

std::string unquoted(std::string_view text) {
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
        return std::string(text);
    }
    std::string plain;
    for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == '"' ? 2 : 1) {
        plain += text[at];
    }
    return plain;
}

bool isAngle(const Field& field) {
    return field.hint == FieldHint::Cosine || field.hint == FieldHint::BinaryAngle ||
           field.hint == FieldHint::FixedDegrees;
}

double unitsPerDegree(const Field& field) {
    return field.hint == FieldHint::BinaryAngle ? 65536.0 / 360 : 65536.0;
}

/// Takes the field's own number or degrees, and ignores what follows in brackets.
std::optional<double> parseAngle(const Field& field, std::string_view text) {
    text = trimmed(text.substr(0, text.find('(')));
    for (const std::string_view suffix : {"°", "deg", "degrees", "°/s", "deg/s"}) {
        if (!text.ends_with(suffix)) {
            continue;
        }
        const auto angle = parseNumber(trimmed(text.substr(0, text.size() - suffix.size())));
        if (!angle || (field.hint == FieldHint::Cosine && (*angle < 0 || *angle > 180))) {
            return std::nullopt;
        }
        // A cosine is rounded so that 60° is saved as 0.5.
        return field.hint == FieldHint::Cosine ? std::round(math::sinCosDegrees(*angle).cos * 1e9) / 1e9
                                               : std::round(*angle * unitsPerDegree(field));
    }
    return parseNumber(text);
}

std::optional<double> numberIn(const Field& field, const Value& value) {
    if (const auto* text = value.getIf<std::string>()) {
        return isAngle(field) ? parseAngle(field, *text) : parseNumber(trimmed(*text));
    }
    const std::optional<double> number = numberOf(value);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

/// Unreal's (X=1,Y=2,Z=3) and (R=1,G=0,B=0,A=1). We have nowhere to keep any other opacity.
ValueList axesOf(const ValueRecord& record) {
    const Value* alpha = findMember(record, "A");
    const bool isColor = findMember(record, "R") != nullptr;
    ValueList axes;
    for (const char axis : std::string_view(isColor ? "RGB" : "XYZ")) {
        if (const Value* member = findMember(record, {&axis, 1})) {
            axes.push_back(*member);
        }
    }
    const bool opaque = isColor && alpha != nullptr && numberOf(*alpha) == 1;
    return record.size() == (opaque ? 4 : 3) ? axes : ValueList();
}

/// The row in Unreal's (DataTable=...,RowName="Heal").
std::optional<std::string> rowOfHandle(const Value& value) {
    const auto* text = value.getIf<std::string>();
    const Value parsed = text != nullptr && text->starts_with('(') ? parseUnrealText(*text).value_or(Value()) : value;
    const auto* record = parsed.getIf<ValueRecord>();
    const Value* row = record != nullptr ? findMember(*record, "RowName") : nullptr;
    if (row == nullptr) {
        return std::nullopt;
    }
    return *row == Value("None") || *row == Value(ValueList()) ? "" : formatValue(*row);
}

ValueList componentsOf(const Value& value) {
    if (const auto* vector = value.getIf<Vec3>()) {
        return {vector->x, vector->y, vector->z};
    }
    if (const auto* list = value.getIf<ValueList>()) {
        return *list;
    }
    if (const auto* record = value.getIf<ValueRecord>()) {
        return axesOf(*record);
    }
    ValueList words;
    if (const auto* text = value.getIf<std::string>()) {
        if (const std::optional<Value> parsed = parseUnrealText(*text);
            parsed && parsed->getIf<ValueRecord>() != nullptr) {
            return componentsOf(*parsed);
        }
        constexpr std::string_view kSeparators = " \t,()[]";
        for (std::size_t at = text->find_first_not_of(kSeparators); at != std::string::npos;) {
            const std::size_t end = text->find_first_of(kSeparators, at);
            words.emplace_back(text->substr(at, end - at));
            at = text->find_first_not_of(kSeparators, end);
        }
    }
    return words;
}

/// Conforms one value, knowing its path for the sake of messages.
class Conformer {
public:
    Conformer(const Field& field, std::string path) : m_field(field), m_path(std::move(path)) {}

    Result<Value> operator()(const Value& value) const {
        if (value.getIf<std::monostate>() != nullptr) {
            return m_field.defaultValue;
        }
        switch (m_field.type) {
        case FieldType::Bool:
            return boolean(value);
        case FieldType::Integer:
        case FieldType::Number:
            return number(value);
        case FieldType::Vector:
            return vector(value);
        case FieldType::Enum:
            return choice(value);
        case FieldType::List:
            return list(value);
        case FieldType::Struct:
            return record(value);
        case FieldType::Text:
        case FieldType::Reference:
            break;
        }
        if (const auto row = m_field.type == FieldType::Reference ? rowOfHandle(value) : std::nullopt) {
            return *row;
        }
        // In Unreal's notation, (file=) does not say what is empty.
        if (value == Value(ValueList())) {
            return "";
        }
        if (value.getIf<ValueList>() != nullptr || value.getIf<ValueRecord>() != nullptr) {
            return expected(m_field.type == FieldType::Text ? "text" : "a row's name", value);
        }
        return formatValue(value);
    }

private:
    [[nodiscard]] Result<Value> expected(std::string_view what, const Value& found) const {
        return fail(fmt::format("{}: expected {}, found \"{}\"", m_path, what, formatValue(found)));
    }

    [[nodiscard]] Result<Value> boolean(const Value& value) const {
        const std::string word = lowercase(trimmed(formatValue(value)));
        // Spreadsheets save these in their user's language.
        constexpr std::array kWords{"true", "false",  "1",    "0",    "yes",       "no",    "on", "off",
                                    "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "y",  "n"};
        const auto* found = std::ranges::find(kWords, word);
        if (found != kWords.end()) {
            return (found - kWords.begin()) % 2 == 0;
        }
        return expected("true or false", value);
    }

    [[nodiscard]] Result<Value> number(const Value& value) const {
        const bool cosine = m_field.hint == FieldHint::Cosine;
        const auto found = numberIn(m_field, value);
        if (!found) {
            return expected(cosine ? "a cosine, or an angle from 0deg to 180deg" : "a number", value);
        }
        const auto [min, max] = m_field.range;
        if (*found < min || *found > max) {
            return fail(fmt::format("{}: {} is {} {}{}", m_path, *found,
                                    *found < min ? "below the minimum of" : "above the maximum of",
                                    formatNumber(*found < min ? min : max),
                                    cosine ? fmt::format("; for an angle, write {}deg", std::abs(*found)) : ""));
        }
        if (m_field.type != FieldType::Integer) {
            return *found;
        }
        if (*found != std::floor(*found) || std::abs(*found) >= kLargestExactInteger) {
            return expected("a whole number of at most 15 digits", value);
        }
        return static_cast<std::int64_t>(*found);
    }

    [[nodiscard]] Result<Value> vector(const Value& value) const {
        const ValueList components = componentsOf(value);
        if (components.size() != 3) {
            return expected("three numbers", value);
        }
        Vec3 result{0};
        for (int axis = 0; axis < 3; ++axis) {
            auto component = number(components[axis]);
            if (!component) {
                return component;
            }
            result[axis] = component->as<double>();
        }
        return result;
    }

    [[nodiscard]] Result<Value> choice(const Value& value) const {
        std::string word = formatValue(value);
        // Unreal may write the enum's own name first.
        if (const std::size_t scope = word.rfind("::"); scope != std::string::npos) {
            word.erase(0, scope + 2);
        }
        for (const std::string& name : m_field.choices) {
            if (equalsIgnoringCase(name, trimmed(word))) {
                return name;
            }
        }
        return expected(fmt::format("one of {}", fmt::join(m_field.choices, ", ")), value);
    }

    [[nodiscard]] Result<Value> list(const Value& value) const {
        ValueList items;
        if (const auto* given = value.getIf<ValueList>()) {
            items = *given;
        } else if (const auto parts = splitText(value)) {
            for (const std::string_view part : *parts) {
                items.emplace_back(unquoted(part));
            }
        } else if (value != Value(ValueRecord())) {
            return expected("a list", value);
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            auto item = Conformer(*m_field.element, fmt::format("{}.{}", m_path, index))(items[index]);
            if (!item) {
                return item;
            }
            items[index] = std::move(*item);
        }
        return items;
    }

    [[nodiscard]] Result<Value> record(const Value& value) const {
        const auto given = membersOf(value);
        if (!given) {
            return expected("fields with names", value);
        }
        ValueRecord members;
        for (const Field& field : m_field.nested->fields) {
            const Value* found = findMember(*given, field.name);
            auto member = Conformer(field, m_path + '.' + field.name)(found != nullptr ? *found : Value());
            if (!member) {
                return member;
            }
            members.push_back({field.name, std::move(*member)});
        }
        std::ranges::copy_if(*given, std::back_inserter(members),
                             [&](const NamedValue& member) { return m_field.nested->find(member.name) == nullptr; });
        return members;
    }

    static std::optional<std::vector<std::string_view>> splitText(const Value& value) {
        const auto* text = value.getIf<std::string>();
        return text != nullptr ? splitBracketed(*text) : std::nullopt;
    }

    static std::optional<ValueRecord> membersOf(const Value& value) {
        if (const auto* given = value.getIf<ValueRecord>()) {
            return *given;
        }
        const auto parts = splitText(value);
        if (!parts) {
            return value == Value(ValueList()) ? std::optional(ValueRecord()) : std::nullopt;
        }
        ValueRecord members;
        for (const std::string_view part : *parts) {
            const std::size_t sign = part.find('=');
            if (sign == std::string_view::npos) {
                return std::nullopt;
            }
            members.push_back({std::string(trimmed(part.substr(0, sign))), unquoted(trimmed(part.substr(sign + 1)))});
        }
        return members;
    }

    const Field& m_field;
    std::string m_path;
};

} // namespace

Result<Value> conform(const Field& field, const Value& value) {
    return Conformer(field, field.name)(value);
}

Result<Value> parseField(const Field& field, std::string_view text) {
    return conform(field, std::string(text));
}

double cosineToDegrees(double cosine) {
    return math::degrees(math::acos(cosine));
}

std::string displayField(const Field& field, const Value& value) {
    const auto number = isAngle(field) ? numberIn(field, value) : std::nullopt;
    if (!number) {
        return formatValue(value);
    }
    if (field.hint != FieldHint::Cosine) {
        const std::string angle = formatNumber(std::round(*number / unitsPerDegree(field) * 1000) / 1000) + "°";
        // What is first reads back exactly.
        return parseAngle(field, angle) == *number ? fmt::format("{} ({})", angle, formatNumber(*number))
                                                   : fmt::format("{} ({})", formatNumber(*number), angle);
    }
    const std::string angle = formatNumber(std::round(cosineToDegrees(*number) * 10) / 10) + "°";
    const double brief = std::round(*number * 1e4) / 1e4;
    // A typed angle goes first, or its cosine's digits would push it out of a cell. What is first reads back exactly.
    if (brief != *number && parseAngle(field, angle) == *number) {
        return fmt::format("{} ({})", angle, formatNumber(brief));
    }
    return fmt::format("{} ({})", formatNumber(*number), angle);
}

} // namespace trichord
