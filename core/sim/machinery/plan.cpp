#include "core/sim/machinery/plan.h"

#include "core/base/text.h"
#include "core/sim/machinery/machine_keys.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace trichord {
namespace {

// Quake's figures.
constexpr Vec3 kDoorFieldMargin{60, 60, 8};
constexpr double kArrivalHeight = 27;
constexpr double kLinkingGap = 2;

class MachinePlanner {
public:
    explicit MachinePlanner(const CompiledLevel& level) : m_level(level) {}

    MachinePlan run() && {
        readEntities();
        for (std::uint32_t index = 0; index < m_plan.all.size(); ++index) {
            connect(index);
        }
        for (std::uint32_t index = 0; index < m_plan.all.size(); ++index) {
            if (m_plan.all[index].kind == MachineKind::Door && m_plan.all[index].linked.empty()) {
                linkDoors(index);
            }
        }
        for (std::uint32_t index = 0; index < m_plan.all.size(); ++index) {
            addToLists(index);
        }
        return std::move(m_plan);
    }

private:
    void addToLists(std::uint32_t index) {
        const Machine& machine = m_plan.all[index];
        if (!machine.field.empty()) {
            m_plan.sensors.push_back({machine.field, index, machine.shipsOnly});
        }
        if (!machine.stops.empty()) {
            m_plan.movers.push_back(index);
        }
        if (machine.health > 0 && machine.model != 0) {
            m_plan.shootable.push_back(index);
        }
        if (machine.kind == MachineKind::Placed) {
            m_plan.watchers.push_back(index);
        }
    }

    void readEntities() {
        std::vector<Box> bounds(m_level.models.size());
        for (const CollisionBrush& brush : m_level.collisionBrushes) {
            if (brush.model < bounds.size()) {
                bounds[brush.model].add(brush.bounds);
            }
        }
        std::map<EntityId, std::uint32_t> models;
        for (std::uint32_t model = 1; model < m_level.models.size(); ++model) {
            models[m_level.models[model].entity] = model;
        }
        std::set<std::string_view> killed;
        for (const auto& [id, entity] : m_level.entities) {
            if (!entity.get("killtarget").empty()) {
                killed.insert(entity.get("killtarget"));
            }
            if (!entity.get("targetname").empty()) {
                m_entitiesByName.emplace(entity.get("targetname"), &entity);
            }
        }
        m_plan.indexOfModel.assign(m_level.models.size(), -1);
        for (const auto& [id, entity] : m_level.entities) {
            const auto found = models.find(id);
            const std::uint32_t model = found != models.end() ? found->second : 0;
            Machine machine = readMachine(entity, model != 0 ? bounds[model] : Box());
            const bool mayVanish = machine.absentOn != 0 || killed.contains(entity.get("targetname"));
            if (machine.kind != MachineKind::Wall || (model != 0 && mayVanish)) {
                machine.entity = id;
                machine.model = model;
                add(entity, std::move(machine));
            }
        }
    }

    void add(const Entity& entity, Machine machine) {
        const auto index = static_cast<std::uint32_t>(m_plan.all.size());
        if (machine.model != 0) {
            m_plan.indexOfModel[machine.model] = static_cast<std::int32_t>(index);
        }
        if (machine.named) {
            m_machinesByName[entity.get("targetname")].push_back(index);
        }
        m_keysToFind |= machine.kind == MachineKind::Item && machine.absentOn != 7 ? machine.keys : 0;
        m_sources.push_back(&entity);
        m_plan.all.push_back(std::move(machine));
    }

    /// The first that is not a brush entity.
    [[nodiscard]] const Entity* pointNamed(std::string_view name) const {
        const auto [begin, end] = m_entitiesByName.equal_range(name);
        const auto found = std::find_if(begin, end, [](const auto& each) { return each.second->vector("origin"); });
        return found != end ? found->second : nullptr;
    }

