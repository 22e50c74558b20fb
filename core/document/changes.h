#pragma once

#include "core/model/project.h"

namespace trichord {

/// What differs between two snapshots: everything that was added, removed or replaced.
struct ChangeSet {
    std::vector<EntityId> entities;
    std::vector<BrushId> brushes;
    /// The tables' names.
    std::vector<std::string> tables;
    bool settings = false;
    /// Their file names. Heights and trees are no part of the level's text, or of what is compiled.
    std::vector<std::string> landscapes;

    [[nodiscard]] bool touchesLevel() const { return !entities.empty() || !brushes.empty(); }
    [[nodiscard]] bool empty() const { return !touchesLevel() && tables.empty() && !settings && landscapes.empty(); }
};

/// Looks only where pointers differ, so it costs what changed. A value replaced by an equal one is no change.
[[nodiscard]] ChangeSet changesBetween(const Project& before, const Project& after);

} // namespace trichord
