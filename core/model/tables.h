#pragma once

#include "core/model/row.h"

#include <optional>
#include <span>

namespace trichord {

class HashIndex;
struct TableExtras;

/// Rows of one type, in a stable order, with names that are unique ignoring case and outer blanks.
/// Copies share unchanged rows.
/// An edit that fails changes nothing, and one that would change nothing leaves the rows shared.
class Table {
public:
    using RowPointer = std::shared_ptr<const Row>;

    template <typename RowType>
    [[nodiscard]] static Table of() {
        Table table(RowType::schema(), [](const Row* original) -> std::shared_ptr<Row> {
            return std::make_shared<RowType>(original != nullptr ? *static_cast<const RowType*>(original) : RowType());
        });
        if constexpr (requires { RowType::extras(); }) {
            table.m_extras = &RowType::extras();
        }
        return table;
    }
    /// A table of a user's own columns. Its schema has only `Name`, and each row's other values are its `unknown`.
    [[nodiscard]] static Table generic(std::string name);

    [[nodiscard]] bool isGeneric() const { return m_ownSchema != nullptr; }
    /// See table_extras.h.
    [[nodiscard]] const TableExtras& extras() const;
    [[nodiscard]] const std::string& name() const { return m_schema->name; }
    /// Its first field is `Name`.
    [[nodiscard]] const Schema& schema() const { return *m_schema; }
    [[nodiscard]] std::size_t size() const { return m_rows->size(); }
    /// Equal pointers in two snapshots mean an unchanged row.
    [[nodiscard]] std::span<const RowPointer> rows() const { return *m_rows; }
    [[nodiscard]] std::optional<std::size_t> indexOf(std::string_view rowName) const;
    [[nodiscard]] bool sharesAllWith(const Table& other) const { return m_rows == other.m_rows; }

    [[nodiscard]] Result<Value> get(std::size_t row, std::string_view path) const;
    /// Text is parsed. To rename a row together with the references to it, use `Tables::set`.
    [[nodiscard]] Result<> set(std::size_t row, std::string_view path, const Value& value);
    /// Every field, `Name` first and unknown ones last.
    [[nodiscard]] ValueRecord record(std::size_t row) const;

    /// Appends a row. The record needs a new `Name`; omitted fields take their defaults.
    [[nodiscard]] Result<> add(const ValueRecord& record);
    /// Changes the given fields of the row with the record's `Name`, or adds it.
    [[nodiscard]] Result<> merge(const ValueRecord& record);
    /// Replaces the fields that the schema lacks.
    void setUnknown(std::size_t row, ValueRecord unknown);
    void erase(std::size_t row);
    /// Keeps these rows, in this order. No index may come twice.
    void keep(std::span<const std::size_t> order);
    void clear();

private:
    using Copy = std::shared_ptr<Row> (*)(const Row* original);
    Table(const Schema& schema, Copy copy);
    /// Replaces a row with an edited copy; the index `size()` appends.
    Result<> edit(std::size_t row, std::string_view label, FunctionRef<Result<>(Row*)> change);
    void store(std::size_t row, RowPointer draft);

    const Schema* m_schema;
    std::shared_ptr<const Schema> m_ownSchema;
    const TableExtras* m_extras = nullptr;
    Copy m_copy;
    std::shared_ptr<std::vector<RowPointer>> m_rows;
    std::shared_ptr<HashIndex> m_names;
};

/// Every table of a project, as a value that is cheap to copy.
class Tables {
public:
    /// Every table, with no rows. See also `defaultTables`.
    Tables();

    [[nodiscard]] std::span<const Table> all() const { return m_tables; }
    /// Null when there is no such table.
    [[nodiscard]] const Table* table(std::string_view name) const;
    [[nodiscard]] Table* table(std::string_view name);
    /// The same, with an error that lists the tables.
    [[nodiscard]] Result<Table*> require(std::string_view name);

    /// Generic tables follow the built-in ones, in order of name. Both calls invalidate pointers to tables.
    [[nodiscard]] Result<Table*> addGeneric(std::string_view name);
    /// Leaves a built-in table alone.
    void removeGeneric(std::string_view name);

    /// Null when there is no such row.
    template <typename RowType>
    [[nodiscard]] std::shared_ptr<const RowType> find(std::string_view rowName) const {
        return std::static_pointer_cast<const RowType>(findRow(RowType::kTable, rowName));
    }
    [[nodiscard]] Table::RowPointer findRow(std::string_view tableName, std::string_view rowName) const;

    /// Sets one cell; text is parsed. Setting `Name` also renames the references in every table.
    [[nodiscard]] Result<> set(std::string_view tableName, std::string_view rowName, std::string_view path,
                               const Value& value);
    /// Applies "TABLE.ROW.FIELD=VALUE".
    [[nodiscard]] Result<> assign(std::string_view assignment);

    [[nodiscard]] bool sharesAllWith(const Tables& other) const;

private:
    std::vector<Table> m_tables;
};

/// The rows that a level without a project uses.
[[nodiscard]] const Tables& defaultTables();

struct TableProblem {
    std::string table;
    std::string row;
    /// The field's path.
    std::string path;
    /// Names all three.
    std::string message;
    Severity severity = Severity::Error;
};

/// References to rows that do not exist, and what each table's own validators find.
/// Types and ranges need no check, since no edit gets past them.
[[nodiscard]] std::vector<TableProblem> validate(const Tables& tables);

/// "no row "X" in ships; there are A, B".
[[nodiscard]] std::string describeMissingRow(const Tables& tables, std::string_view table, std::string_view row);

} // namespace trichord
