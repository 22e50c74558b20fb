#pragma once

#include "core/model/project.h"

#include <map>

// Who names a row, and how a new name reaches them.
namespace trichord {

/// What a series of renames comes to: for each old name, the newest.
class NameChanges {
public:
    explicit NameChanges(std::span<const RowRename> renames);
    /// What takes the files of `saved` to `project`, also when renames were undone since.
    [[nodiscard]] static NameChanges between(const Project& saved, const Project& project);

    [[nodiscard]] bool empty() const { return m_newest.empty(); }
    /// False if the name stays.
    bool apply(std::string_view table, std::string& row) const;

private:
    std::map<std::pair<std::string, std::string>, std::string> m_newest;
};

/// Renames rows of one table at once, so two may swap names, and updates the tables, the rules and the level.
[[nodiscard]] Result<> renameRows(Project& project, std::string_view table,
                                  std::span<const std::pair<std::size_t, std::string>> names);
/// True if it changed anything.
[[nodiscard]] Result<bool> renameInLevel(Level& level, const NameChanges& changes);

/// A place that names a row.
struct RowUse {
    std::string table;
    std::string row;
    /// For people: "ships › Phoenix › launchers.0".
    std::string label;
    /// The cell that holds the name, if one does.
    std::string userTable;
    std::string userRow;
    std::string userPath;
    /// The entity of the open level that does.
    EntityId entity;
    /// The file that does, if it is not open.
    Place place;
};

/// In the tables, the rules and the open level.
[[nodiscard]] std::vector<RowUse> usesOf(const Project& project, std::string_view table, std::string_view row);
/// Of any row.
[[nodiscard]] std::vector<RowUse> usesInLevel(const Level& level);

} // namespace trichord
