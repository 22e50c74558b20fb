#include "core/sim/robots/overlays.h"

#include "core/base/math.h"
#include "core/sim/robots/fear.h"
#include "core/sim/robots/senses.h"

#include <fmt/format.h>

namespace trichord {
namespace {

using RobotTint = std::array<float, 4>;

constexpr RobotTint kSeesTint{0.3F, 1, 0.4F, 0.9F};
/// Not green, which homing cones are.
constexpr RobotTint kWatchingTint{1, 1, 1, 0.7F};
constexpr RobotTint kBlindTint{1, 0.3F, 0.25F, 0.6F};
constexpr RobotTint kIdleTint{0.7F, 0.7F, 0.75F, 0.5F};
constexpr RobotTint kAlertTint{1, 0.9F, 0.2F, 0.9F};
constexpr RobotTint kPrimedTint{1, 0.5F, 0.1F, 0.9F};
constexpr RobotTint kFleeTint{0.8F, 0.45F, 1, 0.9F};
constexpr RobotTint kPathTint{0.3F, 0.8F, 1, 0.9F};
constexpr int kRobotRingSides = 24;
/// In radii. The true range would fill the level.
constexpr double kViewDrawn = 4;

void addRobotLine(std::vector<DrawVertex>& lines, const Vec3& from, const Vec3& to, const RobotTint& tint) {
    for (const glm::vec3 end : {glm::vec3(from), glm::vec3(to)}) {
        lines.push_back({{end.x, end.y, end.z}, tint});
    }
}

Vec3 onRobotRing(const Vec3& first, const Vec3& second, double turns) {
    const auto [sin, cos] = math::sinCosTurns(turns);
    return first * cos + second * sin;
}

void addRobotArc(std::vector<DrawVertex>& lines, const Vec3& centre, const Vec3& first, const Vec3& second,
                 double turns, const RobotTint& tint) {
    for (int side = 0; side < kRobotRingSides; ++side) {
        addRobotLine(lines, centre + onRobotRing(first, second, turns * side / kRobotRingSides),
                     centre + onRobotRing(first, second, turns * (side + 1) / kRobotRingSides), tint);
    }
}

void drawRobotSight(DrawList& list, const World& world, const Actor& robot) {
    const Actor* target = world.find(robot.mind.target);
    const bool sees = target != nullptr && judgeSight(world, robot, *target).result == SightResult::Seen;
    const Orientation& axes = robot.orientation;
    const double length = std::min(kViewDrawn * robot.radius, sightRange(world, robot));
    const double cosine = robot.robotRow().fov;
    const double across = length * std::sqrt(1 - cosine * cosine);
    const Vec3 centre = robot.position + axes.forward * (length * cosine);
    const RobotTint& tint = sees ? kWatchingTint : kIdleTint;
    addRobotArc(list.lines, centre, axes.right * across, axes.up * across, 1, tint);
    for (int spoke = 0; spoke < 4; ++spoke) {
        addRobotLine(list.lines, robot.position, centre + onRobotRing(axes.right, axes.up, spoke / 4.0) * across, tint);
    }
    if (target != nullptr) {
        addRobotLine(sees ? list.overlayLines : list.lines, robot.position, target->position,
                     sees ? kSeesTint : kBlindTint);
    }
}

void drawCompanyBox(DrawList& list, const Vec3& centre, double reach) {
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        Vec3 from(-reach);
        from[(axis + 1) % 3] *= edge % 2 == 0 ? 1 : -1;
        from[(axis + 2) % 3] *= edge % 4 < 2 ? 1 : -1;
        Vec3 to = from;
        to[axis] = reach;
        addRobotLine(list.lines, centre + from, centre + to, kPrimedTint);
    }
}

/// The first fear test that needs only its roll, or 0.
int primedFearTest(const World& world, const Actor& robot) {
    if (!robot.mind.alert() || robot.mind.fleeing()) {
        return 0;
    }
    const FearInputs inputs = fearInputsOf(world, robot);
    return inputs.primes(1) ? 1 : inputs.primes(2) ? 2 : inputs.primes(3) ? 3 : 0;
}

RobotTint fearTint(const Mind& mind, int primedTest) {
    return mind.fleeing() ? kFleeTint : primedTest > 0 ? kPrimedTint : mind.alert() ? kAlertTint : kIdleTint;
}

std::string describeState(const World& world, const Mind& mind, int primedTest) {
    if (mind.fleeing()) {
        return fmt::format("fleeing for {:.0f} s more", std::ceil(toSeconds(mind.fleeUntil - world.time()))) +
               (mind.fearTest > 0 ? fmt::format(" (test {})", mind.fearTest) : "");
    }
    return fmt::format("{}, awareness {:.0f}", activityName(mind.activity), mind.awareness) +
           (primedTest > 0 ? fmt::format(", may flee (test {})", primedTest) : "");
}

bool isWakingRobot(const Actor& body) {
    return body.kind == ActorKind::Robot && body.mind.activity != Activity::Dormant;
}

void drawRobotFear(DrawList& list, const World& world, const Actor& robot) {
    const Mind& mind = robot.mind;
    const int primedTest = primedFearTest(world, robot);
    const RobotTint tint = fearTint(mind, primedTest);
    double share = mind.awareness / Mind::kFullAwareness;
    if (mind.fleeing()) {
        share =
            std::min(1.0, toSeconds(mind.fleeUntil - world.time()) / fleeSeconds(robot.robotRow().lifePreservation));
    } else if (primedTest > 0) {
        drawCompanyBox(list, robot.position, companyReach(world));
    }
    const Orientation& axes = robot.orientation;
    const double radius = 1.4 * robot.radius;
    addRobotArc(list.overlayLines, robot.position, axes.forward * radius, axes.right * radius, 1, tint);
    for (const double scale : {1.0, 1.06, 1.12}) {
        addRobotArc(list.overlayLines, robot.position, axes.up * (radius * scale), axes.right * (radius * scale), share,
                    tint);
    }
}

void drawRoute(DrawList& list, const World& world, const Actor& body) {
    const Route& route = body.mind.route;
    Vec3 from = body.position;
    for (std::size_t index = route.next; index < route.points.size(); ++index) {
        addRobotLine(list.overlayLines, from, route.points[index], body.mind.fleeing() ? kFleeTint : kPathTint);
        from = route.points[index];
    }
    for (const Dodge& dodge : body.mind.dodges) {
        if (world.time() < dodge.until) {
            addRobotLine(list.overlayLines, body.position, body.position + dodge.push * (body.radius / 2), kPrimedTint);
        }
    }
}

} // namespace

void drawRobotOverlays(DrawList& list, const World& world, const RobotOverlays& overlays) {
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        const bool awake = isWakingRobot(body);
        if (overlays.sight && awake) {
            drawRobotSight(list, world, body);
        }
        if (overlays.fear && awake) {
            drawRobotFear(list, world, body);
        }
        if (overlays.paths) {
            drawRoute(list, world, body);
        }
    }
}

std::vector<RobotLabel> robotLabels(const World& world, const Vec3& eye) {
    std::vector<RobotLabel> labels;
    for (const ActorId id : world.bodies()) {
        if (const Actor& body = *world.find(id); isWakingRobot(body) && world.level().lineIsClear(eye, body.position)) {
            const int primedTest = primedFearTest(world, body);
            labels.push_back({body.position, body.radius,
                              body.name + ": " + describeState(world, body.mind, primedTest),
                              fearTint(body.mind, primedTest)});
        }
    }
    std::ranges::stable_sort(labels, {}, [&](const RobotLabel& label) { return glm::distance(eye, label.position); });
    return labels;
}

} // namespace trichord
