#include "core/terrain/terrain.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/viewport/pane_grid.h"
#include "editor/plugins/viewport/view_bar.h"

#include <QAction>
#include <QGridLayout>
#include <QPainter>

namespace trichord {
namespace {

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
    const std::shared_ptr<const Terrain>& terrain = workspace.terrain();
    if (terrain && bounds.empty()) {
        for (const TerrainPatch& patch : terrain->patches()) {
            bounds.add(patch.bounds());
        }
    }
    Camera camera = Camera::at(Vec3(0), 45, -30);
    // In a new level, the first brushes will go near the origin.
    camera.frame(bounds.empty() ? Box{Vec3(-512), Vec3(512)} : bounds);
    if (terrain && terrain->isUnderground(camera.position)) {
        camera.position.z = terrain->heightAt(camera.position) + kEyeHeight;
    }
    return camera;
}

QWidget* makeViewport(EditorContext& context) {
    auto* frame = new QWidget;
    auto* layout = new QGridLayout(frame);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto* panes = new PaneGrid(context);
    layout->addWidget(new ViewBar(context, panes->perspective().countsChanged), 0, 0);
    layout->addWidget(panes, 1, 0);
    layout->setRowStretch(1, 1);
    // Over the panes, so that the level keeps its place under the mouse when the tool changes.
    layout->addWidget(new ToolOptionsBar(context), 1, 0, Qt::AlignTop | Qt::AlignLeft);
    return frame;
}

class ViewportPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        addViewModes(context);
        addSwitches(context);
        for (Action& action : gridAndBookmarkActions(context)) {
            keep(context.actions.add(std::move(action)));
        }
        keep(context.docks.add(
            {.id = "viewport", .area = DockArea::Centre, .create = [&context] { return makeViewport(context); }}));
        keep(context.workspace.opened.connect([&context] {
            context.activateMode();
            context.view.setCamera(openingCamera(context.workspace));
            ViewOptions options = context.view.options();
            options.frozenEye.reset();
            context.view.setOptions(options);
        }));
        keep(context.stateChanged.connect([this, &context] { followRealtime(context); }));
        keep(context.overlays.add(
            {.id = "frozen", .draw = [&context](Scene& scene) { drawFrozenEye(context, scene); }}));
        keep(context.overlays.add(
            {.id = "empty", .paint = [&context](QPainter& painter) { paintEmptyState(context, painter); }}));
        return {};
    }

private:
    void addViewModes(EditorContext& context) {
        keep(context.viewModes.itemAdded.connect([this, &context](const ViewMode& mode) {
            m_modeActions[&mode] =
                context.actions.add({.id = "view." + mode.id,
                                     .text = mode.text,
                                     .menu = "&View",
                                     .section = mode.section,
                                     .shortcuts = mode.shortcuts,
                                     .help = mode.help,
                                     .run = [&context, &mode] { chooseViewMode(context.view, mode); },
                                     .update =
                                         [&context, &mode](QAction& action) {
                                             action.setCheckable(true);
                                             action.setChecked(context.viewMode() == &mode);
                                         }});
        }));
        keep(context.viewModes.itemRemoved.connect([this, &context](const ViewMode& mode) {
            m_modeActions.erase(&mode);
            context.view.optionsChanged();
        }));
        const auto add = [&](const char* id, const char* text, Shading shading, Qt::Key digit, const char* help) {
            keep(context.viewModes.add({id, text, shading, 30, {Qt::ALT | digit}, help}));
        };
        add("lit", "&Lit", Shading::Lit, Qt::Key_4, "Textures and lightmaps, as an engine draws them");
        add("unlit", "&Unlit", Shading::Unlit, Qt::Key_3, "Textures, evenly lit");
        add("wireframe", "&Wireframe", Shading::Wireframe, Qt::Key_2, "The edges of the compiled faces");
        add("light", "Li&ghting Only", Shading::LightOnly, Qt::Key_6, "Lightmaps on plain grey");
    }

    void addSwitches(EditorContext& context) {
        View& view = context.view;
        for (const ViewSwitch& option : viewSwitches()) {
            keep(context.actions.add({.id = option.id,
                                      .text = option.text,
                                      .menu = "&View",
                                      .section = 38,
                                      .shortcuts = {option.shortcut},
                                      .help = option.help,
                                      .run = [&view, option] { option.toggle(view); },
                                      .update =
                                          [&view, option](QAction& action) {
                                              action.setCheckable(true);
                                              action.setChecked(option.isOn(view.options()));
                                          }}));
        }
    }

    /// Otherwise the viewport draws only when something changes.
    void followRealtime(EditorContext& context) {
        if (!context.view.options().realtime || context.inGameView()) {
            m_realtime.reset();
        } else if (!m_realtime) {
            m_realtime = context.clock.subscribe([&view = context.view](double seconds) {
                view.seconds += seconds;
                view.redraw();
            });
        }
    }

    static void drawFrozenEye(const EditorContext& context, Scene& scene) {
        constexpr double kRadius = 20;
        const std::optional<Vec3>& eye = context.view.options().frozenEye;
        if (eye && glm::distance(*eye, context.view.camera().position) > 2 * kRadius) {
            for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
                const Pen pen{{90, 230, 255}, 2.5F, true};
                scene.circle(*eye, axis, kRadius, pen);
                scene.line(*eye - axis * (3 * kRadius), *eye + axis * (3 * kRadius), pen);
            }
        }
    }

    static void paintEmptyState(const EditorContext& context, QPainter& painter) {
        if (context.inGameView() || context.workspace.terrain() ||
            (context.builds.current() && !context.builds.compiled()->faces.empty())) {
            return;
        }
        QString message = "This level has not been compiled. Press Compile.";
        if (context.workspace.level().entities.empty()) {
            message = "No level to show. Open a project or a .map from the File menu.";
        } else if (context.workspace.level().brushes.empty()) {
            message = "This level has no brushes yet.\nChoose the Draw tool (B), and drag out the first.";
        } else if (context.builds.job.busy()) {
            message = "Compiling…";
        } else if (context.builds.current()) {
            message = "This level has no visible faces. See the log.";
        }
        painter.setPen(QColor(0x9aa2ae));
        painter.drawText(context.view.widget->rect(), Qt::AlignCenter, message);
    }

    std::map<const ViewMode*, Registration> m_modeActions;
    Registration m_realtime;
};

} // namespace

PluginSource viewportPlugin() {
    return linkedPlugin<ViewportPlugin>({"viewport", TRICHORD_VERSION});
}

} // namespace trichord
