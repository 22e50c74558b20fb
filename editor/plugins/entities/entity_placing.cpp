#include "editor/plugins/entities/entity_placing.h"

#include "core/authoring/face_picking.h"
#include "core/entities/entity_edits.h"
#include "editor/api/ground.h"
#include "editor/render/scene.h"

#include <QMimeData>

namespace trichord {
namespace {

Entity entityOfDragData(const QMimeData& data) {
    const QList<QByteArray> lines = data.data(kEntityMimeType).split('\n');
    Entity entity;
    for (qsizetype line = 0; line + 1 < lines.size(); line += 2) {
        entity.set(lines[line].toStdString(), lines[line + 1].toStdString());
    }
    return entity;
}

const EntityDefinition* brushClassOf(const EditorContext& context, const Entity& entity) {
    const EntityDefinition* definition = context.game.definitions().find(entity.classname());
    return definition != nullptr && definition->holdsBrushes() ? definition : nullptr;
}

/// In perspective it rests against the surface under the pointer.
Vec3 landingOrigin(const EditorContext& context, const Entity& entity, const PanePointer& pointer) {
    const Editing& editing = context.editing;
    const double grid = std::max(editing.grid(), 1.0);
    const PointerRay ray = pointer.ray();
    if (const auto hit = pointer.pane->axis() ? std::nullopt
                                              : nearerOfGround(context.workspace, ray,
                                                               faceUnder(editing.index(), editing.scope(), ray))) {
        return restingOrigin(context.game.boundsOf(entity), hit->point, hit->normal, grid);
    }
    const DropPlace place = editing.placeAt(pointer);
    if (pointer.pane->axis() && place.normal != Vec3(0)) {
        return restingOrigin(context.game.boundsOf(entity), place.point, place.normal, grid);
    }
    return snapToGrid(place.point, grid) + 0.0;
}

} // namespace

QByteArray entityAsDragData(const Entity& entity) {
    std::string lines;
    for (const auto& [key, value] : entity.properties) {
        lines.append(key).append("\n").append(value).append("\n");
    }
    return QByteArray::fromStdString(lines);
}

DropHandler entityDropHandler(EditorContext& context) {
    const auto drop = [&context](const QMimeData& data, const PanePointer& pointer) {
        context.editing.report(makeEntityAt(context, entityOfDragData(data), pointer));
    };
    const auto preview = [&context](const QMimeData& data, const PanePointer& pointer, Scene& scene) {
        if (Entity ghost = entityOfDragData(data); brushClassOf(context, ghost) == nullptr) {
            ghost.set("origin", formatVector(landingOrigin(context, ghost, pointer)));
            scene.outline(context.game.boundsOf(ghost), {{120, 200, 255}, 2, true});
        }
        return true;
    };
    return {kEntityMimeType, drop, preview};
}

Result<> makeEntityAt(EditorContext& context, const Entity& entity, const PanePointer& pointer) {
    if (const EntityDefinition* definition = brushClassOf(context, entity)) {
        return makeSelectionInto(context, *definition);
    }
    Workspace& workspace = context.workspace;
    const Vec3 origin = landingOrigin(context, entity, pointer);
    EntityId added;
    const auto add = [&](Project& draft) {
        return placeEntity(draft.level, entity, origin, context.editing.scope().container(draft.level))
            .map([&](EntityId id) { added = id; });
    };
    return workspace.document().edit("Place " + std::string(entity.classname()), add).map([&] {
        workspace.select({.entities = {added}});
    });
}

Result<> makeSelectionInto(EditorContext& context, const EntityDefinition& definition) {
    Workspace& workspace = context.workspace;
    const Selection selection = workspace.selection();
    if (withContents(workspace.level(), selection).brushes.empty()) {
        return fail("a " + definition.name + " is made of brushes; select some first");
    }
    EntityId made;
    const auto make = [&](Project& draft) {
        return makeEntityOfClass(draft.level, selection, definition).map([&](EntityId id) { made = id; });
    };
    return workspace.document().edit("Make " + definition.name, make).map([&] {
        workspace.select({.entities = {made}});
    });
}

PanePointer placingPointer(const EditorContext& context) {
    const View& view = context.view;
    return context.editing.hover.value_or(
        middleOf(view.widget && view.widget->isVisible() ? view.panes[0] : view.pane()));
}

} // namespace trichord
