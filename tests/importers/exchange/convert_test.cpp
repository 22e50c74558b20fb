#include "core/base/files.h"
#include "importers/json/json.h"
#include "importers/map/map_writer.h"
#include "importers/models/model_file.h"
#include "importers/t3d/t3d_reader.h"
#include "tests/importers/exchange/solids.h"
#include "tests/support/files.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

class Convert : public testing::Test {
protected:
    ShellResult run(std::vector<std::string> words) {
        words.insert(words.begin(), {binDir() / "trichord", "convert", "--json"});
        return runProgram(words);
    }

    [[nodiscard]] fs::path at(const fs::path& name) const { return folder.path() / name; }
    [[nodiscard]] ValueList rowsOf(const fs::path& name) const { return must(readJson(at(name))).root.as<ValueList>(); }

    TempDir folder;
};

TEST_F(Convert, OptionsReachTheFormatAndWrongOnesAreRefused) {
    const fs::path map = folder.write("room.map", must(formatMap(crookedRoom().level)));
    EXPECT_EQ(run({map, at("a.t3d"), "--option", "dialect=Unreal5", "--option", "scale=2"}).status, 0);
    EXPECT_CONTAINS(must(readFile(at("a.t3d"))), "RelativeLocation=(X=64.000000,Y=-192.000000,Z=48.000000)");
    EXPECT_EQ(run({at("a.t3d"), at("b.map"), "--option", "scale=4"}).status, 0);
    EXPECT_CONTAINS(must(readFile(at("b.map"))), "\"origin\" \"16 48 12\"");
    for (const auto& [option, cause] : {std::pair("dialect=doom", "one of classic, unreal5"),
                                        std::pair("size=2", "is no option of this conversion")}) {
        const ShellResult refused = run({map, at("c.t3d"), "--option", option});
        EXPECT_EQ(refused.status, 2);
        EXPECT_CONTAINS(refused.output, cause);
    }
    EXPECT_CONTAINS(run({map, at("c.xyz")}).output, ".map or .t3d or .glb");
    EXPECT_EQ(run({map, map, "--unreal"}).status, 2);
    EXPECT_FALSE(fs::exists(at("c.t3d")));
}

TEST_F(Convert, AnExportNeverReplacesItsSource) {
    ASSERT_EQ(run({folder.write("room.map", must(formatMap(crookedRoom().level))), at("a.t3d")}).status, 0);
    const std::string original = must(readFile(at("a.t3d"))) + "// Mine\n";
    const ShellResult refused = run({folder.write("a.t3d", original), at("./a.t3d")});
    EXPECT_EQ(refused.status, 2);
    EXPECT_CONTAINS(refused.output, "does not replace its source");
    EXPECT_EQ(must(readFile(at("a.t3d"))), original);
}

TEST_F(Convert, AProjectsLevelThatIsReplacedIsKept) {
    const std::string own = "{\n\"classname\" \"worldspawn\"\n\"message\" \"Weeks of work\"\n}\n";
    const fs::path room = folder.write("room.map", must(formatMap(crookedRoom().level)));
    folder.write("game/project.json", "{}");
    const fs::path level = folder.write("game/levels/first.map", own);
    EXPECT_CONTAINS(run({room, level}).output, "kept as first.changed-elsewhere-1.map");
    EXPECT_EQ(must(readFile(at("game/levels/first.changed-elsewhere-1.map"))), own);
    EXPECT_EQ(must(readFile(level)), must(readFile(room)));
    EXPECT_FALSE(containsText(run({room, level}).output, "kept as"));
    EXPECT_FALSE(containsText(run({room, folder.write("game/built/first.map", own)}).output, "kept as"));
}

TEST_F(Convert, ASecondLevelInOneUnrealFolderIsWarnedOf) {
    const std::string room = must(formatMap(crookedRoom().level));
    ASSERT_EQ(run({folder.write("first.map", room), at("out"), "--unreal"}).status, 0);
    EXPECT_FALSE(containsText(run({at("first.map"), at("out"), "--unreal"}).output, "a folder of its own"));
    EXPECT_CONTAINS(run({folder.write("second.map", room), at("out"), "--unreal"}).output, "also holds first.t3d");
}

TEST_F(Convert, ACopyElsewhereNamesTheFilesThatItLeavesBehind) {
    const fs::path mesa = sourceDir() / "samples/mesa/levels/mesa.map";
    const ShellResult copied = run({mesa, at("mesa.map")});
    EXPECT_EQ(must(readFile(at("mesa.map"))), must(readFile(mesa)));
    EXPECT_CONTAINS(copied.output, "mesa_1.dmf");

    const fs::path airlock = sourceDir() / "samples/mine/levels/airlock.map";
    EXPECT_CONTAINS(run({airlock, at("airlock.map")}).output, "starter.wad");
    // Baking mends the WAD's path.
    EXPECT_FALSE(containsText(run({airlock, at("baked.map"), "--bake"}).output, ".wad"));
}

