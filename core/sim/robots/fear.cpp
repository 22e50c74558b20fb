#include "core/sim/robots/fear.h"

#include "core/geometry/polygon.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Descent 3's figure.
constexpr double kCompanyReach = 100;
/// In level units: a door this near to an opening shuts it.
constexpr double kDoorReach = 32;

bool isShut(const CollisionLevel& level, const ZonePortal& portal) {
    const Vec3 centre = centreOf(portal.corners);
    const Vec3 normal = glm::cross(portal.corners[0] - centre, portal.corners[1] - centre);
    const Vec3 across = normal * (kDoorReach / std::max(glm::length(normal), 1e-9));
    return level.ray(centre - across, 2.0 * across, Mover::EntitiesOnly).has_value();
}

/// The rooms that open portals within the box lead to from one room, which comes first.
std::vector<std::int32_t> roomsWithin(const CollisionLevel& level, std::int32_t first, const Box& box) {
    std::vector<std::int32_t> rooms{first};
    for (std::size_t next = 0; next < rooms.size(); ++next) {
        const std::int32_t room = rooms[next];
        for (const ZonePortal& portal : level.rooms().portals) {
            const std::int32_t other = portal.zones[portal.zones[0] == room ? 1 : 0];
            if ((portal.zones[0] == room || portal.zones[1] == room) && !listed(rooms, other) &&
                boundsOf(portal.corners).overlaps(box) && !isShut(level, portal)) {
                rooms.push_back(other);
            }
        }
    }
    return rooms;
}

std::string fearReason(const FearInputs& inputs, int test) {
    const double lp = inputs.lifePreservation;
    if (test == 1) {
        return fmt::format("it is down to {:.0f}% of its shields (under {:.0f}%), has dodged, and has {} near",
                           100 * inputs.now.shields / inputs.hitPoints, 100 * lp,
                           inputs.now.friends == 0 ? "no friend" : "one friend");
    }
    if (test == 2) {
        return fmt::format("it lost {:.0f}% of its shields (over {:.0f}%)", 100 * inputs.loss(),
                           100 * inputs.bearableLoss());
    }
    return fmt::format("its friends near fell from {} to none, with {} {} near", inputs.then.friends,
                       inputs.now.enemies, inputs.now.enemies == 1 ? "enemy" : "enemies");
}

std::vector<std::pair<std::string, double>> fearNumbers(const FearInputs& inputs, int test) {
    return {{"test", test},
            {"life_preservation", inputs.lifePreservation},
            {"shields", inputs.now.shields},
            {"shields_then", inputs.then.shields},
            {"friends", inputs.now.friends},
            {"friends_then", inputs.then.friends},
            {"enemies", inputs.now.enemies}};
}

Event& takeFright(World& world, Actor& robot, const FearInputs& inputs, int test, const std::string& reason) {
    const double seconds = fleeSeconds(inputs.lifePreservation);
    Mind& mind = robot.mind;
    mind.activity = Activity::Flee;
    mind.fleeUntil = world.time() + toNanoseconds(seconds);
    mind.fearTest = test;
    mind.route = {};
    Event& event = world.report(EventKind::Fled, robot, fmt::format("flees for {:g} s: {}", seconds, reason),
                                world.find(mind.target));
    event.numbers = fearNumbers(inputs, test);
    event.numbers.emplace_back("seconds", seconds);
    return event;
}

void runFearTests(World& world, Actor& robot, const FearInputs& inputs) {
    const double lp = inputs.lifePreservation;
    for (const int test : {1, 2}) {
        if (!inputs.primes(test)) {
            continue;
        }
        const double roll = robot.random.uniform();
        const std::string reason = fmt::format("fear test {}: {}", test, fearReason(inputs, test));
        if (roll < lp) {
            takeFright(world, robot, inputs, test, fmt::format("{}; it rolled {:.3f}, under {:g}", reason, roll, lp))
                .numbers.emplace_back("roll", roll);
            return;
        }
        Event& event =
            world.report(EventKind::StoodFirm, robot,
                         fmt::format("stands firm: {}, but it rolled {:.3f}, not under {:g}", reason, roll, lp));
        event.numbers = fearNumbers(inputs, test);
        event.numbers.emplace_back("roll", roll);
    }
    if (inputs.primes(3)) {
        takeFright(world, robot, inputs, 3, "fear test 3: " + fearReason(inputs, 3));
    }
}

