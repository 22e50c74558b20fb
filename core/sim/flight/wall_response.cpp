#include "core/sim/flight/wall_response.h"

#include "core/sim/collision/groups.h"
#include "core/sim/flight/motion.h"
#include "core/sim/flight/ship.h"
#include "core/sim/flight/slide.h"
#include "core/sim/weapons/damage.h"

#include <fmt/format.h>

namespace trichord {
namespace {

// Descent 3's figures, in its units.
constexpr std::size_t kShipPasses = 9;
constexpr double kShortestStretch = 0.0001;
constexpr double kForceFieldRebound = 4;
constexpr double kRunawaySpeed = 100000;
constexpr double kTamedSpeed = 10000;
constexpr double kHarmfulSpeed = 65;
constexpr double kWallDamage = 0.5;
constexpr double kLeastShieldsToHarm = 5;
constexpr Nanoseconds kWallDamageInterval = kSecond / 10;
/// Our choice: a ship that closes on a wall more slowly than this is resting on it, and does not bounce.
constexpr double kRestingSpeed = 2;

class ShipMove {
public:
    ShipMove(World& world, Actor& ship, const Vec3& force)
        : m_world(world), m_ship(ship), m_row(ship.shipRow()), m_quirks(world.rules().quirks), m_thrust(force),
          m_force(force) {}

    void run(double seconds) {
        for (std::size_t pass = 0; pass < kShipPasses; ++pass) {
            const Motion motion = m_row.fixedVelocity
                                      ? Motion{m_ship.velocity * seconds, m_ship.velocity}
                                      : moveAgainstDrag(m_ship.velocity, m_force, {m_row.mass, m_row.drag}, seconds);
            auto obstacle = firstObstacle(m_world, m_ship, motion.displacement, m_world.bodies());
            WallKind kind = obstacle ? m_world.level().wallKindOf(obstacle->contact) : WallKind::Plain;
            if (const auto lava = lavaAlong(motion.displacement);
                lava && (!obstacle || lava->fraction < obstacle->contact.fraction)) {
                obstacle = {*lava, {}};
                kind = WallKind::Lava;
            }
            if (!obstacle) {
                m_ship.position += motion.displacement;
                m_ship.velocity = motion.velocity;
                return;
            }
            const double fraction = obstacle->contact.fraction;
            m_ship.position += motion.displacement * fraction;
            if (seconds * fraction >= kShortestStretch) {
                m_ship.velocity = motion.displacement / seconds;
            }
            seconds *= 1 - fraction;
            respond(*obstacle, kind, motion.displacement);
            if (m_ship.ship.stuck || m_ship.ship.wrecked) {
                break;
            }
        }
        m_ship.velocity = Vec3(0);
    }

private:
    [[nodiscard]] std::optional<Contact> lavaAlong(const Vec3& delta) const {
        const Vec3 keel = m_ship.position - Vec3(0, 0, wallRadius(m_ship));
        return m_world.rules().lavaRepels ? lavaSurfaceAlong(m_world.level().compiled(), keel, delta) : std::nullopt;
    }

    void respond(const Obstacle& obstacle, WallKind kind, const Vec3& heading) {
        noteContact(m_world, m_ship, obstacle);
        const Vec3 normal = m_quirks.has(m_quirks.summedWallNormals) && !obstacle.body
                                ? meanNormal(obstacle.contact.normal, heading)
                                : obstacle.contact.normal;
        const double closing = -glm::dot(m_ship.velocity, normal);
        const bool strikes = !obstacle.body && closing > m_world.scaled(kRestingSpeed);
        const std::string_view surface = obstacle.contact.onTerrain ? "the ground" : "a wall";
        if (strikes) {
            takeWallDamage(closing, surface);
        }
        if (strikes && kind == WallKind::ForceField) {
            rebound(normal, closing, kForceFieldRebound, "was thrown back by a force field");
        } else if (strikes && kind == WallKind::Lava) {
            rebound(normal, closing, 2, "was thrown back by lava");
        } else if (!obstacle.body && m_row.wallResponse == WallResponse::Stick &&
                   m_ship.ship.bounces >= m_row.numBounces) {
            m_ship.ship.stuck = true;
            m_world.report(EventKind::Bumped, m_ship, fmt::format("stuck to {}", surface)).numbers = {
                {"speed", closing}};
        } else if (strikes && m_row.wallResponse != WallResponse::Slide) {
            bounce(normal, closing, surface);
        } else {
            slide(normal, obstacle.contact.fraction == 0);
        }
        const Vec3 size = glm::abs(m_ship.velocity);
        if (std::max({size.x, size.y, size.z}) >= m_world.scaled(kRunawaySpeed)) {
            m_ship.velocity = glm::normalize(m_ship.velocity) * m_world.scaled(kTamedSpeed);
        }
    }

