#include "core/sim/flight/forsaken.h"

#include "core/base/math.h"
#include "core/sim/collision/feelers.h"
#include "core/sim/collision/groups.h"
#include "core/sim/flight/ship.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// The description asks for three at least: one for each wall of a corner. The fourth makes the move.
constexpr std::size_t kFudgedPasses = 4;
/// Our choice: a kick from the same wall within this time is not reported again.
constexpr Nanoseconds kSameBump = kSecond / 2;

/// For a base from 0 to 1.
double powerOf(double base, double exponent) {
    int twos = 0;
    const double fraction = std::frexp(base, &twos);
    const double ratio = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int odd = 35; odd > 0; odd -= 2) {
        series = series * ratio * ratio + 1.0 / odd;
    }
    return math::exp(exponent * (2 * ratio * series + twos * std::numbers::ln2));
}

/// One frame of one ship. Speeds are in level units a second.
class ForsakenFrame {
public:
    ForsakenFrame(World& world, Actor& ship, double realFramelag)
        : m_world(world), m_ship(ship), m_state(ship.ship.ticked), m_quirks(world.rules().quirks),
          m_feelers(world, ship), m_realFramelag(realFramelag), m_framelag(framelagOf(realFramelag)) {}

    /// Returns the frame's move, which is a straight line through open space.
    Vec3 run(const Vec3& push, bool nitro) {
        accelerate(push, nitro);
        m_state.intended = (velocity() + m_state.push) * m_realFramelag;
        const Vec3 move =
            m_quirks.has(m_quirks.forsakenSinglePass) ? singlePass(m_state.intended) : orderedChecks(m_state.intended);
        const auto wall = m_feelers.cast({m_ship.position, move}, Felt::WallsAndObjects);
        return wall ? m_feelers.retreat(move, wall->contact) : move;
    }

private:
    [[nodiscard]] Vec3 velocity() const { return inLevelAxes(m_ship.orientation, m_state.own); }
    void setVelocity(const Vec3& velocity) {
        const Orientation& axes = m_ship.orientation;
        m_state.own = {glm::dot(velocity, axes.forward), glm::dot(velocity, axes.right), glm::dot(velocity, axes.up)};
    }

    void accelerate(const Vec3& push, bool nitro) {
        const ForsakenFigures& figures = m_ship.shipRow().forsaken;
        const double unit = m_world.rules().forsakenGlobalScale * m_world.rules().forsakenScale * kForsakenHz;
        const double kept = powerOf(figures.decay, m_framelag);
        Vec3 added = push * figures.acceleration;
        added.x = nitro ? figures.nitroAcceleration : added.x;
        m_state.own += added * (unit * m_framelag);
        m_state.own *= Vec3(nitro ? powerOf(figures.nitroDecay, m_framelag) : kept, kept, kept);
        m_state.push *= kept;
    }

    /// As shipped: bodies bend the move, and then the feelers cut it short.
    Vec3 singlePass(Vec3 move) {
        const auto body = firstBody(m_world, m_ship, move, m_world.bodies());
        if (body) {
            const Vec3 normal = body->contact.normal;
            move -= normal * (glm::dot(move, normal) * (1 - body->contact.fraction));
            noteContact(m_world, m_ship, *body);
        }
        const auto plane = m_feelers.feel(m_ship.position, move, Felt::WallsAndObjects);
        if (!plane) {
            return move;
        }
        const Vec3 made = glm::normalize(move) * plane->allowed;
        const Vec3 normal = plane->obstacle.contact.normal;
        const double depth = wallRadius(m_ship) - glm::dot(m_ship.position + move - plane->point, normal);
        if (!body) {
            respond(*plane, move + normal * depth - made);
        }
        return made;
    }

    /// As documented: walls, enemies, walls again so that no enemy pushes the ship outside, and background objects.
    Vec3 orderedChecks(const Vec3& intended) {
        const Vec3 clearOfWalls = fudgedSlide(intended, Felt::Walls);
        const Vec3 clearOfBodies = m_world.bodies().size() > 1 ? fudgedSlide(clearOfWalls, Felt::Bodies) : clearOfWalls;
        const Vec3 move = clearOfBodies != clearOfWalls ? fudgedSlide(clearOfBodies, Felt::Walls) : clearOfWalls;
        return m_world.level().compiled().models.size() > 1 ? fudgedSlide(move, Felt::Objects) : move;
    }

    /// Each plane stops the ship the fudge short of itself, and moves the goal to the fudge in front of itself.
    Vec3 fudgedSlide(const Vec3& move, Felt what) {
        Vec3 made{0};
        Vec3 goal = move;
        std::array<Vec3, kFudgedPasses> normals{};
        for (Vec3& normal : normals) {
            const Vec3 rest = goal - made;
            const auto plane = m_feelers.feel(m_ship.position + made, rest, what);
            if (!plane) {
                return goal;
            }
            normal = plane->obstacle.contact.normal;
            const double fraction = plane->allowed / glm::length(rest);
            goal += normal * (m_feelers.fudge() - glm::dot(rest, normal) * (1 - fraction));
            made += m_feelers.retreat(rest, {fraction, normal});
            respond(*plane, goal - made);
        }
        return glm::length(made) < m_feelers.tolerance() ? unwedged(move, normals, what) : made;
    }

