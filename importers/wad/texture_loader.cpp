#include "importers/wad/texture_loader.h"

#include "core/base/text.h"
#include "core/model/project.h"
#include "core/model/project_settings.h"
#include "importers/paths/file_finder.h"
#include "importers/wad/palette.h"
#include "importers/wad/texture_sources.h"
#include "importers/wad/wad_paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// They instruct the compiler and are never drawn, so nobody misses their pictures.
bool isToolTexture(std::string_view name) {
    constexpr std::array<std::string_view, 12> kTools = {"clip",       "skip",    "hint",       "hintskip",
                                                         "origin",     "trigger", "zoneportal", "__tb_empty",
                                                         "*waterskip", "null",    "*slimeskip", "*lavaskip"};
    return name.starts_with("common/") || std::ranges::find(kTools, name) != kTools.end();
}

std::string shortList(const std::vector<std::string>& names) {
    constexpr std::size_t kMostListed = 8;
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), kMostListed); ++index) {
        text.append(index == 0 ? "" : ", ").append(names[index]);
    }
    return names.size() > kMostListed ? fmt::format("{} and {} more", text, names.size() - kMostListed) : text;
}

/// Each lower-case name with the first brush that uses it.
std::map<std::string, BrushId> usedTextures(const Level& level) {
    std::unordered_map<std::string_view, BrushId> spellings;
    std::map<std::string, BrushId> used;
    std::string_view previous;
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            if (face.texture != previous && spellings.try_emplace(face.texture, id).second) {
                used.try_emplace(lowercase(face.texture), id);
            }
            previous = face.texture;
        }
    });
    return used;
}

class TextureLoader {
public:
    TextureLoader(const Level& level, const TextureSearch& search, Diagnostics& diagnostics)
        : m_level(level), m_search(search), m_diagnostics(diagnostics) {}

    TextureIndex index() {
        openFiles();
        openFolders();
        return {m_sources.all(), choosePalette(), m_library.missingWads};
    }

    TextureLibrary load() {
        openFiles();
        const std::map<std::string, BrushId> used = usedTextures(m_level);
        const auto isMissing = [&](const auto& use) { return !isToolTexture(use.first) && !findLump(use.first); };
        if (m_search.includeUnused || std::ranges::any_of(used, isMissing)) {
            openFolders();
        }
        std::vector<std::string> missing;
        for (const auto& use : used) {
            loadWithFrames(use.first);
            if (isMissing(use)) {
                missing.push_back(use.first);
            }
        }
        if (!missing.empty()) {
            warnOfMissing(missing, used.at(missing.front()));
        }
        if (m_search.includeUnused) {
            loadAll();
        }
        m_library.textures.palette = choosePalette();
        return std::move(m_library);
    }

private:
    void openFiles() {
        openLevelWads();
        for (const fs::path& path : m_search.paths) {
            if (!isFolder(path)) {
                m_sources.addFile(path);
            }
        }
    }

    void openFolders() {
        for (const fs::path& path : m_search.paths) {
            if (isFolder(path)) {
                m_sources.addFolder(path);
            }
        }
    }

    void openLevelWads() {
        std::vector<fs::path> folders = foldersNear(m_level.file);
        std::ranges::copy_if(m_search.paths, std::inserter(folders, folders.begin() + (folders.empty() ? 0 : 1)),
                             isFolder);
        const Entity* world = m_level.entities.find(m_level.worldspawn());
        std::string_view list;
        if (world != nullptr) {
            list = world->get("_wad").empty() ? world->get("wad") : world->get("_wad");
        }
        std::vector<std::string>& missing = m_library.missingWads;
        std::vector<std::string_view> paths = wadPathsIn(list);
        std::ranges::reverse(paths);
        for (const std::string_view written : paths) {
            if (const auto found = m_finder.search(written, folders)) {
                m_sources.addFile(*found);
            } else {
                missing.emplace(missing.begin(), written);
            }
        }
        if (m_sources.files().empty() && !m_level.file.empty()) {
            if (const auto found = m_finder.search(fs::path(m_level.file).stem().string() + ".wad", folders)) {
                m_sources.addFile(*found);
            }
        }
        if (world != nullptr && !missing.empty()) {
            m_diagnostics.push_back(
                {Severity::Warning,
                 fmt::format("cannot find {}; name a folder to search with --wad-path, the project's "
                             "texture_paths or Locate in the editor's texture browser",
                             shortList(missing)),
                 {m_level.file, world->source.line},
                 m_level.worldspawn().value});
        }
    }

