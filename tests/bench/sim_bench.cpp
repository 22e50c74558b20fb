// Times the simulation on one thread, and prints a line for each load: its name, simulated seconds, CPU seconds, the
// mean numbers of alert robots, moving robots, projectiles and homing ones, and the state hash.
#include "core/compile/compile.h"
#include "core/sim/play.h"
#include "core/sim/weapons/fire.h"
#include "importers/map/map_reader.h"

#include <fmt/format.h>

#include <ctime>

namespace trichord {
namespace {

constexpr double kBenchSeconds = 10;
constexpr int kRounds = 3;
constexpr int kSquads = 10;
constexpr int kRobotsInSquad = 20;
constexpr std::size_t kShotsForEachRobot = 10;

double threadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// Nobody dies, so the load holds.
WorldSetup immortalSetup(std::shared_ptr<const CollisionLevel> level) {
    WorldSetup setup{std::move(level)};
    for (const char* edit : {"robots.Guard.hit_points=1e6", "ships.Pyro-GL.shields=1e6"}) {
        std::ignore = setup.tables.assign(edit);
    }
    return setup;
}

/// A ship that the bot flies, where one of the level's monsters stands, and alert robots in sight of it.
void addSquad(World& world, int robots, std::uint64_t squad) {
    Random random{mixBits(squad + 1)};
    std::vector<Vec3> sites;
    for (const auto& [id, entity] : world.level().compiled().entities) {
        if (entity.classname().starts_with("monster_")) {
            sites.push_back(entity.vector("origin").value_or(Vec3(0)) + Vec3(0, 0, 16));
        }
    }
    const Vec3 site = sites.empty() ? Vec3(0) : sites[random.next() % sites.size()];
    const Vec3 centre = world.level().clearPlaceNear(site, 24, Mover::Body).value_or(site);
    std::ignore = world.spawn({.pose = {centre}, .bot = BotSettings{.strafe = 0.5}});
    for (int robot = 0; robot < robots; ++robot) {
        const Vec3 way = Orientation::fromAngles(random.uniform(0, 360), random.uniform(0, 25)).forward * 600.0;
        const auto wall = world.level().sweep(centre, way, 21, Mover::Body);
        std::ignore = world.spawn({.kind = ActorKind::Robot,
                                   .row = "Guard",
                                   .pose = {centre + way * ((wall ? wall->fraction : 1) * random.uniform(0.4, 1))},
                                   .start = {.alert = true, .frightened = robot % 4 == 3}});
    }
}

/// Robots fire in random directions until there are enough shots, a tenth of them homing.
void topUpShots(World& world, std::size_t wanted, std::vector<ActorId>& homers, Random& random) {
    const ProjectileKit* homing = world.armoury().projectile("Homing");
    const ProjectileKit* plain = world.armoury().projectile("Pulse Bolt");
    std::erase_if(homers, [&](ActorId id) { return world.find(id) == nullptr; });
    while (world.shots().size() < wanted) {
        const Actor& shooter = *world.find(world.bodies()[random.next() % world.bodies().size()]);
        if (shooter.kind == ActorKind::Robot) {
            const Pose muzzle{shooter.position,
                              Orientation::fromAngles(random.uniform(0, 360), random.uniform(-10, 10))};
            const bool homes = homers.size() < wanted / 10;
            const std::size_t before = world.shots().size();
            fireProjectile(world, shooter, homes ? *homing : *plain,
                           {.muzzle = muzzle, .clearance = shooter.radius, .target = shooter.mind.target});
            if (homes && world.shots().size() > before) {
                homers.push_back(world.shots().back());
            }
        }
    }
}

struct Census {
    double alert = 0;
    double moving = 0;
    double shots = 0;
    double homing = 0;
    double steps = 0;

    void take(const World& world, std::size_t homers) {
        for (const ActorId id : world.bodies()) {
            if (const Actor& body = *world.find(id); body.kind == ActorKind::Robot) {
                alert += body.mind.alert() ? 1 : 0;
                moving += body.position != body.previous.position ? 1 : 0;
            }
        }
        shots += static_cast<double>(world.shots().size());
        homing += static_cast<double>(homers);
        ++steps;
    }
};

/// Worlds that are run one after another, and whose mean is taken.
struct Load {
    std::string_view name;
    int worlds = 1;
    int squadsInWorld = 1;
    int robotsInSquad = 1;

    Census census;
    std::uint64_t hash = 0;
    std::vector<double> seconds;

    /// The time includes making the world, topping up its shots and taking its events.
    void run(const WorldSetup& setup) {
        const double start = threadSeconds();
        const int robots = squadsInWorld * robotsInSquad;
        hash = 0;
        for (int index = 0; index < worlds; ++index) {
            World world(setup);
            Random random{1};
            std::vector<ActorId> homers;
            for (int squad = 0; squad < squadsInWorld; ++squad) {
                addSquad(world, robotsInSquad, index * squadsInWorld + squad);
            }
            while (world.nextStepTime() <= toNanoseconds(kBenchSeconds)) {
                if (robots > 1) {
                    topUpShots(world, kShotsForEachRobot * robots, homers, random);
                }
                census.take(world, homers.size());
                world.step();
                std::ignore = world.takeEvents();
            }
            hash = worlds == 1 ? world.stateHash() : mixBits(hash ^ world.stateHash());
        }
        seconds.push_back((threadSeconds() - start) / worlds);
    }

    void print() {
        std::ranges::sort(seconds);
        fmt::print("{} {} {:.5f} {:.0f} {:.0f} {:.0f} {:.0f} {:016x}\n", name, kBenchSeconds,
                   seconds[seconds.size() / 2], census.alert / census.steps, census.moving / census.steps,
                   census.shots / census.steps, census.homing / census.steps, hash);
    }
};

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    Diagnostics diagnostics;
    const Result<Level> map = argc == 2 ? readMap(argv[1], diagnostics) : fail("usage: sim_bench MAP");
    if (!map) {
        fmt::print(stderr, "{}\n", describe(map.error()));
        return 1;
    }
    const auto level = std::make_shared<const CollisionLevel>(
        std::make_shared<const CompiledLevel>(compileLevel(*map, {.clipHulls = false}).value_or(CompiledLevel())));
    const WorldSetup setup = immortalSetup(level);
    // The first run also builds the paths and traces the rooms that it needs.
    Load first{"first", 1, kSquads, kRobotsInSquad};
    first.run(setup);
    first.print();
    // Places differ in cost, so a tenth is taken in two ways: each squad alone, and a tenth of every squad.
    std::array loads{Load{"full", 1, kSquads, kRobotsInSquad}, Load{"tenth", kSquads, 1, kRobotsInSquad},
                     Load{"thinned", 1, kSquads, kRobotsInSquad / 10}, Load{"duel", kSquads, 1, 1}};
    // They take turns, since a machine's speed drifts.
    for (int round = 0; round < kRounds; ++round) {
        for (Load& load : loads) {
            load.run(setup);
        }
    }
    for (Load& load : loads) {
        load.print();
    }
    return 0;
}
