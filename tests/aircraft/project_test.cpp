#include "core/base/files.h"
#include "core/compile/compile.h"
#include "core/model/aircraft_row.h"
#include "core/sim/draw_list.h"
#include "importers/models/model_file.h"
#include "importers/project/project_io.h"
#include "importers/starter/starter_project.h"
#include "tests/aircraft/aircraft_support.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

class AircraftProject : public testing::Test {
protected:
    Project openWith(std::string_view aircraftFile) {
        m_folder.write("project.json", R"({"version": 1, "tables": ["tables/aircraft.json"]})");
        m_folder.write("tables/aircraft.json", aircraftFile);
        return reopen();
    }
    Project reopen() {
        m_diagnostics.clear();
        return must(openProject(m_folder.path(), {}, m_diagnostics));
    }

    TempDir m_folder;
    Diagnostics m_diagnostics;
};

TEST_F(AircraftProject, OneWithoutTheTableGetsTheDefaultRows) {
    m_folder.write("project.json", R"({"version": 1, "removed_rows": {"launchers": ["Mesa Guns"]}})");
    const Project project = reopen();
    EXPECT_EQ(m_diagnostics, Diagnostics());
    EXPECT_TRUE(project.tables.find<AircraftRow>("Mesa Jet")->launchers.empty());
}

TEST_F(AircraftProject, ItsFileAddsRowsAndChangesTheDefaults) {
    const Project project = openWith(R"([{"Name": "Trainer", "weight": 2000}, {"Name": "Kite", "spann": 9}])");
    EXPECT_EQ(project.tables.find<AircraftRow>("Trainer")->weight, 2000);
    EXPECT_EQ(project.tables.find<AircraftRow>("Trainer")->wingArea, 174);
    EXPECT_EQ(project.tables.find<AircraftRow>("Kite")->physics, ShipPhysics::Aircraft);
    ASSERT_EQ(m_diagnostics.size(), 1U);
    EXPECT_CONTAINS(m_diagnostics[0].message, "unknown field \"spann\"");
}

TEST_F(AircraftProject, AGenericTableOfThatNameOpensWholeAndSurvivesEditsToEither) {
    for (const auto& [table, row, cell] : {std::tuple("aircraft", "Glider", "span"), {"own_aircraft", "Pup", "crew"}}) {
        std::filesystem::remove_all(m_folder.path() / "tables");
        const Project opened = openWith(R"([{"Name": "Pup", "maker": "Sopwith", "crew": 1, "weight": "light"}])");
        EXPECT_EQ(m_diagnostics.at(0).severity, Severity::Info);
        EXPECT_EQ(opened.tables.table("aircraft")->size(), defaultTables().table("aircraft")->size());
        Project edited = opened;
        must(edited.tables.table(table)->merge({{"Name", row}, {cell, 2}}));
        EXPECT_EQ(must(saveProject(edited, opened, {})).size(), 3U) << "both tables and project.json";
        const Project again = reopen();
        EXPECT_EQ(m_diagnostics, Diagnostics());
        for (const char* name : {"aircraft", "own_aircraft"}) {
            const Table& before = *edited.tables.table(name);
            ASSERT_EQ(again.tables.table(name)->size(), before.size());
            EXPECT_EQ(again.tables.table(name)->record(before.size() - 1), before.record(before.size() - 1));
        }
        EXPECT_EQ(formatValue(*findMember(again.tables.table("own_aircraft")->record(0), "weight")), "light");
    }
}

TEST_F(AircraftProject, ABadValueIsAnErrorThatLosesNothing) {
    const Project project = openWith("[\n{\"Name\": \"Kite\", \"span\": -9}]");
    ASSERT_EQ(m_diagnostics.size(), 1U);
    EXPECT_EQ(m_diagnostics[0].severity, Severity::Error);
    EXPECT_EQ(m_diagnostics[0].place.line, 2);
    EXPECT_CONTAINS(m_diagnostics[0].message, "aircraft, row \"Kite\": span:");
    EXPECT_EQ(project.tables.table("own_aircraft")->size(), 1U);
}

TEST_F(AircraftProject, RowsThatCannotFlyOrLandAreWarnedOf) {
    EXPECT_TRUE(validate(defaultTables()).empty());
    const Project project =
        openWith(R"([{"Name": "Trainer", "weight": 20000}, {"Name": "Mesa Jet", "top_speed": 90}])");
    const std::vector<TableProblem> problems = validate(project.tables);
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_CONTAINS(problems[0].message, "it cannot take off");
    EXPECT_CONTAINS(problems[1].message, "it cannot land, since it stalls at 135 knots");
}

TEST_F(AircraftProject, TheMesaTemplateIsCleanAndStartsOnItsRunway) {
    must(copyProject(findSample("mesa").value(), m_folder.path()));
    const Project project = reopen();
    EXPECT_EQ(m_diagnostics, Diagnostics());
    EXPECT_EQ(validate(project), Diagnostics());
    Play play = must(startPlay(project, std::make_shared<CompiledLevel>(compileLevel(project.level).value())));
    EXPECT_TRUE(play.world.takeEvents().empty());
    EXPECT_TRUE(play.world.find(play.player)->aircraft.onGround);
    EXPECT_EQ(play.world.level().terrain()->patches().size(), 10U);
    EXPECT_FALSE(findSample("no such sample"));
}

TEST_F(AircraftProject, A3dsAircraftFliesNoseFirstUprightAndToScale) {
    REQUIRE_SHARED_FILES();
    m_folder.write("models/tomcat.3ds", must(readFile(sharedDir() / "data/models/gl-117/gl-14.3ds")));
    const Project project = openWith(R"([{"Name": "Tomcat", "span": 44, "length": 62,
                                          "model": {"file": "models/tomcat.3ds", "yaw": 180}}])");
    TestFlight flight({.row = "Tomcat", .knots = 0, .thrust = 100, .attitude = {.yaw = 40}, .onGround = true},
                      {flatGround(), project.tables});
    flight.fly(12, [&] { flight.controls.pitch = flight.panel().attitude.pitch < 10 ? -1 : 0; });
    ASSERT_EQ(flight.count(EventKind::TookOff), 1);

    const DrawList drawn = drawWorld(flight.world, {});
    ASSERT_EQ(drawn.models.size(), 1U);
    const ModelInstance& instance = drawn.models[0];
    EXPECT_GT(glm::dot(instance.pose.orientation.forward, glm::normalize(flight.actor().velocity)), 0.999);
    const LoadedModel loaded = loadModel(instance.use->file, m_folder.path());
    ASSERT_NE(loaded.asset, nullptr);
    const ModelFit fit = fitModel(*loaded.asset, *instance.use, instance.radius);
    Box hull;
    Vec3 highest{0};
    Vec3 foremost{0};
    for (const ModelPart& part : loaded.asset->parts) {
        for (const ModelVertex& vertex : part.vertices) {
            const Vec3 at = fit.apply(vertex.position);
            hull.add(at);
            highest = at.z > highest.z ? at : highest;
            foremost = at.x > foremost.x ? at : foremost;
        }
    }
    // The file is 2.68 long, 1.88 wide and 0.56 high.
    const Vec3 size = hull.max - hull.min;
    EXPECT_NEAR(size.x, 62, 6);
    EXPECT_NEAR(size.y / size.x, 1.88 / 2.68, 0.01);
    EXPECT_NEAR(size.z / size.x, 0.56 / 2.68, 0.01);
    EXPECT_LT(highest.x, -15) << "the fins are at the back";
    EXPECT_NEAR(foremost.y, 0, 0.5) << "the nose is on the centre line";
}

} // namespace
} // namespace trichord::test
