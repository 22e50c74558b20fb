#include "core/base/files.h"
#include "importers/bsp/compiled_files.h"
#include "tests/core/compile/light/lit_level.h"
#include "tests/support/files.h"

#include <cstring>

namespace trichord::test {
namespace {

std::string lumpOf(const std::string& bsp, std::size_t lump) {
    std::array<std::uint32_t, 2> entry{};
    std::memcpy(entry.data(), &bsp.at(4 + 8 * lump), sizeof entry);
    return bsp.substr(entry[0], entry[1]);
}

TEST(LightFiles, ColourGoesBesideTheBspUntilItIsGone) {
    TempDir folder;
    const auto write = [&](const Keys& keys) {
        LevelMaker maker = hall();
        maker.point("light", {0, 0, 128}, keys);
        const LitLevel lit(maker);
        Diagnostics diagnostics;
        EXPECT_TRUE(
            writeCompiledFiles(folder.path() / "a.bsp", lit.level, {}, {.lighting = &lit.lighting}, diagnostics));
        return readFile(folder.path() / "a.bsp").value();
    };
    const std::string bsp = write({{"_color", "0.5 1 0"}, {"targetname", "lamp"}, {"style", "0"}});
    const std::string grey = lumpOf(bsp, 8);
    const std::string colour = readFile(folder.path() / "a.lit").value();
    ASSERT_GT(grey.size(), 100);
    ASSERT_EQ(colour.size(), 8 + 3 * grey.size());
    EXPECT_EQ(colour.substr(0, 8), std::string("QLIT\1\0\0\0", 8));
    for (std::size_t luxel = 0; luxel < grey.size(); ++luxel) {
        ASSERT_EQ(colour[8 + 3 * luxel + 1], grey[luxel]);
        ASSERT_EQ(colour[8 + 3 * luxel + 2], 0);
    }
    EXPECT_NE(lumpOf(bsp, 0).find("\"style\" \"32\""), std::string::npos);
    EXPECT_EQ(lumpOf(bsp, 0).find("\"style\" \"0\""), std::string::npos);

    EXPECT_FALSE(lumpOf(write({}), 8).empty());
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "a.lit"));
}

} // namespace
} // namespace trichord::test
