#include "importers/descent3/hog_archive.h"

#include "core/base/text.h"
#include "importers/descent3/gam_pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace trichord::descent3 {
namespace {

struct HogHeader {
    std::array<char, 4> magic;
    std::uint32_t count;
    std::uint32_t firstOffset;
    std::array<char, 56> padding;
};

struct HogRecord {
    std::array<char, 36> name;
    std::uint32_t flags;
    std::uint32_t size;
    std::uint32_t timestamp;
};

static_assert(sizeof(HogHeader) == 68 && sizeof(HogRecord) == 48);

std::string printableName(const HogRecord& record) {
    std::string name(record.name.begin(), std::ranges::find(record.name, '\0'));
    std::ranges::replace_if(
        name, [](char each) { return each < ' ' || each > '~'; }, '?');
    return name;
}

int loadOrderOf(const TableFile& table) {
    const std::string name = lowercase(table.name);
    return name.ends_with(":table.gam") ? 0 : name.ends_with(":extra.gam") ? 1 : 2;
}

} // namespace

bool isHog(std::string_view start) {
    return start.starts_with("HOG2");
}

Result<std::vector<TableFile>> tableFilesInHog(std::uint64_t size, ByteRangeReader read, const std::string& file,
                                               Diagnostics& diagnostics) {
    const Result<std::string> start = read(0, std::min<std::uint64_t>(size, sizeof(HogHeader)));
    if (!start) {
        return fail(start.error());
    }
    if (!isHog(*start) || start->size() < sizeof(HogHeader)) {
        return fail(isHog(*start) ? "the archive is cut short within its header"
                                  : "this is no Descent 3 archive: it does not begin with HOG2",
                    {file});
    }
    HogHeader header{};
    std::memcpy(&header, start->data(), sizeof header);
    const std::uint64_t directorySize = std::uint64_t{header.count} * sizeof(HogRecord);
    if (header.count > kMostHogEntries) {
        return fail(fmt::format("it claims {} entries, and the limit is {}", header.count, kMostHogEntries), {file});
    }
    if (sizeof header + directorySize > std::min<std::uint64_t>(size, header.firstOffset)) {
        return fail(fmt::format("there is no room for its {} entries: it is damaged or cut short", header.count),
                    {file});
    }
    const Result<std::string> directory = read(sizeof header, directorySize);
    if (!directory) {
        return fail(directory.error());
    }
    std::vector<TableFile> tables;
    std::uint64_t offset = header.firstOffset;
    std::uint64_t total = 0;
    for (std::size_t at = 0; at < directorySize; at += sizeof(HogRecord)) {
        HogRecord record{};
        std::memcpy(&record, directory->data() + at, sizeof record);
        const std::string name = printableName(record);
        if (lowercase(name).ends_with(".gam")) {
            if (offset + record.size > size) {
                return fail(fmt::format("{} runs past the end: the archive is damaged or cut short", name), {file});
            }
            if (total += record.size; total > kLargestTableFile) {
                return fail(fmt::format("its table files pass the limit of {} MB", kLargestTableFile >> 20U), {file});
            }
            Result<std::string> bytes = read(offset, record.size);
            if (!bytes) {
                return fail(bytes.error());
            }
            tables.push_back({fmt::format("{}:{}", file, name), std::move(*bytes)});
        }
        offset += record.size;
    }
    if (tables.empty()) {
        return fail(fmt::format("none of its {} entries is a .gam file", header.count), {file});
    }
    if (const std::size_t others = header.count - tables.size(); others > 0) {
        diagnostics.push_back(
            {Severity::Info, fmt::format("not read: entries that are no .gam files ({})", others), {file}});
    }
    std::ranges::stable_sort(tables, {}, loadOrderOf);
    return tables;
}

Result<std::vector<TableFile>> tableFilesInHog(std::string_view bytes, const std::string& file,
                                               Diagnostics& diagnostics) {
    const auto read = [&](std::uint64_t offset, std::size_t size) -> Result<std::string> {
        return std::string(bytes.substr(offset, size));
    };
    return tableFilesInHog(bytes.size(), read, file, diagnostics);
}

} // namespace trichord::descent3
