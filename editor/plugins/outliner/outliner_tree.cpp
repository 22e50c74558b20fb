#include "editor/plugins/outliner/outliner_tree.h"

#include "editor/api/panel_parts.h"
#include "editor/plugins/outliner/outliner_model.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace trichord {

OutlinerTree::OutlinerTree() {
    setUniformRowHeights(true);
    setHeaderHidden(true);
    setIndentation(12);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(EditKeyPressed);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

bool OutlinerTree::toggleAt(const QMouseEvent& event) {
    const QModelIndex index = indexAt(event.pos());
    const bool onToggle = event.button() == Qt::LeftButton && index.column() >= OutlinerModel::kEyeColumn;
    if (onToggle) {
        m_pressed.reset();
        toggled(index);
    }
    return onToggle;
}

void OutlinerTree::mousePressEvent(QMouseEvent* event) {
    if (toggleAt(*event)) {
        return;
    }
    const QModelIndex index = indexAt(event->pos());
    const bool onRow = event->button() == Qt::LeftButton && index.isValid() && visualRect(index).contains(event->pos());
    m_pressed = onRow ? std::optional(event->pos()) : std::nullopt;
    m_deferred = onRow && event->modifiers() == Qt::NoModifier && selectionModel()->isSelected(index) &&
                 selectionModel()->selection() !=
                     QItemSelection(index.siblingAtColumn(0), index.siblingAtColumn(OutlinerModel::kLockColumn));
    if (!m_deferred) {
        QTreeView::mousePressEvent(event);
    }
}

void OutlinerTree::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!toggleAt(*event)) {
        QTreeView::mouseDoubleClickEvent(event);
    }
}

void OutlinerTree::mouseMoveEvent(QMouseEvent* event) {
    if (!m_pressed ||
        (!m_dragging && (event->pos() - *m_pressed).manhattanLength() < QApplication::startDragDistance())) {
        return;
    }
    m_dragging = event->pos();
    viewport()->setCursor(dropAt(event->pos()).first.isValid() ? Qt::DragMoveCursor : Qt::ForbiddenCursor);
    if (const int y = event->pos().y(); y < 0 || y > viewport()->height()) {
        verticalScrollBar()->triggerAction(y < 0 ? QScrollBar::SliderSingleStepSub : QScrollBar::SliderSingleStepAdd);
    }
    viewport()->update();
}

void OutlinerTree::mouseReleaseEvent(QMouseEvent* event) {
    const bool dragged = m_dragging.has_value();
    const bool deferred = m_deferred;
    const auto [target, drop] = dropAt(event->pos());
    endDrag();
    if (dragged && target.isValid()) {
        dropped(target, drop);
    } else if (!dragged && deferred) {
        selectionModel()->setCurrentIndex(indexAt(event->pos()),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else if (!dragged && indexAt(event->pos()).column() < OutlinerModel::kEyeColumn) {
        QTreeView::mouseReleaseEvent(event);
    }
}

void OutlinerTree::keyPressEvent(QKeyEvent* event) {
    if (m_dragging && event->key() == Qt::Key_Escape) {
        endDrag();
    } else if (event->key() == Qt::Key_F2) {
        edit(currentIndex().siblingAtColumn(0), EditKeyPressed, event);
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void OutlinerTree::endDrag() {
    m_pressed.reset();
    m_dragging.reset();
    m_deferred = false;
    viewport()->unsetCursor();
    viewport()->update();
}

std::pair<QModelIndex, OutlinerTree::Drop> OutlinerTree::dropAt(QPoint position) const {
    const QModelIndex index = indexAt(position).siblingAtColumn(0);
    if (!viewport()->rect().contains(position) || selectionModel()->isSelected(index)) {
        return {};
    }
    if (!dropsBetween()) {
        return {index, Drop::Onto};
    }
    QModelIndex top = index.isValid() ? index : model()->index(model()->rowCount() - 1, 0);
    while (top.parent().isValid()) {
        top = top.parent();
    }
    return {top, position.y() < visualRect(top).center().y() ? Drop::Before : Drop::After};
}

void OutlinerTree::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (model()->rowCount() == 0) {
        paintEmptyHint(*viewport(), emptyHint);
    }
    QPainter painter(viewport());
    const auto [target, drop] = dropAt(m_dragging.value_or(QPoint(-1, -1)));
    if (target.isValid()) {
        const QRect row(1, visualRect(target).top(), viewport()->width() - 2, visualRect(target).height());
        const int edge = drop == Drop::Before ? row.top() : row.bottom();
        painter.setPen(QPen(QColor(0x5aa6ff), 2));
        drop == Drop::Onto ? painter.drawRect(row) : painter.drawLine(row.left(), edge, row.right(), edge);
    }
}

} // namespace trichord
