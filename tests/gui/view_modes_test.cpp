#include "core/model/brush_geometry.h"
#include "tests/gui/editor_test.h"

#include <QAction>
#include <QMenu>
#include <QTest>
#include <QToolButton>

#include <random>

namespace trichord::test {
namespace {

const Vec3 kUnderLight(-150, 150, 0);
const Vec3 kFarCorner(450, -450, 0);

Entity light(std::vector<Property> keys = {}) {
    keys.insert(keys.begin(), {{"classname", "light"}, {"origin", "-150 150 100"}, {"light", "300"}});
    return {keys};
}

/// Two walls with their gaps on opposite sides, so that the start cannot see the green wall.
void addBaffles(Level& level) {
    level.add(boxBrush(level.worldspawn(), {{-208, -512, 0}, {-192, 384, 256}}, "white"));
    level.add(boxBrush(level.worldspawn(), {{-16, -384, 0}, {0, 512, 256}}, "white"));
    level.add(boxBrush(level.worldspawn(), {{192, -512, 0}, {208, 384, 256}}, "white"));
}

bool isBackground(QColor colour) {
    return colour == QColor(14, 15, 19);
}

class ViewModes : public EditorTest {
public:
    void clickButton(const QString& id) const {
        auto* button = editor->window.findChild<QToolButton*>(id + ".button");
        click(button, button->rect().center());
    }

    /// Its picture is made in the background, and has changed that point's colour when it is there.
    void inspect(Qt::Key key, const Vec3& point) const {
        press(key, Qt::AltModifier);
        ASSERT_TRUE(QTest::qWaitFor([&] { return !isBackground(colourAt(point)); }, 60000));
    }

    /// Whether a pixel at or beside the point differs from the picture.
    [[nodiscard]] bool changedNear(const Vec3& point, const QImage& before) const {
        const QRect around(onScreen(point) - QPoint(2, 2), QSize(5, 5));
        return differingPixels(picture().copy(around), before.copy(around)) > 0;
    }
};

TEST_F(ViewModes, LitShowsTheLightmapAsAnEngineWouldAndTheOthersDoNot) {
    openRoom([](Level& level) {
        level.add(light());
        level.add(boxBrush(level.worldspawn(), {{500, -400, 64}, {512, -300, 192}}, "glow"));
    });
    // 300 less the distance of 100, and halved, is a luxel of 100; the texture's 120 is unchanged at 128.
    EXPECT_NEAR(colourAt(kUnderLight).red(), 120 * 100.0 / 128, 3);
    EXPECT_EQ(colourAt(kFarCorner), QColor(Qt::black));
    EXPECT_EQ(colourAt({500, -350, 128}), QColor(200, 200, 0)) << "a fullbright colour";

    const int exact = colourAt(kUnderLight).red();
    clickButton("view.brighten");
    EXPECT_GT(colourAt(kUnderLight).red(), exact + 20);
    clickButton("view.brighten");

    press(Qt::Key_6, Qt::AltModifier);
    EXPECT_NEAR(colourAt(kUnderLight).green(), 100, 3);
    press(Qt::Key_3, Qt::AltModifier);
    EXPECT_TRUE(isRed(colourAt(kFarCorner)));
    EXPECT_TRUE(action("view.unlit")->isChecked());
    EXPECT_FALSE(action("view.lit")->isChecked());

    press(Qt::Key_2, Qt::AltModifier);
    QImage blank = picture();
    EXPECT_GT(countPixels(blank, isBackground), blank.width() * blank.height() * 9 / 10);
    blank.fill(QColor(14, 15, 19));
    EXPECT_TRUE(changedNear({512, 100, 0}, blank)) << "where the wall meets the floor";

    auto* button = editor->window.findChild<QToolButton*>("view.mode.button");
    EXPECT_EQ(button->text(), "Wireframe");
    QTimer::singleShot(0, [menu = button->menu()] {
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().value(0)).center());
    });
    clickButton("view.mode");
    EXPECT_EQ(colourAt(kFarCorner), QColor(Qt::black));
}

