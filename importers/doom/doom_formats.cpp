#include "importers/doom/doom_formats.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/doom/decohack_reader.h"
#include "importers/doom/decohack_writer.h"
#include "importers/doom/dehacked_reader.h"
#include "importers/doom/dehacked_writer.h"
#include "importers/doom/missile_rows.h"
#include "importers/exchange/imported_rows.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <set>

namespace trichord {
namespace doom {
namespace {

namespace fs = std::filesystem;

using RowPointer = std::shared_ptr<const ProjectileRow>;

tl::unexpected<Diagnostic> refuseLargePatch(const std::string& file) {
    return fail(fmt::format("a patch may be at most {} MB", kLargestPatch >> 20U), {file});
}

Result<std::string> readPatchFile(const fs::path& path) {
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    return !unknown && size > kLargestPatch ? refuseLargePatch(path.string()) : readFile(path);
}

Result<DecodedText> decodePatch(std::string bytes, const std::string& file) {
    return bytes.size() > kLargestPatch ? refuseLargePatch(file) : decodeText(std::move(bytes), file);
}

/// Those with a thing's number come first, so that no other is given it.
Result<std::vector<RowPointer>> rowsToWrite(const RowExport& source, const std::string& file,
                                            Diagnostics& diagnostics) {
    const Table& table = *source.tables.table(ProjectileRow::kTable);
    std::vector<RowPointer> rows;
    std::vector<RowPointer> defaults;
    std::vector<std::string> others;
    for (const RowName& name : source.rows) {
        const RowPointer row = source.tables.find<ProjectileRow>(name.row);
        const bool isDefault = !source.chosen && isDefaultRow(table, *table.indexOf(name.row));
        if (row->guidance == "doom") {
            (isDefault ? defaults : rows).push_back(row);
        } else if (!isDefault) {
            others.push_back(row->name);
        }
    }
    const std::string passed = fmt::format("only rows whose guidance is doom go in a patch, which leaves out {}",
                                           others.empty() ? "every row" : fmt::to_string(fmt::join(others, ", ")));
    if (rows.empty() && defaults.empty()) {
        return fail(passed, {file});
    }
    if (!others.empty()) {
        diagnostics.push_back({source.chosen ? Severity::Warning : Severity::Info, passed, {file}});
    }
    if (rows.empty() && !source.existing) {
        rows = defaults;
    } else if (!defaults.empty()) {
        diagnostics.push_back(
            {Severity::Info, "default rows that have not been edited are left out unless named", {file}});
    }
    std::ranges::stable_partition(rows, [](const RowPointer& row) { return row->doom.thing > 0; });
    return rows;
}

class PatchExport {
public:
    PatchExport(const Tables& tables, std::string file, Diagnostics& diagnostics)
        : m_tables(tables), m_file(std::move(file)), m_diagnostics(diagnostics) {}

    /// An empty text stands for a new file.
    Result<std::string> dehacked(const DecodedText& source, std::span<const RowPointer> rows) {
        const Result<Patch> before = source.text.empty() ? Patch() : parseDehacked(source, m_file, m_ignored);
        if (!before) {
            return fail(before.error());
        }
        Patch after = *before;
        for (const RowPointer& row : rows) {
            if (const Result<PatchedThing> done = apply(after, *row); !done) {
                return fail(done.error());
            }
        }
        if (!source.text.empty() && needsDsdhacked(after) && !needsDsdhacked(*before) && before->version != "2021") {
            warn("it now needs DSDHacked, which some engines only allow with \"Doom version = 2021\"");
        }
        return rewriteDehacked(source.text.empty() ? dehackedHeaderFor(after) : source.text, *before, after);
    }

    Result<std::string> decohack(const DecodedText& source, std::span<const RowPointer> rows,
                                 const IncludeReader& readInclude) {
        constexpr std::string_view kHeader = "#include <mbf21>\n";
        DecohackFile file{m_file, source.text.empty() ? std::string(kHeader) : source.text};
        Patch after;
        for (const RowPointer& row : rows) {
            Result<std::string> text = parseDecohack(file, readInclude, m_ignored).and_then([&](const Patch& before) {
                after = before;
                return apply(after, *row).and_then([&](const PatchedThing& changed) {
                    return rewriteDecohack(file, readInclude, before, after, changed, m_diagnostics);
                });
            });
            if (!text) {
                return text;
            }
            file.text = std::move(*text);
        }
        if (source.text.empty()) {
            return needsDsdhacked(after) ? "#include <dsdhacked>\n" + file.text.substr(kHeader.size()) : file.text;
        }
        const bool dsdhacked = after.version.empty() || after.version == "dsdhacked" || after.version == "id24";
        if (file.text != source.text && !dsdhacked && (needsDsdhacked(after) || after.version != "mbf21")) {
            warn(fmt::format("it uses <{}>, and what was written may need <{}>", after.version,
                             needsDsdhacked(after) ? "dsdhacked" : "mbf21"));
        }
        return file.text;
    }

private:
    void warn(std::string message) { m_diagnostics.push_back({Severity::Warning, std::move(message), {m_file}}); }

