#include "core/sim/navigation/flight_checks.h"

#include "core/base/math.h"
#include "core/geometry/polygon.h"
#include "core/model/project_settings.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/plan.h"
#include "core/sim/navigation/paths.h"
#include "core/sim/navigation/reach.h"
#include "core/sim/play.h"
#include "core/sim/robots/routes.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr std::size_t kMostListed = 5;
constexpr std::size_t kMostRegions = 30000;
/// A gap less than this share of the ship's width is a slit or a grating, which nobody meant to be flown through.
constexpr double kNarrowestPassage = 0.5;

std::string placeText(const Vec3& point) {
    const Vec3 whole = glm::round(point) + 0.0;
    return fmt::format("({} {} {})", whole.x, whole.y, whole.z);
}

struct Opening {
    Vec3 centre{0};
    double width = 0;
};

/// Its width is the shortest chord through its centre, in its plane, between things that stop a ship.
Opening measureOpening(const CollisionLevel& level, const ZonePortal& portal, double longest) {
    constexpr int kChords = 8;
    const Vec3 centre = centreOf(portal.corners);
    const Vec3 normal = glm::cross(portal.corners[0] - centre, portal.corners[1] - centre);
    if (glm::length(normal) < 1e-9) {
        return {centre};
    }
    const Orientation axes = Orientation().turnedTowards(glm::normalize(normal), 1);
    double width = std::numeric_limits<double>::infinity();
    // An opening's portal lies at one of its mouths, so the walls that narrow it are to one side.
    for (const double depth : {-1.0, 1.0}) {
        for (int chord = 0; chord < kChords; ++chord) {
            const auto [sin, cos] = math::sinCosTurns(0.5 * chord / kChords);
            double length = 0;
            for (const double way : {-longest, longest}) {
                const auto wall =
                    level.ray(centre + axes.forward * depth, (axes.right * cos + axes.up * sin) * way, Mover::Body);
                length += longest * (wall ? wall->fraction : 1);
            }
            width = std::min(width, length);
        }
    }
    return {centre, width};
}

class FlightChecker {
public:
    FlightChecker(const Project& project, std::shared_ptr<const CollisionLevel> level, const Progress& progress)
        : m_project(project), m_progress(progress),
          m_world({std::move(level), project.tables, project.settings->rules}) {}

    std::vector<FlightFinding> run() && {
        spawnLevelRobots(m_world);
        checkRobots();
        const std::optional<Pose> start = playerStart(m_world.level().compiled());
        const auto ship = m_world.spawn(playerSpawn(m_project, m_world.level().compiled()));
        // An aircraft is not expected to reach every room.
        if (start && ship && !m_world.find(*ship)->isAircraft()) {
            checkShip(*m_world.find(*ship));
        }
        return std::move(m_findings);
    }

private:
    [[nodiscard]] FlightFinding finding(std::string message, const Vec3& position, EntityId id = {}) const {
        const Entity* entity = m_project.level.entities.find(id);
        const Place place{m_project.level.file, entity != nullptr ? entity->source.line : 0};
        return {{Severity::Warning, std::move(message), place, id.value}, position};
    }

    void list(std::vector<FlightFinding> findings, std::string_view what) {
        if (findings.size() > kMostListed + 1) {
            findings[kMostListed] = finding(fmt::format("there are {} more {}", findings.size() - kMostListed, what),
                                            findings[kMostListed].position);
            findings.resize(kMostListed + 1);
        }
        m_findings.insert(m_findings.end(), findings.begin(), findings.end());
    }

    void checkRobots() {
        std::vector<FlightFinding> trapped;
        for (const ActorId id : m_world.bodies()) {
            m_progress.throwIfCancelled();
            Actor& robot = *m_world.edit(id);
            if (robot.kind != ActorKind::Robot || !robot.robotRow().moves() || robot.robotRow().lifePreservation <= 0) {
                continue;
            }
            const NavPath path = findRefuge(graphFor(m_world, robot), robot.position, std::nullopt, robot.random);
            if (!path.arrives && !path.gaveUp) {
                trapped.push_back(
                    finding(fmt::format("{} at {} can flee nowhere: no way to another room is {:.0f} units "
                                        "wide and open to it. Widen one, or lower its size",
                                        robot.name, placeText(robot.position), 2 * wallRadius(robot)),
                            robot.position, robot.entity));
            }
        }
        list(std::move(trapped), "robots that can flee nowhere");
    }

