#include "core/sim/machinery/machine_keys.h"

#include "core/base/text.h"
#include "core/sim/pose.h"

#include <fmt/format.h>

// Every default and flag here is Quake's.
namespace trichord {
namespace {

class MachineReader {
public:
    MachineReader(const Entity& entity, const Box& bounds)
        : m_entity(entity), m_class(lowercase(entity.classname())),
          m_flags(static_cast<unsigned>(std::clamp(number("spawnflags", 0), 0.0, 1e9))) {
        const Vec3 origin = entity.vector("origin").value_or(Vec3(0));
        m_machine.bounds = bounds.empty() ? Box{origin, origin} : bounds;
        m_hasBrushes = !bounds.empty();
    }

    Machine read() && {
        const std::string_view targetname = m_entity.get("targetname");
        m_machine.named = !targetname.empty();
        m_machine.name = m_machine.named
                             ? fmt::format("{} {}", m_class, targetname)
                             : fmt::format("{} at {}", m_class, formatVector(glm::round(m_machine.bounds.centre())));
        m_machine.message = m_entity.get("message");
        m_machine.absentOn = m_flags >> 8U & 7U;
        m_machine.delay = std::max(number("delay", 0), 0.0);
        if (m_class.starts_with("trigger_")) {
            readTrigger();
        } else if (m_hasBrushes) {
            readSolid();
        } else {
            readPoint();
        }
        return std::move(m_machine);
    }

private:
    /// As in Quake, 0 means the default.
    [[nodiscard]] double number(std::string_view key, double usual) const {
        const double value = std::clamp(m_entity.number(key).value_or(0), -1e9, 1e9);
        return value != 0 ? value : usual;
    }
    [[nodiscard]] bool flag(unsigned bit) const { return (m_flags & bit) != 0; }
    [[nodiscard]] double extentAlong(const Vec3& direction) const {
        return std::abs(glm::dot(direction, m_machine.bounds.size()));
    }

    void readMotion(MachineKind kind, double speed, double wait, double damage) {
        m_machine.kind = kind;
        m_machine.speed = std::abs(number("speed", speed));
        m_machine.wait = number("wait", wait);
        m_machine.damage = std::max(number("dmg", damage), 0.0);
    }

    void readSlide(double lip) {
        const Vec3 direction = moveDirectionOf(m_entity);
        m_machine.stops = {{}, {direction * (extentAlong(direction) - number("lip", lip))}};
        m_machine.health = std::max(number("health", 0), 0.0);
    }

    void readDoor() {
        readMotion(MachineKind::Door, 100, 3, 2);
        readSlide(8);
        m_machine.startsOpen = flag(1);
        if (m_machine.startsOpen) {
            std::swap(m_machine.stops[0], m_machine.stops[1]);
        }
        m_machine.keys = (flag(8) ? Machine::kGoldKey : 0) | (flag(16) ? Machine::kSilverKey : 0);
        m_machine.toggles = flag(32);
        m_machine.wait = m_machine.keys != 0 ? -1 : m_machine.wait;
    }

    void readSecretDoor() {
        readMotion(MachineKind::SecretDoor, 50, 5, 2);
        const Vec3 angles = m_entity.vector("angles").value_or(Vec3(0, number("angle", 0), 0));
        const Orientation axes = Orientation::fromAngles(angles.y, -angles.x);
        const Vec3 aside = flag(4) ? -axes.up : axes.right * (flag(2) ? -1.0 : 1.0);
        const Vec3 first = aside * number("t_width", extentAlong(aside));
        m_machine.stops = {{}, {first}, {first + axes.forward * number("t_length", extentAlong(axes.forward))}};
        m_machine.wait = flag(1) ? -1 : m_machine.wait;
        m_machine.health = flag(16) || (!m_machine.named && !flag(8)) ? std::numeric_limits<double>::min() : 0;
    }

    void readPlat() {
        readMotion(MachineKind::Plat, 150, 3, 1);
        const Box& bounds = m_machine.bounds;
        const double height = number("height", bounds.size().z - 8);
        m_machine.stops = {{{0, 0, -height}}, {}};
        const Vec3 inset = glm::min(Vec3(25, 25, 0), bounds.size() / 2.0);
        Box& field = m_machine.field = {bounds.min + inset, bounds.max - inset};
        field.min.z = bounds.max.z - height;
        field.max.z = (flag(1) ? field.min.z : bounds.max.z) + 8;
        m_machine.shipsOnly = true;
    }

