#include "core/authoring/csg_order.h"
#include "core/authoring/organise.h"
#include "core/authoring/selecting.h"
#include "core/document/level_edits.h"
#include "core/model/brush_geometry.h"
#include "editor/plugins/outliner/outliner_model.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QAbstractItemModelTester>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QSignalSpy>
#include <QTest>
#include <QToolButton>
#include <QTreeView>

#include <random>

namespace trichord::test {
namespace {

class Organise : public EditorTest {
public:
    [[nodiscard]] const Level& level() const { return workspace().level(); }
    [[nodiscard]] QTreeView* tree() const { return inDock<QTreeView>("outliner"); }
    [[nodiscard]] QModelIndex row(const QString& text, int column = 0) const {
        const QAbstractItemModel* model = tree()->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchStartsWith | Qt::MatchRecursive)
            .value(0)
            .siblingAtColumn(column);
    }
    void push(const QString& name) const {
        auto* button = editor->window.findChild<QToolButton*>(name);
        click(button, button->rect().center());
    }
    void drag(QWidget* from, QPoint start, QWidget* to, QPoint end) const {
        QWindow* window = editor->window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, from->mapTo(&editor->window, start));
        QTest::mouseMove(window, from->mapTo(&editor->window, start + QPoint(20, 0)));
        QTest::mouseMove(window, to->mapTo(&editor->window, end));
        QTest::mouseRelease(window, Qt::LeftButton, {}, to->mapTo(&editor->window, end));
    }
    void dragRow(const QString& from, const QString& to, int below = 0) const {
        QApplication::processEvents();
        drag(tree()->viewport(), tree()->visualRect(row(from)).center(), tree()->viewport(),
             tree()->visualRect(row(to)).center() + QPoint(0, below));
    }
    void chooseOnRow(const QString& name, const QString& item) const {
        tree()->scrollTo(row(name));
        QContextMenuEvent event(QContextMenuEvent::Mouse, tree()->visualRect(row(name)).center(), {});
        QApplication::sendEvent(tree()->viewport(), &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        const QList<QAction*> actions = menu->actions();
        const auto found =
            std::ranges::find_if(actions, [&](QAction* each) { return each->iconText().startsWith(item); });
        ASSERT_NE(found, actions.end());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
        QApplication::processEvents();
    }
    void finishName(const QString& name) const {
        type(name);
        press(Qt::Key_Return);
        QApplication::processEvents();
    }
    EntityId addLayerNamed(const QString& name) const {
        push("outliner.new_layer");
        finishName(name);
        return context().editing.scope().currentLayer;
    }
    void openRoomWithCrate() {
        openRoom([](Level& room) { room.add(boxBrush(room.worldspawn(), {{0, 64, 0}, {32, 96, 32}}, "white")); });
        crate = hierarchyOf(level()).brushesOf(level().worldspawn()).back();
    }

    BrushId crate;
};

TEST_F(Organise, LayersAreMadeFilledReorderedOmittedAndRemoved) {
    openRoom();
    const EntityId ogre = entityOfClass("monster_ogre");
    const EntityId monsters = addLayerNamed("Monsters");
    const EntityId notes = addLayerNamed("Notes");
    EXPECT_EQ(level().entities.find(monsters)->get("_tb_name"), "Monsters");
    dragRow("monster_ogre", "Monsters");
    EXPECT_EQ(hierarchyOf(level()).containerOf(ogre), monsters);
    dragRow("Notes", "Monsters", -5);
    EXPECT_EQ(layersOf(level()), (std::vector{level().worldspawn(), notes, monsters}));
    EXPECT_LT(row("Notes").row(), row("Monsters").row());

    QTest::mouseDClick(editor->window.windowHandle(), Qt::LeftButton, {},
                       tree()->viewport()->mapTo(&editor->window, tree()->visualRect(row("Monsters")).center()));
    EXPECT_EQ(context().editing.scope().currentLayer, monsters);
    chooseOnRow("Monsters", "Omit from Export");
    EXPECT_EQ(row("Monsters", 1).data().toString(), "omitted");
    waitForBuild();
    EXPECT_EQ(context().builds.compiled()->entities.size(), 2U);
    chooseOnRow("Monsters", "Remove Layer");
    EXPECT_EQ(row("monster_ogre").parent(), row("Default Layer"));
}

TEST_F(Organise, ClipboardKeysWorkOnItsRowsAndStillTypeInItsSearch) {
    openRoom();
    const auto ogres = [&] { return selectByClass(level(), {}, "monster_ogre").entities.size(); };
    click(tree(), row("monster_ogre"));
    ASSERT_TRUE(tree()->hasFocus());
    press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_EQ(ogres(), 2U);
    press(Qt::Key_X, Qt::ControlModifier);
    EXPECT_EQ(ogres(), 1U);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(ogres(), 2U);

    auto* search = inDock<QLineEdit>("outliner");
    click(search, search->rect().center());
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_TRUE(search->text().contains("monster_ogre"));
    EXPECT_EQ(ogres(), 2U);
}

TEST_F(Organise, TheEyeHidesAndTheLockStopsSelecting) {
    openRoom();
    const EntityId ogre = entityOfClass("monster_ogre");
    click(tree(), row("monster_ogre"));
    click(tree(), row("monster_ogre", OutlinerModel::kEyeColumn));
    EXPECT_TRUE(workspace().selection().empty());
    EXPECT_TRUE(context().editing.scope().hides(level(), {ogre}));
    EXPECT_FALSE(workspace().modified());
    click(tree(), row("monster_ogre", OutlinerModel::kEyeColumn));
    EXPECT_FALSE(context().editing.scope().hides(level(), {ogre}));

    click(tree(), row("Default Layer", OutlinerModel::kLockColumn));
    EXPECT_EQ(level().entities.find(level().worldspawn())->get(kLayerLocked), "1");
    click(tree(), row("monster_ogre"));
    EXPECT_TRUE(workspace().selection().empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    click(tree(), row("monster_ogre"));
    EXPECT_TRUE(workspace().selection().entities.contains(ogre));
}

TEST_F(Organise, GroupsAreMadeRenamedLinkedUnlinkedAndDissolved) {
    openRoomWithCrate();
    click(tree(), row("Brush " + QString::number(crate.value)));
    click(tree(), row("monster_ogre"), Qt::ControlModifier);
    press(Qt::Key_G, Qt::ControlModifier);
    const EntityId group = *workspace().selection().entities.begin();
    press(Qt::Key_F2);
    finishName("Guard post");
    EXPECT_EQ(row("monster_ogre").parent().data().toString(), "Guard post");

    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    const EntityId twin = *workspace().selection().entities.begin();
    EXPECT_FALSE(workspace().selectionBounds().overlaps(selectionBounds(level(), {.entities = {group}})));
    const auto paint = [&](const char* texture) {
        must(workspace().document().edit(
            "Paint", [&](Project& draft) { return setFaceTexture(draft.level, crate, 0, texture); }));
        return level().brushes.find(hierarchyOf(level()).brushesOf(twin).at(0))->faces[0].texture;
    };
    EXPECT_EQ(paint("red"), "red");
    chooseOnRow("Guard post", "Unlink");
    EXPECT_EQ(paint("green"), "red");
    press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(level().entities.find(twin), nullptr);
    EXPECT_EQ(workspace().selection().brushes.size(), 1U);
}

TEST_F(Organise, DraggingInTheOrderViewChangesWhatIsSolid) {
    openRoom([](Level& level) {
        must(addBrushes(level, {boxBrush({}, {{0, 100, 16}, {32, 132, 64}}, "white")}, CsgOperation::Subtract));
        must(addBrushes(level, {boxBrush({}, {{-16, 84, 0}, {48, 148, 64}}, "white")}, CsgOperation::Add));
    });
    const auto isSolid = [&] {
        waitForBuild();
        return context().builds.compiled()->leafAt({16, 116, 32}).contents == Contents::Solid;
    };
    EXPECT_TRUE(isSolid());
    push("outliner.order");
    EXPECT_EQ(row("Plain brushes").row(), 0);
    dragRow("Subtract 32", "Add 64", 5);
    EXPECT_EQ(row("Subtract 32").row(), 2);
    EXPECT_FALSE(isSolid());
    dragRow("Subtract 32", "Plain brushes", -5);
    EXPECT_EQ(row("Subtract 32").row(), 0);
    EXPECT_TRUE(isSolid());
}

QStringList rowsOf(const QAbstractItemModel& model, const QModelIndex& parent = {}) {
    QStringList rows;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex index = model.index(row, 0, parent);
        rows << index.data().toString() + '(' + rowsOf(model, index).join(' ') + ')';
    }
    return rows;
}

TEST(OutlinerRows, FollowingEditsGivesTheRowsOfAFreshList) {
    for (const auto& [view, search] : {std::pair(OutlinerView::Layers, ""), std::pair(OutlinerView::Layers, "red"),
                                       std::pair(OutlinerView::CsgOrder, "")}) {
        std::mt19937 random(7);
        const EditScope scope;
        Level level;
        level.add(Entity{{{"classname", "worldspawn"}}});
        OutlinerModel followed(scope, nullptr);
        followed.show(level, view, search);
        const QAbstractItemModelTester tester(&followed, QAbstractItemModelTester::FailureReportingMode::Fatal);
        int resets = 0;
        for (int step = 0; step < 120; ++step) {
            const auto id = static_cast<std::uint32_t>(1 + random() % level.lastId);
            Selection some{{EntityId{id}}, {BrushId{id}}};
            some.prune(level);
            Level draft = level;
            const Brush brush = boxBrush({}, {Vec3(0), Vec3(1 + step)}, random() % 2 == 0 ? "red" : "green");
            const std::array<std::function<bool()>, 8> edits = {
                [&] { return addBrushes(draft, {brush}, CsgOperation::Add).has_value(); },
                [&] { return addBrushes(draft, {brush}, CsgOperation::Subtract).has_value(); },
                [&] { return addEntity(draft, "light", Vec3(0)).has_value(); },
                [&] { return deleteSelection(draft, some).has_value(); },
                [&] { return groupSelection(draft, some, "Group").has_value(); },
                [&] { return moveToContainer(draft, some, {}).has_value(); },
                [&] { return reorderSelection(draft, some, Reorder::First).has_value(); },
                [&] { return setFaceTexture(draft, BrushId{id}, 0, "red").has_value(); }};
            level = edits[random() % edits.size()]() ? draft : level;
            if (!followed.follow(level)) {
                followed.show(level, view, search);
                ++resets;
            }
            OutlinerModel fresh(scope, nullptr);
            fresh.show(level, view, search);
            ASSERT_EQ(rowsOf(followed).join(' '), rowsOf(fresh).join(' ')) << "step " << step;
        }
        EXPECT_LT(resets, 40);
    }
}

TEST_F(Organise, MovingAndDeletingABrushDoNotRebuildTheList) {
    openRoomWithCrate();
    click(tree(), row("Brush " + QString::number(crate.value)));
    const QSignalSpy resets(tree()->model(), &QAbstractItemModel::modelReset);
    must(workspace().document().edit("Move", [&](Project& draft) {
        return moveSelection(draft.level, {.brushes = {crate}}, {16, 0, 0});
    }));
    press(Qt::Key_Delete);
    EXPECT_FALSE(row("Brush " + QString::number(crate.value)).isValid());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(row("Brush " + QString::number(crate.value)).isValid());
    EXPECT_EQ(resets.count(), 0);
}

TEST_F(Organise, APrefabIsSavedAndPlacedByDraggingAndByDoubleClick) {
    openRoomWithCrate();
    click(tree(), row("Brush " + QString::number(crate.value)));
    withDialog([&] { press(Qt::Key_P, Qt::ControlModifier | Qt::AltModifier); },
               [](QDialog& dialog) {
                   QTest::keyClicks(dialog.findChild<QLineEdit*>(), "crate");
                   QTest::keyClick(&dialog, Qt::Key_Return);
               });
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "prefabs/crate.map"));
    auto* list = inDock<QListView>("prefabs");
    ASSERT_EQ(list->model()->rowCount(), 1);
    QApplication::processEvents();
    const QPoint item = list->visualRect(list->model()->index(0, 0)).center();
    drag(list->viewport(), item, viewport(), onScreen({-128, -128, 0}));
    EXPECT_EQ(workspace().selectionBounds(), (Box{{-144, -144, 0}, {-112, -112, 32}}));
    EXPECT_TRUE(row("crate").isValid());

    context().view.setCamera(Camera::at({0, 256, 128}, 0, 0));
    QTest::mouseDClick(editor->window.windowHandle(), Qt::LeftButton, {},
                       list->viewport()->mapTo(&editor->window, item));
    EXPECT_EQ(workspace().selectionBounds(), (Box{{480, 240, 112}, {512, 272, 144}}));
    EXPECT_EQ(workspace().document().history().size(), 2U);
}

} // namespace
} // namespace trichord::test
