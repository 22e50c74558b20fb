#include "core/authoring/surfaces.h"
#include "core/authoring/texture_lock.h"
#include "importers/images/sgi.h"
#include "importers/wad/wad_file.h"
#include "tests/gui/browser_test.h"
#include "tests/support/quake_files.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

namespace trichord::test {
namespace {

const Vec3 kGreenWallMiddle(512, 0, 128);
const Vec3 kOnGreenWall(512, 300, 128);
const Vec3 kOnRedFloor(0, 200, 0);

std::string numberedWad(const std::string& stem, int count) {
    std::vector<Texture> textures;
    textures.reserve(count);
    for (int number = 0; number < count; ++number) {
        textures.push_back({stem + std::to_string(number), 16, 16, std::vector<std::uint8_t>(340, 1)});
    }
    return formatWad(textures, {120, 120, 120, 120, 0, 0, 0, 120, 0}).value();
}

class Surfaces : public BrowserTest {
public:
    void openWithBrowser(const std::function<void(Level&)>& change = nullptr) {
        openRoom(change);
        press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QApplication::processEvents();
    }
    /// The room's face that has the point on it and looks inwards.
    [[nodiscard]] FaceRef refAt(const Vec3& point) const {
        FaceRef found;
        workspace().level().brushes.forEach([&](BrushId id, const Brush& brush) {
            const auto polygons = brushPolygons(brush);
            for (std::size_t index = 0; index < polygons.size(); ++index) {
                found = boundsOf(polygons[index]).grown(0.1).contains(point) ? FaceRef{id, index} : found;
            }
        });
        return found;
    }
    [[nodiscard]] BrushFace face(const Vec3& point) const {
        return workspace().level().brushes.find(refAt(point).brush)->faces[refAt(point).face];
    }
    [[nodiscard]] std::size_t uses(const std::string& texture) const {
        return texturesInUse(workspace().level())[texture];
    }
    [[nodiscard]] QLineEdit* field(const QString& name) const {
        return editor->window.findChild<QLineEdit*>("surface." + name);
    }
    void enter(const QString& name, const QString& text) const {
        retype(field(name), text);
        press(Qt::Key_Return);
    }
    void chooseFaces(std::initializer_list<Vec3> points) const {
        viewport()->setFocus();
        if (context().mode()->id != "surface") {
            press(Qt::Key_U, Qt::ShiftModifier);
        }
        for (const Vec3& point : points) {
            click(viewport(), onScreen(point), Qt::ControlModifier);
        }
    }
};

TEST_F(Surfaces, TheBrowserSearchesThousandsAndReadsOnlyThePicturesInView) {
    openWithBrowser();
    chooseFile([&] { clickNamed("textures.add_file"); }, folder.write("art/many.wad", numberedWad("rock", 3000)));
    EXPECT_EQ(workspace().level().entities.find(workspace().level().worldspawn())->get("wad"), "room.wad;art/many.wad");
    EXPECT_EQ(tiles("textures").size(), 3000 + 7 + 6);
    EXPECT_EQ(tiles("textures").first(6), QStringList({"clip", "skip", "hint", "trigger", "zoneportal", "origin"}));
    search("textures", "ROCK 299");
    EXPECT_EQ(tiles("textures").size(), 13);
    ASSERT_TRUE(QTest::qWaitFor([&] { return tile("textures", "rock299").data(Qt::UserRole).toBool(); }, 120000));
    EXPECT_TRUE(isRed(
        tile("textures", "rock299").data(Qt::DecorationRole).value<QIcon>().pixmap(64).toImage().pixelColor(32, 32)));
    search("textures", "");
    const QAbstractItemModel& model = *listOf("textures")->model();
    EXPECT_LT(model.match(model.index(0, 0), Qt::UserRole, true, -1, Qt::MatchExactly).size(), 500);
    clickNamed("textures.in_use");
    EXPECT_EQ(tiles("textures"), QStringList({"green", "red", "white"}));
}

TEST_F(Surfaces, ArchivesAndFoldersAreSourcesAndABadFileIsRefused) {
    openWithBrowser();
    chooseFile([&] { clickNamed("textures.add_file"); }, folder.write("bad.wad", "not a WAD at all"));
    EXPECT_TRUE(note("textures").contains("bad.wad"));
    EXPECT_FALSE(workspace().modified());
    chooseFile([&] { clickNamed("textures.add_file"); },
               folder.write("x/art.pak", pakOf({{"a.wad", numberedWad("packed", 1)}})));
    EXPECT_TRUE(tiles("textures").contains("packed0"));

    QImage image(32, 32, QImage::Format_RGB32);
    image.fill(QColor(120, 0, 0));
    ASSERT_TRUE(image.save(toQString(folder.write("pictures/brick.png", "").string())));
    chooseFile([&] { clickNamed("textures.add_folder"); }, folder.path() / "pictures");
    dragTile("textures", "brick", onScreen(kOnGreenWall));
    waitForBuild();
    EXPECT_TRUE(isRed(colourAt(kOnGreenWall)));
    ASSERT_TRUE(workspace().save());
    open(folder.path() / "project.json");
    EXPECT_TRUE(workspace().textures()->byName.contains("brick"));
}

TEST_F(Surfaces, AnSgiImageShowsInTheBrowserAndOnAWall) {
    openWithBrowser();
    folder.write("pictures/clay.rgb", encodeSgi({1, 1, {120, 0, 0, 255}}, SgiChannels::Rgb));
    chooseFile([&] { clickNamed("textures.add_folder"); }, folder.path() / "pictures");
    search("textures", "clay");
    ASSERT_TRUE(QTest::qWaitFor([&] { return tile("textures", "clay").data(Qt::UserRole).toBool(); }, 120000));
    EXPECT_TRUE(
        isRed(tile("textures", "clay").data(Qt::DecorationRole).value<QIcon>().pixmap(64).toImage().pixelColor(0, 0)));
    dragTile("textures", "clay", onScreen(kOnGreenWall));
    waitForBuild();
    EXPECT_TRUE(isRed(colourAt(kOnGreenWall)));
}

TEST_F(Surfaces, LocatingOneMissingWadFindsThoseBesideIt) {
    openWithBrowser([](Level& level) {
        changeEntity(level, level.worldspawn(),
                     [](Entity& world) { world.set("wad", "C:\\q\\one.wad;room.wad;C:\\q\\TWO.wad"); });
    });
    EXPECT_TRUE(label("textures.missing").contains("one.wad"));
    folder.write("far/two.wad", numberedWad("two", 1));
    chooseFile([&] { clickNamed("textures.locate"); }, folder.write("far/renamed.wad", numberedWad("one", 1)));
    EXPECT_EQ(workspace().level().entities.find(workspace().level().worldspawn())->get("wad"),
              "far/renamed.wad;room.wad;far/two.wad");
    EXPECT_FALSE(editor->window.findChild<QLabel*>("textures.missing")->isVisible());
    EXPECT_TRUE(tiles("textures").contains("two0"));
}

TEST_F(Surfaces, AClickTexturesTheSelectionAndADragOneFace) {
    openWithBrowser();
    click(viewport(), onScreen(kOnGreenWall));
    click(listOf("textures"), tile("textures", "glow"));
    EXPECT_EQ(uses("glow"), 6U);
    EXPECT_TRUE(workspace().textures()->byName.contains("glow"));
    dragTile("textures", "green", onScreen(kOnRedFloor));
    EXPECT_EQ(face(kOnRedFloor).texture, "green");
    EXPECT_EQ(uses("green"), 1U);
    carryTile("textures", "clip", viewport(), onScreen(kOnRedFloor));
    press(Qt::Key_Escape);
    mouseUp(onScreen(kOnRedFloor), Qt::LeftButton);
    EXPECT_EQ(workspace().document().history().size(), 2U);
}

TEST_F(Surfaces, ThePaintToolPicksPaintsAndWraps) {
    openWithBrowser();
    ASSERT_TRUE(workspace().document().edit("", [&](Project& draft) {
        return scaleSurfaces(draft.level, {refAt(kOnGreenWall)}, {2, 3});
    }));
    viewport()->setFocus();
    press(Qt::Key_P, Qt::ShiftModifier);
    click(viewport(), onScreen(kOnGreenWall), Qt::ControlModifier);
    EXPECT_EQ(listOf("textures")->currentIndex().data().toString(), "green");
    dragInView(onScreen(kOnRedFloor), onScreen({300, 200, 256}));
    EXPECT_EQ(uses("green"), 8U);
    undo();
    EXPECT_EQ(uses("green"), 6U);
    click(viewport(), onScreen(kOnRedFloor), Qt::ShiftModifier);
    EXPECT_EQ(uses("red"), 0U);
    click(viewport(), onScreen(kOnRedFloor), Qt::ControlModifier | Qt::ShiftModifier);
    const Vec3 onTheEdge(512, 77, 0);
    EXPECT_LT(
        glm::distance(mappingOf(face(kOnRedFloor)).texel(onTheEdge), mappingOf(face(kOnGreenWall)).texel(onTheEdge)),
        1e-6);
}

TEST_F(Surfaces, PicksSelectsByTextureAndReplacesAll) {
    openWithBrowser();
    chooseFaces({kOnRedFloor});
    action("surface.pick")->trigger();
    action("surface.select_faces")->trigger();
    EXPECT_EQ(workspace().selection().faces.size(), 6U);
    action("surface.select_brushes")->trigger();
    EXPECT_EQ(workspace().selection().brushes, std::set{refAt(kOnRedFloor).brush});
    withDialog([&] { action("surface.replace")->trigger(); },
               [](QDialog& dialog) {
                   const QList<QComboBox*> boxes = dialog.findChildren<QComboBox*>();
                   // With no window manager the viewport keeps the focus, and W would be its shortcut.
                   ASSERT_TRUE(QTest::qWaitForWindowExposed(&dialog));
                   dialog.activateWindow();
                   ASSERT_TRUE(QTest::qWaitFor([&] { return QApplication::activeWindow() == &dialog; }));
                   QTest::keyClicks(boxes[0], "w");
                   boxes[1]->lineEdit()->selectAll();
                   QTest::keyClicks(boxes[1], "glow");
                   QTest::keyClick(&dialog, Qt::Key_Return);
               });
    EXPECT_EQ(uses("glow"), 24U);
    EXPECT_EQ(uses("red"), 6U);
}

TEST_F(Surfaces, NumbersGoToManyFacesAtOnce) {
    openRoom();
    chooseFaces({kOnGreenWall});
    enter("shift_u", "5");
    chooseFaces({kOnRedFloor});
    EXPECT_EQ(field("shift_u")->placeholderText(), "Multiple");
    enter("scale_v", "0.5");
    enter("rotation", "30");
    click(field("shift_u"), {9, 9});
    press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_EQ(face(kOnGreenWall).projection, (TextureProjection{{}, {13, 0}, 30, {1, 0.5}}));
    EXPECT_EQ(face(kOnRedFloor).projection, (TextureProjection{{}, {8, 0}, 30, {1, 0.5}}));
    for (const char* bad : {"0", "wide"}) {
        enter("scale_u", bad);
        EXPECT_TRUE(note("surface").startsWith("Not changed"));
        EXPECT_EQ(field("scale_u")->text(), "1");
    }
}

TEST_F(Surfaces, ButtonsFitAlignFlipAndTurn) {
    openRoom();
    chooseFaces({kOnGreenWall});
    const auto texel = [&](double y, double z) { return mappingOf(face(kOnGreenWall)).texel({512, y, z}); };
    retype(field("repeats_u"), "4");
    clickNamed("surface.fit.button");
    EXPECT_EQ(texel(-512, 256), Vec2(0));
    EXPECT_EQ(texel(512, 0), Vec2(64, 16));
    clickNamed("surface.flip_u.button");
    EXPECT_EQ(texel(512, 0), Vec2(0, 16));
    clickNamed("surface.flip_v.button");
    EXPECT_EQ(texel(512, 0), Vec2(0));
    clickNamed("surface.reset.button");
    enter("scale_u", "5");
    for (const auto& [button, y, expected] : {std::tuple("right", 512, 16), {"left", -512, 0}, {"centre", 0, 8}}) {
        clickNamed(QString("surface.%1.button").arg(button));
        EXPECT_NEAR(texel(y, 0).x, expected, 1e-6);
    }
    clickNamed("surface.top.button");
    EXPECT_EQ(texel(0, 256).y, 0);
    clickNamed("surface.bottom.button");
    EXPECT_EQ(texel(0, 0).y, 16);
    // U pointed to the viewer's left.
    clickNamed("surface.turn_left.button");
    EXPECT_LT(texel(0, 256).x, texel(0, 0).x);
}

TEST_F(Surfaces, DragsSlideScaleAndTurnTheTextureOnItsFace) {
    openRoom();
    context().view.setCamera(Camera::at({256, 0, 128}, 0, 0));
    const auto texel = [&](const Vec3& point) { return mappingOf(face(kOnGreenWall)).texel(point); };
    chooseFaces({});
    const Vec3 from(512, -130, 60);
    const Vec3 to(512, -150, 90);
    const Vec2 held = texel(from);
    dragInView(onScreen(from), onScreen(to));
    EXPECT_LT(glm::distance(texel(to), held), 2);
    const Vec2 middle = texel(kGreenWallMiddle);

    // U runs to the left, and V down.
    const QPoint centre = onScreen(kGreenWallMiddle);
    dragInView(centre + QPoint(-96, 0), centre + QPoint(-192, 0));
    EXPECT_EQ(face(kOnGreenWall).projection.scale, Vec2(2, 1));
    dragInView(centre + QPoint(0, 96), centre + QPoint(0, 48));
    EXPECT_EQ(face(kOnGreenWall).projection.scale, Vec2(2, 0.5));
    const Vec2 onTheRight = texel({512, -40, 128});
    dragInView(centre + QPoint(60, 0), centre + QPoint(2, -60));
    EXPECT_LT(glm::distance(texel({512, 0, 168}), onTheRight), 1e-6);
    EXPECT_LT(glm::distance(texel(kGreenWallMiddle), middle), 1e-6);

    const BrushFace before = face(kOnGreenWall);
    mouseDown(onScreen(from), Qt::LeftButton);
    mouseMove(onScreen(to));
    EXPECT_NE(face(kOnGreenWall), before);
    press(Qt::Key_Escape);
    mouseUp(onScreen(to), Qt::LeftButton);
    EXPECT_EQ(face(kOnGreenWall), before);
    EXPECT_EQ(workspace().document().history().size(), 4U);
}

} // namespace
} // namespace trichord::test
