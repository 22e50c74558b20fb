#include "editor/api/brush_tool.h"

#include "core/authoring/face_picking.h"
#include "core/authoring/selecting.h"
#include "editor/api/input.h"

#include <QFrame>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMouseEvent>
#include <QStatusBar>
#include <QVBoxLayout>

namespace trichord {
namespace {

constexpr double kToolClickPixels = 4;
constexpr int kToolMessageMilliseconds = 6000;

/// An empty message brings the mode's hint back.
void sayInStatusBar(const EditorContext& context, const QString& message) {
    if (auto* window = qobject_cast<QMainWindow*>(context.window)) {
        window->statusBar()->showMessage(message, kToolMessageMilliseconds);
    }
}

bool sayOutcome(const EditorContext& context, const Result<>& outcome) {
    const QString reason = outcome ? QString() : toQString(outcome.error().message) + '.';
    sayInStatusBar(context, reason.left(1).toUpper() + reason.mid(1));
    return outcome.has_value();
}

std::optional<Vec3> directionOfKey(int key, const Camera& camera, bool flat) {
    const Vec3 ahead = flat ? camera.up : glm::round(Camera::at({}, std::round(camera.yaw() / 90) * 90, 0).forward);
    const Vec3 up = flat ? -camera.forward : Vec3(0, 0, 1);
    const std::array<std::pair<int, Vec3>, 6> ways{{{Qt::Key_Up, ahead},
                                                    {Qt::Key_Down, -ahead},
                                                    {Qt::Key_Right, glm::cross(ahead, up)},
                                                    {Qt::Key_Left, glm::cross(up, ahead)},
                                                    {Qt::Key_PageUp, up},
                                                    {Qt::Key_PageDown, -up}}};
    const auto* found = std::ranges::find(ways, key, &std::pair<int, Vec3>::first);
    return found != ways.end() ? std::optional(glm::round(found->second)) : std::nullopt;
}

ToolPointer toolPointer(const View& view, const Vec2& position, Qt::KeyboardModifiers modifiers) {
    ToolPointer pointer{view.pane().camera, view.pane().size(), position, modifiers};
    pointer.ray = pointer.rayAt(position);
    return pointer;
}

} // namespace

double gridOf(const EditorContext& context) {
    return context.editing.options().snap ? context.editing.grid() : kFinestGrid;
}

const PickIndex& picksOf(const EditorContext& context) {
    return context.editing.index();
}

const EditScope& scopeOf(const EditorContext& context) {
    return context.editing.scope();
}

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

BrushTool::~BrushTool() {
    m_id.clear();
    m_registrations.clear();
    delete m_options.data();
}

void BrushTool::install(const ToolEntry& entry) {
    m_id = entry.id;
    const auto keep = [this](Registration registration) { m_registrations.push_back(std::move(registration)); };
    keep(m_context.modes.add(
        {.id = entry.id,
         .hint = entry.hint,
         .handle = [this](QEvent& event) { return handle(event); },
         .enter =
             [this, entry] {
                 refresh();
                 showOptions(entry);
             },
         .leave =
             [this] {
                 // It has no id while it is being destroyed.
                 if (!m_id.isEmpty()) {
                     stopDrag();
                     cancel();
                     say({});
                 }
                 if (m_options) {
                     m_options->hide();
                 }
             },
         .text = entry.text,
         .icon = ":/icons/tool_" + entry.id + ".svg",
         .shortcuts = {entry.shortcut},
         .trenchBroomShortcuts =
             QList{entry.trenchBroomShortcut.isEmpty() ? entry.shortcut : entry.trenchBroomShortcut},
         .everyPane = true}));
    keep(m_context.overlays.add({.id = entry.id,
                                 .draw =
                                     [this](Scene& scene) {
                                         if (active()) {
                                             draw(scene);
                                         }
                                     },
                                 .paint =
                                     [this](QPainter& painter) {
                                         if (active()) {
                                             const Pane& pane = m_context.view.pane();
                                             ToolPainter marks(painter, pane.camera, pane.size());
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

void BrushTool::showOptions(const ToolEntry& entry) {
    QWidget* view = m_context.view.widget;
    if (view == nullptr) {
        return;
    }
    view->setFocus();
    if (!m_options && entry.options) {
        m_options = new QFrame(view->parentWidget());
        m_options->setObjectName("tool_options");
        m_options->setAttribute(Qt::WA_NoMousePropagation);
        auto* layout = new QVBoxLayout(m_options);
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addWidget(entry.options());
    }
    if (m_options) {
        m_options->move(view->pos() + QPoint(8, 8));
        m_options->show();
        m_options->raise();
    }
}

bool BrushTool::active() const {
    return m_context.mode() != nullptr && m_context.mode()->id == m_id;
}

bool BrushTool::handle(QEvent& event) {
    bool used = false;
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(&event)) {
        used = handleMouse(*mouse);
    } else if (event.type() == QEvent::KeyPress || event.type() == QEvent::ShortcutOverride) {
        used = handleKey(static_cast<const QKeyEvent&>(event));
    } else if (event.type() == QEvent::FocusOut) {
        stopDrag();
    }
    return used;
}

bool BrushTool::handleMouse(const QMouseEvent& event) {
    const ToolPointer pointer = toolPointer(m_context.view, toVec2(event.position()), event.modifiers());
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
        const bool flat = toolPointer(m_context.view, Vec2(0), {}).flat();
        const bool plain = (event.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
        answer = answerTo({event.key(), event.modifiers(),
                           plain ? directionOfKey(event.key(), m_context.view.pane().camera, flat) : std::nullopt});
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

void BrushTool::say(const QString& message) const {
    sayInStatusBar(m_context, message);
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
    if (const auto hit = (pointer.flat() ? pickSmallest : pickNearest)(picks(), scope(), pointer.ray)) {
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
    return gridOf(m_context);
}

const PickIndex& BrushTool::picks() const {
    return picksOf(m_context);
}

const EditScope& BrushTool::scope() const {
    return scopeOf(m_context);
}

const std::string& BrushTool::chosenTexture() const {
    return m_context.game.currentTexture();
}

} // namespace trichord
