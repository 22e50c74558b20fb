#pragma once

#include <QFont>
#include <QRect>
#include <QString>

class QPainter;
class QWidget;

namespace trichord {

struct Event;

/// The card that says why a flight ended, with buttons to begin again or to stop.
class RestartOffer {
public:
    RestartOffer(const QWidget& pane, const Event& ending);

    [[nodiscard]] const QString& title() const { return m_title; }
    [[nodiscard]] const QString& reason() const { return m_reason; }
    [[nodiscard]] QRect card() const { return m_card; }
    [[nodiscard]] QRect restartButton() const { return m_restart; }
    [[nodiscard]] QRect stopButton() const { return m_stop; }

    void paint(QPainter& painter) const;

private:
    QString m_title;
    QString m_reason;
    QFont m_titleFont;
    QRect m_card;
    QRect m_titleArea;
    QRect m_reasonArea;
    QRect m_restart;
    QRect m_stop;
};

} // namespace trichord
