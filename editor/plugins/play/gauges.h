#pragma once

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
[[nodiscard]] std::vector<Gauge> weaponGauges(const Hud& hud);

} // namespace trichord
