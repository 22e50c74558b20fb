#include "core/schema/number_style.h"

#include "core/base/text.h"
#include "core/schema/cell_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// The number in C's spelling, if it reads with this decimal mark and any other mark between thousands.
std::optional<std::string> withDecimalMark(const std::string& text, char mark) {
    const std::size_t end = std::min(text.find(mark), text.size());
    std::string whole = text.substr(0, end);
    const std::size_t first = whole.find_first_of(mark == '.' ? ", '" : ". '");
    if (first != std::string::npos) {
        const std::size_t sign = whole.find_first_of("+-") == 0 ? 1 : 0;
        const char separator = whole[first];
        if (first == sign || first > sign + 3 || whole[sign] == '0' || (whole.size() - first) % 4 != 0) {
            return std::nullopt;
        }
        for (std::size_t at = first; at < whole.size(); ++at) {
            if ((at - first) % 4 == 0 ? whole[at] != separator : whole[at] < '0' || whole[at] > '9') {
                return std::nullopt;
            }
        }
        std::erase(whole, separator);
    }
    const std::string plain = whole + (end < text.size() ? "." + text.substr(end + 1) : "");
    return parseNumber(plain) ? std::optional(plain) : std::nullopt;
}

std::string withPlainSigns(std::string_view cell) {
    const std::string spaced = replacedAll(replacedAll(std::string(cell), "\u00A0", " "), "\u202F", " ");
    return std::string(trimmed(replacedAll(replacedAll(spaced, "\u2212", "-"), "\u2019", "'")));
}

} // namespace

void NumberStyle::learnFrom(std::string_view cell) {
    if (cell.find_first_of(".,") == std::string_view::npos || cell.starts_with('(')) {
        return;
    }
    const std::string text = withPlainSigns(cell);
    const bool point = withDecimalMark(text, '.').has_value();
    const bool comma = withDecimalMark(text, ',').has_value();
    m_sawPoint = m_sawPoint || (point && !comma);
    m_sawComma = m_sawComma || (comma && !point);
}

Result<Value> NumberStyle::read(const Field* field, std::string_view cell) const {
    const bool commaDecimal = m_sawComma != m_sawPoint ? m_sawComma : m_commaUsual;
    if (field == nullptr) {
        const bool candidate = commaDecimal && std::ranges::count(cell, ',') == 1;
        const auto number = candidate ? parseSpelledNumber(replacedAll(std::string(cell), ",", ".")) : std::nullopt;
        return number ? *number : parseCell(nullptr, cell);
    }
    if (field->type != FieldType::Number && field->type != FieldType::Integer) {
        return parseCell(field, cell);
    }
    const std::string text = withPlainSigns(unguardedText(cell));
    const std::optional<std::string> point = withDecimalMark(text, '.');
    const std::optional<std::string> comma = withDecimalMark(text, ',');
    if (!point || !comma || point == comma) {
        // An angle such as "22,5°" is neither.
        const bool angle = text.ends_with("°") || text.ends_with("deg");
        return Value(point ? *point : comma.value_or(angle ? replacedAll(text, ",", ".") : text));
    }
    const bool hasComma = text.find(',') != std::string::npos;
    if (hasComma ? m_sawComma != m_sawPoint || (m_commaUsual && !m_sawComma) : m_sawPoint || !m_sawComma) {
        return Value(hasComma && commaDecimal ? *comma : *point);
    }
    const std::string fraction = hasComma ? *comma : *point;
    return fail(fmt::format("{}: \"{}\" could mean two things; write {} or {}0", field->name, text,
                            hasComma ? *point : *comma, fraction));
}

} // namespace trichord
