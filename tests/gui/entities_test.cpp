#include "core/authoring/objects.h"
#include "tests/gui/browser_test.h"
#include "tests/support/quake_files.h"

#include <QAction>
#include <QApplication>
#include <QColorDialog>
#include <QTest>
#include <QTreeView>
#include <QWindow>

namespace trichord::test {
namespace {

constexpr const char* kZooFgd = R"(
@PointClass size(-30 -40 -10, 30 40 50) color(0 0 255) model({ "path": "progs/box.mdl", "skin": coat }) = beast : "A tame animal" [
    coat(choices) : "Coat" : 0 = [ 0 : "Summer" 1 : "Winter" ]
    spawnflags(flags) = [ 1 : "Asleep" : 0  4 : "Hungry" : 1 ]
    target(target_destination) : "Its keeper"
    angle(float) : "Facing"
]
@SolidClass = func_cage : "Bars" [ spawnflags(flags) = [ 2 : "Locked" : 1 ] ]
)";

bool isPureBlue(QColor colour) {
    return colour.blue() > 80 && colour.red() + colour.green() < 30;
}

class Entities : public BrowserTest {
public:
    void openWithBrowser(const std::vector<std::vector<Property>>& more = {}) {
        openRoom([&](Level& level) {
            for (const std::vector<Property>& keys : more) {
                level.add(Entity{keys});
            }
        });
        press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QApplication::processEvents();
    }
    void addZoo() {
        chooseFile([&] { clickNamed("entities.add_fgd"); }, folder.write("zoo.fgd", kZooFgd));
    }
    [[nodiscard]] const Entity& selected() const {
        return *workspace().level().entities.find(*workspace().selection().entities.begin());
    }
    [[nodiscard]] std::vector<std::string> selectedValues(std::string_view key) const {
        std::vector<std::string> values;
        for (const EntityId id : workspace().selection().entities) {
            values.emplace_back(workspace().level().entities.find(id)->get(key));
        }
        return values;
    }
    void clickBoth(const Vec3& first, const Vec3& second) const {
        click(viewport(), onScreen(first));
        click(viewport(), onScreen(second), Qt::ControlModifier);
    }
    void doubleClickTile(const QString& name) const {
        QListView* list = listOf("entities");
        QApplication::processEvents();
        list->scrollTo(tile("entities", name));
        QTest::mouseDClick(editor->window.windowHandle(), Qt::LeftButton, {},
                           list->viewport()->mapTo(&editor->window, list->visualRect(tile("entities", name)).center()));
    }
    void clickDetail(const QString& path, int column) const {
        click(inDock<QTreeView>("details"), detail(path).siblingAtColumn(column));
    }
    /// Opens the value's list, and steps to the next choice.
    void chooseNext(const QString& path) const {
        clickDetail(path, 1);
        press(Qt::Key_Down);
        QApplication::processEvents();
    }
    [[nodiscard]] int pixelsNear(const Vec3& point, const std::function<bool(QColor)>& matches) const {
        return countPixels(picture().copy(QRect(onScreen(point) - QPoint(4, 4), QSize(9, 9))), matches);
    }
};

using Texts = std::vector<std::string>;

TEST_F(Entities, TrenchBroomsTwoFilesLoadWholeFromTheBrowser) {
    REQUIRE_SHARED_FILES();
    openWithBrowser();
    for (const char* name : {"Quake.fgd", "Quoth2.fgd"}) {
        chooseFile([&] { clickNamed("entities.add_fgd"); }, sharedDir() / "data/maps/trenchbroom" / name);
    }
    EXPECT_EQ(std::ranges::count(context().log.entries(), "Entities", &LogEntry::source), 0);
    EXPECT_TRUE(tiles("entities").contains("monster_shambler"));
    EXPECT_TRUE(tiles("entities").contains("monster_gug"));
    search("entities", "doggie");
    EXPECT_TRUE(tiles("entities").contains("monster_dog"));
    click(viewport(), onScreen({128, 0, 24}));
    EXPECT_TRUE(detail("spawnflags/Ambush").isValid());
    undo();
    undo();
    EXPECT_EQ(context().game.definitions().find("monster_dog"), nullptr);
}

TEST_F(Entities, ADragLandsOnTheSurfaceAndTheClassGivesSizeColourAndFlags) {
    openWithBrowser();
    addZoo();
    search("entities", "tame");
    dragTile("entities", "beast", onScreen({-64, 128, 0}));
    EXPECT_EQ(selected().get("origin"), "-64 128 10");
    EXPECT_EQ(selected().get("spawnflags"), "4");
    dragTile("entities", "beast", onScreen({512, -256, 128}));
    EXPECT_EQ(selected().get("origin"), "482 -256 128");
    workspace().select({});
    const Vec3 nearItsCorner(-94, 160, 52);
    EXPECT_TRUE(isPureBlue(colourAt(nearItsCorner)));
    click(viewport(), onScreen({-64, 128, 10}));
    EXPECT_EQ(selectedValues("origin"), Texts{"-64 128 10"});
}

TEST_F(Entities, RowsArePlacedByADoubleClickAndChangedInDetails) {
    openWithBrowser();
    for (const auto& [classname, table] : {std::pair("pickup", "pickups"), {"ship", "ships"}, {"robot", "robots"}}) {
        const auto& rows = workspace().tables().table(table)->rows();
        search("entities", QString("row of ") + table);
        context().view.setCamera(
            Camera::at({0, 0, 128}, 90 * static_cast<double>(workspace().document().history().size()), 0));
        doubleClickTile(toQString(rows[0]->name));
        ASSERT_EQ(selectedValues("classname"), Texts{classname});
        EXPECT_EQ(selected().get(classname), rows[0]->name);
        EXPECT_GT(glm::length(selected().vector("origin").value()), 480);
        chooseNext(classname);
        EXPECT_EQ(selected().get(classname), rows[1]->name);
    }
}

TEST_F(Entities, SelectedBrushesBecomeAnEntityOfAClass) {
    openWithBrowser();
    addZoo();
    search("entities", "cage");
    doubleClickTile("func_cage");
    EXPECT_TRUE(note("entities").contains("select some first"));
    click(viewport(), onScreen({512, 300, 128}));
    doubleClickTile("func_cage");
    EXPECT_EQ(selectedValues("spawnflags"), Texts{"2"});
    EXPECT_EQ(hierarchyOf(workspace().level()).brushCount(entityOfClass("func_cage")), 1U);
}

TEST_F(Entities, DetailsEditsManyAtOnce) {
    openWithBrowser({{{"classname", "beast"}, {"origin", "0 150 40"}, {"spawnflags", "257"}, {"_color", "255 0 0"}},
                     {{"classname", "beast"}, {"origin", "0 -150 40"}, {"coat", "1"}},
                     {{"classname", "light"}, {"origin", "400 0 200"}, {"targetname", "keeper"}}});
    addZoo();
    clickBoth({0, 150, 40}, {0, -150, 40});
    EXPECT_EQ(detail("coat").data().toString(), "Multiple values");
    EXPECT_EQ(detail("spawnflags/Asleep").siblingAtColumn(0).data(Qt::CheckStateRole), Qt::PartiallyChecked);
    clickDetail("spawnflags/Hungry", 0);
    EXPECT_EQ(selectedValues("spawnflags"), (Texts{"261", "4"}));
    clickDetail("spawnflags/Asleep", 0);
    clickDetail("spawnflags/Asleep", 0);
    EXPECT_EQ(selectedValues("spawnflags"), (Texts{"260", "4"}));

    editDetail("coat", "0");
    EXPECT_EQ(detail("coat").data().toString(), "0: Summer");
    chooseNext("coat");
    EXPECT_EQ(selectedValues("coat"), (Texts{"1", "1"}));
    editDetail("target", "kee");
    EXPECT_EQ(selectedValues("target"), (Texts{"keeper", "keeper"}));
    editDetail("angle", "north");
    EXPECT_TRUE(note("details").startsWith("Not changed"));
    withDialog([&] { clickDetail("_color", 3); },
               [](QDialog& dialog) {
                   static_cast<QColorDialog&>(dialog).setCurrentColor({10, 20, 30});
                   dialog.accept();
               });
    EXPECT_EQ(selectedValues("_color"), (Texts{"10 20 30", "10 20 30"}));
    clickDetail("_color", 2);
    EXPECT_EQ(selectedValues("_color"), (Texts{"", ""}));
    clickDetail("Add a key…", 0);
    type("note");
    press(Qt::Key_Return);
    QApplication::processEvents();
    editDetail("note", "fed");
    EXPECT_EQ(selectedValues("note"), (Texts{"fed", "fed"}));
    undo();
    EXPECT_EQ(selectedValues("note"), (Texts{"", ""}));
}

TEST_F(Entities, OneCommandLinksInTheOrderOfSelectionAndABrokenLinkIsMarked) {
    const Vec3 left(0, 200, 120);
    const Vec3 right(0, -200, 120);
    openWithBrowser({{{"classname", "path_corner"}, {"origin", formatVector(left)}},
                     {{"classname", "path_corner"}, {"origin", formatVector(right)}}});
    const auto isLink = [](QColor colour) { return colour.blue() > colour.red() + 50; };
    const auto isCross = [](QColor colour) { return colour.red() > 200 && colour.green() < 80; };
    EXPECT_EQ(pixelsNear({0, 90, 120}, isLink), 0);
    clickBoth(right, left);
    press(Qt::Key_K, Qt::ControlModifier);
    EXPECT_EQ(selectedValues("targetname"), (Texts{"corner1", ""}));
    EXPECT_EQ(selectedValues("target"), (Texts{"", "corner1"}));
    EXPECT_GT(pixelsNear({0, 90, 120}, isLink), 0);
    workspace().select({});
    EXPECT_EQ(pixelsNear(right + Vec3(0, 0, 32), isCross), 0);
    click(viewport(), onScreen(left));
    press(Qt::Key_Delete);
    EXPECT_GT(pixelsNear(right + Vec3(0, 0, 32), isCross), 0);
    click(viewport(), onScreen(right));
    EXPECT_TRUE(detail("target").data(Qt::ToolTipRole).toString().contains("No entity is named corner1"));
}

TEST_F(Entities, RadiiConesAndArrowsAreDrawn) {
    openWithBrowser({{{"classname", "ambient"}, {"origin", "0 0 150"}, {"radius", "60"}, {"angle", "90"}}});
    const auto isRange = [](QColor colour) {
        return colour.red() > 150 && colour.green() > 130 && colour.red() > colour.blue() + 30;
    };
    EXPECT_GT(pixelsNear({0, 22, 150}, [](QColor colour) { return colour.lightness() > 215; }), 0);
    const Vec3 onSphere(0, -42.4, 192.4);
    EXPECT_EQ(pixelsNear(onSphere, isRange), 0);
    click(viewport(), onScreen({0, 0, 150}));
    EXPECT_GT(pixelsNear(onSphere, isRange), 0);

    const RowAddress robot{"robots", 0};
    ASSERT_TRUE(workspace().setCell(robot, "max_velocity", 10) && workspace().setCell(robot, "size", 5) &&
                workspace().setCell(robot, "fov", 0.6));
    // Eight of its sizes along the cone's edge.
    const Vec3 onRim = Vec3(128, 0, 24) + 160.0 * Vec3(0.6, 0.8 * 0.6, 0.8 * 0.8);
    workspace().select({});
    EXPECT_EQ(pixelsNear(onRim, isRange), 0);
    click(viewport(), onScreen({128, 0, 24}));
    EXPECT_GT(pixelsNear(onRim, isRange), 0);
}

TEST_F(Entities, AGamesModelTakesTheBoxsPlaceOnceItsFolderIsKnown) {
    openWithBrowser({{{"classname", "beast"}, {"origin", "-200 0 10"}, {"angle", "90"}}});
    addZoo();
    const auto isMagenta = [](QColor colour) { return std::min(colour.red(), colour.blue()) > colour.green() + 60; };
    const auto isCyan = [](QColor colour) { return std::min(colour.green(), colour.blue()) > colour.red() + 60; };
    const auto waitForModels = [&] {
        static_cast<void>(picture());
        ASSERT_TRUE(QTest::qWaitFor([&] { return !context().models.busy(); }, 120000));
    };
    EXPECT_GT(countPixels(picture(), isPureBlue), 100);
    TempDir game;
    game.write("id1/pak0.pak", pakOf({{"progs/box.mdl", boxMdl()}, {"gfx/palette.lmp", boxMdlPalette()}}));
    chooseFile([&] { clickNamed("entities.add_game"); }, game.path());
    waitForModels();
    EXPECT_EQ(countPixels(picture(), isPureBlue), 0);
    EXPECT_TRUE(isMagenta(colourAt({-220, 40, 25})));
    EXPECT_FALSE(isMagenta(colourAt({-220, -25, 25})));
    click(viewport(), onScreen({-200, 0, 10}));
    chooseNext("coat");
    workspace().select({});
    waitForModels();
    EXPECT_TRUE(isCyan(colourAt({-220, 40, 25})));
}

} // namespace
} // namespace trichord::test
