#include "importers/recovery/recovery.h"

#include "core/base/files.h"
#include "core/document/changes.h"
#include "core/model/project_settings.h"
#include "importers/json/json.h"
#include "importers/landscape/dmf.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_levels.h"

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kRecoveryVersion = 1;
constexpr const char* kRecoveryIndex = "recovery.json";

template <typename T>
T recoveryMember(const Value& object, std::string_view name) {
    const auto* record = object.getIf<ValueRecord>();
    const Value* member = record != nullptr ? findMember(*record, name) : nullptr;
    return member != nullptr && member->getIf<T>() != nullptr ? member->as<T>() : T();
}

Result<Value> readRecoveryIndex(const fs::path& folder) {
    return readJson(folder / kRecoveryIndex).and_then([](const JsonDocument& document) {
        return checkVersion(document, "recovery", kRecoveryVersion).map([&] { return document.root; });
    });
}

fs::path levelCopyOf(const fs::path& folder, const Value& index) {
    const fs::path name = fs::path(recoveryMember<std::string>(index, "level_copy")).filename();
    return name.empty() ? name : folder / name;
}

/// By the names that the level gives them.
std::map<std::string, fs::path> landscapeCopiesOf(const fs::path& folder, const Value& index) {
    std::map<std::string, fs::path> copies;
    for (const NamedValue& kept : recoveryMember<ValueRecord>(index, "landscapes")) {
        if (const auto* name = kept.value.getIf<std::string>(); name != nullptr && hasExtension(*name, ".dmf")) {
            copies[kept.name] = folder / fs::path(*name).filename();
        }
    }
    return copies;
}

void removeCopies(const fs::path& folder, const Value& index) {
    std::error_code absent;
    fs::remove(levelCopyOf(folder, index), absent);
    for (const auto& [file, copy] : landscapeCopiesOf(folder, index)) {
        fs::remove(copy, absent);
    }
}

/// Gives the index's list of them.
Result<ValueRecord> writeLandscapeCopies(const fs::path& levelCopy, const Level& level, const Level& saved) {
    ValueRecord copies;
    for (const std::string& file : unsavedLandscapes(level, saved)) {
        const fs::path copy = fs::path(levelCopy).replace_extension(std::to_string(copies.size() + 1) + ".dmf");
        if (const Result<> written = writeFileAtomically(copy, formatDmf(*findLandscape(level, file))); !written) {
            return fail(written.error());
        }
        copies.push_back({file, copy.filename().string()});
    }
    return copies;
}

Result<> recoverLandscapes(const fs::path& folder, const Value& index, Level& level) {
    for (const auto& [file, copy] : landscapeCopiesOf(folder, index)) {
        Result<Landscape> landscape = readDmf(copy);
        if (!landscape) {
            return fail(landscape.error());
        }
        setLandscape(level, file, std::move(*landscape));
    }
    Diagnostics reportedByMapCheck;
    loadLandscapes(level, reportedByMapCheck);
    return {};
}

/// A table that was deleted has no list of rows.
ValueRecord changedTablesOf(const Project& project, const ChangeSet& changes) {
    ValueRecord tables;
    for (const std::string& name : changes.tables) {
        const Table* table = project.tables.table(name);
        ValueList rows;
        for (std::size_t row = 0; table != nullptr && row < table->size(); ++row) {
            rows.emplace_back(table->record(row));
        }
        tables.push_back({name, table != nullptr ? Value(std::move(rows)) : Value(false)});
    }
    return tables;
}

Result<> recoverTable(Tables& tables, const NamedValue& kept) {
    const auto* rows = kept.value.getIf<ValueList>();
    if (rows == nullptr) {
        tables.removeGeneric(kept.name);
        return {};
    }
    Table* known = tables.table(kept.name);
    return (known != nullptr ? Result<Table*>(known) : tables.addGeneric(kept.name)).and_then([&](Table* table) {
        table->clear();
        Result<> added;
        for (auto row = rows->begin(); added && row != rows->end(); ++row) {
            added = table->add(row->getIf<ValueRecord>() != nullptr ? row->as<ValueRecord>() : ValueRecord());
        }
        return added;
    });
}

Result<> recoverSettings(Project& project, const ValueRecord& kept) {
    if (kept.empty()) {
        return {};
    }
    auto settings = std::make_shared<ProjectSettings>();
    settings->folder = project.settings->folder;
    project.settings = settings;
    return applyRecord(ProjectSettings::schema(), settings.get(), kept);
}

} // namespace

