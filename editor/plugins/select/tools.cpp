#include "editor/plugins/select/tools.h"

#include "core/authoring/copying.h"
#include "core/authoring/selecting.h"
#include "core/authoring/surfaces.h"
#include "core/authoring/transform.h"

#include <QKeyEvent>

namespace trichord {
namespace {

Result<> transformAndTell(const EditorContext& context, Level& level, const Selection& selection,
                          const Affine& change) {
    return transformSelection(level, selection, change, context.editing.options().textureLock)
        .map([&](const TransformReport& report) {
            if (report.slippedFaces > 0) {
                context.editing.say("Some textures slipped: Standard faces cannot shear, as Valve 220 ones can");
            }
        });
}

class SelectionDrag : public PaneDrag {
public:
    SelectionDrag(EditorContext& context, const std::string& label, bool copies, DragRule rule)
        : m_context(context), m_original(context.workspace.selection()), m_copies(copies), m_rule(std::move(rule)),
          m_transaction(std::in_place, context.workspace.document(), copies ? "Duplicate" : label) {}

    ~SelectionDrag() override {
        if (m_transaction) {
            m_transaction.reset();
            m_context.workspace.select(m_original);
        }
    }

    void move(const PanePointer& pointer) override {
        const std::optional<DragStep> step = m_rule(pointer);
        if (!step || step->change == m_step.change) {
            return;
        }
        Selection moved = m_original;
        const Result<> done = m_transaction->update([&](Project& draft) -> Result<> {
            if (step->change == Affine()) {
                return {};
            }
            if (m_copies) {
                const Result<Selection> copy = duplicateSelection(draft.level, m_original);
                if (!copy) {
                    return fail(copy.error());
                }
                moved = *copy;
            }
            return transformAndTell(m_context, draft.level, moved, step->change);
        });
        if (m_context.editing.report(done)) {
            m_step = *step;
            m_context.workspace.select(moved);
        }
    }

    void finish() override {
        m_transaction->commit();
        m_transaction.reset();
    }

