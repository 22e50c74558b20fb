#pragma once

#include <QListView>

#include <functional>
#include <optional>

class QLineEdit;
class QToolButton;

// The parts of a browser.
namespace trichord {

/// A grid of pictures that can be dragged out onto any part of the editor. Esc abandons a drag.
class TileView : public QListView {
public:
    TileView(QAbstractItemModel* tiles, int pictureSide);

    /// Gets each place on the screen that a drag passes, and nothing when it is over. True where it may be dropped.
    std::function<bool(const QModelIndex&, std::optional<QPoint>)> dragged;
    /// At the place that `dragged` last accepted.
    std::function<void(const QModelIndex&, Qt::KeyboardModifiers)> dropped;
    /// Shown while there are no tiles.
    QString emptyText;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void endDrag();

    QPersistentModelIndex m_pressed;
    QPoint m_pressedAt;
    /// Until the button comes up, also after Esc.
    bool m_dragging = false;
};

[[nodiscard]] QLineEdit* newSearchField(const QString& placeholder);
[[nodiscard]] QToolButton* newTextButton(const QString& id, const QString& text, const QString& help,
                                         std::function<void()> run);

} // namespace trichord
