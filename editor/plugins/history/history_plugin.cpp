#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"

#include <QAbstractListModel>
#include <QBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QListView>

namespace trichord {
namespace {

/// Row n is the project after n steps.
class HistorySteps : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    /// False if nothing has changed.
    bool follow(const Document& document) {
        std::vector<std::string> labels = document.history();
        if (labels == m_labels && document.historyPosition() == m_position) {
            return false;
        }
        beginResetModel();
        m_labels = std::move(labels);
        m_position = document.historyPosition();
        endResetModel();
        return true;
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_labels.size()) + 1;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto step = static_cast<std::size_t>(index.row());
        if (role == Qt::DisplayRole) {
            return step == 0 ? QString("As opened") : toQString(m_labels[step - 1]);
        }
        if (role == Qt::DecorationRole) {
            return m_icons[step == 0 ? 0 : 1 + static_cast<std::size_t>(step > m_position)];
        }
        return role == Qt::ForegroundRole && step > m_position ? QColor(0x69707c) : QVariant();
    }

private:
    std::vector<std::string> m_labels;
    std::size_t m_position = 0;
    std::array<QIcon, 3> m_icons{QIcon(":/icons/open.svg"), QIcon(":/icons/done.svg"), QIcon(":/icons/redo.svg")};
};

class HistoryPanel : public QWidget {
public:
    explicit HistoryPanel(Workspace& workspace) : m_document(workspace.document()) {
        m_list->setModel(m_steps);
        m_list->setUniformItemSizes(true);
        m_list->setIconSize({16, 16});
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* note = new QLabel("Click a step to go back or forward to it.");
        note->setProperty("role", "note");
        note->setWordWrap(true);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 0);
        layout->addWidget(m_list);
        layout->addWidget(note);
        connect(m_list, &QListView::clicked, this,
                [this](const QModelIndex& index) { m_document.jumpTo(index.row()); });
        connect(m_list, &QListView::activated, this,
                [this](const QModelIndex& index) { m_document.jumpTo(index.row()); });
        m_changed = workspace.changed.connect([this] {
            if (isVisible()) {
                follow();
            }
        });
    }

private:
    void showEvent(QShowEvent* /*event*/) override { follow(); }

    void follow() {
        if (m_steps->follow(m_document) || !m_list->currentIndex().isValid()) {
            m_list->setCurrentIndex(m_steps->index(static_cast<int>(m_document.historyPosition())));
        }
    }

    Document& m_document;
    HistorySteps* m_steps = new HistorySteps(this);
    QListView* m_list = new QListView;
    Registration m_changed;
};

class HistoryPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add({.id = "history", .title = "History", .behind = "details", .create = [&context] {
                                    return new HistoryPanel(context.workspace);
                                }}));
        keep(context.actions.add({.id = "edit.history",
                                  .text = "&History",
                                  .menu = "&Edit",
                                  .section = 20,
                                  .help = "Show every step that can be undone or redone",
                                  .run = [&context] { context.showDock("history"); }}));
        return {};
    }
};

} // namespace

PluginSource historyPlugin() {
    return linkedPlugin<HistoryPlugin>({"history", TRICHORD_VERSION});
}

} // namespace trichord
