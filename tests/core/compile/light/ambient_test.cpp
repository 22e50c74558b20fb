// Sun, sky, dirt and bounce.
#include "core/base/math.h"
#include "tests/core/compile/light/lit_level.h"

#include <cmath>

namespace trichord::test {
namespace {

/// A slab 128 above the floor, whose edge is at x = 8.
LevelMaker withCanopy(LevelMaker maker) {
    maker.box({{8, -512, 128}, {264, 512, 129}});
    return maker;
}

TEST(Sun, CastsItsShadowWhereGeometrySays) {
    const double expected = 100 * (0.5 + 0.5 * std::sqrt(0.5));
    LevelMaker byEntity = withCanopy(yard());
    byEntity.point("light", {0, 0, 64}, {{"_sun", "1"}, {"light", "200"}, {"mangle", "0 -45 0"}, {"_color", "1 0 0"}});
    for (const LevelMaker& maker :
         {withCanopy(yard({{"_sunlight", "200"}, {"_sunlight_mangle", "0 -45 0"}, {"_sunlight_color", "255 0 0"}})),
          withCanopy(yard({{"_sun2", "200"}, {"_sun2_mangle", "0 -45 0"}, {"_sun2_color", "255 0 0"}})), byEntity}) {
        const LitLevel lit(maker);
        for (int x = -128; x <= 480; x += 16) {
            EXPECT_EQ(lit.colourAt({x, 0, 0}), Vec3(x > 135 && x < 392 ? 0 : std::round(expected), 0, 0)) << x;
        }
    }
    EXPECT_EQ(LitLevel(hall({{"_sunlight", "200"}})).at({0, 0, 0}), 0);
}

TEST(Sun, PenumbraBlursTheEdge) {
    const LitLevel lit(withCanopy(yard({{"_sunlight", "200"}, {"_sunlight_penumbra", "20"}, {"_anglescale", "0"}})));
    EXPECT_EQ(lit.at({-48, 0, 0}), 100);
    EXPECT_NEAR(lit.at({8, 0, 0}), 50, 5);
    EXPECT_NEAR(lit.at({32, 0, 0}), 18, 5); // a segment of a disc, cut at 0.53 of its radius
    EXPECT_EQ(lit.at({64, 0, 0}), 0);
}

TEST(Sun, ShinesOnlyThroughItsOwnTexture) {
    for (const auto& [texture, expected] : {std::pair("SKY2", 150), {"sky1", 0}}) {
        LevelMaker maker = hall({}, "sky1", "sky2");
        maker.point("light", {0, 0, 64}, {{"_sun", "1"}, {"_suntexture", texture}});
        EXPECT_EQ(LitLevel(maker).at({0, 0, 0}), expected);
    }
}

TEST(Dome, LightsFromAboveOrBelow) {
    for (const LightQuality quality : {LightQuality::Draft, LightQuality::Full}) {
        LevelMaker maker = yard({{"_sunlight2", "200"},
                                 {"_sunlight2_color", "0 0 1"},
                                 {"_sunlight3", "100"},
                                 {"_sunlight3_color", "1 0 0"},
                                 {"_anglescale", "0"}});
        EXPECT_EQ(LitLevel(maker, quality).colourAt({0, 0, 0}), Vec3(0, 0, 100));
        maker.box({{-512, -512, 0}, {512, 512, 8}}, "sky1");
        maker.box({{-64, -64, 128}, {64, 64, 144}});
        EXPECT_EQ(LitLevel(maker, quality).colourAt({0, 0, 128}, -kUp), Vec3(50, 0, 0));
    }
    LevelMaker maker = yard({{"_anglescale", "0"}});
    maker.point("light", {0, 0, 64}, {{"_sunlight2", "1"}, {"light", "80"}, {"style", "3"}});
    EXPECT_EQ(LitLevel(maker).at({400, 0, 0}, kUp, 3), 40);
}

/// What dirt leaves beside a long wall: rays at three tilts in all directions, weighed by how soon they meet it.
double leftBesideWall(double distance, double depth, double cone = 88, double gain = 1, double scale = 1) {
    double occlusion = 0;
    for (int ring = 0; ring < 3; ++ring) {
        for (int turn = -90; turn < 90; ++turn) {
            const double toward =
                std::sin(math::radians(cone * (ring + 0.5) / 3)) * std::cos(math::radians(turn + 0.5));
            occlusion += std::max(0.0, 1 - distance / toward / depth) / (3 * 360);
        }
    }
    return 1 - scale * std::pow(occlusion, gain);
}

double dirtAtWall(Keys world, Keys light = {}, LightQuality quality = LightQuality::Full) {
    world.insert(world.end(), {{"_anglescale", "0"}, {"_bouncescale", "0"}});
    LevelMaker maker = hall(world);
    light.insert(light.begin(), {{"delay", "3"}, {"light", "400"}});
    maker.point("light", {0, 0, 128}, light);
    return LitLevel(maker, quality).at({496, 0, 0}) / 200;
}

TEST(Dirt, FollowsItsKeys) {
    const Property on{"_dirt", "1"};
    constexpr double kSlack = 0.02;
    EXPECT_EQ(dirtAtWall({}), 1);
    EXPECT_NEAR(dirtAtWall({on}), leftBesideWall(16, 128), kSlack);
    EXPECT_NEAR(dirtAtWall({on, {"_dirtdepth", "32"}}), leftBesideWall(16, 32), kSlack);
    EXPECT_NEAR(dirtAtWall({on, {"_dirtangle", "30"}}), leftBesideWall(16, 128, 30), kSlack);
    EXPECT_NEAR(dirtAtWall({on, {"_dirtgain", "0.5"}}), leftBesideWall(16, 128, 88, 0.5), kSlack);
    EXPECT_NEAR(dirtAtWall({on, {"_dirtscale", "2"}}), leftBesideWall(16, 128, 88, 1, 2), 2 * kSlack);
    EXPECT_NEAR(dirtAtWall({}, {on, {"_dirtscale", "2"}, {"_dirtgain", "2"}}), leftBesideWall(16, 128, 88, 2, 2),
                kSlack);
    EXPECT_EQ(dirtAtWall({on}, {{"_dirt", "-1"}}), 1);
    EXPECT_EQ(dirtAtWall({on}, {}, LightQuality::Draft), 1);
    EXPECT_NEAR(dirtAtWall({}, {}, LightQuality::Final), leftBesideWall(16, 128), kSlack);
}

TEST(Dirt, EachSourceHasItsSwitch) {
    for (const std::string source : {"_minlight", "_sunlight", "_sunlight2"}) {
        const auto at = [&](const char* world, const char* own) {
            return LitLevel(hall({{source, "400"}, {"_dirt", world}, {source + "_dirt", own}}, "wall", "sky1"))
                .at({496, 0, 0});
        };
        const double clean = at("0", "0");
        EXPECT_NEAR(at("0", "1") / clean, leftBesideWall(16, 128), 0.03) << source;
        EXPECT_EQ(at("1", "0"), at("0", "1")) << source;
        EXPECT_EQ(at("1", "-1"), clean) << source;
    }
}

TEST(Bounce, DoesNotPassUnderAWallThatLeavesTheFloorWhole) {
    for (const char* classname : {"func_detail_wall", "func_wall"}) {
        LevelMaker maker = hall({{"_bounce", "2"}});
        maker.box({{100, -512, 0}, {116, 512, 256}}, "wall", maker.entity(classname, {{"_shadow", "1"}}));
        maker.point("light", {0, 0, 128}, {{"light", "1500"}});
        maker.point("info_null", {300, 0, 128});
        const LitLevel lit(maker);
        EXPECT_GT(lit.at({0, 0, 0}), 100);
        for (const double x : {150, 250, 450}) {
            EXPECT_LE(lit.at({x, 10, 0}), 1) << classname << " " << x;
            EXPECT_LE(lit.at({x, 10, 256}, -kUp), 1) << classname << " " << x;
        }
    }
}

/// The sun lights a wide floor evenly, and only the floor can light the underside of the small slab above it.
Vec3 bounced(const Keys& world, Keys sun = {}, const Keys& floor = {}, LightQuality quality = LightQuality::Full) {
    LevelMaker maker = yard(world);
    maker.box({{-512, -512, 0}, {512, 512, 1}}, "red", maker.entity("func_group", floor));
    maker.box({{-16, -16, 130}, {16, 16, 132}});
    sun.insert(sun.end(), {{"_sun", "1"}, {"light", "200"}});
    maker.point("light", {0, 0, 64}, sun);
    TextureSet textures;
    textures.palette[3] = 255;
    textures.byName["red"] = std::make_shared<Texture>(Texture{"red", 16, 16, std::vector<std::uint8_t>(340, 1)});
    return LitLevel(maker, quality, textures).colourAt({0, 0, 130}, -kUp);
}

TEST(Bounce, IsSingleAtFinalQualityUnlessItsOwnKeySaysMore) {
    const auto lit = [](const Keys& world) {
        LevelMaker maker = hall(world);
        maker.point("light", {0, 0, 128}, {{"light", "200"}});
        return LitLevel(maker, LightQuality::Final).lighting;
    };
    const Lighting once = lit({});
    const Lighting overruled = lit({{"_bounce", "3"}});
    const Lighting thrice = lit({{"_bounce", "3"}, {"_final_bounce", "3"}});
    EXPECT_TRUE(overruled.luxels == once.luxels);
    ASSERT_EQ(overruled.diagnostics.size(), 1U);
    EXPECT_NE(overruled.diagnostics[0].message.find("Set _final_bounce to 3"), std::string::npos);
    EXPECT_GT(std::ranges::max(thrice.luxels), std::ranges::max(once.luxels));
    EXPECT_TRUE(thrice.diagnostics.empty());
}

TEST(Bounce, FollowsTheFormFactorAndItsKeys) {
    // From a point over the middle of a square of half-width 512, 128 away.
    const double ratio = 4 / std::sqrt(17.0);
    const double expected = 100 * 0.86 * (4 / math::kPi * ratio * std::atan(ratio));
    const Property once{"_bounce", "1"};
    EXPECT_EQ(bounced({}).x, 0);
    EXPECT_NEAR(bounced({once}).x, expected, 3);
    EXPECT_NEAR(bounced({}, {}, {}, LightQuality::Final).x, expected, 3);
    EXPECT_EQ(bounced({once}, {}, {}, LightQuality::Draft).x, 0);
    EXPECT_NEAR(bounced({once, {"_bouncescale", "0.5"}}).x, expected / 2, 2);
    EXPECT_NEAR(bounced({once}, {{"_bouncescale", "0.25"}}).x, expected / 4, 2);
    EXPECT_EQ(bounced({once}, {}, {{"_bounce", "-1"}}).x, 0);
    const Vec3 tinted = bounced({once, {"_bouncecolorscale", "1"}});
    EXPECT_NEAR(tinted.x, 2 * expected, 6);
    EXPECT_EQ(tinted.y, 0);
    EXPECT_EQ(bounced({once}, {{"style", "2"}}).x, 0);
    EXPECT_NEAR(bounced({once, {"_bouncestyled", "1"}}, {{"style", "2"}}).x, expected, 3);
}

TEST(Bounce, EachFurtherOneAddsLess) {
    std::vector<double> levels;
    for (const char* bounces : {"0", "1", "2", "3"}) {
        LevelMaker maker = hall({{"_bounce", bounces}});
        maker.point("light", {0, 0, 128}, {{"delay", "3"}, {"light", "100"}});
        levels.push_back(LitLevel(maker).at({0, 0, 0}));
    }
    EXPECT_GT(levels[3], levels[2] + 5);
    EXPECT_LT(levels[3] - levels[2], levels[2] - levels[1]);
    EXPECT_LT(levels[2] - levels[1], levels[1] - levels[0]);
}

TEST(FinalQuality, AveragesAShadowOverTheLuxel) {
    LevelMaker maker = yard({{"_sunlight", "200"}, {"_bouncescale", "0"}, {"_dirtscale", "0"}});
    maker.box({{4, -512, 200}, {256, 512, 201}});
    EXPECT_EQ(LitLevel(maker).at({0, 0, 0}), 100);
    EXPECT_EQ(LitLevel(maker, LightQuality::Final).at({0, 0, 0}), 75);
}

} // namespace
} // namespace trichord::test
