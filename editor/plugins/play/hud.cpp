#include "editor/plugins/play/hud.h"

#include <QPainter>
#include <QStyle>

namespace trichord {
namespace {

constexpr int kMargin = 12;
constexpr int kPadding = 8;
constexpr QRgb kBright = 0xf2f5f9;
constexpr QRgb kDim = 0x9aa5b4;
constexpr QRgb kGood = 0x8be070;
constexpr QRgb kBad = 0xffb454;
constexpr QRgb kLock = 0x6cc8ff;

struct Word {
    QString text;
    QRgb colour;
};
/// Each line is a run of words.
using Lines = std::vector<std::vector<Word>>;

/// Paints text on a dark plate, against the given edges of the area. With `tabulated`, each line's first word is a
/// column of its own. Returns the plate.
QRect paintPlate(QPainter& painter, const QRect& area, Qt::Alignment alignment, const Lines& lines,
                 bool tabulated = false) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int lineHeight = metrics.height() + 2;
    int column = 0;
    for (const auto& line : lines) {
        column = std::max(column, tabulated ? metrics.horizontalAdvance(line.front().text) + 2 * kPadding : 0);
    }
    const auto advanceOf = [&](const Word& word, int x) {
        return std::max(metrics.horizontalAdvance(word.text), x == 0 ? column : 0);
    };
    int width = 0;
    for (const auto& line : lines) {
        int x = 0;
        for (const Word& word : line) {
            x += advanceOf(word, x);
        }
        width = std::max(width, x);
    }
    width = std::min(width, area.width() - 2 * kPadding);
    const QSize size(width + 2 * kPadding, static_cast<int>(lines.size()) * lineHeight + kPadding);
    const QRect plate = QStyle::alignedRect(Qt::LeftToRight, alignment, size, area);
    painter.fillRect(plate, QColor(12, 14, 18, 185));
    int baseline = plate.top() + kPadding / 2 + 1 + metrics.ascent();
    for (const auto& line : lines) {
        int x = 0;
        for (const Word& word : line) {
            painter.setPen(QColor(word.colour));
            painter.drawText(plate.left() + kPadding + x, baseline,
                             metrics.elidedText(word.text, Qt::ElideRight, width - x + 1));
            x += advanceOf(word, x);
        }
        baseline += lineHeight;
    }
    return plate;
}

void paintCrosshair(QPainter& painter, const Vec2& at) {
    const QPoint centre = QPointF(at.x, at.y).toPoint();
    for (const QRect& arm : {QRect(-12, -1, 7, 2), QRect(5, -1, 7, 2), QRect(-1, -12, 2, 7), QRect(-1, 5, 2, 7)}) {
        painter.fillRect(arm.translated(centre).adjusted(-1, -1, 1, 1), QColor(0, 0, 0, 110));
        painter.fillRect(arm.translated(centre), QColor(kBright));
    }
}

Lines shipLines(const PlaySession& session) {
    const std::optional<Hud> hud = hudOf(session.world(), session.player());
    if (!hud) {
        return {{{session.player() ? "The ship was destroyed" : "This scenario has no ship", kBad}}};
    }
    return {{{"Speed", kDim}, {QString::number(hud->speed, 'f', 0), kBright}},
            {{"Shields", kDim}, {QString::number(hud->shields, 'f', 0), kBright}},
            {{"Robots", kDim}, {QString::number(hud->enemiesLeft), kBright}},
            {{"Weapon", kDim}, {toQString(hud->weapon), kBright}},
            {{"Seeker", kDim}, {toQString(hud->lock), hud->target ? kGood : kBad}}};
}

Lines controlLines(const PlaySession& session) {
    const auto keys = [](std::initializer_list<std::pair<const char*, const char*>> pairs) {
        Lines lines;
        for (const auto& [key, meaning] : pairs) {
            lines.push_back({{key, kBright}, {meaning, kDim}});
        }
        return lines;
    };
    if (session.pilot() == nullptr) {
        return keys({{"Alt+K", "pause or resume"}, {"V", "view"}, {"Esc", "stop"}});
    }
    if (!session.pilot()->hasMouse()) {
        return keys({{"Click", "take the controls"}, {"Esc", "stop"}});
    }
    return keys({{"WASD QE", "thrust"},
                 {"Mouse, Z C", "turn, roll"},
                 {"Click, Space", "fire"},
                 {"Shift", "afterburner"},
                 {"V", "view"},
                 {"Tab", "free the mouse"},
                 {"Esc", "stop"}});
}

QRgb colourOf(EventKind kind) {
    if (kind == EventKind::Hit || kind == EventKind::Splashed || kind == EventKind::Destroyed) {
        return kGood;
    }
    return kind == EventKind::Locked ? kLock : kBad;
}

} // namespace

void paintHud(QPainter& painter, const View& view, const PlaySession& session) {
    if (const std::optional<Vec3> aim = session.aimPoint()) {
        if (const std::optional<Vec2> at = view.camera().project(*aim, view.size())) {
            paintCrosshair(painter, *at);
        }
    }
    QRect area = view.widget->rect().adjusted(kMargin, kMargin, -kMargin, -kMargin);
    paintPlate(painter, area, Qt::AlignLeft | Qt::AlignBottom, shipLines(session), true);
    paintPlate(painter, area, Qt::AlignRight | Qt::AlignBottom, controlLines(session), true);
    if (session.paused()) {
        const QString time = QString("Paused at %1 s").arg(toSeconds(session.world().time()), 0, 'f', 2);
        area.setRight(paintPlate(painter, area, Qt::AlignRight | Qt::AlignTop, {{{time, kBright}}}).left() - kMargin);
    }
    Lines events;
    for (const Event& event : session.recentEvents()) {
        events.push_back({{toQString(describe(event)), colourOf(event.kind)}});
    }
    if (!events.empty()) {
        paintPlate(painter, area, Qt::AlignLeft | Qt::AlignTop, events);
    }
}

} // namespace trichord
