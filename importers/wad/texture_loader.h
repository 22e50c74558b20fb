#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/texture.h"

#include <filesystem>

namespace trichord {

struct ProjectSettings;

struct TextureEntry {
    /// The file or folder that the user named.
    std::string source;
    std::function<Result<Texture>()> read;
};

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

/// The same without the pictures, for a browser that reads each one when it comes into view.
struct TextureIndex {
    /// By lower-case name. The entries keep their files open, and are for one thread at a time.
    std::map<std::string, TextureEntry, std::less<>> entries;
    Palette palette{};
    std::vector<std::string> missingWads;
};

[[nodiscard]] TextureIndex indexTextures(const Level& level, const TextureSearch& search, Diagnostics& diagnostics);

} // namespace trichord
