// Follows docs/tutorial.md, by mouse and keys alone. With TRICHORD_SCREENSHOTS=docs/images, it writes that page's
// pictures.
#include "core/check/leak_exit.h"
#include "core/sim/world.h"
#include "tests/gui/laptop_test.h"
#include "tests/support/shell.h"

#include <QLineEdit>
#include <QTreeWidget>
#include <QWindow>

namespace trichord::test {
namespace {

class Tutorial : public LaptopTest {
public:
    [[nodiscard]] QWidget* top() const { return context().view.panes[static_cast<std::size_t>(PaneKind::Top)].widget; }
    /// From the middle of the pane, in halves of its height. A reader has no more than that to go by.
    [[nodiscard]] static QPoint spot(const QWidget* pane, double right, double down) {
        return pane->rect().center() + (QPointF(right, down) * pane->height() / 2).toPoint();
    }
    void dragAcross(QWidget* pane, QPoint from, QPoint to) const {
        QWindow* window = editor->window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, pane->mapTo(&editor->window, from));
        QTest::mouseMove(window, pane->mapTo(&editor->window, (from + to) / 2));
        QTest::mouseMove(window, pane->mapTo(&editor->window, to));
        QTest::mouseRelease(window, Qt::LeftButton, {}, pane->mapTo(&editor->window, to));
    }
    void chooseTexture(const QString& name) const {
        search("textures", name);
        click(listOf("textures"), tile("textures", name));
    }
    void place(const QString& name, QPoint at) const {
        search("entities", name);
        carryTile("entities", name, top(), at);
        QTest::mouseRelease(editor->window.windowHandle(), Qt::LeftButton, {}, top()->mapTo(&editor->window, at));
    }

    void makeProject() {
        withDialog([&] { clickNamed("start.solid"); },
                   [&](QDialog& dialog) {
                       auto* path = dialog.findChild<QLineEdit*>();
                       QTest::keyClick(path, Qt::Key_A, Qt::ControlModifier);
                       QTest::keyClicks(path, toQString((folder.path() / "first").string()));
                       QTest::keyClick(path, Qt::Key_Return);
                   });
        press(Qt::Key_F2, Qt::AltModifier | Qt::ShiftModifier);
        settleLayout();
    }

    void carveRooms() {
        ASSERT_TRUE(clickTab("Textures"));
        chooseTexture("metal_panel");
        clickTool("draw");
        dragAcross(top(), spot(top(), -1.3, -0.4), spot(top(), -0.5, 0.4));
        m_hangar = workspace().selectionBounds();
        dragAcross(top(), spot(top(), 0.1, -0.6), spot(top(), 1.3, 0.6));
        m_cave = workspace().selectionBounds();
        chooseTexture("rock_strata");
        clickTool("select");
        screenshot("tutorial_rooms");
    }

    void digTunnel() {
        clickTool("tunnel");
        click(top(), spot(top(), -0.5, 0));
        click(top(), spot(top(), 0.1, 0));
        clickTool("select");
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_F);
        press(Qt::Key_Escape);
    }

    void layFloors() {
        for (const auto& [room, texture] : {std::pair(m_hangar, "metal_tread"), std::pair(m_cave, "gravel")}) {
            clickIn(PaneKind::Perspective, room.centre() * Vec3(1, 1, 0), Qt::ShiftModifier);
            chooseTexture(texture);
        }
        search("textures", "");
        screenshot("tutorial_floors");
    }

    void placeEntities() {
        ASSERT_TRUE(clickTab("Entities"));
        place("info_player_start", spot(top(), -0.7, 0));
        place("Guard", spot(top(), 0.6, 0.15));
        for (const auto& [across, brightness] :
             {std::pair(-0.5, "500"), std::pair(-0.12, "200"), std::pair(0.4, "650")}) {
            place("light", spot(top(), across, 0));
            editDetail("light", brightness);
        }
        clickTool("select");
        press(Qt::Key_Escape);
        screenshot("tutorial_entities");
    }

    [[nodiscard]] std::string textureUnder(const Box& room) const {
        const ObjectHit floor =
            context().editing.index().hitsAlong({room.centre() + Vec3(0, 64, 0), {0, 0, -1}}, {}).at(0);
        return workspace().level().brushes.find(floor.object.brush)->faces[floor.face].texture;
    }
    [[nodiscard]] const Actor* actorOf(ActorKind kind) const {
        for (const ActorId id : context().world->bodies()) {
            if (context().world->find(id)->kind == kind) {
                return context().world->find(id);
            }
        }
        return nullptr;
    }
    [[nodiscard]] const Box& hangar() const { return m_hangar; }
    [[nodiscard]] const Box& cave() const { return m_cave; }

private:
    Box m_hangar;
    Box m_cave;
};

