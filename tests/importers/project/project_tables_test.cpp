#include "core/base/files.h"
#include "core/document/changes.h"
#include "core/document/grid_edits.h"
#include "core/document/table_edits.h"
#include "core/model/project_settings.h"
#include "importers/json/json.h"
#include "importers/project/file_references.h"
#include "importers/project/project_check.h"
#include "importers/project/project_io.h"
#include "importers/project/table_exchange.h"
#include "importers/tables/first_tables.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <fmt/core.h>

namespace trichord::test {
namespace {

class ProjectTables : public testing::Test {
protected:
    Project open() { return must(openProject(dir.path(), formats, warnings)); }
    void start(const std::string& settings = "{}") {
        dir.write("project.json", settings);
        saved = project = open();
    }
    void save() { must(saveProject(project, std::exchange(saved, project), formats)); }
    std::string read(const char* file) { return must(readFile(dir.path() / file)); }
    Value cell(const char* table, const char* row, const char* field) const {
        const Table& found = *project.tables.table(table);
        return must(found.get(found.indexOf(row).value(), field));
    }

    TempDir dir;
    FormatRegistry formats;
    Diagnostics warnings;
    Project project;
    Project saved;
};

TEST_F(ProjectTables, SavingOneCellWritesOneCell) {
    start();
    must(setCell(project, "ships", "Phoenix", "drag", "70"));
    save();
    EXPECT_EQ(read("tables/ships.json"), "[\n  {\n    \"Name\": \"Phoenix\",\n    \"drag\": 70\n  }\n]\n");
    must(moveRowsToTop(project, "ships", std::array<std::size_t, 1>{2}));
    save();
    EXPECT_EQ(read("tables/ships.json").find("mass"), std::string::npos);
    EXPECT_TRUE(changesBetween(open(), project).tables.empty());
}

TEST_F(ProjectTables, ADanglingReferenceIsStillThereAfterSaving) {
    start();
    for (const Table& table : defaultTables().all()) {
        for (std::size_t row = 0; row < table.size(); row += 3) {
            must(deleteRow(project, table.name(), table.rows()[row]->name));
        }
    }
    save();
    EXPECT_FALSE(validate(project.tables).empty());
    EXPECT_EQ(changesBetween(open(), project).tables, std::vector<std::string>());
}

TEST_F(ProjectTables, AProjectOfTheFirstReleaseKeepsItsOrderAndChecksClean) {
    // As that release saved it after each default row was deleted or renamed.
    dir.write("tables/robots.json", R"([{"Name": "Mine", "hit_points": 9, "size": 5, "color": [1, 0, 0]}])");
    dir.write("tables/ships.json", R"([{"Name": "Phoenix", "launchers": []}, {"Name": "Own"}])");
    start(R"({"tables": ["tables/robots.json", "tables/ships.json"], "removed_rows": {
        "ships": ["Pyro-GL", "Magnum-AHT", "Black Pyro"], "robots": ["Drone", "Hulk"], "launchers": ["Missile Rack"],
        "projectiles": ["Homing", "Concussion"], "damages": ["MISL", "BLST"]}})");
    EXPECT_EQ(project.tables.table("robots")->rows()[0]->name, "Mine");
    EXPECT_EQ(project.tables.table("ships")->rows()[0]->name, "Phoenix");
    for (const Diagnostic& each : checkPath(dir.path(), "", formats).diagnostics) {
        ADD_FAILURE() << describe(each);
    }
}

TEST_F(ProjectTables, AnOldRowTakesNothingFromALaterDefaultOfItsName) {
    for (const Table& defaults : defaultTables().all()) {
        const std::string name = defaults.size() > 0 ? defaults.rows().back()->name : "";
        if (!isFirstTable(defaults.name()) || isFirstRow(defaults.name(), name)) {
            continue;
        }
        Table own = defaults;
        own.clear();
        must(own.add({{"Name", name}}));
        ValueRecord written = own.record(0);
        std::erase_if(written, [&](const NamedValue& each) { return !isFirstField(defaults.name(), each.name); });
        const auto file = dir.write(defaults.name() + ".json", formatJson(ValueList{written}));
        EXPECT_TRUE(sameRows(must(formats.readTable(file, "", warnings)), own)) << name;
    }
}

