#include "editor/api/editor_context.h"
#include "editor/api/write_bsp.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/compile/build_panel.h"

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
    const StageSeconds& took = build.seconds;
    std::string verdict(verdictName(build.geometry->verdict));
    std::ranges::replace(verdict, '-', ' ');
    return fmt::format("{}, {} faces, {:.2f} s", verdict, build.geometry->faces.size(),
                       took.faces + took.draftLight + took.clipHulls + took.vis + took.light);
}

/// A level that is only begun is not a broken one.
const char* colourOf(Verdict verdict) {
    if (verdict == Verdict::Sealed) {
        return "#7ccf5a";
    }
    return verdict == Verdict::Leak ? "#ef5f56" : "#f0c24d";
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
        context.builds.settings = savedBuildSettings();
        keep(context.workspace.opened.connect([this] {
            m_context->builds.clear();
            compile();
        }));
        keep(context.workspace.levelChanged.connect([this] { compile(); }));
        keep(context.builds.currentChanged.connect([this] { reportBuild(); }));
        for (BackgroundJob* job : {&context.builds.job, &context.builds.writing}) {
            keep(job->failed.connect([&context](const std::string& reason) {
                context.log.add("Build", Severity::Error, "the compiler stopped: " + reason);
            }));
        }
        keep(context.overlays.add({.id = "leak", .draw = [&context](Scene& scene) { drawLeakTrail(context, scene); }}));
        keep(
            context.docks.add({.id = "build", .area = DockArea::StatusBar, .create = [this] { return makeStatus(); }}));
        keep(context.docks.add({.id = "build_panel", .title = "Build", .behind = "outliner", .create = [this] {
                                    return makeBuildPanel(*m_context, [this] { compile(); });
                                }}));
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
             .run = [this] { writeBsp(*m_context); },
             .update = needsLevel});
        add({.id = "build.cancel",
             .text = "Ca&ncel",
             .help = "Stop compiling, and keep the last build",
             .run = [this] { cancel(); },
             .update = [this](QAction& action) { action.setEnabled(busyJob() != nullptr); }});
    }

    void compile() {
        if (!m_context->workspace.level().entities.empty()) {
            m_context->builds.compile(m_context->workspace.level(), m_context->workspace.textures());
        }
    }

    void cancel() {
        m_context->builds.writing.cancel();
        m_context->builds.job.cancel();
        m_context->log.add("Build", Severity::Info, "Cancelled");
    }

    void reportBuild() {
        const auto& build = m_context->builds.current();
        m_context->log.clear("Build");
        if (build) {
            m_context->log.add("Build", build->diagnostics);
        }
        if (build && build->stage == BuildStage::Finished) {
            m_context->log.add("Build", Severity::Info, summary(*build));
        }
    }

    [[nodiscard]] const BackgroundJob* busyJob() const {
        const Builds& builds = m_context->builds;
        if (builds.writing.busy()) {
            return &builds.writing;
        }
        return builds.job.busy() ? &builds.job : nullptr;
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
        m_label->setMinimumHeight(18);
        // Stages pass faster than the status bar is laid out again.
        m_label->setMinimumWidth(30 * m_label->fontMetrics().averageCharWidth());
        m_label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_cancel->setToolTip("Cancel the compile");
        QObject::connect(m_cancel, &QToolButton::clicked, m_cancel, [this] { cancel(); });
        auto* status = new QWidget;
        auto* layout = new QHBoxLayout(status);
        layout->setContentsMargins({});
        layout->addWidget(m_label);
        layout->addWidget(m_bar);
        layout->addWidget(m_cancel);
        showStatus();
        return status;
    }

    void showStatus() {
        const BackgroundJob* job = busyJob();
        m_bar->setVisible(job != nullptr);
        m_cancel->setVisible(job != nullptr);
        const auto& build = m_context->builds.current();
        if (job != nullptr) {
            m_label->setText((job->stage().empty() ? "Compiling" : toQString(job->stage())) + "…");
            m_bar->setValue(static_cast<int>(job->fraction() * m_bar->maximum()));
        } else if (build) {
            const bool current = build->isOf(m_context->workspace.level()) && build->stage == BuildStage::Finished;
            const char* colour = current ? colourOf(build->geometry->verdict) : "#ef5f56";
            m_label->setText(QString("<span style='color:%1'>●</span> %2")
                                 .arg(colour, current ? toQString(summary(*build)) : "build is out of date"));
        } else {
            m_label->clear();
        }
    }

    EditorContext* m_context = nullptr;
    QLabel* m_label = nullptr;
    QProgressBar* m_bar = nullptr;
    QToolButton* m_cancel = nullptr;
};

} // namespace

PluginSource compilePlugin() {
    return linkedPlugin<CompilePlugin>({"compile", TRICHORD_VERSION});
}

} // namespace trichord
