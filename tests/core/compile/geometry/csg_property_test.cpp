#include "core/compile/bake.h"
#include "importers/bsp/bsp_writer.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "tests/support/levels.h"

#include <gtest/gtest.h>

#include <random>

namespace trichord::test {
namespace {

/// A box with any orientation, kept apart from the compiler's idea of a brush.
struct Block {
    Vec3 centre;
    Vec3 half;
    std::array<Vec3, 3> axes{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
    bool subtracts = false;
    int order = 0;
    std::string texture;

    /// Negative inside.
    [[nodiscard]] double depth(const Vec3& point) const {
        double most = -1e9;
        for (int i = 0; i < 3; ++i) {
            most = std::max(most, std::abs(glm::dot(point - centre, axes[i])) - half[i]);
        }
        return most;
    }

    /// By separating axes: negative if they overlap.
    [[nodiscard]] double gapTo(const Box& box) const {
        const std::array world{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
        std::vector<Vec3> directions(world.begin(), world.end());
        for (const Vec3& axis : axes) {
            directions.push_back(axis);
            for (const Vec3& other : world) {
                if (glm::length(glm::cross(axis, other)) > 1e-6) {
                    directions.push_back(glm::normalize(glm::cross(axis, other)));
                }
            }
        }
        double gap = -1e9;
        for (const Vec3& direction : directions) {
            double reach = glm::dot(glm::abs(direction), box.size()) / 2;
            for (int i = 0; i < 3; ++i) {
                reach += std::abs(glm::dot(direction, axes[i])) * half[i];
            }
            gap = std::max(gap, std::abs(glm::dot(direction, box.centre() - centre)) - reach);
        }
        return gap;
    }
};

class RandomLevel {
public:
    RandomLevel(int seed, bool subtractive)
        : m_random(seed), m_solidBackground(subtractive && seed % 2 == 0),
          m_maker{{"_background", m_solidBackground ? "solid" : "empty"}} {
        for (int count = pick(2, 18); count > 0; --count) {
            // On a coarse grid, so that faces often coincide.
            Block block{.centre = Vec3(pick(-6, 6), pick(-6, 6), pick(-6, 6)) * 16.0,
                        .half = Vec3(pick(1, 7), pick(1, 7), pick(1, 7)) * 16.0,
                        .subtracts = subtractive && pick(0, 9) < (m_solidBackground ? 7 : 4),
                        .order = pick(-2, 3),
                        .texture = "t" + std::to_string(blocks.size())};
            for (int turns = seed % 3 == 0 ? 0 : pick(0, 2); turns > 0; --turns) {
                turn(block, pick(0, 2), pick(0, 1) == 0 ? pick(1, 5) * 0.2617993877991494 : real(0, 3));
            }
            add(block);
        }
        std::ranges::stable_sort(blocks, {}, &Block::order);
    }

    [[nodiscard]] const Level& level() const { return m_maker.level; }
    Vec3 point() { return {real(-220, 220), real(-220, 220), real(-220, 220)}; }

    /// Nothing too near a surface to tell.
    [[nodiscard]] std::optional<bool> isSolidAt(const Vec3& point) const {
        bool solid = m_solidBackground;
        for (const Block& block : blocks) {
            if (std::abs(block.depth(point)) < 0.01) {
                return std::nullopt;
            }
            solid = block.depth(point) < 0 ? !block.subtracts : solid;
        }
        return solid;
    }

    std::vector<Block> blocks;

private:
    int pick(int low, int high) { return low + static_cast<int>(m_random() % (high - low + 1)); }
    double real(double low, double high) { return low + (high - low) * static_cast<double>(m_random()) / 4294967296.0; }

    static void turn(Block& block, int about, double angle) {
        const int a = (about + 1) % 3;
        const int b = (about + 2) % 3;
        for (Vec3& axis : block.axes) {
            const Vec3 old = axis;
            axis[a] = old[a] * std::cos(angle) - old[b] * std::sin(angle);
            axis[b] = old[a] * std::sin(angle) + old[b] * std::cos(angle);
        }
    }

    void add(const Block& block) {
        Brush brush{.owner = m_maker.entity("csg_brush", {{"operation", block.subtracts ? "subtract" : "add"},
                                                          {"order", std::to_string(block.order)}})};
        for (int i = 0; i < 6; ++i) {
            const Vec3 normal = block.axes[i / 2] * (i % 2 == 0 ? 1.0 : -1.0);
            brush.faces.push_back(
                faceOnPlane({normal, glm::dot(normal, block.centre) + block.half[i / 2]}, block.texture));
        }
        m_maker.level.add(std::move(brush));
        blocks.push_back(block);
    }

    std::mt19937 m_random;
    bool m_solidBackground;
    LevelMaker m_maker;
};

void expectSameSolid(RandomLevel& random, const CompiledLevel& compiled, const Box& within) {
    for (int sample = 0; sample < 1000; ++sample) {
        const Vec3 point = random.point();
        if (const auto solid = random.isSolidAt(point); solid && within.contains(point)) {
            ASSERT_EQ(!isOpen(compiled.leafAt(point).contents), *solid) << formatVector(point);
        }
    }
}

/// Each face parts solid from open space, and lies on the brush whose texture it has.
void expectTrueFaces(const RandomLevel& random, const CompiledLevel& compiled) {
    for (const CompiledFace& face : compiled.faces) {
        Vec3 centre{0};
        for (const std::uint32_t corner : face.corners.of(compiled.faceVertices)) {
            centre += compiled.vertices[corner] / static_cast<double>(face.corners.count);
        }
        const std::string& texture = compiled.textureNames[compiled.surfaces[face.surface].texture];
        const auto owner = std::ranges::find(random.blocks, texture, &Block::texture);
        ASSERT_NE(owner, random.blocks.end()) << texture;
        ASSERT_NEAR(owner->depth(centre), 0, 0.02) << texture << " at " << formatVector(centre);
        ASSERT_NEAR(compiled.planeOf(face).height(centre), 0, 0.02);
    }
}

constexpr int kSeeds = 400;
const Box kEverywhere{Vec3(-1000), Vec3(1000)};

TEST(RandomCsg, TheLastBrushDecidesAndTheFacesAreWatertight) {
    for (int seed = 0; seed < kSeeds; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomLevel random(seed, true);
        const CompiledLevel compiled = compileLevel(random.level()).value();
        if (compiled.verdict != Verdict::NoBrushes) {
            expectSameSolid(random, compiled, kEverywhere);
        }
        expectTrueFaces(random, compiled);
        EXPECT_EQ(openEdges(compiled), 0U);
    }
}

TEST(RandomCsg, ABakedAndReloadedLevelIsTheSameSolid) {
    for (int seed = 0; seed < kSeeds / 2; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomLevel random(seed, true);
        Diagnostics diagnostics;
        const std::string text = formatMap(bakeLevel(random.level(), diagnostics)).value();
        ASSERT_EQ(text.find("csg_brush"), std::string::npos);
        ASSERT_EQ(text.find("_background"), std::string::npos);
        const CompiledLevel compiled = compileLevel(parseMap(text, "baked.map", diagnostics).value()).value();
        expectSameSolid(random, compiled, seed % 2 == 0 ? compiled.models.front().bounds : kEverywhere);
    }
}

TEST(RandomCsg, OutputIsTheSameOnOneAndTwoThreads) {
    for (int seed = 0; seed < kSeeds / 4; ++seed) {
        const RandomLevel random(seed, true);
        const auto bytes = [&](int threads) {
            return formatBsp(compileLevel(random.level(), {.threads = threads}).value(), {}, BspFormat::Bsp29);
        };
        EXPECT_TRUE(bytes(1) == bytes(2)) << "seed " << seed;
    }
}

TEST(RandomCsg, ClipHullsAreSolidExactlyWhereTheBoxWouldOverlapABrush) {
    const std::array movers{Box{{-16, -16, -24}, {16, 16, 32}}, Box{{-32, -32, -24}, {32, 32, 64}}};
    for (int seed = 0; seed < kSeeds / 4; ++seed) {
        RandomLevel random(seed, false);
        const CompiledLevel compiled = compileLevel(random.level()).value();
        for (int sample = 0; sample < 300; ++sample) {
            const Vec3 point = random.point();
            const Box& mover = movers[sample % 2];
            double gap = 1e9;
            for (const Block& block : random.blocks) {
                gap = std::min(gap, block.gapTo({mover.min + point, mover.max + point}));
            }
            if (std::abs(gap) > 0.1) {
                ASSERT_EQ(compiled.hullIsSolidAt(1 + sample % 2, point), gap < 0) << "seed " << seed << ", gap " << gap;
            }
        }
    }
}

} // namespace
} // namespace trichord::test
