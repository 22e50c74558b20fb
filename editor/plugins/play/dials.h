#pragma once

#include "editor/plugins/play/cockpit.h"

// The cockpit's round instruments. Each paints about the origin, with a radius of `kDialRadius`.
namespace trichord {

inline constexpr double kDialRadius = 100;

void paintThrustDial(QPainter& painter, const FlightInstruments& flight);
void paintSpeedDial(QPainter& painter, const FlightInstruments& flight);
void paintAltitudeDial(QPainter& painter, const FlightInstruments& flight);
void paintHorizonDial(QPainter& painter, const ArtificialHorizon& horizon);

} // namespace trichord
