#include "editor/plugins/range/timing_strip.h"

#include "editor/api/editor_context.h"

#include <QPainter>

namespace trichord {
namespace {

constexpr int kTimingRowHeight = 18;
constexpr int kTimingMargin = 4;
/// Parallel to `LauncherPhase`.
constexpr std::array<QRgb, 6> kTimingColours{0, 0, 0x9a7420, 0x7a4fb8, 0xb0483e, 0x2b5f9e};

QString spanText(const LauncherSpan& span) {
    return QString("%1 %2").arg(toQString(launcherPhaseName(span.phase))).arg(span.to - span.from);
}

} // namespace

TimingStrip::TimingStrip() {
    setObjectName("range.timing");
    setModes({});
}

void TimingStrip::setModes(const std::vector<FiringMode>& modes) {
    m_rows.clear();
    m_length = 1;
    QStringList lines;
    for (const FiringMode& mode : modes) {
        QStringList spans;
        for (const LauncherSpan& span : m_rows.emplace_back(timelineOf(mode))) {
            m_length = std::max(m_length, static_cast<double>(span.to));
            spans << spanText(span) + " ms";
        }
        lines << (spans.empty() ? "no wait" : spans.join(", "));
    }
    setToolTip(lines.join('\n'));
    setFixedHeight(std::max(static_cast<int>(m_rows.size()), 1) * kTimingRowHeight + kTimingMargin);
    update();
}

void TimingStrip::setTime(double milliseconds) {
    m_time = milliseconds;
    update();
}

void TimingStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    const auto xOf = [this](auto time) {
        return kTimingMargin + static_cast<double>(time) / m_length * (width() - 2 * kTimingMargin);
    };
    double top = kTimingMargin / 2.0;
    for (std::vector<LauncherSpan> spans : m_rows) {
        // Recoil and reload start together, so the longer shows from where the shorter ends.
        std::ranges::stable_sort(spans, {}, &LauncherSpan::to);
        std::int64_t covered = 0;
        for (const LauncherSpan& span : spans) {
            const QRectF bar(QPointF(xOf(std::exchange(covered, span.to)), top),
                             QPointF(xOf(span.to) - 1, top + kTimingRowHeight - 2));
            if (bar.width() > 0) {
                painter.fillRect(bar, QColor(kTimingColours[static_cast<std::size_t>(span.phase)]));
                painter.setPen(Qt::white);
                const bool fits = painter.fontMetrics().horizontalAdvance(spanText(span)) < bar.width();
                painter.drawText(bar, Qt::AlignCenter,
                                 fits               ? spanText(span)
                                 : bar.width() > 24 ? QString::number(span.to - span.from)
                                                    : "");
            }
        }
        top += kTimingRowHeight;
    }
    if (!m_rows.empty() && m_time >= 0 && m_time <= m_length) {
        painter.fillRect(QRectF(xOf(m_time) - 1, 0, 2, height()), Qt::white);
    }
}

} // namespace trichord