TEST_F(ViewModes, ThingsMoveOnlyInRealtimeOrInPlay) {
    openRoom([](Level& level) {
        // A slow strobe: dark for 0.8 s, and then twice as bright.
        level.add(light({{"style", "9"}}));
        level.add(light({{"origin", "400 -400 100"}, {"targetname", "switch"}, {"spawnflags", "1"}}));
        level.add(boxBrush(level.worldspawn(), {{-250, -250, 0}, {-50, -50, 8}}, "*stripes"));
        level.add(boxBrush(level.worldspawn(), {{-200, -200, 240}, {300, 200, 256}}, "sky_stripes"));
    });
    const QRect water(onScreen({-150, -150, 8}) - QPoint(30, 10), QSize(60, 20));
    const QRect sky(onScreen({-100, 40, 240}), onScreen({250, -80, 240}));
    int redraws = 0;
    const Registration counting = context().view.redraw.connect([&] { ++redraws; });
    const QImage still = picture();
    const int steady = colourAt(kUnderLight).red();
    EXPECT_EQ(colourAt({400, -400, 0}), QColor(Qt::black)) << "a light that starts off";
    EXPECT_GT(countPixels(still.copy(sky), isRed), 500) << "the near layer";
    EXPECT_GT(countPixels(still.copy(sky), isGreen), 500) << "the far layer, through it";
    context().clock.advance(0.5);
    EXPECT_EQ(redraws, 0);

    clickButton("view.realtime");
    context().clock.advance(0.5);
    EXPECT_EQ(colourAt(kUnderLight), QColor(Qt::black));
    context().clock.advance(0.5);
    EXPECT_NEAR(colourAt(kUnderLight).red(), steady * 25.0 / 12, 3);
    EXPECT_GT(differingPixels(picture().copy(water), still.copy(water)), 100);
    EXPECT_GT(differingPixels(picture().copy(sky), still.copy(sky)), 500);

    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_EQ(differingPixels(picture(), still), 0);
    redraws = 0;
    context().clock.advance(0.5);
    EXPECT_EQ(redraws, 0);

    press(Qt::Key_P, Qt::AltModifier);
    EXPECT_EQ(colourAt(kUnderLight), QColor(Qt::black));
    context().clock.advance(0.9);
    EXPECT_GT(colourAt(kUnderLight).red(), steady);
}

TEST_F(ViewModes, CullingSavesFacesAndChangesNoPixel) {
    open(sourceDir() / "samples/mine");
    editor->window.resize(800, 600);
    std::mt19937 random(1);
    FaceCounts sum{.inPvs = 0};
    for (std::size_t index = 0; index < workspace().markers().size(); index += 5) {
        const auto yaw = static_cast<double>(random() % 360);
        context().view.setCamera(
            Camera::at(workspace().markers()[index].origin, yaw, static_cast<double>(random() % 120) - 60));
        const QImage culled = picture();
        const FaceCounts counts = context().view.counts;
        sum = {sum.drawn + counts.drawn, *sum.inPvs + counts.inPvs.value(), sum.total + counts.total};
        clickButton("view.culling");
        // Where two faces meet, a hidden third may win a stray pixel.
        EXPECT_LE(differingPixels(picture(), culled), 3);
        EXPECT_EQ(context().view.counts.drawn, counts.total);
        clickButton("view.culling");
    }
    EXPECT_LT(sum.drawn, *sum.inPvs * 3 / 4);
    EXPECT_LT(*sum.inPvs, sum.total * 3 / 4);
    std::ignore = picture();
    const QString expected =
        QString("%1 of %2 faces").arg(context().view.counts.drawn).arg(context().builds.compiled()->faces.size());
    EXPECT_TRUE(QTest::qWaitFor([&] { return label("view.counts").startsWith(expected); }, 60000));
}

TEST_F(ViewModes, AFrozenPvsCanBeSeenFromOutside) {
    openRoom([](Level& level) {
        addBaffles(level);
        for (const double x : {-400, 400}) {
            level.add(
                boxBrush(level.add(Entity{{{"classname", "func_wall"}}}), {{x, -300, 0}, {x + 64, -236, 64}}, "green"));
        }
    });
    press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
    context().view.setCamera(Camera::at({0, 0, 1300}, 0, -89));
    EXPECT_TRUE(isRed(colourAt({-350, 200, 0})));
    EXPECT_TRUE(isGreen(colourAt({-368, -268, 64})));
    EXPECT_FALSE(isRed(colourAt({350, -100, 0})));
    EXPECT_FALSE(isGreen(colourAt({432, -268, 64})));
    clickButton("view.freeze");
    EXPECT_TRUE(isRed(colourAt({350, -100, 0})));
    EXPECT_TRUE(isGreen(colourAt({432, -268, 64})));
}