    [[nodiscard]] const TextureEntry* findLump(const std::string& name) const { return m_sources.find(name); }

    void loadWithFrames(std::string name) {
        loadOne(name);
        if (name.size() > 2 && name.front() == '+') {
            for (const std::string_view sequence : {"9876543210", "jihgfedcba"}) {
                bool laterExists = false;
                for (const char frame : sequence) {
                    name[1] = frame;
                    loadOne(name);
                    if (findLump(name)) {
                        laterExists = true;
                    } else if (laterExists) {
                        warn({Severity::Warning,
                              fmt::format("an animation lacks its frame {}, so a chequerboard stands in for it", name),
                              {m_level.file}});
                    }
                }
            }
        }
    }

    void loadAll() {
        for (const auto& [name, entry] : m_sources.all()) {
            loadOne(name);
        }
    }

    void loadOne(const std::string& name) {
        const TextureEntry* entry = findLump(name);
        if (entry == nullptr || m_library.sources.contains(name)) {
            return;
        }
        if (Result<Texture> texture = entry->read()) {
            m_library.textures.byName.emplace(name, std::make_shared<const Texture>(std::move(*texture)));
            m_library.sources.emplace(name, entry->source);
        } else {
            warn(texture.error());
        }
    }

    Palette choosePalette() {
        if (!m_search.palette.empty()) {
            const Result<Palette> given = readPalette(m_search.palette);
            if (given) {
                return *given;
            }
            warn(given.error());
        }
        if (m_sources.palette()) {
            return *m_sources.palette();
        }
        std::vector<fs::path> neighbours = m_sources.files();
        if (!neighbours.empty()) {
            neighbours.emplace_back(m_level.file);
        }
        return paletteNear(neighbours).value_or(defaultPalette());
    }

    static std::optional<Palette> paletteNear(const std::vector<fs::path>& files) {
        std::vector<fs::path> visited;
        for (const fs::path& file : files) {
            for (const fs::path& folder : foldersNear(file)) {
                if (std::ranges::find(visited, folder) != visited.end()) {
                    continue;
                }
                visited.push_back(folder);
                for (const char* name : {"palette.lmp", "gfx/palette.lmp", "PALETTE.LMP", "GFX/PALETTE.LMP"}) {
                    if (const Result<Palette> found = readPalette(folder / name)) {
                        return *found;
                    }
                }
            }
        }
        return std::nullopt;
    }

    void warnOfMissing(const std::vector<std::string>& names, BrushId firstUse) {
        const std::string count = names.size() == 1 ? "1 texture is" : fmt::format("{} textures are", names.size());
        const Brush& brush = *m_level.brushes.find(firstUse);
        m_diagnostics.push_back({Severity::Warning,
                                 fmt::format("{} in none of the level's WADs: {}", count, shortList(names)),
                                 {m_level.file, brush.source.line},
                                 brush.owner.value,
                                 firstUse.value});
    }

    void warn(Diagnostic fault) {
        fault.severity = Severity::Warning;
        if (std::ranges::find(m_diagnostics, fault) == m_diagnostics.end()) {
            m_diagnostics.push_back(std::move(fault));
        }
    }

    const Level& m_level;
    const TextureSearch& m_search;
    Diagnostics& m_diagnostics;
    FileFinder m_finder;
    TextureSources m_sources{[this](const Diagnostic& fault) { warn(fault); }};
    TextureLibrary m_library;
};

} // namespace

TextureSearch textureSearchOf(const ProjectSettings& settings) {
    FileFinder finder;
    const fs::path folder = settings.folder;
    const auto locate = [&](const std::string& written) {
        return finder.resolve(written, folder).value_or(folder / written);
    };
    TextureSearch search;
    std::ranges::transform(settings.texturePaths, std::back_inserter(search.paths), locate);
    if (!settings.palette.empty()) {
        search.palette = locate(settings.palette);
    }
    return search;
}

TextureSet loadTextures(const Level& level, const TextureSearch& search, Diagnostics& diagnostics) {
    return TextureLoader(level, search, diagnostics).load().textures;
}

TextureIndex indexTextures(const Level& level, const TextureSearch& search, Diagnostics& diagnostics) {
    return TextureLoader(level, search, diagnostics).index();
}

TextureLibrary loadTextureLibrary(const Level& level, TextureSearch search, Diagnostics& diagnostics) {
    search.includeUnused = true;
    return TextureLoader(level, search, diagnostics).load();
}

} // namespace trichord
