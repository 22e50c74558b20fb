#pragma once

#include "core/model/rules.h"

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

} // namespace trichord
