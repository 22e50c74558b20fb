#pragma once

#include "core/model/table_extras.h"

namespace trichord {

/// A field of the schema, a user's own column that some row has, or a computed figure.
enum class ColumnKind : std::uint8_t { Declared, Own, Computed };

struct TableColumn {
    ColumnKind kind = ColumnKind::Declared;
    /// For a user's own column, its type is what its values have in common, else text.
    std::shared_ptr<const Field> field;
    const ComputedColumn* computed = nullptr;

    [[nodiscard]] const std::string& name() const { return field->name; }
    /// What `formatCell` and `parseCell` want.
    [[nodiscard]] const Field* cellField() const { return kind == ColumnKind::Own ? nullptr : field.get(); }
    /// Null where a row lacks the column.
    [[nodiscard]] Value valueIn(const Row& row, const Tables& tables, const Rules& rules) const;
};

/// `Name` first, and the kinds in their order.
[[nodiscard]] std::vector<TableColumn> columnsOf(const Table& table);

/// In the order that the rows have them.
[[nodiscard]] std::vector<std::string> ownColumnNames(const Table& table);
/// Null if the row lacks it. Unlike fields, a user's columns may differ by case alone.
[[nodiscard]] const Value* ownValue(const Row& row, std::string_view column);
/// A descriptor for a value that no schema knows. Lists and structs are text to it.
[[nodiscard]] Field inferField(const std::string& name, const Value& value);

/// A distance in level units, or a speed in level units a second; nothing for any other field.
[[nodiscard]] std::optional<double> inLevelUnits(const Field& field, const Value& value, const Table& table,
                                                 const Row& row, const Rules& rules);

/// A total order for sorting: numbers by size, then text with "Row2" before "Row10", then nulls.
class CellSortKey {
public:
    explicit CellSortKey(const Value& value);
    bool operator<(const CellSortKey& other) const;

private:
    int m_rank = 0;
    double m_number = 0;
    std::string m_text;
};

/// What a person types to find rows. Each word must be in some cell, or be a comparison such as `mass>30`.
class RowFilter {
public:
    RowFilter(std::string_view text, std::span<const TableColumn> columns);

    [[nodiscard]] bool empty() const { return m_words.empty() && m_comparisons.empty(); }
    /// `searchText` gives the row's `searchTextOf`, which is worth keeping between keystrokes.
    [[nodiscard]] bool matches(const Row& row, const Tables& tables, const Rules& rules,
                               FunctionRef<const std::string&()> searchText) const;
    [[nodiscard]] static std::string searchTextOf(const Table& table, const Row& row);

private:
    struct Comparison {
        TableColumn column;
        std::string sign;
        std::string operand;
    };

    std::vector<std::string> m_words;
    std::vector<Comparison> m_comparisons;
};

} // namespace trichord
