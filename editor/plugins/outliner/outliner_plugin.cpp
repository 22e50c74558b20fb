#include "core/authoring/organise.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/outliner/organise_commands.h"
#include "editor/plugins/outliner/outliner_menu.h"
#include "editor/plugins/outliner/outliner_model.h"
#include "editor/plugins/outliner/outliner_name_delegate.h"
#include "editor/plugins/outliner/outliner_tree.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>

namespace trichord {
namespace {

class Outliner : public QWidget {
public:
    explicit Outliner(EditorContext& context) : m_context(context), m_workspace(context.workspace) {
        layOut();
        connectTree();
        const auto reshow = [this] {
            rebuild();
            showSelection(true);
        };
        connect(m_search, &QLineEdit::textChanged, this, reshow);
        connect(m_order, &QToolButton::toggled, this, reshow);
        m_connections.push_back(m_workspace.opened.connect([this] {
            m_expanded.clear();
            m_search->clear();
            m_expanded.insert(RowKey::of({m_workspace.level().worldspawn()}));
            rebuild();
        }));
        m_connections.push_back(m_workspace.levelChanged.connect([this] { follow(); }));
        m_connections.push_back(m_workspace.selectionChanged.connect([this] { showSelection(true); }));
        m_connections.push_back(m_context.editing.scopeChanged.connect([this] { m_tree->viewport()->update(); }));
        showCount();
    }

protected:
    /// By now every plugin has added its actions.
    void showEvent(QShowEvent* /*event*/) override {
        for (const char* id : {"level.cut", "level.copy", "level.paste", "level.paste_in_place", "level.duplicate"}) {
            if (auto* action = m_context.window->findChild<QAction*>(id)) {
                m_tree->addAction(action);
            }
        }
    }

private:
    [[nodiscard]] bool searching() const { return !m_search->text().trimmed().isEmpty(); }

    void layOut() {
        m_search->setPlaceholderText("Search names, textures");
        m_search->setClearButtonEnabled(true);
        m_search->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
        m_order->setObjectName("outliner.order");
        m_order->setText("Order");
        m_order->setCheckable(true);
        m_order->setToolTip("List the brushes in CSG order, where the last one decides. Drag to reorder");
        auto* newLayer = new QToolButton;
        newLayer->setObjectName("outliner.new_layer");
        newLayer->setIcon(QIcon(":/icons/add.svg"));
        newLayer->setToolTip("Add a layer");
        connect(newLayer, &QToolButton::clicked, this, [this] {
            m_order->setChecked(false);
            m_search->clear();
            rename(RowKey::of({addNumberedLayer(m_context)}));
        });
        m_tree->setModel(m_model);
        QHeaderView* header = m_tree->header();
        header->setMinimumSectionSize(16);
        header->setStretchLastSection(false);
        header->setSectionResizeMode(0, QHeaderView::Stretch);
        header->hideSection(1);
        m_tree->setItemDelegateForColumn(0, new OutlinerNameDelegate(this));
        header->resizeSection(OutlinerModel::kEyeColumn, 22);
        header->resizeSection(OutlinerModel::kLockColumn, 22);
        m_count->setProperty("role", "note");
        auto* bar = new QHBoxLayout;
        bar->addWidget(m_search, 1);
        bar->addWidget(m_order);
        bar->addWidget(newLayer);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 0);
        layout->setSpacing(4);
        layout->addLayout(bar);
        layout->addWidget(m_tree);
        layout->addWidget(m_count);
    }

