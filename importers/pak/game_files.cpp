#include "importers/pak/game_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/project.h"
#include "core/model/project_settings.h"
#include "importers/paths/file_finder.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_paths.h"

#include <algorithm>
#include <ranges>

namespace trichord {

namespace fs = std::filesystem;

GameFiles::GameFiles(const Project& project) {
    std::vector<fs::path> places = textureSearchOf(*project.settings).paths;
    FileFinder finder;
    const std::vector<fs::path> near = foldersNear(project.level.file);
    const Entity* world = project.level.entities.find(project.level.worldspawn());
    for (const std::string_view written : wadPathsIn(world != nullptr ? world->get("wad") : "")) {
        if (const auto found = finder.search(written, near)) {
            places.push_back(*found);
        }
    }
    std::ranges::copy(near, std::back_inserter(places));
    for (const std::string& written : project.settings->fgdPaths) {
        std::ranges::copy(foldersAbove(fs::path(project.settings->folder) / written, 2), std::back_inserter(places));
    }
    for (const fs::path& place : places) {
        add(place);
    }
    // A mod's files win over the game's.
    for (const fs::path& place : places) {
        if (const auto base = isFolder(place) ? finder.resolve("id1", place) : std::nullopt) {
            add(*base);
        }
    }
}

void GameFiles::add(const fs::path& path) {
    if (std::ranges::find(m_sources, path, &Source::path) != m_sources.end()) {
        return;
    }
    if (isFolder(path)) {
        m_sources.push_back({path});
        FileFinder finder;
        // As in Quake, pak1 wins over pak0.
        for (const std::string& name : std::views::reverse(finder.namesIn(path))) {
            if (hasExtension(name, ".pak") && isFile(path / name)) {
                add(path / name);
            }
        }
    } else if (hasExtension(path, ".pak")) {
        // The texture loader is the one to report a damaged archive.
        m_sources.push_back({path, readPakDirectory(path).value_or(std::vector<PakEntry>())});
    }
}

std::optional<fs::path> GameFiles::find(std::string_view name) const {
    std::string archived = lowercase(name);
    std::ranges::replace(archived, '\\', '/');
    FileFinder finder;
    for (const Source& source : m_sources) {
        if (!source.entries) {
            if (auto found = finder.resolve(name, source.path); found && isFile(*found)) {
                return found;
            }
        } else if (std::ranges::find(*source.entries, archived, &PakEntry::name) != source.entries->end()) {
            return source.path / archived;
        }
    }
    return std::nullopt;
}

Result<std::string> readGameFile(const fs::path& file) {
    fs::path archive = file;
    while (!isFile(archive) && archive.has_relative_path()) {
        archive = archive.parent_path();
    }
    if (archive == file || !hasExtension(archive, ".pak")) {
        return readFile(file);
    }
    return readPakDirectory(archive).and_then([&](const std::vector<PakEntry>& entries) -> Result<std::string> {
        const auto found =
            std::ranges::find(entries, file.lexically_relative(archive).generic_string(), &PakEntry::name);
        if (found == entries.end()) {
            return fail("the archive has no such file", {file.string()});
        }
        return readPakEntry(archive, *found);
    });
}

} // namespace trichord
