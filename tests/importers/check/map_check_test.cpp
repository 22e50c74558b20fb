#include "core/authoring/brush_shape.h"
#include "core/check/leak_exit.h"
#include "core/model/hierarchy.h"
#include "core/model/project_settings.h"
#include "importers/check/map_check.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/project/project_check.h"
#include "importers/starter/starter_project.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

class MapCheck : public testing::Test {
public:
    MapCheck() {
        walls = maker.room({{-256, -256, 0}, {256, 256, 256}});
        maker.point("info_player_start", {0, 0, 64});
    }

    Findings found(std::string_view check) {
        project.level = maker.level;
        Findings findings = checkMap(project, nullptr).value();
        std::erase_if(findings, [&](const Finding& finding) { return finding.check != check; });
        return findings;
    }
    void fix(const Finding& finding) {
        must(finding.fix.value().apply(project));
        maker.level = project.level;
    }

    LevelMaker maker;
    std::vector<BrushId> walls;
    Project project;
};

TEST_F(MapCheck, ASoundRoomLacksOnlyItsTexture) {
    const Findings findings = checkMap({.level = maker.level}, nullptr).value();
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].check, "textures");
    EXPECT_EQ(subjectsOf(findings[0], maker.level).brushes.size(), 6U);
}

TEST_F(MapCheck, NoiseIsSnappedAndDeliberateFractionsAreLeft) {
    const BrushId noisy = maker.box({{-319.999969, 0.5, 0}, {-300, 64, 64}});
    maker.box({{0.125, 0.5, 1.0 / 64}, {10.3, 20.75, 33.333}});
    const Findings findings = found("grid");
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_CONTAINS(findings[0].diagnostic.message, "-319.999969");
    fix(findings[0]);
    EXPECT_EQ(shapeOf(*maker.level.brushes.find(noisy)).bounds, (Box{{-320, 0.5, 0}, {-300, 64, 64}}));
    EXPECT_TRUE(found("grid").empty());
}

TEST_F(MapCheck, ManyOfAKindAreFoldedAndStillFixed) {
    for (int index = 0; index < 50; ++index) {
        maker.box({{index * 4 + 0.0001, 100, 0}, {index * 4 + 2, 164, 64}});
    }
    const Findings findings = found("grid");
    ASSERT_EQ(findings.size(), 21U);
    EXPECT_CONTAINS(findings.back().diagnostic.message, "30 more");
    fix(findings.back());
    EXPECT_EQ(found("grid").size(), 20U);
}

TEST_F(MapCheck, SpareFacesAndShapelessBrushesAreMended) {
    Brush spare = boxBrush(maker.world, {{64, 64, 0}, {96, 96, 32}}, "wall");
    Brush open = spare;
    spare.faces.push_back(faceOnPlane({{0, 0, 1}, 100}, "wall"));
    open.faces.resize(3);
    const BrushId kept = maker.level.add(spare);
    const BrushId dropped = maker.level.add(open);
    ASSERT_EQ(found("brushes").size(), 1U);
    fix(found("brushes").at(0));
    fix(found("compiler").at(0));
    EXPECT_EQ(maker.level.brushes.find(kept)->faces.size(), 6U);
    EXPECT_EQ(maker.level.brushes.find(dropped), nullptr);
}

TEST_F(MapCheck, EntitiesInWallsMoveInwardsAndLogicStays) {
    const EntityId lamp = maker.point("light", {264, 0, 128});
    maker.point("light", {256, 64, 128});
    maker.point("info_null", {264, 0, 64});
    const Findings findings = found("walls");
    ASSERT_EQ(findings.size(), 1U);
    fix(findings[0]);
    const Vec3 moved = maker.level.entities.find(lamp)->vector("origin").value();
    EXPECT_TRUE((Box{{224, 0, 128}, {255, 0, 128}}.contains(moved))) << formatVector(moved);
    EXPECT_TRUE(found("walls").empty());
}

