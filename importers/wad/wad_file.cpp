#include "importers/wad/wad_file.h"

#include "core/base/text.h"
#include "core/platform/system_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace trichord {
namespace {

static_assert(std::endian::native == std::endian::little, "the structs below are read and written as they are");

using LumpName = std::array<char, 16>;

struct FileHeader {
    std::array<char, 4> magic;
    std::uint32_t lumpCount;
    std::uint32_t directoryOffset;
};

enum class LumpType : std::uint8_t { Colours = 0x40, HalfLifeTexture = 0x43, QuakeTexture = 0x44 };

struct DirectoryEntry {
    std::uint32_t offset;
    std::uint32_t diskSize;
    std::uint32_t size;
    LumpType type;
    std::uint8_t compression;
    std::uint16_t padding;
    LumpName name;
};

struct TextureHeader {
    LumpName name;
    std::uint32_t width;
    std::uint32_t height;
    std::array<std::uint32_t, 4> mipOffsets;
};

constexpr std::uint32_t kLargestSide = 16384;
constexpr std::uint32_t kMostLumps = 250'000;
constexpr std::uint32_t kQuakeLevel = 29;
constexpr std::uint32_t kHalfLifeLevel = 30;

/// Where each mip level begins among the pixels, then their total.
std::array<std::uint32_t, 5> mipStarts(std::uint32_t width, std::uint32_t height) {
    std::array<std::uint32_t, 5> starts{};
    for (int mip = 0; mip < 4; ++mip) {
        starts[mip + 1] = starts[mip] + (width >> mip) * (height >> mip);
    }
    return starts;
}

LumpName lumpName(std::string_view name) {
    LumpName padded{};
    name.copy(padded.data(), padded.size());
    return padded;
}

template <typename Item>
void append(std::string& bytes, const Item& item) {
    bytes.append(std::bit_cast<std::array<char, sizeof item>>(item).data(), sizeof item);
}

void appendTexture(std::string& bytes, const Texture& texture, const Palette* palette) {
    TextureHeader header{lumpName(texture.name), static_cast<std::uint32_t>(texture.width),
                         static_cast<std::uint32_t>(texture.height)};
    for (std::size_t mip = 0; mip < header.mipOffsets.size(); ++mip) {
        header.mipOffsets[mip] = std::uint32_t{sizeof header} + mipStarts(header.width, header.height)[mip];
    }
    append(bytes, header);
    bytes.append(texture.pixels.begin(), texture.pixels.end());
    if (palette != nullptr) {
        append(bytes, std::uint16_t{256});
        append(bytes, *palette);
        append(bytes, std::uint16_t{0});
    }
}

} // namespace

Result<WadFile> WadFile::open(const std::filesystem::path& path) {
    return open(path, 0, std::numeric_limits<std::uint64_t>::max());
}

Result<WadFile> WadFile::open(const std::filesystem::path& path, std::uint64_t start, std::uint64_t size) {
    SystemResult<SystemFile> file = SystemFile::openToRead(path);
    if (!file) {
        return fail("cannot read the file: " + file.error().message(), {path.string()});
    }
    WadFile wad;
    wad.m_path = path;
    wad.m_file = std::make_shared<SystemFile>(std::move(*file));
    const std::uint64_t fileSize = wad.m_file->size();
    wad.m_start = std::min(start, fileSize);
    wad.m_size = std::min(size, fileSize - wad.m_start);
    if (const Result<> directory = wad.readDirectory(); !directory) {
        return fail(directory.error().message, {path.string()});
    }
    return wad;
}

Result<> WadFile::readDirectory() {
    FileHeader header{};
    const bool whole = read(0, &header, sizeof header);
    const std::string_view magic(header.magic.data(), header.magic.size());
    const auto version = std::bit_cast<std::uint32_t>(header.magic);
    if (whole && (version == kQuakeLevel || version == kHalfLifeLevel || magic == "BSP2" || magic == "2PSB")) {
        return readLevelDirectory(version == kHalfLifeLevel);
    }
    if (whole && magic == "IBSP") {
        return fail("a Quake 2 or 3 level holds no textures; name the game's textures folder");
    }
    if (!whole || (magic != "WAD2" && magic != "WAD3")) {
        return fail(magic.ends_with("WAD") ? "this is a Doom WAD; textures must be in a WAD2 or WAD3 file"
                                           : "not a texture WAD: it does not begin with WAD2 or WAD3");
    }
    if (header.lumpCount > kMostLumps) {
        return fail(
            fmt::format("a WAD may have at most {} entries, and this one claims {}", kMostLumps, header.lumpCount));
    }
    const std::uint64_t directorySize = std::uint64_t{header.lumpCount} * sizeof(DirectoryEntry);
    std::vector<DirectoryEntry> entries(holds(header.directoryOffset, directorySize) ? header.lumpCount : 0);
    if (!read(header.directoryOffset, entries.data(), directorySize)) {
        return fail("the WAD's directory lies past the end of the file, which is damaged or cut short");
    }
    m_textures.reserve(entries.size());
    for (const DirectoryEntry& entry : entries) {
        std::string name(entry.name.begin(), std::ranges::find(entry.name, '\0'));
        const bool halfLife = entry.type == LumpType::HalfLifeTexture && magic == "WAD3";
        if (entry.diskSize == sizeof(Palette) &&
            (entry.type == LumpType::Colours || equalsIgnoringCase(name, "palette"))) {
            if (!read(entry.offset, m_palette.emplace().data(), sizeof(Palette))) {
                return fail("the WAD's palette lies past the end of the file, which is damaged or cut short");
            }
        } else if (halfLife || entry.type == LumpType::QuakeTexture) {
            m_textures.push_back({std::move(name), entry.offset, entry.diskSize, entry.compression != 0, halfLife});
        }
    }
    return {};
}

