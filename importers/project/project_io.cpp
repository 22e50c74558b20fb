#include "importers/project/project_io.h"

#include "core/base/file_batch.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/document/changes.h"
#include "core/model/aircraft_row.h"
#include "core/model/project_settings.h"
#include "core/model/table_diff.h"
#include "importers/landscape/dmf.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/paths/file_finder.h"
#include "importers/project/file_references.h"
#include "importers/project/own_aircraft.h"
#include "importers/project/project_levels.h"
#include "importers/project/project_tables.h"
#include "importers/project/saving.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

Result<Project> openSettingsAndTables(const fs::path& path, const FormatRegistry& formats, Diagnostics& diagnostics) {
    return readProjectFile(path, diagnostics).and_then([&](const ProjectFile& file) {
        return readProjectTables(file, path, formats, diagnostics).map([&](Tables tables) {
            return Project{.settings = std::make_shared<ProjectSettings>(file.settings), .tables = std::move(tables)};
        });
    });
}

Result<Project> withLevel(Project project, const fs::path& path, const FormatRegistry& formats,
                          Diagnostics& diagnostics) {
    return settleSavesAbove(path, diagnostics)
        .and_then([&] { return formats.readLevel(path, diagnostics); })
        .map([&](Level level) {
            project.level = std::move(level);
            return project;
        });
}

/// A copy, under a free name, of a file that holds another program's work and is about to be replaced.
PendingFile rescued(const fs::path& path) {
    return {changedElsewhereName(path), readFile(path)};
}

bool tableChangedOnDisk(const fs::path& path, const Table* saved, const Tables& bases, const FormatRegistry& formats) {
    if (saved == nullptr || !isFile(path)) {
        return isFile(path);
    }
    Diagnostics ignored;
    const Table base = saved->isGeneric() ? Table::generic(saved->name()) : *bases.table(saved->name());
    const Result<Table> onDisk = formats.find(path, Capability::ReadTable).and_then([&](const FormatHandle& format) {
        return format->readTable(path, base, ignored);
    });
    // Rows that only the defaults hold are not the file's.
    Table merged = *saved;
    return !onDisk || !overlayRows(merged, *onDisk) || !diffTables(*saved, merged).empty();
}

struct SavePlan {
    std::vector<PendingFile> pending;
    /// The files of generic tables that were deleted.
    std::vector<fs::path> obsolete;
};

void planLandscapeFiles(const Level& level, const Level& saved, std::vector<PendingFile>& pending) {
    for (const std::string& file : unsavedLandscapes(level, saved)) {
        const fs::path path = locateLandscape(level, file);
        const Landscape& landscape = *findLandscape(level, file);
        if (isFile(path)) {
            const Result<Landscape> onDisk = readDmf(path);
            if (onDisk && *onDisk == landscape) {
                continue;
            }
            if (const auto known = findLandscape(saved, file); !onDisk || !known || *onDisk != *known) {
                pending.push_back(rescued(path));
            }
        }
        pending.push_back({path, formatDmf(landscape)});
    }
}

/// Lists the files in `file` as it goes. A table is also written if rows that it took from the defaults would change.
Result<> planTableFiles(const Project& project, const Project& saved, const ChangeSet& changes,
                        const FormatRegistry& formats, ProjectFile& file, SavePlan& plan) {
    ProjectSettings& settings = file.settings;
    const Tables base = baseTables(file.removedRows);
    const Tables savedBase = baseTables(removedRowsOf(saved.tables));
    std::erase_if(settings.tableFiles, [&](const std::string& written) {
        const std::string name = tableNameOf(written);
        const fs::path path = locateInProject(settings, written);
        const Table* old = saved.tables.table(name);
        if (project.tables.table(name) == nullptr && old != nullptr &&
            !tableChangedOnDisk(path, old, savedBase, formats)) {
            plan.obsolete.push_back(path);
        }
        return project.tables.table(name) == nullptr && (old != nullptr || !isFile(path));
    });
    // Own rows that are still in the aircraft file move to theirs as soon as either table changes.
    const Table* lodger = tableFileOf(settings, kOwnAircraftTable) ? nullptr : saved.tables.table(kOwnAircraftTable);
    std::vector<std::string> changed = changes.tables;
    const std::array sharers{std::string(AircraftRow::kTable), std::string(kOwnAircraftTable)};
    if (lodger != nullptr && std::ranges::find_first_of(changed, sharers) != changed.end()) {
        changed.insert(changed.end(), sharers.begin(), sharers.end());
    }
    for (const Table& table : project.tables.all()) {
        const std::string& name = table.name();
        const Table& usual = table.isGeneric() ? table : *base.table(name);
        if (std::ranges::count(changed, name) == 0 && (table.isGeneric() || sameRows(usual, *savedBase.table(name)))) {
            continue;
        }
        if (!tableFileOf(settings, name)) {
            settings.tableFiles.push_back(fmt::format("tables/{}.json", name));
            if (const fs::path fresh = locateInProject(settings, settings.tableFiles.back()); isFile(fresh)) {
                return fail("saving would replace this file, which the project does not list; list it in project.json "
                            "or move it away",
                            {fresh.string()});
            }
        }
        const fs::path path = tableFileOf(settings, name).value();
        const Table* held = lodger != nullptr && name == AircraftRow::kTable ? lodger : saved.tables.table(name);
        if (tableChangedOnDisk(path, held, savedBase, formats)) {
            plan.pending.push_back(rescued(path));
        }
        plan.pending.push_back({path, formatProjectTable(table, usual, path, formats)});
    }
    return {};
}

