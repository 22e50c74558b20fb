#pragma once

#include "core/base/diagnostic.h"
#include "core/model/level.h"
#include "core/model/texture.h"

#include <filesystem>

namespace trichord {

struct ProjectSettings;

struct TextureSearch {
    /// WAD, PAK and BSP files; folders of images; and folders to search for WAD and PAK files.
    std::vector<std::filesystem::path> paths;
    /// Overrides any other palette.
    std::filesystem::path palette;
    /// Also loads what the level does not use, for a texture browser.
    bool includeUnused = false;
};

[[nodiscard]] TextureSearch textureSearchOf(const ProjectSettings& settings);

/// Loads the level's textures, and their animation frames, from the WADs that its worldspawn names (the last one
/// wins), else from MAPNAME.wad, then from `search.paths`. Whatever is missing or damaged is a warning.
[[nodiscard]] TextureSet loadTextures(const Level& level, const TextureSearch& search, Diagnostics& diagnostics);

/// What a texture browser shows.
struct TextureLibrary {
    /// Everything within reach, used or not.
    TextureSet textures;
    /// The file or folder that each came from, by lower-case name.
    std::map<std::string, std::string, std::less<>> sources;
    /// As the level spells them.
    std::vector<std::string> missingWads;
};

[[nodiscard]] TextureLibrary loadTextureLibrary(const Level& level, TextureSearch search, Diagnostics& diagnostics);

} // namespace trichord
