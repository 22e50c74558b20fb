#include "core/base/files.h"
#include "importers/map/map_reader.h"
#include "importers/wad/palette.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_file.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <numeric>

namespace trichord::test {
namespace {

Texture flat(const std::string& name, std::uint8_t index) {
    return {name, 16, 8, std::vector<std::uint8_t>(128 + 32 + 8 + 2, index)};
}

Palette paletteOf(std::uint8_t grey) {
    Palette palette{};
    palette.fill(grey);
    return palette;
}

std::string wadOf(const std::vector<Texture>& textures) {
    return must(formatWad(textures, paletteOf(7)));
}

class Textures : public testing::Test {
protected:
    TextureSet load(const std::string& wads, const std::vector<std::string>& names, const TextureSearch& search = {}) {
        Level level{.file = (dir.path() / "game/maps/mine.map").string()};
        Brush brush{level.add(Entity{{{"classname", "worldspawn"}, {"wad", wads}}})};
        for (const std::string& name : names) {
            brush.faces.push_back({.texture = name});
        }
        level.add(brush);
        warnings.clear();
        return loadTextures(level, search, warnings);
    }

    TempDir dir;
    Diagnostics warnings;
};

TEST_F(Textures, BothKindsOfWadComeBack) {
    Texture texture = flat("{grate", 0);
    std::iota(texture.pixels.begin(), texture.pixels.end(), 0);
    for (const bool halfLife : {false, true}) {
        texture.palette = halfLife ? std::make_shared<Palette>(defaultPalette()) : nullptr;
        const WadFile wad = must(WadFile::open(dir.write("a.wad", wadOf({texture}))));
        const Texture read = must(wad.readTexture(wad.textures().at(0)));
        EXPECT_EQ(std::tie(read.name, read.width, read.height, read.pixels),
                  std::tie(texture.name, texture.width, texture.height, texture.pixels));
        EXPECT_EQ(halfLife ? *read.palette : wad.palette().value(), halfLife ? defaultPalette() : paletteOf(7));
    }
}

TEST_F(Textures, AnyDamagedByteGivesAnErrorOrAWholeTexture) {
    const std::string whole = wadOf({flat("rock", 1)});
    EXPECT_CONTAINS(errorOf(WadFile::open(dir.write("a.wad", whole.substr(0, 500)))), "cut short");
    EXPECT_CONTAINS(errorOf(WadFile::open(dir.write("a.wad", "PWAD" + whole.substr(4)))), "Doom");
    for (std::size_t at = 0; at < whole.size(); at = at == 52 ? whole.size() - 64 : at + 1) {
        std::string damaged = whole;
        damaged[at] = '\xFF';
        dir.write("game/maps/a.wad", damaged);
        const TextureSet set = load("a.wad", {"rock"});
        EXPECT_TRUE(set.byName.empty() ? !warnings.empty() : set.byName.at("rock")->pixels.size() == 170) << at;
    }
}

TEST_F(Textures, PathsFromOtherSystemsResolve) {
    dir.write("game/maps/other.map", "");
    dir.write("game/Gfx/Base.wad", wadOf({flat("Rock", 1)}));
    for (const char* written : {"../Gfx/Base.wad", R"(..\gfx\BASE.WAD)", R"(D:\Quake\id1\gfx\base.wad)",
                                "/home/someone/gfx/base.wad", "gfx/base.wad; ;"}) {
        EXPECT_TRUE(load(written, {"ROCK"}).byName.contains("rock")) << written;
        EXPECT_EQ(warnings, Diagnostics()) << written;
    }
}

TEST_F(Textures, SearchOrder) {
    dir.write("game/maps/a.wad", wadOf({flat("rock", 1)}));
    dir.write("game/maps/mine.wad", wadOf({flat("rock", 3)}));
    dir.write("extra/b.wad", wadOf({flat("rock", 2), flat("sand", 2)}));
    const TextureSearch extra{{dir.path() / "extra"}};
    EXPECT_EQ(load("a.wad;C:/x/b.wad", {"rock"}, extra).byName.at("rock")->pixels[0], 2);
    EXPECT_EQ(load("b.wad;a.wad", {"rock"}, extra).byName.at("rock")->pixels[0], 1);
    EXPECT_EQ(load("", {"rock"}).byName.at("rock")->pixels[0], 3);
    EXPECT_EQ(load("a.wad", {"sand"}, extra).byName.at("sand")->pixels[0], 2);
}

TEST_F(Textures, LoadsOnlyWhatIsUsedAndItsFrames) {
    dir.write("game/maps/a.wad", wadOf({flat("+0lamp", 1), flat("+1lamp", 1), flat("+alamp", 1), flat("unused", 1)}));
    const TextureSet set = load("gone.wad;a.wad", {"+1lamp", "lost", "Clip", "common/caulk"});
    EXPECT_EQ(set.byName.size(), 3);
    EXPECT_FALSE(set.byName.contains("unused"));
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_CONTAINS(warnings[0].message, "gone.wad");
    EXPECT_EQ(warnings[1].message, "1 texture is in none of the level's WADs: lost");
    EXPECT_EQ(load("a.wad", {}, {.includeUnused = true}).byName.size(), 4);
}

TEST_F(Textures, AGapInAnAnimationIsNamedOnce) {
    dir.write("game/maps/a.wad", wadOf({flat("+0lamp", 1), flat("+2lamp", 1), flat("+alamp", 1)}));
    EXPECT_EQ(load("a.wad", {"+0lamp", "+alamp"}).byName.size(), 3);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(warnings[0].message, "lacks its frame +1lamp");
}

TEST_F(Textures, TheProjectsPaletteBeatsTheWadsWhichBeatsOurs) {
    EXPECT_EQ(load("a.wad", {}).palette, defaultPalette());
    dir.write("game/maps/a.wad", wadOf({}));
    EXPECT_EQ(load("a.wad", {}).palette, paletteOf(7));
    EXPECT_EQ(load("a.wad", {}, {.palette = dir.write("p.lmp", std::string(768, 9))}).palette, paletteOf(9));
}

TEST_F(Textures, RemappingKeepsColoursAndTransparency) {
    Palette own{};
    std::ranges::copy_n(&defaultPalette()[std::size_t{3} * 100], 3, &own[3]);
    Texture texture = flat("{grate", 1);
    texture.pixels[1] = 255;
    texture.palette = std::make_shared<Palette>(own);
    const Texture remapped = remapToPalette(texture, defaultPalette());
    EXPECT_EQ(remapped.pixels[0], 100);
    EXPECT_EQ(remapped.pixels[1], 255);
    EXPECT_FALSE(remapped.palette);
}

TEST_F(Textures, RealLevelsFindTheirWadsAndPalettes) {
    REQUIRE_SHARED_FILES();
    const auto maps = sharedDir() / "data/maps";
    const TextureSet quake =
        loadTextures(must(readMap(maps / "librequake/lq1/maps/src/e0/lq_e0m1.map", warnings)), {}, warnings);
    EXPECT_GT(quake.byName.size(), 20);
    EXPECT_EQ(std::string(quake.palette.begin(), quake.palette.end()), must(readFile(maps / "librequake/palette.lmp")));

    const WadFile halfLife = must(WadFile::open(maps / "ericw-testmaps/textures/hl/hl_currents.wad"));
    ASSERT_EQ(halfLife.textures().size(), 6);
    for (const WadLump& lump : halfLife.textures()) {
        EXPECT_TRUE(must(halfLife.readTexture(lump)).palette);
    }
}

} // namespace
} // namespace trichord::test
