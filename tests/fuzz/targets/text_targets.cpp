#include "core/base/file_batch.h"
#include "importers/json/json.h"
#include "importers/project/project_json.h"
#include "importers/tables/csv_grid.h"
#include "importers/tables/table_csv.h"
#include "importers/tables/table_file.h"
#include "importers/text/encoding.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

std::vector<std::string> encodingSeeds() {
    std::vector<std::string> seeds;
    for (const TextEncoding encoding : {TextEncoding::Utf8, TextEncoding::Utf8WithMark, TextEncoding::Windows1252,
                                        TextEncoding::Utf16LittleEndian, TextEncoding::Utf16BigEndian}) {
        seeds.push_back(encodeText(encoding == TextEncoding::Windows1252 ? "Café €\r\n" : "Café € 𝄞\r\n", encoding));
    }
    return seeds;
}

Result<> runEncoding(const std::string& bytes) {
    return decodeText(bytes, "fuzz").map([&](const DecodedText& decoded) {
        requireThat(encodeText(decoded.text, decoded.encoding) == bytes, "decoded text encodes to the same bytes");
    });
}

Result<> runJson(const std::string& bytes) {
    return parseJson(bytes, "fuzz").map([](const JsonDocument& document) {
        requireThat(parseJson(formatJson(document.root), "again").has_value(), "JSON that we write can be read");
    });
}

const Table& defaultProjectiles() {
    return *defaultTables().table("projectiles");
}

/// They have lists, references, vectors and nested records between them.
Table twoProjectiles() {
    Table table = defaultProjectiles();
    table.keep(std::array{*table.indexOf("Q3 Rocket"), *table.indexOf("Revenant Seeker")});
    return table;
}

std::vector<std::string> jsonTableSeeds() {
    return {
        formatTableFile(twoProjectiles(), defaultProjectiles(), "absent.json"),
        R"([{"Name": "A", "homing_fov": "25deg", "color": {"R": 1, "G": 0, "B": 0}, "mine": [1.50, null, "\u00e9"]}])"};
}

Result<> runJsonTable(const std::string& bytes) {
    Diagnostics ignored;
    return verdictOf(readTableFile(scratchFile("projectiles.json", bytes), defaultProjectiles(), ignored));
}

Result<> runCsv(const std::string& bytes) {
    Diagnostics ignored;
    std::ignore = formatClipboardGrid(parseClipboardGrid(bytes));
    std::ignore = parseTableCsv(bytes, "fuzz", Table::generic("fuzz"), ignored);
    return verdictOf(parseTableCsv(bytes, "fuzz", defaultProjectiles(), ignored));
}

std::vector<std::string> projectSeeds() {
    return {formatProjectFile({}, "absent.json"),
            R"({"version": 1, "level": "a.map", "tables": ["t/ships.json"], "removed_rows": {"ships": ["Phoenix"]},
                "texture_paths": ["C:\\wads"], "rules": {"descent_scale": 4}, "mine": true})"};
}

Result<> runProject(const std::string& bytes) {
    Diagnostics ignored;
    const std::filesystem::path path = scratchFile("settings/project.json", bytes);
    return verdictOf(
        readProjectFile(path, ignored).map([&](const ProjectFile& file) { return formatProjectFile(file, path); }));
}

/// No hidden file lies beside a step's target, so none is taken.
Result<> runJournal(const std::string& bytes) {
    Diagnostics ignored;
    return settleInterruptedSave(scratchFile("saving/.trichord-save.ready", bytes).parent_path(), ignored);
}

std::vector<std::string> journalSeeds() {
    return {std::string("trichord-save 1") + '\0' + "00000000000000070000000000000001tables/ships.json" + '\0'};
}

const FuzzRegistration kTextTargets{
    {"journal", journalSeeds, runJournal},
    {"encoding", encodingSeeds, runEncoding},
    {"json", jsonTableSeeds, runJson},
    {"json_table", jsonTableSeeds, runJsonTable},
    {"csv",
     [] {
         return std::vector<std::string>{formatTableCsv(twoProjectiles()), "Title\nName;Speed;Size\nA;1.200,5;2\n"};
     },
     runCsv},
    {"project", projectSeeds, runProject},
};

} // namespace
} // namespace trichord::test
