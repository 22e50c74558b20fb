#include "core/model/weapon_figures.h"

#include "core/base/math.h"
#include "core/base/text.h"

#include <cmath>
#include <numeric>

namespace trichord {
namespace {

/// Quake 3's bullets go this far, in its units.
constexpr double kUnlimitedReach = 131072;
constexpr double kDoomTicsPerSecond = 35;
constexpr double kSlightInertia = 1e-6;

bool followsDoomLaw(const ProjectileRow& row) {
    return equalsIgnoringCase(row.guidance, "doom");
}

/// Under thrust for so long, in the row's units: the distance, then the speed.
std::pair<double, double> thrustRun(const ProjectileRow& row, double seconds) {
    if (row.mass < kSlightInertia || row.drag < kSlightInertia) {
        return {(row.speed + row.fullThrust * seconds / 2) * seconds, row.speed + row.fullThrust * seconds};
    }
    const double settled = row.fullThrust / row.drag;
    const double left = math::exp(-row.drag / row.mass * seconds);
    return {settled * seconds + row.mass / row.drag * (row.speed - settled) * (1 - left),
            settled + (row.speed - settled) * left};
}

/// Over one pass through its frames.
double doomTurnRate(const DoomSeekerFields& doom) {
    constexpr double kTracerDegrees = 16.875;
    double degrees = 0;
    double tics = 0;
    for (const DoomFrame& frame : doom.frames) {
        const auto duration = static_cast<double>(std::max<std::int64_t>(frame.duration, 0));
        tics += duration;
        if (frame.action == DoomAction::SeekTracer) {
            degrees += static_cast<double>(frame.maxTurn) / 65536;
        } else if (frame.action == DoomAction::Tracer) {
            // It acts on every fourth tic, and only if a frame begins then.
            degrees += kTracerDegrees * static_cast<double>(std::gcd<std::int64_t>(frame.duration, 4)) / 4;
        }
    }
    return tics > 0 ? degrees / tics * kDoomTicsPerSecond : 0;
}

std::shared_ptr<const DamageRow> mainDamageOf(const ProjectileRow& row, const Tables& tables) {
    const auto impact = tables.find<DamageRow>(row.impactDamage.name);
    return impact ? impact : tables.find<DamageRow>(row.splashDamage.name);
}

/// `longest` limits the fire, in seconds.
double damageWithFire(const ProjectileRow& row, const Tables& tables, double longest) {
    const auto damage = mainDamageOf(row, tables);
    if (!damage) {
        return 0;
    }
    const double fire = damage->burnRate * std::min(static_cast<double>(damage->burnTime) / 1000, longest);
    return damage->value * static_cast<double>(row.pellets) + (listed(damage->effects, DamageEffect::Burn) ? fire : 0);
}

} // namespace

double gravityOf(GameUnits units, const Rules& rules) {
    // Each game's own. Doom's is one unit a tic, each tic.
    constexpr std::array kGravities{32.2, 800.0, kDoomTicsPerSecond * kDoomTicsPerSecond};
    return kGravities[static_cast<std::size_t>(units)] * rules.scaleOf(units);
}

double launchSpeedOf(const ProjectileRow& row, const Rules& rules) {
    if (row.isInstant()) {
        return std::numeric_limits<double>::infinity();
    }
    if (followsDoomLaw(row)) {
        return row.doom.speed * kDoomTicsPerSecond * rules.doomScale;
    }
    return row.trajectory == Trajectory::Stationary ? 0 : row.speed * rules.scaleOf(row.units);
}

double cruiseSpeedOf(const ProjectileRow& row, const Rules& rules) {
    if (row.isInstant() || followsDoomLaw(row) || row.trajectory != Trajectory::Thrust) {
        return launchSpeedOf(row, rules);
    }
    const bool settles = row.mass >= kSlightInertia && row.drag >= kSlightInertia;
    return (settles ? row.fullThrust / row.drag : thrustRun(row, row.thrustTime).second) * rules.scaleOf(row.units);
}

double reachOf(const ProjectileRow& row, const Rules& rules) {
    if (row.isInstant()) {
        return row.range > 0 ? row.range * rules.scaleOf(row.units) : kUnlimitedReach * rules.quake3Scale;
    }
    const double life = row.secondsToLive();
    if (row.trajectory != Trajectory::Thrust || followsDoomLaw(row)) {
        const double flown = life + (followsDoomLaw(row) ? 0 : static_cast<double>(row.headStart) / 1000);
        return launchSpeedOf(row, rules) * flown / std::sqrt(1 + row.loft * row.loft);
    }
    const double burn = std::min(life, row.thrustTime);
    const auto [distance, speed] = thrustRun(row, burn);
    return (distance + speed * (life - burn)) * rules.scaleOf(row.units);
}

double turnRateOf(const ProjectileRow& row, const Tables& tables) {
    if (row.isInstant()) {
        return 0;
    }
    if (followsDoomLaw(row)) {
        return doomTurnRate(row.doom);
    }
    if (row.guided || (!row.guidance.empty() && !equalsIgnoringCase(row.guidance, "none"))) {
        return row.fullRotthrust / (row.rotdrag >= kSlightInertia ? row.rotdrag : 1) * 360 / 65536;
    }
    const auto spam = tables.find<SpamRow>(row.spam.name);
    return spam ? spam->omega * 1000 / static_cast<double>(spam->period) : 0;
}

std::optional<double> turnRadiusOf(const ProjectileRow& row, const Tables& tables, const Rules& rules) {
    const double rate = turnRateOf(row, tables);
    return rate > 0 ? std::optional(cruiseSpeedOf(row, rules) / math::radians(rate)) : std::nullopt;
}

double damagePerShotOf(const ProjectileRow& row, const Tables& tables) {
    return damageWithFire(row, tables, std::numeric_limits<double>::infinity());
}

std::int64_t timeToFireOf(const FiringMode& mode) {
    return mode.spinupTime + mode.chargeTime;
}

std::int64_t cycleTimeOf(const FiringMode& mode) {
    // Releasing a charge also stops the spin, which starts again during the wait.
    const std::int64_t wait = std::max(mode.reloadTime, mode.recoilTime);
    return mode.chargeTime > 0 ? std::max(wait, mode.spinupTime) + mode.chargeTime : wait;
}

double shotsPerSecondOf(const FiringMode& mode) {
    const std::int64_t cycle = cycleTimeOf(mode);
    return cycle > 0 ? 1000 / static_cast<double>(cycle) : 60;
}

double damagePerSecondOf(const FiringMode& mode, const Tables& tables) {
    const auto row = tables.find<ProjectileRow>(mode.projectile.name);
    const double rate = shotsPerSecondOf(mode);
    return row ? damageWithFire(*row, tables, 1 / rate) * rate : 0;
}

std::string_view launcherPhaseName(LauncherPhase phase) {
    constexpr std::array<std::string_view, 6> kNames{"ready", "switching", "spin-up", "charge", "recoil", "reload"};
    return kNames[static_cast<std::size_t>(phase)];
}

std::vector<LauncherSpan> timelineOf(const FiringMode& mode) {
    const std::int64_t shot = timeToFireOf(mode);
    std::vector<LauncherSpan> spans{{LauncherPhase::SpinUp, 0, mode.spinupTime},
                                    {LauncherPhase::Charge, mode.spinupTime, shot},
                                    {LauncherPhase::Recoil, shot, shot + mode.recoilTime},
                                    {LauncherPhase::Reload, shot, shot + mode.reloadTime}};
    std::erase_if(spans, [](const LauncherSpan& span) { return span.from == span.to; });
    return spans;
}

} // namespace trichord
