// Keys that are well formed but cannot mean what the mapper wanted.
#include "tests/core/compile/light/lit_level.h"

namespace trichord::test {
namespace {

/// The light shines like a plain one, and gets one warning that holds `words`.
void expectPlainWithWarning(const Keys& keys, std::string_view words) {
    LevelMaker maker = hall();
    const EntityId light = maker.point("light", {0, 0, 129}, keys);
    const LitLevel lit(maker);
    EXPECT_EQ(lit.at({0, 0, 0}, kUp, 0), (300 - 128) / 2);
    const Diagnostics& found = lit.lighting.diagnostics;
    ASSERT_EQ(found.size(), 1);
    EXPECT_NE(found[0].message.find(words), std::string::npos) << found[0].message;
    EXPECT_EQ(found[0].entity, light.value);
}

TEST(LightMistakes, AStyleThatAFaceCannotHoldIsSteady) {
    expectPlainWithWarning({{"style", "255"}}, "style is 255");
    expectPlainWithWarning({{"style", "-3"}}, "style is -3");
}

TEST(LightMistakes, ATargetThatIsMissingIsNamed) {
    expectPlainWithWarning({{"target", "spto"}}, "\"spto\"");
}

TEST(LightMistakes, TooManySamplesAndTooWideASpreadAreNamedAndReduced) {
    const auto litWith = [](const char* samples, const char* deviance) {
        LevelMaker maker = hall();
        maker.point("light", {0, 0, 129},
                    {{"light", "40"}, {"delay", "1"}, {"_samples", samples}, {"_deviance", deviance}});
        return LitLevel(maker);
    };
    const LitLevel many = litWith("1e9", "8");
    EXPECT_EQ(many.lighting.diagnostics.at(0).message,
              "_samples may be at most 1024 for this light; lighting uses 1024");
    EXPECT_NEAR(many.at({0, 0, 0}), litWith("16", "8").at({0, 0, 0}), 1);
    EXPECT_EQ(litWith("16", "1e30").lighting.diagnostics.at(0).message,
              "_deviance may be at most 65536; lighting uses 65536");
}

TEST(LightMistakes, AColourJustAboveOneIsQueried) {
    LevelMaker maker = hall();
    maker.point("light", {0, 0, 129}, {{"_color", "1.2 1 0.8"}});
    EXPECT_NE(LitLevel(maker).lighting.diagnostics.at(0).message.find("nearly black"), std::string::npos);
}

} // namespace
} // namespace trichord::test
