#include "core/sim/robots/batteries.h"

#include "core/base/math.h"
#include "core/sim/difficulty.h"
#include "core/sim/robots/aim.h"
#include "core/sim/robots/senses.h"
#include "core/sim/weapons/fire.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// One battery of one robot, for one step.
class BatteryTurn {
public:
    BatteryTurn(World& world, Actor& robot, std::size_t index)
        : m_world(world), m_robot(robot), m_state(robot.mind.batteries[index]) {
        static const Battery kNoseGun;
        const RobotRow& row = robot.robotRow();
        const bool plain = index < row.launchers.size();
        m_battery = plain ? &kNoseGun : &row.batteries[index - row.launchers.size()];
        m_name = plain ? row.launchers[index].name : m_battery->launcher.name;
        m_speedFactor = scalesOf(world.rules().difficulty).robotShotSpeed;
    }

    /// The point that it aims at, if it has a target to aim at.
    std::optional<Vec3> run(double seconds) {
        const Actor* target = m_world.find(m_robot.mind.target);
        if (!m_robot.mind.alert() || target == nullptr) {
            m_state.held = HoldReason::NotAlert;
            return std::nullopt;
        }
        if (!hasJustSensed(m_world, m_robot)) {
            if (isNewReason(HoldReason::NotSensed)) {
                const double quiet = toSeconds(m_world.time() - m_robot.mind.lastSensed.value_or(m_robot.born));
                hold(*target, fmt::format("it has not seen or heard {} in the last 2 s", target->name)).numbers = {
                    {"seconds", quiet}};
            }
            return std::nullopt;
        }
        if (!findWeapon()) {
            return std::nullopt;
        }
        const Quirks& quirks = m_world.rules().quirks;
        const bool unled = !m_state.lastVolley && quirks.has(quirks.firstVolleyUnled);
        const Vec3 aim =
            unled ? target->position
                  : aimPointOf(m_world, m_robot, *target, launchSpeed(m_world, *m_projectile->row) * m_speedFactor);
        const Nanoseconds now = m_world.time();
        const Nanoseconds ready = m_state.lastVolley ? *m_state.lastVolley + currentWait() : now;
        // Step times are rounded down.
        if (now + 1 >= ready && mayFire(*target, aim)) {
            // Counting from when the wait ended keeps the rate of fire the same at any step.
            m_state.lastVolley = now - ready < toNanoseconds(seconds) ? ready : now;
            m_state.held = HoldReason::None;
            fireVolley(aim);
        }
        return aim;
    }

private:
    bool isNewReason(HoldReason reason) { return std::exchange(m_state.held, reason) != reason; }

    Event& hold(const Actor& target, const std::string& reason) {
        return m_world.report(EventKind::HeldFire, m_robot, fmt::format("does not fire {}: {}", m_name, reason),
                              &target);
    }

    bool findWeapon() {
        const Tables& tables = m_world.tables();
        const LauncherKit* launcher = m_world.armoury().launcher(m_name);
        const auto mode = static_cast<std::size_t>(m_battery->mode);
        m_mode = launcher != nullptr && mode < launcher->row->modes.size() ? &launcher->row->modes[mode] : nullptr;
        m_projectile = m_mode != nullptr ? launcher->projectiles[mode] : nullptr;
        if (m_projectile == nullptr && isNewReason(HoldReason::NoWeapon)) {
            std::string cause = describeMissingRow(tables, LauncherRow::kTable, m_name);
            if (launcher != nullptr) {
                cause = m_mode != nullptr ? describeMissingRow(tables, ProjectileRow::kTable, m_mode->projectile.name)
                                          : fmt::format("{} has no mode {}, counted from 0", m_name, mode);
            }
            m_world.report(EventKind::Problem, m_robot, "cannot fire: " + cause);
        }
        return m_projectile != nullptr;
    }

    [[nodiscard]] std::size_t maskCount() const { return std::min(m_battery->masks.size(), Battery::kMostMasks); }
    /// Null if the battery has none.
    [[nodiscard]] const GunMask* currentMask() const {
        return maskCount() > 0 ? &m_battery->masks[m_state.mask % maskCount()] : nullptr;
    }
    [[nodiscard]] Nanoseconds currentWait() const {
        const GunMask* mask = currentMask();
        return mask != nullptr ? toNanoseconds(mask->wait) : m_mode->reloadTime * (kSecond / 1000);
    }