TEST_F(ProjectTables, RenamesReachEveryFileAndLeaveOtherBytesAlone) {
    const auto level = [](const char* robot) {
        return fmt::format("// Hulk\r\n{{\r\n\"classname\" \"worldspawn\"\r\n}}\r\n{{\r\n\"classname\"  \"robot\"\r\n"
                           "\"robot\" \"{}\"\r\n}}\r\n",
                           robot);
    };
    const auto scenario = [](const char* robot, const char* launcher) {
        return fmt::format(R"({{ "description":"Hulk", "seconds" : 1.0,
  "rows": {{"robots": [{{"name": "{0}"}}], "ships": [{{"Name": "Hulk", "launchers": ["{1}"]}}]}},
  "rules": {{"robot_classes": [{{"classname": "Hulk", "robot":"{0}"}}]}},
  "actors": [{{"name": "Hulk", "Robot": "{0}"}}, {{"ship": "Hulk", "controls": [{{"weapon": "{1}"}}]}}] }})",
                           robot, launcher);
    };
    dir.write("a.map", level("Hulk"));
    dir.write("more/b.map", level("Hulk"));
    dir.write("other/c.map", level("Hulk"));
    dir.write("other/project.json", "{}");
    dir.write("scenarios/s.json", scenario("Hulk", "Missile Rack"));
    start(R"({"level": "a.map", "rules": {"robot_classes": [{"classname": "x", "robot": "Hulk"}]}})");
    const Project original = project;

    must(setCell(project, "robots", "Hulk", "Name", "Giant"));
    must(setCell(project, "robots", "Giant", "Name", "Ogré"));
    must(setCell(project, "launchers", "Missile Rack", "Name", "The \"Rack\""));
    EXPECT_EQ(usesOf(project, "robots", "Ogré").size(), 2);
    EXPECT_EQ(FileUses().of(project, saved, "robots", "Ogré", formats).size(), 4);
    EXPECT_EQ(read("more/b.map"), level("Hulk"));
    save();
    EXPECT_EQ(read("a.map"), level("Ogré"));
    EXPECT_EQ(read("more/b.map"), level("Ogré"));
    EXPECT_EQ(read("other/c.map"), level("Hulk"));
    EXPECT_EQ(read("scenarios/s.json"), scenario("Ogré", R"(The \"Rack\")"));
    EXPECT_EQ(validate(open()), Diagnostics());

    // Undone after the save, and saved again.
    project = original;
    save();
    EXPECT_EQ(read("more/b.map"), level("Hulk"));
    EXPECT_EQ(read("scenarios/s.json"), scenario("Hulk", "Missile Rack"));
}

TEST_F(ProjectTables, TwoRowsSwapNamesAndKeepTheirUsers) {
    dir.write("s.json", R"({"actors": [{"robot": "Drone"}, {"robot": "Hulk"}]})");
    start();
    must(setCells(project, "robots", std::vector<CellEdit>{{0, "Name", "Hulk"}, {1, "Name", "Drone"}}));
    must(setCells(project, "damages", std::vector<CellEdit>{{0, "Name", "BLST"}, {1, "Name", "MISL"}}));
    EXPECT_EQ(cell("projectiles", "Homing", "impact_damage"), Value("BLST"));
    save();
    EXPECT_EQ(read("s.json"), R"({"actors": [{"robot": "Hulk"}, {"robot": "Drone"}]})");
    EXPECT_TRUE(changesBetween(open(), project).tables.empty());
}

TEST_F(ProjectTables, GenericTablesComeAndGo) {
    start();
    for (const char* name : {"Loot", "Quests"}) {
        const auto file = dir.write(fmt::format("in/{}.csv", name), "id,cost\nsword,1.50\n");
        must(applyImport(project.tables, must(planImport(project.tables, file, {"generic"}, formats, warnings))));
    }
    must(renameColumn(project, "Loot", "cost", "price"));
    save();
    EXPECT_CONTAINS(read("tables/Loot.json"), "\"price\": 1.50");
    EXPECT_TRUE(changesBetween(open(), project).tables.empty());
    const Project both = project;
    project.tables.removeGeneric("Loot");
    save();
    EXPECT_EQ(open().tables.table("Loot"), nullptr);
    project = both;
    save();
    EXPECT_TRUE(changesBetween(open(), both).tables.empty());
    EXPECT_EQ(warnings, Diagnostics());
}

