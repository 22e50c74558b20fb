#include "core/model/brush_geometry.h"
#include "editor/render/wire_buffer.h"
#include "tests/gui/editor_test.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QOpenGLWidget>
#include <QTest>
#include <QTreeWidget>

namespace trichord::test {
namespace {

const Box kCrate{{-128, 64, 0}, {0, 128, 48}};
const Vec3 kOnCrate(-128, 96, 24);

class Panes : public EditorTest {
public:
    void SetUp() override {
        start();
        openRoom([](Level& level) { level.add(boxBrush(level.worldspawn(), kCrate, "green")); });
        clickIn(PaneKind::Perspective, kOnCrate);
        ASSERT_EQ(selected(), kCrate);
    }

    [[nodiscard]] Box selected() const { return workspace().selectionBounds(); }
    static Box crateAt(const Vec3& offset) { return {kCrate.min + offset, kCrate.max + offset}; }
    [[nodiscard]] QImage pictureOf(PaneKind kind) const {
        return static_cast<QOpenGLWidget*>(showPane(kind).widget.data())->grabFramebuffer();
    }
    [[nodiscard]] double gizmoLength() const { return 80 * showPane(PaneKind::Top).pixelAt({}); }
    void useTrenchBroom() const { context().editing.setOptions({.keymap = Keymap::TrenchBroom}); }
    static void roll(const Pane& pane, const Vec3& at, Qt::KeyboardModifiers modifiers) {
        QWheelEvent wheel(pane.project(at).value(), {}, {}, {0, 120}, Qt::NoButton, modifiers, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(pane.widget, &wheel);
    }
};

TEST_F(Panes, ADragMovesOnTheGridCopiesWithAltAndEscapeCancels) {
    const Vec3 from = kCrate.centre();
    dragIn(PaneKind::Top, from, from + Vec3(66, -30, 0));
    EXPECT_EQ(selected(), crateAt({64, -32, 0}));
    workspace().document().undo();
    dragIn(PaneKind::Side, from, from + Vec3(0, 0, 64), {}, [&] {
        EXPECT_EQ(selected(), crateAt({0, 0, 64}));
        press(Qt::Key_Escape);
    });
    EXPECT_EQ(selected(), kCrate);
    EXPECT_FALSE(workspace().modified());
    dragIn(PaneKind::Front, from, from + Vec3(0, 128, 0), Qt::AltModifier);
    EXPECT_EQ(selected(), crateAt({0, 128, 0}));
    EXPECT_EQ(workspace().level().brushes.size(), 8U);
}

TEST_F(Panes, GizmosMoveTurnAndStretchExactly) {
    const Vec3 centre = kCrate.centre();
    const Vec3 tip = centre + Vec3(gizmoLength(), 0, 0);
    press(Qt::Key_W);
    dragIn(PaneKind::Top, centre + Vec3(gizmoLength(), 0, 0), centre + Vec3(gizmoLength() + 64, 50, 0));
    EXPECT_EQ(selected(), crateAt({64, 0, 0}));
    workspace().document().undo();
    press(Qt::Key_E);
    dragIn(PaneKind::Top, tip, centre + Vec3(8, gizmoLength(), 0));
    EXPECT_EQ(selected(), (Box{{-96, 32, 0}, {-32, 160, 48}}));
    workspace().document().undo();
    press(Qt::Key_Space);
    dragIn(PaneKind::Top, tip, tip + Vec3(48, 0, 0));
    EXPECT_EQ(selected(), (Box{kCrate.min, {48, 128, 48}}));
    workspace().document().undo();

    press(Qt::Key_W);
    auto* field = editor->window.findChild<QDoubleSpinBox*>("transform.z");
    field->setFocus();
    field->selectAll();
    type("5");
    press(Qt::Key_Return);
    EXPECT_EQ(selected(), crateAt({0, 0, 5}));
}

TEST_F(Panes, MarqueeFacesDrillAndTexture) {
    press(Qt::Key_Escape);
    dragIn(PaneKind::Top, {-200, 200, 0}, {60, 30, 0});
    EXPECT_EQ(selected(), kCrate);
    roll(showPane(PaneKind::Top), kCrate.centre(), Qt::ControlModifier);
    EXPECT_EQ(selected().max.z, 0);
    clickIn(PaneKind::Perspective, kOnCrate, Qt::ShiftModifier);
    EXPECT_EQ(workspace().selection().faces.size(), 1U);
    press(Qt::Key_T, Qt::ShiftModifier);
    EXPECT_EQ(workspace().selection().faces.size(), 12U);
}

TEST_F(Panes, WhatIsHiddenIsNotDrawnAndWhatIsLockedIsNotPicked) {
    press(Qt::Key_L);
    clickIn(PaneKind::Perspective, kOnCrate);
    EXPECT_NE(selected(), kCrate);
    press(Qt::Key_L, Qt::ShiftModifier);
    press(Qt::Key_Escape);
    const QImage top = pictureOf(PaneKind::Top);
    EXPECT_TRUE(isGreen(colourAt(kOnCrate)));
    clickIn(PaneKind::Perspective, kOnCrate);
    press(Qt::Key_H);
    EXPECT_FALSE(isGreen(colourAt(kOnCrate)));
    EXPECT_GT(differingPixels(pictureOf(PaneKind::Top), top), 30);
    press(Qt::Key_H, Qt::ControlModifier);
    EXPECT_EQ(differingPixels(pictureOf(PaneKind::Top), top), 0);
}

TEST_F(Panes, CopiesAsMapTextAndDropsToTheFloor) {
    press(Qt::Key_PageUp);
    press(Qt::Key_X, Qt::ControlModifier);
    EXPECT_TRUE(QApplication::clipboard()->text().contains("green"));
    EXPECT_EQ(workspace().level().brushes.size(), 6U);
    press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
    EXPECT_EQ(selected(), crateAt({0, 0, 16}));
    press(Qt::Key_End);
    EXPECT_EQ(selected(), kCrate);
}

TEST_F(Panes, TrenchBroomDragsInPerspectiveAndFliesWithoutAButton) {
    useTrenchBroom();
    press(Qt::Key_6);
    dragIn(PaneKind::Perspective, kOnCrate, kOnCrate + Vec3(0, -60, 0));
    EXPECT_EQ(selected(), crateAt({0, -64, 0}));
    dragIn(PaneKind::Perspective, kOnCrate - Vec3(0, 64, 0), kOnCrate + Vec3(0, -64, 64), Qt::AltModifier);
    EXPECT_EQ(selected(), crateAt({0, -64, 64}));
    const Vec3 before = camera().position;
    hold(Qt::Key_Q, 0.1);
    EXPECT_EQ(camera().position, before + Vec3(0, 0, 50));
}

TEST_F(Panes, KeysWorkInARussianLayoutAndBookmarksReturn) {
    QKeyEvent inPlaceOfE(QEvent::KeyPress, 0x423, {}, 26, 0, 0);
    QApplication::sendEvent(viewport(), &inPlaceOfE);
    EXPECT_EQ(context().mode()->id, "rotate");
    const Vec3 before = camera().position;
    press(Qt::Key_3, Qt::ControlModifier);
    press(Qt::Key_F);
    EXPECT_NE(camera().position, before);
    press(Qt::Key_3);
    EXPECT_EQ(camera().position, before);
}

TEST_F(Panes, KeysAreReboundWithConflictsShownAndThePaletteRunsCommands) {
    withDialog([&] { action("edit.shortcuts")->trigger(); },
               [](QDialog& dialog) {
                   auto* list = dialog.findChild<QTreeWidget*>();
                   for (const int keymap : {1, 0}) {
                       dialog.findChild<QComboBox*>()->setCurrentIndex(keymap);
                       for (int row = 0; row < list->topLevelItemCount(); ++row) {
                           EXPECT_EQ(list->topLevelItem(row)->text(2), "")
                               << list->topLevelItem(row)->text(0).toStdString();
                       }
                   }
                   QTest::keyClicks(dialog.findChild<QLineEdit*>("search"), "coarser grid");
                   QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_H);
                   EXPECT_EQ(list->currentItem()->text(2), "Select › Hide");
                   QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_F9);
                   dialog.accept();
               });
    press(Qt::Key_F9);
    EXPECT_EQ(context().editing.grid(), 32);
    withDialog([&] { press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier); },
               [](QDialog& dialog) {
                   QTest::keyClicks(dialog.findChild<QLineEdit*>("search"), "grid of 256");
                   QTest::keyClick(dialog.findChild<QLineEdit*>("search"), Qt::Key_Return);
               });
    EXPECT_EQ(context().editing.grid(), 256);
}

