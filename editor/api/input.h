#pragma once

#include "core/geometry/vec.h"

#include <QPointF>
#include <QSet>

class QKeyEvent;
class QWidget;

namespace trichord {

/// The `Qt::Key` that a US keyboard has in the place of the letter pressed, so that WASD is the same four keys in any
/// layout. Other keys are returned as they are.
[[nodiscard]] int keyByPosition(const QKeyEvent& event);

/// Which keys are down, by position.
class HeldKeys {
public:
    /// Takes a press or a release.
    void update(const QKeyEvent& event);
    void clear() { m_keys.clear(); }

    [[nodiscard]] bool held(int key) const { return m_keys.contains(key); }
    /// 1, -1, or 0 for both or neither.
    [[nodiscard]] double axis(int positive, int negative) const {
        return (held(positive) ? 1 : 0) - (held(negative) ? 1 : 0);
    }

private:
    QSet<int> m_keys;
};

/// Turns pointer positions into movement without end: it hides the pointer and keeps it away from the widget's edges.
/// When it is destroyed the pointer is back where it began.
class PointerLock {
public:
    PointerLock(QWidget& widget, QPointF position);
    ~PointerLock();
    PointerLock(const PointerLock&) = delete;
    PointerLock& operator=(const PointerLock&) = delete;

    /// Pixels to the right and down since the last call.
    [[nodiscard]] Vec2 movement(QPointF position);

private:
    QWidget& m_widget;
    QPointF m_start;
    QPointF m_last;
    bool m_recentring = false;
};

[[nodiscard]] inline Vec2 toVec2(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace trichord
