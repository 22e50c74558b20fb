#include "editor/cli/convert_project.h"

#include "core/base/file_batch.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "editor/cli/plugins.h"
#include "importers/paths/file_finder.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_io.h"
#include "importers/project/project_json.h"
#include "importers/project/project_levels.h"

#include <fmt/core.h>

#include <array>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDeepestLevel = 16;

/// Its level is not needed, and not read.
Result<Project> openTablesOf(const fs::path& project, Diagnostics& diagnostics) {
    return openProjectAbove(isFolder(project) ? project / kProjectFileName : project, extensions().formats(),
                            diagnostics);
}

/// In a folder, a file that is named after no table is generic.
Result<std::vector<ImportPlan>> planImports(const Tables& tables, const TableConversion& conversion,
                                            Diagnostics& diagnostics) {
    const FormatRegistry& formats = extensions().formats();
    const fs::path& input = conversion.input;
    if (conversion.source != nullptr) {
        return planImports(*conversion.source, tables, input, conversion.options, conversion.exchangeOptions,
                           diagnostics);
    }
    if (!isFolder(input)) {
        return planImport(tables, input, conversion.options, formats, diagnostics).map([](const ImportPlan& plan) {
            return std::vector{plan};
        });
    }
    std::vector<ImportPlan> plans;
    FileFinder finder;
    for (const std::string& name : finder.namesIn(input)) {
        const std::string stem = fs::path(name).stem().string();
        const std::string& only = conversion.options.table;
        if (name.starts_with('.') || !formats.find(name, Capability::ReadTable) ||
            name.find(".changed-elsewhere-") != std::string::npos ||
            (!only.empty() && !equalsIgnoringCase(only, "generic") && !equalsIgnoringCase(only, stem))) {
            continue;
        }
        if (std::ranges::any_of(plans, [&](const auto& plan) { return equalsIgnoringCase(plan.table.name(), stem); })) {
            return fail(fmt::format("this is a second file for {}; keep one", stem), {(input / name).string()});
        }
        const ImportOptions options{tables.table(stem) != nullptr ? stem : "generic", conversion.options.replace};
        Result<ImportPlan> plan = planImport(tables, input / name, options, formats, diagnostics);
        if (!plan) {
            return fail(plan.error());
        }
        plans.push_back(std::move(*plan));
    }
    if (plans.empty()) {
        return fail("this folder has no project.json and no table file", {input.string()});
    }
    return plans;
}

Result<std::vector<Table>> tablesToExport(TableConversion conversion, Diagnostics& diagnostics) {
    std::vector<Table> tables;
    if (!isProjectPath(conversion.input)) {
        conversion.options.replace = true;
        return planImports(defaultTables(), conversion, diagnostics).map([&](const std::vector<ImportPlan>& plans) {
            std::ranges::transform(plans, std::back_inserter(tables), &ImportPlan::table);
            return tables;
        });
    }
    return openTablesOf(conversion.input, diagnostics).and_then([&](Project project) -> Result<std::vector<Table>> {
        if (conversion.options.table.empty()) {
            return std::vector(project.tables.all().begin(), project.tables.all().end());
        }
        return project.tables.require(conversion.options.table).map([](Table* table) { return std::vector{*table}; });
    });
}

void describeChanges(const ImportPlan& plan, bool inDetail, ValueList& json, std::string& text) {
    text += fmt::format("{}: {}\n", plan.table.name(), summarizeChanges(plan.changes));
    for (const RowChange& change : plan.changes) {
        const std::string fate = std::array{"added", "changed", "removed"}.at(static_cast<std::size_t>(change.fate));
        text += inDetail && change.cells.empty() ? fmt::format("  {}: {}\n", change.row, fate) : "";
        ValueList cells;
        for (const auto& [column, before, after] : change.cells) {
            cells.emplace_back(ValueRecord{{"field", column}, {"before", before}, {"after", after}});
        }
        for (const auto& [column, before, after] : innermostChanges(change.cells)) {
            text += inDetail ? fmt::format("  {}.{}: {} -> {}\n", change.row, column, formatValue(before),
                                           formatValue(after))
                             : "";
        }
        json.emplace_back(
            ValueRecord{{"table", plan.table.name()}, {"row", change.row}, {"change", fate}, {"cells", cells}});
    }
}

} // namespace

Report reportFiles(Report report, const Result<std::vector<fs::path>>& files, const fs::path& output) {
    if (!files) {
        report.text.clear();
        return report.failWith(files.error());
    }
    ValueList names;
    for (const fs::path& file : *files) {
        names.emplace_back(file.string());
        report.text += fmt::format("Wrote {}\n", file.string());
    }
    report.fields.insert(report.fields.begin(), {{"output", output.string()}, {"files", names}});
    return report;
}

bool isProjectPath(const fs::path& path) {
    return isFile(path / kProjectFileName) || (isFile(path) && path.filename() == kProjectFileName);
}

