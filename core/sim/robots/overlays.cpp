#include "core/sim/robots/overlays.h"

#include "core/base/math.h"
#include "core/sim/robots/fear.h"
#include "core/sim/robots/senses.h"

namespace trichord {
namespace {

using RobotTint = std::array<float, 4>;

constexpr RobotTint kSeesTint{0.3F, 1, 0.4F, 0.9F};
constexpr RobotTint kBlindTint{1, 0.3F, 0.25F, 0.6F};
constexpr RobotTint kIdleTint{0.7F, 0.7F, 0.75F, 0.5F};
constexpr RobotTint kAlertTint{1, 0.9F, 0.2F, 0.9F};
constexpr RobotTint kPrimedTint{1, 0.5F, 0.1F, 0.9F};
constexpr RobotTint kFleeTint{0.8F, 0.45F, 1, 0.9F};
constexpr RobotTint kPathTint{0.3F, 0.8F, 1, 0.9F};
constexpr int kRobotRingSides = 24;
/// In radii. The true range would fill the level.
constexpr double kViewDrawn = 8;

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
    const RobotTint& tint = sees ? kSeesTint : kIdleTint;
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

void drawRobotFear(DrawList& list, const World& world, const Actor& robot) {
    const Mind& mind = robot.mind;
    RobotTint tint = mind.alert() ? kAlertTint : kIdleTint;
    double share = mind.awareness / Mind::kFullAwareness;
    if (mind.fleeing()) {
        tint = kFleeTint;
        share =
            std::min(1.0, toSeconds(mind.fleeUntil - world.time()) / fleeSeconds(robot.robotRow().lifePreservation));
    } else if (mind.alert()) {
        if (const FearInputs inputs = fearInputsOf(world, robot);
            inputs.primes(1) || inputs.primes(2) || inputs.primes(3)) {
            tint = kPrimedTint;
            drawCompanyBox(list, robot.position, companyReach(world));
        }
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
        const bool awake = body.kind == ActorKind::Robot && body.mind.activity != Activity::Dormant;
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

} // namespace trichord
