#pragma once

#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_file.h"

#include <set>

namespace trichord {

/// An index of the textures in WADs, compiled levels, archives and folders. Those added earlier win.
class TextureSources {
public:
    explicit TextureSources(std::function<void(const Diagnostic&)> warn) : m_warn(std::move(warn)) {}

    /// An archive gives the textures of its WADs and levels, its images under `textures/`, and its palette.
    void addFile(const std::filesystem::path& file);
    /// Its WADs and archives, and the images in and below it, each named by its path without the extension. Levels are
    /// left out, since one compiled here would hold the stand-ins for missing textures.
    void addFolder(const std::filesystem::path& folder);

    /// Takes a lower-case name, and allows for tools that cut long ones. Null when absent.
    [[nodiscard]] const TextureEntry* find(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, TextureEntry, std::less<>>& all() const { return m_entries; }
    /// Those that could be opened.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return m_files; }
    /// Of the first file that has one.
    [[nodiscard]] const std::optional<Palette>& palette() const { return m_palette; }

private:
    bool addWad(Result<WadFile> opened);
    bool addArchive(const std::filesystem::path& file);
    void addImage(std::string_view path, const std::filesystem::path& source, const Place& place,
                  std::function<Result<std::string>()> readBytes);

    std::function<void(const Diagnostic&)> m_warn;
    std::set<std::filesystem::path> m_tried;
    std::vector<std::filesystem::path> m_files;
    std::map<std::string, TextureEntry, std::less<>> m_entries;
    std::optional<Palette> m_palette;
};

} // namespace trichord