    void connect(std::uint32_t index) {
        Machine& machine = m_plan.all[index];
        const std::string_view target = m_sources[index]->get("target");
        machine.targets = m_machinesByName[target];
        machine.kills = m_machinesByName[m_sources[index]->get("killtarget")];
        if (machine.kind != MachineKind::Train && machine.kind != MachineKind::Teleporter) {
            return;
        }
        const Entity* point = pointNamed(target);
        if (point == nullptr) {
            m_plan.faults.emplace_back(index, target.empty() ? "leads nowhere: it has no target"
                                                             : fmt::format("leads nowhere: no point entity has the "
                                                                           "targetname \"{}\"",
                                                                           target));
        } else if (machine.kind == MachineKind::Train) {
            followPath(machine, point);
        } else {
            machine.destination = point->vector("origin").value_or(Vec3(0)) + Vec3(0, 0, kArrivalHeight);
            machine.direction = moveDirectionOf(*point);
        }
    }

    /// A train puts its lowest corner on each point.
    void followPath(Machine& train, const Entity* corner) const {
        std::vector<const Entity*> visited;
        for (; corner != nullptr; corner = pointNamed(corner->get("target"))) {
            if (const auto again = std::ranges::find(visited, corner); again != visited.end()) {
                train.loopsTo = again - visited.begin();
                return;
            }
            visited.push_back(corner);
            train.stops.push_back(
                {corner->vector("origin").value_or(Vec3(0)) - train.bounds.min, corner->number("wait").value_or(0)});
        }
    }

    [[nodiscard]] bool links(std::uint32_t index) const {
        constexpr std::int64_t kDoNotLink = 4;
        const double flags = std::clamp(m_sources[index]->number("spawnflags").value_or(0), 0.0, 1e9);
        return m_plan.all[index].kind == MachineKind::Door && (static_cast<std::int64_t>(flags) & kDoNotLink) == 0;
    }

    /// Where it rests.
    [[nodiscard]] Box restingBounds(std::uint32_t index) const {
        const Machine& door = m_plan.all[index];
        return {door.bounds.min + door.stops[0].offset, door.bounds.max + door.stops[0].offset};
    }

    [[nodiscard]] std::vector<std::uint32_t> doorsTouching(std::uint32_t first) const {
        std::vector<std::uint32_t> team{first};
        for (std::size_t at = 0; links(first) && at < team.size(); ++at) {
            const Box reach = restingBounds(team[at]).grown(kLinkingGap);
            for (std::uint32_t other = first + 1; other < m_plan.all.size(); ++other) {
                if (m_plan.all[other].kind == MachineKind::Door && reach.overlaps(restingBounds(other)) &&
                    links(other) && m_plan.all[other].absentOn == m_plan.all[first].absentOn &&
                    std::ranges::find(team, other) == team.end()) {
                    team.push_back(other);
                }
            }
        }
        return team;
    }

    /// What any of them needs, they all need.
    void linkDoors(std::uint32_t first) {
        const std::vector<std::uint32_t> team = doorsTouching(first);
        Box bounds;
        bool named = false;
        double health = 0;
        unsigned keys = 0;
        for (const std::uint32_t index : team) {
            const Machine& door = m_plan.all[index];
            bounds.add(restingBounds(index));
            named = named || door.named;
            health = std::max(health, door.health);
            // A door whose key is nowhere in the level is not locked.
            keys |= door.keys & m_keysToFind;
        }
        for (const std::uint32_t index : team) {
            Machine& door = m_plan.all[index];
            door.linked = team;
            door.named = named;
            door.health = health;
            door.keys = keys;
        }
        if (!named && health == 0 && keys == 0) {
            m_plan.all[first].field = {bounds.min - kDoorFieldMargin, bounds.max + kDoorFieldMargin};
        }
    }

    const CompiledLevel& m_level;
    MachinePlan m_plan;
    std::vector<const Entity*> m_sources;
    std::multimap<std::string_view, const Entity*> m_entitiesByName;
    std::map<std::string_view, std::vector<std::uint32_t>> m_machinesByName;
    unsigned m_keysToFind = 0;
};

} // namespace

Box Machine::travel() const {
    Box box{Vec3(0), Vec3(0)};
    for (const MachineStop& stop : stops) {
        box.add(stop.offset);
    }
    return box;
}

MachinePlan planMachines(const CompiledLevel& level) {
    return MachinePlanner(level).run();
}

} // namespace trichord
