#include "core/sim/flight/slide.h"

#include "core/sim/collision/convex.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"

namespace trichord {

Vec3 alongWalls(const Vec3& vector, std::span<const Vec3> normals) {
    const double slack = -1e-12 * glm::length(vector);
    const auto allowed = [&](const Vec3& candidate) {
        return std::ranges::all_of(normals, [&](const Vec3& normal) { return glm::dot(candidate, normal) >= slack; });
    };
    if (allowed(vector)) {
        return vector;
    }
    for (const double share : {kOverclip, 1.0}) {
        for (const Vec3& normal : normals) {
            const Vec3 slid = vector - normal * (share * std::min(0.0, glm::dot(vector, normal)));
            if (allowed(slid)) {
                return slid;
            }
        }
    }
    Vec3 best{0};
    for (std::size_t first = 0; first < normals.size(); ++first) {
        for (const Vec3& second : normals.first(first)) {
            const Vec3 crease = glm::cross(normals[first], second);
            const double squared = glm::dot(crease, crease);
            const Vec3 slid = squared > 1e-18 ? crease * (glm::dot(vector, crease) / squared) : Vec3(0);
            if (glm::dot(slid, slid) > glm::dot(best, best) && allowed(slid)) {
                best = slid;
            }
        }
    }
    return best;
}

std::optional<Obstacle> firstBody(const World& world, const Actor& body, const Vec3& delta,
                                  std::span<const ActorId> others) {
    std::optional<Obstacle> first;
    const double radius = wallRadius(body);
    for (const ActorId id : others) {
        const Actor* other = world.find(id);
        if (other == nullptr || id == body.id) {
            continue;
        }
        const auto contact = sweepAgainstBall(body.position, delta, other->position, radius + wallRadius(*other));
        if (contact && (!first || contact->fraction < first->contact.fraction)) {
            first = {*contact, id};
        }
    }
    return first;
}

std::optional<Obstacle> firstObstacle(const World& world, const Actor& body, const Vec3& delta,
                                      std::span<const ActorId> others, Mover mover) {
    const auto wall = world.level().sweep(body.position, delta, wallRadius(body), mover);
    const auto other = firstBody(world, body, delta, others);
    return wall && (!other || wall->fraction <= other->contact.fraction) ? Obstacle{*wall, {}} : other;
}

void noteContact(World& world, Actor& body, const Obstacle& obstacle) {
    const Contact& contact = obstacle.contact;
    touchEntity(world, body, contact);
    if (body.kind == ActorKind::Ship) {
        body.ship.touchedWall = body.ship.touchedWall || !obstacle.body;
        body.ship.contact = {world.time(), body.position - contact.normal * wallRadius(body), contact.normal};
    }
}

std::optional<Obstacle> slideBody(World& world, Actor& body, double seconds, std::span<const ActorId> others,
                                  Mover mover) {
    constexpr std::size_t kPasses = 5;
    const Quirks& quirks = world.rules().quirks;
    std::array<Vec3, kPasses> normals{};
    std::optional<Obstacle> last;
    for (std::size_t pass = 0; pass < kPasses && body.velocity != Vec3(0); ++pass) {
        const Vec3 delta = body.velocity * seconds;
        const auto obstacle = firstObstacle(world, body, delta, others, mover);
        if (!obstacle) {
            body.position += delta;
            break;
        }
        last = obstacle;
        const Contact& contact = obstacle->contact;
        body.position += delta * contact.fraction;
        noteContact(world, body, *obstacle);
        seconds *= 1 - contact.fraction;
        normals[pass] = contact.normal;
        if (world.level().wallKindOf(contact) == WallKind::ForceField) {
            body.velocity = glm::reflect(body.velocity, contact.normal);
            continue;
        }
        body.velocity = alongWalls(body.velocity, std::span(normals).first(pass + 1));
        if (contact.fraction == 0 && quirks.has(quirks.wallKick)) {
            body.velocity += contact.normal * world.scaled(kWallKick);
        }
    }
    return last;
}

} // namespace trichord
