#pragma once

#include <QTreeView>

#include <functional>

namespace trichord {

/// A tree whose eye and lock cells are buttons, and whose selected rows can be dragged to another row.
class OutlinerTree : public QTreeView {
public:
    enum class Drop : std::uint8_t { Onto, Before, After };

    OutlinerTree();

    std::function<void(const QModelIndex&)> toggled;
    /// Whether the selection would go between rows, rather than into one.
    std::function<bool()> dropsBetween;
    std::function<void(const QModelIndex&, Drop)> dropped;
    /// Shown while there are no rows.
    QString emptyHint;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool toggleAt(const QMouseEvent& event);
    [[nodiscard]] std::pair<QModelIndex, Drop> dropAt(QPoint position) const;
    void endDrag();

    std::optional<QPoint> m_pressed;
    /// The pointer, while rows are being dragged.
    std::optional<QPoint> m_dragging;
    /// A press on a selected row keeps the rest selected, in case a drag follows.
    bool m_deferred = false;
};

} // namespace trichord
