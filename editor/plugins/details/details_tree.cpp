#include "editor/plugins/details/details_tree.h"

#include "editor/api/field_editing.h"

#include <QColorDialog>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace trichord {

DetailsTree::DetailsTree(EditorContext& context, DetailsModel* model) : m_context(context), m_model(model) {
    setModel(model);
    setItemDelegate(new FieldDelegate([&context]() -> const Tables& { return context.workspace.tables(); }, this));
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {DetailsModel::Button, DetailsModel::MoveButton}) {
        header()->setSectionResizeMode(column, QHeaderView::Fixed);
        header()->resizeSection(column, 21);
    }
    header()->swapSections(DetailsModel::Button, DetailsModel::MoveButton);
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex& index) { activate(index); });
    connect(model, &DetailsModel::rowsInserted, this, [this](const QModelIndex& parent) { expand(parent); });
    new FieldScrubber(
        this, context.workspace.document(), [model](const QModelIndex& index) { return model->canScrub(index); },
        [model](const QModelIndex& index) { return model->dragOf(index); });
}

void DetailsTree::arrange() {
    QString category;
    int heading = -1;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        const DetailLine& line = m_model->lineAt(index);
        const bool spans = line.kind == LineKind::Category || line.kind == LineKind::Use;
        if (isFirstColumnSpanned(row, {}) != spans) {
            setFirstColumnSpanned(row, {}, spans);
        }
        for (int child = 0; child < m_model->rowCount(index); ++child) {
            const bool isFlag = m_model->lineAt(m_model->index(child, 0, index)).kind == LineKind::Flag;
            if (isFirstColumnSpanned(child, index) != isFlag) {
                setFirstColumnSpanned(child, index, isFlag);
            }
        }
        if (line.kind == LineKind::Category) {
            category = line.label;
            heading = row;
        }
        const bool shown = m_search.isEmpty() ? row == heading || !m_folded.contains(category)
                                              : category.contains(m_search, Qt::CaseInsensitive) || isFound(index);
        if (isRowHidden(row, {}) == shown) {
            setRowHidden(row, {}, !shown);
        }
        if (shown && heading >= 0 && isRowHidden(heading, {})) {
            setRowHidden(heading, {}, false);
        }
    }
}

bool DetailsTree::isFound(const QModelIndex& index) const {
    bool found = m_model->lineAt(index).label.contains(m_search, Qt::CaseInsensitive);
    for (int row = 0; !found && row < m_model->rowCount(index); ++row) {
        found = isFound(m_model->index(row, 0, index));
    }
    return found;
}

void DetailsTree::openUp() {
    expandAll();
    for (int row = 0; row < m_model->rowCount() && m_search.isEmpty(); ++row) {
        const DetailLine& line = m_model->lineAt(m_model->index(row, 0));
        if (line.field && line.field->nested != nullptr && line.values == std::vector{line.field->defaultValue}) {
            collapse(m_model->index(row, 0));
        }
    }
}

void DetailsTree::search(const QString& text) {
    m_search = text.trimmed().replace(' ', '_');
    arrange();
    openUp();
}

void DetailsTree::activate(const QModelIndex& index) {
    const DetailLine line = m_model->lineAt(index);
    if (line.kind == LineKind::Category) {
        if (!m_folded.insert(line.label).second) {
            m_folded.erase(line.label);
        }
        arrange();
    } else if (line.use) {
        goTo(*line.use);
    } else if (line.kind == LineKind::Flag) {
        m_model->toggleFlag(index);
    } else if (index.column() == DetailsModel::MoveButton && line.isColourKey()) {
        chooseColour(index.siblingAtColumn(DetailsModel::Content));
    } else if (index.column() == DetailsModel::Button) {
        m_model->pressButton(index);
    } else if (index.column() == DetailsModel::MoveButton) {
        moveItem(index, -1);
    } else if (index.flags().testFlag(Qt::ItemIsEditable)) {
        edit(index);
    }
}

void DetailsTree::chooseColour(const QPersistentModelIndex& index) {
    const DetailLine line = m_model->lineAt(index);
    const Vec3* before = line.values.front().getIf<Vec3>();
    const QVariant swatch = fieldData(*line.field, line.values.front(), Qt::DecorationRole);
    const QColor colour = QColorDialog::getColor(swatch.value<QColor>(), this, "Choose " + line.label);
    if (colour.isValid()) {
        // It stays on the scale that the level has it in.
        const Vec3 bytes(colour.red(), colour.green(), colour.blue());
        const bool inBytes = before != nullptr && std::max({before->x, before->y, before->z}) > 1;
        m_model->setData(index, toQString(formatVector(inBytes ? bytes : glm::round(bytes / 0.255) / 1000.0)),
                         Qt::EditRole);
    }
}

void DetailsTree::goTo(const RowUse& use) {
    if (!use.userTable.empty()) {
        m_context.showCell({use.userTable, use.userRow, use.userPath});
    } else if (use.entity) {
        m_context.workspace.select({.entities = {use.entity}});
        m_context.frameSelection();
    } else if (!use.place.file.empty()) {
        // A click on it there shows the line.
        m_context.log.add("Used by", {{Severity::Info, "names " + use.row, use.place}});
        m_context.showDock("log");
    }
}

void DetailsTree::moveItem(const QModelIndex& index, int by) {
    if (m_model->moveItem(index, by)) {
        setCurrentIndex(index.sibling(index.row() + by, DetailsModel::Name));
    }
}

void DetailsTree::keyPressEvent(QKeyEvent* event) {
    if (event->modifiers().testFlag(Qt::AltModifier) && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        moveItem(currentIndex(), event->key() == Qt::Key_Up ? -1 : 1);
    } else if (event->key() == Qt::Key_Space && m_model->lineAt(currentIndex()).kind == LineKind::Flag) {
        m_model->toggleFlag(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void DetailsTree::contextMenuEvent(QContextMenuEvent* event) {
    const QPersistentModelIndex index = indexAt(event->pos());
    const DetailLine line = m_model->lineAt(index);
    QMenu menu(this);
    if (line.button == LineButton::RemoveItem) {
        menu.addAction("Move Up\tAlt+Up", this, [&] { moveItem(index, -1); });
        menu.addAction("Move Down\tAlt+Down", this, [&] { moveItem(index, 1); });
        menu.addAction("Duplicate", this, [&] { m_model->duplicateItem(index); });
        menu.addAction("Remove", this, [&] { m_model->pressButton(index); });
    }
    if (line.field && line.column == ColumnKind::Declared && line.field->name != "Name") {
        menu.addAction("Reset to Default", this, [&] { m_model->resetToDefault(index); });
    }
    if (line.field && line.field->type == FieldType::Reference && line.values.front() != Value("")) {
        const std::string row = formatValue(line.values.front());
        menu.addAction("Go to " + toQString(row), this, [&, row] { m_context.showCell({line.field->table, row}); });
    }
    if (!menu.isEmpty()) {
        menu.exec(event->globalPos());
    }
}

void DetailsTree::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const {
    const DetailLine& line = m_model->lineAt(index);
    if (line.kind != LineKind::Category) {
        QTreeView::drawBranches(painter, rect, index);
        return;
    }
    painter->fillRect(rect, index.data(Qt::BackgroundRole).value<QColor>());
    QIcon(m_folded.contains(line.label) ? ":/icons/collapsed.svg" : ":/icons/expanded.svg").paint(painter, rect);
}

} // namespace trichord
