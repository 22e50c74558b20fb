#include "editor/plugins/check/check_panel.h"

#include "editor/api/panel_parts.h"
#include "editor/plugins/check/leak_guide.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

namespace trichord {
namespace {

constexpr int kFixColumn = 1;

QIcon iconOfSeverity(Severity severity) {
    return QIcon(":/icons/" + toQString(severityName(severity)) + ".svg");
}

QString summaryOf(const Findings& findings) {
    QStringList counts;
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        const auto count =
            std::ranges::count(findings, severity, [](const Finding& f) { return f.diagnostic.severity; });
        if (count > 0) {
            counts << QString("%1 %2%3").arg(count).arg(toQString(severityName(severity)), count == 1 ? "" : "s");
        }
    }
    return counts.empty() ? "No problems" : counts.join(", ");
}

void goToFinding(EditorContext& context, const Finding& finding) {
    Selection subjects = subjectsOf(finding, context.workspace.level());
    const bool isWorld = subjects.entities.contains(hierarchyOf(context.workspace.level()).world());
    const bool hasSubjects = !subjects.empty();
    if (hasSubjects) {
        context.workspace.select(std::move(subjects));
    }
    if (context.inGameView()) {
        return;
    }
    if (hasSubjects && !isWorld) {
        context.frameSelection();
    } else if (finding.point) {
        Camera camera = context.view.camera();
        if (const Vec3 way = *finding.point - finding.viewpoint.value_or(*finding.point); glm::length(way) > 1) {
            camera = cameraAlong(*finding.viewpoint, way, camera);
        } else {
            camera.frame({*finding.point, *finding.point});
        }
        centreFlatPanes(context.view, *finding.point);
        context.view.setCamera(camera);
    }
}

class CheckPanel : public QWidget {
public:
    CheckPanel(EditorContext& context, LiveCheck& check, std::function<void()> followLeak)
        : m_context(context), m_check(check) {
        m_list->setHint("Leaks, faulty brushes, entities in walls, and missing textures and targets are listed here.");
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setUniformRowHeights(true);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_list->header()->setSectionResizeMode(kFixColumn, QHeaderView::ResizeToContents);
        m_note->setObjectName("note");
        m_note->setProperty("role", "note");
        m_note->setTextFormat(Qt::PlainText);
        m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* bar = new QHBoxLayout;
        bar->addWidget(m_note, 1);
        m_follow = addButton(*bar, "follow", "Follow Leak", "Fly along the trail to the hole (Ctrl+Shift+L)",
                             std::move(followLeak));
        m_fixAll =
            addButton(*bar, "fix", "Fix All", "Apply every fix in the list, as one undo step", [this] { fixAll(); });
        addButton(*bar, "recheck", "", "Check again, as after changing files outside the editor (Ctrl+Shift+K)",
                  [this] { m_check.runNow(); });
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 2, 4, 0);
        layout->setSpacing(2);
        layout->addLayout(bar);
        layout->addWidget(m_list);

