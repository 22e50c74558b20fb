#include "core/model/table_columns.h"

#include "core/base/text.h"
#include "core/model/rules.h"
#include "core/schema/cell_text.h"

#include <algorithm>
#include <array>
#include <set>

namespace trichord {
namespace {

Field inferColumn(const Table& table, const std::string& name) {
    std::optional<Field> common;
    for (const Table::RowPointer& row : table.rows()) {
        const Value* value = ownValue(*row, name);
        if (value == nullptr || *value == Value("") || *value == Value()) {
            continue;
        }
        if (!common) {
            common = inferField(name, *value);
        } else if (common->type == FieldType::Integer && value->getIf<double>() != nullptr) {
            common->type = FieldType::Number;
        } else if (common->type == FieldType::Bool ? value->getIf<bool>() == nullptr : !numberOf(*value)) {
            common = inferField(name, "");
        }
        if (common->type == FieldType::Text) {
            break;
        }
    }
    Field field = common.value_or(inferField(name, ""));
    field.group = table.isGeneric() ? "" : "Unknown";
    field.help = table.isGeneric() ? "" : "Not a field of this table. It is kept, but has no effect.";
    return field;
}

void appendSearchText(const Value& value, std::string& text) {
    if (const auto* list = value.getIf<ValueList>()) {
        for (const Value& item : *list) {
            appendSearchText(item, text);
        }
    } else if (const auto* record = value.getIf<ValueRecord>()) {
        for (const NamedValue& member : *record) {
            appendSearchText(member.value, text);
        }
    } else {
        text.append(value.spelling.empty() ? formatValue(value) : value.spelling).push_back('\n');
    }
}

} // namespace

Value TableColumn::valueIn(const Row& row, const Tables& tables, const Rules& rules) const {
    if (kind == ColumnKind::Own) {
        const Value* value = ownValue(row, name());
        return value != nullptr ? *value : Value();
    }
    return kind == ColumnKind::Declared ? field->get(*field, &row) : computed->compute(row, tables, rules);
}

std::vector<TableColumn> columnsOf(const Table& table) {
    std::vector<TableColumn> columns;
    for (const Field& field : table.schema().fields) {
        columns.push_back({ColumnKind::Declared, std::make_shared<Field>(field)});
    }
    for (const std::string& name : ownColumnNames(table)) {
        columns.push_back({ColumnKind::Own, std::make_shared<Field>(inferColumn(table, name))});
    }
    for (const ComputedColumn& computed : table.extras().computed) {
        auto field = std::make_shared<Field>(Field{computed.info, computed.name, FieldType::Number});
        field->group = "Computed";
        columns.push_back({ColumnKind::Computed, field, &computed});
    }
    return columns;
}

std::vector<std::string> ownColumnNames(const Table& table) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Table::RowPointer& row : table.rows()) {
        if (std::ranges::equal(row->unknown, names, {}, &NamedValue::name)) {
            continue;
        }
        for (std::size_t index = 0; index < row->unknown.size(); ++index) {
            if (seen.insert(row->unknown[index].name).second) {
                // Before the next of this row's columns that is known already.
                auto place = names.end();
                for (std::size_t later = index + 1; later < row->unknown.size() && place == names.end(); ++later) {
                    place = std::ranges::find(names, row->unknown[later].name);
                }
                names.insert(place, row->unknown[index].name);
            }
        }
    }
    return names;
}

const Value* ownValue(const Row& row, std::string_view column) {
    const auto found = std::ranges::find(row.unknown, column, &NamedValue::name);
    return found != row.unknown.end() ? &found->value : nullptr;
}

Field inferField(const std::string& name, const Value& value) {
    Field field{{.source = ""}, name, FieldType::Text, ""};
    if (value.getIf<bool>() != nullptr) {
        field.type = FieldType::Bool;
        field.defaultValue = false;
    } else if (numberOf(value)) {
        field.type = value.getIf<double>() != nullptr ? FieldType::Number : FieldType::Integer;
        field.defaultValue = 0;
    }
    return field;
}

