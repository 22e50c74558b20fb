#pragma once

#include "core/model/level.h"

#include <set>

namespace trichord {

/// Lives beside the document, so selecting is not an edit.
struct Selection {
    std::set<EntityId> entities;
    std::set<BrushId> brushes;

    [[nodiscard]] bool empty() const { return entities.empty() && brushes.empty(); }
    /// Forgets what the level no longer has.
    void prune(const Level& level) {
        std::erase_if(entities, [&](EntityId id) { return level.entities.find(id) == nullptr; });
        std::erase_if(brushes, [&](BrushId id) { return level.brushes.find(id) == nullptr; });
    }

    bool operator==(const Selection&) const = default;
};

} // namespace trichord
