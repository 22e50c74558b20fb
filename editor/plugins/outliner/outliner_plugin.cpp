#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/outliner/outliner_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace trichord {
namespace {

class Outliner : public QWidget {
public:
    explicit Outliner(EditorContext& context) : m_workspace(context.workspace) {
        m_search->setPlaceholderText("Search classes, names and textures");
        m_search->setClearButtonEnabled(true);
        m_search->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
        m_tree->setModel(m_model);
        m_tree->setUniformRowHeights(true);
        m_tree->setHeaderHidden(true);
        m_tree->setIndentation(14);
        m_tree->setExpandsOnDoubleClick(false);
        m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_tree->header()->setStretchLastSection(false);
        m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_tree->header()->resizeSection(1, 100);
        m_count->setProperty("role", "note");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 0);
        layout->setSpacing(4);
        layout->addWidget(m_search);
        layout->addWidget(m_tree);
        layout->addWidget(m_count);

        connect(m_search, &QLineEdit::textChanged, this, [this] {
            rebuild();
            showSelection(true);
        });
        connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { publishSelection(); });
        // Clicking what is already selected takes Details back from a table row.
        connect(m_tree, &QTreeView::clicked, this, [this] { publishSelection(); });
        connect(m_tree, &QTreeView::doubleClicked, this, [&context] { context.frameSelection(); });
        connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) { noteExpanded(index, true); });
        connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex& index) { noteExpanded(index, false); });
        m_connections.push_back(m_workspace.opened.connect([this] {
            m_expanded.clear();
            m_search->clear();
            rebuild();
            m_tree->expand(m_model->index(0, 0));
        }));
        m_connections.push_back(m_workspace.levelChanged.connect([this] {
            const int scrolled = m_tree->verticalScrollBar()->value();
            rebuild();
            showSelection(false);
            m_tree->doItemsLayout();
            m_tree->verticalScrollBar()->setValue(scrolled);
        }));
        m_connections.push_back(m_workspace.selectionChanged.connect([this] { showSelection(true); }));
    }

private:
    [[nodiscard]] bool searching() const { return !m_search->text().trimmed().isEmpty(); }

    void noteExpanded(const QModelIndex& index, bool expanded) {
        if (searching()) {
            return;
        }
        if (expanded) {
            m_expanded.insert(m_model->keyAt(index));
        } else {
            m_expanded.erase(m_model->keyAt(index));
        }
    }

    void rebuild() {
        const QScopedValueRollback guard(m_syncing, true);
        const Level& level = m_workspace.level();
        m_model->show(level, m_search->text());
        if (searching()) {
            m_tree->expandAll();
            m_count->setText(QString("%L1 found").arg(m_model->matchCount()));
            return;
        }
        for (const std::uint64_t key : std::set(m_expanded)) {
            m_tree->expand(m_model->indexOfKey(key));
        }
        m_count->setText(QString("%L1 entities, %L2 brushes").arg(level.entities.size()).arg(level.brushes.size()));
    }

    void showSelection(bool scroll) {
        if (m_syncing) {
            return;
        }
        const QScopedValueRollback guard(m_syncing, true);
        QItemSelection rows;
        const auto include = [&](OutlinerModel::Object object) {
            const QModelIndex index = m_model->indexOf(object);
            // Qt is slow with many ranges, so neighbours share one.
            if (!rows.empty() && rows.back().parent() == index.parent() && rows.back().bottom() + 1 == index.row()) {
                rows.back() = {rows.back().topLeft(), index.siblingAtColumn(1)};
            } else if (index.isValid()) {
                rows.select(index, index.siblingAtColumn(1));
            }
        };
        for (const EntityId id : m_workspace.selection().entities) {
            include({id, {}});
        }
        for (const BrushId id : m_workspace.selection().brushes) {
            include({{}, id});
        }
        m_tree->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (scroll && !rows.empty()) {
            m_tree->selectionModel()->setCurrentIndex(rows.back().topLeft(), QItemSelectionModel::NoUpdate);
            m_tree->scrollTo(rows.back().topLeft());
        }
    }

    void publishSelection() {
        if (m_syncing) {
            return;
        }
        const QScopedValueRollback guard(m_syncing, true);
        Selection selection;
        for (const QItemSelectionRange& range : m_tree->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                const OutlinerModel::Object object = m_model->objectAt(m_model->index(row, 0, range.parent()));
                selection.entities.insert(object.entity);
                selection.brushes.insert(object.brush);
            }
        }
        m_workspace.select(std::move(selection));
    }

    Workspace& m_workspace;
    OutlinerModel* m_model = new OutlinerModel(this);
    QLineEdit* m_search = new QLineEdit;
    QTreeView* m_tree = new QTreeView;
    QLabel* m_count = new QLabel;
    /// What was open before any search.
    std::set<std::uint64_t> m_expanded;
    /// True while the tree and the workspace are being brought into step, so that neither echoes the other.
    bool m_syncing = false;
    std::vector<Registration> m_connections;
};

class OutlinerPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add({.id = "outliner", .title = "Outliner", .weight = 4, .create = [&context] {
                                    return new Outliner(context);
                                }}));
        return {};
    }
};

} // namespace

PluginSource outlinerPlugin() {
    return linkedPlugin<OutlinerPlugin>({"outliner", TRICHORD_VERSION});
}

} // namespace trichord
