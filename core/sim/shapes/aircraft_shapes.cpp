#include "core/sim/shapes/shape.h"
#include "core/sim/shapes/shape_sets.h"

namespace trichord {
namespace {

using enum Paint;

/// A line across a wing or a fin, from its leading edge back.
struct Chord {
    Vec3 lead{0};
    double length = 0;
};

/// A surface with a diamond section, closed at the tip. `thick` is half the thickness for each unit of chord.
void addAerofoil(Shape& shape, const Chord& root, const Chord& tip, const Vec3& thick, Paint paint) {
    const auto section = [&](const Chord& chord) {
        const Vec3 spar = chord.lead - Vec3(0.35 * chord.length, 0, 0);
        return std::array{chord.lead, spar + thick * chord.length, chord.lead - Vec3(chord.length, 0, 0),
                          spar - thick * chord.length};
    };
    const std::array<Vec3, 4> inner = section(root);
    const std::array<Vec3, 4> outer = section(tip);
    for (std::size_t at = 0; at < 4; ++at) {
        const std::size_t next = (at + 1) % 4;
        shape.fin(inner[at], outer[at], inner[next], paint).fin(inner[next], outer[at], outer[next], paint);
    }
    shape.fin(outer[0], outer[2], outer[1], paint).fin(outer[0], outer[3], outer[2], paint);
}

/// The right one.
void addWing(Shape& shape, const Chord& root, const Chord& tip, Paint paint = Body) {
    addAerofoil(shape, root, tip, {0, 0, 0.05}, paint);
}

void addFin(Shape& shape, const Chord& root, const Chord& tip) {
    addAerofoil(shape, root, tip, {0, -0.04, 0}, Trim);
}

Shape jetShape() {
    Shape shape;
    addWing(shape, {{0.24, 0.05, -0.05}, 0.46}, {{0.03, 0.93, 0}, 0.2});
    addWing(shape, {{-0.6, 0.02, 0.06}, 0.22}, {{-0.75, 0.38, 0.06}, 0.11}, Trim);
    shape.lathe(6, {{0.17, 0}, {0.06, 0.035, Trim}, {-0.1, 0.035, Trim}, {-0.25, 0, Trim}}, {0, 0.93, 0});
    shape.lathe(6, {{0.36, 0}, {0.4, 0.05, Trim}, {0.15, 0.065}, {-0.25, 0}}, {0, 0.1, -0.02}).mirror();
    shape.lathe(10, {{0.89, 0},
                     {0.8, 0.05, Metal},
                     {0.55, 0.1},
                     {0.1, 0.12},
                     {-0.4, 0.1},
                     {-0.8, 0.06},
                     {-0.89, 0.05, Metal},
                     {-0.85, 0, Trim}});
    shape.lathe(8, {{0.58, 0}, {0.45, 0.055, Glass}, {0.3, 0.065, Glass}, {0.05, 0, Glass}}, {0, 0, 0.1}, 1.2);
    addFin(shape, {{-0.5, 0, 0.05}, 0.32}, {{-0.73, 0, 0.38}, 0.13});
    return shape;
}

Shape deltaShape() {
    Shape shape;
    addWing(shape, {{0.32, 0.05, -0.05}, 0.78}, {{-0.33, 0.66, -0.04}, 0.14});
    addWing(shape, {{-0.66, 0.02, 0.1}, 0.26}, {{-0.86, 0.28, 0.1}, 0.08}, Trim);
    shape.lathe(6, {{0.33, 0}, {0.38, 0.05, Trim}, {0.1, 0.06}, {-0.45, 0}}, {0, 0.1, 0.03}).mirror();
    shape.lathe(10, {{0.99, 0},
                     {0.78, 0.05, Metal},
                     {0.45, 0.09},
                     {-0.1, 0.11},
                     {-0.85, 0.07},
                     {-0.97, 0.055, Metal},
                     {-0.92, 0, Trim}});
    shape.lathe(8, {{0.7, 0}, {0.56, 0.05, Glass}, {0.44, 0.055, Glass}, {-0.1, 0}}, {0, 0, 0.075}, 1.2);
    addFin(shape, {{-0.35, 0, 0.07}, 0.52}, {{-0.76, 0, 0.42}, 0.13});
    return shape;
}

Shape monoplaneShape() {
    Shape shape;
    addWing(shape, {{0.2, 0, 0.13}, 0.29}, {{0.18, 0.97, 0.16}, 0.21});
    addWing(shape, {{-0.54, 0.01, 0.04}, 0.2}, {{-0.6, 0.32, 0.04}, 0.13}, Trim);
    shape.rod({0.12, 0.08, -0.06}, {0.12, 0.46, 0.14}, 0.008, 0.008, Metal, 4);
    shape.rod({0.55, 0, 0}, {0.55, 0.13, 0.1}, 0.014, 0.008, Trim, 4);
    shape.rod({0.55, 0, 0}, {0.55, 0.13, -0.1}, 0.014, 0.008, Trim, 4).mirror();
    shape.lathe(
        8, {{0.6, 0}, {0.53, 0.03, Metal}, {0.52, 0.075, Trim}, {0.25, 0.105}, {-0.1, 0.1}, {-0.75, 0.02}, {-0.76, 0}});
    shape.lathe(6, {{0.34, 0}, {0.2, 0.088, Glass}, {-0.05, 0.088, Glass}, {-0.28, 0}}, {0, 0, 0.055}, 0.9);
    addFin(shape, {{-0.48, 0, 0.02}, 0.27}, {{-0.7, 0, 0.3}, 0.11});
    return shape;
}

Shape sailplaneShape() {
    Shape shape;
    addWing(shape, {{0.07, 0, 0.01}, 0.17}, {{0.05, 0.99, 0.06}, 0.06});
    addWing(shape, {{-0.5, 0, 0.19}, 0.09}, {{-0.52, 0.18, 0.19}, 0.055}, Trim);
    shape.mirror().lathe(8, {{0.4, 0}, {0.33, 0.035}, {0.15, 0.058}, {-0.12, 0.032}, {-0.57, 0.012}, {-0.58, 0}});
    shape.lathe(6, {{0.34, 0}, {0.24, 0.04, Glass}, {0.12, 0.042, Glass}, {0, 0}}, {0, 0, 0.03});
    addFin(shape, {{-0.44, 0, 0}, 0.14}, {{-0.5, 0, 0.19}, 0.09});
    return shape;
}

Shape undercarriageShape() {
    Shape shape;
    const auto addLeg = [&](const Vec3& top, const Vec3& hub, double wheel) {
        shape.rod(top, hub, 0.025, 0.02, Metal);
        shape.rod(hub - Vec3(0, 0.035, 0), hub + Vec3(0, 0.035, 0), wheel, wheel, Body, 10);
    };
    addLeg({-0.15, 0.15, -0.06}, {-0.18, 0.45, -0.4}, 0.1);
    shape.mirror();
    addLeg({0.8, 0, -0.06}, {0.8, 0, -0.42}, 0.08);
    return shape;
}

} // namespace

std::vector<NamedShape> aircraftShapes() {
    return {
        {"jet", "aircraft", jetShape().mesh()},
        {"delta", "aircraft", deltaShape().mesh()},
        {"monoplane", "aircraft", monoplaneShape().mesh()},
        {"sailplane", "aircraft", sailplaneShape().mesh()},
        {"undercarriage", "aircraft part", undercarriageShape().mesh()},
    };
}

} // namespace trichord
