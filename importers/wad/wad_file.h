#pragma once

#include "core/base/result.h"
#include "core/model/texture.h"

#include <filesystem>
#include <optional>
#include <span>

namespace trichord {

class SystemFile;

struct WadLump {
    std::string name;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    bool compressed = false;
    /// Half-Life's layout, in which a palette follows the pixels.
    bool ownPalette = false;
};

/// An open WAD2 or WAD3 file, or the textures inside a compiled level. Textures are read only when asked for.
class WadFile {
public:
    [[nodiscard]] static Result<WadFile> open(const std::filesystem::path& path);
    /// One that is stored inside an archive.
    [[nodiscard]] static Result<WadFile> open(const std::filesystem::path& path, std::uint64_t start,
                                              std::uint64_t size);

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const std::vector<WadLump>& textures() const { return m_textures; }
    [[nodiscard]] const std::optional<Palette>& palette() const { return m_palette; }
    [[nodiscard]] Result<Texture> readTexture(const WadLump& lump) const;

private:
    WadFile() = default;
    Result<> readDirectory();
    Result<> readLevelDirectory(bool halfLife);
    [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t size) const { return offset + size <= m_size; }
    [[nodiscard]] bool read(std::uint64_t offset, void* target, std::size_t size) const;

    std::filesystem::path m_path;
    std::shared_ptr<const SystemFile> m_file;
    std::uint64_t m_start = 0;
    std::uint64_t m_size = 0;
    std::vector<WadLump> m_textures;
    std::optional<Palette> m_palette;
};

/// A WAD2 file with `palette` as a lump, or a WAD3 file if any texture has a palette of its own.
[[nodiscard]] Result<std::string> formatWad(std::span<const Texture> textures, const Palette& palette);

} // namespace trichord