TEST_F(Panes, APaneIsMaximisedAndTheLayoutIsRemembered) {
    clickIn(PaneKind::Front, kCrate.centre());
    press(Qt::Key_F11);
    EXPECT_FALSE(viewport()->isVisible());
    press(Qt::Key_F11);
    EXPECT_TRUE(viewport()->isVisible());
    editor.reset();
    editor = std::make_unique<Editor>();
    EXPECT_FALSE(context().view.panes[3].widget->isHidden());
}

TEST_F(Panes, DrawCallsAndRewrittenLinesDoNotGrowWithBrushes) {
    context().view.setOptions({.culling = false, .brushEdges = true});
    const auto calls = [&] { return picture().isNull() ? 0 : context().view.drawCalls; };
    // Three textures, and the edges.
    EXPECT_EQ(calls(), 4U);
    ASSERT_TRUE(workspace().document().edit("Fill", [](Project& draft) -> Result<> {
        for (int step = 0; step < 40; ++step) {
            const Vec3 corner(200, step * 16 - 320, 0);
            draft.level.add(boxBrush(draft.level.worldspawn(), {corner, corner + 8.0}, "red"));
        }
        return {};
    }));
    waitForBuild();
    EXPECT_EQ(calls(), 4U);

    WireBuffer wires;
    wires.update(context().editing.index(), {});
    const std::size_t before = wires.journal().size();
    press(Qt::Key_PageUp);
    wires.update(context().editing.index(), {});
    ASSERT_EQ(wires.journal().size(), before + 1);
    EXPECT_EQ(wires.journal().back().count, 24U);
}

} // namespace
} // namespace trichord::test
