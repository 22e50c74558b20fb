#include "core/sim/draw_list.h"

#include "core/base/math.h"
#include "core/sim/meshes.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/shot.h"

namespace trichord {
namespace {

constexpr Vec3 kSearching{1, 0.85, 0.25};
constexpr Vec3 kLocked{0.3, 1, 0.45};
constexpr Vec3 kWhite{1, 1, 1};
/// Cones are drawn this long, in Descent units; their true range would fill the level.
constexpr double kShotConeLength = 24;
/// Far enough that, seen from behind the ship, its rim still surrounds what it would lock.
constexpr double kShipConeLength = 130;
constexpr int kRimSegments = 48;
constexpr double kBlastSeconds = 0.55;
constexpr int kSparks = 20;

void put(std::vector<DrawVertex>& vertices, const Vec3& point, const Vec3& color, double alpha = 1) {
    const glm::vec3 at(point);
    const glm::vec3 rgb(color);
    vertices.push_back({{at.x, at.y, at.z}, {rgb.x, rgb.y, rgb.z, static_cast<float>(alpha)}});
}

void putLine(std::vector<DrawVertex>& lines, const Vec3& from, const Vec3& to, const Vec3& color, double alpha = 1) {
    put(lines, from, color, alpha);
    put(lines, to, color, alpha);
}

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
        for (const Explosion& blast : m_world.explosions()) {
            explosion(blast);
        }
        return std::move(m_list);
    }

private:
    [[nodiscard]] Pose poseOf(const Actor& actor) const { return blend(actor.previous, actor, m_options.blend); }

    void mesh(const Actor& actor, const Mesh& triangles, const Vec3& color) {
        if (m_options.actors && actor.id != m_options.cockpit) {
            drawMesh(m_list, triangles, poseOf(actor), actor.radius, color);
        }
    }

    void body(const Actor& actor) {
        if (actor.kind == ActorKind::Robot) {
            const double health = actor.fullShields() > 0 ? std::max(actor.shields() / actor.fullShields(), 0.0) : 1;
            mesh(actor, robotMesh(), actor.robotRow().color * (0.5 + 0.5 * health));
            return;
        }
        mesh(actor, shipMesh(), actor.shipRow().color);
        Actor drawn = actor;
        static_cast<Pose&>(drawn) = poseOf(actor);
        if (const auto preview = previewShot(m_world, drawn)) {
            const Actor* target = m_world.find(preview->target);
            cone(preview->law->cone(preview->shot), preview->shot.orientation, kShipConeLength, target != nullptr,
                 true);
            if (target != nullptr) {
                brackets(*target, drawn.orientation);
            }
        }
    }

    void shot(const Actor& actor) {
        const Pose pose = poseOf(actor);
        const Vec3& color = actor.projectileRow().color;
        mesh(actor, missileMesh(), color);
        trail(actor.shot.trail, pose.position, color, 1);
        const Actor* target = m_world.find(actor.shot.guidance.target);
        if (const GuidanceLaw* law = activeLaw(m_world, actor)) {
            Cone view = law->cone(actor);
            view.apex += pose.position - actor.position;
            cone(view, actor.orientation, kShotConeLength, target != nullptr, false);
        }
        if (target != nullptr && m_options.locks) {
            putLine(m_list.overlayLines, pose.position, poseOf(*target).position, kLocked);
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
            return view.apex + (view.axis * view.cosine + out * sine) * m_world.scaled(length);
        };
        for (int segment = 0; segment < kRimSegments; ++segment) {
            const Vec3 from = rim(segment);
            const Vec3 to = rim(segment + 1);
            putLine(ofShip ? m_list.overlayLines : m_list.lines, from, to, color, 0.8);
            if (segment % 6 == 3) {
                put(m_list.lines, view.apex, color, ofShip ? 0 : 0.5);
                put(m_list.lines, from, color, 0.5);
            }
            if (!ofShip) {
                put(m_list.translucentTriangles, view.apex, color, 0.2);
                put(m_list.translucentTriangles, from, color, 0.04);
                put(m_list.translucentTriangles, to, color, 0.04);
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
            putLine(m_list.overlayLines, corner, corner - across * 0.45, kLocked);
            putLine(m_list.overlayLines, corner, corner - up * 0.45, kLocked);
        }
    }

    /// `head` replaces the last point, which the drawn shot may not have reached.
    void trail(std::span<const Vec3> points, const Vec3& head, const Vec3& color, double alpha) {
        for (std::size_t at = 1; m_options.trails && at < points.size(); ++at) {
            const double along = static_cast<double>(at) / static_cast<double>(points.size());
            putLine(m_list.lines, points[at - 1], at + 1 < points.size() ? points[at] : head, color,
                    alpha * (0.5 + 0.5 * along));
        }
    }

    void explosion(const Explosion& blast) {
        const double age = toSeconds(m_world.time() - blast.time);
        trail(blast.trail, blast.position, blast.color, std::min(1.0, 2 * (1 - age / toSeconds(Explosion::kKept))));
        const double left = 1 - age / kBlastSeconds;
        if (!m_options.explosions || left <= 0) {
            return;
        }
        const double radius = blast.radius * (1 - 0.85 * left * left);
        for (const double shell : {0.4, 0.7, 1.0}) {
            const Vec3 color = glm::mix(kWhite, blast.color, shell);
            for (const MeshTriangle& triangle : ballMesh()) {
                for (const Vec3& corner : triangle.corners) {
                    put(m_list.translucentTriangles, blast.position + corner * (radius * shell), color,
                        left * (0.75 - 0.55 * shell));
                }
            }
        }
        Random random = blast.random;
        for (int spark = 0; spark < kSparks; ++spark) {
            const Vec3 flight = Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} * radius;
            putLine(m_list.lines, blast.position + flight * 1.1, blast.position + flight * 1.5, kSearching, left);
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
            put(list.solidTriangles, pose.position + at, shaded);
        }
    }
}

DrawList drawWorld(const World& world, const DrawOptions& options) {
    return Painter(world, options).paint();
}

} // namespace trichord
