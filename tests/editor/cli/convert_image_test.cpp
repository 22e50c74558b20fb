#include "core/base/files.h"
#include "importers/images/image_file.h"
#include "importers/images/sgi.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

ShellResult convertImageFile(const std::filesystem::path& input, const std::filesystem::path& output) {
    return runProgram({(binDir() / "trichord").string(), "convert", input.string(), output.string(), "--json"});
}

TEST(ConvertImage, SgiGoesToPngAndBackAndATruncatedOneChangesNothing) {
    TempDir folder;
    const RgbaImage image{2, 1, {10, 20, 30, 40, 50, 60, 70, 255}};
    const std::string bytes = encodeSgi(image, SgiChannels::RgbAlpha);
    const auto png = folder.path() / "a.png";
    ASSERT_EQ(convertImageFile(folder.write("a.RGB", bytes), png).status, 0);
    EXPECT_TRUE(must(readFile(png)).starts_with("\x89PNG"));
    ASSERT_EQ(convertImageFile(png, folder.path() / "b.sgi").status, 0);
    EXPECT_EQ(must(readFile(folder.path() / "b.sgi")), bytes);

    const ShellResult cut = convertImageFile(folder.write("cut.rgb", bytes.substr(0, bytes.size() - 1)), png);
    EXPECT_EQ(cut.status, 1);
    EXPECT_CONTAINS(cut.output, "cut.rgb");
    EXPECT_CONTAINS(cut.output, "cut short");
    EXPECT_EQ(must(readImage(png)).bytes, image.bytes);
    EXPECT_EQ(convertImageFile(png, folder.path() / "a.xyz").status, 2);
}

} // namespace
} // namespace trichord::test
