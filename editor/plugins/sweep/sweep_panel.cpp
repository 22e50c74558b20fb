#include "editor/plugins/sweep/sweep_panel.h"

#include "core/base/files.h"
#include "editor/api/event_display.h"
#include "editor/api/field_editing.h"
#include "editor/plugins/sweep/heat_map.h"
#include "editor/plugins/sweep/sweep_form.h"
#include "importers/scenario/sweep_files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace trichord {
namespace {

constexpr int kSweepFormWidth = 330;
constexpr int kProgressSteps = 1000;
/// A cell's later seeds are reached with the command line.
constexpr std::size_t kMostSeedsOffered = 500;

class SweepPanel : public QWidget {
public:
    SweepPanel(EditorContext& context, Sweeper& sweeper)
        : m_context(context), m_sweeper(sweeper), m_form(new SweepForm([&sweeper] { return sweeper.subject(); })) {
        auto* columns = new QHBoxLayout;
        columns->addWidget(makeSetUp());
        columns->addLayout(makeResults(), 1);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(columns, 1);
        layout->addWidget(m_note);
        m_note->hide();

        m_connections.push_back(sweeper.job.changed.connect([this] { showProgress(); }));
        m_connections.push_back(sweeper.resultChanged.connect([this] {
            m_map->setCurrentIndex({});
            showResult();
        }));
        m_connections.push_back(sweeper.failed.connect([this](const Diagnostic& fault) { refuse(fault); }));
        m_connections.push_back(context.workspace.changed.connect([this] {
            noteOldChoices();
            if (m_sweeper.isOutdated()) {
                tell("The project has changed since this sweep. Run it again.");
            }
        }));
        m_connections.push_back(debuggerOf(context).historyReplaced.connect([this] { noteOldChoices(); }));
        showResult();
        showProgress();
    }

protected:
    /// There are thousands of fields, so they are listed only while the panel is in view.
    void paintEvent(QPaintEvent* /*event*/) override {
        if (std::exchange(m_choicesAreOld, false)) {
            QTimer::singleShot(0, this, [this] { offerFields(); });
        }
    }

private:
    void noteOldChoices() {
        m_choicesAreOld = true;
        update();
    }

    void offerFields() {
        m_form->refreshChoices();
        if (const Replay* replay = debuggerOf(m_context).replay()) {
            for (const Event& event : replay->history().events()) {
                if (const auto cell = cellToTune(event, m_context.workspace.tables())) {
                    m_form->suggest(*cell);
                    break;
                }
            }
        }
    }

    QWidget* makeSetUp() {
        m_run->setObjectName("sweep.run");
        connect(m_run, &QPushButton::clicked, this, [this] { runOrCancel(); });
        m_progress->setRange(0, kProgressSteps);
        m_progress->setTextVisible(false);
        auto* running = new QHBoxLayout;
        running->addWidget(m_run);
        running->addWidget(m_progress, 1);
        running->addStretch();
        auto* content = new QWidget;
        auto* layout = new QVBoxLayout(content);
        layout->setContentsMargins(6, 3, 4, 2);
        layout->setSpacing(3);
        layout->addWidget(m_form);
        layout->addLayout(running);
        layout->addStretch();
        auto* area = new QScrollArea;
        area->setWidget(content);
        area->setWidgetResizable(true);
        area->setFrameShape(QFrame::NoFrame);
        area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        area->setFixedWidth(kSweepFormWidth);
        return area;
    }

    QLayout* makeResults() {
        m_metric->setObjectName("sweep.metric");
        for (const SweepMetricName& name : kSweepMetrics) {
            m_metric->addItem(toQString(name.label));
        }
        connect(m_metric, &QComboBox::currentIndexChanged, this, [this] { showResult(); });
        m_seed->setObjectName("sweep.seed");
        m_seed->setToolTip("Watch another of the chosen cell's runs");
        m_seed->setPlaceholderText("Runs");
        m_seed->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_seed->view()->setMinimumWidth(400);
        connect(m_seed, &QComboBox::activated, this, [this] { openRun(); });
        for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated}) {
            connect(m_map, signal, this, [this] { openRun(); });
        }
        connect(m_map, &QTableWidget::currentItemChanged, this, [this] { showCell(); });

