// The frozen project, value by value, as it is kept and as other editors would save it.
#include "core/base/files.h"
#include "core/document/table_edits.h"
#include "core/model/project_settings.h"
#include "core/terrain/landscapes.h"
#include "importers/landscape/dmf.h"
#include "importers/map/map_writer.h"
#include "importers/project/project_io.h"
#include "importers/tables/table_csv.h"
#include "importers/text/encoding.h"
#include "tests/importers/scenario/scenario_support.h"
#include "tests/support/shell.h"

#include <clocale>
#include <locale>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

using Texts = std::vector<std::string>;

fs::path frozenFolder() {
    return sourceDir() / "tests/importers/robustness/version1";
}

Project openFrozen(const fs::path& folder) {
    Diagnostics diagnostics;
    Project project = must(openProject(folder, {}, diagnostics));
    EXPECT_EQ(diagnostics.empty() ? "" : describe(diagnostics.front()), "");
    return project;
}

void expectFrozenSettings(const ProjectSettings& settings) {
    EXPECT_EQ(settings.level, "levels/outpost.map");
    EXPECT_EQ(settings.tableFiles, (Texts{"tables/ships.json", "tables/robots.csv", "tables/loot.json"}));
    EXPECT_EQ(settings.texturePaths, (Texts{"textures", "gfx/base.wad"}));
    EXPECT_EQ(settings.palette, "gfx/palette.lmp");
    EXPECT_EQ(settings.fgdPaths, Texts{"outpost.fgd"});
    EXPECT_EQ(settings.rules.playerShip.name, "Tug");
    EXPECT_EQ(settings.rules.descentScale, 5);
    EXPECT_TRUE(settings.rules.multiplayer);
    EXPECT_EQ(settings.rules.spawnCap, 250);
}

void expectFrozenTables(const Tables& tables) {
    const auto cell = [&](std::string_view table, std::string_view row, std::string_view field) {
        return must(tables.table(table)->get(tables.table(table)->indexOf(row).value(), field));
    };
    EXPECT_FALSE(tables.findRow("ships", "Phoenix"));
    EXPECT_EQ(cell("ships", "Pyro-GL", "drag"), Value(75.0));
    EXPECT_EQ(cell("ships", "Tug", "mass"), Value(62.5));
    EXPECT_EQ(cell("ships", "Tug", "full_thrust"), Value(4100.0));
    EXPECT_EQ(cell("ships", "Tug", "shields"), Value(180.0));
    EXPECT_EQ(cell("ships", "Tug", "launchers"), Value(ValueList{"Missile Rack"}));
    EXPECT_EQ(formatValue(cell("robots", "Wächter", "hit_points")), "240");
    EXPECT_EQ(cell("robots", "Wächter", "size"), Value(9.5));
    EXPECT_EQ(cell("robots", "Wächter", "color"), Value(Vec3(0.75, 0.5, 0.25)));
    EXPECT_EQ(formatTableCsv(*tables.table("loot")),
              "---,worth,note,rare\nOre,\"12\",\"heavy, \"\"raw\"\"\",\"False\"\n");
}

