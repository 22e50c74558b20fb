#include "editor/plugins/timeline/lanes_view.h"

#include "editor/api/event_display.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace trichord {
namespace {

constexpr int kLaneHeight = 20;
constexpr int kLaneGutter = 92;
/// In pixels, from a mark's middle.
constexpr double kMarkReach = 5;
/// Of a hit, in the lane of the one who took it.
constexpr QRgb kSufferedColour = 0xff7a70;

std::pair<std::uint32_t, std::uint32_t> laneKeyOf(ActorId actor) {
    return {actor.slot, actor.generation};
}

} // namespace

LanesView::LanesView(EditorContext& context, QScrollBar& scrollBar)
    : TimeView(debuggerOf(context), kLaneGutter,
               "Play (Alt+P), Simulate (Alt+S) or open a scenario, and each actor's events appear here."),
      m_context(context), m_scrollBar(scrollBar) {
    m_scrollBar.setRange(0, 0);
    m_scrollBar.setSingleStep(kLaneHeight);
    connect(&m_scrollBar, &QScrollBar::valueChanged, this, [this] { update(); });
    m_connections.push_back(debugger().historyReplaced.connect([this] {
        m_lanes.clear();
        m_laneOfActor.clear();
        m_laneOfEvent.clear();
        m_chosen.reset();
    }));
    m_connections.push_back(debugger().wentTo.connect([this](std::size_t event) {
        m_chosen = event;
        const int y = placeOf(event).y();
        const int nearest = std::max(std::min(y, height() - kLaneHeight / 2), kRulerHeight + kLaneHeight / 2);
        m_scrollBar.setValue(m_scrollBar.value() + y - nearest);
        update();
    }));
}

std::size_t LanesView::laneOfBody(ActorId body, const std::string& name) {
    const auto [found, isNew] = m_laneOfActor.try_emplace(laneKeyOf(body), m_lanes.size());
    if (isNew) {
        m_lanes.push_back({body ? toQString(name) : "Level", {}});
    }
    return found->second;
}

std::size_t LanesView::laneOf(const Event& event) {
    const History& history = debugger().replay()->history();
    const ActorTrack* track = history.trackOf(event.actor);
    const ActorTrack* shooter = track != nullptr ? history.trackOf(track->shooter) : nullptr;
    // A shot that lived for less than a step is known only by the event that made it.
    const bool isKnown = m_laneOfActor.contains(laneKeyOf(event.actor));
    const ActorId owner = !isKnown && track == nullptr && event.origin ? event.origin : event.actor;
    const std::size_t lane =
        !isKnown && shooter != nullptr ? laneOfBody(shooter->id, shooter->name) : laneOfBody(owner, event.actorName);
    if (event.other && (event.kind == EventKind::Fired || event.kind == EventKind::Spawned)) {
        m_laneOfActor.try_emplace(laneKeyOf(event.other), lane);
    }
    return lane;
}

void LanesView::takeNewEvents() {
    const Replay* replay = debugger().replay();
    if (replay == nullptr) {
        return;
    }
    for (const ActorId actor : replay->actors()) {
        if (const ActorTrack* track = replay->history().trackOf(actor)) {
            laneOfBody(actor, track->name);
        }
    }
    const std::vector<Event>& events = replay->history().events();
    while (m_laneOfEvent.size() < events.size()) {
        const std::size_t lane = laneOf(events[m_laneOfEvent.size()]);
        m_lanes[lane].events.push_back(m_laneOfEvent.size());
        const Event& event = events[m_laneOfEvent.size()];
        const bool strikes = event.kind == EventKind::Hit || event.kind == EventKind::Splashed;
        if (const ActorTrack* struck = strikes ? replay->history().trackOf(event.other) : nullptr;
            struck != nullptr && struck->kind != ActorKind::Shot) {
            if (const std::size_t theirs = laneOfBody(struck->id, struck->name); theirs != lane) {
                m_lanes[theirs].events.push_back(m_laneOfEvent.size());
            }
        }
        m_laneOfEvent.push_back(lane);
    }
    m_scrollBar.setPageStep(contentRect().height());
    m_scrollBar.setRange(0, std::max(static_cast<int>(m_lanes.size()) * kLaneHeight - contentRect().height(), 0));
}

int LanesView::middleOf(std::size_t lane) const {
    return kRulerHeight + static_cast<int>(lane) * kLaneHeight + kLaneHeight / 2 - m_scrollBar.value();
}

QPoint LanesView::placeOf(std::size_t event) {
    takeNewEvents();
    const double seconds = toSeconds(debugger().replay()->history().events()[event].time);
    return {static_cast<int>(xOf(seconds)), middleOf(m_laneOfEvent[event])};
}

