#include "editor/plugins/compile/build_panel.h"

#include "importers/bsp/bsp_limits.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>
#include <QSettings>

namespace trichord {
namespace {

constexpr const char* kGood = "#7ccf5a";
constexpr const char* kBusy = "#6cb2ff";
constexpr const char* kBad = "#ef5f56";
constexpr const char* kNear = "#ffb454";
constexpr const char* kQuiet = "#8b93a0";
/// The share of a limit from which its bar warns.
constexpr double kNearLimit = 0.8;

/// A choice among "none" and the values of a quality, in their order. The names are the command line's.
struct QualityChoice {
    const char* key;
    QStringList names;

    template <typename Quality>
    [[nodiscard]] static std::optional<Quality> qualityAt(qsizetype index) {
        return index > 0 ? std::optional(static_cast<Quality>(index - 1)) : std::nullopt;
    }
    [[nodiscard]] qsizetype savedIndex() const {
        const qsizetype index = names.indexOf(QSettings().value(key).toString());
        return index >= 0 ? index : names.indexOf("full");
    }
};

QualityChoice visChoice() {
    return {"build/vis", {"none", "fast", "full"}};
}

QualityChoice lightChoice() {
    return {"build/light", {"none", "draft", "full", "final"}};
}

struct StageRow {
    BuildStage stage;
    const char* id;
    const char* title;
    double StageSeconds::*seconds;
};

constexpr std::array<StageRow, 5> kStages{{
    {BuildStage::Faces, "faces", "Faces and collision", &StageSeconds::faces},
    {BuildStage::DraftLight, "draft", "Draft light", &StageSeconds::draftLight},
    {BuildStage::ClipHulls, "hulls", "Clip hulls", &StageSeconds::clipHulls},
    {BuildStage::Visibility, "vis", "Visibility", &StageSeconds::vis},
    {BuildStage::Finished, "light", "Light", &StageSeconds::light},
}};

bool isLeftOut(BuildStage stage, const BuildSettings& settings) {
    return (stage == BuildStage::DraftLight && !settings.light) || (stage == BuildStage::Visibility && !settings.vis) ||
           (stage == BuildStage::Finished && settings.light.value_or(LightQuality::Draft) == LightQuality::Draft);
}

QString coloured(const char* colour, const QString& text) {
    return QString("<span style='color:%1'>%2</span>").arg(colour, text);
}

QString verdictText(Verdict verdict) {
    switch (verdict) {
    case Verdict::Sealed:
        return coloured(kGood, "● Sealed");
    case Verdict::Leak:
        return coloured(kBad, "● Leaks: follow the red line");
    case Verdict::NoEntities:
        return coloured(kNear, "● No entity stands in open space");
    case Verdict::NoBrushes:
        break;
    }
    return coloured(kNear, "● No brushes");
}

class BuildPanel : public QScrollArea {
public:
    BuildPanel(EditorContext& context, std::function<void()> compile)
        : m_context(context), m_compile(std::move(compile)) {
        setFrameShape(NoFrame);
        setWidgetResizable(true);
        auto* body = new QWidget;
        auto* layout = new QVBoxLayout(body);
        layout->setContentsMargins(10, 8, 10, 6);
        auto* choices = new QHBoxLayout;
        addChoice(*choices, "Visibility", visChoice());
        addChoice(*choices, "Light", lightChoice());
        layout->addLayout(choices);
        m_verdict->setObjectName("verdict");
        layout->addWidget(m_verdict);
        auto* stages = new QGridLayout;
        stages->setVerticalSpacing(2);
        for (int row = 0; row < static_cast<int>(kStages.size()); ++row) {
            m_stages[row] = new QLabel;
            m_stages[row]->setObjectName(QString("stage.") + kStages[row].id);
            stages->addWidget(new QLabel(kStages[row].title), row, 0);
            stages->addWidget(m_stages[row], row, 1, Qt::AlignRight);
        }
        layout->addLayout(stages);
        m_format->setObjectName("format");
        layout->addWidget(m_format);
        m_limits->setVerticalSpacing(2);
        m_limits->setColumnStretch(1, 1);
        layout->addLayout(m_limits);
        layout->addStretch();
        setWidget(body);
        m_connection = context.stateChanged.connect([this] { refresh(); });
        refresh();
    }

private:
    struct LimitRow {
        QProgressBar* bar = new QProgressBar;
        QLabel* figures = new QLabel;
    };