    void draw(Scene& /*scene*/) const override {
        const Box bounds = boundsOfSelected(m_context);
        if (!bounds.empty() && !m_step.text.isEmpty()) {
            const Vec3 size = bounds.size();
            m_context.view.label(bounds.centre(),
                                 m_step.text + QString("\n%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z));
        }
    }

private:
    EditorContext& m_context;
    Selection m_original;
    bool m_copies;
    DragRule m_rule;
    DragStep m_step;
    std::optional<Transaction> m_transaction;
};

/// Dragged rightward it takes what is wholly inside, and leftward all that it touches.
class MarqueeDrag : public PaneDrag {
public:
    MarqueeDrag(EditorContext& context, const PanePointer& start)
        : m_context(context), m_start(start), m_end(start.position) {}

    void move(const PanePointer& pointer) override { m_end = pointer.position; }

    void finish() override {
        if (m_end.x() == m_start.position.x() || m_end.y() == m_start.position.y()) {
            return;
        }
        Selection found = selectInRegion(m_context.editing.index(), m_context.editing.scope(), marqueeOfRays(corners()),
                                         m_end.x() > m_start.position.x() ? Enclosure::Inside : Enclosure::Touching);
        if (m_start.modifiers == Qt::ControlModifier || m_start.modifiers.testFlag(Qt::ShiftModifier)) {
            Selection before = m_context.workspace.selection();
            found.brushes.merge(before.brushes);
            found.entities.merge(before.entities);
        }
        m_context.workspace.select(std::move(found));
    }

    void draw(Scene& scene) const override {
        if (&m_context.view.pane() == m_start.pane) {
            std::array<Vec3, 4> outline{};
            std::ranges::transform(corners(), outline.begin(), [](const PointerRay& ray) { return ray.at(16); });
            scene.outline(outline, {{255, 255, 255}, 1, true});
        }
    }

private:
    [[nodiscard]] std::array<PointerRay, 4> corners() const {
        const Pane& pane = *m_start.pane;
        const QPointF from = m_start.position;
        return {pane.rayAt(from), pane.rayAt({m_end.x(), from.y()}), pane.rayAt(m_end),
                pane.rayAt({from.x(), m_end.y()})};
    }

    EditorContext& m_context;
    PanePointer m_start;
    QPointF m_end;
};

/// Adds all that the pointer passes over to the selection.
class SweepDrag : public PaneDrag {
public:
    SweepDrag(EditorContext& context, const PanePointer& start) : m_context(context) { take(start); }

    void move(const PanePointer& pointer) override { take(pointer); }
    void finish() override {}

private:
    void take(const PanePointer& pointer) {
        if (const std::optional<ObjectHit> hit = m_context.editing.hitAt(pointer)) {
            Selection selection = m_context.workspace.selection();
            selection.faces.clear();
            addToSelection(selection, m_context.editing.scope().selectable(m_context.workspace.level(), hit->object));
            if (selection != m_context.workspace.selection()) {
                m_context.workspace.select(std::move(selection));
            }
        }
    }

    EditorContext& m_context;
};

/// In perspective it moves on the level, or up and down with Alt. Shift keeps to one axis.
DragRule directMove(const EditorContext& context, const Vec3& grabbed) {
    return
        [&context, grabbed, bounds = boundsOfSelected(context)](const PanePointer& pointer) -> std::optional<DragStep> {
            const int across = pointer.pane->axis().value_or(2);
            Vec3 offset(0);
            if (!pointer.pane->axis() && pointer.modifiers.testFlag(Qt::AltModifier)) {
                offset.z = positionOnAxis(pointer.ray(), grabbed, {0, 0, 1}).value_or(0);
            } else {
                Vec3 normal(0);
                normal[across] = 1;
                const std::optional<Vec3> point = pointOnPlane(pointer.ray(), {normal, grabbed[across]});
                if (!point) {
                    return std::nullopt;
                }
                offset = (*point - grabbed) * (1.0 - normal);
            }
            for (int axis = 0, kept = dominantAxis(offset); axis < 3; ++axis) {
                offset[axis] = axis != kept && pointer.modifiers.testFlag(Qt::ShiftModifier) ? 0 : offset[axis];
            }
            return moveStep(bounds, offset, context.editing.grid());
        };
}

/// Where the pointer meets the selection. In 2D that may be behind other things.
std::optional<Vec3> grabbedPoint(const EditorContext& context, const PanePointer& pointer) {
    const Editing& editing = context.editing;
    std::vector<ObjectHit> hits;
    if (pointer.pane->axis()) {
        hits = editing.index().hitsAlong(pointer.ray(), editing.scope());
    } else if (const std::optional<ObjectHit> nearest = editing.hitAt(pointer)) {
        hits.push_back(*nearest);
    }
    const Selection selected = withContents(context.workspace.level(), context.workspace.selection());
    const auto found =
        std::ranges::find_if(hits, [&](const ObjectHit& hit) { return isSelected(selected, hit.object); });
    return found != hits.end() ? std::optional(found->point) : std::nullopt;
}

std::unique_ptr<PaneDrag> askDragStarters(const EditorContext& context, const PanePointer& start, bool fallback) {
    for (const auto& starter : context.dragStarters.items()) {
        if (std::unique_ptr<PaneDrag> drag = starter->fallback == fallback ? starter->start(start) : nullptr) {
            return drag;
        }
    }
    return nullptr;
}

/// Gives the clicked face the texture and alignment of the one that is selected.
void copySurfaceByClick(EditorContext& context, const PanePointer& pointer) {
    const FaceRef from = *context.workspace.selection().faces.begin();
    const BrushFace source = context.workspace.level().brushes.find(from.brush)->faces[from.face];
    if (const std::optional<ObjectHit> hit = context.editing.surfaceAt(pointer)) {
        context.editing.report(context.workspace.document().edit("Copy surface", [&](Project& draft) {
            return pasteSurface(draft.level, {{hit->object.brush, hit->face}}, source,
                                pointer.holds(Qt::ShiftModifier) ? SurfacePaste::Wrapped : SurfacePaste::Numbers);
        }));
    }
}

void selectFacesOfBrush(EditorContext& context, const PanePointer& pointer) {
    if (const std::optional<ObjectHit> hit = context.editing.surfaceAt(pointer)) {
        Selection faces{.faces = selectedFaces(context.workspace.level(), {.brushes = {hit->object.brush}})};
        if (pointer.holds(Qt::ControlModifier)) {
            faces.faces.merge(FaceRefs(context.workspace.selection().faces));
        }
        context.workspace.select(std::move(faces));
    }
}

/// Opens the group that was hit, selects a whole brush entity, or on nothing closes the open group.
void selectByDoubleClick(EditorContext& context, const PanePointer& pointer) {
    const Level& level = context.workspace.level();
    EditScope scope = context.editing.scope();
    const std::optional<ObjectHit> hit = context.editing.hitAt(pointer);
    const ObjectRef object = hit ? scope.selectable(level, hit->object) : ObjectRef();
    if (!hit && scope.openGroup) {
        scope.closeGroup(level);
        context.editing.setScope(scope);
    } else if (object.entity && isGroup(*level.entities.find(object.entity))) {
        scope.openGroup = object.entity;
        context.editing.setScope(scope);
        selectByClick(context, pointer);
    } else if (object.brush && !isContainer(*level.entities.find(level.brushes.find(object.brush)->owner))) {
        context.workspace.select(selectSiblings(level, scope, {.brushes = {object.brush}}));
    }
}

} // namespace

Box boundsOfSelected(const EditorContext& context) {
    const Selection all = withContents(context.workspace.level(), context.workspace.selection());
    Box bounds;
    for (const BrushId id : all.brushes) {
        bounds.add(context.editing.index().boundsOfObject({.brush = id}));
    }
    for (const EntityId id : all.entities) {
        bounds.add(context.editing.index().boundsOfObject({id}));
    }
    return bounds;
}

void transformSelected(EditorContext& context, const std::string& label, const Affine& change, std::string mergeKey) {
    const Selection selection = context.workspace.selection();
    context.editing.report(context.workspace.document().edit(
        label, [&](Project& draft) { return transformAndTell(context, draft.level, selection, change); },
        std::move(mergeKey)));
}

std::unique_ptr<PaneDrag> dragSelected(EditorContext& context, const PanePointer& start, const std::string& label,
                                       DragRule rule) {
    const bool unreal = context.editing.options().keymap == Keymap::Unreal;
    return std::make_unique<SelectionDrag>(
        context, label, start.modifiers.testFlag(unreal ? Qt::AltModifier : Qt::ControlModifier), std::move(rule));
}

DragStep moveStep(const Box& bounds, const Vec3& offset, double grid) {
    const Vec3 snapped = snapMove(bounds, offset, grid) + 0.0;
    return {Affine::translation(snapped), QString("X %1   Y %2   Z %3").arg(snapped.x).arg(snapped.y).arg(snapped.z)};
}

void selectByClick(EditorContext& context, const PanePointer& pointer) {
    if (pointer.holds(Qt::AltModifier) && context.workspace.selection().faces.size() == 1) {
        return copySurfaceByClick(context, pointer);
    }
    Selection selection = pointer.modifiers.testFlag(Qt::ControlModifier) ? context.workspace.selection() : Selection();
    if (const auto face = pointer.holds(Qt::ShiftModifier) ? context.editing.surfaceAt(pointer) : std::nullopt) {
        toggleSelected(selection, FaceRef{face->object.brush, face->face});
    } else if (const std::optional<ObjectHit> hit = context.editing.hitAt(pointer)) {
        toggleSelected(selection, context.editing.scope().selectable(context.workspace.level(), hit->object));
    }
    context.workspace.select(std::move(selection));
}

std::unique_ptr<PaneDrag> startSelectDrag(EditorContext& context, const PanePointer& start) {
    if (start.modifiers.testFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return std::make_unique<MarqueeDrag>(context, start);
    }
    if (std::unique_ptr<PaneDrag> drag = askDragStarters(context, start, false)) {
        return drag;
    }
    const bool flat = start.pane->axis().has_value();
    const bool trenchBroom = context.editing.options().keymap == Keymap::TrenchBroom;
    if (const std::optional<Vec3> grabbed = flat || trenchBroom ? grabbedPoint(context, start) : std::nullopt) {
        return dragSelected(context, start, "Move", directMove(context, *grabbed));
    }
    if (std::unique_ptr<PaneDrag> drag = askDragStarters(context, start, true)) {
        return drag;
    }
    if (flat) {
        return std::make_unique<MarqueeDrag>(context, start);
    }
    return trenchBroom && start.modifiers == Qt::ControlModifier ? std::make_unique<SweepDrag>(context, start)
                                                                 : nullptr;
}

bool handleSelectEvent(EditorContext& context, QEvent& event) {
    const Pane& pane = context.view.pane();
    if (event.type() == QEvent::KeyPress) {
        return nudgeSelected(context, static_cast<QKeyEvent&>(event));
    }
    if (event.type() == QEvent::Wheel) {
        const auto& wheel = static_cast<QWheelEvent&>(event);
        if (wheel.modifiers() == Qt::ControlModifier && wheel.angleDelta().y() != 0) {
            context.workspace.select(drillSelection(context.editing.index(), context.editing.scope(),
                                                    pane.rayAt(wheel.position()), context.workspace.selection(),
                                                    wheel.angleDelta().y() > 0 ? 1 : -1));
            return true;
        }
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        const auto& click = static_cast<QMouseEvent&>(event);
        if (click.button() == Qt::LeftButton && click.modifiers() == Qt::NoModifier) {
            selectByDoubleClick(context, {&pane, click.position(), {}});
            return true;
        }
        if (click.button() == Qt::LeftButton && (click.modifiers() & ~Qt::ControlModifier) == Qt::ShiftModifier) {
            selectFacesOfBrush(context, {&pane, click.position(), click.modifiers()});
            return true;
        }
    }
    return false;
}

} // namespace trichord
