#pragma once

#include "core/sim/aircraft/instruments.h"
#include "core/sim/play.h"

#include <QColor>
#include <QString>

namespace trichord {

/// One line of the HUD.
struct Gauge {
    QString name;
    QString text;
    QRgb colour = 0;
    /// How full its bar is, if it has one.
    std::optional<double> fraction;
};

[[nodiscard]] std::vector<Gauge> shipGauges(const Hud& hud);
/// For the views from outside it, which have no panel.
[[nodiscard]] std::vector<Gauge> aircraftGauges(const FlightInstruments& flight);
/// For a robot or a shot that is being watched.
[[nodiscard]] std::vector<Gauge> watchedGauges(const Actor& actor);
[[nodiscard]] std::vector<Gauge> weaponGauges(const Hud& hud);

} // namespace trichord
