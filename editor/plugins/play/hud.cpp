#include "editor/plugins/play/hud.h"

#include "core/sim/robots/overlays.h"
#include "editor/api/event_display.h"
#include "editor/plugins/play/cockpit.h"
#include "editor/plugins/play/gauges.h"
#include "editor/plugins/play/key_guide.h"
#include "editor/plugins/play/restart_offer.h"

#include <QPainter>

namespace trichord {
namespace {

constexpr int kMargin = 12;
constexpr QRgb kChanged = 0xffd65c;
constexpr Nanoseconds kEventShown = 6 * kSecond;
constexpr std::size_t kMostEventsShown = 4;
/// In pixels. A lower pane has no room for the key guide.
constexpr int kLowestGuidedArea = 170;
/// In radii: just clear of the fear ring.
constexpr double kLabelHeight = 1.7;

void paintCrosshair(QPainter& painter, const Vec2& at) {
    const QPoint centre = QPointF(at.x, at.y).toPoint();
    for (const QRect& arm : {QRect(-12, -1, 7, 2), QRect(5, -1, 7, 2), QRect(-1, -12, 2, 7), QRect(-1, 5, 2, 7)}) {
        painter.fillRect(arm.translated(centre).adjusted(-1, -1, 1, 1), QColor(0, 0, 0, 110));
        painter.fillRect(arm.translated(centre), QColor(kHudBright));
    }
}

PlateLines gaugeLines(const std::vector<Gauge>& gauges) {
    PlateLines lines;
    for (const Gauge& gauge : gauges) {
        lines.push_back({{gauge.name, kHudDim}, {gauge.text, gauge.colour, gauge.fraction}});
    }
    return lines;
}

/// The last few seconds' events that a pilot would care about, oldest first.
PlateLines recentEventLines(const Replay& replay, ActorId ship) {
    const std::vector<Event>& events = replay.history().events();
    PlateLines lines;
    for (std::size_t count = std::min(replay.eventsSoFar(), events.size());
         count > 0 && lines.size() < kMostEventsShown && events[count - 1].time + kEventShown >= replay.time();
         --count) {
        if (const Event& event = events[count - 1]; isNotable(event.kind)) {
            const bool strikes = event.kind == EventKind::Hit || event.kind == EventKind::Splashed;
            const bool hurts =
                ship && (strikes ? event.other == ship : event.kind == EventKind::Destroyed && event.actor == ship);
            lines.insert(lines.begin(), {{toQString(describe(event)), hurts ? kHudHurt : colourOf(event.kind).rgb()}});
        }
    }
    return lines;
}

QRect hudAreaOf(const View& view) {
    return view.widget->rect().adjusted(kMargin, kMargin, -kMargin, -kMargin);
}

PlateLines comparisonLines(const Debugger& debugger) {
    const Comparison* comparison = debugger.comparison();
    return comparison != nullptr
               ? PlateLines{{{"After the edit:  ", kHudDim}, {toQString(comparison->summary), kChanged}}}
               : PlateLines();
}

CockpitReadings readingsOf(const PlaySession& session, const Actor& aircraft) {
    const Pose pose = blend(aircraft.previous, aircraft, session.debugger().blend());
    CockpitReadings readings{instrumentsOf(session.world(), aircraft), horizonOf(pose.orientation),
                             aircraft.ship.controls.brake > 0};
    if (session.aircraftPilot() != nullptr && aircraft.id == session.debugger().ship()) {
        // The lever moves even while time stands still.
        readings.flight.thrust = session.aircraftPilot()->controls().thrust;
    }
    return readings;
}

void paintGauges(QPainter& painter, QRect area, const PlaySession& session, bool hasPanel) {
    const World& world = session.world();
    const Actor* own = world.find(session.debugger().ship());
    const Actor* watched = world.find(session.camera().subject());
    // A pilot keeps the ship's gauges while steering its shot.
    const Actor* shown = own != nullptr && watched != nullptr && watched->id == own->arms.guided ? own : watched;
    if (shown == nullptr) {
        return;
    }
    const std::optional<Hud> hud = hudOf(world, shown->id);
    std::vector<Gauge> gauges = !hud                   ? watchedGauges(*shown)
                                : !shown->isAircraft() ? shipGauges(*hud)
                                : hasPanel             ? std::vector<Gauge>()
                                                       : aircraftGauges(readingsOf(session, *shown).flight);
    if (shown != own) {
        gauges.insert(gauges.begin(), {"Watching", toQString(shown->name), kHudBright});
    }
    constexpr Qt::Alignment kBottomLeft = Qt::AlignLeft | Qt::AlignBottom;
    if (!gauges.empty()) {
        area.setLeft(paintPlate(painter, area, kBottomLeft, gaugeLines(gauges), true).right() + kPlatePadding);
    }
    if (hud && (!shown->isAircraft() || (hud->launcherCount > 0 && area.height() >= kLowestGuidedArea))) {
        paintPlate(painter, area, kBottomLeft, gaugeLines(weaponGauges(*hud)), true);
    }
}

/// Both are on the right. Returns the room that is left beside each.
std::pair<QRect, QRect> paintTimeAndKeys(QPainter& painter, const QRect& area, const PlaySession& session) {
    const Debugger& debugger = session.debugger();
    QRect top = area;
    QRect bottom = area;
    const bool isHidden = session.guide() == GuideLength::Hidden && session.pilot() == nullptr;
    if (!isHidden && area.height() >= kLowestGuidedArea) {
        bottom.setRight(
            paintPlate(painter, area, Qt::AlignRight | Qt::AlignBottom, shortKeyGuide(session), true).left() -
            kPlatePadding);
    }
    const QString time = debugger.paused() ? QString("Paused at %1 s").arg(toSeconds(session.world().time()), 0, 'f', 2)
                                           : QString("%1× speed").arg(debugger.speed());
    if (debugger.paused() || debugger.speed() != 1) {
        top.setRight(paintPlate(painter, area, Qt::AlignRight | Qt::AlignTop, {{{time, kHudBright}}}).left() - kMargin);
    }
    return {top, bottom};
}

void paintNotice(QPainter& painter, const QRect& area, Qt::Alignment edge, const PlaySession& session) {
    if (!session.notice().isEmpty()) {
        paintPlate(painter, area, Qt::AlignHCenter | edge, {{{session.notice(), kHudBright}}});
    }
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
        QRect plate(QPoint(), painter.fontMetrics().size(0, text) + QSize(kPlatePadding, 2));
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
    if (const PlateLines lines = comparisonLines(debugger); !lines.empty()) {
        paintPlate(painter, hudAreaOf(view), Qt::AlignLeft | Qt::AlignTop, lines);
    }
}

void paintHud(QPainter& painter, const View& view, const PlaySession& session) {
    const Debugger& debugger = session.debugger();
    if (const std::optional<Vec3> aim = session.camera().aimPoint()) {
        if (const std::optional<Vec2> at = view.camera().project(*aim, view.size())) {
            paintCrosshair(painter, *at);
        }
    }
    QRect area = hudAreaOf(view);
    const Actor* cockpit = session.world().find(session.camera().cockpit());
    const bool hasPanel = cockpit != nullptr && cockpit->isAircraft();
    if (hasPanel) {
        paintCockpit(painter, view.widget->size(), readingsOf(session, *cockpit));
        area.setBottom(CockpitLayout(view.widget->size()).panel.top() - kPlatePadding);
    }
    if (const Event* ending = session.ending()) {
        RestartOffer(*view.widget, *ending).paint(painter);
        paintTimeAndKeys(painter, area, session);
        return;
    }
    const bool isSeated = debugger.seat() != Seat::Free;
    if (isSeated && session.pilot() == nullptr && session.guide() == GuideLength::Full) {
        paintFullKeyGuide(
            painter, area,
            fullKeyGuide(session.aircraftBindings(), session.hasAircraft(), session.aircraftPilot() != nullptr));
        paintNotice(painter, area, Qt::AlignBottom, session);
        return;
    }
    const auto [top, bottom] = paintTimeAndKeys(painter, area, session);
    if (isSeated) {
        paintGauges(painter, bottom, session, hasPanel);
    }
    PlateLines lines = comparisonLines(debugger);
    std::ranges::move(recentEventLines(*debugger.replay(), debugger.ship()), std::back_inserter(lines));
    if (!lines.empty()) {
        area.setTop(paintPlate(painter, top, Qt::AlignLeft | Qt::AlignTop, lines).bottom() + kPlatePadding);
    }
    paintNotice(painter, area, Qt::AlignTop, session);
}

} // namespace trichord
