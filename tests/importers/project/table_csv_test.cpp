#include "core/base/files.h"
#include "core/model/ship_row.h"
#include "core/model/table_columns.h"
#include "core/model/table_diff.h"
#include "importers/json/json.h"
#include "importers/registry/formats.h"
#include "importers/tables/csv_grid.h"
#include "importers/tables/table_csv.h"
#include "importers/text/encoding.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <random>

namespace trichord::test {
namespace {

class TableCsv : public testing::Test {
protected:
    Result<Table> parse(const std::string& text, const std::string& table = "ships") {
        const Table* base = defaultTables().table(table);
        return parseTableCsv(text, "in.csv", base != nullptr ? *base : Table::generic(table), messages);
    }
    Table generic(const std::filesystem::path& path) { return must(formats.readTable(path, "generic", messages)); }
    std::string json(const Table& table) { return must(formats.formatTable(table, dir.path() / "absent.json")); }

    TempDir dir;
    FormatRegistry formats;
    Diagnostics messages;
};

/// Made of the pieces that the notations give a meaning to.
std::string awkwardText(std::mt19937& random) {
    const std::array pieces{"\"", "'", ",", ";", "(",  ")",    "=",    "\\",   "\n", "\r", "\t", " ", "-", "+",
                            "@",  "1", "0", ".", "e5", "True", "null", "Name", "é",  "[]", "{}", "a", "#", "_"};
    std::string text;
    for (auto count = random() % 4; count > 0; --count) {
        text += pieces.at(random() % pieces.size());
    }
    return text;
}

Value awkwardValue(std::mt19937& random, int depth) {
    switch (random() % (depth < 3 ? 8 : 6)) {
    case 0:
        return random() % 3 == 0 ? Value() : Value(random() % 2 == 0);
    case 1:
        return static_cast<std::int64_t>(random()) - 2000000000;
    case 2:
        return std::ldexp(static_cast<double>(random() | 1U), -1 - static_cast<int>(random() % 60));
    case 6: {
        ValueList list(random() % 3);
        std::ranges::generate(list, [&] { return awkwardValue(random, depth + 1); });
        return list;
    }
    case 7: {
        ValueRecord record;
        for (auto count = random() % 3; count > 0; --count) {
            record.push_back({awkwardText(random) + std::to_string(count), awkwardValue(random, depth + 1)});
        }
        return record;
    }
    default:
        return awkwardText(random);
    }
}

TEST_F(TableCsv, EveryDefaultTableSurvivesWithoutHelpFromTheDefaults) {
    for (const Table& table : defaultTables().all()) {
        Table empty = table;
        empty.clear();
        EXPECT_EQ(json(must(parseTableCsv(formatTableCsv(table), "t.csv", empty, messages))), json(table));
    }
    EXPECT_EQ(messages, Diagnostics());
}

TEST_F(TableCsv, AwkwardValuesSurviveInAnyTable) {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
        Table table = round % 4 == 0 ? Table::of<ShipRow>() : Table::generic("own");
        const std::array columns{std::string("Name_"), "b" + awkwardText(random), awkwardText(random) + "c"};
        for (int row = 0; row < 4; ++row) {
            ValueRecord record{{"Name", awkwardText(random) + "r" + std::to_string(row)}};
            if (!table.isGeneric()) {
                record.push_back({"launchers", ValueList{awkwardText(random), awkwardText(random)}});
                record.push_back({"mass", 1.0 / static_cast<double>(1 + random() % 1000)});
            }
            for (const std::string& column : columns) {
                if (row == 0 || random() % 4 != 0) {
                    record.push_back({column, awkwardValue(random, 0)});
                }
            }
            must(table.add(record));
        }
        const std::string csv = formatTableCsv(table);
        const Result<Table> read = parse(csv, table.name());
        ASSERT_TRUE(read) << errorOf(read) << '\n' << csv;
        ASSERT_EQ(json(*read), json(table)) << csv;
    }
}

TEST_F(TableCsv, TypesAreInferredAndSpellingsKept) {
    const std::string csv =
        "---,a,b,c,d,e,f,g,h\n"
        R"csv(x,"1.50","007","True","(R=0.800000,Id=a,L=)","(1, 2)","1e3","'25","123456789012345678901")csv"
        "\n";
    const std::string text = json(must(parse(csv, "own")));
    for (const char* part : {"\"a\": 1.50,", "\"b\": \"007\"", "\"c\": true", "\"R\": 0.800000,", "\"L\": []",
                             "\"e\": \"(1, 2)\"", "\"f\": 1e3", "\"g\": \"25\"", "\"h\": 123456789012345678901"}) {
        EXPECT_CONTAINS(text, part);
    }
    EXPECT_EQ(formatTableCsv(generic(dir.write("own.json", text))), csv);
}

TEST_F(TableCsv, UnrealsOwnTablesLoseNothing) {
    REQUIRE_SHARED_FILES();
    const std::filesystem::path folder = sharedDir() / "data/unreal";
    for (const char* name : {"FPSShooter_DT_Weapons.csv", "Roguey_DT_Classes.csv", "Roguey_DT_Spells.csv"}) {
        auto before = must(splitCsv(must(readFile(folder / name)), ',', name));
        const Table table = generic(dir.write("t.json", json(generic(folder / name))));
        const auto after = must(splitCsv(formatTableCsv(table), ',', name));
        before.front().cells.front() = "---";
        EXPECT_TRUE(std::ranges::equal(before, after, {}, &CsvRow::cells, &CsvRow::cells)) << name;
    }
    const auto settings = folder / "BaseSettingsDataTable.json";
    const std::string back = json(generic(dir.write("t.csv", formatTableCsv(generic(settings)))));
    EXPECT_EQ(must(parseJson(back, "")).root, must(readJson(settings)).root);
    EXPECT_EQ(messages, Diagnostics());
}

TEST_F(TableCsv, WhatSpreadsheetsSaveReadsLikeACleanFile) {
    const std::string clean = json(must(parse("---,mass,full_thrust,color\nBé,60.5,5400,\"(R=1,G=0,B=0,A=1)\"\n")));
    EXPECT_CONTAINS(clean, "\"mass\": 60.5");
    for (const std::string& text : std::vector<std::string>{
             "NAME;MASS;Full Thrust;Color\r\nBé;60,5;5400;(R=1,G=0,B=0)\r\n",
             "Our ships, second draft;;;\n;;;\nName;mass;full_thrust;color\n\nBé;60,5;5.400,00;1 0 0\n;;;\n",
             "sep=|\nid|mass|FullThrust|color\nBé|60.5|5,400|1 0 0",
             "Ships\rmass\tName\tfull_thrust\tcolor\t\r60,5\tBé\t5\u00A0400\t1 0 0\t\r",
             ",,,,\n,Name,mass,full_thrust,color\n, Bé , \"60,5\" ,5.4E+03,1 0 0\n",
             encodeText("---,mass,full_thrust,color\nBé,60.5,5400,1 0 0", TextEncoding::Utf16LittleEndian),
             encodeText("---,mass,full_thrust,color\nBé,60.5,5400,1 0 0", TextEncoding::Windows1252)}) {
        EXPECT_EQ(json(must(parse(text))), clean) << text;
    }
    EXPECT_EQ(json(must(parse("Loot;;\nid;Cost;Note\nx;1,50;a, b\n", "own"))),
              json(must(parse("id,Cost,Note\nx,1.50,\"a, b\"\n", "own"))));
}

TEST_F(TableCsv, UnrealsHandlesAndEmptyCellsAreUnderstood) {
    const Table table =
        must(parse("---,drag,launchers,note\n"
                   R"csv(Phoenix,,"((DataTable=DataTable'""/Game/DT.DT""',RowName=""Gun""))",mine)csv"));
    EXPECT_EQ(must(table.get(0, "launchers")), Value(ValueList{"Gun"}));
    EXPECT_EQ(must(table.get(0, "drag")), Value(80.0));
    EXPECT_EQ(table.rows()[0]->unknown, (ValueRecord{{"note", "mine"}}));
    EXPECT_CONTAINS(describe(messages.at(0)), "in.csv:1: warning: ships: unknown column \"note\"");
}

TEST_F(TableCsv, AFormulaStaysText) {
    Table table = Table::generic("own");
    must(table.add({{"Name", "=A1"}, {"@head", "+1+1"}, {"b", -5}, {"c", "'-x"}, {"d", "'tis"}}));
    EXPECT_EQ(formatTableCsv(table), "---,'@head,b,c,d\n'=A1,\"'+1+1\",\"-5\",\"''-x\",\"'tis\"\n");
    EXPECT_TRUE(sameRows(must(parse(formatTableCsv(table), "own")), table));
}

TEST_F(TableCsv, FaultsAreNamedByLineRowAndField) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"---,note,mass\nA,\"two\nlines\",1\n\nB,,heavy\n", "in.csv:5: error: ships, row \"B\": mass: expected a"},
        {"---,mass\nA,1\na,2\n", "in.csv:3: error: ships, row \"a\": the row on line 2 has this name"},
        {"---,mass\nA,1,5\n", "in.csv:2: error: ships, row \"A\": it has 3 cells"},
        {"---,mass\nA,\"1,234\"\n", "mass: \"1,234\" could mean two things; write 1234 or 1.2340"},
        {"---;mass;drag\nA;1.234;0,5\n", "could mean two things"},
        {"---,mass\n,1\n", "in.csv:2: error: ships: this row has no name"},
        {"---,mass,drag\nA,\"1,2\nB,\"3\",4\n", "in.csv:2: error: cell 2 opens a quote"},
        {"---,mass,MASS\nA,1,2\n", "two columns are headed"},
        {"mass,drag\n1,2\n", "must hold the rows' names"},
        {"A,1,2\n", "no line is a header"},
        {"\n\n", "the file is empty"}};
    for (const auto& [text, message] : faults) {
        EXPECT_CONTAINS(errorOf(parse(text)), message);
    }
}

TEST(ClipboardGrid, KeepsBlankLinesQuotesAndLineEnds) {
    const TextGrid grid{{"a\tb", "5\" gun"}, {"", "two\nlines"}, {"\"q\"", " x"}};
    EXPECT_EQ(parseClipboardGrid(formatClipboardGrid(grid)), grid);
    EXPECT_EQ(parseClipboardGrid("1\r\n\r\n3\r\n"), (TextGrid{{"1"}, {""}, {"3"}}));
    EXPECT_EQ(parseClipboardGrid("\"big\" gun\t2\nb\t3"), (TextGrid{{"\"big\" gun", "2"}, {"b", "3"}}));
}

} // namespace
} // namespace trichord::test
