// Brush keys, seams and leaks.
#include "tests/core/compile/light/lit_level.h"

#include <random>

namespace trichord::test {
namespace {

constexpr std::array kQualities{LightQuality::Draft, LightQuality::Full, LightQuality::Final};

/// Under one light: a slab with a shelf of its own below it, a platform of another entity, and the floor.
struct Stack : LitLevel {
    Stack(const std::string& classname, const Keys& keys, Keys light = {}, const std::string& texture = "wall")
        : LitLevel(build(classname, keys, std::move(light), texture)) {}

    static LevelMaker build(const std::string& classname, const Keys& keys, Keys light, const std::string& texture) {
        LevelMaker maker = hall({{"_anglescale", "0"}});
        light.insert(light.end(), {{"delay", "3"}, {"light", "200"}});
        maker.point("light", {0, 0, 240}, light);
        const EntityId owner = maker.entity(classname, keys);
        maker.box({{-128, -128, 128}, {128, 128, 136}}, texture, owner);
        maker.box({{-128, -32, 32}, {-64, 32, 40}}, texture, owner);
        maker.box({{64, -32, 32}, {128, 32, 40}}, "wall", maker.entity("func_plat"));
        return maker;
    }

    /// The floor, the entity's own shelf, and the other entity.
    [[nodiscard]] Vec3 below() const { return {at({0, 0, 0}), at({-96, 0, 40}), at({96, 0, 40})}; }
};

TEST(BrushKeys, DecideWhoGetsTheShadow) {
    EXPECT_EQ(Stack("func_wall", {}).below(), Vec3(100));
    EXPECT_EQ(Stack("func_wall", {{"_shadow", "1"}}).below(), Vec3(0));
    EXPECT_EQ(Stack("func_wall", {{"_shadowself", "1"}}).below(), Vec3(100, 0, 100));
    EXPECT_EQ(Stack("func_wall", {{"_shadowworldonly", "1"}}).below(), Vec3(0, 100, 100));
    EXPECT_EQ(Stack("func_wall", {{"_shadow", "1"}, {"alpha", "0.5"}}).below(), Vec3(100));
    EXPECT_EQ(Stack("func_detail", {}).below(), Vec3(0));
    EXPECT_EQ(Stack("func_detail", {{"_shadow", "-1"}}).below(), Vec3(100));
    EXPECT_EQ(Stack("func_wall", {{"_shadow", "1"}}, {}, "skip").at({0, 0, 0}), 0);
    EXPECT_EQ(Stack("func_group", {}, {}, "*water").at({0, 0, 0}), 100);
}

TEST(BrushKeys, ChannelsPairLightsWithBrushes) {
    const Keys second{{"_object_channel_mask", "2"}};
    EXPECT_EQ(Stack("func_wall", second).below(), Vec3(100, 0, 100));
    const Stack own("func_wall", second, {{"_light_channel_mask", "2"}});
    EXPECT_EQ(own.at({0, 0, 136}), 100);
    EXPECT_EQ(own.at({400, 0, 0}), 0);
    EXPECT_EQ(Stack("func_detail", {}, {{"_shadow_channel_mask", "2"}}).below(), Vec3(100));
}

TEST(BrushKeys, SetTheirOwnLevels) {
    const Vec3 top(0, 0, 136);
    const Keys green{{"_minlight", "60"}, {"_minlight_color", "0 1 0"}};
    for (const char* classname : {"func_wall", "func_group", "func_detail"}) {
        EXPECT_EQ(Stack(classname, green).colourAt({0, 0, 128}, -kUp), Vec3(0, 30, 0));
    }
    EXPECT_EQ(Stack("func_detail", green).at({0, 0, 0}), 0);
    EXPECT_EQ(Stack("func_wall", {green[0], {"_minlight_exclude", "WALL"}}).at({0, 0, 128}, -kUp), 0);
    EXPECT_EQ(Stack("func_wall", {green[0], {"_lightignore", "1"}}).at(top), 30);
    EXPECT_EQ(Stack("func_wall", {{"_maxlight", "40"}}).at(top), 40);
    EXPECT_EQ(Stack("func_wall", {{"_lightcolorscale", "0.5"}}, {{"_color", "1 0 0"}}).colourAt(top),
              Vec3(100, 50, 50));
    const Keys dirty{{"_dirt", "1"}};
    EXPECT_LT(Stack("func_wall", {}, dirty).at(top), 100);
    EXPECT_EQ(Stack("func_wall", {{"_dirt", "-1"}}, dirty).at(top), 100);
}

TEST(BrushKeys, ADoorsBuriedSideIsLitForWhenItOpens) {
    LevelMaker maker = hall();
    maker.point("light", {0, 0, 200}, {{"delay", "3"}});
    maker.box({{64, -64, 0}, {96, 64, 128}}, "wall", maker.entity("func_door"));
    EXPECT_GT(LitLevel(maker).at({80, 0, 0}, -kUp), 50);
}

/// How the two sides of a block's top edge differ, under a light that is straight above that edge.
double stepAtEdge(const Keys& keys) {
    LevelMaker maker = hall({{"_anglescale", "1"}});
    maker.point("light", {68, 0, 250}, {{"delay", "3"}, {"light", "200"}});
    maker.box({{-64, -256, 0}, {64, 256, 128}}, "wall", maker.entity("func_detail", keys));
    const LitLevel lit(maker);
    return lit.at({64, 0, 128}) - lit.at({64, 0, 128}, {1, 0, 0});
}

TEST(Phong, SmoothsEdgesWithinItsAngle) {
    EXPECT_GT(stepAtEdge({}), 90);
    EXPECT_GT(stepAtEdge({{"_phong", "1"}}), 90);
    EXPECT_NEAR(stepAtEdge({{"_phong_angle", "91"}}), 0, 3);
}

/// The same for two faces of a prism that meet at 45 degrees, which two entities own.
double stepAtBevel(const Keys& first, const Keys& second, bool concave) {
    LevelMaker maker = hall({{"_anglescale", "1"}});
    maker.point("light", {0, 0, 250}, {{"delay", "3"}, {"light", "200"}});
    maker.box({{-128, -256, 0}, {0, 256, 64}}, "wall", maker.entity("func_detail", first));
    Brush ramp = boxBrush(maker.entity("func_detail", second), {{0, -256, 0}, {48, 256, 200}}, "wall");
    const Vec3 normal = glm::normalize(Vec3(concave ? -1 : 1, 0, 1));
    ramp.faces.push_back(faceOnPlane({normal, normal.z * 64}, "wall"));
    maker.level.add(ramp);
    const LitLevel lit(maker);
    return lit.at({0, 0, 64}) - lit.at({0, 0, 64}, normal);
}

TEST(Phong, RespectsGroupsAndConcaveJoints) {
    const Keys smooth{{"_phong", "1"}};
    const Keys sharpInside{smooth[0], {"_phong_angle_concave", "1"}};
    const double flat = 100 * (1 - std::sqrt(0.5));
    EXPECT_NEAR(stepAtBevel({}, {}, false), flat, 2);
    EXPECT_NEAR(stepAtBevel(smooth, smooth, false), 0, 3);
    EXPECT_NEAR(stepAtBevel(smooth, smooth, true), 0, 3);
    EXPECT_NEAR(stepAtBevel(smooth, {smooth[0], {"_phong_group", "2"}}, false), flat, 2);
    EXPECT_NEAR(stepAtBevel(sharpInside, sharpInside, false), 0, 3);
    EXPECT_NEAR(stepAtBevel(sharpInside, sharpInside, true), flat, 2);
}

TEST(Fences, CastTheShadowOfTheirPicture) {
    // The left half of each 64 texels is a hole.
    Texture bars{"{bars", 64, 16, std::vector<std::uint8_t>(1360, 7)};
    for (int texel = 0; texel < 64 * 16; ++texel) {
        bars.pixels[texel] = texel % 64 < 32 ? 255 : 7;
    }
    TextureSet textures;
    textures.byName["{bars"] = std::make_shared<Texture>(bars);
    LevelMaker maker = yard({{"_sunlight", "200"}});
    maker.box({{-256, -256, 128}, {256, 256, 132}}, "{bars");
    const LitLevel lit(maker, LightQuality::Full, textures);
    for (int x = -192; x < 192; x += 64) {
        EXPECT_EQ(lit.at({x + 16, 0, 0}), 100) << x;
        EXPECT_EQ(lit.at({x + 48, 0, 0}), 0) << x;
    }
}

/// Tiles of many textures, cut off the luxel grid, under pillars and lights that throw sharp shadows.
LevelMaker tiledHall(unsigned seed, const std::vector<double>& cuts, bool shifted = false) {
    std::mt19937 random(seed);
    const auto anywhere = [&] { return static_cast<double>(random() % 800) - 400; };
    LevelMaker maker = hall({{"_dirt", "1"}, {"_bounce", "1"}});
    for (std::size_t tile = 1; tile < cuts.size(); ++tile) {
        Brush brush =
            boxBrush(maker.world, {{cuts[tile - 1], -512, 0}, {cuts[tile], 512, 8}}, "tile" + std::to_string(tile));
        for (BrushFace& face : brush.faces) {
            face.projection.offset = Vec2(static_cast<double>(tile) * (shifted ? 5 : 32));
        }
        maker.level.add(brush);
    }
    for (int count = 0; count < 8 && !shifted; ++count) {
        const Vec3 foot(anywhere(), anywhere(), 8);
        maker.box({foot, foot + Vec3(21, 37, 150)}, "wall", maker.entity("func_detail"));
    }
    for (int count = 0; count < 3; ++count) {
        maker.point("light", {anywhere(), anywhere(), 200}, {{"delay", "1"}, {"light", "120"}});
    }
    return maker;
}

TEST(Seams, CoplanarFacesAgreeAlongTheirEdges) {
    const std::vector<double> cuts{-512, -301, -160, -3, 2, 170.5, 512};
    for (const bool shifted : {false, true}) {
        for (const LightQuality quality : kQualities) {
            const LitLevel lit(tiledHall(static_cast<unsigned>(quality), cuts, shifted), quality);
            int compared = 0;
            for (const double x : std::span(cuts).subspan(1, cuts.size() - 2)) {
                // Where the luxels of two faces do not coincide, dirt beside a wall is too steep for them to agree.
                for (int y = shifted ? -448 : -512; y <= (shifted ? 448 : 512); y += 7) {
                    const Vec3 point(x, y, 8);
                    for (const std::vector<std::size_t> faces = lit.facesAt(point); const std::size_t face : faces) {
                        ASSERT_NEAR(lit.colourOn(face, point).x, lit.colourOn(faces[0], point).x, shifted ? 1.5 : 1e-6)
                            << x << " " << y;
                        compared += face != faces[0] ? 1 : 0;
                    }
                }
            }
            EXPECT_GT(compared, 500);
        }
    }
}

TEST(Leaks, NoLightPassesAThinWall) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 9; ++trial) {
        // Upright or leaning, on the grid or off it, from half a unit thick.
        const Vec3 normal = trial < 3 ? Vec3(1, 0, 0)
                                      : glm::normalize(Vec3(20, static_cast<double>(random() % 15) - 7,
                                                            static_cast<double>(random() % 15) - 7));
        const double distance = trial == 0 ? 0 : static_cast<double>(random() % 64) / 4;
        LevelMaker maker = hall({{"_bounce", "2"}});
        Brush wall = boxBrush(maker.entity(trial % 2 == 0 ? "func_group" : "func_detail"),
                              {{-500, -512, 0}, {500, 512, 256}}, "wall");
        wall.faces.push_back(faceOnPlane({normal, distance + 0.5 + trial % 4}, "wall"));
        wall.faces.push_back(faceOnPlane({-normal, -distance}, "wall"));
        maker.level.add(wall);
        maker.point("light", {400, 0, 128}, {{"delay", "3"}, {"light", "2000"}});
        maker.point("light", normal * (distance + 8) + glm::cross(normal, Vec3(0, 64, 0)),
                    {{"delay", "2"}, {"_deviance", "2"}});
        const LitLevel lit(maker, kQualities[trial % 3]);
        int dark = 0;
        for (std::size_t face = 0; face < lit.level.faces.size(); ++face) {
            const auto behind = [&](std::uint32_t vertex) {
                return glm::dot(normal, lit.level.vertices[vertex]) < distance + 0.1;
            };
            if (std::ranges::all_of(lit.level.faces[face].corners.of(lit.level.faceVertices), behind)) {
                EXPECT_EQ(lit.lighting.faces[face].layers(), 0) << "trial " << trial << ", face " << face;
                ++dark;
            }
        }
        EXPECT_GT(dark, 20);
        EXPECT_EQ(lit.at({448, 0, 0}), 255);
    }
}

