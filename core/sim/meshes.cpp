#include "core/sim/meshes.h"

#include "core/sim/shapes/shape.h"

namespace trichord {

const Mesh& shipMesh() {
    using enum Paint;
    static const Mesh kMesh =
        Shape()
            .lathe(6, {{0, 0}, {-0.1, 0.1, Metal}, {-0.66, 0.1, Trim}, {-0.72, 0, Glow}}, {0, 0.28, 0})
            .lathe(4, {{0.35, 0}, {0.2, 0.035, Metal}, {-0.4, 0.035, Metal}}, {0, 0.68, -0.1})
            .fin({0.3, 0.12, 0}, {-0.4, 0.7, -0.1}, {-0.5, 0.12, 0}, Body)
            .fin({-0.2, 0.28, 0.08}, {-0.62, 0.38, 0.36}, {-0.6, 0.28, 0.08}, Body)
            .mirror()
            .lathe(6, {{0.8, 0}, {0.3, 0.17}, {-0.35, 0.24}, {-0.6, 0.14, Trim}, {-0.6, 0, Metal}}, Vec3(0), 0.7)
            .lathe(4, {{0.45, 0}, {0.15, 0.11, Glass}, {-0.2, 0, Glass}}, {0, 0, 0.11})
            .mesh();
    return kMesh;
}

const Mesh& robotMesh() {
    using enum Paint;
    static const Mesh kMesh =
        Shape()
            .lathe(5, {{0.62, 0}, {0.6, 0.06, Glow}, {0.25, 0.09, Metal}, {0.15, 0.2, Trim}, {-0.45, 0}},
                   {0, 0.74, -0.15})
            .fin({0.2, 0.2, 0.6}, {-0.3, 0.42, 0.85}, {-0.4, 0.2, 0.45}, Trim)
            .fin({0.2, 0.25, -0.58}, {0.1, 0.4, -0.91}, {-0.3, 0.25, -0.5}, Metal)
            .mirror()
            .lathe(8, {{0.74, 0},
                       {0.62, 0.2, Glow},
                       {0.66, 0.34, Metal},
                       {0.25, 0.66},
                       {-0.05, 0.68, Trim},
                       {-0.5, 0.5},
                       {-0.75, 0, Trim}})
            .mesh();
    return kMesh;
}

const Mesh& missileMesh() {
    using enum Paint;
    static const Mesh kMesh =
        Shape()
            .fin({-1.2, 0.4, 0}, {-2.4, 1, 0}, {-2.2, 0.4, 0}, Body)
            .repeatAround(4)
            .lathe(6, {{1, 0}, {0.1, 0.45}, {-2.2, 0.45, Metal}, {-2.5, 0.5, Glow}, {-4, 0, Glow}})
            .mesh();
    return kMesh;
}

const Mesh& ballMesh() {
    static const Mesh kMesh = Shape().ball(Vec3(0), 1, Paint::Body, 16).mesh();
    return kMesh;
}

} // namespace trichord
