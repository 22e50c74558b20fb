#pragma once

#include "core/model/level.h"
#include "core/model/tables.h"

namespace trichord {

struct ProjectSettings;

[[nodiscard]] std::shared_ptr<const ProjectSettings> defaultSettings();

struct RowRename {
    std::string table;
    std::string from;
    std::string to;

    bool operator==(const RowRename&) const = default;
};

/// One snapshot of everything that can be edited. Copies share whatever has not changed.
struct Project {
    /// Never null. An edit replaces it, so equal pointers mean equal settings.
    std::shared_ptr<const ProjectSettings> settings = defaultSettings();
    Level level;
    Tables tables = defaultTables();
    /// Every row renamed since the project was opened, in order. Saving carries them into the files that are not open.
    std::vector<RowRename> renames;
};

/// References to missing rows, from the tables, the rules and the level's entities, and entity keys that do not fit
/// their class.
[[nodiscard]] Diagnostics validate(const Project& project);

} // namespace trichord
