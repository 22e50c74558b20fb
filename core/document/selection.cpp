#include "core/document/selection.h"

#include "core/model/hierarchy.h"

namespace trichord {

Selection withContents(const Level& level, Selection selection) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    selection.entities.erase(hierarchy.world());
    std::vector<EntityId> waiting(selection.entities.begin(), selection.entities.end());
    while (!waiting.empty()) {
        const EntityId id = waiting.back();
        waiting.pop_back();
        for (const BrushId brush : hierarchy.brushesOf(id)) {
            selection.brushes.insert(brush);
        }
        for (const EntityId member : hierarchy.membersOf(id)) {
            if (selection.entities.insert(member).second) {
                waiting.push_back(member);
            }
        }
    }
    return selection;
}

} // namespace trichord