TEST_F(ProjectTables, AnImportListsItsChangesAndKeepsWhatItDoesNotMention) {
    start();
    must(setCell(project, "ships", "Phoenix", "mass", 99));
    const auto file = dir.write("ships.csv", "Name,drag\nPhoenix,70\nNew,1\nPyro-GL,90\n");
    const ImportPlan plan = must(planImport(project.tables, file, {}, formats, warnings));
    EXPECT_EQ(summarizeChanges(plan.changes), "1 row added, 1 changed, 0 removed");
    ASSERT_EQ(plan.changes.at(0).cells.size(), 1);
    EXPECT_EQ(plan.changes[0].cells[0].before, Value(80.0));
    EXPECT_EQ(must(plan.table.get(1, "mass")), Value(99.0));
    EXPECT_EQ(must(planImport(project.tables, file, {.replace = true}, formats, warnings)).table.size(), 3);
}

TEST_F(ProjectTables, AReloadKeepsUnsavedEdits) {
    dir.write("ships.json", R"([{"Name": "A"}, {"Name": "B"}, {"Name": "C"}])");
    start(R"({"tables": ["ships.json"]})");
    must(setCell(project, "ships", "A", "mass", 1));
    must(setCell(project, "ships", "B", "mass", 2));
    dir.write("ships.json", R"([{"Name": "A", "mass": 5, "drag": 6}, {"Name": "D"}])");
    const ReloadedTables reloaded =
        must(reloadTables(dir.path() / "project.json", project.tables, saved.tables, formats, warnings));
    project.tables = reloaded.merged;
    EXPECT_EQ(cell("ships", "A", "mass"), Value(1.0));
    EXPECT_EQ(cell("ships", "A", "drag"), Value(6.0));
    EXPECT_EQ(cell("ships", "B", "mass"), Value(2.0));
    EXPECT_FALSE(project.tables.findRow("ships", "C"));
    EXPECT_TRUE(project.tables.findRow("ships", "D"));
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_CONTAINS(warnings[0].message, "row \"A\": mass: the file now has \"5\"");
}

TEST_F(ProjectTables, FiltersCompareAndNamesSortByTheirNumbers) {
    const Table& ships = *project.tables.table("ships");
    const auto found = [&](const char* text) {
        const RowFilter filter(text, columnsOf(ships));
        std::string names;
        for (const Table::RowPointer& row : ships.rows().first(4)) {
            const std::string cells = RowFilter::searchTextOf(ships, *row);
            const auto searchText = [&]() -> const std::string& { return cells; };
            names += filter.matches(*row, project.tables, project.settings->rules, searchText) ? row->name + ';' : "";
        }
        return names;
    };
    EXPECT_EQ(found("mass>=30"), "Pyro-GL;Magnum-AHT;");
    EXPECT_EQ(found("BLACK mass<30"), "Black Pyro;");
    EXPECT_EQ(found("drag!=90"), "Phoenix;Magnum-AHT;");
    EXPECT_TRUE(CellSortKey("row9") < CellSortKey("Row10"));
}

TEST_F(ProjectTables, AHandWrittenOldRowStaysTheUsersOwnThroughEdits) {
    dir.write("robots.json", R"([{"Name": "Scout", "hit_points": 50}])");
    start(R"({"tables": ["robots.json"]})");
    EXPECT_EQ(cell("robots", "Scout", "max_velocity"), Value(0.0));
    EXPECT_EQ(cell("robots", "Scout", "size"), cell("robots", "Drone", "size"));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].severity, Severity::Info);
    EXPECT_CONTAINS(warnings[0].message, R"(add "Inherit": true)");
    for (const auto& [row, field] : {std::pair{"Scout", "size"}, {"Guard", "size"}, {"Scout", "hearing"}}) {
        must(setCell(project, "robots", row, field, "9"));
        save();
        EXPECT_TRUE(changesBetween(open(), project).tables.empty()) << row << " " << field;
    }
}

TEST_F(ProjectTables, ARowChangesALaterDefaultIfItAsksOrIsImported) {
    dir.write("robots.json", R"([{"Name": "Scout", "Inherit": true, "size": 9}, {"Name": "Guard", "hearing": 2}])");
    dir.write("projectiles.json", R"([{"Name": "Q3 Rocket", "speed": 1000}])");
    start(R"({"tables": ["robots.json", "projectiles.json"]})");
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(cell("robots", "Scout", "max_velocity"), Value(45.0));
    EXPECT_EQ(cell("robots", "Guard", "max_velocity"), Value(30.0));
    EXPECT_EQ(cell("projectiles", "Q3 Rocket", "units"), Value("quake3"));

    const auto sheet = dir.write("sheets/robots.json", R"([{"Name": "Scout", "hit_points": 50}])");
    EXPECT_EQ(must(must(formats.readTable(sheet, "", warnings)).get(0, "max_velocity")), Value(45.0));
}

} // namespace
} // namespace trichord::test