TEST_F(Convert, AnExportNamesTheFolderThatItCannotMakeAndMeshesThatAreNotItsOwn) {
    const fs::path map = folder.write("room.map", must(formatMap(crookedRoom().level)));
    EXPECT_CONTAINS(run({map, map / "under/a.t3d"}).output, "cannot make the folder");
    folder.write("out/Meshes/zone_7.gltf", "{}");
    EXPECT_CONTAINS(run({map, at("out"), "--unreal"}).output,
                    "earlier export, and should not be imported: zone_7.gltf");
    EXPECT_CONTAINS(must(readFile(at("out/IMPORT.md"))), "`zone_0.gltf`");
}

TEST_F(Convert, ClassicT3dListsTheClassesThatItMerges) {
    LevelMaker maker = crookedRoom();
    maker.point("info_player_coop", {448, 280, 40});
    EXPECT_CONTAINS(run({folder.write("room.map", must(formatMap(maker.level))), at("a.t3d")}).output,
                    "info_player_coop.classname (1)");
}

TEST_F(Convert, ExportForUnrealWritesPartsThatAgree) {
    LevelMaker maker = crookedRoom();
    maker.box({{384, 200, 0}, {512, 204, 96}}, "zoneportal");
    const std::string robot = "Drone";
    maker.point("robot", {448, 280, 40}, {{"robot", robot}, {"angle", "30"}});
    folder.write("game/room.map", must(formatMap(maker.level)));
    folder.write("game/robots.json", R"([{"Name": "Drone"}])");
    folder.write("game/Loot.json", R"([{"Name": "Gem", "class": "rare", "Gold value": 2.5}])");
    folder.write("game/project.json", R"({"level": "room.map", "tables": ["robots.json", "Loot.json"]})");
    const ShellResult done = run({at("game"), at("out"), "--unreal"});
    ASSERT_EQ(done.status, 0) << done.output;

    Diagnostics ignored;
    expectSameSolid(maker.level, must(readT3d(at("out/room.t3d"), ignored)));
    double area = 0;
    int zones = 0;
    for (const auto& entry : fs::directory_iterator(at("out/Meshes"))) {
        if (entry.path().extension() == ".gltf" && entry.path().stem().string().starts_with("zone_")) {
            ++zones;
            const LoadedModel model = loadModel(entry.path().filename().string(), at("out/Meshes"));
            const ModelPart& part = model.asset->parts.at(0);
            for (std::size_t first = 0; first < part.indices.size(); first += 3) {
                const auto corner = [&](int index) {
                    return Vec3(part.vertices[part.indices[first + index]].position);
                };
                area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
            }
        }
    }
    EXPECT_EQ(zones, 2);
    EXPECT_NEAR(area * 32 * 32, areaWithTexture(maker.compile(), "wall"), 0.01);

    const ValueRecord drone = rowsOf("out/Tables/DT_Entities.json").back().as<ValueRecord>();
    EXPECT_EQ(formatValue(member(drone, "Location")), "(X=1400, Y=-875, Z=125)");
    EXPECT_EQ(formatValue(member(drone, "Rotation")), "(Pitch=0, Yaw=-30, Roll=0)");
    EXPECT_CONTAINS(formatValue(member(drone, "Row")), "DT_Robots.DT_Robots'");
    EXPECT_EQ(member(member(drone, "Row").as<ValueRecord>(), "RowName"), Value(robot));
    EXPECT_EQ(formatValue(rowsOf("out/Tables/DT_Loot.json")), "((Name=Gem, class=rare, Gold_value=2.5))");
    for (const auto& entry : fs::directory_iterator(at("out/Tables"))) {
        const std::string stem = entry.path().stem().string().substr(3);
        const std::string header = must(readFile(at("out/Source/Trichord" + stem + "Row.h")));
        const std::string row = header.substr(header.find("struct FTrichord" + stem + "Row : public FTableRowBase"));
        const ValueRecord first = rowsOf(entry.path()).front().as<ValueRecord>();
        for (const NamedValue& cell : std::span(first).subspan(1)) {
            const std::string name = static_cast<char>(std::toupper(cell.name[0])) + cell.name.substr(1);
            EXPECT_TRUE(containsText(row, ' ' + name + ';') || containsText(row, ' ' + name + " = ")) << stem << name;
        }
    }
    EXPECT_CONTAINS(must(readFile(at("out/IMPORT.md"))), "hints and zone portals (1)");
}

} // namespace
} // namespace trichord::test
