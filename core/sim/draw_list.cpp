#include "core/sim/draw_list.h"

#include "core/base/math.h"
#include "core/model/weapon_figures.h"
#include "core/sim/aircraft/aircraft_models.h"
#include "core/sim/draw_effects.h"
#include "core/sim/draw_outdoors.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/readout.h"
#include "core/sim/weapons/shot.h"
#include "core/sim/weapons/spam.h"

namespace trichord {
namespace {

constexpr Vec3 kSearching{1, 0.85, 0.25};
constexpr Vec3 kLocked{0.3, 1, 0.45};
/// Cones are drawn this long, in Descent units; their true range would fill the level.
constexpr double kShotConeLength = 24;
/// Far enough that, seen from behind the ship, its rim still surrounds what it would lock.
constexpr double kShipConeLength = 130;
constexpr int kRimSegments = 48;
constexpr double kSpreadLength = 130;
constexpr double kCloakedOpacity = 0.12;
constexpr double kRevealedOpacity = 0.6;
/// A spun-up launcher turns so many times a second.
constexpr double kSpinRate = 3;

Vec3 shade(Paint paint, const Vec3& body, const Vec3& normal) {
    const std::array<Vec3, 5> colors{body, body * 0.55, Vec3(0.62, 0.64, 0.68), Vec3(0.2, 0.75, 0.95),
                                     Vec3(1, 0.92, 0.55)};
    // The same from either side, since fins are single triangles.
    const double light = 0.5 + 0.5 * std::abs(glm::dot(normal, Vec3(0.36, 0.48, 0.8)));
    return colors[static_cast<std::size_t>(paint)] * (paint == Paint::Glow ? 1 : light);
}

class Painter {
public:
    Painter(const World& world, const DrawOptions& options) : m_world(world), m_options(options) {}

    DrawList paint() && {
        for (const ActorId id : m_world.bodies()) {
            body(*m_world.find(id));
        }
        for (const ActorId id : m_world.shots()) {
            shot(*m_world.find(id));
        }
        for (const Pickup& item : m_world.battlefield().pickups) {
            pickup(item);
        }
        for (const Explosion& blast : m_world.explosions()) {
            effect(blast, toSeconds(m_world.time() - blast.time));
        }
        return std::move(m_list);
    }

private:
    [[nodiscard]] Pose poseOf(const Actor& actor) const { return blend(actor.previous, actor, m_options.blend); }

    void effect(const Explosion& blast, double age) {
        DrawOptions options = m_options;
        if (options.explosions && blast.visual == Visual::Explosion && m_world.level().terrain()) {
            drawFireball(m_list, blast, age);
            options.explosions = false;
        }
        drawEffect(m_list, blast, age, options);
    }

    /// Whether the ship that the camera is in has a view, or with no such ship, whether any has.
    [[nodiscard]] bool viewerHas(LauncherView view) const {
        return std::ranges::any_of(m_world.bodies(), [&](ActorId id) {
            const Actor& ship = *m_world.find(id);
            return ship.kind == ActorKind::Ship && (!m_options.cockpit || id == m_options.cockpit) &&
                   hasView(ship, view);
        });
    }

    void model(const Actor& actor, const ModelUse& use, std::string_view fallback, const Vec3& color,
               const Pose& pose) {
        if (!m_options.actors || actor.id == m_options.cockpit) {
            return;
        }
        ModelInstance instance{modelOf(actor.row, use), fallback, pose, actor.radius, color};
        if (actor.kind == ActorKind::Robot && actor.fullShields() > 0) {
            instance.brightness = 0.5 + 0.5 * std::clamp(actor.shields() / actor.fullShields(), 0.0, 1.0);
        }
        if (isCloaked(m_world, actor)) {
            instance.opacity = viewerHas(LauncherView::SeeCloaked) ? kRevealedOpacity : kCloakedOpacity;
        }
        m_list.models.push_back(std::move(instance));
    }

