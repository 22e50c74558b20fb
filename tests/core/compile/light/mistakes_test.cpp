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

TEST(LightMistakes, AColourJustAboveOneIsQueried) {
    LevelMaker maker = hall();
    maker.point("light", {0, 0, 129}, {{"_color", "1.2 1 0.8"}});
    EXPECT_NE(LitLevel(maker).lighting.diagnostics.at(0).message.find("nearly black"), std::string::npos);
}

} // namespace
} // namespace trichord::test
