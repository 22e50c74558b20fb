#include "editor/plugins/timeline/time_view.h"

#include "editor/api/panel_parts.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace trichord {
namespace {

constexpr int kTimeViewMargin = 10;
constexpr double kPixelsBetweenTicks = 52;
constexpr double kShortestSpanSeconds = 0.1;
/// A run with no end gets room in steps, so that its events hold still while it grows.
constexpr double kFirstOpenSpanSeconds = 5;

} // namespace

double roundStepAtLeast(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (power * factor >= least) {
            return power * factor;
        }
    }
    return power * 10;
}

TimeView::TimeView(Debugger& debugger, int gutter, QString emptyHint)
    : m_debugger(debugger), m_gutter(gutter), m_emptyHint(std::move(emptyHint)) {
    setFocusPolicy(Qt::ClickFocus);
    setMinimumHeight(2 * kRulerHeight);
    m_connections.push_back(debugger.started.connect([this] {
        m_zoom = 1;
        m_firstSecond = 0;
    }));
    m_connections.push_back(debugger.timeChanged.connect([this] {
        keepPresentInView();
        update();
    }));
    m_connections.push_back(debugger.changed.connect([this] { update(); }));
}

QRect TimeView::contentRect() const {
    return rect().adjusted(m_gutter, kRulerHeight, -kTimeViewMargin, 0);
}

double TimeView::wholeSpan() const {
    const double end = toSeconds(m_debugger.end());
    return m_debugger.isOpenEnded() ? roundStepAtLeast(std::max(end, kFirstOpenSpanSeconds))
                                    : std::max(end, kShortestSpanSeconds);
}

double TimeView::xOf(double seconds) const {
    return m_gutter + (seconds - m_firstSecond) / span() * std::max(contentRect().width(), 1);
}

double TimeView::secondsAt(double x) const {
    return m_firstSecond + (x - m_gutter) / std::max(contentRect().width(), 1) * span();
}

void TimeView::keepPresentInView() {
    const double present = toSeconds(m_debugger.replay()->time());
    m_firstSecond = std::clamp(m_firstSecond, present - span(), present);
    m_firstSecond = std::clamp(m_firstSecond, 0.0, wholeSpan() - span());
}

void TimeView::paintRuler(QPainter& painter) const {
    painter.fillRect(0, 0, width(), kRulerHeight, QColor(0x272a30));
    const double step = roundStepAtLeast(span() * kPixelsBetweenTicks / std::max(contentRect().width(), 1));
    for (auto tick = static_cast<int>(std::ceil(m_firstSecond / step)); xOf(tick * step) < width(); ++tick) {
        const auto x = static_cast<int>(xOf(tick * step));
        const QString label = QString::number(tick * step) + " s";
        painter.fillRect(x, kRulerHeight - 5, 1, height(), QColor(0x33373f));
        painter.setPen(QColor(0x9aa2ae));
        if (x + 3 + fontMetrics().horizontalAdvance(label) < width()) {
            painter.drawText(x + 3, kRulerHeight - 5, label);
        }
    }
}

void TimeView::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), palette().base());
    if (m_debugger.replay() == nullptr) {
        paintEmptyHint(*this, m_emptyHint);
        return;
    }
    QPainter painter(this);
    paintRuler(painter);
    painter.save();
    paintContent(painter);
    painter.restore();

    const double recorded = std::max<double>(xOf(toSeconds(m_debugger.replay()->recordedUntil())), m_gutter);
    painter.fillRect(QRectF(recorded + 5, kRulerHeight, width(), height()), QColor(0, 0, 0, 60));
    if (const double x = std::floor(xOf(toSeconds(m_debugger.replay()->time()))); x >= m_gutter) {
        const QColor playhead(0x2f8bff);
        painter.fillRect(QRectF(x, 0, 1, height()), playhead);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(playhead);
        painter.drawPolygon(QPolygonF({{x - 4.5, 0}, {x + 5.5, 0}, {x + 0.5, 8}}));
    }
}

void TimeView::scrubTo(double x) {
    m_debugger.seek(toNanoseconds(std::max(secondsAt(x), 0.0)));
}

void TimeView::mousePressEvent(QMouseEvent* event) {
    m_scrubbing = event->button() == Qt::LeftButton && event->position().x() >= m_gutter - kTimeViewMargin;
    if (m_scrubbing) {
        scrubTo(event->position().x());
    }
}

void TimeView::mouseMoveEvent(QMouseEvent* event) {
    if (m_scrubbing) {
        scrubTo(event->position().x());
    }
}

void TimeView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_scrubbing = false;
}

void TimeView::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        const double under = secondsAt(event->position().x());
        m_zoom = std::clamp(m_zoom * std::pow(1.5, notches.y()), 1.0, wholeSpan() / kShortestSpanSeconds);
        m_firstSecond += under - secondsAt(event->position().x());
    } else {
        m_firstSecond -= (notches.x() + notches.y()) * span() / 8;
    }
    m_firstSecond = std::clamp(m_firstSecond, 0.0, wholeSpan() - span());
    update();
}

void TimeView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        m_debugger.step(event->key() == Qt::Key_Right);
    } else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End) {
        m_debugger.seek(event->key() == Qt::Key_Home ? 0 : m_debugger.end());
    } else if (event->key() == Qt::Key_Space) {
        m_debugger.setPaused(!m_debugger.paused());
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace trichord
