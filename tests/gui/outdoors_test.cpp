#include "tests/gui/outdoors_test.h"

#include <QOpenGLWidget>

#include <set>

namespace trichord::test {
namespace {

using Outdoors = OutdoorsTest;

TEST_F(Outdoors, EachFogFollowsItsFormulaOnGroundTerrainAndBrushes) {
    openPlain();
    addButte({30000, 9000, 0}, 4000);
    look({-3000, 0, 1500}, {1, 0, -0.1});
    const QImage clear = shot("fog_off");
    setWorldKey("_fog_density", "3.5");
    const std::vector<std::pair<const char*, std::function<double(double)>>> laws{
        {"exponential", [](double depth) { return std::exp(-depth); }},
        {"exponential_squared", [](double depth) { return std::exp(-depth * depth); }},
        {"linear", [](double depth) { return std::max(0.0, 1 - depth / 2); }}};
    for (const auto& [mode, law] : laws) {
        choose(QString("fog_") + mode);
        const QImage foggy = shot(QString("fog_") + mode);
        const Vec3 fog = rgb(foggy.pixelColor(onScreen({1e7, 0, 1500})));
        for (const Vec3& point :
             {Vec3(-100, 150, 2), Vec3(5000, -900, 0), Vec3(12000, -2000, 0), Vec3(28000, 9000, 2000)}) {
            const double left = law(3.5 * glm::distance(point, camera().position) / 100000);
            const Vec3 expected = glm::mix(fog, rgb(clear.pixelColor(onScreen(point))), left);
            EXPECT_LT(glm::distance(rgb(foggy.pixelColor(onScreen(point))), expected), 3) << mode << " at " << point.x;
        }
    }
    const QImage before = picture();
    choose("denser");
    EXPECT_GT(differingPixels(picture(), before), 10000);
    choose("thinner");
    EXPECT_EQ(differingPixels(picture(), before), 0);
    choose("reset");
    EXPECT_EQ(differingPixels(picture(), clear), 0);
}

TEST_F(Outdoors, EachTimeOfDayHasItsColoursAndItsDisc) {
    openPlain();
    choose("flare");
    const Vec3 eye(-900, 0, 300);
    std::map<QString, double> ground;
    std::map<QString, double> pad;
    for (const auto& [name, hour] : {std::pair("dawn", 6.3), {"noon", 12.0}, {"dusk", 17.7}, {"midnight", 24.0}}) {
        choose(name);
        const Daylight day = daylightAt(hour);
        const Vec3 disc = hour < 24 ? day.sun : day.moon;
        look(eye, disc);
        shot(name);
        const Vec3 beside = glm::normalize(disc + camera().right() * 0.3);
        const QColor sky = colourToward(beside);
        EXPECT_GT(brightness(colourToward(disc)), brightness(sky) + 40) << name;
        if (hour == 12) {
            EXPECT_GT(sky.blue(), sky.red() + 30);
        } else if (hour == 24) {
            EXPECT_LT(brightness(sky), 40);
        } else {
            EXPECT_GT(sky.red(), sky.blue() + 60) << name;
        }
        look(eye, -eye);
        ground[name] = brightness(colourAt({0, 400, 0}));
        pad[name] = colourAt({-100, 100, 2}).red();
    }
    for (auto* lit : {&ground, &pad}) {
        EXPECT_GT((*lit)["noon"], 1.3 * (*lit)["dusk"]);
        EXPECT_GT((*lit)["dawn"], 1.25 * (*lit)["midnight"]);
        EXPECT_GT((*lit)["midnight"], 10);
    }
}

TEST_F(Outdoors, TheSunLightsTheSideThatFacesItAndCastsAShadow) {
    openPlain();
    addButte({0, 9000, 0}, 2000);
    choose("textures");
    const auto eastSideAndGroundAt = [&](const char* hour) {
        setWorldKey("_time_of_day", hour);
        look({9000, 9000, 2500}, {-1, 0, -0.2});
        shot(QString("butte_") + hour);
        return Vec2(brightness(colourAt({2000, 9000, 1000})), brightness(colourAt({3000, 9000, 0})));
    };
    const Vec2 morning = eastSideAndGroundAt("8");
    const Vec2 afternoon = eastSideAndGroundAt("16");
    EXPECT_GT(morning.x, 1.6 * afternoon.x);
    EXPECT_GT(morning.y, 1.4 * afternoon.y);
}

TEST_F(Outdoors, TheDayRunsUntilStoppedAndAnEditedKeyTakesOver) {
    openPlain();
    look({-900, 0, 300}, {1, 0, 0});
    const QImage morning = picture();
    choose("day_runs");
    context().clock.advance(120);
    EXPECT_DOUBLE_EQ(context().view.hoursPassed, 12);
    EXPECT_LT(brightness(colourToward({1, 0, 0.3})), 40);
    choose("day_runs");
    context().clock.advance(120);
    EXPECT_DOUBLE_EQ(context().view.hoursPassed, 12);
    workspace().select({.entities = {workspace().level().worldspawn()}});
    editDetail("_time_of_day", "13");
    editDetail("_time_of_day", "10");
    workspace().select({});
    waitForBuild();
    EXPECT_EQ(differingPixels(picture(), morning), 0);
}

TEST_F(Outdoors, TheFlareShowsUnlessTerrainHidesTheSun) {
    openPlain();
    setWorldKey("_time_of_day", "7");
    const auto flarePixels = [&] {
        const QImage with = shot(QString("flare_%1").arg(workspace().terrain()->patches().size()));
        choose("flare");
        const QImage without = picture();
        choose("flare");
        return differingPixels(with, without);
    };
    look({0, 0, 300}, {1, 0.2, 0.05});
    EXPECT_GT(flarePixels(), 5000);
    addButte({10000, -1000, 0}, 4000);
    EXPECT_EQ(flarePixels(), 0);
}

TEST_F(Outdoors, ATreeIsCutOutOfItsQuads) {
    openPlain();
    Landscape grove({3, 3, 500, 8000});
    grove.addTrees(std::array{LandscapeTree{1, 1, 100}});
    EntityId entity;
    edit([&](Level& level) { entity = addLandscape(level, "grove.dmf", grove, {2000, 0, 0}); });
    look({1750, 0, 20}, {1, 0, 0.1});
    shot("tree");
    const auto isSky = [&](const Vec3& point) { return colourAt(point).blue() > 170; };
    EXPECT_FALSE(isSky({2000, 0, 50}));
    EXPECT_TRUE(isSky({2000, 30, 90}));
    // The upper half of this texture is a hole, and the lower half is blue.
    setKey(entity, "tree_texture", "{fence");
    shot("tree_of_fence");
    EXPECT_TRUE(isSky({2000, 0, 70}));
    EXPECT_LT(colourAt({2000, 30, 35}).red(), 10);
    EXPECT_GT(colourAt({2000, 30, 35}).blue(), 40);
}

TEST_F(Outdoors, TexturesAndBackFacesCanBeSwitched) {
    openPlain();
    look({3000, 3000, 200}, {1, 0, -2});
    const auto shades = [&] {
        const QImage image = picture();
        std::set<int> greys;
        for (int x = 0; x < image.width(); ++x) {
            greys.insert(qGray(image.pixel(x, image.height() / 2)));
        }
        return greys.size();
    };
    EXPECT_GT(shades(), 20U);
    choose("textures");
    EXPECT_LE(shades(), 2U);
    choose("textures");
    setKey(entityOfClass("landscape"), "texture", "green");
    EXPECT_TRUE(isGreen(colourToward(camera().forward)));

    look({3000, 3000, -200}, {1, 0, 2});
    EXPECT_FALSE(isGreen(colourToward(camera().forward)));
    choose("back_faces");
    EXPECT_TRUE(isGreen(colourToward(camera().forward)));
}

TEST_F(Outdoors, SkyFacesHideNothingAndARoofKeepsTheSunOut) {
    openPlain([](Level& level) {
        level.add(boxBrush(level.worldspawn(), {{600, -500, 0}, {616, 500, 900}}, "sky_stripes"));
        level.add(boxBrush(level.worldspawn(), {{1000, 1000, -8}, {1200, 1200, 2}}, "red"));
        level.add(boxBrush(level.worldspawn(), {{900, 900, 200}, {1300, 1300, 216}}, "white"));
    });
    look({0, 0, 100}, {1, 0.4, 0});
    shot("roof");
    EXPECT_GT(colourAt({600, 0, 300}).blue(), 170);
    EXPECT_GT(colourAt({600, 0, 20}).red(), 120);
    const int sheltered = colourAt({1100, 1100, 2}).red();
    EXPECT_GT(colourAt({250, 150, 2}).red(), 2 * sheltered);
}

TEST_F(Outdoors, LifeIsPlayedOnTheGround) {
    openPlain();
    look({8000, 8000, 6000}, {0.3, 0, -1});
    const auto isAlive = [](QColor colour) { return colour.green() > colour.red() + 60; };
    EXPECT_EQ(countPixels(picture(), isAlive), 0);
    choose("life");
    const auto read = [&] {
        const QImage image = shot("life");
        std::array<std::array<bool, 12>, 12> cells{};
        for (int cell = 0; cell < 144; ++cell) {
            const Vec2 at = Vec2(8000, 6500) + (Vec2(cell % 12, cell / 12) + 0.5) * 250.0;
            cells[cell / 12][cell % 12] = isAlive(image.pixelColor(onScreen({at, 0})));
        }
        return cells;
    };
    const auto before = read();
    context().clock.advance(0.25);
    const auto after = read();
    EXPECT_NE(before, after);
    for (int row = 1; row < 11; ++row) {
        for (int column = 1; column < 11; ++column) {
            int block = 0;
            for (int near = 0; near < 9; ++near) {
                block += before[row + near / 3 - 1][column + near % 3 - 1] ? 1 : 0;
            }
            EXPECT_EQ(after[row][column], block == 3 || (block == 4 && before[row][column]));
        }
    }
}

TEST_F(Outdoors, AStrokeUploadsOnlyItsChunkAndShowsInEveryPane) {
    openPlain();
    addButte({5000, 0, 0}, 100);
    look({1000, 0, 2500}, {1, 0, -0.6});
    const QImage before = picture();
    const std::size_t uploads = context().view.terrainUploads;
    Landscape butte = *findLandscape(workspace().level(), "butte.dmf");
    butte.setHeights({22, 22, 25, 25}, std::vector(16, 1200.0F));
    edit([&](Level& level) { setLandscape(level, "butte.dmf", butte); });
    EXPECT_GT(differingPixels(picture(), before), 1000);
    EXPECT_EQ(context().view.terrainUploads - uploads, 1U);

    action("view.wireframe")->trigger();
    EXPECT_GT(countPixels(shot("wireframe"), [](QColor colour) { return colour.red() > colour.blue() + 40; }), 5000);
    for (const PaneKind kind : {PaneKind::Top, PaneKind::Front, PaneKind::Side}) {
        Pane& pane = context().view.panes[static_cast<std::size_t>(showPane(kind).kind)];
        pane.camera.frame({{3000, -2000, 0}, {7000, 2000, 1200}});
        const auto grabPane = [&] { return static_cast<QOpenGLWidget*>(pane.widget.data())->grabFramebuffer(); };
        const QImage sculpted = kept(grabPane(), QString("pane_%1").arg(static_cast<int>(kind)));
        workspace().document().undo();
        EXPECT_GT(differingPixels(grabPane(), sculpted), 100);
        workspace().document().redo();
    }
}

TEST_F(Outdoors, TheMesasRunwayShowsThroughTheGroundFromAnyHeight) {
    std::filesystem::copy(sourceDir() / "samples" / "mesa", folder.path() / "mesa",
                          std::filesystem::copy_options::recursive);
    open(folder.path() / "mesa");
    choose("noon");
    // It is one unit above the sand, which the depth buffer cannot tell from far away.
    for (const double height : {500.0, 5000.0, 20000.0}) {
        look({0, -0.3 * height, height}, {0, 0.3, -1});
        const QImage image = shot(QString("mesa_from_%1").arg(height));
        for (const double along : {-0.4, -0.1, 0.2}) {
            const QColor runway = image.pixelColor(onScreen({along * std::min(height, 6000.0), 0, 1}));
            EXPECT_LT(runway.red(), runway.blue() + 25) << height;
        }
        EXPECT_GT(context().view.terrainTriangles, 0U);
    }
    look({-5500, -1200, 800}, {1, 0.2, -0.02});
    for (const char* hour : {"dawn", "noon", "dusk", "midnight"}) {
        choose(hour);
        shot(QString("mesa_") + hour);
        EXPECT_LE(context().view.terrainTriangles, 150000U);
    }
}

TEST(OutdoorCulling, KeepsEveryBoxWithAPointOnScreenAtAnyRoll) {
    Random random{9};
    int seen = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        const auto anywhere = [&](double reach) {
            return Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
        };
        Camera view = Camera::at(anywhere(2e5), random.uniform(0, 360), random.uniform(-89, 89));
        view.roll(random.uniform(-180, 180));
        view.fieldOfView = random.uniform(20, 110);
        const Vec2 size{random.uniform(200, 2000), random.uniform(200, 2000)};
        const Vec3 point = anywhere(4e5);
        const std::optional<Vec2> at = view.project(point, size);
        if (at && *at == glm::clamp(*at, Vec2(0), size)) {
            ++seen;
            ASSERT_TRUE(view.sees({point - glm::abs(anywhere(3000)), point + glm::abs(anywhere(3000))}, size));
        }
    }
    EXPECT_GT(seen, 1000);
}

} // namespace
} // namespace trichord::test