    bool mayFire(const Actor& target, const Vec3& aim) {
        const double distance = glm::distance(m_robot.position, target.position);
        if (const double range = m_world.scaled(m_battery->range); range > 0 && distance > range) {
            if (isNewReason(HoldReason::OutOfRange)) {
                hold(target,
                     fmt::format("{} is {:.0f} units away, and its range is {:.0f}", target.name, distance, range))
                    .numbers = {{"distance", distance}, {"range", range}};
            }
            return false;
        }
        const Vec3 offset = aim - m_robot.position;
        const double cosine = offset != Vec3(0) ? glm::dot(m_robot.orientation.forward, glm::normalize(offset)) : 1;
        if (cosine >= m_battery->aimCosine || m_battery->aimCosine <= -1) {
            return true;
        }
        if (isNewReason(HoldReason::OffAim)) {
            const double angle = math::degrees(math::acos(cosine));
            const double limit = math::degrees(math::acos(m_battery->aimCosine));
            hold(target, fmt::format("it faces {:.0f}° off its aim, and needs {:.0f}°", angle, limit)).numbers = {
                {"angle", angle}, {"limit", limit}};
        }
        return false;
    }

    /// A gun that pokes into a wall fires from this side of it.
    [[nodiscard]] Vec3 muzzleOf(std::size_t gun) const {
        const Orientation& axes = m_robot.orientation;
        const Vec3 point =
            m_battery->gunPoints.empty() ? Vec3(0, 0, m_robot.robotRow().size) : m_battery->gunPoints[gun];
        const Vec3 arm = (axes.right * point.x + axes.up * point.y + axes.forward * point.z) * m_world.scaled(1);
        const ProjectileRow& shot = *m_projectile->row;
        const double radius = std::min(m_robot.radius, shot.size * m_world.rules().scaleOf(shot.units));
        const auto wall = m_world.level().sweep(m_robot.position, arm, radius, Mover::Shot);
        return m_robot.position + arm * (wall ? wall->fraction : 1);
    }

    void fireVolley(const Vec3& aim) {
        const GunMask* mask = currentMask();
        const auto guns = static_cast<std::uint64_t>(mask != nullptr ? mask->guns : -1);
        if (mask != nullptr) {
            m_state.mask = (m_battery->randomOrder ? m_robot.random.next() : m_state.mask + 1) % maskCount();
        }
        const std::size_t count = std::clamp<std::size_t>(m_battery->gunPoints.size(), 1, Battery::kMostGuns);
        for (std::size_t gun = 0; gun < count; ++gun) {
            if ((guns >> gun & 1U) == 0) {
                continue;
            }
            Pose muzzle{muzzleOf(gun), m_robot.orientation};
            if (aim != muzzle.position) {
                muzzle.orientation = muzzle.orientation.turnedTowards(glm::normalize(aim - muzzle.position), 1);
            }
            muzzle.orientation =
                scattered(m_world.rules(), muzzle.orientation, m_robot.robotRow().fireSpread, m_robot.random);
            fireProjectile(m_world, m_robot, *m_projectile,
                           {.muzzle = muzzle, .speedFactor = m_speedFactor, .target = m_robot.mind.target});
        }
    }

    World& m_world;
    Actor& m_robot;
    BatteryState& m_state;
    const Battery* m_battery = nullptr;
    std::string_view m_name;
    double m_speedFactor = 1;
    const FiringMode* m_mode = nullptr;
    const ProjectileKit* m_projectile = nullptr;
};

} // namespace

std::optional<Vec3> runBatteries(World& world, Actor& robot, double seconds) {
    const std::size_t count = robot.robotRow().launchers.size() + robot.robotRow().batteries.size();
    robot.mind.batteries.resize(count);
    std::optional<Vec3> facing;
    for (std::size_t index = 0; index < count; ++index) {
        const std::optional<Vec3> aim = BatteryTurn(world, robot, index).run(seconds);
        facing = facing ? facing : aim;
    }
    const Actor* target = facing ? nullptr : world.find(robot.mind.target);
    return target != nullptr && hasJustSensed(world, robot) ? target->position : facing;
}

} // namespace trichord
