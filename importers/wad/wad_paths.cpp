#include "importers/wad/wad_paths.h"

#include "core/base/text.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

namespace trichord {

namespace fs = std::filesystem;

std::vector<fs::path> foldersNear(const fs::path& file) {
    // A game's folder is at most four above its maps and WADs.
    return foldersAbove(file, 5);
}

std::vector<std::string_view> wadPathsIn(std::string_view list) {
    std::vector<std::string_view> paths;
    while (!list.empty()) {
        const std::string_view part = list.substr(0, list.find(';'));
        list.remove_prefix(std::min(list.size(), part.size() + 1));
        if (!trimmed(part).empty()) {
            paths.push_back(trimmed(part));
        }
    }
    return paths;
}

Level withWadPathsFor(Level level, const fs::path& copy) {
    const Entity* original = level.entities.find(level.worldspawn());
    const std::vector<fs::path> folders = foldersNear(level.file);
    const fs::path destination = foldersNear(copy).at(0);
    if (original == nullptr || folders.empty() || folders.front() == destination) {
        return level;
    }
    Entity world = *original;
    FileFinder finder;
    for (const std::string_view key : {"wad", "_wad"}) {
        std::vector<std::string> paths;
        for (const std::string_view written : wadPathsIn(original->get(key))) {
            const auto found = fs::path(written).is_absolute() ? std::nullopt : finder.search(written, folders);
            paths.push_back(found ? fs::proximate(*found, destination).generic_string() : std::string(written));
        }
        if (!paths.empty()) {
            world.set(key, fmt::format("{}", fmt::join(paths, ";")));
        }
    }
    level.entities.set(level.worldspawn(), std::move(world));
    return level;
}

} // namespace trichord
