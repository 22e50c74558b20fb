#include "core/sim/draw_outdoors.h"

#include "core/base/math.h"
#include "core/model/aircraft_row.h"
#include "core/sim/aircraft/instruments.h"
#include "core/sim/draw_effects.h"

namespace trichord {
namespace {

// We chose every figure here. Times are in seconds.
constexpr double kFlashSeconds = 0.35;
constexpr double kFireSeconds = 1.7;
constexpr int kBillows = 9;
constexpr int kEmbers = 14;
constexpr Vec3 kHottest{3, 1.9, 1};
constexpr Vec3 kCoolest{1.1, 0.3, 0.06};
constexpr Vec3 kSoot{0.42, 0.39, 0.37};
constexpr Vec3 kSquareColor{0.3, 1, 0.45};
/// How often a flame takes another shape, each second.
constexpr double kFlickerRate = 24;
/// A shadow has faded away when its aircraft is this many radii above the ground.
constexpr double kShadowReach = 30;

/// Of about unit length at most, and leaning out of the surface.
Vec3 scatter(Random& random, const Vec3& normal) {
    return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} * 0.65 + normal * 0.45;
}

bool hasJet(const AircraftRow& row) {
    return row.maxThrust > 0 && row.model.file != "builtin:monoplane" && row.model.file != "builtin:sailplane";
}

void drawEngineFlame(DrawList& list, const World& world, const Actor& aircraft, const Pose& pose) {
    const double power = aircraft.aircraft.engine;
    if (power < 0.01 || !hasJet(aircraft.aircraftRow())) {
        return;
    }
    const double tail = std::min(aircraft.aircraftRow().length * world.rules().mesaScale / 2, aircraft.radius);
    Random flicker{static_cast<std::uint64_t>(toSeconds(world.time()) * kFlickerRate) + aircraft.id.slot};
    const Vec3 back = -pose.orientation.forward;
    const Vec3 nozzle = pose.position + back * (0.88 * tail);
    const double width = tail * (0.06 + 0.05 * power);
    const double length = tail * (0.2 + 1.1 * power) * flicker.uniform(0.92, 1.08);
    const double opacity = std::min(1.0, 0.25 + 1.5 * power);
    list.sprites.push_back({SpriteKind::Flame, nozzle, width, Vec3(1.25), opacity, back * length, 0,
                            static_cast<std::uint32_t>(flicker.next())});
    // From straight behind, the flame is edge on.
    list.sprites.push_back({SpriteKind::Glow, nozzle + back * (0.1 * tail), 1.7 * width, {1.9, 1.1, 0.5}, opacity});
}

void drawShadow(DrawList& list, const World& world, const Actor& aircraft, const Pose& pose) {
    const Vec3 down(0, 0, -kShadowReach * aircraft.radius);
    if (const auto ground = world.level().ray(pose.position, down, Mover::Body)) {
        const Vec3 place = pose.position + down * ground->fraction + ground->normal * (0.02 * aircraft.radius);
        list.sprites.push_back(
            {SpriteKind::Shadow, place, 1.25 * aircraft.radius, Vec3(0), 0.6 * (1 - ground->fraction), ground->normal});
    }
}

} // namespace

void drawFireball(DrawList& list, const Explosion& blast, double age) {
    Random random = blast.random;
    const double swollen = blast.radius * (1.25 - math::exp(-3.5 * age) + 0.12 * age);
    const double smokeLeft = 1 - age / toSeconds(Explosion::kKept);
    for (int billow = 0; billow < kBillows; ++billow) {
        const Vec3 rise(0, 0, blast.radius * age * random.uniform(0.15, 0.7));
        const Vec3 place = blast.position + scatter(random, blast.normal) * (0.8 * swollen) + rise;
        const double radius = swollen * random.uniform(0.6, 0.9);
        const double spin = random.uniform() + age * random.uniform(-0.05, 0.05);
        const double heat = 1 - age / (kFireSeconds * random.uniform(0.6, 1));
        const auto variant = static_cast<std::uint32_t>(billow);
        if (smokeLeft > 0) {
            list.sprites.push_back({SpriteKind::Smoke,
                                    place,
                                    1.15 * radius,
                                    kSoot * (1.3 - 0.7 * smokeLeft),
                                    0.85 * smokeLeft * std::min(1.0, 2.5 * age),
                                    {},
                                    spin,
                                    variant + 1});
        }
        if (heat > 0) {
            const Vec3 color = glm::mix(kCoolest, kHottest, heat * heat) * glm::mix(Vec3(1), blast.color, 0.25);
            list.sprites.push_back(
                {SpriteKind::Fire, place, radius, color, std::min(1.0, 2 * heat), {}, spin, variant});
        }
    }
    if (const double flash = 1 - age / kFlashSeconds; flash > 0) {
        list.sprites.push_back({SpriteKind::Glow,
                                blast.position + blast.normal * (0.5 * blast.radius),
                                1.8 * blast.radius,
                                {1.8, 1.15, 0.7},
                                flash});
    }
    for (int ember = 0; ember < kEmbers && age < kFireSeconds; ++ember) {
        const Vec3 flight = (scatter(random, blast.normal) * 3.5 - Vec3(0, 0, 0.9 * age)) * (blast.radius * age);
        list.sprites.push_back(
            {SpriteKind::Glow, blast.position + flight, 0.07 * blast.radius, {3, 1.6, 0.5}, 1 - age / kFireSeconds});
    }
}

void drawAircraftEffects(DrawList& list, const World& world, const Actor& aircraft, const Pose& pose,
                         const DrawOptions& options) {
    if (options.actors && aircraft.id != options.cockpit) {
        drawEngineFlame(list, world, aircraft, pose);
        drawShadow(list, world, aircraft, pose);
    }
    if (!options.boundingSquare) {
        return;
    }
    const std::array<Vec3, 4> corners = boundingSquareOf(world.rules(), aircraft, pose);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        addDrawLine(list.overlayLines, corners[corner], corners[(corner + 1) % corners.size()], kSquareColor);
    }
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) {
        addDrawVertex(list.translucentTriangles, corners[corner], kSquareColor, 0.18);
    }
}

} // namespace trichord