    void body(const Actor& actor) {
        const Pose pose = poseOf(actor);
        if (actor.isAircraft()) {
            drawAircraftEffects(m_list, m_world, actor, pose, m_options);
        }
        if (m_options.explosions && isBurning(m_world, actor) && actor.id != m_options.cockpit) {
            drawFlames(m_list, pose.position, actor.radius, toSeconds(m_world.time()));
        }
        if (actor.kind == ActorKind::Robot) {
            model(actor, actor.robotRow().model, "builtin:drone", actor.robotRow().color, pose);
            return;
        }
        model(actor, actor.shipRow().model, actor.isAircraft() ? kUsualAircraftModel : "builtin:ship",
              actor.shipRow().color, pose);
        if (actor.isAircraft() && m_options.actors && actor.id != m_options.cockpit && !isCloaked(m_world, actor)) {
            if (std::optional<ModelInstance> gear = gearModelOf(m_world.rules(), actor, pose)) {
                m_list.models.push_back(std::move(*gear));
            }
        }
        Actor drawn = actor;
        static_cast<Pose&>(drawn) = pose;
        launcher(drawn);
        if (const auto next = m_options.spread ? nextShotOf(m_world, drawn) : std::nullopt) {
            const ProjectileRow& row = next->projectileRow();
            drawSpread(m_list, row, *next, std::min(reachOf(row, m_world.rules()), m_world.scaled(kSpreadLength)));
        }
        if (const auto preview = previewShot(m_world, drawn)) {
            const Actor* target = m_world.find(preview->target);
            cone(preview->law->coneIn(m_world, preview->shot), preview->shot.orientation,
                 m_world.scaled(kShipConeLength), target != nullptr, true);
            if (target != nullptr) {
                brackets(*target, drawn.orientation);
            }
        }
    }

    void launcher(const Actor& ship) {
        const LauncherReadout readout = launcherReadout(m_world, ship);
        if (!m_options.actors || !readout.launcher) {
            return;
        }
        if (const Actor* examined = m_world.find(readout.examined);
            examined != nullptr && examined->fullShields() > 0) {
            drawHealthBar(m_list, {poseOf(*examined).position, ship.orientation}, examined->radius,
                          examined->shields() / examined->fullShields());
        }
        if (ship.id != m_options.cockpit || ship.isAircraft()) {
            return;
        }
        const ProjectileKit* fired = projectileAt(ship, ship.arms.selected, readout.mode);
        const bool spins =
            fired != nullptr && ship.arms.trigger && readout.launcher->modes[readout.mode].spinupTime > 0;
        const double held = spins ? toSeconds(m_world.time() - ship.arms.trigger->since) : 0;
        ModelInstance instance =
            launcherInCockpit(ship, modelOf(readout.launcher, readout.launcher->model),
                              fired != nullptr ? fired->row->color : ship.shipRow().color,
                              readout.phase == LauncherPhase::Recoil ? 1 - readout.progress : 0,
                              kSpinRate * held * (readout.phase == LauncherPhase::SpinUp ? readout.progress : 1));
        if (readout.phase == LauncherPhase::Switching) {
            instance.pose.position -= ship.orientation.up * (instance.radius * (1 - readout.progress));
        } else if (readout.phase == LauncherPhase::Charge) {
            instance.brightness += readout.progress / 2;
        }
        m_list.models.push_back(std::move(instance));
    }

    void pickup(const Pickup& item) {
        if (m_options.actors && item.backAt <= m_world.time()) {
            const Pose pose{item.position, Orientation::fromAngles(90 * toSeconds(m_world.time()))};
            m_list.models.push_back({modelOf(item.row, item.row->model), "builtin:orb", pose,
                                     m_world.scaled(item.row->size), item.row->color});
        }
    }