    void connectTree() {
        connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { publishSelection(); });
        // Clicking what is already selected takes Details back from a table row.
        connect(m_tree, &QTreeView::clicked, this, [this] { publishSelection(); });
        connect(m_tree, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
            const RowKey key = m_model->keyAt(index);
            isLayerRow(m_workspace.level(), key) ? makeCurrentLayer(m_context, {key.id}) : m_context.frameSelection();
        });
        connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) { noteExpanded(index, true); });
        connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex& index) { noteExpanded(index, false); });
        connect(m_tree, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
            const RowKey key = m_model->keyAt(m_tree->indexAt(at));
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            fillOutlinerMenu(*menu, m_context, key, [this, key] { rename(key); });
            menu->popup(m_tree->viewport()->mapToGlobal(at));
        });
        m_model->renamed = [this](EntityId id, const QString& name) {
            arrangeLevel(m_context, "Rename",
                         [&](Level& level) { return renameContainer(level, id, name.toStdString()); });
        };
        m_tree->toggled = [this](const QModelIndex& index) {
            if (const ObjectRef object = m_model->keyAt(index).object(); object != ObjectRef()) {
                toggleHiddenOrLocked(m_context, object, index.column() == OutlinerModel::kEyeColumn);
            }
        };
        m_tree->dropsBetween = [this] {
            const std::set<EntityId>& chosen = m_workspace.selection().entities;
            return m_order->isChecked() ||
                   (chosen.size() == 1 && isLayerRow(m_workspace.level(), RowKey::of({*chosen.begin()})));
        };
        m_tree->dropped = [this](const QModelIndex& index, OutlinerTree::Drop drop) {
            const QModelIndex next = drop == OutlinerTree::Drop::After ? index.siblingAtRow(index.row() + 1) : index;
            if (drop == OutlinerTree::Drop::Onto) {
                moveSelectionToRow(m_context, m_model->keyAt(index));
            } else if (!m_tree->selectionModel()->isSelected(next)) {
                reorderBeforeRow(m_context, m_model->view(), m_model->keyAt(next));
            }
        };
    }

    void rename(RowKey key) {
        if (const QModelIndex index = m_model->indexOf(key); index.isValid()) {
            m_tree->scrollTo(index);
            m_tree->edit(index);
        }
    }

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

    void follow() {
        if (const QScopedValueRollback guard(m_syncing, true); !m_model->follow(m_workspace.level())) {
            const int scrolled = m_tree->verticalScrollBar()->value();
            rebuild();
            m_tree->doItemsLayout();
            m_tree->verticalScrollBar()->setValue(scrolled);
        }
        showCount();
        showSelection(false);
        m_tree->viewport()->update();
    }

    void rebuild() {
        const QScopedValueRollback guard(m_syncing, true);
        m_model->show(m_workspace.level(), m_order->isChecked() ? OutlinerView::CsgOrder : OutlinerView::Layers,
                      m_search->text());
        m_tree->setRootIsDecorated(!m_order->isChecked());
        if (searching()) {
            m_tree->expandAll();
        }
        for (const RowKey key : std::set(m_expanded)) {
            m_tree->expand(m_model->indexOf(key));
        }
        showCount();
    }

    void showCount() {
        const Level& level = m_workspace.level();
        m_tree->emptyHint = searching() ? "Nothing has that in its name, keys or textures."
                                        : "The open level's layers, entities and brushes are listed here.";
        const auto counted = [](std::size_t count, const char* one, const char* many) {
            return QString("%L1 %2").arg(count).arg(count == 1 ? one : many);
        };
        m_count->setText(searching() ? QString("%L1 found").arg(m_model->matchCount())
                                     : counted(level.entities.size(), "entity", "entities") + ", " +
                                           counted(level.brushes.size(), "brush", "brushes"));
    }

    void showSelection(bool scroll) {
        if (m_syncing) {
            return;
        }
        const QScopedValueRollback guard(m_syncing, true);
        std::set<RowKey> keys;
        for (const EntityId id : m_workspace.selection().entities) {
            keys.insert(RowKey::of({id}));
        }
        for (const BrushId id : m_workspace.selection().brushes) {
            const EntityId owner = m_workspace.level().brushes.find(id)->owner;
            keys.insert(RowKey::of(m_order->isChecked() ? ObjectRef{owner} : ObjectRef{.brush = id}));
        }
        QItemSelection rows;
        for (const RowKey key : keys) {
            const QModelIndex index = m_model->indexOf(key);
            const QModelIndex end = index.siblingAtColumn(OutlinerModel::kLockColumn);
            // Qt is slow with many ranges, so neighbours share one.
            if (!rows.empty() && rows.back().parent() == index.parent() && rows.back().bottom() + 1 == index.row()) {
                rows.back() = {rows.back().topLeft(), end};
            } else if (index.isValid()) {
                rows.select(index, end);
            }
        }
        if (rows != m_tree->selectionModel()->selection()) {
            m_tree->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        }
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
                const ObjectRef object = m_model->keyAt(m_model->index(row, 0, range.parent())).object();
                if (!m_context.editing.scope().locks(m_workspace.level(), object)) {
                    addToSelection(selection, object);
                }
            }
        }
        m_workspace.select(std::move(selection));
    }

    EditorContext& m_context;
    Workspace& m_workspace;
    OutlinerModel* m_model = new OutlinerModel(m_context.editing.scope(), this);
    QLineEdit* m_search = new QLineEdit;
    QToolButton* m_order = new QToolButton;
    OutlinerTree* m_tree = new OutlinerTree;
    QLabel* m_count = new QLabel;
    /// What was open before any search.
    std::set<RowKey> m_expanded;
    /// True while the tree and the workspace are being brought into step, so that neither echoes the other.
    bool m_syncing = false;
    std::vector<Registration> m_connections;
};

class OutlinerPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        for (Action& action : organiseActions(context)) {
            keep(context.actions.add(std::move(action)));
        }
        keep(context.docks.add({.id = "outliner", .title = "Outliner", .weight = 5, .create = [&context] {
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
