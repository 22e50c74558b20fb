#include "core/base/files.h"
#include "importers/bsp/bsp_writer.h"
#include "importers/images/sgi.h"
#include "importers/pak/pak_file.h"
#include "importers/wad/image_texture.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_file.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/quake_files.h"
#include "tests/support/results.h"

#include <numeric>

namespace trichord::test {
namespace {

std::string littleEndian(std::size_t value, int bytes) {
    std::string text;
    for (int index = 0; index < bytes; ++index) {
        text += static_cast<char>(value >> (8 * index));
    }
    return text;
}

/// Uncompressed, of one colour.
std::string targaOf(int width, int height, const std::string& blueGreenRed) {
    std::string bytes = littleEndian(2 << 16, 4) + std::string(8, '\0') + littleEndian(width, 2) +
                        littleEndian(height, 2) + littleEndian(24, 2);
    for (int pixel = 0; pixel < width * height; ++pixel) {
        bytes += blueGreenRed;
    }
    return bytes;
}

glm::ivec3 colourIn(const Texture& texture, std::size_t pixel) {
    const std::uint8_t* colour = &(*texture.palette)[3 * std::size_t{texture.pixels[pixel]}];
    return {colour[0], colour[1], colour[2]};
}

class TextureOrigins : public testing::Test {
protected:
    TextureOrigins() {
        std::iota(wall.pixels.begin(), wall.pixels.end(), 0);
        maker.room({Vec3(0), Vec3(128)});
    }

    [[nodiscard]] std::string levelBytes(BspFormat format) const {
        return formatBsp(maker.compile(), {{{"wall", std::make_shared<Texture>(wall)}}}, format, {});
    }
    TextureLibrary load(const std::filesystem::path& path) {
        warnings.clear();
        return loadTextureLibrary(maker.level, {{path}}, warnings);
    }

    Texture wall{"wall", 16, 16, std::vector<std::uint8_t>(340)};
    LevelMaker maker;
    TempDir dir;
    Diagnostics warnings;
};

TEST_F(TextureOrigins, ACompiledLevelGivesBackItsTextures) {
    EXPECT_EQ(load(dir.write("a.bsp", levelBytes(BspFormat::Bsp2))).textures.byName.at("wall")->pixels, wall.pixels);
    EXPECT_TRUE(load(dir.path()).textures.byName.empty());
}

TEST_F(TextureOrigins, AnArchiveGivesLevelsImagesAndItsPalette) {
    const std::string whole = pakOf({{"Maps\\A.BSP", levelBytes(BspFormat::Bsp2)},
                                     {"gfx/palette.lmp", std::string(768, '\x09')},
                                     {"textures/base/Moss.tga", targaOf(16, 16, "\x10\x80\x20")}});
    const std::filesystem::path pak = dir.write("id1/PAK0.PAK", whole);
    const TextureLibrary library = load(pak.parent_path());
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(library.textures.byName.at("wall")->pixels, wall.pixels);
    EXPECT_EQ(colourIn(*library.textures.byName.at("base/moss"), 0), glm::ivec3(0x20, 0x80, 0x10));
    EXPECT_EQ(library.textures.palette[700], 9);
    EXPECT_EQ(library.sources.at("wall"), pak.string());

    load(dir.write("cut.pak", whole.substr(0, whole.size() - 1)));
    EXPECT_CONTAINS(describe(warnings.at(0)), "cut.pak: warning: cannot read its directory");
}

TEST_F(TextureOrigins, AFolderNamesImagesByTheirPaths) {
    dir.write("art/Wall.TGA", targaOf(20, 16, "\x01\x02\x03"));
    dir.write("art/#lava.tga", targaOf(16, 16, "\x01\x02\xF0"));
    dir.write("art/stone/old.tga", targaOf(16, 16, "\x40\x40\x40"));
    dir.write("art/._wall.tga", "left by a Macintosh");
    dir.write("art/torn.png", "\x89PNG");
    const TextureLibrary library = load(dir.path() / "art");
    EXPECT_EQ(library.textures.byName.size(), 3U);
    EXPECT_EQ(library.textures.byName.at("wall")->width, 32);
    EXPECT_TRUE(library.sources.contains("*lava") && library.sources.contains("stone/old"));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_CONTAINS(warnings[0].place.file, "torn.png");
}

TEST_F(TextureOrigins, AnSgiImageIsATexture) {
    dir.write("art/Sand.RGB", encodeSgi({1, 1, {200, 160, 80, 255}}, SgiChannels::Rgb));
    const auto sand = load(dir.path() / "art").textures.byName.at("sand");
    EXPECT_EQ((*sand->palette)[3 * sand->pixels[0] + 1], 160);
}

TEST_F(TextureOrigins, ARealLevelHasTheTexturesOfItsWad) {
    REQUIRE_SHARED_FILES();
    std::size_t compared = 0;
    const TextureSet level = load(sharedDir() / "data/reference/lqdm2.bsp").textures;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedDir() / "data/maps/librequake")) {
        for (const auto& [name, texture] :
             entry.path().extension() == ".wad" ? load(entry).textures.byName : TextureSet().byName) {
            compared += level.byName.contains(name) && level.byName.at(name)->pixels == texture->pixels ? 1 : 0;
        }
    }
    EXPECT_GE(compared, level.byName.size() * 3 / 4);
    EXPECT_GT(compared, 10U);
}

