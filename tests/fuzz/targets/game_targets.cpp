#include "importers/descent3/descent3_formats.h"
#include "importers/doom/doom_formats.h"
#include "importers/doom/missile_rows.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/importers/games/descent3_samples.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

using doom::PatchSyntax;

constexpr const char* kDecohackSample = R"(#include <mbf21>
#include "part.dh"
#ifndef TURN
#define TURN 8.4375
#endif
alias thing Rev 7
state S_TRACER { FATB A 2 bright A_SeekTracer(0, TURN) goto 317 }
state fill 97 { BAL1 AB 4 A_Tracer loop }
template thing Base { flags MISSILE | 512 speed 7.5 }
auto thing Dart <- thing Rev "Dart" { +RIP damage 3 states {
  spawn: DART AB 3 { A_FindTracer(90.0) A_JumpIfTracerInSight(Chase) } loop
  chase: DART C 1 A_SpawnObject(MT_SMOKE, -1.0) wait
  death: DART D 4 A_RadiusDamage(40, 64) stop } }
each thing from 32 to 33 { speed 12 state spawn thing Dart chase }
weapon 1 { }
)";

Result<doom::DecohackFile> includedSample(std::string_view written, const std::string& /*from*/) {
    return doom::DecohackFile{std::string(written), "#define PART 1\n"};
}

/// The default tables, with the rows that were read laid over them. Lists those rows.
Tables withRows(std::span<const Table> read, std::vector<RowName>& rows) {
    Tables tables = defaultTables();
    for (const Table& table : read) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            must(tables.table(table.name())->merge(table.record(row)));
            if (table.name() != "damages" && table.name() != "launchers") {
                rows.push_back({table.name(), table.rows()[row]->name});
            }
        }
    }
    return tables;
}

/// Imports, and writes an edit of the last row both into the same patch and as a new one.
Result<std::string> importAndExport(const std::string& bytes, PatchSyntax syntax, PatchSyntax newSyntax) {
    Diagnostics ignored;
    return doom::parsePatch(bytes, syntax, "fuzz", ignored, includedSample)
        .and_then(
            [&](const doom::Patch& patch) { return doom::missileRowsOf(patch, defaultTables(), "fuzz", ignored); })
        .and_then([&](const std::vector<Table>& read) -> Result<std::string> {
            std::vector<RowName> rows;
            Tables tables = withRows(read, rows);
            if (rows.empty()) {
                return "";
            }
            must(tables.set("projectiles", rows.back().row, "doom.frames.0.duration", 7));
            const auto edited =
                doom::formatPatch({tables, {rows.back()}, true, bytes}, syntax, "fuzz", ignored, includedSample);
            requireThat(!edited || doom::parsePatch(*edited, syntax, "fuzz", ignored, includedSample),
                        "an edited patch can be read");
            return doom::formatPatch({tables, {rows.back()}}, newSyntax, "fuzz", ignored);
        });
}

template <PatchSyntax Syntax>
Result<> runPatch(const std::string& bytes) {
    return verdictOf(importAndExport(bytes, Syntax, Syntax));
}

std::vector<std::string> dehackedSeeds() {
    const std::string written = must(importAndExport(kDecohackSample, PatchSyntax::Decohack, PatchSyntax::Dehacked));
    return {written, written + "\nText 2 3\nabcde\nPointer 1 (Frame 97)\nCodep Frame = 316\n\nThing 34\n"
                               "Bits = MISSILE+NOGRAVITY\n\n[STRINGS]\nA = b\\\nc\n"};
}

std::vector<std::string> decohackSeeds() {
    return {kDecohackSample, must(importAndExport(kDecohackSample, PatchSyntax::Decohack, PatchSyntax::Decohack))};
}

Result<> runTableFile(const std::string& bytes) {
    Diagnostics ignored;
    return descent3::importGameTables(bytes, defaultTables(), "fuzz", ignored).map([&](const std::vector<Table>& read) {
        std::vector<RowName> rows;
        const Tables tables = withRows(read, rows);
        const auto written = descent3TableFormat().exportRows({tables, rows, true, bytes, "fuzz"}, "fuzz", ignored);
        requireThat(!written || written->size() == bytes.size(), "an edit keeps every page's length");
    });
}

const FuzzRegistration kGameTargets{
    {"dehacked", dehackedSeeds, runPatch<PatchSyntax::Dehacked>},
    {"decohack", decohackSeeds, runPatch<PatchSyntax::Decohack>},
    {"gam",
     [] {
         return std::vector{SampleWeapon().page() + SampleShip().page(),
                            SampleWeapon{"Spark", 6}.page() + SampleGeneric().page() + sampleSoundPage()};
     },
     runTableFile},
    {"hog",
     [] {
         return std::vector{sampleHog({{"a.ogf", "image"}, {"Table.gam", SampleWeapon().page()}})};
     },
     runTableFile},
};

} // namespace
} // namespace trichord::test
