#include "editor/plugins/viewport/viewport.h"

#include "core/sim/world.h"
#include "editor/api/debugger.h"
#include "editor/api/drops.h"
#include "editor/api/tile_view.h"
#include "editor/plugins/viewport/guides.h"
#include "editor/plugins/viewport/pane_menu.h"

#include <QApplication>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QPainter>

namespace trichord {
namespace {

bool isForMode(const QEvent& event) {
    return event.isInputEvent() || event.type() == QEvent::FocusOut;
}

bool hasFreeCamera(const EditorContext& context) {
    return !context.inGameView() || (context.world != nullptr && debuggerOf(context).seat() == Seat::Free);
}

std::size_t countOf(const FaceSet& faces) {
    return std::ranges::count(faces, 1);
}

/// Draws doors and lifts where play has moved them, and leaves out the walls that it has removed.
void followMachines(const CollisionLevel& played, const CompiledLevel& shown, Frame& frame) {
    // Just after an edit the two may differ.
    if (played.compiled().models.size() != shown.models.size()) {
        return;
    }
    for (std::uint32_t model = 1; model < shown.models.size(); ++model) {
        const Run faces = shown.models[model].faces;
        if (played.offsetOf(model) != Vec3(0) || !played.isPresent(model)) {
            std::fill_n(frame.drawn.begin() + faces.first, faces.count, 0);
            if (played.isPresent(model)) {
                frame.moved.push_back({faces, played.offsetOf(model)});
            }
        }
    }
}

} // namespace

Viewport::Viewport(EditorContext& context, Pane& pane, WireBuffer& wires)
    : SceneView(context), m_context(context), m_pane(pane), m_wires(wires), m_navigation(context, pane) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(160, 100);
    setAccessibleName(nameOfPane(pane.kind));
    pane.widget = this;
    if (!pane.axis()) {
        context.view.widget = this;
    }
    m_connections.push_back(context.view.redraw.connect([this] { update(); }));
    m_connections.push_back(context.editing.scopeChanged.connect([this] { m_hiddenOf.reset(); }));
    m_connections.push_back(m_navigation.menuWanted.connect([this](const QMouseEvent& click) { showMenu(click); }));
    m_connections.push_back(context.stateChanged.connect([this] {
        if (std::exchange(m_mode, m_context.mode()) != m_context.mode() || !hasFreeCamera(m_context)) {
            m_navigation.release();
        }
    }));
}

bool Viewport::event(QEvent* event) {
    followPointer(*event);
    if (event->type() == QEvent::DragLeave) {
        offerDrop(m_context, nullptr, std::nullopt);
    }
    const bool dropping =
        event->type() == QEvent::DragEnter || event->type() == QEvent::DragMove || event->type() == QEvent::Drop;
    if (dropping ? takeDrop(static_cast<QDropEvent&>(*event)) : isForMode(*event) && takeInput(*event)) {
        event->accept();
        return true;
    }
    return SceneView::event(event);
}

bool Viewport::takeInput(QEvent& event) {
    if (event.isPointerEvent()) {
        m_context.view.current = m_pane.kind;
    }
    const Mode* mode = m_context.mode();
    const bool listens = mode != nullptr && mode->handle && (mode->everyPane || !m_pane.axis());
    if (listens && !m_context.editing.drag && mode->handle(event)) {
        return true;
    }
    return hasFreeCamera(m_context) && m_navigation.handle(event);
}

void Viewport::followPointer(const QEvent& event) {
    std::optional<PanePointer>& hover = m_context.editing.hover;
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(&event)) {
        const bool free = mouse->buttons() == Qt::NoButton && rect().contains(mouse->pos());
        hover = free ? std::optional(PanePointer{&m_pane, mouse->position(), mouse->modifiers()}) : std::nullopt;
        // The keys go to the pane under the mouse, unless they are wanted for typing or in a list.
        const QWidget* focused = QApplication::focusWidget();
        if (free &&
            (dynamic_cast<const Viewport*>(focused) != nullptr || dynamic_cast<const TileView*>(focused) != nullptr)) {
            setFocus();
        }
    } else if (hover && (event.type() == QEvent::KeyPress || event.type() == QEvent::KeyRelease)) {
        hover->modifiers = static_cast<const QKeyEvent&>(event).modifiers();
    } else if (hover && hover->pane == &m_pane && event.type() == QEvent::Leave && !m_menu) {
        hover.reset();
    } else {
        return;
    }
    m_context.editing.hoverChanged();
}

bool Viewport::takeDrop(QDropEvent& event) {
    const PanePointer pointer{&m_pane, event.position(), event.modifiers()};
    bool taken = event.type() == QEvent::Drop ? dropInPane(m_context, *event.mimeData(), pointer)
                                              : offerDrop(m_context, event.mimeData(), pointer) != nullptr;
    if (event.type() == QEvent::DragEnter) {
        // What is refused at the pane's edge may be taken further in.
        taken = std::ranges::any_of(m_context.dropHandlers.items(), [&](const auto& handler) {
            return event.mimeData()->hasFormat(handler->mimeType);
        });
    }
    if (taken) {
        event.setDropAction(Qt::CopyAction);
    } else {
        event.ignore();
    }
    return taken;
}

