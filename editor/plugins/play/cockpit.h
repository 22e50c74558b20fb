#pragma once

#include "core/cameras/horizon.h"
#include "core/sim/aircraft/instruments.h"

#include <QRectF>

class QPainter;

namespace trichord {

/// Where the instruments are in a pane, in device-independent pixels.
struct CockpitLayout {
    explicit CockpitLayout(QSize pane);

    QRect panel;
    QRectF thrust;
    QRectF speed;
    QRectF horizon;
    QRectF altitude;
    QRectF gear;
    QRectF stall;
    QRectF brakes;
    QRectF model;
};

/// From the middle of the artificial horizon to its rim, in degrees of pitch.
inline constexpr double kHorizonDialDegrees = 36;

struct CockpitReadings {
    FlightInstruments flight;
    ArtificialHorizon horizon;
    bool braking = false;
};

void paintCockpit(QPainter& painter, QSize pane, const CockpitReadings& readings);

} // namespace trichord
