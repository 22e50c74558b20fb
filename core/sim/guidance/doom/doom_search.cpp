#include "core/sim/guidance/doom/doom_search.h"

#include "core/base/math.h"
#include "core/sim/weapons/targets.h"

namespace trichord::doom {
namespace {

/// In map units.
constexpr double kCellSize = 128;

/// The ring that a point's cell is in, and its place in the engine's walk round that ring: anticlockwise from the
/// south-west corner.
std::pair<double, double> searchOrderOf(const World& world, const Vec3& centre, const Vec3& point) {
    const double size = kCellSize * world.rules().doomScale;
    const Vec3 cell = glm::floor(point / size) - glm::floor(centre / size);
    const double ring = std::max(std::abs(cell.x), std::abs(cell.y));
    const bool southOrEast = cell.y == -ring || cell.x == ring;
    return {ring, southOrEast ? 2 * ring + cell.x + cell.y : 6 * ring - cell.x - cell.y};
}

} // namespace

Sighting sightingOf(const World& world, const Actor& shot, const Actor& target, Nanoseconds time) {
    const double scale = world.rules().doomScale;
    const Vec3 feet = positionAt(world, target, time) - Vec3(0, 0, target.radius);
    const auto apart = [&](int axis) {
        return wrapped(std::int64_t{toFixed(feet[axis] / scale)} - toFixed(shot.position[axis] / scale));
    };
    return {apart(0), apart(1), apart(2), toFixed(2 * target.radius / scale)};
}

Judgement judgeSearch(const World& world, const Actor& shot, Angle facing, const DoomFrame& frame, const Actor& target,
                      Nanoseconds time) {
    const Sighting sighting = sightingOf(world, shot, target, time);
    const Angle off = angleBetween(bearing(sighting.dx, sighting.dy), facing);
    const Angle widest = frame.fov == 0 ? kHalfTurn : angleOfDegrees(frame.fov) / 2;
    const Vec3 there = positionAt(world, target, time);
    const auto blocks = static_cast<double>(frame.blocks);
    Judgement judgement{Judgement::Outcome::Accepted, math::sinCosDegrees(toDegrees(off)).cos,
                        math::sinCosDegrees(toDegrees(widest)).cos, glm::distance(shot.position, there),
                        blocks * kCellSize * world.rules().doomScale};
    if (target.team == shot.team || target.id == shot.shot.shooter || !isSeekable(target)) {
        judgement.outcome = Judgement::Outcome::Ineligible;
    } else if (off > widest) {
        judgement.outcome = Judgement::Outcome::OutOfCone;
    } else if (frame.action == DoomAction::FindTracer && searchOrderOf(world, shot.position, there).first > blocks) {
        judgement.outcome = Judgement::Outcome::OutOfRange;
    } else if (!world.level().lineIsClear(shot.position, there)) {
        judgement.outcome = Judgement::Outcome::NoSight;
    }
    return judgement;
}

const Actor* findTracer(const World& world, const Actor& shot, Angle facing, const DoomFrame& frame, Nanoseconds time) {
    const Actor* first = nullptr;
    std::pair<double, double> firstOrder;
    // Cells are columns of any height, so no sphere bounds the search.
    world.enemiesNear(shot.position, std::numeric_limits<double>::infinity(), shot.team, [&](const Actor& body) {
        const auto order = searchOrderOf(world, shot.position, positionAt(world, body, time));
        if ((first == nullptr || order < firstOrder) &&
            judgeSearch(world, shot, facing, frame, body, time).accepted()) {
            first = &body;
            firstOrder = order;
        }
    });
    return first;
}

} // namespace trichord::doom