        connect(m_list, &QTreeWidget::clicked, this, [this](const QModelIndex& index) {
            const Finding finding = m_check.findings().at(index.row());
            if (index.column() != kFixColumn || !finding.fix) {
                goToFinding(m_context, finding);
            } else if (index.flags().testFlag(Qt::ItemIsEnabled) && apply(*finding.fix)) {
                m_list->topLevelItem(index.row())->setDisabled(true);
            }
        });
        connect(m_list, &QTreeWidget::activated, this,
                [this](const QModelIndex& index) { goToFinding(m_context, m_check.findings().at(index.row())); });
        m_connections.push_back(check.findingsChanged.connect([this] { refill(); }));
        m_connections.push_back(check.stateChanged.connect([this] { showState(); }));
        showState();
    }

private:
    QToolButton* addButton(QBoxLayout& bar, const QString& icon, const QString& text, const QString& help,
                           std::function<void()> run) {
        auto* button = new QToolButton;
        button->setObjectName(icon);
        button->setIcon(QIcon(":/icons/" + icon + ".svg"));
        button->setText(text);
        button->setToolTip(help);
        button->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this, std::move(run));
        bar.addWidget(button);
        return button;
    }

    bool apply(const Fix& fix) {
        const Result<> fixed = m_context.workspace.document().edit("Fix: " + fix.label, fix.apply);
        if (!fixed) {
            m_context.log.add("Map Check", {fixed.error()});
        }
        return fixed.has_value();
    }

    void fixAll() {
        std::vector<Fix> fixes;
        for (const Finding& finding : m_check.findings()) {
            if (finding.fix) {
                fixes.push_back(*finding.fix);
            }
        }
        apply(combinedFix("All", std::move(fixes)));
    }

    void refill() {
        m_list->clear();
        const QIcon fixIcon(":/icons/fix.svg");
        for (const Finding& finding : m_check.findings()) {
            const Diagnostic& diagnostic = finding.diagnostic;
            auto* item = new QTreeWidgetItem(m_list, {toQString(diagnostic.message)});
            item->setIcon(0, iconOfSeverity(diagnostic.severity));
            item->setToolTip(0, "<p>" + toQString(describe(diagnostic)).toHtmlEscaped() + "</p>");
            if (finding.fix) {
                item->setText(kFixColumn, toQString(finding.fix->label));
                item->setIcon(kFixColumn, fixIcon);
                item->setForeground(kFixColumn, QColor(0x9cc8ff));
                item->setToolTip(kFixColumn, "Click to fix it. Undo takes it back");
            }
        }
    }

    void showState() {
        const Findings& findings = m_check.findings();
        if (m_context.workspace.level().entities.empty()) {
            m_note->setText("Open a level, and it is checked as you edit");
        } else if (m_check.current()) {
            m_note->setText(summaryOf(findings) + (findings.empty() ? "" : ". Click one to go there"));
        } else {
            m_note->setText(m_check.pending() ? "Checking…" : "Out of date");
        }
        const CompiledLevel* compiled = m_context.builds.compiled();
        m_follow->setVisible(compiled != nullptr && !compiled->leakTrail.empty());
        m_fixAll->setEnabled(m_check.current() &&
                             std::ranges::any_of(findings, [](const Finding& each) { return each.fix.has_value(); }));
    }

    EditorContext& m_context;
    LiveCheck& m_check;
    HintedView<QTreeWidget>* m_list = new HintedView<QTreeWidget>;
    QLabel* m_note = new QLabel;
    QToolButton* m_follow = nullptr;
    QToolButton* m_fixAll = nullptr;
    std::vector<Registration> m_connections;
};

class CheckBadge : public QToolButton {
public:
    CheckBadge(EditorContext& context, LiveCheck& check) {
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        setIconSize({13, 13});
        setStyleSheet("padding: 0 4px");
        // The status bar must not change height when it comes and goes.
        setFixedHeight(18);
        setToolTip("Show Map Check (Ctrl+Shift+K)");
        connect(this, &QToolButton::clicked, this, [&context] { context.showDock("check"); });
        m_changed = check.findingsChanged.connect([this, &check] { summarise(check); });
        summarise(check);
    }

private:
    void summarise(const LiveCheck& check) {
        const Findings& findings = check.findings();
        setText(check.current() ? summaryOf(findings) : "Map Check");
        const QIcon clean(check.current() ? ":/icons/done.svg" : ":/icons/recheck.svg");
        setIcon(findings.empty() ? clean : iconOfSeverity(findings.front().diagnostic.severity));
    }

    Registration m_changed;
};

} // namespace

QWidget* makeCheckPanel(EditorContext& context, LiveCheck& check, std::function<void()> followLeak) {
    return new CheckPanel(context, check, std::move(followLeak));
}

QWidget* makeCheckBadge(EditorContext& context, LiveCheck& check) {
    return new CheckBadge(context, check);
}

} // namespace trichord
