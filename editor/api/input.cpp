#include "editor/api/input.h"

#include <QCursor>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QWidget>

#include <string_view>

namespace trichord {

int keyByPosition(const QKeyEvent& event) {
    // The three rows of letters by PC scan code, starting at 16. X11 and Wayland add 8 to those codes.
    constexpr std::string_view kLetters = "QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
    const QString platform = QGuiApplication::platformName();
    if (platform == "cocoa") {
        return event.key();
    }
    const quint32 index = event.nativeScanCode() - (platform == "windows" ? 16 : 24);
    const char inPlace = index < kLetters.size() ? kLetters[index] : ' ';
    // Larger alphabets put letters where a US keyboard has punctuation.
    const bool foreign = event.key() > Qt::Key_ydiaeresis && event.key() < Qt::Key_Escape;
    if ((inPlace >= 'A' && inPlace <= 'Z') || (inPlace != ' ' && foreign)) {
        return inPlace;
    }
    // A letter that this layout keeps somewhere else must not act as a second copy.
    const bool displaced = event.nativeScanCode() != 0 && event.key() >= Qt::Key_A && event.key() <= Qt::Key_Z;
    return displaced ? Qt::Key_unknown : event.key();
}

void HeldKeys::update(const QKeyEvent& event) {
    if (event.type() == QEvent::KeyPress) {
        m_keys.insert(keyByPosition(event));
    } else if (!event.isAutoRepeat()) {
        m_keys.remove(keyByPosition(event));
    }
}

PointerLock::PointerLock(QWidget& widget, QPointF position) : m_widget(widget), m_start(position), m_last(position) {
    m_widget.setCursor(Qt::BlankCursor);
}

PointerLock::~PointerLock() {
    m_widget.unsetCursor();
    if (m_widget.isActiveWindow()) {
        QCursor::setPos(m_widget.mapToGlobal(m_start).toPoint());
    }
}

Vec2 PointerLock::movement(QPointF position) {
    const QPointF centre = m_widget.rect().center();
    // Moving the pointer takes effect some events later, or never on Wayland; the jump shows when it has.
    if (m_recentring && (position - centre).manhattanLength() < (position - m_last).manhattanLength()) {
        m_last = centre;
        m_recentring = false;
    }
    const Vec2 moved = toVec2(position - std::exchange(m_last, position));
    const Vec2 offCentre = glm::abs(toVec2(position - centre)) / toVec2(centre);
    if (!m_recentring && std::max(offCentre.x, offCentre.y) > 0.7) {
        m_recentring = true;
        QCursor::setPos(m_widget.mapToGlobal(centre).toPoint());
    }
    return moved;
}

} // namespace trichord
