// Times the simulation on one thread, and prints a line for each load: its name, simulated seconds, CPU seconds, the
// mean numbers of alert robots, moving robots and projectiles, and the state hash.
#include "core/compile/compile.h"
#include "core/sim/play.h"
#include "core/sim/weapons/fire.h"
#include "importers/map/map_reader.h"

#include <fmt/format.h>

#include <ctime>

namespace trichord {
namespace {

constexpr double kBenchSeconds = 10;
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
void topUpShots(World& world, std::size_t wanted, Random& random) {
    const ProjectileKit* homing = world.armoury().projectile("Homing");
    const ProjectileKit* plain = world.armoury().projectile("Pulse Bolt");
    auto homers = static_cast<std::size_t>(
        std::ranges::count_if(world.shots(), [&](ActorId id) { return world.find(id)->shot.kit.get() == homing; }));
    while (world.shots().size() < wanted) {
        const Actor& shooter = *world.find(world.bodies()[random.next() % world.bodies().size()]);
        if (shooter.kind == ActorKind::Robot) {
            const Pose muzzle{shooter.position,
                              Orientation::fromAngles(random.uniform(0, 360), random.uniform(-10, 10))};
            fireProjectile(world, shooter, homers++ < wanted / 10 ? *homing : *plain,
                           {.muzzle = muzzle, .clearance = shooter.radius, .target = shooter.mind.target});
        }
    }
}

struct Census {
    double alert = 0;
    double moving = 0;
    double shots = 0;
    double steps = 0;

    void take(const World& world) {
        for (const ActorId id : world.bodies()) {
            if (const Actor& body = *world.find(id); body.kind == ActorKind::Robot) {
                alert += body.mind.alert() ? 1 : 0;
                moving += body.position != body.previous.position ? 1 : 0;
            }
        }
        shots += static_cast<double>(world.shots().size());
        ++steps;
    }
};

/// The time includes making the world and taking its events. Places differ in cost, so a load of one squad is the mean
/// of the full load's squads, each run alone.
void timeLoad(std::string_view name, const std::shared_ptr<const CollisionLevel>& level, int robots, int runs) {
    double total = 0;
    Census census;
    std::uint64_t hash = 0;
    const WorldSetup setup = immortalSetup(level);
    for (int run = 0; run < runs; ++run) {
        const double start = threadSeconds();
        World world(setup);
        Random random{1};
        for (int placed = 0; placed < robots; placed += kRobotsInSquad) {
            addSquad(world, std::min(robots, kRobotsInSquad), robots > kRobotsInSquad ? placed / kRobotsInSquad : run);
        }
        while (world.nextStepTime() <= toNanoseconds(kBenchSeconds)) {
            if (robots > 1) {
                topUpShots(world, kShotsForEachRobot * robots, random);
            }
            census.take(world);
            world.step();
            std::ignore = world.takeEvents();
        }
        hash = robots > kRobotsInSquad ? world.stateHash() : mixBits(hash ^ world.stateHash());
        total += threadSeconds() - start;
    }
    fmt::print("{} {} {:.5f} {:.0f} {:.0f} {:.0f} {:016x}\n", name, kBenchSeconds, total / runs,
               census.alert / census.steps, census.moving / census.steps, census.shots / census.steps, hash);
}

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
    // The first run also builds the paths and traces the rooms that it needs.
    timeLoad("first", level, 200, 1);
    timeLoad("full", level, 200, 3);
    timeLoad("tenth", level, 20, 10);
    timeLoad("duel", level, 1, 10);
    return 0;
}