/// Adds the changed tables to the plan, and `project.json` if it changes too.
Result<> planProjectFiles(const Project& project, const Project& saved, const ChangeSet& changes,
                          const FormatRegistry& formats, SavePlan& plan) {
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
    if (Result<> planned = planTableFiles(project, saved, changes, formats, file, plan); !planned) {
        return planned;
    }
    if (!onDisk || changes.settings || onDisk->settings.tableFiles != settings.tableFiles ||
        onDisk->removedRows != file.removedRows) {
        plan.pending.push_back({path, formatProjectFile(file, path)});
    }
    return {};
}

/// Where the next open will look: the project's folder, unless only a level and its landscapes are saved.
fs::path journalFolderOf(const Project& project, bool levelOnly) {
    const auto& folder = project.settings->folder;
    if (project.level.file.empty() || (!levelOnly && !folder.empty())) {
        return folder;
    }
    return foldersAbove(project.level.file, 1).at(0);
}

} // namespace

Result<Project> openProject(const fs::path& path, const FormatRegistry& formats, Diagnostics& diagnostics) {
    if (const Result<> settled = settleSavesAbove(isFolder(path) ? path / kProjectFileName : path, diagnostics);
        !settled) {
        return fail(settled.error());
    }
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
        const fs::path level = locateInProject(*project.settings, project.settings->level);
        return withLevel(std::move(project), level, formats, diagnostics);
    });
}

Result<Project> openProjectAbove(const fs::path& file, const FormatRegistry& formats, Diagnostics& diagnostics) {
    if (const Result<> settled = settleSavesAbove(file, diagnostics); !settled) {
        return fail(settled.error());
    }
    const std::optional<fs::path> found = findProjectFile(file);
    return found ? openSettingsAndTables(*found, formats, diagnostics) : Project();
}

Result<std::vector<fs::path>> saveProject(const Project& project, const Project& saved, const FormatRegistry& formats) {
    const ChangeSet changes = changesBetween(saved, project);
    const Level& level = project.level;
    SavePlan plan;
    std::vector<PendingFile>& pending = plan.pending;
    if ((changes.touchesLevel() || !changes.landscapes.empty()) && level.file.empty()) {
        return fail("the level has no file yet; save it under a name");
    }
    for (const bool levelOnly : {false, true}) {
        Diagnostics ignored;
        if (const Result<> settled = settleInterruptedSave(journalFolderOf(project, levelOnly), ignored); !settled) {
            return fail(settled.error());
        }
    }
    if (!level.file.empty()) {
        planLandscapeFiles(level, saved.level, pending);
    }
    if (!level.file.empty() && (changes.touchesLevel() || level.file != saved.level.file || !isFile(level.file))) {
        if (level.file == saved.level.file && levelChangedOnDisk(saved.level, formats)) {
            pending.push_back(rescued(level.file));
        }
        pending.push_back({level.file, formats.formatLevel(level, level.file)});
    }
    const std::size_t levelFiles = pending.size();
    if (changes.settings || !changes.tables.empty()) {
        if (const Result<> planned = planProjectFiles(project, saved, changes, formats, plan); !planned) {
            return fail(planned.error());
        }
    }
    std::ranges::move(renameInFiles(project, NameChanges::between(saved, project), formats),
                      std::back_inserter(pending));
    return saveFiles(pending, plan.obsolete, journalFolderOf(project, pending.size() == levelFiles));
}

} // namespace trichord
