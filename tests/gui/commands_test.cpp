#include "core/authoring/texture_lock.h"
#include "tests/gui/gesture_test.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QListView>
#include <QToolBar>

namespace trichord::test {
namespace {

const Vec3 kBlockTop(-64, 0, 64);
const Box kPillar{{-96, -192, 0}, {-64, -160, 96}};
const Vec3 kOnPillar(-96, -176, 48);

class Commands : public GestureTest {
public:
    [[nodiscard]] const Entity& selectedEntity() const {
        return *level().entities.find(*workspace().selection().entities.begin());
    }
    void dropTile(const QString& dock, const QString& name, PaneKind kind, const Vec3& point) const {
        context().showDock(dock);
        const QPoint to = placeIn(kind, point);
        auto* list = inDock<QListView>(dock);
        const QModelIndex tile =
            list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
        ASSERT_TRUE(tile.isValid());
        list->scrollTo(tile);
        QWindow* window = editor->window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {},
                          list->viewport()->mapTo(&editor->window, list->visualRect(tile).center()));
        const QImage before = pictureOf(kind);
        QTest::mouseMove(window, to);
        EXPECT_GT(differingPixels(pictureOf(kind), before), 8) << "no preview of " << name.toStdString();
        QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        EXPECT_TRUE(showPane(kind).widget->hasFocus());
    }
};

TEST_F(Commands, SelectByClassTextureTouchAndInverseAndIsolate) {
    openRoom([](Level& level) {
        level.add(boxBrush(level.worldspawn(), kBlock, "green"));
        level.add(boxBrush(level.worldspawn(), {{-96, -16, 16}, {-64, 16, 32}}, "white"));
        level.add(Entity{{{"classname", "monster_ogre"}, {"origin", "300 300 24"}}});
    });
    lookFrom({-320, -224, 224}, 40, -32);
    clickAt({128, 0, 24});
    press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(workspace().selection().entities.size(), 2U);
    clickAt(kBlockTop);
    press(Qt::Key_T, Qt::ShiftModifier);
    EXPECT_EQ(bounds(), (Box{{-128, -512, 0}, {528, 512, 256}}));
    clickAt(kBlockTop);
    chooseInMenu({"Select", "Touching"});
    EXPECT_EQ(bounds(), (Box{{-512, -512, -16}, {512, 512, 32}}));
    clickAt(kBlockTop);
    chooseInMenu({"Select", "Inside"});
    EXPECT_EQ(volume(), 32 * 32 * 16);
    press(Qt::Key_A, Qt::ControlModifier | Qt::AltModifier);
    EXPECT_EQ(selected().size(), 7U);

    clickAt(kBlockTop);
    const Vec3 onFloor(-200, 0, 0);
    EXPECT_TRUE(isRed(colourAt(onFloor)));
    press(Qt::Key_H, Qt::ShiftModifier);
    EXPECT_FALSE(isRed(colourAt(onFloor)));
    press(Qt::Key_A, Qt::ControlModifier);
    EXPECT_EQ(bounds(), kBlock);
    press(Qt::Key_H, Qt::ControlModifier);
    EXPECT_TRUE(isRed(colourAt(onFloor)));
}

TEST_F(Commands, MirrorTurnCopyBesideSnapAndHollow) {
    openBlocks({kBlock, {{-99, -190, 3}, {-60, -163, 94}}});
    clickAt({-99, -176, 48});
    press(Qt::Key_End, Qt::ControlModifier);
    EXPECT_EQ(bounds(), kPillar);

    clickAt(kBlockTop, Qt::ControlModifier);
    chooseInMenu({"Edit", "Mirror", "Along Y"});
    clickAt({-64, -128, 64});
    EXPECT_EQ(bounds(), (Box{{-128, -192, 0}, {0, -64, 64}}));
    undo();
    clickAt(kBlockTop);
    clickAt(kOnPillar, Qt::ControlModifier);
    press(Qt::Key_F, Qt::ControlModifier | Qt::AltModifier);
    clickAt({-64, 0, 96});
    EXPECT_EQ(bounds(), (Box{{-128, -64, 32}, {0, 64, 96}}));
    undo();
    clickAt(kOnPillar, Qt::ControlModifier);
    // A quarter turn about (-64, -64).
    press(Qt::Key_Left, Qt::AltModifier);
    clickAt({48, -80, 96});
    EXPECT_EQ(bounds(), (Box{{32, -96, 0}, {64, -64, 96}}));
    undo();

    press(Qt::Key_Up, Qt::ControlModifier);
    EXPECT_EQ(bounds(), (Box{{-64, -192, 0}, {-32, -160, 96}}));
    EXPECT_EQ(level().brushes.size(), 9U);
    withDialog([&] { press(Qt::Key_H, Qt::ControlModifier | Qt::AltModifier | Qt::ShiftModifier); },
               [](QDialog& dialog) {
                   dialog.findChild<QLineEdit*>()->selectAll();
                   QTest::keyClicks(dialog.findChild<QLineEdit*>(), "3");
                   QTest::keyClick(&dialog, Qt::Key_Return);
               });
    EXPECT_EQ(volume(), 32 * 32 * 96 - 26 * 26 * 90);
}

TEST_F(Commands, GroupsOpenAndTheRightClickMenuActsWhereItWasOpened) {
    openBlocks({kBlock, kPillar});
    clickAt(kBlockTop);
    clickAt(kOnPillar, Qt::ControlModifier);
    chooseAfterRightClick(PaneKind::Perspective, kBlockTop, "Group");
    doubleClickAt(kOnPillar);
    EXPECT_EQ(bounds(), kPillar);
    press(Qt::Key_C, Qt::ControlModifier);
    doubleClickAt({-200, 0, 0});
    clickAt(kOnPillar);
    EXPECT_EQ(selected().size(), 2U);

    hoverIn(PaneKind::Perspective, kBlockTop);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(bounds(), (Box{{-80, -16, 64}, {-48, 16, 160}}));
    chooseAfterRightClick(PaneKind::Perspective, {-224, -32, 0}, "Paste");
    EXPECT_EQ(bounds(), (Box{{-240, -48, 0}, {-208, -16, 96}}));
    undo();
    chooseAfterRightClick(PaneKind::Perspective, {-224, -32, 0}, "Place Light");
    EXPECT_EQ(selectedEntity().get("origin"), "-224 -32 8");
    chooseAfterRightClick(PaneKind::Perspective, kOnPillar, "Delete");
    EXPECT_EQ(level().brushes.size(), 7U);
    withDialog(
        [&] {
            chooseAfterRightClick(PaneKind::Perspective, {-80, 0, 112}, "Make Brush Entity…");
        },
        [](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
    EXPECT_EQ(selectedEntity().classname(), "func_door");
}

TEST_F(Commands, BrowsersAndSurfaceToolsReachThe2dPanes) {
    openBlocks();
    press(Qt::Key_F4, Qt::ShiftModifier | Qt::AltModifier);
    ASSERT_TRUE(context().view.panes[3].widget->isVisible());
    frameFlat(PaneKind::Top, 600);
    clickIn(PaneKind::Top, kBlockTop);
    const BrushId block = *selected().begin();
    withDialog([&] { press(Qt::Key_P, Qt::ControlModifier | Qt::AltModifier); },
               [](QDialog& dialog) {
                   QTest::keyClicks(dialog.findChild<QLineEdit*>(), "block");
                   QTest::keyClick(&dialog, Qt::Key_Return);
               });
    // Both take their height from the selection.
    dropTile("prefabs", "block", PaneKind::Top, {192, 192, 0});
    EXPECT_EQ(bounds(), (Box{{128, 128, 0}, {256, 256, 64}}));
    dropTile("entities", "light", PaneKind::Top, {-192, 128, 0});
    EXPECT_EQ(selectedEntity().get("origin"), "-192 128 32");

    const auto side = [&](const Vec3& normal) {
        return *std::ranges::find(level().brushes.find(block)->faces, normal,
                                  [](const BrushFace& face) { return planeOf(face).normal; });
    };
    dropTile("textures", "red", PaneKind::Top, kBlockTop);
    EXPECT_EQ(side({0, 0, 1}).texture, "red");
    useTool("paint", Qt::Key_P, Qt::ShiftModifier);
    clickIn(PaneKind::Top, {-128, 0, 0});
    EXPECT_EQ(side({-1, 0, 0}).texture, "red");
    EXPECT_EQ(side({1, 0, 0}).texture, "white");

    useTool("surface", Qt::Key_U, Qt::ShiftModifier);
    const auto texel = [&](const Vec3& point) { return mappingOf(side({-1, 0, 0})).texel(point); };
    const Vec2 held = texel({-128, -32, 0});
    dragIn(PaneKind::Top, {-128, -32, 0}, {-128, 8, 0}, Qt::ShiftModifier);
    EXPECT_EQ(texel({-128, 8, 0}), held);
}

TEST_F(Commands, TheGridAndTextureLockGovernAMoveThatShowsItsSize) {
    openBlocks();
    frameFlat(PaneKind::Top, 600);
    clickIn(PaneKind::Top, kBlockTop);
    const auto texelAtCorner = [&] {
        return mappingOf(level().brushes.find(*selected().begin())->faces[0]).texel(bounds().min);
    };
    const auto apart = [](const Vec2& a, const Vec2& b) { return glm::mod(glm::abs(a - b), 16.0); };
    const Vec2 before = texelAtCorner();
    // The Russian letter in the place of [.
    QKeyEvent finer(QEvent::KeyPress, 0x425, {}, 34, 0, 0);
    QApplication::sendEvent(QApplication::focusWidget(), &finer);
    dragIn(PaneKind::Top, kBlockTop, kBlockTop + Vec3(25, 39, 0), {}, [&] {
        std::ignore = pictureOf(PaneKind::Top);
        EXPECT_TRUE(std::ranges::any_of(context().view.labels, [](const auto& shown) {
            return shown.second == "X 24   Y 40   Z 0\n128 × 128 × 64";
        }));
    });
    EXPECT_EQ(apart(texelAtCorner(), before), Vec2(0));
    undo();
    chooseInMenu({"View", "Grid", "Texture Lock"});
    dragIn(PaneKind::Top, kBlockTop, kBlockTop + Vec3(25, 39, 0));
    EXPECT_NE(apart(texelAtCorner(), before), Vec2(0));
    chooseInMenu({"View", "Grid", "Snap to Grid"});
    dragIn(PaneKind::Top, kBlockTop, kBlockTop + Vec3(20, 0, 0));
    EXPECT_NEAR(bounds().min.x, -128 + 24 + 20, 3);
}

TEST_F(Commands, ThingsLandOnTerrainAndTheCameraIsFasterAboveIt) {
    openRoom([](Level& level) { level.add(Entity{{{"classname", "landscape"}, {"origin", "0 0 -512"}}}); });
    lookFrom({2048, 0, 88}, 0, -45);
    chooseAfterRightClick(PaneKind::Perspective, {2560, 0, -512}, "Place Light");
    EXPECT_EQ(selectedEntity().get("origin"), "2560 0 -504");
    useKeymap(Keymap::TrenchBroom);
    hold(Qt::Key_Q, 0.1);
    EXPECT_NEAR(camera().position.z, 88 + 2 * 50, 1e-6);
}

TEST_F(Commands, EveryToolHasAnIconATooltipWithItsKeyAndAHint) {
    const QList<QAction*> palette = editor->window.findChild<QToolBar*>("tools")->actions();
    for (const Keymap keymap : {Keymap::Unreal, Keymap::TrenchBroom}) {
        useKeymap(keymap);
        for (const QString id : {"select", "move", "rotate", "scale", "draw", "tunnel", "extrude", "clip", "vertex",
                                 "edge", "face", "surface", "paint"}) {
            SCOPED_TRACE(id.toStdString());
            QAction* tool = action("mode." + id);
            EXPECT_TRUE(palette.contains(tool));
            EXPECT_FALSE(tool->icon().pixmap(20).isNull());
            EXPECT_FALSE(tool->shortcut().isEmpty());
            EXPECT_TRUE(tool->toolTip().contains(tool->shortcut().toString(QKeySequence::NativeText)));
            EXPECT_FALSE(tool->statusTip().isEmpty());
        }
    }
}

} // namespace
} // namespace trichord::test
