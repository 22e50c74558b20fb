#include "editor/plugins/play/plates.h"

#include <QPainter>
#include <QStyle>

namespace trichord {
namespace {

constexpr int kShortestBar = 64;
constexpr int kLeading = 2;

int firstColumnOf(const QFontMetrics& metrics, const PlateLines& lines, bool tabulated) {
    int column = 0;
    for (const auto& line : lines) {
        if (tabulated && line.size() > 1) {
            column = std::max(column, metrics.horizontalAdvance(line.front().text) + 2 * kPlatePadding);
        }
    }
    return column;
}

int advanceOf(const QFontMetrics& metrics, const PlateWord& word, int x, int column) {
    return std::max(metrics.horizontalAdvance(word.text), x == 0 ? column : word.bar ? kShortestBar : 0);
}

} // namespace

QSize sizeOfPlate(const QFontMetrics& metrics, const PlateLines& lines, bool tabulated) {
    const int column = firstColumnOf(metrics, lines, tabulated);
    int width = 0;
    for (const auto& line : lines) {
        int x = 0;
        for (const PlateWord& word : line) {
            x += advanceOf(metrics, word, x, column);
        }
        width = std::max(width, x);
    }
    return {width + 2 * kPlatePadding, static_cast<int>(lines.size()) * (metrics.height() + kLeading) + kPlatePadding};
}

QRect paintPlate(QPainter& painter, const QRect& area, Qt::Alignment alignment, const PlateLines& lines,
                 bool tabulated) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int column = firstColumnOf(metrics, lines, tabulated);
    QSize size = sizeOfPlate(metrics, lines, tabulated);
    size.setWidth(std::min(size.width(), area.width()));
    const int width = size.width() - 2 * kPlatePadding;
    const QRect plate = QStyle::alignedRect(Qt::LeftToRight, alignment, size, area);
    painter.fillRect(plate, QColor(12, 14, 18, 185));
    int baseline = plate.top() + kPlatePadding / 2 + 1 + metrics.ascent();
    for (const auto& line : lines) {
        int x = 0;
        for (const PlateWord& word : line) {
            const int left = plate.left() + kPlatePadding + x;
            const int advance = advanceOf(metrics, word, x, column);
            painter.setPen(QColor(word.colour));
            if (word.bar) {
                QRect bar(left, baseline + 2, std::min(advance, width - x), 2);
                painter.fillRect(bar, QColor(255, 255, 255, 40));
                bar.setWidth(static_cast<int>(bar.width() * std::clamp(*word.bar, 0.0, 1.0)));
                painter.fillRect(bar, QColor(word.colour));
            }
            painter.drawText(left, baseline, metrics.elidedText(word.text, Qt::ElideRight, width - x + 1));
            x += advance;
        }
        baseline += metrics.height() + kLeading;
    }
    return plate;
}

} // namespace trichord