void expectFrozenBrushes(const Level& level) {
    std::vector<Brush> brushes;
    level.brushes.forEach([&](BrushId, const Brush& brush) { brushes.push_back(brush); });
    ASSERT_EQ(brushes.size(), 2);
    // A box's faces, with the three lower sides first.
    const auto box = [](const Vec3& low, const Vec3& high, const std::string& texture) {
        std::vector<BrushFace> faces(6, {.texture = texture});
        for (int side = 0; side < 6; ++side) {
            Vec3 corner(0);
            corner[side % 3] = (side < 3 ? low : high)[side % 3];
            faces[side].points.fill(corner);
            faces[side].points[side < 3 ? 1 : 2][(side + 1) % 3] = 1;
            faces[side].points[side < 3 ? 2 : 1][(side + 2) % 3] = 1;
        }
        return faces;
    };
    std::vector<BrushFace> block = box({-128, -96, 0}, {160, 112, 80.5}, "rock");
    block[0].projection = {.offset = {8, -4}, .rotation = 30, .scale = {0.5, 2}};
    block[1].texture = "{fence";
    block[2].texture = "Stone Wall";
    block[2].surface = SurfaceFlags{1, 2, 300};
    block[3].texture = "666";
    EXPECT_EQ(brushes[0].faces, block);
    EXPECT_EQ(brushes[0].owner, level.worldspawn());

    std::vector<BrushFace> room = box({-64, -48, 16}, {96, 56, 72}, "panel");
    room[0].projection = {std::array{Vec3(0, -1, 0), Vec3(0, 0, -1)}, {16, -2}, 0, {0.25, 1}};
    room[3].projection.axes = {Vec3(0, 1, 0), Vec3(0, 0, -1)};
    room[1].projection.axes = room[4].projection.axes = {Vec3(1, 0, 0), Vec3(0, 0, -1)};
    room[2].projection.axes = room[5].projection.axes = {Vec3(1, 0, 0), Vec3(0, -1, 0)};
    EXPECT_EQ(brushes[1].faces, room);
    EXPECT_EQ(level.entities.find(brushes[1].owner)->classname(), "csg_brush");
}

void expectFrozenLevel(const Level& level) {
    std::vector<std::vector<Property>> keys;
    level.entities.forEach([&](EntityId, const Entity& entity) { keys.push_back(entity.properties); });
    const std::vector<std::vector<Property>> written{
        {{"classname", "worldspawn"}, {"message", R"(Außenposten \"Nord\")"}, {"wad", R"(C:\quake\gfx\base.wad)"}},
        {{"classname", "csg_brush"}, {"operation", "subtract"}, {"order", "2"}},
        {{"classname", "robot"}, {"origin", "48 0 44"}, {"robot", "Wächter"}},
        {{"classname", "landscape"}, {"origin", "0 0 -512"}, {"file", "valley.dmf"}}};
    EXPECT_EQ(keys, written);
    expectFrozenBrushes(level);

    const auto valley = findLandscape(level, "valley.dmf");
    ASSERT_TRUE(valley);
    EXPECT_EQ(valley->shape(), (LandscapeShape{3, 2, 125.5, 900}));
    EXPECT_EQ(valley->heights(valley->points()), (std::vector<float>{40, 50, 60, 1, 2.25, 3}));
    EXPECT_EQ(valley->trees(), (std::vector<LandscapeTree>{{1.5, 0.25, 35}}));
}

void expectFrozenScenario(const Scenario& scenario) {
    EXPECT_EQ(scenario.description, "Überfall");
    expectFrozenLevel(scenario.project.level);
    EXPECT_EQ(std::tuple(scenario.seconds, scenario.seed, scenario.stepHz, scenario.frameJitter),
              std::tuple(2.5, 7U, 120, 0.25));
    EXPECT_EQ(scenario.project.settings->rules.spawnCap, 40);
    EXPECT_EQ(scenario.project.tables.find<ShipRow>("Tug")->mass, 70);
    EXPECT_EQ(scenario.project.tables.find<ShipRow>("Tug")->shields, 180);

    ASSERT_EQ(scenario.actors.size(), 2);
    const ScenarioActor& pilot = scenario.actors[0];
    EXPECT_EQ(std::tuple(pilot.spawn.name, pilot.spawn.row, pilot.spawn.kind),
              std::tuple("pilot", "Tug", ActorKind::Ship));
    EXPECT_EQ(pilot.spawn.pose.position, Vec3(-32, 8, 44));
    EXPECT_EQ(yawAndPitchOf(pilot.spawn.pose.orientation).yaw, 90);
    EXPECT_EQ(pilot.spawn.velocity, Vec3(1, 2, 3));
    EXPECT_EQ(pilot.scatter, Vec3(4, 5, 0));
    ASSERT_EQ(pilot.controls.size(), 2);
    const auto valuesOf = [](const ControlChange& change) {
        return std::array{toSeconds(change.at), change.controls.forward, change.controls.fire};
    };
    EXPECT_EQ(valuesOf(pilot.controls[0]), (std::array{0.0, 0.5, 1.0}));
    EXPECT_EQ(valuesOf(pilot.controls[1]), (std::array{1.5, 0.5, 0.0}));
    const Spawn& guard = scenario.actors[1].spawn;
    EXPECT_EQ(std::tuple(guard.name, guard.row, guard.kind), std::tuple("guard", "Wächter", ActorKind::Robot));
    EXPECT_EQ(guard.team, 3);
    EXPECT_EQ(guard.pose.position, Vec3(64, -16, 44));

    ASSERT_EQ(scenario.pickups.size(), 1);
    EXPECT_EQ(scenario.pickups[0].pickup.name, "Shield Boost");
    EXPECT_EQ(scenario.pickups[0].position, Vec3(0, 0, 64));
    ASSERT_EQ(scenario.expectations.size(), 1);
    const auto& hit = std::get<EventExpectation>(scenario.expectations[0].test);
    EXPECT_EQ(hit.pattern.other, "guard");
    EXPECT_EQ(std::pair(hit.count.min, hit.count.max), std::pair(2.0, 5.0));
}

