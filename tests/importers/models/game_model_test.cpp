#include "core/entities/key_expression.h"
#include "core/model/project.h"
#include "importers/models/game_model.h"
#include "importers/pak/game_files.h"
#include "tests/support/files.h"
#include "tests/support/quake_files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

LoadedModel modelNear(const std::filesystem::path& level, const EntityModel& model) {
    Project project;
    project.level.file = level.string();
    return loadModel(gameModelName(GameFiles(project), model), {});
}

Box standingBounds(const ModelAsset& asset) {
    const ModelFit fit = fitModel(asset, {.scale = 1}, 1);
    Box bounds;
    for (const ModelVertex& vertex : asset.parts.at(0).vertices) {
        bounds.add(glm::round(fit.apply(vertex.position)));
    }
    return bounds;
}

std::vector<int> skinColour(const ModelAsset& asset) {
    const auto& texture = asset.parts.at(0).texture;
    return texture ? std::vector<int>(texture->bytes.begin(), texture->bytes.begin() + 3) : std::vector<int>();
}

TEST(GameModels, ComeFromAnArchiveWithTheirSkinFrameAndPalette) {
    TempDir game;
    game.write("ID1/PAK0.PAK", pakOf({{"progs/box.mdl", boxMdl()}, {"gfx/palette.lmp", boxMdlPalette()}}));
    const auto load = [&](int skin, int frame) {
        const LoadedModel model = modelNear(game.path() / "mod/maps/a.map", {"Progs\\Box.mdl", skin, frame});
        return *must(model.asset ? Result<std::shared_ptr<const ModelAsset>>(model.asset)
                                 : fail(model.diagnostics.at(0)));
    };
    EXPECT_EQ(standingBounds(load(0, 0)), (Box{{-10, -20, 0}, {50, 20, 30}}));
    EXPECT_EQ(standingBounds(load(0, 1)).max.z, 90);
    EXPECT_EQ(standingBounds(load(0, 7)).max.z, 30);
    EXPECT_EQ(skinColour(load(0, 0)), (std::vector{255, 0, 255}));
    EXPECT_EQ(skinColour(load(1, 0)), (std::vector{0, 255, 255}));
}

TEST(GameModels, AModsLooseFileWinsAndADamagedOneIsNamed) {
    TempDir game;
    game.write("id1/pak0.pak", pakOf({{"progs/box.mdl", boxMdl()}}));
    for (std::size_t length = 0; length < boxMdl().size(); length += 37) {
        const auto loose = game.write("mod/progs/box.mdl", boxMdl().substr(0, length));
        const LoadedModel model = modelNear(game.path() / "mod/maps/a.map", {"progs/box.mdl"});
        ASSERT_EQ(model.asset, nullptr);
        EXPECT_EQ(model.diagnostics.at(0).place.file, loose.string());
    }
}

TEST(GameModels, ARealOneLoads) {
    REQUIRE_SHARED_FILES();
    const LoadedModel model = modelNear(sharedDir() / "data/quake-base/a.map", {"progs/player.mdl"});
    ASSERT_NE(model.asset, nullptr);
    // As its header says.
    EXPECT_EQ(model.asset->triangleCount(), 40U);
    ASSERT_NE(model.asset->parts.at(0).texture, nullptr);
    EXPECT_EQ(model.asset->parts.at(0).texture->width, 16);
}

} // namespace
} // namespace trichord::test
