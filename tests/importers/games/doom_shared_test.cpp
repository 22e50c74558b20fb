#include "importers/doom/stock.h"
#include "importers/json/json.h"
#include "tests/core/sim/doom_support.h"
#include "tests/importers/games/game_support.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

std::string sharedPatchPath(const std::string& name) {
    return (sharedDir() / "data/doom/deh" / name).string();
}

struct SharedPatch {
    std::string name;
    doom::PatchSyntax syntax;
    /// With its prelude.
    std::string bytes;
    /// Args1, Args2 and duration, by frame where a file gives its number.
    std::multiset<std::array<std::int64_t, 4>> seekers;

    [[nodiscard]] Imported import() const { return importPatch(bytes, syntax, sharedPatchPath(name)); }
};

std::vector<SharedPatch> sharedPatches() {
    std::vector<SharedPatch> patches;
    const JsonDocument expected = must(parseJson(must(readFile(sharedPatchPath("expected.json"))), "expected.json"));
    for (const auto& [name, value] : expected.root.as<ValueRecord>()) {
        if (name == "_about") {
            continue;
        }
        const Value* prelude = findMember(value.as<ValueRecord>(), "prelude");
        patches.push_back(
            {name, name.ends_with(".dh") ? kDh : kDeh,
             (prelude != nullptr ? prelude->as<std::string>() : "") + must(readFile(sharedPatchPath(name)))});
        for (const Value& frame : member(value.as<ValueRecord>(), "seek_frames").as<ValueList>()) {
            const auto number = [&](const char* key) {
                const Value* found = findMember(frame.as<ValueRecord>(), key);
                return found != nullptr ? found->as<std::int64_t>() : 0;
            };
            patches.back().seekers.insert({number("frame"), number("args1"), number("args2"), number("duration")});
        }
    }
    return patches;
}

TEST(SharedPatches, EveryFileGivesTheExpectedSeekerArguments) {
    REQUIRE_SHARED_FILES();
    const std::vector<SharedPatch> patches = sharedPatches();
    ASSERT_EQ(patches.size(), 12U);
    for (const SharedPatch& shared : patches) {
        SCOPED_TRACE(shared.name);
        const Imported imported = shared.import();
        std::multiset<std::array<std::int64_t, 4>> found;
        for (const RowName& name : imported.rows) {
            for (const DoomFrame& frame : imported.row(name.row).doom.frames) {
                const std::array seeker{frame.state, frame.threshold, frame.maxTurn, frame.duration};
                if (frame.action == DoomAction::SeekTracer && (frame.state == 0 || !found.contains(seeker))) {
                    found.insert(seeker);
                }
            }
        }
        // The only ones that may be missing are those that no thing uses, and they are listed.
        for (const auto& seeker : shared.seekers) {
            if (containsText(imported.notes(),
                             fmt::format("frame {} calls A_SeekTracer with Args1 = {} and Args2 = {},", seeker[0],
                                         seeker[1], seeker[2]))) {
                found.insert(seeker);
            }
        }
        EXPECT_EQ(found, shared.seekers);
        EXPECT_TRUE(validate(imported.tables).empty());
    }
}

TEST(SharedPatches, SourceImportsAsWhatDecohackCompiledFromIt) {
    REQUIRE_SHARED_FILES();
    int compared = 0;
    for (const SharedPatch& shared : sharedPatches()) {
        if (shared.syntax != kDh || shared.seekers.empty()) {
            continue;
        }
        const std::string folder = shared.name.substr(0, shared.name.find('/'));
        const Imported compiled = importPatch(must(readFile(sharedPatchPath(folder + "/compiled.deh"))), kDeh);
        const Imported source = shared.import();
        for (const RowName& name : source.rows) {
            const ProjectileRow& row = source.row(name.row);
            const auto twin = std::ranges::find_if(compiled.rows, [&](const RowName& each) {
                return row.doom.thing > 0 ? compiled.row(each.row).doom.thing == row.doom.thing : each.row == name.row;
            });
            ASSERT_NE(twin, compiled.rows.end()) << name.row;
            const auto summary = [](const Imported& from, const ProjectileRow& each) {
                std::string text = fmt::format("{} {} {} {}", flightOf(each), each.doom.speed, each.size,
                                               from.row<DamageRow>(each.impactDamage.name).value);
                for (const DoomFrame& frame : each.doom.frames) {
                    text += fmt::format(" {} {} {}", frame.sprite, frame.subnumber, frame.otherAction);
                }
                return text;
            };
            EXPECT_EQ(summary(source, row), summary(compiled, compiled.row(twin->row))) << name.row;
            ++compared;
        }
    }
    EXPECT_GE(compared, 15);
}

