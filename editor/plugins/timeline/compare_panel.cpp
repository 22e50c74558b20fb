#include "editor/api/debugger.h"
#include "editor/api/panel_parts.h"
#include "editor/plugins/timeline/panels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QToolButton>
#include <QTreeWidget>

namespace trichord {
namespace {

constexpr std::size_t kMostFatesListed = 200;

class ComparePanel : public QWidget {
public:
    explicit ComparePanel(Debugger& debugger) : m_debugger(debugger) {
        m_rows->setHeaderLabels({"", "Before", "After"});
        m_rows->setRootIsDecorated(false);
        m_rows->setMinimumHeight(40);
        m_rows->header()->setSectionResizeMode(QHeaderView::Stretch);
        m_rows->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        m_rows->setHint("Edit a cell or a brush while a scenario is open or a flight is paused. It runs again, and the "
                        "two runs are compared here.");
        connect(m_rows, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
            if (const QVariant time = item->data(0, Qt::UserRole); time.isValid()) {
                m_debugger.seek(time.toLongLong());
            }
        });
        auto* keep = new QCheckBox("Keep this “before” through further edits");
        keep->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(keep, &QCheckBox::toggled, this, [this](bool checked) { m_debugger.keepsEarlier = checked; });
        QHBoxLayout* bar = makePanelBar();
        bar->addWidget(keep, 1);
        m_forget = addPanelButton(*bar, "compare.forget", "cancel", "Forget the earlier run and its ghosts",
                                  [this] { m_debugger.forgetEarlier(); });
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(bar);
        layout->addWidget(m_rows, 1);

        m_replaced = debugger.historyReplaced.connect([this] { refill(); });
        m_changed = debugger.changed.connect([this] {
            if (m_debugger.comparison() == nullptr) {
                refill();
            }
        });
        refill();
    }

private:
    QTreeWidgetItem* addRow(const QStringList& texts, bool differs) {
        auto* item = new QTreeWidgetItem(m_rows, texts);
        for (int column = 0; column < texts.size(); ++column) {
            item->setToolTip(column, "<p>" + texts[column].toHtmlEscaped() + "</p>");
            item->setForeground(column, QColor(!differs ? 0x7d8794 : column == 2 ? 0xffd65c : 0xd5dae1));
        }
        return item;
    }

    void addFigures(const Comparison& comparison, bool differing) {
        for (const FigureChange& figure : comparison.figures) {
            const auto text = [&](const std::optional<double>& value) {
                return value ? (QString::number(*value, 'g', 4) + ' ' + toQString(figure.unit)).trimmed() : "none";
            };
            if ((text(figure.before) != text(figure.after)) == differing) {
                addRow({toQString(figure.name), text(figure.before), text(figure.after)}, differing);
            }
        }
    }

    void refill() {
        m_rows->clear();
        const Comparison* comparison = m_debugger.comparison();
        m_forget->setEnabled(comparison != nullptr);
        m_rows->setHeaderHidden(comparison == nullptr);
        if (comparison == nullptr) {
            return;
        }
        addFigures(*comparison, true);
        for (const FateChange& fate :
             std::span(comparison->fates).first(std::min(comparison->fates.size(), kMostFatesListed))) {
            const auto text = [](const std::string& what) { return what.empty() ? "not there" : toQString(what); };
            const QString after = fate.before != fate.after
                                      ? text(fate.after)
                                      : QString("the same, up to %1 units away").arg(fate.pathShift, 0, 'g', 3);
            addRow({toQString(fate.actor), text(fate.before), after}, true)
                ->setData(0, Qt::UserRole, qlonglong{fate.time});
        }
        addFigures(*comparison, false);
    }

    Debugger& m_debugger;
    HintedView<QTreeWidget>* m_rows = new HintedView<QTreeWidget>;
    QToolButton* m_forget = nullptr;
    Registration m_replaced;
    Registration m_changed;
};

} // namespace

QWidget* makeComparePanel(EditorContext& context) {
    return new ComparePanel(debuggerOf(context));
}

} // namespace trichord
