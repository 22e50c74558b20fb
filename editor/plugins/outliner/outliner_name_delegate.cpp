#include "editor/plugins/outliner/outliner_name_delegate.h"

#include <QPainter>
#include <QWidget>

namespace trichord {

void OutlinerNameDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const {
    constexpr int kGap = 14;
    constexpr int kLeastReadableWidth = 48;
    QStyledItemDelegate::paint(painter, option, index);

    QStyleOptionViewItem name = option;
    initStyleOption(&name, index);
    const QRect text = name.widget->style()->subElementRect(QStyle::SE_ItemViewItemText, &name, name.widget);
    const QRect room = text.adjusted(QFontMetrics(name.font).horizontalAdvance(name.text) + kGap, 0, -4, 0);
    const QString detail = index.siblingAtColumn(1).data().toString();
    if (room.width() >= std::min(kLeastReadableWidth, option.fontMetrics.horizontalAdvance(detail))) {
        painter->save();
        painter->setPen(option.palette.color(
            option.state.testFlag(QStyle::State_Selected) ? QPalette::Text : QPalette::PlaceholderText));
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                          option.fontMetrics.elidedText(detail, Qt::ElideRight, room.width()));
        painter->restore();
    }
}

} // namespace trichord
