#include "importers/project/project_io.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/document/changes.h"
#include "core/model/project_settings.h"
#include "importers/paths/file_finder.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

std::string tableNameOf(std::string_view written) {
    return lowercase(fs::path(written.substr(written.find_last_of("/\\") + 1)).stem().string());
}

fs::path locate(const ProjectSettings& settings, const std::string& written) {
    return FileFinder().resolve(written, settings.folder).value_or(fs::path(settings.folder) / written);
}

void removeRows(Tables& tables, const ValueRecord& removed) {
    for (const NamedValue& list : removed) {
        Table* table = tables.table(list.name);
        for (const Value& name : list.value.as<ValueList>()) {
            if (const auto row = table != nullptr ? table->indexOf(name.as<std::string>()) : std::nullopt) {
                table->erase(*row);
            }
        }
    }
}

ValueRecord removedRowsOf(const Tables& tables) {
    ValueRecord removed;
    for (const Table& defaults : defaultTables().all()) {
        ValueList names;
        for (const Table::RowPointer& row : defaults.rows()) {
            if (!tables.findRow(defaults.name(), row->name)) {
                names.emplace_back(row->name);
            }
        }
        if (!names.empty()) {
            removed.push_back({defaults.name(), std::move(names)});
        }
    }
    return removed;
}

Result<Project> openSettingsAndTables(const fs::path& path, const FormatRegistry& formats, Diagnostics& diagnostics) {
    const Result<ProjectFile> file = readProjectFile(path, diagnostics);
    if (!file) {
        return fail(file.error());
    }
    Project project{.settings = std::make_shared<ProjectSettings>(file->settings)};
    removeRows(project.tables, file->removedRows);
    std::set<std::string> seen;
    for (const std::string& written : file->settings.tableFiles) {
        const std::string name = tableNameOf(written);
        const Result<Table*> table = project.tables.require(name);
        if (!table) {
            diagnostics.push_back({Severity::Warning,
                                   fmt::format("{} is not read, since a file's name says which table it holds: {}",
                                               written, table.error().message),
                                   {path.string()}});
            continue;
        }
        if (!seen.insert(name).second) {
            return fail(fmt::format("tables: {} is a second file for {}; keep one", written, name), {path.string()});
        }
        const Result<> read =
            formats.readTable(locate(file->settings, written), name, diagnostics).and_then([&](const Table& rows) {
                return overlayRows(**table, rows);
            });
        if (!read) {
            return fail(read.error());
        }
    }
    return project;
}

Result<Project> withLevel(Project project, const fs::path& path, const FormatRegistry& formats,
                          Diagnostics& diagnostics) {
    return formats.readLevel(path, diagnostics).map([&](Level level) {
        project.level = std::move(level);
        return project;
    });
}

/// A copy, under a free name, of a file that holds another program's work and is about to be replaced.
PendingFile rescued(const fs::path& path) {
    for (int number = 1;; ++number) {
        fs::path copy = path;
        copy.replace_extension(fmt::format("changed-elsewhere-{}{}", number, path.extension().string()));
        if (!isFile(copy)) {
            return {copy, readFile(path)};
        }
    }
}

bool levelChangedOnDisk(const Level& saved, const FormatRegistry& formats) {
    const Result<std::string> onDisk = readFile(saved.file);
    return onDisk && *onDisk != formats.formatLevel(saved, saved.file).value_or("");
}

bool tableChangedOnDisk(const fs::path& path, const Table& saved, const FormatRegistry& formats) {
    Diagnostics ignored;
    const Result<Table> onDisk = formats.readTable(path, saved.name(), ignored);
    if (!onDisk) {
        return isFile(path);
    }
    // Rows that only the defaults hold are not the file's.
    Table merged = saved;
    return !overlayRows(merged, *onDisk) || formats.formatTable(merged, path) != formats.formatTable(saved, path);
}