    void checkShip(const Actor& ship) {
        const std::vector<Machine>& machines = m_world.level().machines().all;
        std::vector<std::uint32_t> barriers;
        for (std::uint32_t index = 0; index < machines.size(); ++index) {
            const auto kills = [&](const Machine& other) { return listed(other.kills, index); };
            const Machine& machine = machines[index];
            if (machine.stops.empty() && m_world.level().isPresent(machine.model) &&
                std::ranges::none_of(machines, kills)) {
                barriers.push_back(machine.model);
            }
        }
        std::ranges::sort(barriers);
        const NavGraph graph({m_world.level(), wallRadius(ship), std::move(barriers)});
        Reach reach(graph, kMostRegions);
        reach.flood(ship.position, m_progress);
        followTeleporters(reach, ship);
        if (reach.empty()) {
            m_findings.push_back(finding(fmt::format("{} has no room at the start, {}: it is {:.0f} units wide",
                                                     ship.row->name, placeText(ship.position), 2 * wallRadius(ship)),
                                         ship.position));
        } else if (reach.gaveUp()) {
            m_findings.push_back(
                finding("the level is too large to check for narrow openings and unreachable pickups", ship.position));
            m_findings.back().diagnostic.severity = Severity::Info;
        } else {
            checkOpenings(reach, graph.space(), ship);
            checkPickups(reach, ship);
        }
    }

    void followTeleporters(Reach& reach, const Actor& ship) const {
        std::vector<Machine> left = m_world.level().machines().all;
        const auto take = [&](const Machine& machine) {
            if (machine.kind == MachineKind::Teleporter && machine.destination && !machine.bounds.empty()) {
                if (!reach.comesNear(machine.bounds, wallRadius(ship) + 1)) {
                    return false;
                }
                reach.flood(*machine.destination, m_progress);
            }
            return true;
        };
        while (std::erase_if(left, take) > 0) {
            m_progress.throwIfCancelled();
        }
    }

    [[nodiscard]] std::string roomName(std::int32_t room) const {
        const std::string& name = m_world.level().rooms().all[room].name;
        return name.empty() ? fmt::format("zone {}", room) : name;
    }

    void checkOpenings(const Reach& reach, const NavSpace& space, const Actor& ship) {
        const double width = 2 * wallRadius(ship);
        std::map<std::pair<std::int32_t, std::int32_t>, Opening> widest;
        for (const ZonePortal& portal : m_world.level().rooms().portals) {
            const auto [first, second] = std::minmax(portal.zones[0], portal.zones[1]);
            if (first >= 0 && (reach.entersRoom(first) || reach.entersRoom(second))) {
                const Opening opening = measureOpening(space.level(), portal, width + 1);
                Opening& known = widest[{first, second}];
                known = opening.width > known.width ? opening : known;
            }
        }
        std::vector<FlightFinding> cuttingOff;
        std::vector<FlightFinding> others;
        for (const auto& [rooms, opening] : widest) {
            const auto [first, second] = rooms;
            const bool cutsOff = !reach.entersRoom(first) || !reach.entersRoom(second);
            if (opening.width > width + 0.5 || opening.width < (cutsOff ? 1 : kNarrowestPassage * width) ||
                (!cutsOff && reach.crosses(first, second))) {
                continue;
            }
            const std::string lost = roomName(reach.entersRoom(first) ? second : first);
            (cutsOff ? cuttingOff : others)
                .push_back(finding(
                    fmt::format("the opening at {} between {} and {} is too narrow for the ship: it is {:.0f} units "
                                "across and {} needs {:.0f}{}",
                                placeText(opening.centre), roomName(first), roomName(second), opening.width,
                                ship.row->name, std::floor(width) + 1, cutsOff ? ", so it cannot reach " + lost : ""),
                    opening.centre));
        }
        cuttingOff.insert(cuttingOff.end(), others.begin(), others.end());
        list(std::move(cuttingOff), "openings too narrow for the ship");
    }

    void checkPickups(const Reach& reach, const Actor& ship) {
        std::vector<FlightFinding> lost;
        for (const Pickup& pickup : m_world.battlefield().pickups) {
            m_progress.throwIfCancelled();
            if (!reach.comesNear({pickup.position, pickup.position}, ship.radius + m_world.scaled(pickup.row->size))) {
                lost.push_back(finding(fmt::format("the pickup {} at {} is unreachable: {}", pickup.row->name,
                                                   placeText(pickup.position),
                                                   m_world.level().isInside(pickup.position)
                                                       ? fmt::format("no way to it from the start is {:.0f} units wide",
                                                                     std::floor(2 * wallRadius(ship)) + 1)
                                                       : "it is in a wall or outside the level"),
                                       pickup.position, pickup.entity));
            }
        }
        list(std::move(lost), "unreachable pickups");
    }

    const Project& m_project;
    const Progress& m_progress;
    World m_world;
    std::vector<FlightFinding> m_findings;
};

} // namespace

std::optional<std::vector<FlightFinding>>
checkFlight(const Project& project, std::shared_ptr<const CollisionLevel> level, const Progress& progress) {
    // The graph that these checks flood ends where the brushes do, and a level with terrain goes on.
    if (!level || level->compiled().verdict != Verdict::Sealed || !level->compiled().skyBox.empty()) {
        return std::vector<FlightFinding>();
    }
    try {
        return FlightChecker(project, std::move(level), progress).run();
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

} // namespace trichord
