#include "editor/plugins/range/range_view.h"

#include "core/sim/draw_list.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace trichord {
namespace {

/// Parallel to `RangeCone::Kind`.
constexpr std::array<Rgba, 4> kRangeConeColours{{{255, 215, 65}, {90, 210, 255}, {215, 130, 255}, {255, 215, 65}}};
constexpr int kRangeRimPoints = 96;
constexpr double kGripPixels = 7;

void shiftDrawList(DrawList& list, const Vec3& offset) {
    for (auto* vertices : {&list.solidTriangles, &list.translucentTriangles, &list.lines, &list.overlayLines}) {
        for (DrawVertex& vertex : *vertices) {
            for (int axis = 0; axis < 3; ++axis) {
                vertex.position[axis] += static_cast<float>(offset[axis]);
            }
        }
    }
    for (ModelInstance& model : list.models) {
        model.pose.position += offset;
    }
}

/// Squares of 64 units, or of a power of two more for a long range.
void drawRangeFloor(Scene& scene, double distance) {
    const double square = std::max(64.0, std::exp2(std::ceil(std::log2(distance / 12))));
    const int lines = static_cast<int>(2 * distance / square) + 2;
    const double reach = lines * square;
    for (int line = -lines; line <= lines; ++line) {
        const Pen pen{{120, 135, 160, static_cast<std::uint8_t>(line == 0 ? 110 : 45)}, 1};
        scene.line({-reach, line * square, -kRangeHeight}, {reach, line * square, -kRangeHeight}, pen);
        scene.line({line * square, -reach, -kRangeHeight}, {line * square, reach, -kRangeHeight}, pen);
    }
}

void drawTrialTraces(Scene& scene, const RangeTrial& trial, const Vec3& lane) {
    for (const std::vector<Vec3>& path : trial.paths) {
        const Pen pen{&path == trial.paths.data() ? Rgba{240, 110, 100, 110} : Rgba{220, 225, 235, 70}, 1};
        for (std::size_t point = 1; point < path.size(); ++point) {
            scene.line(path[point - 1] + lane, path[point] + lane, pen);
        }
    }
    for (const RangeSplash& splash : trial.splashes) {
        for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
            scene.circle(splash.centre + lane, axis, splash.radius,
                         {{255, 140, 60, static_cast<std::uint8_t>(axis.z > 0 ? 200 : 80)}, 1});
        }
    }
}

} // namespace

RangeView::RangeView(EditorContext& context) : OrbitView(context, 84, -48), m_document(context.workspace.document()) {
    setMinimumSize(120, 70);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
}

void RangeView::setTrials(std::vector<RangeTrial> trials, const RangeSetup& setup, QString note) {
    m_trials = std::move(trials);
    m_note = std::move(note);
    m_distance = setup.distance;
    m_laneStep = {0, -std::max(0.45 * m_distance, 100.0), 0};
    // It depends on no cell, so that the picture holds still during a drag.
    Box subject{{-30, -0.3 * m_distance, -20}, {m_distance, 0.3 * m_distance, 20}};
    const Vec3 target = Orientation::fromAngles(setup.bearing).forward * m_distance;
    subject.add(Box{target, target}.grown(40));
    subject.add(subject.min + m_laneStep * (m_trials.size() > 1 ? 0.6 : 0.0));
    setSubject(subject);
    m_runs.clear();
    advance(0);
}

void RangeView::rewind() {
    m_time = 0;
    m_runs.clear();
    advance(0);
}

void RangeView::advance(double seconds) {
    m_time += seconds;
    if (std::ranges::none_of(m_trials, [this](const RangeTrial& trial) { return m_time < trial.seconds; })) {
        m_time = 0;
        m_runs.clear();
    }
    for (std::size_t lane = 0; lane < m_trials.size(); ++lane) {
        ScenarioRun& run = lane < m_runs.size() ? m_runs[lane] : m_runs.emplace_back(m_trials[lane].start);
        run.advanceTo(toNanoseconds(m_time));
        static_cast<void>(run.world().takeEvents());
    }
    update();
}

double RangeView::lengthOf(const RangeCone& cone) const {
    // Spread is drawn out to the target, to be compared with it. The others stay in view at any angle.
    const double length = m_distance * (cone.kind == RangeCone::Kind::Spread ? 1
                                        : cone.kind == RangeCone::Kind::Spam ? 0.35
                                                                             : 0.45);
    return cone.reach > 0 ? std::min(cone.reach, length) : length;
}

std::optional<QPointF> RangeView::rimOnScreen(const RangeCone& cone, double degrees, double turns) const {
    const std::optional<Vec2> at = camera().project(cone.rim(lengthOf(cone), degrees, turns), viewSize());
    return at ? std::optional(QPointF(at->x, at->y)) : std::nullopt;
}