void expectOpensWhole(const fs::path& folder) {
    const Project project = openFrozen(folder);
    expectFrozenSettings(*project.settings);
    expectFrozenTables(project.tables);
    expectFrozenLevel(project.level);
    expectFrozenScenario(scenarioOfFile(folder / "scenarios/raid.json"));
}

TEST(Version1, OpensWhole) {
    expectOpensWhole(frozenFolder());
}

TEST(Version1, OpensWholeInEveryEncodingWithWindowsLineEnds) {
    for (const TextEncoding encoding : {TextEncoding::Utf8WithMark, TextEncoding::Utf16LittleEndian,
                                        TextEncoding::Utf16BigEndian, TextEncoding::Windows1252}) {
        TempDir copy;
        for (const auto& entry : fs::recursive_directory_iterator(frozenFolder())) {
            if (!entry.is_regular_file()) {
                continue;
            }
            std::string text;
            for (const char letter : must(readFile(entry.path()))) {
                text.append(letter == '\n' ? "\r" : "").push_back(letter);
            }
            copy.write(entry.path().lexically_relative(frozenFolder()), encodeText(text, encoding));
        }
        expectOpensWhole(copy.path());
    }
}

/// Every format's bytes, written afresh.
std::string rewrittenFrozenFiles() {
    TempDir copy;
    fs::copy(frozenFolder(), copy.path(), fs::copy_options::recursive);
    const Project saved = openFrozen(copy.path());
    Project project = saved;
    must(setCell(project, "ships", "Tug", "drag", "1234.5"));
    must(setCell(project, "robots", "Wächter", "hit_points", "12345"));
    must(setSetting(project, "rules.descent_scale", "2.5"));
    saved.level.brushes.forEach([&](BrushId id, const Brush& brush) {
        project.level.brushes.set(id, {brush.owner, brush.faces, {}});
    });
    std::string bytes = must(formatMap(project.level)) + formatDmf(*findLandscape(project.level, "valley.dmf"));
    for (const fs::path& file : must(saveProject(project, saved, {}))) {
        bytes += must(readFile(file));
    }
    return bytes;
}

TEST(Version1, IsReadAndWrittenAlikeInAGermanLocale) {
    if (!fs::exists("/usr/share/i18n/locales/de_DE")) {
        GTEST_SKIP() << "needs the package locales";
    }
    const TempDir locales;
    ASSERT_EQ(runProgram({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales.path() / "de_DE"}).status, 0);
    const std::string usual = rewrittenFrozenFiles();
    EXPECT_CONTAINS(usual, "1234.5");

    ::setenv("LOCPATH", locales.path().c_str(), 1);
    std::locale::global(std::locale("de_DE"));
    EXPECT_EQ(std::to_string(0.5), "0,500000");
    EXPECT_NO_THROW({
        expectOpensWhole(frozenFolder());
        EXPECT_EQ(rewrittenFrozenFiles(), usual);
    });
    std::locale::global(std::locale::classic());
    ::unsetenv("LOCPATH");
}

} // namespace
} // namespace trichord::test
