#include "importers/fgd/fgd_reader.h"
#include "importers/map/map_clipboard.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/t3d/t3d_writer.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

constexpr const char* kFgdSample = R"fgd(@include "fuzz.fgd"
@BaseClass size(-4 -4 0, 4 4 20) color(255 0 51) = Thing [ spawnflags(flags) = [ 4 : "Off" : 1 ] ]
@PointClass base(Thing) model({{ spawnflags & 2 -> { "path": "a.mdl", "skin": look }, !(age >= 2) -> "b.mdl", "c.mdl" }})
= lamp : "A " + "lamp" [ look(choices) : "Look" : 0 = [ 0 : "Plain" 1 : "Red" ] input Toggle(void) : "Flips" ]
@SolidClass = gate [ speed(float) : "Speed" : "1.5" ]
)fgd";

Level smallLevel() {
    LevelMaker maker({{"_background", "solid"}});
    maker.subtract({Vec3(-64), Vec3(64)});
    maker.box({Vec3(0), Vec3(16, 8, 24.5)}, "{fence");
    maker.point("light", Vec3(0, 0, 32), {{"light", "250"}});
    maker.point("info_player_start", Vec3(-32, 0, 0), {{"angle", "90"}});
    return maker.level;
}

std::vector<std::string> mapSeeds() {
    const std::string written = must(formatMap(smallLevel()));
    return {written, written +
                         "/* c */ {\n\"classname\" \"func_group\"\n{\npatchDef2\n{\nwall\n( 3 3 0 0 0 )\n}\n}\n{\n"
                         "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1 0 0 0\n}\n}\n"};
}

Result<> runMap(const std::string& bytes) {
    Diagnostics ignored;
    std::ignore = parseMapFragment(bytes, "fuzz", ignored);
    return parseMap(bytes, "fuzz", ignored).map([&](const Level& level) {
        const Result<std::string> written = formatMap(level);
        requireThat(!written || parseMap(*written, "again", ignored), "a map that we write can be read");
    });
}

Result<> runFgd(const std::string& bytes) {
    Diagnostics ignored;
    return verdictOf(readFgd(scratchFile("fuzz.fgd", bytes), ignored));
}

std::vector<std::string> t3dSeeds() {
    Diagnostics ignored;
    return {must(formatT3d(smallLevel(), {}, {T3dDialect::Classic}, ignored)),
            must(formatT3d(smallLevel(), {}, {T3dDialect::Unreal5}, ignored))};
}

Result<> runT3d(const std::string& bytes) {
    Diagnostics ignored;
    return verdictOf(parseT3d(bytes, "fuzz", ignored));
}

const FuzzRegistration kLevelTargets{
    {"map", mapSeeds, runMap},
    {"t3d", t3dSeeds, runT3d},
    {"fgd", [] { return std::vector<std::string>{kFgdSample}; }, runFgd},
};

} // namespace
} // namespace trichord::test
