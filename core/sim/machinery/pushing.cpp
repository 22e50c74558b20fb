#include "core/sim/flight/ship.h"
#include "core/sim/flight/slide.h"
#include "core/sim/machinery/workings.h"

namespace trichord {
namespace {

/// A body that an entity may meet.
struct Bystander {
    Actor* body = nullptr;
    /// How far it must stay from the entity: its radius, or less if it was already nearer.
    double room = 0;
    Vec3 position{0};
    Vec3 pushedAlong{0};
};

/// Slides the body out of the entity's way, along whatever else is there. False if it cannot be done.
bool giveWay(const CollisionLevel& level, std::uint32_t model, Bystander& each) {
    constexpr std::size_t kMostShoves = 8;
    /// A wall that leaves less of a shove than this, squared, is holding the body.
    constexpr double kLeastEscape = 0.05;
    std::vector<Vec3> walls;
    for (std::size_t shove = 0; shove < kMostShoves; ++shove) {
        const Separation apart = level.separationFrom(model, each.position);
        if (apart.distance >= each.room) {
            return true;
        }
        const Vec3 way = alongWalls(apart.normal, walls);
        const double escape = glm::dot(way, apart.normal);
        if (escape < kLeastEscape) {
            return false;
        }
        const Vec3 delta = way * ((each.room + CollisionLevel::kSkin / 2 - apart.distance) / escape);
        const auto contact = level.sweep(each.position, delta, wallRadius(*each.body), Mover::Body);
        each.position += delta * (contact ? contact->fraction : 1);
        each.pushedAlong = apart.normal;
        if (contact) {
            walls.push_back(contact->normal);
        }
    }
    return false;
}

} // namespace

Actor* pushTo(LiveMachine machine, const Vec3& offset) {
    constexpr double kMostStrides = 4096;
    World& world = machine.world;
    const Vec3 start = machine.state.offset;
    const Vec3 delta = offset - start;
    Box swept = machine.bounds();
    swept.add({swept.min + delta, swept.max + delta});

    std::vector<Bystander> bystanders;
    double strides = 1;
    for (const ActorId id : world.bodies()) {
        Actor* body = world.edit(id);
        const double radius = wallRadius(*body);
        if (swept.grown(radius + 1).contains(body->position)) {
            const double apart = world.level().separationFrom(machine.plan.model, body->position).distance;
            bystanders.push_back({body, std::min(radius + CollisionLevel::kSkin / 2, apart - 1e-9), body->position});
            // No stride may carry a face past a body's centre.
            strides = std::max(strides, std::ceil(glm::length(delta) / std::max(apart, 1.0) * 2));
            strides = std::min(std::max(strides, std::ceil(glm::length(delta) / radius * 2)), kMostStrides);
        }
    }
    const auto count = static_cast<int>(strides);
    for (int stride = 1; stride <= count; ++stride) {
        const Vec3 before =
            std::exchange(machine.state.offset, stride == count ? offset : start + delta * (stride / strides));
        machine.place();
        for (Bystander& each : bystanders) {
            if (!giveWay(world.level(), machine.plan.model, each)) {
                machine.state.offset = before;
                machine.place();
                return each.body;
            }
        }
        for (const Bystander& each : bystanders) {
            each.body->position = each.position;
            each.body->velocity -= each.pushedAlong * std::min(0.0, glm::dot(each.body->velocity, each.pushedAlong));
        }
    }
    return nullptr;
}

} // namespace trichord