void Viewport::showMenu(const QMouseEvent& click) {
    if (m_context.inGameView()) {
        return;
    }
    // While it is open the hover stays at the click, which is where its commands paste and place.
    QMenu* menu = newPaneMenu(m_context, {&m_pane, click.position(), click.modifiers()});
    m_menu = menu;
    menu->popup(click.globalPosition().toPoint());
}

void Viewport::compose(Frame& frame, Scene& scene) {
    View& view = m_context.view;
    const Editing& editing = m_context.editing;
    if (m_pane.axis()) {
        frame.camera = m_pane.camera;
        frame.shading = Shading::Hidden;
        drawPaneGrid(m_pane, editing.options().grid, scene);
    } else {
        composeLevel(frame);
    }
    if (!m_context.inGameView()) {
        frame.surfaceGrid = view.options().surfaceGrid || editing.drag ? editing.options().grid : 0;
        if (m_pane.axis() || view.options().brushEdges) {
            m_wires.update(editing.index(), editing.scope());
            frame.wires = &m_wires;
        }
    }
    const PaneKind underMouse = std::exchange(view.current, m_pane.kind);
    view.labels.clear();
    for (const auto& overlay : m_context.overlays.items()) {
        if (overlay->draw) {
            overlay->draw(scene);
        }
    }
    if (editing.drag) {
        editing.drag->draw(scene);
    }
    if (editing.dropPreview) {
        scene.append(*editing.dropPreview);
    }
    view.current = underMouse;
    if (m_pane.axis()) {
        scene.models.clear();
    }
}

void Viewport::dropHidden(const Build& build, FaceSet& faces) {
    if (std::exchange(m_hiddenOf, build.mesh) != build.mesh) {
        m_hiddenFaces.clear();
        // Layers hide by their keys, which are in the build's own level.
        bool anyHidden = !m_context.editing.scope().hidden.empty();
        build.level.entities.forEach(
            [&](EntityId, const Entity& entity) { anyHidden = anyHidden || entity.get(kLayerHidden) == "1"; });
        for (std::uint32_t face = 0; anyHidden && face < faces.size(); ++face) {
            if (m_context.editing.scope().hides(build.level, {.brush = build.geometry->faces[face].brush})) {
                m_hiddenFaces.push_back(face);
            }
        }
    }
    for (const std::uint32_t face : m_hiddenFaces) {
        faces[face] = 0;
    }
}

void Viewport::composeLevel(Frame& frame) {
    View& view = m_context.view;
    const ViewMode* mode = m_context.viewMode();
    const bool moving = view.options().realtime || m_context.inGameView();
    frame.camera = view.camera();
    frame.textures = m_context.workspace.textures();
    frame.shading = mode != nullptr ? mode->shading : Shading::Lit;
    frame.seconds = moving ? std::optional(view.seconds) : std::nullopt;
    frame.brighten = view.options().brighten;
    frame.showTriggers = !m_context.inGameView();
    FaceCounts counts;
    if (const auto& build = m_context.builds.current()) {
        frame.level = build->mesh;
        frame.lightmaps = build->lightmaps;
        counts = cull(*build, frame);
        if (m_context.world != nullptr && !frame.drawn.empty()) {
            followMachines(m_context.world->level(), *build->geometry, frame);
        }
    }
    if (counts != std::exchange(view.counts, counts)) {
        countsChanged();
    }
}

void Viewport::paintOver(QPainter& painter) {
    m_context.view.drawCalls = drawCalls();
    paintCameraMark(m_context.view.camera(), m_pane, painter);
    painter.save();
    paintPaneLabels(m_context.view, m_pane, painter);
    painter.restore();
    for (const auto& overlay : m_context.overlays.items()) {
        if (overlay->paint && !m_pane.axis()) {
            painter.save();
            overlay->paint(painter);
            painter.restore();
        }
    }
}

FaceCounts Viewport::cull(const Build& build, Frame& frame) {
    const ViewOptions& options = m_context.view.options();
    FaceCounts counts{.total = build.mesh->faces.size()};
    if (frame.shading == Shading::Hidden) {
        return counts;
    }
    frame.drawn.assign(counts.total, 1);
    // A wireframe is for seeing through walls.
    const bool usesPvs = options.frozenEye || (options.culling && frame.shading != Shading::Wireframe);
    const Vec3 eye = options.frozenEye.value_or(frame.camera.position);
    if (usesPvs && build.visibility && !build.visibility->empty() && build.geometry->leafAt(eye).cluster >= 0) {
        frame.drawn = pvsFrom(build, eye);
        counts.inPvs = countOf(frame.drawn);
        if (options.frozenEye) {
            std::ranges::transform(frame.drawn, std::back_inserter(frame.ghosts), std::logical_not());
        }
    }
    if (options.culling) {
        const Frustum frustum = frame.camera.frustum(frame.size);
        for (FaceSet* faces : {&frame.drawn, &frame.ghosts}) {
            *faces = facesInFrustum(*build.mesh, std::move(*faces), frustum);
        }
    }
    if (!m_context.inGameView()) {
        dropHidden(build, frame.drawn);
    }
    counts.drawn = countOf(frame.drawn);
    return counts;
}

const FaceSet& Viewport::pvsFrom(const Build& build, const Vec3& eye) {
    if (const std::pair source(build.visibility, build.geometry->leafAt(eye).cluster); source != m_pvsSource) {
        m_pvsSource = source;
        m_pvs = facesInPvs(*build.geometry, *build.visibility, eye);
    }
    return m_pvs;
}

} // namespace trichord
