#pragma once

#include "core/model/project.h"

#include <map>

// Each operation changes a draft. One that fails may have changed part of it, so run them in `Document::edit`.
namespace trichord {

/// Text is parsed through the schema. Setting `Name` renames the row in every table, rule and entity that names it.
[[nodiscard]] Result<> setCell(Project& project, std::string_view table, std::string_view row, std::string_view path,
                               const Value& value);

/// They return the new row's name, which is numbered if it is taken.
[[nodiscard]] Result<std::string> addRow(Project& project, std::string_view table, std::string_view name = "NewRow");
[[nodiscard]] Result<std::string> duplicateRow(Project& project, std::string_view table, std::string_view row);

/// Names for rows that are about to be added: as wanted, or numbered if that is taken.
class FreeNames {
public:
    explicit FreeNames(const Table& table) : m_table(table) {}
    [[nodiscard]] std::string take(std::string_view wanted);

private:
    const Table& m_table;
    std::map<std::string, int> m_lastNumbers;
};

/// What a new row holds besides its defaults: a zero or an empty text in each column of a generic table.
[[nodiscard]] ValueRecord blankRow(const Table& table);

/// References to the row stay, and `validate` names them.
[[nodiscard]] Result<> deleteRow(Project& project, std::string_view table, std::string_view row);

/// `path` is a field of `ProjectSettings`, such as "rules.player_ship". Text is parsed.
[[nodiscard]] Result<> setSetting(Project& project, std::string_view path, const Value& value);

} // namespace trichord