void scheduleFearCheck(const World& world, Actor& robot) {
    robot.mind.nextFearCheck = world.time() + toNanoseconds(robot.random.uniform(3, 5));
}

} // namespace

bool FearInputs::primes(int test) const {
    if (test == 1) {
        return now.shields < lifePreservation * hitPoints && dodged && now.friends < 2;
    }
    if (test == 2) {
        return lifePreservation > 0 && loss() > bearableLoss();
    }
    return lifePreservation > 0.5 && then.friends > 0 && now.friends == 0 && now.enemies > 0;
}

std::size_t fearLookBack(double lifePreservation) {
    return std::min<std::size_t>(4, static_cast<std::size_t>(4 * lifePreservation) + 1);
}

double fleeSeconds(double lifePreservation) {
    return 5 + 10 * lifePreservation;
}

double companyReach(const World& world) {
    return world.scaled(kCompanyReach);
}

FearRecord takeFearRecord(const World& world, const Actor& robot) {
    const CollisionLevel& level = world.level();
    const Box box = Box{robot.position, robot.position}.grown(companyReach(world));
    const std::int32_t home = level.rooms().at(level.compiled(), robot.position);
    std::vector<std::int32_t> rooms;
    FearRecord record{robot.shields()};
    for (const ActorId id : world.bodies()) {
        const Actor& other = *world.find(id);
        if (id == robot.id || !box.grown(other.radius).contains(other.position) ||
            (other.kind == ActorKind::Robot && !other.robotRow().thinks())) {
            continue;
        }
        const std::int32_t room = level.rooms().at(level.compiled(), other.position);
        if (room != home && room >= 0 && home >= 0) {
            if (rooms.empty()) {
                rooms = roomsWithin(level, home, box);
            }
            if (!listed(rooms, room)) {
                continue;
            }
        }
        ++(other.team == robot.team ? record.friends : record.enemies);
    }
    return record;
}

FearInputs fearInputsOf(const World& world, const Actor& robot) {
    const RobotRow& row = robot.robotRow();
    return {row.lifePreservation, row.hitPoints, takeFearRecord(world, robot),
            robot.mind.records[fearLookBack(row.lifePreservation) - 1], robot.mind.dodgedSinceCheck};
}

void beginFear(World& world, Actor& robot) {
    const Quirks& quirks = world.rules().quirks;
    if (!quirks.has(quirks.emptyFearRecords)) {
        robot.mind.records.fill(takeFearRecord(world, robot));
    }
    scheduleFearCheck(world, robot);
    if (robot.mind.startsFrightened) {
        takeFright(world, robot, fearInputsOf(world, robot), 0, "it starts frightened");
    }
}

void checkFear(World& world, Actor& robot) {
    Mind& mind = robot.mind;
    if (mind.fleeing() && world.time() >= mind.fleeUntil) {
        mind.activity = Activity::Idle;
        mind.route = {};
        world.report(EventKind::Rallied, robot, "stops fleeing: its time is up");
    }
    if (world.time() < mind.nextFearCheck) {
        return;
    }
    const FearInputs inputs = fearInputsOf(world, robot);
    std::shift_right(mind.records.begin(), mind.records.end(), 1);
    mind.records.front() = inputs.now;
    mind.dodgedSinceCheck = false;
    scheduleFearCheck(world, robot);
    if (mind.alert() && !mind.fleeing()) {
        runFearTests(world, robot, inputs);
    }
}

} // namespace trichord