Result<> writeRecovery(const fs::path& folder, const Project& project, const Project& saved) {
    std::error_code error;
    if (fs::create_directories(folder, error); error) {
        return fail("cannot make this folder: " + error.message(), {folder.string()});
    }
    const ChangeSet changes = changesBetween(saved, project);
    const Value lastIndex = readRecoveryIndex(folder).value_or(Value());
    const fs::path lastCopy = levelCopyOf(folder, lastIndex);
    // The index goes on naming the last copy until the new one is whole.
    std::string copy = "level-1.map";
    for (int number = 2; folder / copy == lastCopy || isFolder(folder / copy); ++number) {
        copy = "level-" + std::to_string(number) + ".map";
    }
    const std::string file = project.level.file.empty() ? "" : fs::absolute(project.level.file, error).string();
    ValueList renames;
    for (std::size_t at = saved.renames.size(); at < project.renames.size(); ++at) {
        const RowRename& rename = project.renames[at];
        renames.emplace_back(ValueRecord{{"table", rename.table}, {"from", rename.from}, {"to", rename.to}});
    }
    const Result<ValueRecord> landscapes = writeLandscapeCopies(folder / copy, project.level, saved.level);
    if (!landscapes) {
        return fail(landscapes.error());
    }
    const ValueRecord index{
        {"version", kRecoveryVersion},
        {"level", file},
        {"project", project.settings->folder},
        {"level_copy", copy},
        {"level_changed", changes.touchesLevel()},
        {"landscapes", *landscapes},
        {"tables", changedTablesOf(project, changes)},
        {"settings", changes.settings ? toRecord(ProjectSettings::schema(), project.settings.get()) : ValueRecord()},
        {"renames", std::move(renames)}};
    return writeMap(project.level, folder / copy)
        .and_then([&] { return writeFileAtomically(folder / kRecoveryIndex, formatJson(index)); })
        .map([&] { removeCopies(folder, lastIndex); });
}

void removeRecovery(const fs::path& folder) {
    const Value index = readRecoveryIndex(folder).value_or(Value());
    std::error_code absent;
    fs::remove(folder / kRecoveryIndex, absent);
    removeCopies(folder, index);
}

bool holdsRecovery(const fs::path& folder) {
    return isFile(folder / kRecoveryIndex);
}

Result<RecoveryInfo> describeRecovery(const fs::path& folder) {
    return readRecoveryIndex(folder).map([&](const Value& index) {
        std::error_code absent;
        RecoveryInfo info{recoveryMember<std::string>(index, "level"), recoveryMember<std::string>(index, "project"),
                          fs::last_write_time(folder / kRecoveryIndex, absent)};
        info.overtaken = fs::last_write_time(info.levelFile, absent) > info.written && !absent;
        return info;
    });
}

Result<Project> applyRecovery(const fs::path& folder, Project onDisk) {
    const Result<Value> index = readRecoveryIndex(folder);
    if (!index) {
        return fail(index.error());
    }
    if (recoveryMember<bool>(*index, "level_changed") || onDisk.level.entities.empty()) {
        Diagnostics ignored;
        Result<Level> level = readMap(levelCopyOf(folder, *index), ignored);
        if (!level) {
            return fail(level.error());
        }
        level->landscapes = onDisk.level.landscapes;
        replaceLevel(onDisk.level, *level);
    }
    if (const Result<> recovered = recoverLandscapes(folder, *index, onDisk.level); !recovered) {
        return fail(recovered.error());
    }
    Result<> applied = recoverSettings(onDisk, recoveryMember<ValueRecord>(*index, "settings"));
    for (const NamedValue& table : recoveryMember<ValueRecord>(*index, "tables")) {
        applied = applied.and_then([&] { return recoverTable(onDisk.tables, table); });
    }
    for (const Value& rename : recoveryMember<ValueList>(*index, "renames")) {
        onDisk.renames.push_back({recoveryMember<std::string>(rename, "table"),
                                  recoveryMember<std::string>(rename, "from"),
                                  recoveryMember<std::string>(rename, "to")});
    }
    if (!applied) {
        return fail(applied.error().message, {(folder / kRecoveryIndex).string()});
    }
    return onDisk;
}

} // namespace trichord