/// Adds the changed tables to `pending`, and `project.json` if it changes too.
Result<> planProjectFiles(const Project& project, const Project& saved, const ChangeSet& changes,
                          const FormatRegistry& formats, std::vector<PendingFile>& pending) {
    ProjectFile file{*project.settings, removedRowsOf(project.tables)};
    ProjectSettings& settings = file.settings;
    if (settings.folder.empty() && project.level.file.empty()) {
        return fail("save the level under a name first, so that the tables have a folder to go to");
    }
    const bool adopting = settings.folder.empty();
    if (adopting) {
        settings.folder = foldersAbove(project.level.file, 1).at(0).string();
        settings.level = fs::path(project.level.file).filename().string();
    }
    const fs::path path = fs::path(settings.folder) / kProjectFileName;
    Diagnostics ignored;
    const Result<ProjectFile> onDisk = readProjectFile(path, ignored);
    if (isFile(path) && !onDisk) {
        return fail(onDisk.error());
    }
    if (onDisk && adopting) {
        // It is this level's own, from an earlier save, only if it holds the tables as they were last saved.
        const Result<Project> other = openSettingsAndTables(path, formats, ignored);
        if (!other || !changesBetween(*other, saved).tables.empty()) {
            return fail("this folder holds another project; open that one to edit its tables", {path.string()});
        }
        settings = changes.settings ? settings : onDisk->settings;
    }
    // An earlier save may have listed table files that the snapshot has never heard of.
    for (const std::string& written : onDisk ? onDisk->settings.tableFiles : std::vector<std::string>()) {
        if (!tableFileOf(settings, tableNameOf(written)) && !tableFileOf(*saved.settings, tableNameOf(written))) {
            settings.tableFiles.push_back(written);
        }
    }
    for (const std::string& name : changes.tables) {
        if (!tableFileOf(settings, name)) {
            settings.tableFiles.push_back(fmt::format("tables/{}.json", name));
            if (const fs::path fresh = locate(settings, settings.tableFiles.back()); isFile(fresh)) {
                return fail("saving would replace this file, which the project does not list; list it in project.json "
                            "or move it away",
                            {fresh.string()});
            }
        }
        const fs::path tablePath = tableFileOf(settings, name).value();
        if (tableChangedOnDisk(tablePath, *saved.tables.table(name), formats)) {
            pending.push_back(rescued(tablePath));
        }
        pending.push_back({tablePath, formats.formatTable(*project.tables.table(name), tablePath)});
    }
    if (!onDisk || changes.settings || onDisk->settings.tableFiles != settings.tableFiles ||
        onDisk->removedRows != file.removedRows) {
        pending.push_back({path, formatProjectFile(file, path)});
    }
    return {};
}

} // namespace

Result<Project> openProject(const fs::path& path, const FormatRegistry& formats, Diagnostics& diagnostics) {
    std::error_code missing;
    if (!fs::exists(path, missing)) {
        return fail("there is no such file or folder", {path.string()});
    }
    if (!isFolder(path) && !equalsIgnoringCase(path.filename().native(), kProjectFileName)) {
        return openProjectAbove(path, formats, diagnostics).and_then([&](Project project) {
            return withLevel(std::move(project), path, formats, diagnostics);
        });
    }
    const fs::path file = isFolder(path) ? path / kProjectFileName : path;
    if (!isFile(file)) {
        return fail("this folder has no project.json; open a level in it, or make a project with `trichord new`",
                    {path.string()});
    }
    return openSettingsAndTables(file, formats, diagnostics).and_then([&](Project project) -> Result<Project> {
        if (project.settings->level.empty()) {
            return project;
        }
        const fs::path level = locate(*project.settings, project.settings->level);
        return withLevel(std::move(project), level, formats, diagnostics);
    });
}

Result<Project> openProjectAbove(const fs::path& file, const FormatRegistry& formats, Diagnostics& diagnostics) {
    const std::optional<fs::path> found = findProjectFile(file);
    return found ? openSettingsAndTables(*found, formats, diagnostics) : Project();
}

Result<std::vector<fs::path>> saveProject(const Project& project, const Project& saved, const FormatRegistry& formats) {
    const ChangeSet changes = changesBetween(saved, project);
    const Level& level = project.level;
    std::vector<PendingFile> pending;
    if (changes.touchesLevel() && level.file.empty()) {
        return fail("the level has no file yet; save it under a name");
    }
    if (!level.file.empty() && (changes.touchesLevel() || level.file != saved.level.file || !isFile(level.file))) {
        if (level.file == saved.level.file && levelChangedOnDisk(saved.level, formats)) {
            pending.push_back(rescued(level.file));
        }
        pending.push_back({level.file, formats.formatLevel(level, level.file)});
    }
    if (changes.settings || !changes.tables.empty()) {
        if (const Result<> planned = planProjectFiles(project, saved, changes, formats, pending); !planned) {
            return fail(planned.error());
        }
    }
    return writeFiles(pending);
}

Result<> overlayRows(Table& table, const Table& rows) {
    if (std::ranges::all_of(table.rows(), [&](const auto& row) { return rows.indexOf(row->name).has_value(); })) {
        table = rows;
        return {};
    }
    Result<> result;
    for (std::size_t row = 0; result && row < rows.size(); ++row) {
        result = table.merge(rows.record(row));
    }
    return result;
}

std::optional<fs::path> tableFileOf(const ProjectSettings& settings, std::string_view table) {
    const auto found = std::ranges::find(settings.tableFiles, table, tableNameOf);
    return found != settings.tableFiles.end() ? std::optional(locate(settings, *found)) : std::nullopt;
}

} // namespace trichord
