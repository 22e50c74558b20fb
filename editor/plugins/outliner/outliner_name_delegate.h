#pragma once

#include <QStyledItemDelegate>

namespace trichord {

/// Paints a row's name, and then the next column's text in whatever room the name leaves.
class OutlinerNameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace trichord
