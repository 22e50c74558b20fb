#include "editor/api/brush_tool.h"

#include "core/authoring/face_picking.h"

#include <QKeyEvent>
#include <QMouseEvent>

namespace trichord {
namespace {

constexpr double kToolClickPixels = 4;

/// A success takes away the last refusal, which brings the mode's hint back.
bool sayOutcome(const EditorContext& context, const Result<>& outcome) {
    if (outcome) {
        context.editing.say({});
    }
    return context.editing.report(outcome);
}

} // namespace

bool editBrushes(EditorContext& context, const std::string& label, FunctionRef<Result<Selection>(Level&)> change) {
    Selection result;
    const bool done = sayOutcome(context, context.workspace.document().edit(label, [&](Project& draft) {
        return change(draft.level).map([&](Selection made) { result = std::move(made); });
    }));
    if (done) {
        context.workspace.select(std::move(result));
    }
    return done;
}

class BrushTool::LentDrag : public PaneDrag {
public:
    LentDrag(BrushTool& tool, const PanePointer& start) : m_tool(tool), m_last(ToolPointer::of(start)) {
        m_tool.m_pressedAt = m_last.position;
        m_tool.press(m_last);
    }
    ~LentDrag() override { m_tool.stopDrag(); }

    void move(const PanePointer& pointer) override {
        m_last = ToolPointer::of(pointer);
        m_tool.drag(m_last);
    }
    void finish() override {
        m_tool.m_pressedAt.reset();
        m_tool.release(m_last, true);
    }
    void draw(Scene& scene) const override {
        m_tool.draw(scene);
        ToolPainter marks(scene, m_tool.m_context.view);
        m_tool.paint(marks);
    }

private:
    BrushTool& m_tool;
    ToolPointer m_last;
};

std::unique_ptr<PaneDrag> BrushTool::lendDrag(const PanePointer& start) {
    return std::make_unique<LentDrag>(*this, start);
}

BrushTool::~BrushTool() {
    m_id.clear();
    if (std::exchange(m_pressedAt, std::nullopt)) {
        m_context.editing.drag.reset();
    }
    m_registrations.clear();
}

void BrushTool::install(const ToolEntry& entry) {
    m_id = entry.id;
    const auto keep = [this](Registration registration) { m_registrations.push_back(std::move(registration)); };
    const auto leave = [this] {
        // It has no id while it is being destroyed.
        if (!m_id.isEmpty()) {
            stopDrag();
            cancel();
            say({});
        }
    };
    keep(m_context.modes.add(
        {.id = entry.id,
         .hint = entry.hint,
         .handle = [this](QEvent& event) { return handle(event); },
         .enter =
             [this, dock = entry.dock] {
                 if (!dock.isEmpty()) {
                     m_context.showDock(dock);
                 }
                 refresh();
             },
         .leave = leave,
         .text = entry.text,
         .icon = ":/icons/tool_" + entry.id + ".svg",
         .shortcuts = {entry.shortcut},
         .trenchBroomShortcuts =
             QList{entry.trenchBroomShortcut.isEmpty() ? entry.shortcut : entry.trenchBroomShortcut},
         .options = entry.options,
         .everyPane = true,
         .toggles = entry.toggles}));
    keep(m_context.overlays.add({.id = "tool." + entry.id, .draw = [this](Scene& scene) {
                                     if (active()) {
                                         draw(scene);
                                         ToolPainter marks(scene, m_context.view);
                                         paint(marks);
                                     }
                                 }}));
    for (Signal<>* signal : {&m_context.workspace.levelChanged, &m_context.workspace.selectionChanged}) {
        keep(signal->connect([this] {
            if (active()) {
                refresh();
            }
        }));
    }
    keep(m_context.workspace.opened.connect([this] {
        if (active()) {
            stopDrag();
            cancel();
            refresh();
        }
    }));
}

bool BrushTool::active() const {
    return m_context.mode() != nullptr && m_context.mode()->id == m_id;
}

bool BrushTool::handle(QEvent& event) {
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(&event)) {
        return handleMouse(*mouse);
    }
    if (event.type() == QEvent::KeyPress || event.type() == QEvent::ShortcutOverride) {
        return handleKey(static_cast<const QKeyEvent&>(event));
    }
    if (event.type() == QEvent::FocusOut) {
        stopDrag();
    }
    return false;
}

