#include "editor/plugins/play/hud.h"

#include "core/sim/robots/overlays.h"
#include "editor/api/event_display.h"
#include "editor/plugins/play/gauges.h"

#include <QPainter>
#include <QStyle>

namespace trichord {
namespace {

constexpr int kMargin = 12;
constexpr int kPadding = 8;
constexpr QRgb kBright = 0xf2f5f9;
constexpr QRgb kDim = 0x9aa5b4;
constexpr QRgb kBad = 0xffb454;
constexpr QRgb kHurt = 0xff7a70;
constexpr QRgb kChanged = 0xffd65c;
constexpr Nanoseconds kEventShown = 6 * kSecond;
constexpr std::size_t kMostEventsShown = 4;
constexpr int kShortestBar = 64;
/// In radii: just clear of the fear ring.
constexpr double kLabelHeight = 1.7;

struct Word {
    QString text;
    QRgb colour;
    /// A bar under the text, this full.
    std::optional<double> bar;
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
        return std::max(metrics.horizontalAdvance(word.text), x == 0 ? column : word.bar ? kShortestBar : 0);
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
            if (word.bar) {
                QRect bar(plate.left() + kPadding + x, baseline + 2, std::min(advanceOf(word, x), width - x), 2);
                painter.fillRect(bar, QColor(255, 255, 255, 40));
                bar.setWidth(static_cast<int>(bar.width() * std::clamp(*word.bar, 0.0, 1.0)));
                painter.fillRect(bar, QColor(word.colour));
            }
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

Lines gaugeLines(const std::vector<Gauge>& gauges) {
    Lines lines;
    for (const Gauge& gauge : gauges) {
        lines.push_back({{gauge.name, kDim}, {gauge.text, gauge.colour, gauge.fraction}});
    }
    return lines;
}

Lines controlLines(const PlaySession& session) {
    using enum FlightCommand;
    const auto keys = [](std::initializer_list<std::pair<QString, const char*>> pairs) {
        Lines lines;
        for (const auto& [key, meaning] : pairs) {
            lines.push_back({{key, kBright}, {meaning, kDim}});
        }
        return lines;
    };
    const FlightBindings& bound = session.bindings();
    if (session.pilot() == nullptr) {
        const bool isFree = session.debugger().seat() == Seat::Free;
        return keys({{isFree ? bound.describe({View}) : "Drag", isFree ? "follow the ship" : "free camera"},
                     {"F8", "possess"},
                     {"Esc", "stop"}});
    }
    if (!session.pilot()->hasMouse()) {
        return keys({{"Click", session.debugger().atHead() ? "take the controls" : "fly on from here"},
                     {"F8", "eject"},
                     {"Esc", "stop"}});
    }
    return keys({{bound.describe({Forward, Left, Back, Right, Down, Up}), "thrust"},
                 {bound.describe({RollLeft, RollRight, Afterburner}), "roll, burn"},
                 {bound.describe({PreviousLauncher, NextLauncher, NextMode}), "launcher, mode"},
                 {bound.describe({Ability, Chaff}), "ability, chaff"},
                 {bound.describe({FreeMouse}), "free the mouse"},
                 {"F8, Esc", "eject, stop"}});
}

/// The last few seconds' events that a pilot would care about, oldest first.
Lines recentEventLines(const Replay& replay, ActorId ship) {
    const std::vector<Event>& events = replay.history().events();
    Lines lines;
    for (std::size_t count = std::min(replay.eventsSoFar(), events.size());
         count > 0 && lines.size() < kMostEventsShown && events[count - 1].time + kEventShown >= replay.time();
         --count) {
        if (const Event& event = events[count - 1]; isNotable(event.kind)) {
            const bool strikes = event.kind == EventKind::Hit || event.kind == EventKind::Splashed;
            const bool hurts =
                ship && (strikes ? event.other == ship : event.kind == EventKind::Destroyed && event.actor == ship);
            lines.insert(lines.begin(), {{toQString(describe(event)), hurts ? kHurt : colourOf(event.kind).rgb()}});
        }
    }
    return lines;
}

QRect hudAreaOf(const View& view) {
    return view.widget->rect().adjusted(kMargin, kMargin, -kMargin, -kMargin);
}

Lines comparisonLines(const Debugger& debugger) {
    const Comparison* comparison = debugger.comparison();
    return comparison != nullptr ? Lines{{{"After the edit:  ", kDim}, {toQString(comparison->summary), kChanged}}}
                                 : Lines();
}

} // namespace

void paintRobotLabels(QPainter& painter, const View& view, const World& world) {
    const Camera& camera = view.camera();
    std::vector<QRect> taken;
    for (const RobotLabel& label : robotLabels(world, camera.position)) {
        const auto at = camera.project(label.position + camera.up * (kLabelHeight * label.radius), view.size());
        if (!at || at->x < 0 || at->y < 0 || at->x > view.size().x || at->y > view.size().y) {
            continue;
        }
        const QString text = toQString(label.text);
        QRect plate(QPoint(), painter.fontMetrics().size(0, text) + QSize(kPadding, 2));
        plate.moveCenter(QPointF(at->x, at->y - plate.height() / 2.0).toPoint());
        if (std::ranges::none_of(taken, [&](const QRect& nearer) { return nearer.intersects(plate); })) {
            taken.push_back(plate);
            painter.fillRect(plate, QColor(12, 14, 18, 150));
            painter.setPen(QColor::fromRgbF(label.color[0], label.color[1], label.color[2]));
            painter.drawText(plate, Qt::AlignCenter, text);
        }
    }
}

void paintComparison(QPainter& painter, const View& view, const Debugger& debugger) {
    if (const Lines lines = comparisonLines(debugger); !lines.empty()) {
        paintPlate(painter, hudAreaOf(view), Qt::AlignLeft | Qt::AlignTop, lines);
    }
}

void paintHud(QPainter& painter, const View& view, const PlaySession& session) {
    const Debugger& debugger = session.debugger();
    if (const std::optional<Vec3> aim = session.aimPoint()) {
        if (const std::optional<Vec2> at = view.camera().project(*aim, view.size())) {
            paintCrosshair(painter, *at);
        }
    }
    QRect area = hudAreaOf(view);
    QRect bottom = area;
    bottom.setRight(paintPlate(painter, area, Qt::AlignRight | Qt::AlignBottom, controlLines(session), true).left() -
                    kPadding);
    constexpr Qt::Alignment kBottomLeft = Qt::AlignLeft | Qt::AlignBottom;
    if (debugger.seat() != Seat::Free) {
        if (const std::optional<Hud> hud = hudOf(session.world(), debugger.ship())) {
            bottom.setLeft(paintPlate(painter, bottom, kBottomLeft, gaugeLines(shipGauges(*hud)), true).right() +
                           kPadding);
            paintPlate(painter, bottom, kBottomLeft, gaugeLines(weaponGauges(*hud)), true);
        } else {
            paintPlate(painter, bottom, kBottomLeft, {{{"The ship was destroyed", kBad}}});
        }
    }
    const QString time = debugger.paused() ? QString("Paused at %1 s").arg(toSeconds(session.world().time()), 0, 'f', 2)
                                           : QString("%1× speed").arg(debugger.speed());
    if (debugger.paused() || debugger.speed() != 1) {
        area.setRight(paintPlate(painter, area, Qt::AlignRight | Qt::AlignTop, {{{time, kBright}}}).left() - kMargin);
    }
    Lines lines = comparisonLines(debugger);
    std::ranges::move(recentEventLines(*debugger.replay(), debugger.ship()), std::back_inserter(lines));
    if (!lines.empty()) {
        paintPlate(painter, area, Qt::AlignLeft | Qt::AlignTop, lines);
    }
}

} // namespace trichord
