#include "core/compile/compiled_level.h"
#include "importers/bsp/bsp_writer.h"
#include "importers/images/pcx.h"
#include "importers/images/sgi.h"
#include "importers/pak/pak_file.h"
#include "importers/wad/palette.h"
#include "importers/wad/wad_file.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/quake_files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

Texture plainTexture(bool ownPalette) {
    return {"wall", 16, 16, std::vector<std::uint8_t>(16 * 16 * 85 / 64, 7),
            ownPalette ? std::make_shared<Palette>(defaultPalette()) : nullptr};
}

std::vector<std::string> wadSeeds() {
    return {must(formatWad(std::array{plainTexture(false)}, defaultPalette())),
            must(formatWad(std::array{plainTexture(true)}, defaultPalette()))};
}

/// Of a compiled level, only the textures are ever read.
std::vector<std::string> bspSeeds() {
    CompiledLevel level;
    level.textureNames = {"wall"};
    const TextureSet textures{{{"wall", std::make_shared<Texture>(plainTexture(false))}}, defaultPalette()};
    return {formatBsp(level, textures, BspFormat::Bsp29), formatBsp(level, textures, BspFormat::Bsp2)};
}

Result<> runTextureFile(const std::string& bytes) {
    return WadFile::open(scratchFile("textures", bytes)).map([](const WadFile& wad) {
        for (const WadLump& lump : wad.textures()) {
            std::ignore = wad.readTexture(lump);
        }
    });
}

Result<> runPak(const std::string& bytes) {
    const std::filesystem::path path = scratchFile("fuzz.pak", bytes);
    return readPakDirectory(path).map([&](const std::vector<PakEntry>& entries) {
        for (const PakEntry& entry : entries) {
            std::ignore = readPakEntry(path, entry);
        }
    });
}

Result<> checkedImage(const Result<RgbaImage>& image) {
    requireThat(!image || image->bytes.size() == std::size_t{4} * image->width * image->height,
                "an image has four bytes for each pixel");
    return verdictOf(image);
}

std::vector<std::string> sgiSeeds() {
    RgbaImage image{5, 3, std::vector<std::uint8_t>(60, 200)};
    image.bytes[8] = 1;
    return {encodeSgi(image, SgiChannels::Grey), encodeSgi(image, SgiChannels::RgbAlpha)};
}

/// Four by two pixels in one plane, with a palette.
std::vector<std::string> pcxSeeds() {
    std::string header("\x0a\5\1\x08\0\0\0\0\3\0\1\0", 12);
    header.resize(128);
    header[65] = 1;
    header[66] = 4;
    return {header + "\xc4\1\2\xc3\3\x0c" + std::string(768, '\x40')};
}

const FuzzRegistration kImageTargets{
    {"wad", wadSeeds, runTextureFile},
    {"bsp", bspSeeds, runTextureFile},
    {"pak",
     [] {
         return std::vector{pakOf({{"gfx/a.lmp", "first"}, {"B.wad", "second"}})};
     },
     runPak},
    {"sgi", sgiSeeds,
     [](const std::string& bytes) { return isSgi(bytes) ? checkedImage(decodeSgi(bytes)) : fail("not SGI"); }},
    {"pcx", pcxSeeds,
     [](const std::string& bytes) { return isPcx(bytes) ? checkedImage(decodePcx(bytes)) : fail("not PCX"); }},
};

} // namespace
} // namespace trichord::test
