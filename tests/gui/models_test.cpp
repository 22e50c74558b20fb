#include "core/model/robot_row.h"
#include "editor/render/model_batches.h"
#include "tests/gui/editor_test.h"
#include "tests/importers/models/model_samples.h"
#include "tests/support/results.h"

#include <QColorDialog>
#include <QLineEdit>
#include <QListView>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

namespace trichord::test {
namespace {

bool isBlueish(QColor colour) {
    return colour.blue() > 100 && colour.red() < 30 && colour.green() < 30;
}

bool isYellowish(QColor colour) {
    return colour.red() > 100 && colour.green() > 100 && colour.blue() < 30;
}

class Models : public EditorTest {
public:
    /// The room, with a prop that faces the start.
    void openRoomWithProp(const std::string& model) {
        openRoom([&](Level& level) {
            level.add(Entity{{{"classname", "prop"}, {"origin", "-200 0 100"}, {"model", model}, {"size", "60"}}});
        });
        waitForModels();
    }

    void waitForModels() const {
        static_cast<void>(picture());
        ASSERT_TRUE(QTest::qWaitFor([this] { return !context().models.busy(); }, 300000));
    }

    /// Yellow above and blue below.
    static std::filesystem::path writeBoat(TempDir& in) {
        in.write("boat.mtl", twoSquaresMtl("HULL.TGA"));
        in.write("hull.tga", tgaPixel(255, 255, 0));
        return in.write("boat.obj", twoSquaresObj("boat.mtl"));
    }

    void setPropKey(const char* key, const std::string& value) const {
        must(workspace().editEntity(entityOfClass("prop"), "Set", [&](Entity& prop) -> Result<> {
            prop.set(key, value);
            return {};
        }));
    }

    void clickButton(const char* name) const {
        auto* button = editor->window.findChild<QToolButton*>(name);
        click(button, button->rect().center());
    }

