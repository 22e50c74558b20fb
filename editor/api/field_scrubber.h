#pragma once

#include "core/document/document.h"

#include <QObject>
#include <QPersistentModelIndex>
#include <QPoint>

class QAbstractItemView;
class QMouseEvent;

namespace trichord {

/// A number after a drag of so many pixels, in round steps that suit its size, and within its range. Angles move in
/// degrees. Any other value comes back as it is.
[[nodiscard]] Value scrubbedValue(const Field& field, const Value& value, double pixels);

/// Changes numbers in an item view by dragging sideways: finely with Shift, coarsely with Ctrl. The drag is seen live
/// and is one undo step, and Esc takes it back.
class FieldScrubber : public QObject {
public:
    /// Always gets the project as it was before the drag.
    using Drag = std::function<Result<>(Project& draft, double pixels)>;

    FieldScrubber(QAbstractItemView* view, Document& document, std::function<bool(const QModelIndex&)> canScrub,
                  std::function<Drag(const QModelIndex&)> begin);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool move(const QMouseEvent& event);

    QAbstractItemView* m_view;
    Document& m_document;
    std::function<bool(const QModelIndex&)> m_canScrub;
    std::function<Drag(const QModelIndex&)> m_begin;
    QPersistentModelIndex m_pressed;
    QPoint m_last;
    double m_pixels = 0;
    Drag m_ready;
    /// Set from the start of a drag until the button comes up, also after Esc.
    Drag m_drag;
    std::unique_ptr<Transaction> m_transaction;
};

} // namespace trichord
