#include "editor/plugins/landscape/landscape_tool.h"

#include "editor/api/input.h"

#include <QAction>
#include <QGuiApplication>
#include <QMouseEvent>

namespace trichord {
namespace {

/// In level units.
constexpr double kLongestPick = 1e7;
/// What a notch of the wheel leaves of the distance to the ground.
constexpr double kZoomFactor = 0.85;
constexpr double kRadiusFactor = 1.25;

SculptOperation oppositeOf(SculptOperation operation) {
    using enum SculptOperation;
    for (const auto& [one, other] : {std::pair(Raise, Lower), std::pair(PlantTrees, ClearTrees)}) {
        if (operation == one || operation == other) {
            return operation == one ? other : one;
        }
    }
    return operation;
}

std::string stepNameOf(SculptOperation operation) {
    return std::ranges::find(kSculptFunctions, operation, &SculptFunction::operation)->text +
           std::string(changesTrees(operation) ? " trees" : " ground");
}

} // namespace

LandscapeTool::LandscapeTool(EditorContext& editor) : context(editor) {
    Workspace& workspace = context.workspace;
    m_connections.push_back(workspace.terrainChanged.connect([this] { changed(); }));
    m_connections.push_back(workspace.opened.connect([this] {
        m_stroke.reset();
        m_place.reset();
        choose({});
    }));
    m_connections.push_back(workspace.selectionChanged.connect([this] {
        for (const EntityId entity : context.workspace.selection().entities) {
            if (patchOf(entity) != nullptr) {
                choose(entity);
                return;
            }
        }
    }));
    for (Signal<>* signal : {&changed, &cursorMoved}) {
        m_connections.push_back(signal->connect([this] {
            if (active()) {
                context.view.redraw();
            }
        }));
    }
}

bool LandscapeTool::active() const {
    return context.mode() != nullptr && context.mode()->id == kLandscapeMode;
}

void LandscapeTool::setBrush(const SculptBrush& brush) {
    m_brush = brush;
    changed();
}

void LandscapeTool::togglePoints() {
    m_showsPoints = !m_showsPoints;
    changed();
}

void LandscapeTool::write() {
    if (auto* save = context.window->findChild<QAction*>("file.save")) {
        save->trigger();
    }
}

const TerrainPatch* LandscapeTool::patchOf(EntityId entity) const {
    if (const auto& terrain = context.workspace.terrain()) {
        for (const TerrainPatch& patch : terrain->patches()) {
            if (patch.placement.entity == entity) {
                return &patch;
            }
        }
    }
    return nullptr;
}

const TerrainPatch* LandscapeTool::current() const {
    const auto& terrain = context.workspace.terrain();
    const TerrainPatch* chosen = patchOf(m_current);
    return chosen != nullptr || !terrain || terrain->patches().empty() ? chosen : &terrain->patches().front();
}

void LandscapeTool::choose(EntityId entity) {
    m_current = entity;
    changed();
}

void LandscapeTool::frame(const Box& bounds) {
    // From the south, as the height map shows it.
    const double width = std::max(bounds.size().x, bounds.size().y);
    const Vec3 middle{Vec2(bounds.centre()), bounds.min.z};
    Camera camera = Camera::at(middle, 90, -38);
    camera.position -= camera.forward * (1.1 * std::max(width, bounds.size().z));
    for (Pane& pane : std::span(context.view.panes).subspan(1)) {
        pane.camera.frame(bounds);
    }
    context.view.setCamera(camera);
}

std::optional<LandscapeTool::Cursor> LandscapeTool::cursor() const {
    const TerrainPatch* patch = m_place ? patchOf(m_pointedAt) : nullptr;
    return patch != nullptr ? std::optional(Cursor{patch, m_brush.centreFor(patch->gridAt(*m_place))}) : std::nullopt;
}

void LandscapeTool::pointAt(const std::optional<Vec2>& place, EntityId entity) {
    m_place = place;
    if (m_stroke) {
        continueStroke();
    } else if (const auto& terrain = context.workspace.terrain(); place && terrain && !entity) {
        const TerrainPatch* under = terrain->patchAt(*place);
        m_pointedAt = under != nullptr ? under->placement.entity : EntityId();
    } else {
        m_pointedAt = entity;
    }
    cursorMoved();
}

void LandscapeTool::press(Qt::KeyboardModifiers modifiers) {
    cancel();
    const std::optional<Cursor> at = cursor();
    if (!at) {
        return;
    }
    const TerrainPatch patch = *at->patch;
    choose(patch.placement.entity);
    if (modifiers.testFlag(Qt::ControlModifier)) {
        m_brush.contour = patch.landscape->height(qRound(at->grid.x), qRound(at->grid.y));
        m_brush.operation = SculptOperation::Contour;
        changed();
        return;
    }
    ++m_brush.seed;
    SculptBrush brush = m_brush;
    brush.operation = modifiers.testFlag(Qt::ShiftModifier) ? oppositeOf(brush.operation) : brush.operation;
    // NOLINTNEXTLINE(modernize-make-unique): a transaction cannot be moved into place.
    m_stroke.reset(new Stroke{{context.workspace.document(), stepNameOf(brush.operation)},
                              {*patch.landscape, brush},
                              patch,
                              context.workspace.terrain()});
    continueStroke();
}

void LandscapeTool::continueStroke() {
    if (!m_place) {
        m_stroke->sculpt.lift();
        return;
    }
    m_stroke->sculpt.moveTo(m_stroke->patch.gridAt(*m_place));
    context.editing.report(m_stroke->transaction.update([&](Project& draft) -> Result<> {
        setLandscape(draft.level, m_stroke->patch.placement.file, m_stroke->sculpt.result());
        return {};
    }));
}

void LandscapeTool::release() {
    if (const auto stroke = std::exchange(m_stroke, nullptr)) {
        stroke->transaction.commit();
    }
}

void LandscapeTool::cancel() {
    m_stroke.reset();
}

void LandscapeTool::resize(int direction) {
    const double least = current() != nullptr ? current()->landscape->shape().spacing : 1;
    const double radius =
        direction > 0 ? std::max(m_brush.radius * kRadiusFactor, least) : m_brush.radius / kRadiusFactor;
    m_brush.radius = radius < 0.99 * least ? 0 : std::min(std::ceil(radius), kWidestBrush);
    changed();
}

std::function<void()> LandscapeTool::commandFor(int key) {
    if (const auto* function = std::ranges::find(kSculptFunctions, key, &SculptFunction::key);
        function != kSculptFunctions.end()) {
        return [this, function] {
            m_brush.operation = function->operation;
            changed();
            if (function->operation == SculptOperation::Contour) {
                contourWanted();
            }
        };
    }
    switch (key) {
    case Qt::Key_G:
        return [this] { togglePoints(); };
    case Qt::Key_W:
        return [this] { write(); };
    case Qt::Key_BracketLeft:
    case Qt::Key_BracketRight:
        return [this, key] { resize(key == Qt::Key_BracketRight ? 1 : -1); };
    default:
        return nullptr;
    }
}

bool LandscapeTool::handleKey(QEvent& event) {
    if (event.type() != QEvent::KeyPress && event.type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = static_cast<const QKeyEvent&>(event);
    // No shortcut may act on half a stroke.
    if (m_stroke) {
        if (event.type() == QEvent::KeyPress && key.key() == Qt::Key_Escape) {
            cancel();
        }
        return true;
    }
    // With a button down, the letters fly the camera.
    if (key.modifiers() != Qt::NoModifier || QGuiApplication::mouseButtons() != Qt::NoButton) {
        return false;
    }
    const auto command = commandFor(key.key() > Qt::Key_ydiaeresis ? keyByPosition(key) : key.key());
    if (command && event.type() == QEvent::KeyPress) {
        command();
    }
    return command != nullptr;
}

std::optional<Vec2> LandscapeTool::placeUnder(const PanePointer& pointer) const {
    const auto& terrain = m_stroke ? m_stroke->terrainBefore : context.workspace.terrain();
    const PointerRay ray = pointer.ray();
    if (pointer.pane->axis()) {
        return pointer.pane->kind == PaneKind::Top ? std::optional(Vec2(ray.origin)) : std::nullopt;
    }
    const auto hit = terrain ? terrain->ray(ray.origin, ray.direction * kLongestPick) : std::nullopt;
    return hit && hit->fraction > 0 ? std::optional(Vec2(ray.at(hit->fraction * kLongestPick))) : std::nullopt;
}

bool LandscapeTool::zoom(const QWheelEvent& wheel) {
    const Pane& pane = context.view.pane();
    const auto& terrain = context.workspace.terrain();
    if (!terrain || pane.axis() || wheel.buttons() != Qt::NoButton || wheel.modifiers() != Qt::NoModifier) {
        return false;
    }
    const std::optional<Vec2> place = placeUnder({&pane, wheel.position()});
    if (place) {
        const double notches = wheel.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
        Camera camera = pane.camera;
        camera.position =
            glm::mix(Vec3(*place, terrain->heightAt(*place)), camera.position, std::pow(kZoomFactor, notches));
        context.view.setCamera(camera);
    }
    return place.has_value();
}

bool LandscapeTool::handlePane(QEvent& event) {
    if (event.type() == QEvent::Wheel) {
        return zoom(static_cast<const QWheelEvent&>(event));
    }
    if (event.type() == QEvent::FocusOut) {
        release();
    }
    const auto* mouse = dynamic_cast<const QMouseEvent*>(&event);
    if (mouse == nullptr) {
        return handleKey(event);
    }
    const bool presses = mouse->button() == Qt::LeftButton && mouse->buttons() == Qt::LeftButton &&
                         !mouse->modifiers().testFlag(Qt::AltModifier);
    if (!m_stroke && !presses && mouse->buttons() != Qt::NoButton) {
        pointAt(std::nullopt);
        return false;
    }
    if (m_stroke && !mouse->buttons().testFlag(Qt::LeftButton)) {
        release();
        return true;
    }
    pointAt(placeUnder({&context.view.pane(), mouse->position(), mouse->modifiers()}));
    if (presses && cursor()) {
        press(mouse->modifiers());
        return true;
    }
    if (presses && m_place && mouse->type() == QEvent::MouseButtonPress) {
        context.editing.say("There is no landscape here to sculpt");
    }
    return stroking();
}

} // namespace trichord