TEST(ImageTexture, KeepsAGradientCloseAndCutsHolesInAFence) {
    RgbaImage image{64, 64};
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        for (const int value : {pixel % 64 * 4, pixel / 64 * 4, 77, pixel == 5 ? 0 : 255}) {
            image.bytes.push_back(static_cast<std::uint8_t>(value));
        }
    }
    const Texture texture = textureFromImage("ramp", image);
    ASSERT_EQ(texture.pixels.size(), 64U * 64 * 85 / 64);
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        // 255 colours over a square of 256 leave each about 16 by 16.
        ASSERT_LT(glm::distance(Vec3(colourIn(texture, pixel)), Vec3(pixel % 64 * 4, pixel / 64 * 4, 77)), 18) << pixel;
    }
    EXPECT_EQ(std::ranges::count(texture.pixels, 255), 0);
    const Texture fence = textureFromImage("{ramp", image);
    EXPECT_EQ(fence.pixels[5], 255);
    EXPECT_EQ(std::ranges::count(fence.pixels, 255), 1);
}

TEST_F(TextureOrigins, AnSgiImageAndAPlainSkyAreWrittenIntoALevel) {
    maker.box({{32, 32, 100}, {64, 64, 128}}, "sky1");
    dir.write("art/wall.sgi", encodeSgi({1, 2, {200, 20, 20, 255, 20, 20, 200, 255}}, SgiChannels::Rgb));
    const TextureSet art = load(dir.path() / "art").textures;
    const TextureSet written = load(dir.write("a.bsp", formatBsp(maker.compile(), art, BspFormat::Bsp29))).textures;
    const auto colourOf = [&](const char* name, std::size_t pixel) {
        const std::uint8_t* colour = &written.palette[3 * std::size_t{written.byName.at(name)->pixels.at(pixel)}];
        return glm::ivec3(colour[0], colour[1], colour[2]);
    };
    const Texture& image = *written.byName.at("wall");
    const glm::ivec3 top = colourOf("wall", 0);
    const glm::ivec3 bottom = colourOf("wall", static_cast<std::size_t>(image.width) * (image.height - 1));
    EXPECT_GT(top.x, top.z + 80);
    EXPECT_GT(bottom.z, bottom.x + 80);
    EXPECT_GT(colourOf("sky1", 128).z, colourOf("sky1", 128).x + 40);
    EXPECT_EQ(colourOf("sky1", 144), colourOf("sky1", 128));
}

} // namespace
} // namespace trichord::test
