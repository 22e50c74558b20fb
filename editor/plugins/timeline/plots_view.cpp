#include "editor/plugins/timeline/plots_view.h"

#include <QPainter>

#include <cmath>

namespace trichord {
namespace {

constexpr int kPlotGutter = 48;
constexpr std::size_t kFirstPlottedBodies = 3;
constexpr double kPixelsBetweenRules = 24;
constexpr std::array<QRgb, 8> kCurveColours{0x5cb0ff, 0xff6e64, 0xffd65c, 0x8be070,
                                            0xb79cff, 0x5fd4c0, 0xff8ad8, 0xc9ced6};

QColor curveColour(std::size_t index) {
    return {kCurveColours[index % kCurveColours.size()]};
}

std::vector<SeriesPoint> seriesOfActor(const Replay* run, const std::string& actor, Quantity quantity) {
    const ActorTrack* track = run != nullptr ? run->history().trackNamed(actor) : nullptr;
    return track != nullptr ? run->history().series(*track, quantity) : std::vector<SeriesPoint>();
}

} // namespace

PlotsView::PlotsView(Debugger& debugger)
    : TimeView(debugger, kPlotGutter, "Play, or open a scenario, to plot speed, turn rate, distance and shields.") {
    m_connections.push_back(debugger.started.connect([this] {
        m_chosen.reset();
        m_visitor.clear();
    }));
    m_connections.push_back(debugger.historyReplaced.connect([this] { invalidate(); }));
    m_connections.push_back(debugger.wentTo.connect([this, &debugger](std::size_t event) {
        m_visitor = debugger.replay()->history().events()[event].actorName;
        invalidate();
    }));
}

void PlotsView::invalidate() {
    m_madeFor.reset();
    update();
}

void PlotsView::setQuantity(Quantity quantity) {
    m_quantity = quantity;
    invalidate();
}

void PlotsView::toggle(const std::string& actor) {
    m_chosen = plottedActors();
    m_visitor.clear();
    if (std::erase(*m_chosen, actor) == 0) {
        m_chosen->push_back(actor);
    }
    invalidate();
}

std::vector<std::string> PlotsView::plottedActors() const {
    const Replay& replay = *debugger().replay();
    std::vector<std::string> names = m_chosen.value_or(std::vector<std::string>());
    if (!m_chosen) {
        const auto add = [&](const ActorTrack* track) {
            if (track != nullptr && std::ranges::count(names, track->name) == 0) {
                names.push_back(track->name);
            }
        };
        for (const ActorId actor : replay.actors()) {
            add(names.size() < kFirstPlottedBodies ? replay.history().trackOf(actor) : nullptr);
        }
        const auto& tracks = replay.history().tracks();
        const auto shot = std::ranges::find(tracks, ActorKind::Shot, &ActorTrack::kind);
        if (names.size() == 1) {
            add(replay.history().opponentOf(*replay.history().trackNamed(names.front())));
        }
        add(shot != tracks.end() ? &*shot : nullptr);
    }
    if (replay.history().trackNamed(m_visitor) != nullptr && std::ranges::count(names, m_visitor) == 0) {
        names.push_back(m_visitor);
    }
    return names;
}

const std::vector<PlotsView::Curve>& PlotsView::curves() {
    const Replay* replay = debugger().replay();
    const std::pair wanted(replay != nullptr ? replay->recordedUntil() : 0, debugger().earlier());
    if (m_madeFor != wanted) {
        m_madeFor = wanted;
        m_curves.clear();
        for (const std::string& actor : replay != nullptr ? plottedActors() : std::vector<std::string>()) {
            m_curves.push_back({actor, seriesOfActor(replay, actor, m_quantity),
                                seriesOfActor(debugger().earlier(), actor, m_quantity)});
        }
    }
    return m_curves;
}

void PlotsView::paintContent(QPainter& painter) {
    double highest = 1;
    for (const Curve& curve : curves()) {
        for (const auto* points : {&curve.points, &curve.earlier}) {
            for (const SeriesPoint& point : *points) {
                highest = std::isfinite(point.value) ? std::max(highest, point.value) : highest;
            }
        }
    }
    // The legend has the top line.
    const QRect area = contentRect().adjusted(0, fontMetrics().height() + 4, 0, -8);
    const double pixelsEach = std::max(area.height(), 1) / highest;
    const auto yOf = [&](double value) { return area.bottom() - std::max(value, 0.0) * pixelsEach; };
    const double step = roundStepAtLeast(kPixelsBetweenRules / pixelsEach);
    for (int rule = 0; rule * step <= highest; ++rule) {
        const auto y = static_cast<int>(yOf(rule * step));
        painter.fillRect(area.left(), y, area.width(), 1, QColor(0x33373f));
        painter.setPen(QColor(0x9aa2ae));
        painter.drawText(QRect(0, y - 10, kPlotGutter - 6, 20), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(rule * step));
    }
    paintLegend(painter);

    painter.setClipRect(contentRect());
    painter.setRenderHint(QPainter::Antialiasing);
    const auto paintCurve = [&](const std::vector<SeriesPoint>& points, const QPen& pen) {
        QPolygonF line;
        for (const SeriesPoint& point : points) {
            const QPointF at(xOf(point.seconds), yOf(point.value));
            const bool isNear = at.x() > -width() && at.x() < 2 * width();
            if (isNear && (line.empty() || (at - line.back()).manhattanLength() >= 1.5)) {
                line << at;
            }
        }
        painter.setPen(pen);
        painter.drawPolyline(line);
    };
    for (std::size_t index = 0; index < m_curves.size(); ++index) {
        paintCurve(m_curves[index].earlier, QPen(curveColour(index).darker(150), 1, Qt::DashLine));
        paintCurve(m_curves[index].points, QPen(curveColour(index), 1.5));
    }
}

void PlotsView::paintLegend(QPainter& painter) const {
    const double present = toSeconds(debugger().replay()->time());
    int x = kPlotGutter + 6;
    for (std::size_t index = 0; index < m_curves.size(); ++index) {
        const std::vector<SeriesPoint>& points = m_curves[index].points;
        const auto now = std::ranges::lower_bound(points, present, {}, &SeriesPoint::seconds);
        const bool isAlive = now != points.end() && present >= points.front().seconds;
        const QString label =
            toQString(m_curves[index].actor) + ": " + (isAlive ? QString::number(now->value, 'f', 0) : "–");
        painter.setPen(curveColour(index));
        painter.drawText(x, kRulerHeight + fontMetrics().ascent() + 2, label);
        x += fontMetrics().horizontalAdvance(label) + 16;
    }
}

} // namespace trichord
