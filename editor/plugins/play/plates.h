#pragma once

#include <QColor>
#include <QRect>
#include <QString>

#include <optional>
#include <vector>

class QFontMetrics;
class QPainter;

// The HUD's text, on dark plates.
namespace trichord {

inline constexpr int kPlatePadding = 8;
inline constexpr QRgb kHudBright = 0xf2f5f9;
inline constexpr QRgb kHudDim = 0x9aa5b4;
inline constexpr QRgb kHudHurt = 0xff7a70;

struct PlateWord {
    QString text;
    QRgb colour = kHudBright;
    /// A bar under the text, this full.
    std::optional<double> bar;
};
/// Each line is a run of words.
using PlateLines = std::vector<std::vector<PlateWord>>;

/// With `tabulated`, each line's first word is a column of its own.
[[nodiscard]] QSize sizeOfPlate(const QFontMetrics& metrics, const PlateLines& lines, bool tabulated = false);
/// Against the given edges of the area, with its text cut short if it is too wide. Returns the plate.
QRect paintPlate(QPainter& painter, const QRect& area, Qt::Alignment alignment, const PlateLines& lines,
                 bool tabulated = false);

} // namespace trichord
