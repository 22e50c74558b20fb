#include "editor/plugins/play/gauges.h"

#include <QStringList>

namespace trichord {
namespace {

constexpr QRgb kGaugePlain = 0xf2f5f9;
constexpr QRgb kGaugeGood = 0x8be070;
constexpr QRgb kGaugeLow = 0xffb454;
constexpr QRgb kGaugeShields = 0x6cc8ff;

QString wholeFigure(double value) {
    return QString::number(value, 'f', 0);
}

} // namespace

std::vector<Gauge> shipGauges(const Hud& hud) {
    const double shields = hud.fullShields > 0 ? hud.shields / hud.fullShields : 0;
    std::vector<Gauge> gauges{
        {"Speed", wholeFigure(hud.speed), kGaugePlain},
        {"Shields", wholeFigure(hud.shields), shields > 0.25 ? kGaugeShields : kGaugeLow, shields},
        {"Armour", wholeFigure(hud.armour), kGaugePlain},
        {"Energy", wholeFigure(hud.energy), 0xffd65c, hud.energy / ShipState::kMostEnergy},
        {"Tank", QString::number(hud.tank, 'f', 1) + " s", 0xff9a5c, hud.afterburner}};
    if (hud.cloak > 0) {
        gauges.push_back({"Cloak", wholeFigure(hud.cloak) + " s", 0xb79cff});
    }
    gauges.push_back({"Enemies", QString::number(hud.enemiesLeft), kGaugePlain});
    return gauges;
}

std::vector<Gauge> aircraftGauges(const FlightInstruments& flight) {
    const auto feet = [](double value) { return QString("%1 ft").arg(std::llround(value)); };
    std::vector<Gauge> gauges{{"Speed", wholeFigure(flight.knots) + (flight.stalled ? " kt, stalled" : " kt"),
                               flight.stalled ? kGaugeLow : kGaugePlain},
                              {"Thrust", wholeFigure(flight.thrust), 0xffd65c, flight.thrust / 100},
                              {"Altitude", feet(flight.altitude), kGaugePlain}};
    if (flight.height) {
        gauges.push_back({"Over ground", feet(*flight.height), kGaugePlain});
    }
    gauges.push_back({"Gear", flight.gearDown ? "Down" : "Up", flight.gearDown ? kGaugeGood : kGaugePlain});
    gauges.push_back({"Model", flight.model == FlightModel::Arcade ? "Arcade" : "Aerodynamic", kGaugePlain});
    return gauges;
}

std::vector<Gauge> watchedGauges(const Actor& actor) {
    std::vector<Gauge> gauges{{"Speed", wholeFigure(glm::length(actor.velocity)), kGaugePlain}};
    if (actor.kind == ActorKind::Robot && actor.fullShields() > 0) {
        gauges.push_back(
            {"Shields", wholeFigure(actor.shields()), kGaugeShields, actor.shields() / actor.fullShields()});
    }
    return gauges;
}

std::vector<Gauge> weaponGauges(const Hud& hud) {
    const LauncherReadout& readout = hud.launcher;
    if (!readout.launcher) {
        return {{"Launcher", "None", kGaugeLow}};
    }
    const auto among = [](std::size_t index, std::size_t count) {
        return count > 1 ? QString("  %1/%2").arg(index + 1).arg(count) : QString();
    };
    std::vector<Gauge> gauges{
        {"Launcher", QString::fromStdString(readout.launcher->name) + among(hud.selectedLauncher, hud.launcherCount),
         kGaugePlain},
        {"Mode", QString::fromStdString(hud.weapon) + among(readout.mode, readout.launcher->modes.size()), kGaugePlain},
        {"State", QString::fromStdString(std::string(launcherPhaseName(readout.phase))),
         readout.phase == LauncherPhase::Ready ? kGaugeGood : kGaugeLow, readout.progress}};
    QStringList ammo;
    for (const auto& [name, rounds] : readout.ammo) {
        ammo << QString("%1 %2").arg(rounds).arg(QString::fromStdString(name));
    }
    gauges.push_back({"Ammo", ammo.empty() ? "Unlimited" : ammo.join(", "), kGaugePlain});
    if (readout.chaff) {
        gauges.push_back({"Chaff", QString::number(*readout.chaff), kGaugePlain});
    }
    if (const auto& health = hud.targetHealth) {
        gauges.push_back({"Target", QString::fromStdString(health->name) + "  " + wholeFigure(health->shields),
                          0xff6e64, health->fullShields > 0 ? health->shields / health->fullShields : 0});
    }
    gauges.push_back({"Seeker", QString::fromStdString(hud.lock), hud.target ? kGaugeGood : kGaugeLow});
    return gauges;
}

} // namespace trichord