void RangeView::drawCone(Scene& scene, const RangeCone& cone, const Vec3& lane) const {
    const Rgba colour = kRangeConeColours[static_cast<std::size_t>(cone.kind)];
    const Pen pen{colour, m_grip && m_grip->cone.isSameCell(cone) ? 3 : 1.5F};
    const auto rim = [&](double degrees, double turns) { return cone.rim(lengthOf(cone), degrees, turns) + lane; };
    for (int point = 0; point < kRangeRimPoints; point += 2) {
        const double from = static_cast<double>(point) / kRangeRimPoints;
        const double to = from + 2.0 / kRangeRimPoints;
        // The level slice through it, which is all there is of Doom's.
        const std::array slice{cone.apex + lane, rim(cone.degrees * (2 * from - 1), 0),
                               rim(cone.degrees * (2 * to - 1), 0)};
        scene.tint(slice, colour.faded(0.1));
        scene.line(slice[1], slice[2], {colour.faded(0.4), 1});
        if (cone.kind != RangeCone::Kind::DoomWedge) {
            scene.line(rim(cone.degrees, from), rim(cone.degrees, to), pen);
        }
    }
    for (const double side : {0.0, 0.5}) {
        scene.line(cone.apex + lane, rim(cone.degrees, side), {colour.faded(0.6), 1});
    }
    if (cone.reach > 0) {
        scene.circle(cone.apex + lane, {0, 0, 1}, cone.reach, {colour.faded(0.35), 1});
    }
}

void RangeView::compose(Frame& frame, Scene& scene) {
    frame.camera = camera();
    if (!m_trials.empty()) {
        drawRangeFloor(scene, m_distance);
    }
    for (std::size_t index = 0; index < m_runs.size(); ++index) {
        const Vec3 lane = m_laneStep * static_cast<double>(index);
        // With no weapon chosen, the ship draws no cone of its own over ours.
        World shown = m_runs[index].world();
        shown.setControls(m_runs[index].player(), {.weapon = -1});
        DrawList list = drawWorld(shown);
        shiftDrawList(list, lane);
        scene.append(list);
        drawTrialTraces(scene, m_trials[index], lane);
        for (const RangeCone& cone : m_trials[index].cones) {
            drawCone(scene, cone, lane);
        }
    }
}

void RangeView::paintOver(QPainter& painter) {
    painter.setPen(QColor(0x9aa2ae));
    painter.drawText(rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, m_note);
    if (m_trials.empty()) {
        return;
    }
    int line = 0;
    for (const RangeCone& cone : m_trials.front().cones) {
        const Rgba rgba = kRangeConeColours[static_cast<std::size_t>(cone.kind)];
        const QColor colour(rgba.red, rgba.green, rgba.blue);
        painter.setPen(colour);
        painter.setBrush(m_grip && m_grip->cone.isSameCell(cone) ? QColor(Qt::white) : colour);
        line += painter.fontMetrics().height();
        painter.drawText(6, line, QString("%1 ±%2°").arg(toQString(cone.path)).arg(cone.degrees, 0, 'f', 1));
        for (const double side : {0.0, 0.5}) {
            if (const std::optional<QPointF> knob = rimOnScreen(cone, cone.degrees, side)) {
                painter.drawEllipse(*knob, 3, 3);
            }
        }
    }
}

std::optional<RangeView::Grip> RangeView::gripAt(QPointF mouse) const {
    std::optional<Grip> nearest;
    double least = kGripPixels;
    for (const RangeCone& cone : m_trials.empty() ? std::vector<RangeCone>() : m_trials.front().cones) {
        for (int point = 0; point < kRangeRimPoints; ++point) {
            const bool isKnob = point % (kRangeRimPoints / 2) == 0;
            const double turns = static_cast<double>(point) / kRangeRimPoints;
            const std::optional<QPointF> at = rimOnScreen(cone, cone.degrees, turns);
            if (at && (isKnob || cone.kind != RangeCone::Kind::DoomWedge)) {
                const double gap = QLineF(*at, mouse).length() - (isKnob ? kGripPixels / 2 : 0);
                if (gap < least) {
                    least = gap;
                    nearest = {cone, turns};
                }
            }
        }
    }
    return nearest;
}

void RangeView::mousePressEvent(QMouseEvent* event) {
    OrbitView::mousePressEvent(event);
    if (event->button() != Qt::LeftButton || m_drag) {
        return;
    }
    m_grip = gripAt(event->position());
    if (m_grip) {
        m_drag = std::make_unique<Transaction>(m_document, "Set " + m_grip->cone.row + "." + m_grip->cone.path);
    }
}

void RangeView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        OrbitView::mouseMoveEvent(event);
        m_grip = event->buttons() == Qt::NoButton ? gripAt(event->position()) : std::nullopt;
        setCursor(m_grip ? Qt::SizeAllCursor : Qt::ArrowCursor);
        return update();
    }
    // The angle that puts the gripped point nearest to the mouse.
    const Grip grip = *m_grip;
    double best = grip.cone.degrees;
    double least = std::numeric_limits<double>::infinity();
    for (int tenths = 0; tenths <= 1800; ++tenths) {
        const std::optional<QPointF> at = rimOnScreen(grip.cone, tenths / 10.0, grip.turns);
        if (at && QLineF(*at, event->position()).length() < least) {
            least = QLineF(*at, event->position()).length();
            best = tenths / 10.0;
        }
    }
    if (!m_drag->update([&](Project& draft) { return setConeAngle(draft, grip.cone, best); })) {
        m_drag.reset();
    }
}

void RangeView::mouseReleaseEvent(QMouseEvent* event) {
    if (m_drag && event->button() == Qt::LeftButton) {
        std::exchange(m_drag, nullptr)->commit();
    }
}

void RangeView::keyPressEvent(QKeyEvent* event) {
    if (m_drag && event->key() == Qt::Key_Escape) {
        m_drag.reset();
    } else {
        OrbitView::keyPressEvent(event);
    }
}

void RangeView::focusOutEvent(QFocusEvent* event) {
    m_drag.reset();
    OrbitView::focusOutEvent(event);
}

} // namespace trichord
