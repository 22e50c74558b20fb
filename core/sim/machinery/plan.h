#pragma once

#include "core/compile/compiled_level.h"

// What a level's doors, lifts and triggers are, read once from their Quake keys. Lengths are in level units.
namespace trichord {

enum class MachineKind : std::uint8_t {
    /// A brush entity that does nothing but may be absent.
    Wall,
    ForceField,
    Lava,
    Door,
    SecretDoor,
    Button,
    Plat,
    Train,
    Trigger,
    Counter,
    Relay,
    Teleporter,
    Push,
    Hurt,
    Exit,
    /// A key, or another thing that fires its targets when a ship reaches it.
    Item,
    /// An entity that fires its targets when the actor that it placed is gone.
    Placed,
};

/// A place at which a moving entity can halt.
struct MachineStop {
    Vec3 offset{0};
    /// Seconds that a train waits here; negative is for ever.
    double wait = 0;
};

struct Machine {
    static constexpr unsigned kSilverKey = 1;
    static constexpr unsigned kGoldKey = 2;

    MachineKind kind = MachineKind::Wall;
    EntityId entity;
    /// 0 for a point entity.
    std::uint32_t model = 0;
    /// As events call it.
    std::string name;
    std::string message;
    Box bounds;
    /// A body in here sets it off. Empty if none does.
    Box field;
    /// A bit for each of Quake's three skills, easy first, on which it is left out.
    unsigned absentOn = 0;

    /// Indices into the plan.
    std::vector<std::uint32_t> targets;
    std::vector<std::uint32_t> kills;
    /// The doors that open together, itself included.
    std::vector<std::uint32_t> linked;
    /// Whether it has a `targetname`, and so waits to be used.
    bool named = false;
    double delay = 0;
    /// Seconds before it returns or can fire again; negative is never.
    double wait = 0;
    double speed = 0;
    double damage = 0;
    /// The damage that sets it off; 0 if shots do not.
    double health = 0;
    std::int64_t count = 0;
    /// Those that a door needs, or that an item gives.
    unsigned keys = 0;
    bool toggles = false;
    bool startsOpen = false;
    bool shipsOnly = false;

    /// The way that it pushes, that a ship must face, or that it faces on arrival. Zero for none.
    Vec3 direction{0};
    std::optional<Vec3> destination;
    /// It rests at the first. Empty if it never moves.
    std::vector<MachineStop> stops;
    /// The stop to which a train goes from its last one.
    std::optional<std::size_t> loopsTo;

    /// Bounds its offsets.
    [[nodiscard]] Box travel() const;
    [[nodiscard]] bool isDoor() const { return kind == MachineKind::Door || kind == MachineKind::SecretDoor; }
};

struct MachinePlan {
    std::vector<Machine> all;
    /// Those with fields, packed to be searched at every step.
    struct Sensor {
        Box field;
        std::uint32_t machine = 0;
        bool shipsOnly = false;
    };
    std::vector<Sensor> sensors;
    /// Indices of those that have stops, of those that have health, and of the `Placed`.
    std::vector<std::uint32_t> movers;
    std::vector<std::uint32_t> shootable;
    std::vector<std::uint32_t> watchers;
    /// For each model, an index into `all`, or -1.
    std::vector<std::int32_t> indexOfModel;
    /// What cannot work as it is written, such as a train with no path: a machine's index, and why.
    std::vector<std::pair<std::uint32_t, std::string>> faults;

    /// Null for the world, and for an entity that never changes.
    [[nodiscard]] const Machine* ofModel(std::uint32_t model) const {
        return model < indexOfModel.size() && indexOfModel[model] >= 0 ? &all[indexOfModel[model]] : nullptr;
    }
};

[[nodiscard]] MachinePlan planMachines(const CompiledLevel& level);

} // namespace trichord
