#include "editor/plugins/play/dials.h"

#include "core/base/math.h"
#include "editor/plugins/play/plates.h"

#include <QPainter>
#include <QPainterPath>

namespace trichord {
namespace {

constexpr double kFaceRadius = 92;
/// A dial that does not go all the way round spans this many degrees, evenly about the top.
constexpr double kSweep = 270;
constexpr QRgb kDialFace = 0x0b0d10;
constexpr QRgb kDialAmber = 0xffb020;
constexpr QRgb kDialGreen = 0x4cc66a;
constexpr QRgb kDialRed = 0xe8503f;
constexpr QRgb kDialSky = 0x2f86dc;
constexpr QRgb kDialGround = 0x8a5226;

/// Angles are in degrees, clockwise from the top.
QPointF onDial(double angle, double radius) {
    const auto [sin, cos] = math::sinCosDegrees(angle);
    return {radius * sin, -radius * cos};
}

double angleOf(double share) {
    return (std::clamp(share, 0.0, 1.0) - 0.5) * kSweep;
}

/// Too small for figures round its rim, so its reading is written large.
bool isSmallDial(const QPainter& painter) {
    return std::sqrt(painter.transform().determinant()) < 0.46;
}

void writeOnDial(QPainter& painter, QPointF centre, const QString& text, int size, QRgb colour = kHudBright) {
    QFont font = painter.font();
    font.setPixelSize(size);
    painter.setFont(font);
    painter.setPen(QColor(colour));
    painter.drawText(QRectF(centre - QPointF(100, 50), QSizeF(200, 100)), Qt::AlignCenter, text);
}

void paintDisc(QPainter& painter, double radius, const QBrush& brush) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawEllipse(QPointF(), radius, radius);
}

void paintBezel(QPainter& painter) {
    QLinearGradient metal(0, -kDialRadius, 0, kDialRadius);
    metal.setStops({{0, QColor(0x79818c)}, {0.5, QColor(0x3a3f47)}, {1, QColor(0x1c1f24)}});
    const double middle = (kDialRadius + kFaceRadius - 1) / 2;
    painter.setPen(QPen(metal, kDialRadius - kFaceRadius + 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(QPointF(), middle, middle);
}

void paintFace(QPainter& painter) {
    paintDisc(painter, kFaceRadius, QColor(kDialFace));
    paintBezel(painter);
}

void paintTick(QPainter& painter, double angle, double length, double width) {
    painter.setPen(QPen(QColor(kHudBright), width, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(onDial(angle, 89), onDial(angle, 89 - length));
}

void paintBand(QPainter& painter, double from, double to, QRgb colour, double radius = 85) {
    painter.setPen(QPen(QColor(colour), 7, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(QRectF(-radius, -radius, 2 * radius, 2 * radius), qRound((90 - from) * 16),
                    qRound((from - to) * 16));
}

/// Numbers `count` steps of `step` from the angle `first`, with a small tick between each two.
void paintScale(QPainter& painter, double first, double sweep, int count, double step) {
    for (int index = 0; index <= 2 * count - (sweep >= 360 ? 1 : 0); ++index) {
        const double angle = first + sweep * index / (2 * count);
        const bool isMajor = index % 2 == 0;
        paintTick(painter, angle, isMajor ? 13 : 8, isMajor ? 3 : 2);
        if (isMajor && !isSmallDial(painter)) {
            writeOnDial(painter, onDial(angle, sweep >= 360 ? 64 : 59), QString::number(step * index / 2), 17);
        }
    }
}

void paintNeedle(QPainter& painter, double angle, double length, double width) {
    painter.save();
    painter.rotate(angle);
    painter.setPen(QPen(QColor(kDialFace), 1));
    painter.setBrush(QColor(kHudBright));
    painter.drawPolygon(
        QPolygonF{{{-width, 12}, {-width, 14 - length}, {0, -length}, {width, 14 - length}, {width, 12}}});
    paintDisc(painter, 7, QColor(0x565d68));
    painter.restore();
}

void paintName(QPainter& painter, const QString& name) {
    const bool small = isSmallDial(painter);
    writeOnDial(painter, {0, small ? -34.0 : -25.0}, name, small ? 25 : 14, kHudDim);
}

/// In a window whose middle is that far below the hub.
void paintReading(QPainter& painter, double value, double below) {
    const bool small = isSmallDial(painter);
    const QString text = QString::number(std::llround(value));
    const int size = small ? 40 : 23;
    const double width = (0.66 * static_cast<double>(std::max<qsizetype>(text.size(), 3)) + 0.3) * size;
    const QPointF centre(0, small ? 44 : below);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0x1f242c));
    painter.drawRoundedRect(QRectF(centre - QPointF(width / 2, 0.6 * size), QSizeF(width, 1.2 * size)), 4, 4);
    writeOnDial(painter, centre, text, size);
}

/// The least round step that reaches `value` in six.
double roundStepFor(double value) {
    for (double decade = 10;; decade *= 10) {
        for (const double step : {decade, 2 * decade, 2.5 * decade, 4 * decade, 5 * decade}) {
            if (6 * step >= value) {
                return step;
            }
        }
    }
}

void paintPitchLadder(QPainter& painter, double pitch, double perDegree) {
    for (int degrees = -90; degrees <= 90; degrees += 5) {
        const double y = (pitch - degrees) * perDegree;
        if (degrees == 0 || std::abs(y) > 60) {
            continue;
        }
        const double half = degrees % 10 == 0 ? 22 : 10;
        painter.setPen(QPen(QColor(kHudBright), 2));
        painter.drawLine(QPointF(-half, y), QPointF(half, y));
        if (degrees % 10 == 0 && !isSmallDial(painter)) {
            writeOnDial(painter, {-37, y}, QString::number(std::abs(degrees)), 14);
            writeOnDial(painter, {37, y}, QString::number(std::abs(degrees)), 14);
        }
    }
}

} // namespace

void paintThrustDial(QPainter& painter, const FlightInstruments& flight) {
    paintFace(painter);
    paintBand(painter, angleOf(0), angleOf(flight.thrust / 100), kDialAmber);
    paintScale(painter, angleOf(0), kSweep, 5, 20);
    paintName(painter, "THRUST");
    paintNeedle(painter, angleOf(flight.engine / 100), 78, 3);
    paintReading(painter, flight.thrust, 67);
}

void paintSpeedDial(QPainter& painter, const FlightInstruments& flight) {
    constexpr double kFastestShown = 1e6;
    const double wanted = flight.topKnots > 10 ? std::min(1.15 * flight.topKnots, kFastestShown) : 10;
    const double step = roundStepFor(wanted);
    const int count = static_cast<int>(std::ceil(wanted / step));
    const auto at = [&](double knots) { return angleOf(knots / (step * count)); };
    paintFace(painter);
    paintBand(painter, at(0), at(flight.slowestKnots), kDialRed);
    paintBand(painter, at(flight.slowestKnots), at(flight.topKnots), kDialGreen);
    paintBand(painter, at(flight.slowestKnots), at(std::max(flight.landingKnots, flight.slowestKnots)), kDialSky);
    paintScale(painter, angleOf(0), kSweep, count, step);
    paintName(painter, "KNOTS");
    paintNeedle(painter, at(flight.knots), 78, 3);
    paintReading(painter, flight.knots, 67);
}

void paintAltitudeDial(QPainter& painter, const FlightInstruments& flight) {
    paintFace(painter);
    paintScale(painter, 0, 360, 10, 1);
    paintName(painter, "FEET");
    paintNeedle(painter, flight.altitude * 360 / 10000, 48, 5.5);
    paintNeedle(painter, flight.altitude * 360 / 1000, 78, 3);
    paintReading(painter, flight.altitude, 29);
}

void paintHorizonDial(QPainter& painter, const ArtificialHorizon& horizon) {
    constexpr double kPerDegree = kDialRadius / kHorizonDialDegrees;
    const double line = horizon.pitch * kPerDegree;
    painter.save();
    // From here on, up is towards the sky.
    painter.rotate(math::degrees(math::atan2(horizon.skyward.x, -horizon.skyward.y)));
    paintDisc(painter, kFaceRadius, QColor(line > -kFaceRadius ? kDialSky : kDialGround));
    if (std::abs(line) < kFaceRadius) {
        const double dip = math::degrees(std::asin(line / kFaceRadius));
        painter.setBrush(QColor(kDialGround));
        painter.drawChord(QRectF(-kFaceRadius, -kFaceRadius, 2 * kFaceRadius, 2 * kFaceRadius),
                          qRound((180 + dip) * 16), qRound((180 - 2 * dip) * 16));
        const double half = std::sqrt(kFaceRadius * kFaceRadius - line * line);
        painter.setPen(QPen(QColor(kHudBright), 2.5, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(QPointF(-half, line), QPointF(half, line));
    }
    paintPitchLadder(painter, horizon.pitch, kPerDegree);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(kDialAmber));
    painter.drawPolygon(QPolygonF{{{0, -77}, {-7, -65}, {7, -65}}});
    painter.restore();

    for (const int bank : {-60, -45, -30, -20, -10, 0, 10, 20, 30, 45, 60}) {
        paintTick(painter, bank, bank % 30 == 0 ? 12 : 7, bank % 30 == 0 ? 3 : 2);
    }
    QPainterPath wings;
    wings.addPolygon(QPolygonF{{{-58, 0}, {-20, 0}, {-10, 11}, {0, 0}, {10, 11}, {20, 0}, {58, 0}}});
    painter.strokePath(wings, QPen(QColor(kDialFace), 8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(wings, QPen(QColor(kDialAmber), 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    paintBezel(painter);
}

} // namespace trichord