    void addChoice(QHBoxLayout& layout, const char* title, const QualityChoice& choice) {
        auto* box = new QComboBox;
        box->setObjectName(choice.key);
        box->addItems(choice.names);
        box->setCurrentIndex(static_cast<int>(choice.savedIndex()));
        connect(box, &QComboBox::currentTextChanged, this, [this, choice](const QString& name) {
            QSettings().setValue(choice.key, name);
            m_context.builds.settings = savedBuildSettings();
            m_compile();
        });
        layout.addWidget(new QLabel(title));
        layout.addWidget(box, 1);
    }

    [[nodiscard]] QString stateOf(const StageRow& row) const {
        const Builds& builds = m_context.builds;
        if (isLeftOut(row.stage, builds.settings)) {
            return coloured(kQuiet, "off");
        }
        const std::optional<BuildStage> pending = builds.pendingStage();
        if (pending && row.stage >= *pending) {
            return row.stage == *pending ? coloured(kBusy, QString("%1%").arg(builds.job.fraction() * 100, 0, 'f', 0))
                                         : coloured(kQuiet, "waiting");
        }
        const std::shared_ptr<const Build>& build = builds.current();
        if (!build) {
            return {};
        }
        if (build->stage < row.stage || !build->isOf(m_context.workspace.level()) ||
            build->settings != builds.settings) {
            return coloured(kNear, "cancelled");
        }
        if (row.stage == BuildStage::Visibility && build->geometry->verdict != Verdict::Sealed) {
            return coloured(kNear, "needs a sealed level");
        }
        return QString("%1 s").arg(build->seconds.*row.seconds, 0, 'f', 3);
    }

    void refresh() {
        for (std::size_t row = 0; row < kStages.size(); ++row) {
            m_stages[row]->setText(stateOf(kStages[row]));
        }
        const std::shared_ptr<const Build>& build = m_context.builds.current();
        m_verdict->setText(build ? verdictText(build->geometry->verdict) : coloured(kQuiet, "No build yet"));
        // The counts are incomplete without the hulls, so the last build's stay until then.
        if (!build || build->stage >= BuildStage::ClipHulls) {
            if (const auto counted = build ? build->geometry : nullptr; counted != std::exchange(m_counted, counted)) {
                showLimits(bsp29Limits(counted ? *counted : CompiledLevel()));
            }
        }
    }

    void showLimits(const std::vector<LimitUse>& uses) {
        bool fits = true;
        for (int index = 0; index < static_cast<int>(uses.size()); ++index) {
            const LimitUse& use = uses[index];
            if (index == static_cast<int>(m_limitRows.size())) {
                const LimitRow& added = m_limitRows.emplace_back();
                added.bar->setObjectName("limit." + toQString(use.what));
                added.bar->setTextVisible(false);
                added.bar->setMinimumWidth(24);
                m_limits->addWidget(new QLabel(toQString(use.what)), index, 0);
                m_limits->addWidget(added.bar, index, 1);
                m_limits->addWidget(added.figures, index, 2, Qt::AlignRight);
            }
            const LimitRow& row = m_limitRows[index];
            row.bar->setMaximum(static_cast<int>(use.limit));
            row.bar->setValue(static_cast<int>(std::min(use.used, use.limit)));
            const double share = static_cast<double>(use.used) / static_cast<double>(use.limit);
            const char* warning = share > 1 ? kBad : kNear;
            const QString sheet =
                share < kNearLimit ? "" : QString("QProgressBar::chunk { background: %1; }").arg(warning);
            if (sheet != row.bar->styleSheet()) {
                row.bar->setStyleSheet(sheet);
            }
            row.figures->setText(QString::number(use.used) + coloured(kQuiet, QString(" / %1").arg(use.limit)));
            fits = fits && share <= 1;
        }
        m_format->setText(fits ? "<b>Within BSP29's limits</b>"
                               : coloured(kNear, "<b>Past BSP29's limits: written as BSP2</b>"));
    }

    EditorContext& m_context;
    std::function<void()> m_compile;
    QLabel* m_verdict = new QLabel;
    std::array<QLabel*, kStages.size()> m_stages{};
    QLabel* m_format = new QLabel;
    QGridLayout* m_limits = new QGridLayout;
    std::vector<LimitRow> m_limitRows;
    std::shared_ptr<const CompiledLevel> m_counted;
    Registration m_connection;
};

} // namespace

BuildSettings savedBuildSettings() {
    return {QualityChoice::qualityAt<VisQuality>(visChoice().savedIndex()),
            QualityChoice::qualityAt<LightQuality>(lightChoice().savedIndex())};
}

QWidget* makeBuildPanel(EditorContext& context, std::function<void()> compile) {
    return new BuildPanel(context, std::move(compile));
}

} // namespace trichord
