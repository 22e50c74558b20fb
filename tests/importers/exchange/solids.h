#pragma once

#include "core/compile/compile.h"
#include "core/model/texture.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {

/// Says what is solid straight from the brushes' planes and order, without the compiler.
class SolidOracle {
public:
    explicit SolidOracle(const Level& level);

    [[nodiscard]] bool isSolid(const Vec3& point) const;
    /// Of all the brushes' corners.
    [[nodiscard]] const Box& bounds() const { return m_bounds; }

private:
    struct Part {
        double order = 0;
        bool adds = true;
        Box bounds;
        std::vector<Plane> planes;
    };

    bool m_background = false;
    std::vector<Part> m_parts;
    Box m_bounds;
};

/// Compares them at seeded points, of which some must be solid and some not.
void expectSameSolid(const Level& expected, const Level& actual, int points = 2000);

/// An L-shaped room out of solid, with a pillar, a niche in the pillar, a start, a light and a door.
[[nodiscard]] LevelMaker crookedRoom();
/// `wall`, 32 by 16 texels, in which no two neighbours are alike.
[[nodiscard]] TextureSet wallTexture();

[[nodiscard]] std::string allMessages(const Diagnostics& diagnostics);
/// The texel at a point, on the face through it that has this normal.
[[nodiscard]] Vec2 texelAt(const Level& level, const Vec3& point, const Vec3& normal);
[[nodiscard]] Entity firstOfClass(const Level& level, std::string_view classname);

} // namespace trichord::test
