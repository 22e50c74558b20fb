#pragma once

#include "core/model/project.h"

#include <filesystem>

// Telling a project where its textures and entity definitions are. Each changes a draft, and refuses a file that
// cannot be read. Paths are stored relative to the file that holds them.
namespace trichord {

/// A WAD, BSP or PAK file goes in the level's `wad` key, and a folder in the project's `texture_paths`.
[[nodiscard]] Result<> addTextureSource(Project& project, const std::filesystem::path& path);
/// Puts the file in the place of one that the level names, and likewise any other missing one that is beside it.
[[nodiscard]] Result<> locateWad(Project& project, std::string_view missing, const std::filesystem::path& file);
[[nodiscard]] Result<> addFgdFile(Project& project, const std::filesystem::path& file);

} // namespace trichord
