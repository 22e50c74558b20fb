#include "importers/project/project_levels.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_tables.h"

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// Links between folders can make a loop.
constexpr int kDeepestLevelFolder = 4;

void collectLevelFiles(const fs::path& folder, const FormatRegistry& formats, int depth, std::vector<fs::path>& found) {
    FileFinder finder;
    for (const std::string& name : finder.namesIn(folder)) {
        const fs::path path = folder / name;
        if (name.starts_with('.') || name == "autosave" || name.find(".changed-elsewhere-") != std::string::npos) {
            continue;
        }
        if (isFile(path) && formats.find(path, Capability::ReadLevel)) {
            found.push_back(path);
        } else if (depth > 0 && isFolder(path)) {
            collectLevelFiles(path, formats, depth - 1, found);
        }
    }
}

} // namespace

fs::path homeFolderOf(const Project& project) {
    if (!project.settings->folder.empty() || project.level.file.empty()) {
        return project.settings->folder;
    }
    return foldersAbove(project.level.file, 1).at(0);
}

std::vector<fs::path> levelFilesBelow(const fs::path& folder, const FormatRegistry& formats) {
    std::vector<fs::path> found;
    collectLevelFiles(folder, formats, kDeepestLevelFolder, found);
    return found;
}

std::vector<fs::path> levelsOf(const Project& project, const FormatRegistry& formats) {
    const fs::path home = homeFolderOf(project);
    if (home.empty()) {
        return {};
    }
    std::vector<fs::path> found = levelFilesBelow(home / kLevelsFolder, formats);
    collectLevelFiles(home, formats, 0, found);
    for (const fs::path& path :
         {locateInProject(*project.settings, project.settings->level), fs::path(project.level.file)}) {
        std::error_code unreadable;
        if (isFile(path) &&
            std::ranges::none_of(found, [&](const fs::path& each) { return fs::equivalent(each, path, unreadable); })) {
            found.push_back(fs::absolute(path, unreadable).lexically_normal());
        }
    }
    return found;
}

Result<fs::path> mapFileNamed(const fs::path& folder, std::string_view name) {
    name = trimmed(name);
    if (name.empty() || name.starts_with('.') || name.find_first_of("/\\:*?\"<>|\t\n") != std::string_view::npos) {
        return fail(R"(a name must not be empty, begin with a dot, or hold any of / \ : * ? " < > |)");
    }
    return folder / (std::string(name) + (hasExtension(name, ".map") ? "" : ".map"));
}

Result<> setFirstLevel(Project& draft, const fs::path& level) {
    if (draft.settings->folder.empty()) {
        return fail("this level is not part of a project");
    }
    auto settings = std::make_shared<ProjectSettings>(*draft.settings);
    settings->level = level.lexically_proximate(settings->folder).generic_string();
    if (settings->level != draft.settings->level) {
        draft.settings = std::move(settings);
    }
    return {};
}

void replaceLevel(Level& draft, const Level& other) {
    const std::uint32_t shift = draft.lastId;
    draft = {.landscapes = other.landscapes,
             .file = draft.file,
             .encoding = other.encoding,
             .tail = other.tail,
             .lastId = shift + other.lastId};
    other.entities.forEach([&](EntityId id, const Entity& entity) { draft.entities.set({id.value + shift}, entity); });
    other.brushes.forEach([&](BrushId id, const Brush& brush) {
        draft.brushes.set({id.value + shift}, {EntityId{brush.owner.value + shift}, brush.faces, brush.source});
    });
}

bool levelChangedOnDisk(const Level& saved, const FormatRegistry& formats) {
    const Result<std::string> onDisk = readFile(saved.file);
    return onDisk && *onDisk != formats.formatLevel(saved, saved.file).value_or("");
}

} // namespace trichord
