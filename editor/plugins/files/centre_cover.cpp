#include "editor/plugins/files/centre_cover.h"

#include <QEvent>
#include <QMainWindow>

namespace trichord {

CentreCover::CentreCover(QWidget& window, Extent extent) : QWidget(&window), m_extent(extent) {
    setAttribute(Qt::WA_StyledBackground);
    window.installEventFilter(this);
}

void CentreCover::fit() {
    const auto* window = qobject_cast<QMainWindow*>(parentWidget());
    if (window != nullptr && m_centre != window->centralWidget() && window->centralWidget() != nullptr) {
        m_centre = window->centralWidget();
        m_centre->installEventFilter(this);
    }
    if (!m_centre) {
        return;
    }
    QRect area = m_centre->geometry();
    if (m_extent == Extent::TopEdge) {
        area.setHeight(hasHeightForWidth() ? heightForWidth(area.width()) : sizeHint().height());
    }
    setGeometry(area);
    // Notices stay above the start screen.
    if (m_extent == Extent::TopEdge) {
        raise();
    } else {
        m_centre->lower();
    }
}

bool CentreCover::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Qt raises the centre whenever a panel's tab is chosen.
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Show ||
        event->type() == QEvent::ZOrderChange) {
        fit();
    }
    return false;
}

} // namespace trichord