QStringList LanesView::laneNames() {
    takeNewEvents();
    QStringList names;
    std::ranges::transform(m_lanes, std::back_inserter(names), &Lane::name);
    return names;
}

void LanesView::paintLane(QPainter& painter, std::size_t lane) const {
    const int y = middleOf(lane);
    const QRect row(0, y - kLaneHeight / 2, width(), kLaneHeight);
    painter.fillRect(row, QColor(255, 255, 255, lane % 2 == 0 ? 0 : 8));
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(row.adjusted(8, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(m_lanes[lane].name, Qt::ElideMiddle, kLaneGutter - 16));
    const std::vector<Event>& events = debugger().replay()->history().events();
    // Notable events are diamonds, and go over the ticks of the others.
    for (const bool notable : {false, true}) {
        double last = -1;
        for (const std::size_t index : m_lanes[lane].events) {
            const double x = std::floor(xOf(toSeconds(events[index].time))) + 0.5;
            const bool suffered = m_laneOfEvent[index] != lane;
            if ((isNotable(events[index].kind) && !suffered) != notable || x < kLaneGutter || x > width() ||
                (x == last && index != m_chosen)) {
                continue;
            }
            last = x;
            painter.setPen(index == m_chosen ? QPen(Qt::white, 2) : QPen(notable ? QColor(0x1b1c20) : Qt::transparent));
            painter.setBrush(suffered ? QColor(kSufferedColour) : colourOf(events[index].kind));
            if (notable) {
                painter.drawPolygon(QPolygonF({{x - 6, y + 0.0}, {x, y - 6.0}, {x + 6, y + 0.0}, {x, y + 6.0}}));
            } else {
                painter.drawRect(QRectF(x - 1.5, y - 5, 3, 10));
            }
        }
    }
}

void LanesView::paintContent(QPainter& painter) {
    takeNewEvents();
    painter.setClipRect(0, kRulerHeight, width(), height());
    painter.setRenderHint(QPainter::Antialiasing);
    for (auto lane = static_cast<std::size_t>(m_scrollBar.value() / kLaneHeight);
         lane < m_lanes.size() && middleOf(lane) < height() + kLaneHeight; ++lane) {
        paintLane(painter, lane);
    }
}

std::optional<std::size_t> LanesView::eventAt(QPoint point) {
    takeNewEvents();
    const auto lane = static_cast<std::size_t>((point.y() - kRulerHeight + m_scrollBar.value()) / kLaneHeight);
    if (point.y() < kRulerHeight || lane >= m_lanes.size()) {
        return std::nullopt;
    }
    std::optional<std::size_t> best;
    double bestScore = std::numeric_limits<double>::infinity();
    for (const std::size_t index : m_lanes[lane].events) {
        const Event& event = debugger().replay()->history().events()[index];
        const double distance = std::abs(xOf(toSeconds(event.time)) - point.x());
        if (const double score = distance + (isNotable(event.kind) ? 0 : kMarkReach);
            distance <= kMarkReach && score < bestScore) {
            best = index;
            bestScore = score;
        }
    }
    return best;
}

void LanesView::mousePressEvent(QMouseEvent* event) {
    if (const auto index = event->button() == Qt::LeftButton ? eventAt(event->pos()) : std::nullopt) {
        debugger().goTo(*index);
        m_context.showDock("events");
    } else {
        TimeView::mousePressEvent(event);
    }
}

void LanesView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers() == Qt::NoModifier && event->angleDelta().y() != 0 && m_scrollBar.maximum() > 0) {
        m_scrollBar.setValue(m_scrollBar.value() -
                             event->angleDelta().y() * kLaneHeight / QWheelEvent::DefaultDeltasPerStep);
    } else {
        TimeView::wheelEvent(event);
    }
}

bool LanesView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return TimeView::event(event);
    }
    const auto& help = static_cast<QHelpEvent&>(*event);
    QString text = "Drag to scrub. Ctrl+wheel zooms, and the arrow keys step.";
    if (const std::optional<std::size_t> index = eventAt(help.pos())) {
        const Event& shown = debugger().replay()->history().events()[*index];
        text = QString("<p><b>%1 s</b> %2</p>%3")
                   .arg(QString::number(toSeconds(shown.time), 'f', 2), toQString(describe(shown)).toHtmlEscaped(),
                        describeNumbers(shown).toHtmlEscaped());
    }
    QToolTip::showText(help.globalPos(), text, this);
    return true;
}

} // namespace trichord
