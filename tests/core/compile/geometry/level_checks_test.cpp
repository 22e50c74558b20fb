#include "tests/support/levels.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

const Box kCrate{{100, 100, 0}, {164, 164, 64}};

class LevelChecks : public testing::Test {
protected:
    void SetUp() override {
        maker.room({{0, 0, 0}, {512, 512, 256}});
        maker.point("info_player_start", {400, 400, 32});
        ASSERT_TRUE(maker.compile().diagnostics.empty());
    }

    [[nodiscard]] std::string onlyWarning() const {
        const Diagnostics diagnostics = maker.compile().diagnostics;
        EXPECT_EQ(diagnostics.size(), 1);
        EXPECT_EQ(diagnostics.at(0).severity, Severity::Warning);
        return diagnostics.at(0).message;
    }

    void scale(BrushId id, double factor) {
        Brush brush = *maker.level.brushes.find(id);
        for (BrushFace& face : brush.faces) {
            face.projection.scale = Vec2(factor);
        }
        maker.level.brushes.set(id, std::move(brush));
    }

    LevelMaker maker;
};

TEST_F(LevelChecks, ATextureTooFineForLightmapsIsNamedAndScaledUp) {
    const BrushId crate = maker.box(kCrate, "crate");
    const std::size_t faces = maker.compile().faces.size();
    for (const double tooFine : {0.003, -1e-40}) {
        scale(crate, tooFine);
        EXPECT_CONTAINS(onlyWarning(), "crate is compiled at scale 1");
        EXPECT_EQ(maker.compile().faces.size(), faces);
    }
    scale(crate, 0.01);
    const CompiledLevel finest = maker.compile();
    EXPECT_TRUE(finest.diagnostics.empty());
    EXPECT_GT(finest.faces.size(), 5 * 25 * 25);
}

TEST_F(LevelChecks, AnAnimationNeedsAFrame) {
    maker.box(kCrate, "+Abutton");
    maker.box({{200, 200, 0}, {232, 232, 32}}, "+switch");
    EXPECT_CONTAINS(onlyWarning(), "+switch");
}

TEST_F(LevelChecks, ABuriedPlayerStartIsNamed) {
    maker.box(kCrate);
    maker.point("info_player_coop", kCrate.centre());
    EXPECT_CONTAINS(onlyWarning(), "info_player_coop at (132 132 32) is inside a solid");
}

TEST_F(LevelChecks, BrushesWithoutAClassAreNamed) {
    maker.box(kCrate, "crate", maker.level.add(Entity()));
    EXPECT_CONTAINS(onlyWarning(), "no classname");
}

TEST_F(LevelChecks, AValueTooLongForEnginesIsNamed) {
    maker.entity("info_null", {{"fits", std::string(1023, 'x')}, {"message", std::string(1024, 'x')}});
    EXPECT_CONTAINS(onlyWarning(), "\"message\" has 1024 bytes");
}

TEST_F(LevelChecks, ABrushBeyondTheWorldIsNotCalledEmpty) {
    maker.box({{2e6, 0, 0}, {2e6 + 64, 64, 64}});
    EXPECT_CONTAINS(onlyWarning(), "units from the origin");
}

} // namespace
} // namespace trichord::test