    /// An edge can slip between the feelers and let a ship into a slot narrower than itself. There each wall's fudge
    /// sends it to the other, so it runs along them without one.
    [[nodiscard]] Vec3 unwedged(const Vec3& move, std::span<const Vec3> normals, Felt what) const {
        const Vec3 along = alongWalls(move, normals);
        const auto plane = m_feelers.feel(m_ship.position, along, what);
        return plane ? glm::normalize(along) * plane->allowed : along;
    }

    /// `onward` leads to where the move would have ended, put on the plane.
    void respond(const FeltPlane& plane, const Vec3& onward) {
        const Vec3 normal = plane.obstacle.contact.normal;
        const LastContact before = m_ship.ship.contact;
        noteContact(m_world, m_ship, plane.obstacle);
        m_ship.ship.contact.point = plane.point;
        const Vec3 own = velocity();
        const double speed = glm::length(own);
        const double closing = std::max(0.0, -glm::dot(own, normal));
        if (m_world.level().wallKindOf(plane.obstacle.contact) != WallKind::Plain) {
            setVelocity(own + normal * (2 * closing));
        } else if (m_quirks.has(m_quirks.forsakenKeepsSpeed) && glm::length(onward) > 1e-9) {
            setVelocity(glm::normalize(onward) * speed);
        } else {
            setVelocity(own + normal * closing);
        }
        m_state.push -= normal * (2 * std::min(0.0, glm::dot(m_state.push, normal)));
        if (plane.obstacle.body || std::exchange(m_kicked, true)) {
            return;
        }
        const double frames = m_quirks.has(m_quirks.forsakenFrameBounce) ? m_framelag : 1;
        const double kick = m_ship.shipRow().forsaken.kick * speed * frames;
        m_state.push += normal * kick;
        if (m_world.time() - before.time > kSameBump || glm::dot(before.normal, normal) < 0) {
            const double rebound = glm::dot(m_state.push, normal);
            m_world
                .report(EventKind::Bumped, m_ship,
                        fmt::format("was kicked off {} by {:.0f} at a framelag of {:.2f}, and is pushed away at {:.0f}",
                                    plane.obstacle.contact.onTerrain ? "the ground" : "a wall", kick, m_framelag,
                                    rebound))
                .numbers = {{"speed", speed}, {"kick", kick}, {"rebound", rebound}, {"framelag", m_framelag}};
        }
    }

    World& m_world;
    Actor& m_ship;
    TickedMotion& m_state;
    const Quirks& m_quirks;
    Feelers m_feelers;
    double m_realFramelag;
    double m_framelag;
    bool m_kicked = false;
};

void respawnIfLost(World& world, Actor& ship) {
    const CollisionLevel& level = world.level();
    TickedMotion& state = ship.ship.ticked;
    const Vec3 end = ship.position + state.pending;
    const auto isInAGroup = [&](const Vec3& point) {
        return level.isInOpenCountry(point) ||
               pointInsideGroup(level, level.rooms().at(level.compiled(), point), point);
    };
    if (!isInAGroup(end) && isInAGroup(state.home)) {
        world.report(EventKind::Respawned, ship, "ended a frame outside its group, and is back where it began");
        ship.position = ship.previous.position = state.home;
        state.own = state.push = state.pending = Vec3(0);
    }
}

/// Takes in whatever else has moved or pushed the ship since its last step.
void catchUp(const World& world, Actor& ship, std::int64_t rate) {
    TickedMotion& state = ship.ship.ticked;
    if (ship.position != state.position) {
        state.pending = Vec3(0);
    }
    if (ship.velocity != state.velocity) {
        state.push = ship.velocity - inLevelAxes(ship.orientation, state.own);
    }
    if (state.ends < world.time()) {
        state.tick = std::max<std::int64_t>(
            static_cast<std::int64_t>(toSeconds(world.time()) * static_cast<double>(rate)) - 1, 0);
        while (world.timeOfFrame(state.tick, rate) < world.time()) {
            ++state.tick;
        }
        state.ends = world.timeOfFrame(state.tick, rate);
    }
}

} // namespace

void flyForsaken(World& world, Actor& ship, const Vec3& push, bool nitro) {
    TickedMotion& state = ship.ship.ticked;
    const std::int64_t rate = world.rateInPlaceOf(kForsakenHz);
    catchUp(world, ship, rate);
    const Nanoseconds end = world.nextStepTime();
    for (Nanoseconds now = world.time(); now < end;) {
        if (now == state.ends) {
            state.ends = world.timeOfFrame(++state.tick, rate);
            state.pending = ForsakenFrame(world, ship, toSeconds(state.ends - now)).run(push, nitro);
            respawnIfLost(world, ship);
        }
        const Nanoseconds until = std::min(end, state.ends);
        const Vec3 part = state.pending * (static_cast<double>(until - now) / static_cast<double>(state.ends - now));
        ship.position += part;
        state.pending -= part;
        now = until;
    }
    state.position = ship.position;
    state.velocity = ship.velocity = inLevelAxes(ship.orientation, state.own) + state.push;
}

} // namespace trichord
