#include "core/sim/walk/walker.h"

#include "core/sim/collision/collision_level.h"

#include <algorithm>

namespace trichord {
namespace {

// Quake's figures, in level units and seconds.
constexpr double kWalkRate = 72;
constexpr double kWalkSpeed = 320;
constexpr double kWalkAcceleration = 10;
constexpr double kWalkFriction = 4;
constexpr double kStopSpeed = 100;
constexpr double kAirSpeed = 30;
constexpr double kWalkGravity = 800;
constexpr double kJumpSpeed = 270;
constexpr double kStairHeight = 18;
/// The upward part of the steepest floor's normal.
constexpr double kSteepestFloor = 0.7;
constexpr double kSwimShare = 0.7;

Vec3 alongWall(const Vec3& velocity, const Vec3& normal) {
    return velocity - normal * std::min(0.0, glm::dot(velocity, normal));
}

double levelDistance(const Vec3& a, const Vec3& b) {
    return glm::distance(Vec2(a), Vec2(b));
}

} // namespace

std::optional<Walker> Walker::place(std::shared_ptr<const CompiledLevel> level, const Vec3& origin) {
    Walker walker;
    std::vector<bool> solid = solidModels(*level);
    for (std::uint32_t model = 0; model < solid.size(); ++model) {
        const auto owner = std::ranges::find_if(
            level->entities, [&](const auto& each) { return each.first == level->models[model].entity; });
        if (solid[model] && (owner == level->entities.end() || !owner->second.classname().starts_with("func_door"))) {
            walker.m_obstacles.push_back(model);
        }
    }
    walker.m_level = std::move(level);
    for (const double reach : {0, 1, 8, 16, 32, 64}) {
        for (const int z : {0, 1, -1}) {
            for (int around = 0; around < 9; ++around) {
                const glm::ivec3 way((around + 1) % 3 - 1, (around / 3 + 1) % 3 - 1, z);
                walker.m_origin = origin + Vec3(way) * reach;
                if (!walker.m_obstacles.empty() && !walker.trace(walker.m_origin, Vec3(0)).startsSolid) {
                    return walker;
                }
            }
        }
    }
    return std::nullopt;
}

bool Walker::swimming() const {
    const Contents contents = m_level->leafAt(m_origin).contents;
    return contents != Contents::Empty && isOpen(contents);
}

HullTrace Walker::trace(const Vec3& from, const Vec3& delta) const {
    return traceHull(*m_level, m_obstacles, from, from + delta);
}

void Walker::advance(const WalkInput& input, double seconds) {
    const double taken = std::clamp(seconds, 0.0, 1.0);
    const int steps = static_cast<int>(std::ceil(taken * kWalkRate));
    for (int done = 0; done < steps; ++done) {
        step(input, taken / steps);
    }
}

void Walker::step(const WalkInput& input, double seconds) {
    const bool inLiquid = swimming();
    if (const double speed = glm::length(m_velocity); speed > 0 && (m_onGround || inLiquid)) {
        m_velocity *=
            std::max(0.0, 1 - (inLiquid ? speed : std::max(speed, kStopSpeed)) * kWalkFriction * seconds / speed);
    }
    if (inLiquid) {
        accelerate((input.wish + Vec3(0, 0, input.jump ? 1 : 0)) * kSwimShare, kWalkSpeed, seconds);
        // At the surface, a jump lifts a swimmer onto the bank.
        if (input.jump && m_level->leafAt(m_origin + Vec3(0, 0, kEyeHeight)).contents == Contents::Empty) {
            m_velocity.z = kJumpSpeed;
        }
    } else {
        accelerate({input.wish.x, input.wish.y, 0}, m_onGround ? kWalkSpeed : kAirSpeed, seconds);
        m_velocity.z += (m_onGround && input.jump ? kJumpSpeed : 0) - kWalkGravity * seconds;
    }
    if ((m_onGround && !input.jump) || inLiquid) {
        slideOrClimb(seconds);
    } else {
        slide(seconds);
    }
}

void Walker::accelerate(const Vec3& wish, double speedLimit, double seconds) {
    const double length = glm::length(wish);
    if (length > 0) {
        const double wanted = std::min(length, 1.0) * kWalkSpeed;
        const double lacking = std::min(wanted, speedLimit) - glm::dot(m_velocity, wish) / length;
        m_velocity += wish / length * std::clamp(lacking, 0.0, kWalkAcceleration * wanted * seconds);
    }
}

void Walker::slide(double seconds) {
    m_onGround = false;
    Vec3 lastWall(0);
    for (int pass = 0; pass < 4 && seconds > 0; ++pass) {
        const HullTrace move = trace(m_origin, m_velocity * seconds);
        m_origin = move.end;
        if (move.fraction == 1 || move.startsSolid) {
            return;
        }
        seconds *= 1 - move.fraction;
        m_onGround = m_onGround || move.normal.z > kSteepestFloor;
        m_velocity = alongWall(m_velocity, move.normal);
        if (const Vec3 crease = glm::cross(move.normal, lastWall);
            glm::dot(m_velocity, lastWall) < 0 && glm::dot(crease, crease) > 0) {
            m_velocity = crease * (glm::dot(m_velocity, crease) / glm::dot(crease, crease));
        }
        lastWall = move.normal;
    }
}

/// Tries the move as it is, then lifted over a stair, and keeps whichever gets further.
void Walker::slideOrClimb(double seconds) {
    const Vec3 start = m_origin;
    const Vec3 velocity = m_velocity;
    slide(seconds);
    const std::tuple plain(m_origin, m_velocity, m_onGround);
    const double reached = levelDistance(start, m_origin);

    m_origin = trace(start, {0, 0, kStairHeight}).end;
    m_velocity = {velocity.x, velocity.y, 0};
    slide(seconds);
    const HullTrace down = trace(m_origin, {0, 0, start.z - m_origin.z - 1});
    if (down.normal.z > kSteepestFloor && levelDistance(start, m_origin) > reached + CollisionLevel::kSkin) {
        m_origin = down.end;
        m_onGround = true;
    } else {
        std::tie(m_origin, m_velocity, m_onGround) = plain;
    }
}

} // namespace trichord
