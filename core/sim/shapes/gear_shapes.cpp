#include "core/sim/shapes/shape.h"
#include "core/sim/shapes/shape_sets.h"

namespace trichord {
namespace {

using enum Paint;

/// The housing that most launchers share.
Shape& withBreech(Shape& shape, double width) {
    return shape.block({-0.5, 0, 0}, {0.36, width, 0.17}, Body, 0.85).block({-0.55, 0, -0.24}, {0.14, 0.07, 0.1}, Trim);
}

Shape blasterShape() {
    Shape shape;
    shape.block({-0.45, 0.16, 0.02}, {0.2, 0.015, 0.03}, Glow).mirror();
    shape.lathe(8, {{0.75, 0},
                    {0.8, 0.06, Glow},
                    {0.8, 0.1, Trim},
                    {0.55, 0.12, Trim},
                    {0.55, 0.07, Trim},
                    {0.1, 0.07, Metal},
                    {0.05, 0.14},
                    {-0.2, 0.14}});
    return withBreech(shape, 0.17).fin({0.1, 0, 0.1}, {-0.35, 0, 0.28}, {-0.6, 0, 0.15}, Trim);
}

Shape chaingunShape() {
    Shape shape;
    shape.rod({-0.2, 0, 0.12}, {0.95, 0, 0.12}, 0.04, 0.04, Metal, 4).repeatAround(6);
    for (const double forward : {0.2, 0.7}) {
        shape.rod({forward, 0, 0}, {forward + 0.08, 0, 0}, 0.19, 0.19, Trim, 6);
    }
    return shape.lathe(6, {{-0.1, 0}, {-0.15, 0.24, Trim}, {-0.7, 0.26}, {-0.9, 0.12, Trim}, {-0.9, 0, Glow}});
}

Shape shotgunShape() {
    Shape shape;
    shape.lathe(6, {{0.7, 0}, {0.85, 0.06, Trim}, {0.85, 0.085, Metal}, {-0.2, 0.085, Metal}}, {0, 0.085, 0.04})
        .mirror();
    return withBreech(shape, 0.2).block({0.2, 0, -0.09}, {0.25, 0.15, 0.07}, Trim);
}

Shape railgunShape() {
    Shape shape;
    shape.block({0.38, 0.1, 0}, {0.58, 0.035, 0.09}, Metal, 0.5).mirror();
    for (const double forward : {0.0, 0.22, 0.44}) {
        shape.block({forward, 0, 0}, {0.035, 0.16, 0.12}, Trim);
    }
    return withBreech(shape, 0.16).rod({-0.2, 0, 0}, {0.85, 0, 0}, 0.045, 0.02, Glow);
}

Shape rifleShape() {
    Shape shape;
    shape.lathe(6, {{0.98, 0},
                    {0.98, 0.05, Trim},
                    {0.82, 0.05, Trim},
                    {0.82, 0.03, Trim},
                    {0.2, 0.04, Metal},
                    {0.15, 0.08},
                    {-0.2, 0.1}});
    shape.lathe(8, {{0.02, 0}, {0, 0.08, Glass}, {-0.2, 0.05, Metal}, {-0.6, 0.065, Trim}, {-0.6, 0, Glass}},
                {0, 0, 0.22});
    return withBreech(shape, 0.1);
}

Shape tubeShape() {
    Shape shape;
    shape.lathe(8, {{0.75, 0},
                    {0.55, 0.15, Glow},
                    {0.85, 0.17, Trim},
                    {0.85, 0.24, Metal},
                    {0.6, 0.24, Metal},
                    {0.55, 0.19, Trim},
                    {-0.55, 0.19},
                    {-0.9, 0.26, Trim},
                    {-0.7, 0, Metal}});
    return shape.block({0.05, -0.18, 0.2}, {0.14, 0.05, 0.07}, Metal).block({-0.1, 0, -0.26}, {0.12, 0.06, 0.12}, Trim);
}

Shape coilShape() {
    Shape shape;
    shape.rod({0.4, 0, 0.16}, {0.92, 0, 0.08}, 0.04, 0, Metal, 4).repeatAround(3);
    for (const double forward : {-0.05, 0.15, 0.35}) {
        shape.rod({forward, 0, 0}, {forward + 0.08, 0, 0}, 0.19, 0.19, Trim, 8);
    }
    return withBreech(shape, 0.18)
        .rod({-0.2, 0, 0}, {0.5, 0, 0}, 0.11, 0.11, Glow, 6)
        .ball({0.66, 0, 0}, 0.08, Glass, 6);
}

Shape sawShape() {
    Shape shape;
    shape.fin({0, 0.3, 0}, {0, 0.46, 0.1}, {0, 0.27, 0.17}, Glow).repeatAround(10);
    shape.lathe(10, {{0.03, 0}, {0, 0.34, Metal}, {-0.03, 0, Metal}});
    Shape saw;
    // The blade was built facing forward, and lies flat ahead of the housing.
    for (const MeshTriangle& triangle : shape.mesh()) {
        const auto laid = [&](int corner) {
            const Vec3& at = triangle.corners[corner];
            return Vec3(at.z + 0.48, at.y, at.x);
        };
        saw.fin(laid(0), laid(1), laid(2), triangle.paint);
    }
    return withBreech(saw, 0.17).block({0.18, 0, 0.06}, {0.36, 0.08, 0.04}, Trim);
}

Shape mineShape() {
    Shape shape;
    shape.rod({0, 0, 0.5}, {0, 0, 1}, 0.14, 0, Metal, 3).repeatAround(5);
    return shape.lathe(6, {{0.7, 0}, {0.45, 0.22, Glow}, {0.15, 0.68}, {-0.15, 0.68, Trim}, {-0.5, 0}});
}

Shape dartShape() {
    Shape shape;
    shape.fin({-1.8, 0, 0.1}, {-3.2, 0, 0.7}, {-3, 0, 0.1}, Body).repeatAround(3);
    return shape.lathe(4, {{1, 0}, {-0.2, 0.1, Metal}, {-0.5, 0.26}, {-3, 0.1, Metal}});
}

/// A pickup's frame: three claws about whatever it holds.
Shape cagedShape() {
    Shape shape;
    shape.rod({0.75, 0, 0.2}, {0, 0, 0.9}, 0, 0.08, Metal, 3).rod({0, 0, 0.9}, {-0.75, 0, 0.2}, 0.08, 0, Metal, 3);
    return shape.repeatAround(3);
}

Shape armourShape() {
    Shape shape;
    shape.block({0, 0.52, 0.42}, {0.26, 0.2, 0.12}, Metal, 0.8).mirror();
    shape.column(6, {{-0.8, 0}, {-0.55, 0.32, Trim}, {0.3, 0.55}, {0.58, 0.3}, {0.45, 0, Trim}});
    return shape.ball({0.46, 0, 0.15}, 0.13, Glow, 4);
}

Shape ammoShape() {
    Shape shape;
    for (const double right : {-0.38, 0.0, 0.38}) {
        shape.column(5, {{0, 0.14}, {0.4, 0.14, Metal}, {0.72, 0, Glow}}, {0, right, 0});
    }
    return shape.block({0, 0, -0.28}, {0.32, 0.62, 0.3}, Body).block({0, 0, -0.2}, {0.34, 0.64, 0.06}, Trim);
}

} // namespace

std::vector<NamedShape> gearShapes() {
    return {
        {"blaster", "launcher", blasterShape().mesh()},
        {"chaingun", "launcher", chaingunShape().mesh()},
        {"shotgun", "launcher", shotgunShape().mesh()},
        {"railgun", "launcher", railgunShape().mesh()},
        {"rifle", "launcher", rifleShape().mesh()},
        {"tube", "launcher", tubeShape().mesh()},
        {"coil", "launcher", coilShape().mesh()},
        {"saw", "launcher", sawShape().mesh()},
        {"rocket", "projectile", missileMesh()},
        {"grenade", "projectile",
         Shape()
             .lathe(6, {{1, 0}, {0.55, 0.6}, {0.1, 0.7}, {-0.1, 0.7, Glow}, {-0.7, 0.55, Trim}, {-0.95, 0, Metal}})
             .mesh()},
        {"pipebomb", "projectile",
         Shape()
             .lathe(6, {{1.5, 0},
                        {1.2, 0.55, Glow},
                        {0.85, 0.55, Metal},
                        {-0.85, 0.5},
                        {-1.2, 0.55, Metal},
                        {-1.2, 0, Metal}})
             .mesh()},
        {"mine", "projectile", mineShape().mesh()},
        {"dart", "projectile", dartShape().mesh()},
        {"bolt", "projectile", Shape().lathe(5, {{1, 0}, {0, 0.55, Glow}, {-4, 0}}).mesh()},
        {"ball", "projectile", Shape().ball(Vec3(0), 1, Body, 6).mesh()},
        {"orb", "pickup", cagedShape().ball(Vec3(0), 0.55, Body).mesh()},
        {"shield", "pickup",
         Shape()
             .lathe(6, {{0.32, 0},
                        {0.22, 0.3, Glow},
                        {0.14, 0.72},
                        {0, 0.92, Metal},
                        {-0.14, 0.72, Metal},
                        {-0.22, 0.3},
                        {-0.32, 0, Glow}})
             .mesh()},
        {"energy", "pickup",
         Shape()
             .column(
                 6, {{-0.95, 0}, {-0.45, 0.42}, {-0.2, 0.42, Metal}, {0.2, 0.42, Glow}, {0.45, 0.42, Metal}, {0.95, 0}})
             .mesh()},
        {"armour", "pickup", armourShape().mesh()},
        {"cloak", "pickup", cagedShape().column(4, {{-0.65, 0}, {0, 0.5}, {0.65, 0, Glass}}).mesh()},
        {"afterburner", "pickup",
         Shape()
             .fin({0.3, 0, 0.3}, {-0.45, 0, 0.75}, {-0.3, 0, 0.3}, Trim)
             .repeatAround(3)
             .lathe(8, {{0.85, 0},
                        {0.55, 0.34, Metal},
                        {-0.1, 0.36},
                        {-0.2, 0.2, Trim},
                        {-0.5, 0.38, Metal},
                        {-0.98, 0, Glow}})
             .mesh()},
        {"ammo", "pickup", ammoShape().mesh()},
    };
}

} // namespace trichord
