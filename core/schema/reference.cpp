#include "core/schema/reference.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace trichord {
namespace {

std::string describeValues(const Field& field) {
    constexpr std::array kTypeNames{"true or false", "whole number", "number", "text", "three numbers"};
    switch (field.type) {
    case FieldType::Enum:
        return fmt::format("{}", fmt::join(field.choices, ", "));
    case FieldType::Reference:
        return "row of " + field.table;
    case FieldType::List:
        return "list: " + describeValues(*field.element);
    case FieldType::Struct:
        return field.nested->name;
    default:
        break;
    }
    if (field.type == FieldType::Integer && !field.choices.empty()) {
        return fmt::format("{}", fmt::join(field.choices, "; "));
    }
    std::string text = field.unit.empty() ? kTypeNames[static_cast<std::size_t>(field.type)] : field.unit;
    if (std::isfinite(field.range.min) && std::isfinite(field.range.max)) {
        text += fmt::format(", {:g} to {:g}", field.range.min, field.range.max);
    }
    return text;
}

void addRows(const Schema& schema, const std::string& prefix, std::string& text) {
    for (const Field& field : schema.fields) {
        const std::string shown = field.nested != nullptr ? "" : displayField(field, field.defaultValue);
        text += fmt::format("| `{}{}` | {} | {} | {} |\n", prefix, field.name, describeValues(field),
                            shown.empty() || shown == "()" ? "" : fmt::format("`{}` ({})", shown, field.source),
                            field.help);
        if (field.nested != nullptr) {
            addRows(*field.nested, prefix + field.name + '.', text);
        } else if (field.element && field.element->nested != nullptr) {
            addRows(*field.element->nested, prefix + field.name + ".N.", text);
        }
    }
}

} // namespace

std::string formatFieldReference(const Schema& schema) {
    std::string text =
        fmt::format("## {}\n\n{}\n\n| Field | Values | Default (source) | Meaning |\n|---|---|---|---|\n", schema.name,
                    schema.help);
    addRows(schema, "", text);
    return text;
}

} // namespace trichord
