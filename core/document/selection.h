#pragma once

#include "core/model/level.h"

#include <set>

namespace trichord {

struct FaceRef {
    BrushId brush;
    /// Index into `Brush::faces`.
    std::size_t face = 0;

    auto operator<=>(const FaceRef&) const = default;
};

/// Lives beside the document, so selecting is not an edit.
struct Selection {
    std::set<EntityId> entities;
    std::set<BrushId> brushes;
    std::set<FaceRef> faces;

    [[nodiscard]] bool empty() const { return entities.empty() && brushes.empty() && faces.empty(); }
    /// Forgets what the level no longer has.
    void prune(const Level& level) {
        std::erase_if(entities, [&](EntityId id) { return level.entities.find(id) == nullptr; });
        std::erase_if(brushes, [&](BrushId id) { return level.brushes.find(id) == nullptr; });
        std::erase_if(faces, [&](const FaceRef& ref) {
            const Brush* brush = level.brushes.find(ref.brush);
            return brush == nullptr || ref.face >= brush->faces.size();
        });
    }

    bool operator==(const Selection&) const = default;
};

/// Adds everything that the selected entities hold, except that the worldspawn stands only for itself and is left out.
[[nodiscard]] Selection withContents(const Level& level, Selection selection);

} // namespace trichord
