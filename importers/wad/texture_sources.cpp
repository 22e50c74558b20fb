#include "importers/wad/texture_sources.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/images/image_file.h"
#include "importers/pak/pak_file.h"
#include "importers/paths/file_finder.h"
#include "importers/wad/image_texture.h"

#include <algorithm>
#include <ranges>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// Most tools cut longer names to this, to leave room for a final zero.
constexpr std::size_t kLongestLumpName = 15;
/// Entries may overlap, so a small archive can list one large WAD many times.
constexpr std::size_t kMostArchiveTextures = 1'000'000;
constexpr int kDeepestImageFolder = 3;
constexpr std::string_view kTexturesFolder = "textures/";

/// Sorted, so that the same one wins on every system.
std::vector<fs::path> imagesBelow(const fs::path& folder) {
    std::vector<fs::path> images;
    std::error_code error;
    for (fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && each != end; each.increment(error)) {
        if (each.depth() >= kDeepestImageFolder || each->path().filename().native().starts_with('.')) {
            each.disable_recursion_pending();
        }
        if (isImagePath(each->path()) && !each->path().filename().native().starts_with('.')) {
            images.push_back(each->path());
        }
    }
    std::ranges::sort(images);
    return images;
}

} // namespace

void TextureSources::addFile(const fs::path& file) {
    if (m_tried.insert(file.lexically_normal()).second &&
        (hasExtension(file, ".pak") ? addArchive(file) : addWad(WadFile::open(file)))) {
        m_files.push_back(file);
    }
}

void TextureSources::addFolder(const fs::path& folder) {
    FileFinder finder;
    const std::vector<std::string>& names = finder.namesIn(folder);
    for (const std::string& name : names) {
        if (hasExtension(name, ".wad")) {
            addFile(folder / name);
        }
    }
    for (const fs::path& image : imagesBelow(folder)) {
        addImage(image.lexically_relative(folder).generic_string(), folder, {image.string()},
                 [image] { return readFile(image); });
    }
    // As in Quake, pak1 wins over pak0.
    for (const std::string& name : std::views::reverse(names)) {
        if (hasExtension(name, ".pak")) {
            addFile(folder / name);
        }
    }
}

bool TextureSources::addWad(Result<WadFile> opened) {
    if (!opened) {
        m_warn(opened.error());
        return false;
    }
    const auto wad = std::make_shared<const WadFile>(std::move(*opened));
    for (const WadLump& lump : wad->textures()) {
        m_entries.try_emplace(lowercase(lump.name),
                              TextureEntry{wad->path().string(), [wad, &lump] { return wad->readTexture(lump); }});
    }
    m_palette = m_palette ? m_palette : wad->palette();
    return true;
}

bool TextureSources::addArchive(const fs::path& file) {
    const Result<std::vector<PakEntry>> entries = readPakDirectory(file);
    if (!entries) {
        m_warn(entries.error());
        return false;
    }
    std::size_t textures = 0;
    for (const PakEntry& entry : *entries) {
        // gfx.wad holds the menus' pictures.
        if (hasExtension(entry.name, ".bsp") || (hasExtension(entry.name, ".wad") && entry.name != "gfx.wad")) {
            Result<WadFile> wad = WadFile::open(file, entry.offset, entry.size);
            textures += wad ? wad->textures().size() : 0;
            if (textures > kMostArchiveTextures) {
                m_warn({Severity::Error,
                        "an archive may hold at most " + std::to_string(kMostArchiveTextures) +
                            " textures; the rest are left out",
                        {file.string()}});
                break;
            }
            addWad(std::move(wad).map_error([&](Diagnostic fault) {
                fault.message = entry.name + ": " + fault.message;
                return fault;
            }));
        } else if (entry.name.starts_with(kTexturesFolder) && isImagePath(entry.name)) {
            addImage(entry.name, file, {(file / entry.name).string()},
                     [file, entry] { return readPakEntry(file, entry); });
        } else if (entry.name == "gfx/palette.lmp" && entry.size == sizeof(Palette) && !m_palette) {
            if (const Result<std::string> bytes = readPakEntry(file, entry)) {
                std::ranges::copy(*bytes, m_palette.emplace().begin());
            }
        }
    }
    return true;
}

void TextureSources::addImage(std::string_view path, const fs::path& source, const Place& place,
                              std::function<Result<std::string>()> readBytes) {
    path.remove_prefix(lowercase(path).starts_with(kTexturesFolder) ? kTexturesFolder.size() : 0);
    std::string name(path.substr(0, path.rfind('.')));
    // Windows has no * in file names, so liquids are written with #.
    std::ranges::replace(name, '#', '*');
    auto read = [name, place, readBytes = std::move(readBytes)]() -> Result<Texture> {
        const Result<RgbaImage> image =
            readBytes().and_then([](const std::string& bytes) { return decodeImage(bytes); });
        if (!image) {
            return fail(image.error().message, place);
        }
        return textureFromImage(name, *image);
    };
    m_entries.try_emplace(lowercase(name), TextureEntry{source.string(), std::move(read)});
}

const TextureEntry* TextureSources::find(const std::string& name) const {
    for (const std::size_t length : {name.size(), kLongestLumpName + 1, kLongestLumpName}) {
        if (const auto found = m_entries.find(std::string_view(name).substr(0, length)); found != m_entries.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

} // namespace trichord