Result<> keepReplacedLevel(const fs::path& level, std::string_view replacement, Diagnostics& diagnostics) {
    const std::optional<fs::path> project = isFile(level) ? findProjectFile(level) : std::nullopt;
    const auto isLevelsFolder = [&](const fs::path& folder) {
        std::error_code absent;
        return fs::equivalent(folder, project->parent_path() / kLevelsFolder, absent);
    };
    if (!project || std::ranges::none_of(foldersAbove(level, kDeepestLevel), isLevelsFolder)) {
        return {};
    }
    return readFile(level).and_then([&](const std::string& old) -> Result<> {
        if (old == replacement) {
            return {};
        }
        const fs::path copy = changedElsewhereName(level);
        return writeFileAtomically(copy, old).map([&] {
            diagnostics.push_back(
                {Severity::Warning,
                 fmt::format("a conversion replaces a level and does not add to it; the old one is kept as {}",
                             copy.filename().string()),
                 {level.string()}});
        });
    });
}

Report exportFromFolder(const TableConversion& conversion) {
    const FormatRegistry& formats = extensions().formats();
    const fs::path& output = conversion.output;
    Report report;
    TableConversion chosen = conversion;
    const bool toFile = !isFolder(output) && output.has_extension();
    if (toFile) {
        if (const auto format = formats.find(output, Capability::WriteTable); !format) {
            return report.failWith(format.error(), ExitStatus::WrongUsage);
        }
        const std::string stem = output.stem().string();
        if (chosen.options.table.empty() && (chosen.source == nullptr || defaultTables().table(stem) != nullptr)) {
            chosen.options.table = stem;
        }
    }
    const auto files = tablesToExport(chosen, report.diagnostics).and_then([&](const std::vector<Table>& tables) {
        for (const Table& table : std::span(tables).subspan(toFile ? 1 : tables.size())) {
            report.diagnostics.push_back(
                {Severity::Warning,
                 fmt::format("its rows for {} were left out, since {} holds only {}; name a folder to get them all",
                             table.name(), output.filename().string(), tables.front().name()),
                 {conversion.input.string()}});
        }
        return toFile ? writeFiles(std::vector<PendingFile>{
                            {fs::absolute(output), formats.formatTable(tables.front(), output)}})
                      : exportTables(tables, output, '.' + conversion.format, formats);
    });
    return reportFiles(std::move(report), files, output);
}

Report importIntoProject(const TableConversion& conversion) {
    Report report;
    const Result<Project> saved = openTablesOf(conversion.output, report.diagnostics);
    const auto plans =
        saved.and_then([&](const Project& each) { return planImports(each.tables, conversion, report.diagnostics); });
    if (!plans) {
        return report.failWith(plans.error());
    }
    Project project = *saved;
    ValueList changes;
    for (const ImportPlan& plan : *plans) {
        if (const Result<> applied = applyImport(project.tables, plan); !applied) {
            return report.failWith(applied.error());
        }
        describeChanges(plan, conversion.dryRun, changes, report.text);
    }
    std::ranges::move(newProblems(saved->tables, project.tables), std::back_inserter(report.diagnostics));
    report.fields = {{"changes", changes}};
    return reportFiles(std::move(report),
                       conversion.dryRun ? std::vector<fs::path>()
                                         : saveProject(project, *saved, extensions().formats()),
                       conversion.output);
}

Report exportIntoFile(const TableConversion& conversion, const ExchangeFormat& format,
                      std::span<const std::string> rows, const fs::path& base) {
    Report report;
    const fs::path& input = conversion.input;
    Result<Project> project = isProjectPath(input) ? openTablesOf(input, report.diagnostics) : Project();
    TableConversion reading = conversion;
    if (reading.source == nullptr && isFile(input) && !isProjectPath(input) && reading.options.table.empty() &&
        format.tables.size() == 1) {
        reading.options.table = format.tables.front();
    }
    const auto given = project.and_then([&](const Project&) { return tablesToExport(reading, report.diagnostics); });
    if (!given) {
        return report.failWith(given.error());
    }
    Tables& tables = project->tables;
    for (const Table& table : *given) {
        const Result<> laid =
            planRows(tables, table, false).and_then([&](const ImportPlan& plan) { return applyImport(tables, plan); });
        if (!laid) {
            return report.failWith(laid.error());
        }
    }
    const auto named = rows.empty() ? rowsFor(format, *given) : rowsNamed(format, tables, rows);
    const Result<std::string> bytes = named.and_then([&](const std::vector<RowName>& each) {
        return formatRows(format, {tables, each, !rows.empty(), {}, base, conversion.exchangeOptions},
                          conversion.output, report.diagnostics);
    });
    return reportFiles(std::move(report), writeFiles(PendingFiles{{conversion.output, bytes}}), conversion.output);
}

} // namespace trichord
