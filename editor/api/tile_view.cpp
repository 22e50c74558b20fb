#include "editor/api/tile_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace trichord {

TileView::TileView(QAbstractItemModel* tiles, int pictureSide) {
    setModel(tiles);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionRectVisible(false);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    setIconSize({pictureSide, pictureSide});
    setMinimumSize(90, 40);
}

void TileView::mousePressEvent(QMouseEvent* event) {
    if (m_dragging) {
        return endDrag();
    }
    m_pressed = event->button() == Qt::LeftButton ? indexAt(event->pos()) : QModelIndex();
    m_pressedAt = event->pos();
    QListView::mousePressEvent(event);
}

void TileView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        return QListView::mouseMoveEvent(event);
    }
    if (m_pressed.isValid() && dragged &&
        (m_dragging || (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance())) {
        const Qt::CursorShape shape =
            dragged(m_pressed, event->globalPosition().toPoint()) ? Qt::DragCopyCursor : Qt::ClosedHandCursor;
        m_dragging = true;
        viewport()->setCursor(shape);
    }
}

void TileView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_dragging) {
        m_pressed = QModelIndex();
        return QListView::mouseReleaseEvent(event);
    }
    const bool accepted = m_pressed.isValid() && dragged(m_pressed, event->globalPosition().toPoint());
    if (accepted && dropped) {
        dropped(m_pressed, event->modifiers());
    } else if (m_pressed.isValid() && indexAt(event->pos()) == m_pressed) {
        // A click with an unsteady hand.
        QListView::mouseReleaseEvent(event);
    }
    endDrag();
    m_dragging = event->buttons() != Qt::NoButton;
}

bool TileView::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!m_dragging || !isKey) {
        return QListView::event(event);
    }
    if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        endDrag();
    }
    event->accept();
    return true;
}

void TileView::endDrag() {
    dragged(m_pressed, std::nullopt);
    m_pressed = QModelIndex();
    viewport()->unsetCursor();
}

void TileView::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(QColor(0x9aa2ae));
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, emptyText);
    }
}

QLineEdit* newSearchField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
    return field;
}

QToolButton* newTextButton(const QString& id, const QString& text, const QString& help, std::function<void()> run) {
    auto* button = new QToolButton;
    button->setObjectName(id);
    button->setText(text);
    button->setToolTip(help);
    QObject::connect(button, &QToolButton::clicked, button, std::move(run));
    return button;
}

} // namespace trichord
