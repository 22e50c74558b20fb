#include "core/sim/shapes/shape.h"
#include "core/sim/shapes/shape_sets.h"

namespace trichord {
namespace {

using enum Paint;

Shape interceptorShape() {
    Shape shape;
    shape.fin({-0.1, 0.08, 0}, {0.25, 0.7, -0.04}, {-0.6, 0.1, 0}, Body);
    shape.fin({0.55, 0.05, 0}, {0.35, 0.26, 0}, {0.3, 0.08, 0}, Trim);
    shape.rod({0, 0.7, -0.04}, {0.6, 0.7, -0.04}, 0.035, 0.01, Metal, 4).mirror();
    shape.lathe(6, {{0.98, 0}, {0.3, 0.12}, {-0.45, 0.17}, {-0.7, 0.14, Metal}, {-0.92, 0, Glow}}, Vec3(0), 0.8);
    shape.lathe(4, {{0.4, 0}, {0.05, 0.09, Glass}, {-0.25, 0, Glass}}, {0, 0, 0.1});
    return shape.fin({-0.25, 0, 0.1}, {-0.78, 0, 0.45}, {-0.65, 0, 0.1}, Trim);
}

Shape gunshipShape() {
    Shape shape;
    shape.block({-0.2, 0.4, 0}, {0.22, 0.2, 0.04}, Trim);
    shape.lathe(6, {{0.2, 0}, {0.15, 0.15, Metal}, {-0.55, 0.17}, {-0.72, 0, Glow}}, {0, 0.6, 0});
    shape.rod({0.1, 0.2, -0.2}, {0.85, 0.2, -0.2}, 0.06, 0.04, Metal);
    shape.fin({-0.25, 0.2, 0.18}, {-0.7, 0.32, 0.48}, {-0.62, 0.2, 0.18}, Trim).mirror();
    shape.block({-0.25, 0, 0}, {0.42, 0.27, 0.2}, Body).block({0.43, 0, 0}, {0.26, 0.27, 0.2}, Body, 0.45);
    return shape.block({0.2, 0, 0.2}, {0.2, 0.13, 0.09}, Glass, 0.4);
}

Shape hulkShape() {
    Shape shape;
    shape.block({0, 0.6, 0.3}, {0.3, 0.17, 0.19}, Trim, 0.85);
    for (const double right : {0.53, 0.67}) {
        shape.rod({0.28, right, 0.3}, {0.42, right, 0.3}, 0.06, 0, Glow, 4);
    }
    shape.rod({-0.1, 0.6, 0.15}, {-0.1, 0.62, -0.25}, 0.1, 0.1, Metal, 4);
    shape.lathe(6, {{0.66, 0}, {0.66, 0.1, Trim}, {0.2, 0.12, Metal}, {0.15, 0.18}, {-0.3, 0.16}, {-0.3, 0}},
                {0, 0.6, -0.3});
    shape.column(5, {{-0.4, 0.17}, {-0.65, 0.13, Metal}, {-0.85, 0, Glow}}, {-0.1, 0.22, 0}).mirror();
    shape.block({-0.05, 0, 0.03}, {0.42, 0.46, 0.48}, Body, 0.8).block({0.3, 0, 0.42}, {0.18, 0.2, 0.15}, Metal, 0.8);
    return shape.block({0.48, 0, 0.43}, {0.02, 0.14, 0.035}, Glow).block({0.38, 0, -0.1}, {0.05, 0.26, 0.2}, Trim, 0.7);
}

Shape scoutShape() {
    Shape shape;
    shape.fin({0.15, 0.15, 0}, {-0.5, 0.85, 0}, {-0.25, 0.15, 0}, Body);
    shape.lathe(4, {{-0.25, 0}, {-0.45, 0.06, Metal}, {-0.6, 0, Glow}}, {0, 0.78, 0}).repeatAround(3);
    shape.lathe(6, {{0.62, 0}, {0.5, 0.16, Glow}, {0.42, 0.27, Metal}, {0.1, 0.33}, {-0.3, 0.16, Trim}, {-0.85, 0}});
    return shape.rod({0.15, 0.1, 0.25}, {0.5, 0.25, 0.7}, 0.02, 0, Metal, 3)
        .rod({0.15, -0.1, 0.25}, {0.5, -0.25, 0.7}, 0.02, 0, Metal, 3);
}

Shape turretShape() {
    Shape shape;
    shape.lathe(6, {{0.92, 0}, {0.92, 0.085, Glow}, {0.75, 0.085, Trim}, {0.75, 0.055, Trim}, {0.2, 0.07, Metal}},
                {0, 0.17, 0.18});
    shape.block({-0.05, 0.47, 0.1}, {0.25, 0.08, 0.2}, Trim, 0.7).mirror();
    shape.column(8, {{-0.7, 0}, {-0.7, 0.7, Trim}, {-0.55, 0.66, Trim}, {-0.42, 0.3, Metal}, {-0.2, 0.3, Metal}});
    shape.column(8, {{-0.2, 0}, {-0.2, 0.46, Trim}, {0.25, 0.48}, {0.5, 0.28}, {0.55, 0}});
    return shape.block({0.28, 0, 0.44}, {0.1, 0.07, 0.045}, Glow);
}

Shape sniperShape() {
    Shape shape;
    shape.rod({-0.35, 0.12, -0.05}, {-0.3, 0.52, 0.12}, 0.05, 0.04, Metal, 4);
    shape.rod({-0.3, 0.52, 0.12}, {-0.1, 0.62, -0.72}, 0.06, 0, Trim, 4);
    shape.fin({-0.3, 0.08, 0.12}, {-0.72, 0.3, 0.6}, {-0.65, 0.06, 0.1}, Body).mirror();
    shape.lathe(6, {{0.15, 0}, {0.05, 0.15, Trim}, {-0.4, 0.27}, {-0.75, 0.13}, {-0.9, 0, Glow}});
    shape.lathe(5, {{0.99, 0}, {0.99, 0.06, Glow}, {0.85, 0.06, Trim}, {0.85, 0.035, Trim}, {0.05, 0.05, Metal}});
    return shape.lathe(6, {{0.24, 0}, {0.2, 0.11, Glow}, {-0.05, 0.08, Metal}, {-0.35, 0, Trim}}, {0, 0, 0.28});
}

Shape brawlerShape() {
    Shape shape;
    shape.rod({-0.1, 0.35, 0}, {0.1, 0.72, -0.05}, 0.11, 0.09, Metal, 4).ball({0.2, 0.68, -0.05}, 0.21, Trim, 6);
    shape.rod({0.3, 0.72, 0.05}, {0.85, 0.42, 0.12}, 0.12, 0, Metal, 4);
    shape.rod({0.3, 0.68, -0.15}, {0.8, 0.42, -0.28}, 0.1, 0, Metal, 4);
    shape.rod({0, 0.22, 0.3}, {0.25, 0.42, 0.78}, 0.11, 0, Trim, 4);
    shape.block({0.4, 0.15, 0.14}, {0.04, 0.08, 0.035}, Glow).mirror();
    shape.lathe(6, {{0.45, 0}, {0.36, 0.32}, {-0.1, 0.55}, {-0.5, 0.3, Trim}, {-0.75, 0, Glow}}, Vec3(0), 0.8);
    return shape.block({0.35, 0, -0.2}, {0.18, 0.22, 0.08}, Metal, 0.6);
}

Shape crateShape() {
    Shape shape;
    shape.block({0, 0.5, 0.5}, {0.57, 0.07, 0.07}, Metal);
    for (const double end : {-0.5, 0.5}) {
        shape.block({end, 0, 0.5}, {0.065, 0.45, 0.065}, Metal);
    }
    shape.rod({-0.45, -0.45, 0.5}, {0.45, 0.45, 0.5}, 0.055, 0.055, Trim, 4).repeatAround(4);
    return shape.block(Vec3(0), Vec3(0.5), Body);
}

Shape barrelShape() {
    return Shape().column(10, {{-0.78, 0},
                               {-0.78, 0.56, Metal},
                               {-0.68, 0.56, Metal},
                               {-0.68, 0.52, Metal},
                               {-0.12, 0.55},
                               {0.12, 0.55, Trim},
                               {0.68, 0.52},
                               {0.68, 0.56, Metal},
                               {0.78, 0.56, Metal},
                               {0.74, 0, Trim}});
}

Mesh rockMesh() {
    Mesh mesh = Shape().ball(Vec3(0), 1, Body).mesh();
    for (MeshTriangle& triangle : mesh) {
        for (Vec3& at : triangle.corners) {
            // A function of the corner alone, so that neighbouring triangles stay joined.
            const double noise = glm::fract(glm::dot(at, Vec3(3.7, 5.3, 7.9)) + 0.31);
            at *= Vec3(1, 0.9, 0.8) * (0.72 + 0.28 * noise);
        }
    }
    return mesh;
}

Shape reactorShape() {
    Shape shape;
    for (const double forward : {-0.34, 0.34}) {
        shape.rod({forward, 0.34, -0.55}, {forward, 0.34, 0.55}, 0.07, 0.07, Metal, 4);
    }
    shape.mirror().column(8, {{-0.75, 0},
                              {-0.75, 0.64, Trim},
                              {-0.5, 0.6},
                              {-0.4, 0.2, Metal},
                              {0, 0.3, Glow},
                              {0.4, 0.2, Glow},
                              {0.5, 0.6, Metal},
                              {0.7, 0.5},
                              {0.95, 0, Trim}});
    return shape;
}

} // namespace

std::vector<NamedShape> bodyShapes() {
    return {
        {"ship", "ship", shipMesh()},
        {"interceptor", "ship", interceptorShape().mesh()},
        {"gunship", "ship", gunshipShape().mesh()},
        {"drone", "robot", robotMesh()},
        {"hulk", "robot", hulkShape().mesh()},
        {"scout", "robot", scoutShape().mesh()},
        {"turret", "robot", turretShape().mesh()},
        {"sniper", "robot", sniperShape().mesh()},
        {"brawler", "robot", brawlerShape().mesh()},
        {"crate", "clutter", crateShape().mesh()},
        {"barrel", "clutter", barrelShape().mesh()},
        {"rock", "clutter", rockMesh()},
        {"reactor", "building", reactorShape().mesh()},
    };
}

} // namespace trichord