        QHBoxLayout* bar = makePanelBar();
        bar->addWidget(m_metric);
        bar->addWidget(m_seed, 1);
        m_needResult << m_metric
                     << addPanelButton(*bar, "sweep.export", "export", "Export as CSV", [this] { exportCsv(); })
                     << addPanelButton(*bar, "sweep.forget", "cancel", "Put away the result, and its envelope",
                                       [this] { m_sweeper.forget(); });
        auto* layout = new QVBoxLayout;
        layout->addLayout(bar);
        layout->addWidget(m_map, 1);
        return layout;
    }

    void tell(const QString& text) {
        m_note->showHelp(text);
        m_note->setVisible(!text.isEmpty());
    }

    void refuse(const Diagnostic& fault) {
        m_note->showRefusal(fault);
        m_note->setText("Not done: " + toQString(describe(fault)).remove("error: "));
        m_note->show();
    }

    void runOrCancel() {
        tell({});
        if (m_sweeper.job.busy()) {
            m_sweeper.job.cancel();
        } else if (const Result<> started = m_sweeper.start(m_form->request()); !started) {
            refuse(started.error());
        }
    }

    void showProgress() {
        m_run->setText(m_sweeper.job.busy() ? "Cancel" : "Run");
        m_progress->setVisible(m_sweeper.job.busy());
        m_progress->setValue(static_cast<int>(m_sweeper.job.fraction() * kProgressSteps));
    }

    void showResult() {
        for (QWidget* widget : m_needResult) {
            widget->setEnabled(m_sweeper.result() != nullptr);
        }
        m_map->showResult(m_sweeper.result(), kSweepMetrics[m_metric->currentIndex()].metric);
        showCell();
    }

    void showCell() {
        const SweepResult* result = m_sweeper.result();
        const std::optional<std::size_t> index = result != nullptr ? m_map->currentCell() : std::nullopt;
        m_seed->clear();
        m_seed->setEnabled(index.has_value());
        if (!index) {
            tell({});
            return;
        }
        const SweepCell& cell = result->sweep.cells[*index];
        for (std::size_t seed = 0; seed < std::min(cell.runs.size(), kMostSeedsOffered); ++seed) {
            m_seed->addItem(QString("Seed %1: %2")
                                .arg(result->sweep.plan.scenario.seed + seed)
                                .arg(toQString(describe(cell.runs[seed]))));
        }
        m_seed->setCurrentIndex(0);
        tell(describeSweepCell(cell).join("  ·  "));
    }

    void openRun() {
        if (const std::optional<std::size_t> index = m_map->currentCell()) {
            m_sweeper.openRun(m_sweeper.result()->sweep.cells[*index].index,
                              static_cast<std::size_t>(m_seed->currentIndex()));
        }
    }

    void exportCsv() {
        // Made first, since the result may be replaced while the dialog is open.
        const std::string csv = formatSweepCsv(m_sweeper.result()->sweep.plan, m_sweeper.result()->sweep.cells);
        const auto folder = std::filesystem::path(m_context.workspace.level().file).parent_path();
        QFileDialog dialog(this, "Export Sweep", toQString((folder / (m_sweeper.result()->title + ".csv")).string()),
                           "CSV (*.csv)");
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("csv");
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
        const QString file = dialog.selectedFiles().front();
        const Result<> written = writeFileAtomically(file.toStdString(), csv);
        written ? tell("Saved " + file) : refuse(written.error());
    }

    EditorContext& m_context;
    Sweeper& m_sweeper;
    SweepForm* m_form;
    QPushButton* m_run = new QPushButton;
    QProgressBar* m_progress = new QProgressBar;
    QComboBox* m_metric = new QComboBox;
    QComboBox* m_seed = new QComboBox;
    HeatMap* m_map = new HeatMap;
    FieldNote* m_note = new FieldNote;
    QList<QWidget*> m_needResult;
    bool m_choicesAreOld = true;
    std::vector<Registration> m_connections;
};

} // namespace

QWidget* makeSweepPanel(EditorContext& context, Sweeper& sweeper) {
    return new SweepPanel(context, sweeper);
}

} // namespace trichord
