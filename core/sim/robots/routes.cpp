#include "core/sim/robots/routes.h"

#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"
#include "core/sim/machinery/plan.h"
#include "core/sim/navigation/hazards.h"
#include "core/sim/navigation/paths.h"
#include "core/sim/robots/overland.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr Nanoseconds kReplanInterval = kSecond / 2;
/// A search that fails has visited all that it may, so it is not repeated soon.
constexpr Nanoseconds kRestAfterFailure = 3 * kSecond;
constexpr Nanoseconds kShortcutInterval = kSecond / 8;
/// Long enough for most doors to open.
constexpr Nanoseconds kPatience = kSecond;
constexpr Nanoseconds kSidestepTime = kSecond * 2 / 5;
// In regions.
constexpr std::size_t kRobotSearch = 600;
constexpr std::size_t kBotSearch = 6000;
/// In radii: how far it runs when the level offers no path at all.
constexpr double kBlindRun = 40;

bool barsTheWay(const World& world, const Machine& machine, const Actor& body) {
    const CollisionLevel& level = world.level();
    if (machine.model == 0 || !level.isPresent(machine.model) || machine.kind == MachineKind::Train) {
        return false;
    }
    const bool atRest = machine.stops.empty() || level.offsetOf(machine.model) == machine.stops.front().offset;
    return !machine.isDoor() || (atRest && !opensFor(world, machine.model, body));
}

bool canFlyTo(const World& world, const Actor& body, const Vec3& point) {
    return !world.level().sweep(body.position, point - body.position, wallRadius(body), Mover::Body);
}

bool canCutTo(const World& world, const Actor& body, const Vec3& point) {
    return canFlyTo(world, body, point) &&
           !Hazards(world.level(), wallRadius(body)).blowAgainst(std::array{body.position, point});
}

/// Whether a straight flight gets the body next to a point, which may be nearer to a wall than the body can go.
bool canFlyUpTo(const World& world, const Actor& body, const Vec3& point) {
    const Vec3 delta = point - body.position;
    const auto contact = world.level().sweep(body.position, delta, wallRadius(body), Mover::Body);
    return !contact || (glm::length(delta) * (1 - contact->fraction) < wallRadius(body) &&
                        world.level().lineIsClear(body.position, point));
}

void setRoute(const World& world, Actor& body, std::vector<Vec3> points, const Vec3& goal) {
    Route& route = body.mind.route;
    if (route.finished()) {
        route.headwayFrom = body.position;
        route.headwayAt = world.time();
    }
    route.points = std::move(points);
    route.next = 0;
    route.goal = goal;
    route.planned = world.time();
    route.nextShortcut = world.time();
}

void planRoute(World& world, Actor& body, Vec3 goal) {
    if (canFlyUpTo(world, body, goal)) {
        setRoute(world, body, {goal}, goal);
        return;
    }
    const NavGraph graph = graphFor(world, body);
    const std::size_t mostRegions = body.mind.bot ? kBotSearch : kRobotSearch;
    if (world.level().terrain()) {
        if (std::vector<Vec3> points = findOverlandPath(graph, body.position, goal, mostRegions); !points.empty()) {
            setRoute(world, body, std::move(points), goal);
            return;
        }
    }
    NavPath path = findPath(graph, body.position, goal, mostRegions);
    const Vec3 end = path.points.empty() ? body.position : path.points.back();
    // With the end as its goal, a search that gave up is tried again from further on.
    setRoute(world, body, std::move(path.points), path.gaveUp ? end : goal);
    if (path.arrives) {
        return;
    }
    body.mind.route.planned = world.time() + kRestAfterFailure;
    if (!path.gaveUp) {
        const double width = 2 * wallRadius(body);
        const double shortfall = glm::distance(end, goal);
        world
            .report(EventKind::NoRoute, body,
                    fmt::format("has no way to ({:.0f} {:.0f} {:.0f}): at {:.0f} units wide, it gets no nearer than "
                                "{:.0f} units",
                                goal.x, goal.y, goal.z, width, shortfall),
                    world.find(body.mind.target))
            .numbers = {{"width", width}, {"distance", shortfall}};
    }
}

Vec3 randomHeading(Random& random) {
    while (true) {
        const Vec3 point{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        if (const double length = glm::length(point); length > 0.01 && length <= 1) {
            return point / length;
        }
    }
}

/// Whether it has only now lost patience with something in its way, and begun to step aside.
bool startsSidestep(const World& world, Actor& body, double speed) {
    Route& route = body.mind.route;
    const double headway = std::min(wallRadius(body), 0.2 * speed * toSeconds(kPatience));
    if (glm::distance(body.position, route.headwayFrom) >= headway) {
        route.headwayFrom = body.position;
        route.headwayAt = world.time();
    }
    if (world.time() - route.headwayAt < kPatience) {
        return false;
    }
    constexpr int kTries = 12;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        route.sidestep = randomHeading(body.random);
        if (canFlyTo(world, body, body.position + route.sidestep * (2 * wallRadius(body)))) {
            break;
        }
    }
    route.sidestepUntil = world.time() + kSidestepTime;
    route.headwayAt = world.time();
    return true;
}