TEST_F(ViewModes, LeafsAndPortalsShowWhereTheTreeCuts) {
    openRoom(addBaffles);
    context().view.setCamera(Camera::at({0, 0, 1300}, 0, -89));
    const QImage plain = picture();
    const CompiledLevel& level = *context().builds.compiled();
    inspect(Qt::Key_7, {-350, 200, 0});
    for (const Vec3& floor : {Vec3(-350, 200, 0), Vec3(100, 100, 0), Vec3(350, -100, 0)}) {
        const Rgba expected = distinctColour(&level.leafAt(floor + Vec3(0, 0, 1)) - level.leafs.data());
        EXPECT_NEAR(colourAt(floor).hue(), QColor(expected.red, expected.green, expected.blue).hue(), 12);
    }

    press(Qt::Key_8, Qt::AltModifier);
    ASSERT_FALSE(level.portals.empty());
    for (const Portal& portal : level.portals) {
        const Box bounds = boundsOf(portal.corners);
        const Vec3 top(bounds.centre().x, bounds.centre().y, bounds.max.z);
        EXPECT_TRUE(QTest::qWaitFor([&] { return changedNear(top, plain); }, 20000));
    }
}

TEST_F(ViewModes, HullsShowClipBrushesGrownByTheMoversBox) {
    openRoom([](Level& level) { level.add(boxBrush(level.worldspawn(), {{0, 100, 0}, {16, 200, 256}}, "clip")); });
    const auto isFloor = [&](const Vec3& point) { return colourAt(point).green() > colourAt(point).blue() + 40; };
    // Hull 1 reaches 16 units beyond the brush, and hull 2 reaches 32. Both floors are 24 high.
    inspect(Qt::Key_0, {-100, -100, 24});
    EXPECT_TRUE(isFloor({-26, 150, 24}));
    EXPECT_FALSE(isFloor({-4, 150, 24}));
    inspect(Qt::Key_Minus, {-100, -100, 24});
    EXPECT_FALSE(isFloor({-20, 150, 24}));
    EXPECT_TRUE(isFloor({-50, 150, 24}));
}

TEST_F(ViewModes, ZonesAreColouredApartAtAZonePortal) {
    openRoom([](Level& level) {
        level.add(boxBrush(level.worldspawn(), {{-512, 0, 0}, {512, 2, 256}}, "zoneportal"));
    });
    inspect(Qt::Key_9, {0, 200, 0});
    EXPECT_EQ(colourAt({0, 200, 0}), colourAt({300, 400, 0}));
    EXPECT_GT(std::abs(colourAt({0, 200, 0}).hue() - colourAt({0, -200, 0}).hue()), 60);
}

TEST_F(ViewModes, ASelectedLightShowsItsReachOrItsCone) {
    openRoom([](Level& level) { level.add(light({{"origin", "0 0 128"}, {"light", "150"}})); });
    press(Qt::Key_3, Qt::AltModifier);
    const QImage plain = picture();
    click(viewport(), onScreen({0, 0, 128}));
    // It loses one for each unit, and a lightmap's last step is 2.
    const Vec3 diagonal = glm::normalize(Vec3(0, 1, 1));
    EXPECT_TRUE(changedNear(Vec3(0, 0, 128) + diagonal * 148.0, plain));
    EXPECT_FALSE(changedNear(Vec3(0, 0, 128) + diagonal * 120.0, plain));

    ASSERT_TRUE(workspace().editEntity(entityOfClass("light"), "Aim", [](Entity& entity) {
        entity.set("mangle", "90 0 0");
        entity.set("angle", "60");
        return Result<>();
    }));
    EXPECT_FALSE(changedNear(Vec3(0, 0, 128) + diagonal * 148.0, plain));
    EXPECT_TRUE(changedNear(Vec3(0, 0, 128) + Vec3(0, std::sqrt(0.75), 0.5) * 100.0, plain));
}

} // namespace
} // namespace trichord::test
