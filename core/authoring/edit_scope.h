#pragma once

#include "core/authoring/objects.h"

namespace trichord {

/// A brush or an entity, never both.
struct ObjectRef {
    EntityId entity;
    BrushId brush;

    auto operator<=>(const ObjectRef&) const = default;
};

/// What the user can see and reach. Like the selection it lives beside the document; layers' own hidden and locked
/// keys are in the level, and count too. An entity stands for all that it holds.
struct EditScope {
    Selection hidden;
    Selection locked;
    /// While a group is open its members are selected singly, and everything else is locked.
    EntityId openGroup;
    /// No id for the default layer.
    EntityId currentLayer;

    [[nodiscard]] bool hides(const Level& level, const ObjectRef& object) const;
    [[nodiscard]] bool locks(const Level& level, const ObjectRef& object) const;
    [[nodiscard]] bool reaches(const Level& level, const ObjectRef& object) const {
        return !hides(level, object) && !locks(level, object);
    }
    /// What a click on the object selects: the outermost closed group that holds it, or else itself.
    [[nodiscard]] ObjectRef selectable(const Level& level, const ObjectRef& object) const;
    /// Where new things go: the open group or the current layer, if the level still has it.
    [[nodiscard]] EntityId container(const Level& level) const;

    void hide(const Selection& selection);
    void lock(const Selection& selection);
    /// Hides all else that is there now, so that what is made afterwards shows.
    void isolate(const Level& level, const Selection& selection);
    /// Opens the group above the open one, if any, and returns the one that closed.
    EntityId closeGroup(const Level& level);

    bool operator==(const EditScope&) const = default;
};

[[nodiscard]] bool isSelected(const Selection& selection, const ObjectRef& object);
void addToSelection(Selection& selection, const ObjectRef& object);
/// A selection holds either objects or faces, so toggling one kind drops the other.
void toggleSelected(Selection& selection, const ObjectRef& object);
void toggleSelected(Selection& selection, const FaceRef& face);

/// Visits every brush and point entity.
void forEachObject(const Level& level, FunctionRef<void(const ObjectRef&)> visit);

} // namespace trichord