    void shot(const Actor& actor) {
        const ProjectileRow& row = actor.projectileRow();
        Pose pose = poseOf(actor);
        if (row.trajectory == Trajectory::Ballistic) {
            pose.orientation = pose.orientation.turnedTowards(unitOr(actor.velocity, pose.orientation.forward), 1);
        }
        model(actor, row.model, "builtin:rocket", row.color, pose);
        if (m_options.trails) {
            drawTrail(m_list, {actor.shot.origin, actor.shot.trail, pose.position, row.trail, row.color}, 0);
        }
        const DamageRow* splash = actor.shot.kit->splash;
        if (m_options.splash && splash != nullptr && actor.velocity == Vec3(0)) {
            drawSplashRings(m_list, pose.position, splash->radius * m_world.rules().scaleOf(splash->units), 0.4);
        }
        const Actor* target =
            m_world.find(actor.shot.guidance.target ? actor.shot.guidance.target : actor.shot.spam.target);
        if (const GuidanceLaw* law = activeLaw(m_world, actor)) {
            Cone view = law->coneIn(m_world, actor);
            view.apex += pose.position - actor.position;
            cone(view, actor.orientation, m_world.scaled(kShotConeLength), target != nullptr, false);
        } else if (const auto search = m_options.cones ? spamSearchOf(m_world, actor) : std::nullopt) {
            if (search->cosine <= -1) {
                drawRing(m_list.lines, pose.position, {0, 0, 1}, search->reach,
                         target != nullptr ? kLocked : kSearching, 0.5);
            } else {
                cone({pose.position, search->direction, search->cosine}, actor.orientation,
                     actor.velocity == Vec3(0) ? search->reach : m_world.scaled(kShotConeLength), target != nullptr,
                     false);
            }
        }
        if (target != nullptr && m_options.locks) {
            addDrawLine(m_list.overlayLines, pose.position, poseOf(*target).position, kLocked);
        }
    }

    /// A ship's cone is seen from within, so it gets a rim that walls do not hide, and no skin to tint the view.
    void cone(const Cone& view, const Orientation& roll, double length, bool locked, bool ofShip) {
        if (!m_options.cones) {
            return;
        }
        const Orientation axes = roll.turnedTowards(view.axis, 1);
        const Vec3& color = locked ? kLocked : kSearching;
        const double sine = std::sqrt(std::max(0.0, 1 - view.cosine * view.cosine));
        const auto rim = [&](int segment) {
            const math::SinCos around = math::sinCosTurns(static_cast<double>(segment) / kRimSegments);
            const Vec3 out = axes.right * around.cos + axes.up * around.sin;
            return view.apex + (view.axis * view.cosine + out * sine) * length;
        };
        for (int segment = 0; segment < kRimSegments; ++segment) {
            const Vec3 from = rim(segment);
            const Vec3 to = rim(segment + 1);
            addDrawLine(ofShip ? m_list.overlayLines : m_list.lines, from, to, color, 0.8);
            if (segment % 6 == 3) {
                addDrawVertex(m_list.lines, view.apex, color, ofShip ? 0 : 0.5);
                addDrawVertex(m_list.lines, from, color, 0.5);
            }
            if (!ofShip) {
                addDrawVertex(m_list.translucentTriangles, view.apex, color, 0.2);
                addDrawVertex(m_list.translucentTriangles, from, color, 0.04);
                addDrawVertex(m_list.translucentTriangles, to, color, 0.04);
            }
        }
    }

    void brackets(const Actor& target, const Orientation& viewer) {
        if (!m_options.locks) {
            return;
        }
        for (const Vec2& sign : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
            const Vec3 across = viewer.right * (sign.x * target.radius * 1.2);
            const Vec3 up = viewer.up * (sign.y * target.radius * 1.2);
            const Vec3 corner = poseOf(target).position + across + up;
            addDrawLine(m_list.overlayLines, corner, corner - across * 0.45, kLocked);
            addDrawLine(m_list.overlayLines, corner, corner - up * 0.45, kLocked);
        }
    }

    const World& m_world;
    const DrawOptions& m_options;
    DrawList m_list;
};

} // namespace

void drawMesh(DrawList& list, const Mesh& mesh, const Pose& pose, double radius, const Vec3& color) {
    const Orientation& axes = pose.orientation;
    for (const MeshTriangle& triangle : mesh) {
        std::array<Vec3, 3> corners = triangle.corners;
        for (Vec3& at : corners) {
            at = (axes.forward * at.x + axes.right * at.y + axes.up * at.z) * radius;
        }
        const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        const Vec3 shaded = shade(triangle.paint, color, normal);
        for (const Vec3& at : corners) {
            addDrawVertex(list.solidTriangles, pose.position + at, shaded);
        }
    }
}

DrawList drawWorld(const World& world, const DrawOptions& options) {
    return Painter(world, options).paint();
}

} // namespace trichord
