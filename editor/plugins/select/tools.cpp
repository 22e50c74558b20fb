#include "editor/plugins/select/tools.h"

#include "core/authoring/copying.h"
#include "core/authoring/selecting.h"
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

int longestAxisOf(const Vec3& vector) {
    const Vec3 size = glm::abs(vector);
    if (size.x >= size.y && size.x >= size.z) {
        return 0;
    }
    return size.y >= size.z ? 1 : 2;
}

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
            for (int axis = 0, kept = longestAxisOf(offset); axis < 3; ++axis) {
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

/// Arrows follow the level's axes that lie nearest to the camera's.
std::optional<Vec3> nudgeDirection(int key, const Pane& pane) {
    const Camera& camera = pane.camera;
    const Vec3 ahead =
        pane.axis() ? camera.up : glm::round(Camera::at({}, std::round(camera.yaw() / 90) * 90, 0).forward);
    const Vec3 up = pane.axis() ? -camera.forward : Vec3(0, 0, 1);
    const std::array<std::pair<int, Vec3>, 6> directions{{{Qt::Key_Up, ahead},
                                                          {Qt::Key_Down, -ahead},
                                                          {Qt::Key_Right, glm::cross(ahead, up)},
                                                          {Qt::Key_Left, glm::cross(up, ahead)},
                                                          {Qt::Key_PageUp, up},
                                                          {Qt::Key_PageDown, -up}}};
    const auto* found = std::ranges::find(directions, key, &std::pair<int, Vec3>::first);
    return found != directions.end() ? std::optional(found->second) : std::nullopt;
}

bool nudge(EditorContext& context, const QKeyEvent& key) {
    const std::optional<Vec3> direction = nudgeDirection(key.key(), context.view.pane());
    if (!direction || context.workspace.selection().empty()) {
        return false;
    }
    // A held key is one step to undo.
    if (!key.isAutoRepeat()) {
        context.workspace.document().endMerge();
    }
    transformSelected(context, "Move", Affine::translation(*direction * context.editing.options().grid), "nudge");
    return true;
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
    Selection selection = pointer.modifiers.testFlag(Qt::ControlModifier) ? context.workspace.selection() : Selection();
    if (const std::optional<ObjectHit> hit = context.editing.hitAt(pointer)) {
        if (pointer.modifiers.testFlag(Qt::ShiftModifier) && hit->object.brush) {
            toggleSelected(selection, FaceRef{hit->object.brush, hit->face});
        } else {
            toggleSelected(selection, context.editing.scope().selectable(context.workspace.level(), hit->object));
        }
    }
    context.workspace.select(std::move(selection));
}

std::unique_ptr<PaneDrag> startSelectDrag(EditorContext& context, const PanePointer& start) {
    if (start.modifiers.testFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return std::make_unique<MarqueeDrag>(context, start);
    }
    for (const auto& starter : context.dragStarters.items()) {
        if (std::unique_ptr<PaneDrag> drag = starter->start(start)) {
            return drag;
        }
    }
    const bool flat = start.pane->axis().has_value();
    if (flat || context.editing.options().keymap == Keymap::TrenchBroom) {
        if (const std::optional<Vec3> grabbed = grabbedPoint(context, start)) {
            return dragSelected(context, start, "Move", directMove(context, *grabbed));
        }
    }
    return flat ? std::make_unique<MarqueeDrag>(context, start) : nullptr;
}

bool handleSelectEvent(EditorContext& context, QEvent& event) {
    const Pane& pane = context.view.pane();
    if (event.type() == QEvent::KeyPress) {
        return nudge(context, static_cast<QKeyEvent&>(event));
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
    }
    return false;
}

} // namespace trichord
