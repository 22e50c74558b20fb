#include "editor/plugins/play/cockpit.h"

#include "core/base/function_ref.h"
#include "editor/plugins/play/dials.h"
#include "editor/plugins/play/plates.h"

#include <QPainter>
#include <QPainterPath>

namespace trichord {
namespace {

// In pixels.
constexpr double kLargestDial = 200;
constexpr double kWordyLampWidth = 52;
// In dials.
constexpr double kDialPitch = 1.08;
constexpr double kPanelHeight = 1.24;
constexpr double kShoulderWidth = 0.9;

void paintPanel(QPainter& painter, const CockpitLayout& layout) {
    const double dial = layout.horizon.width();
    const double top = layout.panel.top() + 0.03 * dial;
    const double bottom = layout.panel.bottom() + 0.1 * dial;
    const double left = layout.thrust.left() - 0.08 * dial;
    const double right = layout.thrust.left() + 5 * kDialPitch * dial;
    const double shoulder = kShoulderWidth * dial;
    QPainterPath hood({left - shoulder, bottom});
    hood.cubicTo(left - 0.45 * shoulder, top + 0.3 * dial, left - 0.4 * shoulder, top, left + 0.5 * dial, top);
    hood.lineTo(right - 0.5 * dial, top);
    hood.cubicTo(right + 0.4 * shoulder, top, right + 0.45 * shoulder, top + 0.3 * dial, right + shoulder, bottom);
    QLinearGradient shade(0, top, 0, bottom);
    shade.setStops({{0, QColor(0x14161a)}, {0.16, QColor(0x2d3239)}, {1, QColor(0x1d2025)}});
    painter.fillPath(hood, shade);
    painter.strokePath(hood, QPen(QColor(0x0d0e11), 0.055 * dial));
    painter.strokePath(hood.translated(0, -0.015 * dial), QPen(QColor(0x4a505a), 0.012 * dial));
}

/// Dark unless it has a colour.
void paintLamp(QPainter& painter, const QRectF& place, const QString& text, std::optional<QRgb> lit,
               QRgb unlitText = 0x68717e) {
    painter.setPen(QPen(QColor(0x0b0d10), std::max(1.0, place.height() / 14)));
    painter.setBrush(QColor(lit.value_or(0x15181d)));
    painter.drawRoundedRect(place, place.height() / 6, place.height() / 6);
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(std::max(6, qRound(place.height() * 0.48)));
    painter.setFont(font);
    painter.setPen(QColor(lit ? 0x0b0d10 : unlitText));
    painter.drawText(place, Qt::AlignCenter, text);
}

void paintInstruments(QPainter& painter, const CockpitLayout& layout, const CockpitReadings& readings) {
    const FlightInstruments& flight = readings.flight;
    const auto dial = [&](const QRectF& place, FunctionRef<void()> paint) {
        painter.save();
        painter.translate(place.center());
        painter.scale(place.width() / (2 * kDialRadius), place.width() / (2 * kDialRadius));
        paint();
        painter.restore();
    };
    dial(layout.thrust, [&] { paintThrustDial(painter, flight); });
    dial(layout.speed, [&] { paintSpeedDial(painter, flight); });
    dial(layout.horizon, [&] { paintHorizonDial(painter, readings.horizon); });
    dial(layout.altitude, [&] { paintAltitudeDial(painter, flight); });

    const auto litIf = [](bool isOn, QRgb colour) { return isOn ? std::optional(colour) : std::nullopt; };
    const char* gear = layout.gear.width() < kWordyLampWidth ? "GEAR" : flight.gearDown ? "GEAR DOWN" : "GEAR UP";
    paintLamp(painter, layout.gear, gear, litIf(flight.gearDown, 0x3ce060));
    paintLamp(painter, layout.stall, "STALL", litIf(flight.stalled, 0xff4838));
    paintLamp(painter, layout.brakes, "BRAKES", litIf(readings.braking, 0xffb020));
    paintLamp(painter, layout.model, flight.model == FlightModel::Arcade ? "ARCADE" : "AERO", std::nullopt, 0x6cc8ff);
}

} // namespace

CockpitLayout::CockpitLayout(QSize pane) {
    const double dial =
        std::floor(std::min({pane.height() * 0.23, pane.width() / (5 * kDialPitch + 0.3), kLargestDial}));
    const int height = qRound(kPanelHeight * dial);
    const int width = std::min(pane.width(), qRound((5 * kDialPitch + 2 * kShoulderWidth + 0.3) * dial));
    panel = QRect((pane.width() - width) / 2, pane.height() - height, width, height);
    horizon = QRectF((pane.width() - dial) / 2, pane.height() - 1.07 * dial, dial, dial);
    thrust = horizon.translated(-2 * kDialPitch * dial, 0);
    speed = horizon.translated(-kDialPitch * dial, 0);
    altitude = horizon.translated(kDialPitch * dial, 0);
    gear = QRectF(altitude.left() + (kDialPitch + 0.04) * dial, horizon.top() + 0.04 * dial, 0.88 * dial, 0.2 * dial);
    stall = gear.translated(0, 0.24 * dial);
    brakes = stall.translated(0, 0.24 * dial);
    model = brakes.translated(0, 0.24 * dial);
}

void paintCockpit(QPainter& painter, QSize pane, const CockpitReadings& readings) {
    const CockpitLayout layout(pane);
    // OpenGL's painter does not smooth curves unless the pane is multisampled.
    const double ratio = painter.device()->devicePixelRatioF();
    QImage picture(layout.panel.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    if (picture.isNull()) {
        return;
    }
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainter smooth(&picture);
    smooth.setRenderHint(QPainter::Antialiasing);
    smooth.setFont(painter.font());
    smooth.translate(-layout.panel.topLeft());
    paintPanel(smooth, layout);
    paintInstruments(smooth, layout, readings);
    smooth.end();
    painter.drawImage(layout.panel.topLeft(), picture);
}

} // namespace trichord
