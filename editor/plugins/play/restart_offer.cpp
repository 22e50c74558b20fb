#include "editor/plugins/play/restart_offer.h"

#include "core/sim/events.h"
#include "editor/plugins/play/plates.h"

#include <QPainter>
#include <QWidget>

namespace trichord {
namespace {

// In pixels.
constexpr int kWidestCard = 420;
constexpr int kLowPane = 300;
constexpr int kReasonFlags = int{Qt::AlignHCenter} | int{Qt::TextWordWrap};

QString reasonOf(const Event& ending, char separator) {
    QString reason = QString::fromStdString(describe(ending));
    if (ending.kind == EventKind::Crashed && ending.message.starts_with("crashed: ")) {
        reason = QString::fromStdString(ending.message).section(": ", 1);
    }
    QStringList causes = reason.split("; ");
    for (QString& cause : causes) {
        cause = cause.left(1).toUpper() + cause.mid(1) + '.';
    }
    return causes.join(separator);
}

} // namespace

RestartOffer::RestartOffer(const QWidget& pane, const Event& ending)
    : m_title(ending.kind == EventKind::Crashed ? "Crashed" : "Destroyed"),
      m_reason(reasonOf(ending, pane.height() < kLowPane ? ' ' : '\n')), m_titleFont(pane.font()) {
    const QFontMetrics metrics = pane.fontMetrics();
    const int gap = pane.height() < kLowPane ? kPlatePadding / 2 : kPlatePadding + 4;
    m_titleFont.setPixelSize(metrics.height() + gap / 2);
    m_titleFont.setBold(true);
    const int width = std::min(kWidestCard, pane.width() - 2 * gap) - 2 * gap;
    const int left = (pane.width() - width) / 2;
    // Above the middle, where the explosion is.
    m_titleArea = QRect(left, pane.height() / 16 + gap, width, QFontMetrics(m_titleFont).height());
    m_reasonArea = QRect(left, m_titleArea.bottom() + gap / 2, width,
                         metrics.boundingRect(QRect(0, 0, width, 0), kReasonFlags, m_reason).height());
    m_restart = QRect(left, m_reasonArea.bottom() + gap, (width - gap) / 2, metrics.height() + gap);
    m_stop = m_restart.translated(width - m_restart.width(), 0);
    m_card = (m_titleArea | m_stop).adjusted(-gap, -gap, gap, gap);
}

void RestartOffer::paint(QPainter& painter) const {
    painter.save();
    painter.fillRect(m_card, QColor(12, 14, 18, 225));
    painter.fillRect(QRect(m_card.topLeft(), QSize(m_card.width(), 2)), QColor(kHudHurt));
    painter.fillRect(m_restart, QColor(0x2f6fd0));
    painter.fillRect(m_stop, QColor(0x363c46));
    painter.setPen(QColor(kHudBright));
    painter.drawText(m_reasonArea, kReasonFlags, m_reason);
    const bool namesKeys = painter.fontMetrics().horizontalAdvance("Restart (Enter)") < m_restart.width();
    painter.drawText(m_restart, Qt::AlignCenter, namesKeys ? "Restart (Enter)" : "Restart");
    painter.drawText(m_stop, Qt::AlignCenter, namesKeys ? "Stop (Esc)" : "Stop");
    painter.setFont(m_titleFont);
    painter.setPen(QColor(kHudHurt));
    painter.drawText(m_titleArea, Qt::AlignCenter, m_title);
    painter.restore();
}

} // namespace trichord
