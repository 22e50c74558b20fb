#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/inspect/inspections.h"

#include <QPainter>

namespace trichord {
namespace {

constexpr std::size_t kMostLegendKeys = 16;
/// More would be a tangle.
constexpr std::size_t kMostLightsShown = 16;

struct Inspector {
    ViewMode mode;
    /// The first stage that has what it shows.
    BuildStage needs;
    Inspection (*inspect)(const Build&);
};

std::vector<Inspector> inspectors() {
    const auto mode = [](const char* id, const char* text, Shading shading, const char* help, Qt::Key key) {
        return ViewMode{id, text, shading, 31, {Qt::ALT | key}, help};
    };
    return {{mode("leafs", "L&eafs", Shading::Hidden, "The BSP tree's leafs, each in its own colour", Qt::Key_7),
             BuildStage::Faces, inspectLeafs},
            {mode("portals", "&Portals", Shading::Unlit, "The openings that visibility is traced through", Qt::Key_8),
             BuildStage::Faces, inspectPortals},
            {mode("zones", "&Zones", Shading::Hidden, "The rooms that the simulation uses", Qt::Key_9),
             BuildStage::Faces, inspectZones},
            {mode("hull1", "Clip Hull &1", Shading::Hidden, "What stops a Quake player", Qt::Key_0),
             BuildStage::ClipHulls, [](const Build& build) { return inspectHull(build, 1); }},
            {mode("hull2", "Clip Hull &2", Shading::Hidden, "What stops a large Quake monster", Qt::Key_Minus),
             BuildStage::ClipHulls, [](const Build& build) { return inspectHull(build, 2); }}};
}

void paintLegend(QPainter& painter, const QRect& area, const std::vector<Inspection::Key>& lines) {
    constexpr int kPadding = 8;
    const QFontMetrics metrics = painter.fontMetrics();
    const int height = metrics.height() + 2;
    const auto indentOf = [&](const Inspection::Key& line) { return line.colour.alpha > 0 ? height : 0; };
    int width = 0;
    for (const Inspection::Key& line : lines) {
        width = std::max(width, indentOf(line) + metrics.horizontalAdvance(line.meaning));
    }
    QRect plate(0, 0, width + 2 * kPadding, static_cast<int>(lines.size()) * height + kPadding);
    plate.moveTopRight(area.topRight());
    painter.fillRect(plate, QColor(12, 14, 18, 200));
    painter.setPen(QColor(0xe6eaf0));
    QRect row(plate.left() + kPadding, plate.top() + kPadding / 2, width + kPadding, height);
    for (const Inspection::Key& line : lines) {
        const Rgba colour = line.colour;
        painter.fillRect(row.left(), row.top() + 3, height - 6, height - 6,
                         QColor(colour.red, colour.green, colour.blue, colour.alpha));
        painter.drawText(row.adjusted(indentOf(line), 0, 0, 0), Qt::AlignVCenter, line.meaning);
        row.translate(0, height);
    }
}

/// Views of the compiler's structures, and of the selected lights' reach.
class InspectPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        for (const Inspector& inspector : m_inspectors) {
            keep(context.viewModes.add(inspector.mode));
        }
        for (Signal<>* signal : {&context.view.optionsChanged, &context.builds.currentChanged}) {
            keep(signal->connect([this] { follow(); }));
        }
        keep(context.overlays.add({.id = "inspection",
                                   .draw = [this](Scene& scene) { draw(scene); },
                                   .paint = [this](QPainter& painter) { paint(painter); }}));

        for (Signal<>* signal : {&context.workspace.selectionChanged, &context.workspace.levelChanged}) {
            keep(signal->connect([this] { followLights(); }));
        }
        keep(context.overlays.add({.id = "light_reach", .draw = [this](Scene& scene) {
                                       if (!m_context->inGameView()) {
                                           scene.append(m_lights);
                                       }
                                   }}));
        return {};
    }

private:
    /// Within one view, the last picture stays until the next is ready.
    void follow() {
        const auto found = std::ranges::find(m_inspectors, m_context->view.options().mode,
                                             [](const Inspector& inspector) { return inspector.mode.id; });
        const Inspector* inspector = found != m_inspectors.end() ? &*found : nullptr;
        const std::shared_ptr<const Build> build = m_context->builds.current();
        if (std::exchange(m_inspector, inspector) != inspector || !build) {
            m_job.cancel();
            m_shown.reset();
            m_inspected.reset();
        }
        // Every stage of a build shares its collision, which so stands for the build.
        if (inspector == nullptr || !build || build->stage < inspector->needs ||
            std::exchange(m_inspected, build->collision) == build->collision) {
            return;
        }
        m_job.start([this, build, inspect = inspector->inspect](const Progress&) -> std::function<void()> {
            return [this, made = std::make_shared<const Inspection>(inspect(*build))] {
                m_shown = made;
                m_context->view.redraw();
            };
        });
    }

    void draw(Scene& scene) const {
        if (!m_shown) {
            return;
        }
        scene.retained.emplace_back(m_shown, &m_shown->scene);
        if (m_inspector->inspect == inspectPortals) {
            drawPortalsAround(*m_context->builds.compiled(), m_context->view.camera().position, scene);
        }
    }

    void paint(QPainter& painter) const {
        constexpr int kMargin = 12;
        constexpr Rgba kNoSwatch{0, 0, 0, 0};
        const std::shared_ptr<const Build>& build = m_context->builds.current();
        if (m_inspector == nullptr || !build || m_context->inGameView()) {
            return;
        }
        std::vector<Inspection::Key> lines{{kNoSwatch, m_shown ? m_shown->title : "Waiting for the build…"}};
        if (m_shown) {
            const std::size_t keys = m_shown->legend.size();
            std::copy_n(m_shown->legend.begin(), std::min(keys, kMostLegendKeys), std::back_inserter(lines));
            if (keys > kMostLegendKeys) {
                lines.push_back({kNoSwatch, QString("and %1 more").arg(keys - kMostLegendKeys)});
            }
            lines.push_back(
                {kNoSwatch, "The camera is in " + describePlace(*build, m_context->view.camera().position)});
        }
        paintLegend(painter, m_context->view.widget->rect().adjusted(kMargin, kMargin, -kMargin, -kMargin), lines);
    }

    void followLights() {
        m_lights = {};
        std::size_t shown = 0;
        for (const EntityId entity : m_context->workspace.selection().entities) {
            if (const auto reach = lightReach(m_context->workspace.level(), entity)) {
                drawLightReach(*reach, m_lights);
                if (++shown == kMostLightsShown) {
                    break;
                }
            }
        }
    }

    EditorContext* m_context = nullptr;
    const std::vector<Inspector> m_inspectors = inspectors();
    const Inspector* m_inspector = nullptr;
    std::shared_ptr<const CollisionLevel> m_inspected;
    std::shared_ptr<const Inspection> m_shown;
    Scene m_lights;
    BackgroundJob m_job;
};

} // namespace

PluginSource inspectPlugin() {
    return linkedPlugin<InspectPlugin>({"inspect", TRICHORD_VERSION, kPluginApiVersion, {"viewport"}});
}

} // namespace trichord