/// Moves on to the furthest point that is in plain reach. False if a wall has come between the body and its path.
bool keepToRoute(const World& world, Actor& body) {
    Route& route = body.mind.route;
    const double radius = wallRadius(body);
    const auto distanceLeft = [&] { return glm::distance(body.position, route.points[route.next]); };
    const double stride = 1.5 * glm::length(body.velocity) * toSeconds(world.nextStepTime() - world.time());
    while (!route.finished() &&
           distanceLeft() < (route.next + 1 == route.points.size() ? radius : 0.1 * radius) + stride) {
        ++route.next;
    }
    if (route.finished() || (world.time() < route.nextShortcut && distanceLeft() > radius)) {
        return true;
    }
    route.nextShortcut = world.time() + kShortcutInterval;
    const std::size_t before = route.next;
    while (route.next + 1 < route.points.size() && canCutTo(world, body, route.points[route.next + 1])) {
        ++route.next;
    }
    return route.next != before ||
           !world.level().ray(body.position, route.points[route.next] - body.position, Mover::Route);
}

Vec3 directionOnRoute(const World& world, const Actor& body) {
    const Route& route = body.mind.route;
    if (world.time() < route.sidestepUntil) {
        return route.sidestep;
    }
    const Vec3 ahead = route.finished() ? Vec3(0) : route.points[route.next] - body.position;
    return ahead != Vec3(0) ? glm::normalize(ahead) : ahead;
}

bool mayReplan(const World& world, const Route& route) {
    return !route.planned || world.time() - *route.planned >= kReplanInterval;
}

void planFlight(World& world, Actor& robot) {
    Mind& mind = robot.mind;
    const Quirks& quirks = world.rules().quirks;
    const bool minded = !quirks.has(quirks.fleeIgnoresThreat) && world.find(mind.target) != nullptr;
    const auto threat = minded ? std::optional(mind.sensedPosition) : std::nullopt;
    const NavGraph graph = graphFor(world, robot);
    if (const Zone* room = world.level().roomAt(robot.position);
        world.level().terrain() && (room == nullptr || room->outdoor)) {
        planRoute(world, robot,
                  findOverlandRefuge(graph.space(), robot.position, kBlindRun * robot.radius, threat, robot.random));
        return;
    }
    NavPath path = findRefuge(graph, robot.position, threat, robot.random);
    if (!path.arrives && !mind.route.planned && !world.level().rooms().all.empty()) {
        const double width = 2 * wallRadius(robot);
        world
            .report(
                EventKind::NoRoute, robot,
                fmt::format("can flee to no other room: it finds no way out that is {:.0f} units wide and open", width))
            .numbers = {{"width", width}};
    }
    if (path.points.empty()) {
        Vec3 heading = randomHeading(robot.random);
        heading *= minded && glm::dot(heading, mind.sensedPosition - robot.position) > 0 ? -1 : 1;
        path.points = {robot.position + heading * (kBlindRun * robot.radius)};
    }
    const Vec3 goal = path.points.back();
    setRoute(world, robot, std::move(path.points), goal);
}

} // namespace

NavGraph graphFor(const World& world, const Actor& body) {
    std::vector<std::uint32_t> barriers;
    for (const Machine& machine : world.level().machines().all) {
        if (barsTheWay(world, machine, body)) {
            barriers.push_back(machine.model);
        }
    }
    std::ranges::sort(barriers);
    return NavGraph({world.level(), wallRadius(body), std::move(barriers)});
}

Vec3 headFor(World& world, Actor& body, const Vec3& goal, double speed) {
    const Route& route = body.mind.route;
    const bool onRoute = keepToRoute(world, body);
    const bool stopped = !route.finished() && startsSidestep(world, body, speed);
    // The further off the goal, the less it matters that it has moved.
    const double slack = std::max(wallRadius(body), 0.15 * glm::distance(body.position, goal));
    if (mayReplan(world, route) && (!route.planned || !onRoute || stopped || glm::distance(route.goal, goal) > slack)) {
        planRoute(world, body, goal);
        keepToRoute(world, body);
    }
    return directionOnRoute(world, body);
}

Vec3 headForRefuge(World& world, Actor& robot, double speed) {
    const Route& route = robot.mind.route;
    const bool onRoute = keepToRoute(world, robot);
    const bool stopped = !route.finished() && startsSidestep(world, robot, speed);
    if (stopped || (route.finished() && mayReplan(world, route))) {
        planFlight(world, robot);
        keepToRoute(world, robot);
    } else if (!onRoute && mayReplan(world, route)) {
        planRoute(world, robot, route.goal);
        robot.mind.route.planned = world.time();
    }
    return directionOnRoute(world, robot);
}

} // namespace trichord
