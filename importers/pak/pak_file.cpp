#include "importers/pak/pak_file.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

namespace trichord {
namespace {

constexpr std::size_t kMostPakEntries = 250'000;
constexpr SizeLimit kPakEntrySize{"an archive's entry", 1024};

struct PakHeader {
    std::array<char, 4> magic;
    std::uint32_t directoryOffset;
    std::uint32_t directorySize;
};

struct PakRecord {
    std::array<char, 56> name;
    std::uint32_t offset;
    std::uint32_t size;
};

} // namespace

Result<std::string> readPakEntry(const std::filesystem::path& file, const PakEntry& entry) {
    std::error_code error;
    const std::uintmax_t fileSize = std::filesystem::file_size(file, error);
    if (error) {
        return fail("cannot read the file: " + error.message(), {file.string()});
    }
    if (const Result<> fits = kPakEntrySize.check(entry.size, (file / entry.name).string()); !fits) {
        return fail(fits.error());
    }
    std::string bytes(std::uint64_t{entry.offset} + entry.size <= fileSize ? entry.size : 0, '\0');
    if (bytes.size() != entry.size ||
        !std::ifstream(file, std::ios::binary).seekg(entry.offset).read(bytes.data(), entry.size)) {
        return fail(fmt::format("cannot read {}: the archive is damaged or cut short", entry.name), {file.string()});
    }
    return bytes;
}

Result<std::vector<PakEntry>> readPakDirectory(const std::filesystem::path& file) {
    const Result<std::string> start = readPakEntry(file, {"its header", 0, sizeof(PakHeader)});
    if (!start || !start->starts_with("PACK")) {
        return start ? fail("not a Quake archive: it does not begin with PACK", {file.string()}) : fail(start.error());
    }
    PakHeader header{};
    std::memcpy(&header, start->data(), sizeof header);
    if (const std::size_t count = header.directorySize / sizeof(PakRecord); count > kMostPakEntries) {
        return fail(
            fmt::format("an archive may have at most {} entries, and this one claims {}", kMostPakEntries, count),
            {file.string()});
    }
    const Result<std::string> directory =
        readPakEntry(file, {"its directory", header.directoryOffset, header.directorySize});
    if (!directory) {
        return fail(directory.error());
    }
    std::vector<PakEntry> entries;
    for (std::size_t at = 0; at + sizeof(PakRecord) <= directory->size(); at += sizeof(PakRecord)) {
        PakRecord record{};
        std::memcpy(&record, directory->data() + at, sizeof record);
        std::string name = lowercase({record.name.begin(), std::ranges::find(record.name, '\0')});
        std::ranges::replace(name, '\\', '/');
        entries.push_back({std::move(name), record.offset, record.size});
    }
    return entries;
}

} // namespace trichord
