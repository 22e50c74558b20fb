#include "core/authoring/edit_scope.h"

#include <algorithm>

namespace trichord {
namespace {

std::vector<EntityId> holdersOfObject(const Level& level, const ObjectRef& object) {
    const Brush* brush = level.brushes.find(object.brush);
    return hierarchyOf(level).chainOf(brush != nullptr ? brush->owner : object.entity);
}

bool isMarked(const Level& level, const ObjectRef& object, const Selection& marked, std::string_view layerKey) {
    return marked.brushes.contains(object.brush) ||
           std::ranges::any_of(holdersOfObject(level, object), [&](EntityId id) {
               return marked.entities.contains(id) || level.entities.find(id)->get(layerKey) == "1";
           });
}

void addAllObjects(Selection& to, const Selection& from) {
    to.entities.insert(from.entities.begin(), from.entities.end());
    to.brushes.insert(from.brushes.begin(), from.brushes.end());
}

} // namespace

bool EditScope::hides(const Level& level, const ObjectRef& object) const {
    return isMarked(level, object, hidden, kLayerHidden);
}

bool EditScope::locks(const Level& level, const ObjectRef& object) const {
    return isMarked(level, object, locked, kLayerLocked) ||
           (level.entities.find(openGroup) != nullptr &&
            std::ranges::count(holdersOfObject(level, object), openGroup) == 0);
}

ObjectRef EditScope::selectable(const Level& level, const ObjectRef& object) const {
    ObjectRef outermost = object;
    for (const EntityId id : holdersOfObject(level, object)) {
        if (id == openGroup) {
            break;
        }
        outermost = isGroup(*level.entities.find(id)) ? ObjectRef{id} : outermost;
    }
    return outermost;
}

EntityId EditScope::container(const Level& level) const {
    for (const EntityId id : {openGroup, currentLayer}) {
        if (const Entity* entity = level.entities.find(id); entity != nullptr && isContainer(*entity)) {
            return id;
        }
    }
    return {};
}

void EditScope::hide(const Selection& selection) {
    addAllObjects(hidden, selection);
}

void EditScope::lock(const Selection& selection) {
    addAllObjects(locked, selection);
}

void EditScope::isolate(const Level& level, const Selection& selection) {
    Selection shown = withContents(level, selection);
    for (const FaceRef& face : selection.faces) {
        shown.brushes.insert(face.brush);
    }
    hidden = {};
    forEachObject(level, [&](const ObjectRef& object) {
        if (!isSelected(shown, object)) {
            addToSelection(hidden, object);
        }
    });
}

EntityId EditScope::closeGroup(const Level& level) {
    const EntityId above = hierarchyOf(level).containerOf(openGroup);
    return std::exchange(openGroup, above && isGroup(*level.entities.find(above)) ? above : EntityId());
}

bool isSelected(const Selection& selection, const ObjectRef& object) {
    return selection.brushes.contains(object.brush) || selection.entities.contains(object.entity);
}

void addToSelection(Selection& selection, const ObjectRef& object) {
    if (object.brush) {
        selection.brushes.insert(object.brush);
    } else if (object.entity) {
        selection.entities.insert(object.entity);
    }
}

void toggleSelected(Selection& selection, const ObjectRef& object) {
    selection.faces.clear();
    if (selection.brushes.erase(object.brush) + selection.entities.erase(object.entity) == 0) {
        addToSelection(selection, object);
    }
}

void toggleSelected(Selection& selection, const FaceRef& face) {
    selection.entities.clear();
    selection.brushes.clear();
    if (selection.faces.erase(face) == 0) {
        selection.faces.insert(face);
    }
}

void forEachObject(const Level& level, FunctionRef<void(const ObjectRef&)> visit) {
    level.brushes.forEach([&](BrushId id, const Brush&) { visit({.brush = id}); });
    level.entities.forEach([&](EntityId id, const Entity&) {
        if (isPointEntity(level, id)) {
            visit({id});
        }
    });
}

} // namespace trichord