TEST(SharedPatches, UneditedRowsLeaveEveryByteAndSurviveBothSyntaxes) {
    REQUIRE_SHARED_FILES();
    for (const SharedPatch& shared : sharedPatches()) {
        SCOPED_TRACE(shared.name);
        Imported imported = shared.import();
        EXPECT_TRUE(imported.exported(shared.syntax, shared.bytes, sharedPatchPath(shared.name)) == shared.bytes);
        for (const doom::PatchSyntax syntax : {kDeh, kDh}) {
            const Imported again = importPatch(imported.exported(syntax), syntax);
            for (const RowName& name : imported.rows) {
                // A row that is just the game's own makes no entry.
                if (again.tables.find<ProjectileRow>(name.row) ||
                    imported.row(name.row).doom.thing > doom::kStockThingCount) {
                    EXPECT_EQ(flightOf(again.row(name.row)), flightOf(imported.row(name.row))) << name.row;
                }
            }
        }
    }
}

TEST(SharedPatches, TheRevenantExampleImportsFromBothSyntaxesAndExportsAsBoth) {
    REQUIRE_SHARED_FILES();
    const std::string article = must(readFile(sharedDir() / "background/a-seektracer.txt"));
    const auto between = [&](const char* first, const char* after) {
        return article.substr(article.find(first), article.find(after) - article.find(first));
    };
    for (const auto& [syntax, text] :
         {std::pair(kDeh, between("Frame 316", "Or using")), {kDh, between("state 316", "The example above")}}) {
        Imported imported = importPatch(text, syntax);
        ASSERT_EQ(imported.rows.size(), 1U);
        EXPECT_EQ(flightOf(imported.row("Revenant Missile")), "2 seek(0,552960); 2 seek(0,552960)");
        const std::string patch = imported.exported(kDeh);
        EXPECT_CONTAINS(patch, "Args2 = 552960\n\nFrame 317");
        EXPECT_CONTAINS(patch, "Args2 = 552960\n\n[CODEPTR]\nFRAME 316 = SeekTracer\nFRAME 317 = SeekTracer\n");
        EXPECT_CONTAINS(imported.exported(kDh), "A_SeekTracer(0.0, 8.4375)\n\tgoto 316");
    }
}

TEST(SharedPatches, ImportedRowsFlyEveryTraceExactly) {
    REQUIRE_SHARED_FILES();
    for (const DoomCsvRow& flight : readDoomCsv("traces/scenarios.csv")) {
        const bool seeks = flight.at("function") == "SeekTracer";
        std::string patch = "Thing 7\nSpeed = " + flight.at("speed");
        for (const int frame : {316, 317}) {
            patch += fmt::format(
                "\n\nFrame {0}\nDuration = {1}\nArgs1 = {2}\nArgs2 = {3}\n\n[CODEPTR]\nFRAME {0} = {4}", frame,
                flight.at("duration"), flight.at("args1"), flight.at("args2"), flight.at("function"));
        }
        const std::string args =
            fmt::format("({}, {})", std::stod(flight.at("args1")) / 65536, std::stod(flight.at("args2")) / 65536);
        // The action has a frame of no duration, which must not shift the timing.
        const std::string source = fmt::format(
            "thing 7 {{ speed {} states {{ spawn: FATB A {} FATB B 0 A_{}{} loop }} }}",
            std::stod(flight.at("speed")) / 65536, flight.at("duration"), flight.at("function"), seeks ? args : "");
        for (const Imported& imported : {importPatch(patch, kDeh), importPatch(source, kDh)}) {
            const ValueRecord fields = toRecord(DoomSeekerFields::schema(), &imported.row("Revenant Missile").doom);
            EXPECT_EQ(compareWithTrace(flight, fields, 35), 71);
        }
    }
}

TEST(SharedPatches, TheStockFramesAreTheEngines) {
    REQUIRE_SHARED_FILES();
    const std::vector<DoomCsvRow> rows = readDoomCsv("stock-frames.csv");
    ASSERT_GT(rows.size(), 50U);
    for (DoomCsvRow row : rows) {
        const doom::PatchFrame frame = doom::stockFrame(std::stoi(row["frame"]));
        EXPECT_EQ(fmt::format("{} {} {} {} {}", doom::stockSprites()[frame.sprite], frame.subnumber, frame.duration,
                              frame.next, frame.action.empty() ? "" : "A_" + frame.action),
                  fmt::format("{} {} {} {} {}", row["sprite"], row["sprite_subnumber"], row["duration"],
                              row["next_frame"], row["action"]));
    }
}

} // namespace
} // namespace trichord::test
