#include "core/sim/collision/feelers.h"

#include "core/sim/collision/convex.h"
#include "core/sim/collision/groups.h"
#include "core/sim/flight/ship.h"

namespace trichord {
namespace {

// Forsaken's figures.
/// Before the global scale.
constexpr double kCollisionFudge = 10;
constexpr double kForsakenTolerance = 0.1;
/// In radii, beyond the move.
constexpr double kFeelerLead = 1.25;
/// A hit counts only if the move closes on its plane by more than this cosine.
constexpr double kLeastClosing = 0.001;

} // namespace

Feelers::Feelers(const World& world, const Actor& ship)
    : m_world(world), m_ship(ship), m_radius(wallRadius(ship)),
      m_fudge(kCollisionFudge * world.rules().forsakenGlobalScale * world.rules().forsakenScale),
      m_tolerance(kForsakenTolerance * world.rules().forsakenScale) {}

std::array<Feeler, 9> Feelers::along(const Vec3& position, const Vec3& move) const {
    const Vec3 heading = glm::normalize(move);
    const Orientation& axes = m_ship.orientation;
    const Vec3 side =
        glm::normalize(glm::cross(heading, std::abs(glm::dot(heading, axes.up)) < 0.9 ? axes.up : axes.forward));
    const Vec3 a = side * m_radius;
    const Vec3 b = glm::cross(side, heading) * m_radius;
    const Vec3 tip = move + heading * (kFeelerLead * m_radius);
    const auto fromSide = [&](Vec3 offset) {
        if (const auto wall = m_world.level().ray(position, offset, Mover::Body)) {
            offset = retreat(offset, *wall);
        }
        return Feeler{position + offset, tip - offset};
    };
    return {{{position, tip},
             {position, tip + a + b},
             {position, tip + a - b},
             {position, tip - a + b},
             {position, tip - a - b},
             fromSide(a),
             fromSide(-a),
             fromSide(b),
             fromSide(-b)}};
}

std::optional<Obstacle> Feelers::cast(const Feeler& feeler, Felt what) const {
    std::optional<Obstacle> first;
    const auto consider = [&](const std::optional<Contact>& contact, ActorId body, double lead) {
        if (contact && (!first || contact->fraction + lead < first->contact.fraction)) {
            first = {*contact, body};
        }
    };
    if (what == Felt::Bodies) {
        for (const ActorId id : m_world.bodies()) {
            if (const Actor& other = *m_world.find(id); id != m_ship.id) {
                consider(sweepAgainstBall(feeler.from, feeler.delta, other.position, wallRadius(other)), id, 0);
            }
        }
        return first;
    }
    // The tree lacks clip brushes, and a level that leaks has no groups, so the brushes are asked too.
    const Mover brushes =
        what == Felt::Objects ? Mover::EntitiesOnly : (what == Felt::Walls ? Mover::WallsOnly : Mover::Body);
    consider(m_world.level().ray(feeler.from, feeler.delta, brushes), {}, 0);
    if (what != Felt::Objects) {
        consider(rayThroughGroups(m_world.level(), feeler.from, feeler.delta, m_tolerance).wall, {}, 1e-6);
    }
    return first;
}

std::optional<FeltPlane> Feelers::feel(const Vec3& position, const Vec3& move, Felt what) const {
    const double length = glm::length(move);
    if (length < 1e-9) {
        return std::nullopt;
    }
    std::optional<FeltPlane> nearest;
    for (const Feeler& feeler : along(position, move)) {
        const auto hit = cast(feeler, what);
        const double closing = hit ? -glm::dot(move, hit->contact.normal) / length : 0;
        if (closing <= kLeastClosing) {
            continue;
        }
        const Vec3 point = feeler.from + feeler.delta * hit->contact.fraction;
        const double height = glm::dot(position - point, hit->contact.normal) - m_radius;
        const double allowed = std::max(0.0, height / closing - m_tolerance);
        if (allowed < (nearest ? nearest->allowed : length)) {
            nearest = {*hit, point, allowed};
        }
    }
    return nearest;
}

Vec3 Feelers::retreat(const Vec3& move, const Contact& contact) const {
    const double closing = -glm::dot(move, contact.normal);
    return closing > 0 ? move * std::max(0.0, contact.fraction - m_fudge / closing) : Vec3(0);
}

} // namespace trichord
