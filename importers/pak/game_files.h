#pragma once

#include "importers/pak/pak_file.h"

#include <optional>

namespace trichord {

struct Project;

/// A game's loose files and archives, wherever a project can reach them: in its `texture_paths` and `wad` key, and in
/// or above the folders of its level and its FGD files, or in an `id1` there. The nearest wins.
class GameFiles {
public:
    GameFiles() = default;
    explicit GameFiles(const Project& project);

    /// Takes a path such as "progs/ogre.mdl". That of an archived file leads through its archive.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;

private:
    struct Source {
        std::filesystem::path path;
        /// Nothing for a folder.
        std::optional<std::vector<PakEntry>> entries;
    };

    void add(const std::filesystem::path& path);

    std::vector<Source> m_sources;
};

/// Reads what `GameFiles::find` found.
[[nodiscard]] Result<std::string> readGameFile(const std::filesystem::path& file);

} // namespace trichord
