#include "importers/project/project_sources.h"

#include "core/authoring/objects.h"
#include "core/document/level_edits.h"
#include "core/model/project_settings.h"
#include "importers/fgd/fgd_reader.h"
#include "importers/pak/pak_file.h"
#include "importers/paths/file_finder.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_file.h"
#include "importers/wad/wad_paths.h"

#include <fmt/format.h>

namespace trichord {
namespace {

namespace fs = std::filesystem;

std::string pathWrittenFrom(const fs::path& folder, const fs::path& path) {
    return (folder.empty() ? fs::absolute(path) : fs::proximate(path, folder)).generic_string();
}

Result<> checkTextureFile(const fs::path& file) {
    if (file.string().find(';') != std::string::npos) {
        return fail("a level cannot name a texture file with a semicolon in its path", {file.string()});
    }
    const auto drop = [](const auto&) {};
    return hasExtension(file, ".pak") ? readPakDirectory(file).map(drop) : WadFile::open(file).map(drop);
}

Result<> changeWadList(Level& level, FunctionRef<void(std::vector<std::string>&)> change) {
    return containerOrWorld(level, {}).and_then([&](EntityId id) {
        const Entity& world = *level.entities.find(id);
        const char* key = world.get("_wad").empty() ? "wad" : "_wad";
        const std::vector<std::string_view> listed = wadPathsIn(world.get(key));
        std::vector<std::string> paths(listed.begin(), listed.end());
        change(paths);
        return setProperty(level, id, key, fmt::format("{}", fmt::join(paths, ";")));
    });
}

void addToSettings(Project& project, std::vector<std::string> ProjectSettings::*list, const fs::path& path) {
    ProjectSettings settings = *project.settings;
    const std::string written = pathWrittenFrom(settings.folder, path);
    if (std::ranges::find(settings.*list, written) == (settings.*list).end()) {
        (settings.*list).push_back(written);
        project.settings = std::make_shared<const ProjectSettings>(std::move(settings));
    }
}

} // namespace

Result<> addTextureSource(Project& project, const fs::path& path) {
    if (isFolder(path)) {
        addToSettings(project, &ProjectSettings::texturePaths, path);
        return {};
    }
    const std::string written = pathWrittenFrom(fs::path(project.level.file).parent_path(), path);
    return checkTextureFile(path).and_then([&] {
        return changeWadList(project.level, [&](std::vector<std::string>& paths) {
            if (std::ranges::find(paths, written) == paths.end()) {
                paths.push_back(written);
            }
        });
    });
}

Result<> locateWad(Project& project, std::string_view missing, const fs::path& file) {
    Diagnostics ignored;
    const std::vector<std::string> lost =
        indexTextures(project.level, textureSearchOf(*project.settings), ignored).missingWads;
    const fs::path folder = fs::path(project.level.file).parent_path();
    FileFinder finder;
    return checkTextureFile(file).and_then([&] {
        return changeWadList(project.level, [&](std::vector<std::string>& paths) {
            for (std::string& path : paths) {
                const auto found = path == missing ? file : finder.search(path, std::array{file.parent_path()});
                if (found && std::ranges::find(lost, path) != lost.end()) {
                    path = pathWrittenFrom(folder, *found);
                }
            }
        });
    });
}

Result<> addFgdFile(Project& project, const fs::path& file) {
    Diagnostics ignored;
    return readFgd(file, ignored).and_then([&](const std::vector<EntityDefinition>& classes) -> Result<> {
        if (classes.empty()) {
            return fail("the file defines no entity class that can be read", {file.string()});
        }
        addToSettings(project, &ProjectSettings::fgdPaths, file);
        return {};
    });
}

} // namespace trichord