    /// Of the first wall and any others that the ship, on this heading, has reached at the same moment.
    [[nodiscard]] Vec3 meanNormal(const Vec3& first, const Vec3& heading) const {
        constexpr std::size_t kMostWalls = 3;
        std::array<Vec3, kMostWalls> normals{first};
        Vec3 sum = first;
        for (std::size_t count = 1; count < kMostWalls; ++count) {
            const Vec3 onward = alongWalls(heading, std::span(normals).first(count));
            const auto next = m_world.level().sweep(m_ship.position, onward, wallRadius(m_ship), Mover::Body);
            if (!next || next->fraction * glm::length(onward) > CollisionLevel::kSkin ||
                glm::dot(next->normal, heading) >= 0) {
                break;
            }
            normals[count] = next->normal;
            sum += next->normal;
        }
        return sum != first && glm::length(sum) > kNegligible ? glm::normalize(sum) : first;
    }

    void takeWallDamage(double closing, std::string_view surface) {
        if (m_row.wallDamage && closing > m_world.scaled(kHarmfulSpeed) && m_ship.shields() >= kLeastShieldsToHarm &&
            m_world.time() >= m_ship.ship.nextWallDamage) {
            m_ship.ship.nextWallDamage = m_world.time() + kWallDamageInterval;
            const std::string cause = fmt::format("{} that it hit at {:.0f} units a second, over {:.0f}", surface,
                                                  closing, m_world.scaled(kHarmfulSpeed));
            dealDamage(m_world, m_ship, {.amount = kWallDamage, .cause = cause, .ignoresArmour = true});
        }
    }

    void rebound(const Vec3& normal, double closing, double factor, std::string_view what) {
        m_ship.velocity += normal * (closing * factor);
        const double leaving = closing * (factor - 1);
        m_world
            .report(EventKind::Bumped, m_ship, fmt::format("{}: in at {:.0f}, out at {:.0f}", what, closing, leaving))
            .numbers = {{"speed", closing}, {"rebound", leaving}};
    }

    void bounce(const Vec3& normal, double closing, std::string_view surface) {
        if (m_row.numBounces >= 0 && m_ship.ship.bounces >= m_row.numBounces) {
            m_ship.ship.wrecked = true;
            return;
        }
        ++m_ship.ship.bounces;
        rebound(normal, closing, 1 + m_row.restitution, fmt::format("bounced off {}", surface));
    }

    void slide(const Vec3& normal, bool stalled) {
        m_normals[m_walls++] = normal;
        const std::span<const Vec3> all(m_normals.data(), m_walls);
        const bool inTurn = m_quirks.has(m_quirks.summedWallNormals);
        const double before = glm::length(m_ship.velocity);
        m_ship.velocity = alongWalls(m_ship.velocity, inTurn ? all.last(1) : all);
        m_force = inTurn ? alongWalls(m_force, all.last(1)) : alongWalls(m_thrust, all);
        if (const double after = glm::length(m_ship.velocity);
            m_quirks.has(m_quirks.slideKeepsSpeed) && after > before * kNegligible) {
            m_ship.velocity *= (before + after) / (2 * after);
        }
        if (stalled && m_quirks.has(m_quirks.wallKick)) {
            m_ship.velocity += normal * m_world.scaled(kWallKick);
        }
    }

    World& m_world;
    Actor& m_ship;
    const ShipRow& m_row;
    const Quirks& m_quirks;
    Vec3 m_thrust;
    /// What the walls have left of it.
    Vec3 m_force;
    std::array<Vec3, kShipPasses> m_normals{};
    std::size_t m_walls = 0;
};

} // namespace

void moveAmongWalls(World& world, Actor& ship, const Vec3& force, double seconds) {
    ShipMove(world, ship, force).run(seconds);
}

} // namespace trichord
