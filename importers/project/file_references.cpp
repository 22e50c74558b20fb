#include "importers/project/file_references.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "importers/json/json.h"
#include "importers/paths/file_finder.h"
#include "importers/project/missed_renames.h"
#include "importers/project/project_io.h"
#include "importers/project/project_json.h"
#include "importers/project/scenario_references.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// Hidden folders, backups and other projects are not this project's. `closed` gets the folders that cannot be listed.
std::vector<fs::path> filesThatMayNameRows(const Project& project, const FormatRegistry& formats,
                                           Diagnostics* closed = nullptr) {
    std::vector<fs::path> files;
    if (project.settings->folder.empty()) {
        return files;
    }
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(project.settings->folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        const std::string name = lowercase(path.filename().string());
        std::error_code absent;
        if (entry->is_directory(absent)) {
            if (name.starts_with('.') || name == "autosave" || isFile(path / kProjectFileName)) {
                entry.disable_recursion_pending();
            } else if (const fs::directory_iterator listing(path, absent); absent && closed != nullptr) {
                closed->push_back({Severity::Error, "cannot read the folder: " + absent.message(), {path.string()}});
            }
        } else if (!name.starts_with('.') && name.find(".changed-elsewhere-") == std::string::npos &&
                   (hasExtension(path, ".json")
                        ? name != kProjectFileName && tableFileOf(*project.settings, path.stem().string()) != path
                        : formats.find(path, Capability::WriteLevel).has_value() &&
                              !fs::equivalent(path, project.level.file, absent))) {
            files.push_back(path);
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<RowUse> usesInFile(const fs::path& path, const FormatRegistry& formats) {
    Diagnostics ignored;
    std::vector<RowUse> uses = hasExtension(path, ".json")
                                   ? usesInScenario(path)
                                   : usesInLevel(formats.readLevel(path, ignored).value_or(Level()));
    for (RowUse& use : uses) {
        use.label = fmt::format("{}:{} › {}", path.filename().string(), use.place.line, use.label);
        use.entity = {};
    }
    return uses;
}

} // namespace

std::vector<PendingFile> renameInFiles(const Project& project, const NameChanges& changes,
                                       const FormatRegistry& formats) {
    std::vector<PendingFile> pending;
    for (const fs::path& path : changes.empty() ? std::vector<fs::path>() : filesThatMayNameRows(project, formats)) {
        Diagnostics ignored;
        if (hasExtension(path, ".json")) {
            if (std::optional<Result<std::string>> bytes = renameInScenario(path, changes)) {
                pending.push_back({path, std::move(*bytes)});
            }
        } else if (Result<Level> level = formats.readLevel(path, ignored)) {
            const Result<bool> changed = renameInLevel(*level, changes);
            if (!changed) {
                pending.push_back({path, fail(changed.error().message, {path.string()})});
            } else if (*changed) {
                pending.push_back({path, formats.formatLevel(*level, path)});
            }
        }
    }
    return pending;
}

Diagnostics filesMissedByRenames(const Project& project, const Project& saved, const FormatRegistry& formats) {
    Diagnostics missed;
    if (NameChanges::between(saved, project).empty()) {
        return missed;
    }
    for (const fs::path& path : filesThatMayNameRows(project, formats, &missed)) {
        Diagnostics ignored;
        const auto drop = [](const auto& /*contents*/) {};
        const Result<> read =
            hasExtension(path, ".json") ? readJson(path).map(drop) : formats.readLevel(path, ignored).map(drop);
        if (!read) {
            missed.push_back(read.error());
        }
    }
    for (Diagnostic& each : missed) {
        each.severity = Severity::Warning;
        each.message = "any renamed rows keep their old names here, since it cannot be read: " + each.message;
    }
    return missed;
}

std::vector<RowUse> FileUses::of(const Project& project, const Project& saved, std::string_view table,
                                 std::string_view row, const FormatRegistry& formats) {
    const NameChanges changes = NameChanges::between(saved, project);
    std::vector<RowUse> found;
    for (const fs::path& path : filesThatMayNameRows(project, formats)) {
        std::error_code absent;
        const fs::file_time_type written = fs::last_write_time(path, absent);
        const auto [entry, isNew] = m_files.try_emplace(path);
        if (isNew || entry->second.written != written) {
            entry->second = {written, usesInFile(path, formats)};
        }
        for (const RowUse& use : entry->second.uses) {
            std::string name = use.row;
            changes.apply(use.table, name);
            if (use.table == table && equalsIgnoringCase(trimmed(name), trimmed(row))) {
                found.push_back(use);
            }
        }
    }
    return found;
}

} // namespace trichord
