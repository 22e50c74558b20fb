#include "importers/project/table_exchange.h"

#include "core/base/text.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

Result<Table> importTarget(Tables tables, const fs::path& file, const std::string& wanted) {
    const bool generic = equalsIgnoringCase(wanted, "generic");
    const std::string name = generic || wanted.empty() ? file.stem().string() : wanted;
    const Table* known = tables.table(name);
    if (generic && known != nullptr && !known->isGeneric()) {
        return fail(fmt::format("a generic table is named after its file, and {} is taken; rename the file", name),
                    {file.string()});
    }
    const Result<Table*> table = generic && known == nullptr ? tables.addGeneric(name) : tables.require(name);
    if (!table) {
        return fail(table.error().message + (generic ? "" : "; for columns of your own, give --table generic"),
                    {file.string()});
    }
    return **table;
}

Result<ImportPlan> planOver(const Tables& tables, const Table& before, const Table& rows, bool replace) {
    Table after = replace ? rows : before;
    for (std::size_t row = 0; !replace && row < rows.size(); ++row) {
        if (const Result<> merged = after.merge(rows.record(row)); !merged) {
            return fail(merged.error());
        }
    }
    return ImportPlan{after, tables.table(before.name()) == nullptr, diffTables(before, after)};
}

} // namespace

Result<ImportPlan> planImport(const Tables& tables, const fs::path& file, const ImportOptions& options,
                              const FormatRegistry& formats, Diagnostics& diagnostics) {
    return importTarget(tables, file, options.table).and_then([&](const Table& before) -> Result<ImportPlan> {
        const Result<Table> rows = formats.find(file, Capability::ReadTable).and_then([&](const FormatHandle& format) {
            return format->readTable(file, before, diagnostics);
        });
        return rows.and_then([&](const Table& each) { return planOver(tables, before, each, options.replace); });
    });
}

Result<ImportPlan> planRows(const Tables& tables, const Table& rows, bool replace) {
    const Table* before = tables.table(rows.name());
    return planOver(tables, before != nullptr ? *before : Table::generic(rows.name()), rows, replace);
}

Result<> applyImport(Tables& tables, const ImportPlan& plan) {
    Table* known = tables.table(plan.table.name());
    return (known != nullptr ? known : tables.addGeneric(plan.table.name())).map([&](Table* table) {
        *table = plan.table;
    });
}

Diagnostics newProblems(const Tables& before, const Tables& after) {
    std::set<std::array<std::string, 3>> known;
    for (const TableProblem& problem : validate(before)) {
        known.insert({problem.table, problem.row, problem.path});
    }
    Diagnostics fresh;
    for (const TableProblem& problem : validate(after)) {
        if (!known.contains({problem.table, problem.row, problem.path})) {
            fresh.push_back({Severity::Warning, problem.message});
        }
    }
    return fresh;
}

std::vector<PendingFile> tableFilesOf(std::span<const Table> tables, const fs::path& folder, std::string_view extension,
                                      const FormatRegistry& formats) {
    std::vector<PendingFile> files;
    for (const Table& table : tables) {
        const fs::path path = folder / (table.name() + std::string(extension));
        files.push_back({path, formats.formatTable(table, path)});
    }
    return files;
}

Result<std::vector<fs::path>> exportTables(std::span<const Table> tables, const fs::path& folder,
                                           std::string_view extension, const FormatRegistry& formats) {
    return writeFiles(tableFilesOf(tables, folder, extension, formats));
}

Result<ReloadedTables> reloadTables(const fs::path& projectFile, const Tables& current, const Tables& saved,
                                    const FormatRegistry& formats, Diagnostics& conflicts) {
    Diagnostics warnings;
    const Result<ProjectFile> file = readProjectFile(projectFile, warnings);
    const Result<Tables> read =
        file.and_then([&](const ProjectFile& each) { return readProjectTables(each, projectFile, formats, warnings); });
    if (!read) {
        return fail(read.error());
    }
    ReloadedTables reloaded{saved, current};
    for (const Table& theirs : read->all()) {
        const Table* base = saved.table(theirs.name());
        if (base != nullptr && sameRows(*base, theirs)) {
            continue;
        }
        const Table* ours = current.table(theirs.name());
        const Table none = Table::generic(theirs.name());
        Result<> taken = applyImport(reloaded.onDisk, {theirs});
        // A table that was deleted here stays deleted.
        if (taken && (ours != nullptr || base == nullptr)) {
            taken = applyImport(reloaded.merged, {mergeChanges(base != nullptr ? *base : none,
                                                               ours != nullptr ? *ours : none, theirs, conflicts)});
        }
        if (!taken) {
            return fail(taken.error());
        }
        reloaded.changed.push_back(theirs.name());
    }
    // A generic table whose file has become unreadable keeps its rows.
    for (const Diagnostic& warning : warnings) {
        const std::string name = tableNameOf(warning.place.file);
        if (saved.table(name) != nullptr && read->table(name) == nullptr) {
            conflicts.push_back(warning);
        }
    }
    return reloaded;
}

} // namespace trichord