std::optional<double> inLevelUnits(const Field& field, const Value& value, const Table& table, const Row& row,
                                   const Rules& rules) {
    const std::optional<double> number = numberOf(value);
    if (!number || (field.hint != FieldHint::Distance && field.hint != FieldHint::Speed &&
                    field.hint != FieldHint::SpeedPerStep)) {
        return std::nullopt;
    }
    UnitSystem units = field.units;
    if (units == UnitSystem::PerRow) {
        units = table.extras().unitsOf ? table.extras().unitsOf(row) : UnitSystem::Descent;
    }
    constexpr std::array kScaleRules{"descent_scale", "quake3_scale", "doom_scale", "forsaken_scale", "", ""};
    constexpr std::array kStepsPerSecond{60, 1, 35, 71, 1, 1};
    const auto index = static_cast<std::size_t>(units);
    const Field* rule = Rules::schema().find(kScaleRules.at(index));
    const double scale = rule != nullptr ? numberOf(rule->get(*rule, &rules)).value_or(1) : 1;
    return *number * scale * (field.hint == FieldHint::SpeedPerStep ? kStepsPerSecond.at(index) : 1);
}

CellSortKey::CellSortKey(const Value& value) {
    if (const std::optional<double> number = numberOf(value)) {
        m_number = *number;
        return;
    }
    const std::string text = lowercase(formatValue(value));
    m_rank = text.empty() ? 2 : 1;
    // Each run of digits is led by its length, so that comparing bytes compares numbers.
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
        if (digits > 0) {
            m_text += {'0', static_cast<char>(std::min<std::size_t>(digits, 127))};
        }
        m_text.append(text, at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
}

bool CellSortKey::operator<(const CellSortKey& other) const {
    return std::tie(m_rank, m_number, m_text) < std::tie(other.m_rank, other.m_number, other.m_text);
}

RowFilter::RowFilter(std::string_view text, std::span<const TableColumn> columns) {
    for (text = trimmed(text); !text.empty();) {
        const std::string word = lowercase(text.substr(0, text.find(' ')));
        text = trimmed(text.substr(word.size()));
        const std::size_t sign = std::min(word.find_first_of("<>=!"), word.size());
        const std::size_t operand = std::min(word.find_first_not_of("<>=!", sign), word.size());
        const auto column = std::ranges::find_if(
            columns, [&](const TableColumn& each) { return equalsIgnoringCase(each.name(), word.substr(0, sign)); });
        if (sign == word.size() || column == columns.end()) {
            m_words.push_back(word);
        } else if (operand < word.size()) {
            m_comparisons.push_back({*column, word.substr(sign, operand - sign), word.substr(operand)});
        }
    }
}

bool RowFilter::matches(const Row& row, const Tables& tables, const Rules& rules,
                        FunctionRef<const std::string&()> searchText) const {
    const auto holds = [&](const Comparison& comparison) {
        const Value value = comparison.column.valueIn(row, tables, rules);
        const std::optional<double> number = parseNumber(comparison.operand);
        const CellSortKey cell(value);
        const CellSortKey operand(number && numberOf(value) ? Value(*number) : Value(comparison.operand));
        const auto allows = [&](char sign) { return comparison.sign.find(sign) != std::string::npos; };
        if (allows('!')) {
            return cell < operand || operand < cell;
        }
        return value != Value() && (cell < operand ? allows('<') : allows(operand < cell ? '>' : '='));
    };
    return std::ranges::all_of(m_comparisons, holds) && std::ranges::all_of(m_words, [&](const std::string& word) {
               return searchText().find(word) != std::string::npos;
           });
}

std::string RowFilter::searchTextOf(const Table& table, const Row& row) {
    std::string text;
    for (const Field& field : table.schema().fields) {
        appendSearchText(field.get(field, &row), text);
    }
    for (const NamedValue& member : row.unknown) {
        appendSearchText(member.value, text);
    }
    return lowercase(text);
}

} // namespace trichord