    void readSolid() {
        if (m_class == "func_door") {
            readDoor();
        } else if (m_class == "func_door_secret") {
            readSecretDoor();
        } else if (m_class == "func_button") {
            readMotion(MachineKind::Button, 40, 1, 0);
            readSlide(4);
        } else if (m_class == "func_plat") {
            readPlat();
        } else if (m_class == "func_train") {
            readMotion(MachineKind::Train, 100, 0, 2);
        } else if (m_class == "func_forcefield") {
            m_machine.kind = MachineKind::ForceField;
            m_machine.startsOpen = flag(1);
        } else if (m_class == "func_lava") {
            m_machine.kind = MachineKind::Lava;
        } else if (m_class == "func_episodegate") {
            // It bars an episode that has been finished, and none has.
            m_machine.absentOn = 7;
        }
    }

    void readTouchTrigger() {
        m_machine.kind = MachineKind::Trigger;
        m_machine.wait = m_class == "trigger_multiple" ? number("wait", 0.2) : -1;
        m_machine.health = std::max(number("health", 0), 0.0);
        m_machine.shipsOnly = true;
        if (m_machine.health > 0 || flag(1)) {
            m_machine.field = {};
        }
        if (number("angle", 0) != 0 || m_entity.vector("angles").value_or(Vec3(0)) != Vec3(0)) {
            m_machine.direction = moveDirectionOf(m_entity);
        }
    }

    void readTrigger() {
        m_machine.field = m_hasBrushes ? m_machine.bounds : Box();
        if (m_class == "trigger_once" || m_class == "trigger_multiple" || m_class == "trigger_secret") {
            readTouchTrigger();
        } else if (m_class == "trigger_teleport") {
            m_machine.kind = MachineKind::Teleporter;
            m_machine.shipsOnly = flag(1);
        } else if (m_class == "trigger_push") {
            readMotion(MachineKind::Push, 1000, 0, 0);
            m_machine.wait = flag(1) ? -1 : 0;
            m_machine.direction = moveDirectionOf(m_entity);
        } else if (m_class == "trigger_hurt") {
            readMotion(MachineKind::Hurt, 0, 1, 5);
        } else if (m_class == "trigger_changelevel") {
            m_machine.kind = MachineKind::Exit;
            m_machine.message = m_entity.get("map");
            m_machine.shipsOnly = true;
        } else {
            m_machine.field = {};
            m_machine.count = static_cast<std::int64_t>(number("count", 2));
            if (m_class == "trigger_counter" || m_class == "trigger_relay") {
                m_machine.kind = m_class == "trigger_counter" ? MachineKind::Counter : MachineKind::Relay;
            }
        }
    }

    void readPoint() {
        const bool fires = !m_entity.get("target").empty() || !m_entity.get("killtarget").empty();
        m_machine.keys =
            (m_class == "item_key1" ? Machine::kSilverKey : 0) | (m_class == "item_key2" ? Machine::kGoldKey : 0);
        if (m_machine.keys != 0 || (fires && (m_class.starts_with("item_") || m_class.starts_with("weapon_")))) {
            m_machine.kind = MachineKind::Item;
            m_machine.field = {m_machine.bounds.min - Vec3(16, 16, 24), m_machine.bounds.max + Vec3(16, 16, 32)};
            m_machine.shipsOnly = true;
        } else if (fires && !m_class.starts_with("light") && m_class != "path_corner") {
            m_machine.kind = MachineKind::Placed;
        }
    }

    const Entity& m_entity;
    std::string m_class;
    unsigned m_flags;
    bool m_hasBrushes = false;
    Machine m_machine;
};

} // namespace

Machine readMachine(const Entity& entity, const Box& bounds) {
    return MachineReader(entity, bounds).read();
}

Vec3 moveDirectionOf(const Entity& entity) {
    const Vec3 angles = entity.vector("angles").value_or(Vec3(0, entity.number("angle").value_or(0), 0));
    if (angles == Vec3(0, -1, 0) || angles == Vec3(0, -2, 0)) {
        return {0, 0, angles.y == -1 ? 1 : -1};
    }
    return Orientation::fromAngles(angles.y, -angles.x).forward;
}

} // namespace trichord
