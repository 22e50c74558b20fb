#include "core/compile/compile.h"
#include "core/compile/vis/visibility.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "importers/bsp/compiled_files.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <fmt/format.h>

namespace trichord {
namespace {

constexpr Rgba kLeakColour{255, 48, 48};

std::string summary(const Build& build) {
    return fmt::format("{}, {} faces, {:.2f} s", verdictName(build.compiled->verdict), build.compiled->faces.size(),
                       build.seconds);
}

void drawLeakTrail(const EditorContext& context, Scene& scene) {
    const CompiledLevel* level = context.builds.compiled();
    if (level == nullptr || level->leakTrail.empty() || context.inGameView()) {
        return;
    }
    for (std::size_t point = 1; point < level->leakTrail.size(); ++point) {
        scene.line(level->leakTrail[point - 1], level->leakTrail[point], {kLeakColour, 4, true});
    }
}

class CompilePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        keep(context.workspace.opened.connect([this] {
            m_context->builds.clear();
            compile();
        }));
        keep(context.workspace.levelChanged.connect([this] { compile(); }));
        keep(context.builds.currentChanged.connect([this] { reportBuild(); }));
        keep(m_export.changed.connect([&context] { context.stateChanged(); }));
        for (BackgroundJob* job : {&context.builds.job, &m_export}) {
            keep(job->failed.connect([&context](const std::string& reason) {
                context.log.add("Build", Severity::Error, "the compiler stopped: " + reason);
            }));
        }
        keep(context.overlays.add({.id = "leak", .draw = [&context](Scene& scene) { drawLeakTrail(context, scene); }}));
        keep(
            context.docks.add({.id = "build", .area = DockArea::StatusBar, .create = [this] { return makeStatus(); }}));
        keep(context.stateChanged.connect([this] { showStatus(); }));
        addActions();
        return {};
    }

private:
    void addActions() {
        const auto add = [this](Action action) {
            action.menu = "&Build";
            action.section = 40;
            keep(m_context->actions.add(std::move(action)));
        };
        const auto needsLevel = [this](QAction& action) {
            action.setEnabled(!m_context->workspace.level().file.empty());
        };
        add({.id = "build.compile",
             .text = "&Compile",
             .icon = ":/icons/compile.svg",
             .shortcuts = {Qt::CTRL | Qt::Key_B},
             .help = "Compile the level now. It also compiles by itself after each edit",
             .run = [this] { compile(); },
             .update = needsLevel});
        add({.id = "build.write",
             .text = "&Write BSP",
             .icon = ":/icons/export.svg",
             .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_B},
             .help = "Compile for a Quake engine, to a .bsp beside the level",
             .run = [this] { writeBsp(); },
             .update = needsLevel});
        add({.id = "build.cancel",
             .text = "Ca&ncel",
             .help = "Stop compiling, and keep the last build",
             .run = [this] { cancel(); },
             .update = [this](QAction& action) { action.setEnabled(busyJob() != nullptr); }});
    }

    void compile() {
        if (!m_context->workspace.level().entities.empty()) {
            m_context->builds.compile(m_context->workspace.level());
        }
    }

    void cancel() {
        m_export.cancel();
        m_context->builds.job.cancel();
        m_context->log.add("Build", Severity::Info, "Cancelled");
    }

    void reportBuild() {
        m_context->log.clear("Build");
        if (const auto& build = m_context->builds.current()) {
            m_context->log.add("Build", build->compiled->diagnostics);
            m_context->log.add("Build", Severity::Info, summary(*build));
        }
    }

    void writeBsp() {
        const Workspace& workspace = m_context->workspace;
        m_export.start([&log = m_context->log, level = workspace.level(),
                        textures = workspace.textures()](const Progress& progress) -> std::function<void()> {
            const std::optional<CompiledLevel> compiled = compileLevel(level, {}, progress);
            const std::optional<Visibility> visibility =
                compiled ? computeVisibility(*compiled, {VisQuality::Full}, progress) : std::nullopt;
            if (!visibility || progress.cancelled()) {
                return nullptr;
            }
            const std::filesystem::path path = std::filesystem::path(level.file).replace_extension(".bsp");
            Diagnostics messages;
            if (compiled->verdict == Verdict::NoBrushes) {
                messages.push_back({Severity::Error, "the level has no brushes, so there is no BSP to write"});
            } else if (const auto written = writeCompiledFiles(path, *compiled, *textures,
                                                               {false, level.encoding, &*visibility}, messages)) {
                messages.push_back(
                    {Severity::Info, fmt::format("Wrote {} ({})", path.string(), verdictName(compiled->verdict))});
            } else {
                messages.push_back(written.error());
            }
            return [&log, messages] { log.add("File", messages); };
        });
    }

    [[nodiscard]] const BackgroundJob* busyJob() const {
        if (m_export.busy()) {
            return &m_export;
        }
        return m_context->builds.job.busy() ? &m_context->builds.job : nullptr;
    }

    QWidget* makeStatus() {
        m_label = new QLabel;
        m_bar = new QProgressBar;
        m_bar->setTextVisible(false);
        m_bar->setFixedWidth(140);
        m_cancel = new QToolButton;
        m_cancel->setIcon(QIcon(":/icons/cancel.svg"));
        m_cancel->setIconSize({12, 12});
        m_cancel->setStyleSheet("padding: 0");
        m_cancel->setFixedSize(16, 16);
        // The status bar must not change height when the button comes and goes.
        m_label->setMinimumHeight(16);
        m_cancel->setToolTip("Cancel the compile");
        QObject::connect(m_cancel, &QToolButton::clicked, m_cancel, [this] { cancel(); });
        auto* status = new QWidget;
        auto* layout = new QHBoxLayout(status);
        layout->setContentsMargins({});
        layout->addWidget(m_label);
        layout->addWidget(m_bar);
        layout->addWidget(m_cancel);
        return status;
    }

    void showStatus() {
        const BackgroundJob* job = busyJob();
        m_bar->setVisible(job != nullptr);
        m_cancel->setVisible(job != nullptr);
        const auto& build = m_context->builds.current();
        if (job != nullptr) {
            m_label->setText(("Compiling " + toQString(job->stage())).trimmed() + "…");
            m_bar->setValue(static_cast<int>(job->fraction() * m_bar->maximum()));
        } else if (build) {
            const Level& level = m_context->workspace.level();
            const bool current = level.brushes.sharesAllWith(build->level.brushes) &&
                                 level.entities.sharesAllWith(build->level.entities);
            const char* colour = build->compiled->verdict == Verdict::Sealed && current ? "#7ccf5a" : "#ef5f56";
            m_label->setText(QString("<span style='color:%1'>●</span> %2")
                                 .arg(colour, current ? toQString(summary(*build)) : "build is out of date"));
        } else {
            m_label->clear();
        }
    }

    EditorContext* m_context = nullptr;
    /// Apart from the viewport's builds, so that an edit does not cancel it.
    BackgroundJob m_export;
    QLabel* m_label = nullptr;
    QProgressBar* m_bar = nullptr;
    QToolButton* m_cancel = nullptr;
};

} // namespace

PluginSource compilePlugin() {
    return linkedPlugin<CompilePlugin>({"compile", TRICHORD_VERSION});
}

} // namespace trichord