TEST_F(Tutorial, TwoRoomsAndATunnelAreBuiltLitFlownAndLoadedByQuakeSpasm) {
    makeProject();
    carveRooms();
    digTunnel();
    layFloors();
    placeEntities();
    EXPECT_EQ(workspace().level().brushes.size(), 3U);
    EXPECT_EQ(textureUnder(hangar()), "metal_tread");
    EXPECT_EQ(textureUnder(cave()), "gravel");
    EXPECT_EQ(checkSummary(), "No problems");

    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(workspace().modified());
    press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_TRUE(QTest::qWaitFor([&] { return !context().builds.writing.busy(); }, 300000));
    waitForBuild();
    EXPECT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
    EXPECT_NE(context().builds.current()->lightmaps, nullptr);

    press(Qt::Key_P, Qt::AltModifier);
    settleLayout();
    ASSERT_NE(context().world, nullptr);
    ASSERT_NE(actorOf(ActorKind::Robot), nullptr);
    EXPECT_TRUE(hangar().contains(actorOf(ActorKind::Ship)->position));
    for (int step = 0; step < 60 && !cave().contains(actorOf(ActorKind::Ship)->position); ++step) {
        hold(Qt::Key_W, 0.1);
    }
    EXPECT_TRUE(cave().contains(actorOf(ActorKind::Ship)->position));
    click(viewport(), viewport()->rect().center());
    hold(Qt::Key_W, 0.4);
    screenshot("tutorial_flight");
    EXPECT_FALSE(logged("fired").empty());
    press(Qt::Key_Escape);
    EXPECT_FALSE(context().inGameView());

    REQUIRE_SHARED_FILES();
    // One at a time, since every engine saves its screenshots in the same folder.
    const ShellResult engine = runProgram({"flock", binDir(), sharedDir() / "tools/engine-shot",
                                           folder.path() / "first/levels/start.bsp", folder.path() / "shot.png"});
    EXPECT_EQ(engine.status, 0) << engine.output;
    EXPECT_NE(engine.output.find("onground 1"), std::string::npos) << engine.output;
}

using Reseal = LaptopTest;

TEST_F(Reseal, AHoleInE1m1IsFoundByItsTrailAndClosedByMouse) {
    REQUIRE_SHARED_FILES();
    context().builds.settings = {.vis = std::nullopt, .light = std::nullopt};
    open(sharedDir() / "data/maps/id-gpl/e1m1.map");
    ASSERT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
    const QString before = checkSummary();
    press(Qt::Key_F2, Qt::AltModifier | Qt::ShiftModifier);

    // The floor of the first room.
    context().view.setCamera(Camera::at({480, 130, 150}, 90, -60));
    clickIn(PaneKind::Perspective, {480, 200, 0});
    const Box hole = workspace().selectionBounds();
    ASSERT_EQ(hole.max.z, 0);
    press(Qt::Key_Delete);
    EXPECT_TRUE(checkSummary().startsWith("1 error")) << checkSummary().toStdString();

    clickNamed("check_badge");
    EXPECT_EQ(inDock<QTreeWidget>("check")->findItems("the level leaks", Qt::MatchContains).size(), 1);
    clickNamed("follow");
    for (int frame = 0; frame < 130; ++frame) {
        context().clock.advance(0.1);
    }
    const CompiledLevel& leaking = *context().builds.compiled();
    const Vec3 exit = pointAlongTrail(leaking.leakTrail, leakExitDistance(leaking).value());
    EXPECT_TRUE(hole.grown(48).contains(exit)) << formatVector(exit);
    EXPECT_TRUE(camera().sees({exit, exit}, context().view.size()));

    // The ledge beside the hole lends its depth to a brush drawn over it in the Top pane.
    QWidget* top = showPane(PaneKind::Top).widget;
    clickIn(PaneKind::Perspective, {576, exit.y, 8});
    ASSERT_EQ(workspace().selectionBounds().size().z, 16);
    clickTool("draw");
    for (const Vec3& corner : {hole.min, hole.max}) {
        ASSERT_TRUE(top->rect().contains(showPane(PaneKind::Top).project(corner).value().toPoint()));
    }
    dragIn(PaneKind::Top, hole.min - 16.0, hole.max + 16.0);
    EXPECT_EQ(checkSummary(), before);
    EXPECT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
}

} // namespace
} // namespace trichord::test