bool BrushTool::handleMouse(const QMouseEvent& event) {
    const ToolPointer pointer = ToolPointer::of({&m_context.view.pane(), event.position(), event.modifiers()});
    if (event.type() == QEvent::MouseMove && !m_pressedAt) {
        if (event.buttons() == Qt::NoButton) {
            hover(pointer);
        }
        return false;
    }
    if (!m_pressedAt) {
        // Alt and the left button orbit.
        if (event.type() == QEvent::MouseButtonRelease || event.button() != Qt::LeftButton ||
            event.buttons() != Qt::LeftButton || pointer.holds(Qt::AltModifier)) {
            return false;
        }
        m_pressedAt = pointer.position;
        m_dragged = false;
        say({});
        press(pointer);
    } else if (event.type() == QEvent::MouseMove) {
        m_dragged = m_dragged || glm::distance(pointer.position, *m_pressedAt) >= kToolClickPixels;
        if (m_dragged) {
            drag(pointer);
        }
    } else if (event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton) {
        m_pressedAt.reset();
        release(pointer, m_dragged);
        m_transaction.reset();
    }
    redraw();
    return true;
}

bool BrushTool::handleKey(const QKeyEvent& event) {
    std::function<void()> answer;
    if (event.key() == Qt::Key_Escape) {
        answer = [this] { escape(); };
    } else if (m_pressedAt) {
        // No command may run in the middle of a drag.
        answer = [] {};
    } else {
        const bool plain = (event.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
        answer = answerTo({event.key(), event.modifiers(),
                           plain ? directionOfKey(event.key(), m_context.view.pane()) : std::nullopt});
    }
    if (answer && event.type() == QEvent::KeyPress) {
        answer();
        redraw();
    }
    return answer != nullptr;
}

void BrushTool::escape() {
    say({});
    if (m_pressedAt) {
        stopDrag();
    } else if (!cancel()) {
        m_context.activateMode();
    }
}

void BrushTool::stopDrag() {
    m_transaction.reset();
    if (std::exchange(m_pressedAt, std::nullopt)) {
        abandonDrag();
    }
}

bool BrushTool::step(const std::string& label, FunctionRef<Result<>(Level&)> change) {
    if (!m_transaction) {
        m_transaction.emplace(m_context.workspace.document(), label);
    }
    return sayOutcome(m_context, m_transaction->update([&](Project& draft) { return change(draft.level); }));
}

void BrushTool::commit() {
    if (m_transaction) {
        m_transaction->commit();
    }
}

bool BrushTool::edit(const std::string& label, FunctionRef<Result<Selection>(Level&)> change) {
    return editBrushes(m_context, label, change);
}

std::optional<ObjectHit> BrushTool::faceAt(const ToolPointer& pointer, const std::set<BrushId>& preferred) const {
    if (pointer.flat()) {
        return faceEdgeOn(picks(), scope(), pointer.ray, pointer.reachAt(pointer.ray.origin), preferred);
    }
    const std::optional<ObjectHit> hit = faceUnder(picks(), scope(), pointer.ray, preferred);
    return hit && !scope().locks(level(), hit->object) ? hit : std::nullopt;
}

void BrushTool::selectAt(const ToolPointer& pointer) const {
    Selection next = pointer.holds(Qt::ControlModifier) ? selection() : Selection();
    if (const auto hit = m_context.editing.hitAt(pointer.inPane())) {
        toggleSelected(next, scope().selectable(level(), hit->object));
    }
    m_context.workspace.select(std::move(next));
}

void BrushTool::highlightFace(Scene& scene, const FaceRef& face, Rgba colour) const {
    if (const Brush* brush = level().brushes.find(face.brush); brush != nullptr && face.face < brush->faces.size()) {
        const std::vector<Vec3> polygon = brushPolygons(*brush)[face.face];
        scene.outline(polygon, {colour, 3, true});
        scene.tint(polygon, colour.faded(0.15));
    }
}

double BrushTool::grid() const {
    const EditOptions& options = m_context.editing.options();
    return options.snap ? options.grid : std::min(options.grid, 1.0);
}

} // namespace trichord
