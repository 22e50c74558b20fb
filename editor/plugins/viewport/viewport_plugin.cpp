#include "core/sim/draw_list.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "editor/render/renderer.h"

#include <QEvent>
#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QPainter>

namespace trichord {
namespace {

bool isForMode(const QEvent& event) {
    return event.isInputEvent() || event.type() == QEvent::FocusOut;
}

/// Draws the current build and the overlays, and hands its input to the active mode.
class Viewport : public QOpenGLWidget {
public:
    explicit Viewport(EditorContext& context)
        : m_context(context), m_redraw(context.view.redraw.connect([this] { update(); })) {
        setFocusPolicy(Qt::StrongFocus);
        setMouseTracking(true);
        setMinimumSize(320, 200);
        setContextMenuPolicy(Qt::PreventContextMenu);
        context.view.widget = this;
    }
    ~Viewport() override {
        disconnect(m_contextLost);
        releaseRenderer();
    }

protected:
    bool event(QEvent* event) override {
        const Mode* mode = m_context.mode();
        if (isForMode(*event) && mode != nullptr && mode->handle && mode->handle(*event)) {
            event->accept();
            return true;
        }
        return QOpenGLWidget::event(event);
    }

    void initializeGL() override {
        m_renderer = std::make_unique<Renderer>();
        m_contextLost = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { releaseRenderer(); });
    }

    void paintGL() override {
        Scene scene;
        for (const auto& overlay : m_context.overlays.items()) {
            if (overlay->draw) {
                overlay->draw(scene);
            }
        }
        const auto& build = m_context.builds.current();
        m_renderer->draw({.camera = m_context.view.camera(),
                          .size = m_context.view.size(),
                          .pixelRatio = devicePixelRatioF(),
                          .level = build ? build->mesh : nullptr,
                          .textures = m_context.workspace.textures(),
                          .showTriggers = !m_context.inGameView()},
                         scene);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const auto& overlay : m_context.overlays.items()) {
            if (overlay->paint) {
                painter.save();
                overlay->paint(painter);
                painter.restore();
            }
        }
    }

private:
    void releaseRenderer() {
        makeCurrent();
        m_renderer.reset();
        doneCurrent();
    }

    EditorContext& m_context;
    Registration m_redraw;
    QMetaObject::Connection m_contextLost;
    std::unique_ptr<Renderer> m_renderer;
};

/// At the player's start, or else with the whole level in view.
Camera openingCamera(const Workspace& workspace) {
    constexpr double kEyeHeight = 22;
    const Marker* start = nullptr;
    for (const Marker& marker : workspace.markers()) {
        if (marker.kind == MarkerKind::Start &&
            (start == nullptr || workspace.level().entities.find(marker.entity)->classname() == "info_player_start")) {
            start = &marker;
        }
    }
    if (start != nullptr) {
        return Camera::at(start->origin + Vec3(0, 0, kEyeHeight), start->yaw, 0);
    }
    Box bounds;
    workspace.level().brushes.forEach([&](BrushId, const Brush& brush) { bounds.add(brushBounds(brush)); });
    Camera camera = Camera::at(Vec3(0), 45, -30);
    camera.frame(bounds);
    return camera;
}

class ViewportPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "viewport", .area = DockArea::Centre, .create = [&context] { return new Viewport(context); }}));
        keep(context.workspace.opened.connect([&context] {
            context.activateMode();
            context.view.setCamera(openingCamera(context.workspace));
        }));
        keep(
            context.overlays.add({.id = "markers", .draw = [&context](Scene& scene) { drawMarkers(context, scene); }}));
        keep(context.overlays.add(
            {.id = "empty", .paint = [&context](QPainter& painter) { paintEmptyState(context, painter); }}));
        return {};
    }

private:
    static void drawMarkers(const EditorContext& context, Scene& scene) {
        if (context.inGameView()) {
            return;
        }
        const Camera& camera = context.view.camera();
        DrawList list;
        for (const Marker& marker : context.workspace.markers()) {
            if (camera.sees(marker.bounds(), context.view.size()) && !marker.crowds(camera.position)) {
                drawMarker(list, marker);
            }
        }
        scene.append(list);
    }

    static void paintEmptyState(const EditorContext& context, QPainter& painter) {
        if (context.inGameView() || (context.builds.current() && !context.builds.compiled()->faces.empty())) {
            return;
        }
        QString message = "This level has not been compiled. Press Compile.";
        if (context.workspace.level().brushes.empty()) {
            message = "No level to show. Open a project or a .map from the File menu.";
        } else if (context.builds.job.busy()) {
            message = "Compiling…";
        } else if (context.builds.current()) {
            message = "This level has no visible faces. See the log.";
        }
        painter.setPen(QColor(0x9aa2ae));
        painter.drawText(context.view.widget->rect(), Qt::AlignCenter, message);
    }
};

} // namespace

PluginSource viewportPlugin() {
    return linkedPlugin<ViewportPlugin>({"viewport", TRICHORD_VERSION});
}

} // namespace trichord