    static constexpr Vec3 kUpperHalf{-200, 0, 120};
    static constexpr Vec3 kLowerHalf{-200, 0, 80};
};

TEST_F(Models, APropShowsItsTextureItsMaterialAndItsPaint) {
    writeBoat(folder);
    openRoomWithProp("boat.obj");
    EXPECT_PRED1(isYellowish, colourAt(kUpperHalf));
    EXPECT_PRED1(isBlueish, colourAt(kLowerHalf));
    setPropKey("parts", "keel=0 1 0");
    EXPECT_PRED1(isYellowish, colourAt(kUpperHalf));
    EXPECT_PRED1(isGreen, colourAt(kLowerHalf));
    click(viewport(), onScreen(kUpperHalf));
    EXPECT_TRUE(workspace().selection().entities.contains(entityOfClass("prop")));
}

TEST_F(Models, AMissingModelIsLoggedAndStoodInForUntilItAppears) {
    openRoomWithProp("boat.obj");
    ASSERT_TRUE(QTest::qWaitFor([this] { return logged("boat.obj: there is no such model file").size() == 1; }, 60000));
    setPropKey("color", "0 0 1");
    EXPECT_GT(countPixels(picture(), isBlueish), 1000);
    writeBoat(folder);
    context().models.refresh();
    waitForModels();
    EXPECT_PRED1(isYellowish, colourAt(kUpperHalf));
    EXPECT_TRUE(QTest::qWaitFor([this] { return logged("boat.obj").empty(); }, 60000));
}

TEST_F(Models, EverySharedModelIsDrawnWithinItsSphere) {
    REQUIRE_SHARED_FILES();
    openRoom();
    const QImage empty = picture();
    ModelInstance instance{.pose = {{-200, 0, 100}, Orientation::fromAngles(60, 20)}, .radius = 60, .opacity = 1};
    const Registration overlay =
        context().overlays.add({.id = "test", .draw = [&](Scene& scene) { scene.models.push_back(instance); }});
    const QRect sphere(onScreen({-200, 68, 168}), onScreen({-200, -68, 32}));
    QImage last = picture();
    for (const ListedModel& listed : listedModels()) {
        instance.use = std::make_shared<ModelUse>(ModelUse{listed.file.string()});
        waitForModels();
        const QImage drawn = picture();
        ASSERT_TRUE(context().models.asset(instance.use->file)) << listed.file;
        EXPECT_GT(differingPixels(drawn, empty), 500) << listed.file;
        EXPECT_GT(differingPixels(drawn, std::exchange(last, drawn)), 500) << listed.file;
        EXPECT_EQ(differingPixels(drawn, empty), differingPixels(drawn.copy(sphere), empty.copy(sphere)))
            << listed.file;
    }
}

TEST_F(Models, ALauncherInTheCockpitIsSeenThroughAWallAndMovesWithRecoil) {
    openRoom();
    context().view.setCamera(Camera::at({505, 0, 100}, 0, 0));
    double kick = 0;
    const Registration overlay = context().overlays.add(
        {.id = "test", .draw = [&](Scene& scene) {
             scene.models.push_back(launcherInCockpit({camera().position}, nullptr, {0, 0, 1}, kick));
         }});
    const QImage atRest = picture();
    const QRect lowerRight(atRest.rect().center(), atRest.rect().bottomRight());
    EXPECT_GT(countPixels(atRest, isBlueish), 500);
    EXPECT_EQ(countPixels(atRest, isBlueish), countPixels(atRest.copy(lowerRight), isBlueish));
    kick = 1;
    EXPECT_GT(differingPixels(picture(), atRest), 500);
}

TEST_F(Models, TheBrowserImportsSearchesAssignsPaintsAndPlaces) {
    openRoom();
    context().showDock("content");
    TempDir elsewhere;
    chooseFile([this] { clickButton("content.import"); }, writeBoat(elsewhere));
    auto* list = editor->window.findChild<QListView*>("content.list");
    ASSERT_TRUE(QTest::qWaitFor([&] { return list->currentIndex().data() == "boat.obj"; }, 60000));
    waitForModels();
    auto* facts = inDock<QTreeWidget>("content");
    EXPECT_EQ(facts->findItems("Triangles", Qt::MatchExactly).at(0)->text(1), "4");
    EXPECT_EQ(facts->findItems("Max", Qt::MatchExactly).at(0)->text(1), "0 1 1");
    EXPECT_GT(
        countPixels(list->currentIndex().data(Qt::DecorationRole).value<QIcon>().pixmap(48).toImage(), isYellowish),
        50);

    workspace().selectRow({"robots", 0});
    click(inDock<QLineEdit>("content"), {60, 8});
    type("BOAT");
    ASSERT_EQ(list->model()->rowCount(), 1);
    click(list, list->model()->index(0, 0));
    clickButton("content.assign");
    const auto model = [this] {
        return static_cast<const RobotRow&>(*workspace().tables().table("robots")->rows()[0]).model;
    };
    EXPECT_EQ(model().file, "models/boat/boat.obj");
    // The room's monster is the first robot.
    context().view.setCamera(Camera::at({40, 0, 24}, 0, 0));
    EXPECT_PRED1(isBlueish, colourAt({128, 0, 17}));

    withDialog([&] { Q_EMIT facts->itemDoubleClicked(facts->findItems("Keel", Qt::MatchExactly).at(0), 0); },
               [](QDialog& dialog) {
                   dynamic_cast<QColorDialog&>(dialog).setCurrentColor(Qt::green);
                   dialog.accept();
               });
    EXPECT_PRED1(isGreen, colourAt({128, 0, 17}));
    workspace().document().undo();
    EXPECT_TRUE(model().parts.empty());

    clickButton("content.place");
    EXPECT_EQ(workspace().level().entities.find(entityOfClass("prop"))->get("model"), "models/boat/boat.obj");
}

TEST(ModelBatching, ACrowdCostsABatchForEachRowAndTwoTrianglesForEachSpeck) {
    const auto robot = std::make_shared<ModelUse>(ModelUse{"builtin:hulk"});
    std::vector<ModelInstance> crowd(200, {.use = robot, .pose = {{500, 0, 0}}, .radius = 20});
    crowd.insert(crowd.end(), 1000, {.fallback = "builtin:rocket", .pose = {{200, 0, 0}}, .radius = 2});
    crowd.insert(crowd.end(), 700, {.fallback = "builtin:rocket", .pose = {{5000, 0, 0}}, .radius = 2});
    crowd.insert(crowd.end(), 300, {.fallback = "builtin:rocket", .pose = {{-200, 0, 0}}, .radius = 2});
    const ModelBatches batched = batchModels(crowd, {.size = {800, 600}});
    ASSERT_EQ(batched.batches.size(), 2U);
    EXPECT_EQ(batched.batches[0].copies.size(), 200U);
    EXPECT_EQ(batched.batches[1].copies.size(), 1000U);
    EXPECT_EQ(batched.specks.solids.size(), 700U * 6);
}

} // namespace
} // namespace trichord::test