TEST_F(MapCheck, MissingTargetsRowsAndClassesAreNamed) {
    maker.point("trigger_relay", {0, 0, 32}, {{"target", "door"}, {"killtarget", "bot"}});
    maker.point("robot", {128, 0, 128}, {{"robot", "Nobody"}, {"targetname", "bot"}});
    maker.point("monster_typo", {-128, 0, 128});
    EXPECT_CONTAINS(found("rows").at(0).diagnostic.message, "Nobody");
    ASSERT_EQ(found("targets").size(), 1U);
    EXPECT_CONTAINS(found("targets").at(0).diagnostic.message, "\"door\"");
    fix(found("targets").at(0));
    EXPECT_TRUE(found("targets").empty());
    EXPECT_TRUE(found("classes").empty());

    TempDir folder;
    folder.write("game.fgd", "@PointClass = trigger_relay : \"Relay\" []\n");
    project.settings =
        std::make_shared<ProjectSettings>(ProjectSettings{.folder = folder.path(), .fgdPaths = {"game.fgd"}});
    ASSERT_EQ(found("classes").size(), 1U);
    EXPECT_CONTAINS(found("classes").at(0).diagnostic.message, "monster_typo");
}

TEST_F(MapCheck, ALeakLeavesByItsHole) {
    maker.level.brushes.erase(walls[1]);
    const auto exit = [&] { return found("compiler").at(1).point.value(); };
    EXPECT_NEAR(exit().x, 264, 48);
    maker.box({{256, -256, 0}, {272, 96, 256}});
    maker.box({{256, 112, 0}, {272, 256, 256}});
    maker.box({{256, 96, 0}, {272, 112, 200}});
    maker.box({{256, 96, 216}, {272, 112, 256}});
    EXPECT_LT(glm::distance(exit(), Vec3(264, 104, 208)), 40) << formatVector(exit());
    EXPECT_CONTAINS(found("compiler").at(0).diagnostic.message, "info_player_start");
}

TEST_F(MapCheck, AnEntityOutsideIsItsOwnLeak) {
    maker.point("light", {600, 0, 64});
    EXPECT_EQ(leakExitDistance(maker.compile()), 0);
}

TEST_F(MapCheck, HolesInARealLevelAreFound) {
    REQUIRE_SHARED_FILES();
    Diagnostics ignored;
    const Level whole = must(readMap(sharedDir() / "data/maps/id-gpl/e1m1.map", ignored));
    const std::vector<BrushId> brushes = Hierarchy(whole).brushesOf(whole.worldspawn());
    GeometryCache cache;
    int leaks = 0;
    int near = 0;
    for (std::size_t index = 0; index < brushes.size(); index += 37) {
        Level holed = whole;
        holed.brushes.erase(brushes[index]);
        const CompiledLevel compiled = compileLevel(holed, {.clipHulls = false, .cache = &cache}).value();
        if (const std::optional<double> exit = leakExitDistance(compiled)) {
            const Box hole = shapeOf(*whole.brushes.find(brushes[index])).bounds;
            ++leaks;
            near += hole.grown(64).contains(pointAlongTrail(compiled.leakTrail, *exit)) ? 1 : 0;
        }
    }
    RecordProperty("near", std::to_string(near) + " of " + std::to_string(leaks));
    EXPECT_GE(leaks, 10);
    EXPECT_GE(near * 10, leaks * 9) << near << " of " << leaks;
}

TEST_F(MapCheck, AddedValidatorsRunAndOneThatThrowsIsReported) {
    TempDir folder;
    const auto path = folder.write("room.map", must(formatMap(maker.level)));
    const std::vector<Validator> validators = {
        {"broken", [](const CheckInput&) -> Findings { throw std::runtime_error("out of order"); }},
        {"count", [](const CheckInput& input) {
             return Findings{Finding{{Severity::Warning, std::to_string(input.project.level.brushes.size())}}};
         }}};
    const Diagnostics said = checkPath(path, "", FormatRegistry(), validators, {}).diagnostics;
    ASSERT_EQ(said.size(), 3U);
    EXPECT_CONTAINS(said[1].message, "\"broken\" stopped: out of order");
    EXPECT_EQ(said[2].message, "6");
}

TEST_F(MapCheck, FaultsInAProjectsOtherLevelsAreWarnings) {
    TempDir folder;
    must(createProject(folder.path(), LevelTemplate::QuakeRoom));
    EXPECT_EQ(checkPath(folder.path(), "", FormatRegistry()).diagnostics, Diagnostics());
    maker.level.brushes.erase(walls[0]);
    folder.write("levels/leaky.map", must(formatMap(maker.level)));
    const Diagnostics said = checkPath(folder.path(), "", FormatRegistry()).diagnostics;
    EXPECT_FALSE(hasErrors(said));
    EXPECT_CONTAINS(describe(said.at(0)), "leaky.map");
    EXPECT_CONTAINS(said.at(0).message, "leaks");
}

} // namespace
} // namespace trichord::test
