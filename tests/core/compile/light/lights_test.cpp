// Light entities against closed forms. A lightmap holds half of the light, measured a unit above its face.
#include "core/base/math.h"
#include "tests/core/compile/light/lit_level.h"

#include <cmath>

namespace trichord::test {
namespace {

constexpr Vec3 kLamp{0, 0, 129};

LitLevel withLight(const Keys& keys, const Keys& world = {}, LightQuality quality = LightQuality::Full) {
    LevelMaker maker = hall(world);
    maker.point("light", kLamp, keys);
    maker.point("info_null", {128, 0, 1}, {{"targetname", "spot"}});
    return LitLevel(maker, quality);
}

void expectFloor(const LitLevel& lit, double (*light)(double distance), double angleScale = 0.5) {
    for (int x = 0; x <= 480; x += 32) {
        const double distance = std::hypot(x, 128);
        const double expected = std::max(0.0, light(distance)) * (1 - angleScale + angleScale * 128 / distance) / 2;
        EXPECT_NEAR(lit.at({x, 0, 0}), std::min(expected, 255.0), 0.8) << x;
    }
}

TEST(Falloff, FollowsEachDelay) {
    expectFloor(withLight({}), [](double d) { return 300 - d; });
    expectFloor(withLight({{"delay", "1"}}), [](double d) { return 300 * 128 / d; });
    expectFloor(withLight({{"delay", "2"}}), [](double d) { return 300 * std::pow(128 / d, 2); });
    expectFloor(withLight({{"delay", "3"}}), [](double) { return 300.0; });
    expectFloor(
        withLight({{"delay", "4"}}), [](double) { return 300.0; }, 0);
    expectFloor(withLight({{"delay", "5"}}), [](double d) { return 300 * std::pow(128 / (d + 128), 2); });
}

TEST(Falloff, FollowsItsScaleKeys) {
    expectFloor(withLight({{"light", "400"}, {"wait", "2"}}), [](double d) { return 400 - 2 * d; });
    expectFloor(withLight({{"delay", "2"}, {"wait", "2"}}), [](double d) { return 300 * std::pow(64 / d, 2); });
    expectFloor(withLight({{"_falloff", "450"}, {"wait", "9"}}), [](double d) { return 300 * (1 - d / 450); });
    expectFloor(withLight({}, {{"_dist", "0.5"}}), [](double d) { return 300 - d / 2; });
    expectFloor(withLight({}, {{"_range", "1"}}), [](double d) { return 2 * (300 - d); });
    expectFloor(
        withLight({{"_anglescale", "1"}}), [](double d) { return 300 - d; }, 1);
    expectFloor(
        withLight({}, {{"_anglescale", "0"}}), [](double d) { return 300 - d; }, 0);
    expectFloor(withLight({}, {}, LightQuality::Draft), [](double d) { return 300 - d; });
}

TEST(Lights, LocalMinimumRaisesAndNegativeSubtracts) {
    LevelMaker maker = hall();
    maker.point("light", kLamp);
    maker.point("light", kLamp, {{"delay", "4"}, {"light", "60"}});
    maker.point("light", {400, 0, 33}, {{"light", "-52"}});
    const LitLevel lit(maker);
    EXPECT_NEAR(lit.at({0, 0, 0}), 86, 0.6);
    EXPECT_EQ(lit.at({-400, 0, 0}), 30);
    EXPECT_EQ(lit.at({400, 0, 0}), 20);
}

TEST(Lights, TakeColourInEverySpelling) {
    for (const Keys& keys :
         {Keys{{"_color", "1 0.5 0"}}, Keys{{"color", "255 127.5 0"}}, Keys{{"light", "255 127.5 0 300"}}}) {
        const LitLevel lit = withLight(keys);
        EXPECT_EQ(lit.colourAt({0, 0, 0}), Vec3(86, 43, 0));
        EXPECT_TRUE(lit.lighting.coloured);
    }
    EXPECT_FALSE(withLight({}).lighting.coloured);
    EXPECT_EQ(withLight({{"_color", "1 0.2 0"}, {"light", "5000"}}).colourAt({0, 0, 0}), Vec3(255, 51, 0));
}

TEST(Lights, WorldKeysShapeTheResult) {
    EXPECT_NEAR(withLight({}, {{"_gamma", "2"}}).at({0, 0, 0}), 255 * std::sqrt(86.0 / 255), 0.6);
    EXPECT_EQ(withLight({}, {{"_maxlight", "50"}}).at({0, 0, 0}), 50);
    const LitLevel lit = withLight({}, {{"_minlight", "40"}, {"_minlight_color", "0 1 0"}});
    EXPECT_EQ(lit.colourAt({400, 0, 0}), Vec3(0, 20, 0));
    EXPECT_EQ(lit.colourAt({0, 0, 0}), Vec3(86));
    EXPECT_EQ(withLight({{"_nostaticlight", "1"}}, {{"light", "40"}}).at({0, 0, 0}), 20);
}

TEST(Spotlights, LightTheirCone) {
    const Keys flat{{"_anglescale", "0"}};
    const LitLevel narrow = withLight({{"delay", "3"}, {"mangle", "0 -90 0"}}, flat);
    EXPECT_EQ(narrow.at({32, 0, 0}), 150); // 14 degrees off a cone that is 40 wide
    EXPECT_EQ(narrow.at({48, 0, 0}), 0);   // 20.6

    const LitLevel soft =
        withLight({{"delay", "3"}, {"mangle", "0 -90 0"}, {"angle", "120"}, {"_softangle", "60"}}, flat);
    for (int x = 0; x <= 256; x += 16) {
        const double share = (128 / std::hypot(x, 128) - 0.5) / (std::sqrt(0.75) - 0.5);
        EXPECT_NEAR(soft.at({x, 0, 0}), 150 * std::clamp(share, 0.0, 1.0), 0.7) << x;
    }
    for (const Property& aim : {Property{"target", "spot"}, Property{"mangle", "0 -45 0"}}) {
        const LitLevel lit = withLight({{"delay", "3"}, aim}, flat);
        EXPECT_EQ(lit.at({128, 0, 0}), 150);
        EXPECT_EQ(lit.at({0, 0, 0}) + lit.at({-128, 0, 0}) + lit.at({0, 128, 0}), 0);
    }
    const LitLevel automatic = withLight({{"target", "spot"}}, {{"_anglescale", "0"}, {"_spotlightautofalloff", "1"}});
    EXPECT_NEAR(automatic.at({128, 0, 0}), 150 * (1 - 1 / (1 + std::tan(math::radians(20)))), 0.6);
}

TEST(Styles, KeepTheirOwnLayers) {
    LevelMaker maker = hall({{"_compilerstyle_start", "40"}, {"_compilerstyle_max", "42"}});
    maker.point("light", kLamp, {{"style", "5"}});
    maker.point("light_fluoro", kLamp, {{"targetname", "a"}, {"light", "228"}});
    maker.point("light", kLamp, {{"targetname", "b"}, {"light", "168"}, {"spawnflags", "1"}});
    maker.point("light", kLamp, {{"targetname", "a"}, {"light", "228"}});
    maker.point("light", kLamp, {{"targetname", "one too many"}, {"light", "148"}});
    const LitLevel lit(maker);
    for (const auto& [style, value] : {std::pair(0, 10), {5, 86}, {40, 100}, {41, 20}}) {
        EXPECT_EQ(lit.at({0, 0, 0}, kUp, style), value) << style;
    }
    EXPECT_EQ(lit.lighting.keys,
              (std::vector<LightKey>{{3, {"style", "40"}}, {4, {"style", "41"}}, {5, {"style", "40"}}}));
    EXPECT_EQ(lit.lighting.stylesOff, std::vector<std::uint8_t>{41});
    ASSERT_EQ(lit.lighting.diagnostics.size(), 1);
    EXPECT_NE(lit.lighting.diagnostics[0].message.find("one too many"), std::string::npos);
}

TEST(Styles, TheFaintestGivesWayWithAWarning) {
    LevelMaker maker = hall();
    for (int style = 1; style <= 5; ++style) {
        maker.point("light", kLamp,
                    {{"style", std::to_string(style)}, {"delay", "3"}, {"light", style == 2 ? "40" : "80"}});
    }
    const LitLevel lit(maker);
    EXPECT_EQ(lit.lighting.faces[lit.facesAt({0, 0, 0}).at(0)].styles, (std::array<std::uint8_t, 4>{1, 3, 4, 5}));
    EXPECT_EQ(lit.lighting.diagnostics.size(), 1);
}

TEST(Lights, DevianceSoftensShadowsAndKeepsBrightness) {
    const auto lit = [](Keys keys) {
        LevelMaker maker = hall({{"_anglescale", "0"}});
        keys.push_back({"delay", "3"});
        maker.point("light", {8, 0, 200}, keys);
        maker.box({{8, -512, 100}, {512, 512, 101}});
        return LitLevel(maker);
    };
    EXPECT_EQ(lit({}).at({16, 0, 0}), 0);
    const LitLevel soft = lit({{"_deviance", "48"}, {"_samples", "200"}});
    EXPECT_NEAR(soft.at({8, 0, 0}), 75, 10);
    EXPECT_GT(soft.at({16, 0, 0}), 30);
    EXPECT_EQ(soft.at({-128, 0, 0}), 150);
    EXPECT_EQ(soft.at({128, 0, 0}), 0);
    EXPECT_NEAR(withLight({{"light", "148"}, {"_deviance", "0.1"}, {"_samples", "4"}}).at({0, 0, 0}), 40, 0.6);
}

TEST(Lights, OneOnAWallStillShinesAndOneInsideDoesNot) {
    for (const auto& [height, expected] : {std::pair(256, 150), {264, 0}}) {
        LevelMaker maker = hall();
        maker.point("light", {0, 0, height}, {{"delay", "3"}});
        EXPECT_EQ(LitLevel(maker).at({0, 0, 0}), expected);
    }
}

TEST(Lights, OneAUnitFromAWallLightsThatWall) {
    LevelMaker maker = hall();
    maker.point("light", {0, 0, 1});
    EXPECT_EQ(LitLevel(maker).at({96, 0, 0}), 51);
}

LitLevel withPanel(Keys keys, const Keys& world = {}, const Keys& panelKeys = {}, const char* inWad = "lamp") {
    LevelMaker maker = hall(world);
    maker.box({{16, 16, 131}, {48, 48, 256}}, "skip");
    Brush panel = boxBrush(maker.entity("func_group", panelKeys), {{16, 16, 131}, {48, 48, 140}}, "wall");
    for (BrushFace& face : panel.faces) {
        face.texture =
            std::ranges::all_of(face.points, [](const Vec3& point) { return point.z == 131; }) ? "lamp" : "wall";
    }
    maker.level.add(panel);
    maker.point("light", {300, 300, 20}, (keys.push_back({"_surface", "LAMP"}), keys));
    maker.point("light", {-500, 500, 240}, {{"light", "20"}});
    TextureSet textures;
    textures.palette.fill(128);
    textures.byName[inWad] = std::make_shared<Texture>(Texture{inWad, 8, 8, std::vector<std::uint8_t>(85)});
    return LitLevel(maker, LightQuality::Full, textures);
}

TEST(SurfaceLights, WarnOfAMissingTexture) {
    const LitLevel lit = withPanel({}, {}, {}, "other");
    EXPECT_EQ(lit.at({32, 32, 0}), 0);
    ASSERT_EQ(lit.lighting.diagnostics.size(), 1U);
    EXPECT_NE(lit.lighting.diagnostics[0].message.find("WAD"), std::string::npos);
}

TEST(SurfaceLights, ShineFromTheirTexture) {
    const Vec3 below(32, 32, 0);
    const LitLevel plain = withPanel({});
    EXPECT_EQ(plain.at(below), 86);
    EXPECT_EQ(plain.at({304, 304, 0}), 0);
    EXPECT_GT(plain.at({128, 32, 0}), 50);
    EXPECT_EQ(withPanel({{"_surface_offset", "30"}}).at(below), 100);
    const LitLevel spot = withPanel({{"_surface_spotlight", "1"}});
    EXPECT_EQ(spot.at(below), 86);
    EXPECT_EQ(spot.at({128, 32, 0}), 0);
    EXPECT_EQ(withPanel({{"_surflight_group", "3"}}).at(below), 0);
    EXPECT_EQ(withPanel({{"_surflight_group", "3"}}, {}, {{"_surflight_group", "3"}}).at(below), 86);
}

TEST(SurfaceLights, RadiosityGoesByArea) {
    const Keys bright{{"light", "400"}, {"_color", "1 1 1"}};
    const double expected = 400.0 * 32 * 32 / (128 * 128) / 2;
    const LitLevel lit = withPanel(bright, {{"_surflight_radiosity", "1"}, {"_surflightscale", "4"}});
    EXPECT_NEAR(lit.at({32, 32, 0}), 4 * expected, 0.6);
    const LitLevel own =
        withPanel({bright[0], bright[1], {"_surface_radiosity", "1"}, {"_surflight_minlight_scale", "0.5"}},
                  {{"_surflightscale", "0"}});
    EXPECT_EQ(own.at({32, 32, 131}, -kUp), 100);
}

TEST(Reach, EndsWhereTheLightDoes) {
    LevelMaker maker = hall({{"_anglescale", "0"}});
    const EntityId light = maker.point("light", {0, 0, 1}, {{"light", "386"}, {"wait", "2"}});
    const EntityId spot =
        maker.point("light", kLamp, {{"delay", "3"}, {"mangle", "90 0 0"}, {"angle", "60"}, {"_softangle", "20"}});
    const EntityId square = maker.point("light", kLamp, {{"delay", "2"}, {"light", "200"}});
    EXPECT_EQ(lightReach(maker.level, light)->radius, 192);
    EXPECT_EQ(lightReach(maker.level, light)->brightRadius, 129);
    EXPECT_FALSE(lightReach(maker.level, light)->direction);
    EXPECT_EQ(lightReach(maker.level, square)->radius, 1280);
    const LightReach cone = lightReach(maker.level, spot).value();
    EXPECT_TRUE(std::isinf(cone.radius));
    EXPECT_EQ(cone.direction, Vec3(0, 1, 0));
    EXPECT_NEAR(cone.outerAngle, 30, 1e-3);
    EXPECT_NEAR(cone.innerAngle, 10, 1e-3);
    EXPECT_FALSE(lightReach(maker.level, maker.world));
    EXPECT_FALSE(lightReach(maker.level, maker.point("light", kLamp, {{"_sun", "1"}})));
}

TEST(LightKeys, BadAndUnknownOnesAreReportedOnce) {
    LevelMaker maker = hall();
    const EntityId first = maker.point("light", kLamp, {{"_project_texture", "a"}, {"wait", "fast"}});
    maker.point("light", {400, 400, 200}, {{"_project_texture", "b"}, {"wait", "fast"}, {"_note", "mine"}});
    maker.box({{400, 0, 0}, {416, 16, 16}}, "wall", maker.entity("func_group", {{"_minlight_mottle", "1"}}));
    const LitLevel lit(maker);
    const Diagnostics& found = lit.lighting.diagnostics;
    ASSERT_EQ(found.size(), 3);
    EXPECT_NE(found[0].message.find("_project_texture"), std::string::npos);
    EXPECT_NE(found[1].message.find("_minlight_mottle"), std::string::npos);
    EXPECT_NE(found[2].message.find("wait is \"fast\""), std::string::npos);
    EXPECT_EQ(found[2].entity, first.value);
    EXPECT_EQ(lit.at({0, 0, 0}), 86);
}

} // namespace
} // namespace trichord::test