Result<> WadFile::readLevelDirectory(bool halfLife) {
    // After the version come an offset and a size for each lump, and textures are the third.
    constexpr std::uint64_t kTextureLumpEntry = 20;
    std::array<std::uint32_t, 2> lump{};
    std::uint32_t count = 0;
    const auto& [start, size] = lump;
    if (!read(kTextureLumpEntry, lump.data(), sizeof lump) || !holds(start, size) ||
        (size > 0 && (!read(start, &count, sizeof count) || count >= size / sizeof count))) {
        return fail("the level's textures lie past the end of the file, which is damaged or cut short");
    }
    if (count > kMostLumps) {
        return fail(fmt::format("a level may have at most {} textures, and this one claims {}", kMostLumps, count));
    }
    for (std::uint64_t index = 0; index < count; ++index) {
        std::uint32_t offset = 0;
        TextureHeader header{};
        // A texture that the compiler lacked has no offset, or no pixels.
        if (read(start + (index + 1) * sizeof offset, &offset, sizeof offset) && offset < size &&
            read(std::uint64_t{start} + offset, &header, sizeof header) && header.mipOffsets[0] != 0) {
            m_textures.push_back({{header.name.begin(), std::ranges::find(header.name, '\0')},
                                  start + offset,
                                  size - offset,
                                  false,
                                  halfLife});
        }
    }
    return {};
}

Result<Texture> WadFile::readTexture(const WadLump& lump) const {
    const auto unreadable = [&](std::string_view cause) {
        return fail(fmt::format("cannot read the texture \"{}\": {}", lump.name, cause), {m_path.string()});
    };
    const auto readPart = [&](std::uint64_t offset, void* target, std::size_t size) {
        return offset + size <= lump.size && read(lump.offset + offset, target, size);
    };
    if (lump.compressed) {
        return unreadable("it is compressed, which no Quake tool supports");
    }
    TextureHeader header{};
    if (!holds(lump.offset, lump.size) || !readPart(0, &header, sizeof header)) {
        return unreadable("it is cut short");
    }
    if (std::max(header.width, header.height) > kLargestSide) {
        return unreadable(fmt::format("a side may have at most {} pixels", kLargestSide));
    }
    if (std::min(header.width, header.height) == 0 || header.width * header.height > lump.size) {
        return unreadable(
            fmt::format("{} by {} pixels do not fit its {} bytes", header.width, header.height, lump.size));
    }
    const auto starts = mipStarts(header.width, header.height);
    Texture texture{lump.name, static_cast<int>(header.width), static_cast<int>(header.height),
                    std::vector<std::uint8_t>(starts.back())};
    for (std::size_t mip = 0; mip < header.mipOffsets.size(); ++mip) {
        if (header.mipOffsets[mip] < sizeof header ||
            !readPart(header.mipOffsets[mip], texture.pixels.data() + starts[mip], starts[mip + 1] - starts[mip])) {
            return unreadable("its pixels lie outside it");
        }
    }
    if (lump.ownPalette) {
        const std::uint64_t end = std::uint64_t{header.mipOffsets[3]} + starts[4] - starts[3];
        std::uint16_t colours = 0;
        Palette palette{};
        if (!readPart(end, &colours, sizeof colours) || colours > 256 ||
            !readPart(end + sizeof colours, palette.data(), std::size_t{3} * colours)) {
            return unreadable("its palette is damaged");
        }
        texture.palette = std::make_shared<const Palette>(palette);
    }
    return texture;
}

bool WadFile::read(std::uint64_t offset, void* target, std::size_t size) const {
    return holds(offset, size) && m_file->readAt(m_start + offset, target, size);
}

Result<std::string> formatWad(std::span<const Texture> textures, const Palette& palette) {
    const bool halfLife = std::ranges::any_of(textures, [](const Texture& each) { return each.palette != nullptr; });
    std::string bytes(sizeof(FileHeader), '\0');
    std::string directory;
    const auto addEntry = [&](std::string_view name, LumpType type, std::size_t start) {
        const auto size = static_cast<std::uint32_t>(bytes.size() - start);
        append(directory, DirectoryEntry{static_cast<std::uint32_t>(start), size, size, type, 0, 0, lumpName(name)});
    };
    for (const Texture& texture : textures) {
        if (texture.name.empty() || texture.name.size() > sizeof(LumpName)) {
            return fail(fmt::format("a WAD cannot hold \"{}\": a name has 1 to 16 bytes", texture.name));
        }
        if (texture.pixels.empty() || texture.pixels.size() != mipStarts(texture.width, texture.height).back()) {
            return fail(fmt::format("a WAD cannot hold \"{}\": it needs four mip levels", texture.name));
        }
        const std::size_t start = bytes.size();
        const Palette* colours = texture.palette ? texture.palette.get() : &palette;
        appendTexture(bytes, texture, halfLife ? colours : nullptr);
        addEntry(texture.name, halfLife ? LumpType::HalfLifeTexture : LumpType::QuakeTexture, start);
    }
    if (!halfLife) {
        append(bytes, palette);
        addEntry("palette", LumpType::Colours, bytes.size() - sizeof palette);
    }
    std::string header;
    append(header, FileHeader{{'W', 'A', 'D', halfLife ? '3' : '2'},
                              static_cast<std::uint32_t>(directory.size() / sizeof(DirectoryEntry)),
                              static_cast<std::uint32_t>(bytes.size())});
    return bytes.replace(0, header.size(), header) + directory;
}

} // namespace trichord
