#include "core/model/robot_row.h"
#include "core/sim/placed_models.h"
#include "importers/project/project_check.h"
#include "tests/importers/models/model_samples.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

TEST(ModelCheck, NamesTheRowTheFileAndThePart) {
    TempDir folder;
    folder.write("project.json", R"({"version": 1, "tables": ["robots.json"]})");
    folder.write("boat.obj", twoSquaresObj("boat.mtl"));
    folder.write("boat.mtl", twoSquaresMtl("hull.tga"));
    folder.write("hull.tga", tgaPixel(1, 2, 3));
    folder.write("robots.json", R"([{"Name": "Fine", "model": {"file": "boat.obj", "parts": [{"part": "keel"}]}},
        {"Name": "Lost", "model": {"file": "gone.md3"}},
        {"Name": "Odd", "model": {"file": "boat.obj", "parts": [{"part": "Mast"}]}}])");
    const Diagnostics found = checkPath(folder.path(), {}, FormatRegistry()).diagnostics;
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0].message, "robots.Odd.model: boat.obj has no part \"Mast\"; it has Hull, Keel");
    EXPECT_EQ(found[1].message,
              "robots.Lost.model: gone.md3: there is no such model file; a built-in shape is drawn instead");
}

TEST(ModelCheck, DefaultRowsNameOnlyModelsThatExist) {
    for (const ModelReference& reference : modelReferences({})) {
        EXPECT_TRUE(loadModel(reference.use.file, {}).asset) << reference.row;
    }
}

TEST(PlacedModels, PropsUseTheirKeysAndRobotsTheirRows) {
    Project project;
    must(project.tables.assign("robots.Hulk.model.file=big.obj"));
    project.level.add(Entity{{{"classname", "light"}, {"origin", "0 0 0"}}});
    project.level.add(Entity{{{"classname", "robot"}, {"origin", "1 2 3"}, {"robot", "hulk"}, {"angle", "90"}}});
    project.level.add(Entity{{{"classname", "prop"},
                              {"origin", "4 5 6"},
                              {"model", "a.3ds"},
                              {"size", "7"},
                              {"scale", "2"},
                              {"up_axis", "x"},
                              {"parts", "lid = 1 0 0; nonsense; body=0 1 0"}}});
    const std::vector<PlacedModel> placed = placedModels(project);
    ASSERT_EQ(placed.size(), 2U);
    EXPECT_EQ(placed[0].use->file, "big.obj");
    EXPECT_EQ(placed[0].radius, 4 * project.tables.find<RobotRow>("Hulk")->size);
    EXPECT_EQ(placed[0].pose.orientation.forward, Vec3(0, 1, 0));
    EXPECT_FALSE(placed[0].scenery);

    EXPECT_TRUE(placed[1].scenery);
    EXPECT_EQ(placed[1].pose.position, Vec3(4, 5, 6));
    EXPECT_EQ(placed[1].radius, 7);
    const ModelUse& use = *placed[1].use;
    EXPECT_EQ(std::tuple(use.file, use.scale, use.upAxis), std::tuple("a.3ds", 2, UpAxis::X));
    ASSERT_EQ(use.parts.size(), 2U);
    EXPECT_EQ(use.parts[0].part, "lid");
    EXPECT_EQ(use.parts[1].color, Vec3(0, 1, 0));
}

} // namespace
} // namespace trichord::test