TEST(Lighting, IsTheSameOnAnyThreadCount) {
    const CompiledLevel level = tiledHall(3, {-512, 7, 512}).compile();
    for (const LightQuality quality : kQualities) {
        EXPECT_TRUE(lightLevel(level, {}, {quality, 1}).value() == lightLevel(level, {}, {quality, 2}).value());
    }
}

TEST(Lighting, StopsAtTheReportAfterACancel) {
    const CompiledLevel level = tiledHall(3, {-512, 7, 512}).compile();
    for (const double when : {0.0, 0.3, 0.65, 0.8, 0.93}) {
        double last = 0;
        int later = 0;
        Progress progress([&](std::string_view, double fraction) {
            EXPECT_GE(fraction, last - 1e-9);
            last = fraction;
            later += progress.cancelled() ? 1 : 0;
            if (fraction >= when) {
                progress.cancel();
            }
        });
        EXPECT_FALSE(lightLevel(level, {}, {LightQuality::Final}, progress));
        EXPECT_EQ(later, 0);
        EXPECT_LT(last, 1);
    }
}

TEST(Lighting, ALevelWithoutLightsIsFullBrightAndADarkOneIsNot) {
    EXPECT_TRUE(LitLevel(hall()).lighting.fullBright);
    EXPECT_TRUE(LitLevel(hall()).lighting.luxels.empty());
    EXPECT_TRUE(LitLevel(LevelMaker()).lighting.fullBright);
    EXPECT_FALSE(LitLevel(LevelMaker({{"_sunlight", "100"}, {"_bounce", "1"}})).lighting.fullBright);
    EXPECT_FALSE(LitLevel(hall({{"_sunlight", "100"}})).lighting.luxels.empty());
}

} // namespace
} // namespace trichord::test