    Result<PatchedThing> apply(Patch& patch, const ProjectileRow& row) {
        return applyRow(patch, row, m_tables, m_file, m_diagnostics)
            .and_then([&](const PatchedThing& thing) -> Result<PatchedThing> {
                if (const auto [owner, isNew] = m_owners.try_emplace(thing.number, row.name); !isNew) {
                    return fail(fmt::format("{} and {} are the same thing; export one, or change doom.thing",
                                            owner->second, row.name),
                                {m_file});
                }
                return thing;
            });
    }

    const Tables& m_tables;
    std::string m_file;
    Diagnostics& m_diagnostics;
    /// What the existing file has besides missiles stays in it, so there is nothing to list.
    Diagnostics m_ignored;
    std::map<int, std::string> m_owners;
};

ExchangeFormat patchFormat(std::string name, std::vector<std::string> extensions, PatchSyntax syntax) {
    return {
        .name = std::move(name),
        .extensions = std::move(extensions),
        .tables = {std::string(ProjectileRow::kTable)},
        .importTables =
            [syntax](const fs::path& path, const Tables& current, const ExchangeOptions&, Diagnostics& diagnostics) {
                return readPatchFile(path)
                    .and_then([&](std::string bytes) {
                        return parsePatch(std::move(bytes), syntax, path.string(), diagnostics);
                    })
                    .and_then(
                        [&](const Patch& patch) { return missileRowsOf(patch, current, path.string(), diagnostics); });
            },
        .exportRows =
            [syntax](const RowExport& source, const fs::path& path, Diagnostics& diagnostics) {
                return formatPatch(source, syntax, (source.existing ? source.existingPath : path).string(),
                                   diagnostics);
            }};
}

} // namespace

Result<DecohackFile> readIncludedFile(std::string_view written, const std::string& from) {
    const fs::path folder = fs::path(from).parent_path();
    const std::optional<fs::path> path = FileFinder().resolve(written, folder.empty() ? "." : folder);
    if (!path || !isFile(*path)) {
        return fail("there is no such file");
    }
    return readPatchFile(*path)
        .and_then([&](std::string bytes) { return decodeText(std::move(bytes), path->string()); })
        .map([&](DecodedText decoded) {
            return DecohackFile{path->string(), std::move(decoded.text)};
        });
}

Result<Patch> parsePatch(std::string bytes, PatchSyntax syntax, const std::string& file, Diagnostics& diagnostics,
                         const IncludeReader& readInclude) {
    return decodePatch(std::move(bytes), file).and_then([&](DecodedText source) -> Result<Patch> {
        if (trimmed(source.text).empty()) {
            return fail("the file is empty", {file});
        }
        return syntax == PatchSyntax::Dehacked
                   ? parseDehacked(source, file, diagnostics)
                   : parseDecohack({file, std::move(source.text)}, readInclude, diagnostics);
    });
}

Result<std::string> formatPatch(const RowExport& source, PatchSyntax syntax, const std::string& file,
                                Diagnostics& diagnostics, const IncludeReader& readInclude) {
    const Result<std::vector<RowPointer>> rows = rowsToWrite(source, file, diagnostics);
    if (!rows) {
        return fail(rows.error());
    }
    return decodePatch(source.existing.value_or(""), file).and_then([&](const DecodedText& existing) {
        PatchExport writer(source.tables, file, diagnostics);
        Result<std::string> text = syntax == PatchSyntax::Dehacked ? writer.dehacked(existing, *rows)
                                                                   : writer.decohack(existing, *rows, readInclude);
        return text.map([&](const std::string& each) {
            diagnostics.push_back({Severity::Info,
                                   "a patch has no place for lifetime, color, trail, model, doom.starts_locked, "
                                   "doom.engine or a damage's effects",
                                   {file}});
            return encodeText(each, existing.encoding);
        });
    });
}

} // namespace doom

ExchangeFormat dehackedFormat() {
    ExchangeFormat format = doom::patchFormat("DeHackEd patch", {".deh", ".bex"}, doom::PatchSyntax::Dehacked);
    // As the lump comes out of a WAD.
    format.fileNames = {"DEHACKED", "DEHACKED.lmp", "DEHACKED.txt"};
    return format;
}

ExchangeFormat decohackFormat() {
    return doom::patchFormat("DECOHack source", {".dh"}, doom::PatchSyntax::Decohack);
}

} // namespace trichord
