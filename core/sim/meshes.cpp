#include "core/sim/meshes.h"

#include "core/base/math.h"

namespace trichord {
namespace {

/// A ring of a shape turned about the forward axis. The paint is that of the band that leads to it.
struct Ring {
    double forward = 0;
    double radius = 0;
    Paint paint = Paint::Body;
};

void addLathe(Mesh& mesh, int sides, const std::vector<Ring>& rings, const Vec3& offset = Vec3(0), double height = 1) {
    const auto corner = [&](const Ring& ring, int side) {
        const math::SinCos around = math::sinCosTurns(static_cast<double>(side) / sides);
        return offset + Vec3(ring.forward, ring.radius * around.sin, ring.radius * around.cos * height);
    };
    for (std::size_t at = 1; at < rings.size(); ++at) {
        const Ring& a = rings[at - 1];
        const Ring& b = rings[at];
        for (int side = 0; side < sides; ++side) {
            if (a.radius > 0) {
                mesh.push_back({{corner(a, side), corner(a, side + 1), corner(b, side)}, b.paint});
            }
            if (b.radius > 0) {
                mesh.push_back({{corner(a, side + 1), corner(b, side + 1), corner(b, side)}, b.paint});
            }
        }
    }
}

Mesh buildShip() {
    using enum Paint;
    Mesh mesh;
    addLathe(mesh, 6, {{0.8, 0}, {0.3, 0.17}, {-0.35, 0.24}, {-0.6, 0.14, Trim}, {-0.6, 0, Metal}}, Vec3(0), 0.7);
    addLathe(mesh, 4, {{0.45, 0}, {0.15, 0.11, Glass}, {-0.2, 0, Glass}}, {0, 0, 0.11});
    for (const double side : {-1.0, 1.0}) {
        addLathe(mesh, 6, {{0, 0}, {-0.1, 0.1, Metal}, {-0.66, 0.1, Trim}, {-0.72, 0, Glow}}, {0, side * 0.28, 0});
        addLathe(mesh, 4, {{0.35, 0}, {0.2, 0.035, Metal}, {-0.4, 0.035, Metal}}, {0, side * 0.68, -0.1});
        mesh.push_back({{{{0.3, side * 0.12, 0}, {-0.4, side * 0.7, -0.1}, {-0.5, side * 0.12, 0}}}, Body});
        mesh.push_back({{{{-0.2, side * 0.28, 0.08}, {-0.62, side * 0.38, 0.36}, {-0.6, side * 0.28, 0.08}}}, Body});
    }
    return mesh;
}

Mesh buildRobot() {
    using enum Paint;
    Mesh mesh;
    addLathe(mesh, 8,
             {{0.74, 0},
              {0.62, 0.2, Glow},
              {0.66, 0.34, Metal},
              {0.25, 0.66},
              {-0.05, 0.68, Trim},
              {-0.5, 0.5},
              {-0.75, 0, Trim}});
    for (const double side : {-1.0, 1.0}) {
        addLathe(mesh, 5, {{0.62, 0}, {0.6, 0.06, Glow}, {0.25, 0.09, Metal}, {0.15, 0.2, Trim}, {-0.45, 0}},
                 {0, side * 0.74, -0.15});
        mesh.push_back({{{{0.2, side * 0.2, 0.6}, {-0.3, side * 0.42, 0.85}, {-0.4, side * 0.2, 0.45}}}, Trim});
        mesh.push_back({{{{0.2, side * 0.25, -0.58}, {0.1, side * 0.4, -0.91}, {-0.3, side * 0.25, -0.5}}}, Metal});
    }
    return mesh;
}

Mesh buildMissile() {
    using enum Paint;
    Mesh mesh;
    addLathe(mesh, 6, {{1, 0}, {0.1, 0.45}, {-2.2, 0.45, Metal}, {-2.5, 0.5, Glow}, {-4, 0, Glow}});
    for (const Vec3& out : {Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        mesh.push_back({{Vec3(-1.2, 0, 0) + out * 0.4, Vec3(-2.4, 0, 0) + out, Vec3(-2.2, 0, 0) + out * 0.4}, Body});
    }
    return mesh;
}

Mesh buildBall() {
    constexpr int kBands = 8;
    std::vector<Ring> rings;
    for (int band = 0; band <= kBands; ++band) {
        const math::SinCos latitude = math::sinCosTurns(0.5 * band / kBands);
        rings.push_back({latitude.cos, latitude.sin});
    }
    Mesh mesh;
    addLathe(mesh, 2 * kBands, rings);
    return mesh;
}

} // namespace

const Mesh& shipMesh() {
    static const Mesh kMesh = buildShip();
    return kMesh;
}

const Mesh& robotMesh() {
    static const Mesh kMesh = buildRobot();
    return kMesh;
}

const Mesh& missileMesh() {
    static const Mesh kMesh = buildMissile();
    return kMesh;
}

const Mesh& ballMesh() {
    static const Mesh kMesh = buildBall();
    return kMesh;
}

} // namespace trichord
