#pragma once

#include "core/model/level.h"
#include "core/model/rules.h"
#include "core/model/tables.h"

namespace trichord {

/// What `project.json` holds, apart from its version. Paths are as written, relative to `folder`.
struct ProjectSettings {
    static const Schema& schema();

    /// Where `project.json` is; empty for a level opened alone. Not saved.
    std::string folder;

    std::string level;
    /// A file's stem names its table, as in "tables/ships.json".
    std::vector<std::string> tableFiles;
    std::vector<std::string> texturePaths;
    std::vector<std::string> fgdPaths;
    std::string palette;
    Rules rules;
    ValueRecord unknown;
};

/// One snapshot of everything that can be edited. Copies share whatever has not changed.
struct Project {
    /// Never null. An edit replaces it, so equal pointers mean equal settings.
    std::shared_ptr<const ProjectSettings> settings = std::make_shared<ProjectSettings>();
    Level level;
    Tables tables = defaultTables();
};

/// References to missing rows, from the tables, the rules and the level's entities, and entity keys that do not fit
/// their class.
[[nodiscard]] Diagnostics validate(const Project& project);

} // namespace trichord
