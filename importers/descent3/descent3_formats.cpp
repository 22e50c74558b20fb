#include "importers/descent3/descent3_formats.h"

#include "core/base/files.h"
#include "importers/descent3/gam_rows.h"
#include "importers/descent3/hog_archive.h"
#include "importers/paths/file_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace trichord {
namespace descent3 {
namespace {

namespace fs = std::filesystem;

Result<std::vector<Page>> pagesOf(const std::vector<TableFile>& files, Diagnostics& diagnostics) {
    std::vector<Page> all;
    for (const TableFile& file : files) {
        Result<std::vector<Page>> pages = parsePages(file.bytes, file.name, diagnostics);
        if (!pages) {
            return pages;
        }
        if (all.size() + pages->size() > kMostPages) {
            return fail(fmt::format("with the table files before it, it passes the limit of {} pages", kMostPages),
                        {file.name});
        }
        std::ranges::move(*pages, std::back_inserter(all));
    }
    return all;
}

Result<std::vector<Page>> pagesInBytes(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    if (!isHog(bytes)) {
        return parsePages(bytes, file, diagnostics);
    }
    return tableFilesInHog(bytes, file, diagnostics).and_then([&](const std::vector<TableFile>& files) {
        return pagesOf(files, diagnostics);
    });
}

/// The game's archives are hundreds of megabytes, so only their table files are read.
Result<std::vector<Page>> pagesInFile(const fs::path& path, Diagnostics& diagnostics) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return fail("cannot read the file: " + error.message(), {path.string()});
    }
    if (hasExtension(path, ".gam")) {
        if (size > kLargestTableFile) {
            return fail(fmt::format("a table file may have at most {} MB", kLargestTableFile >> 20U), {path.string()});
        }
        return readFile(path).and_then(
            [&](const std::string& bytes) { return pagesInBytes(bytes, path.string(), diagnostics); });
    }
    std::ifstream stream(path, std::ios::binary);
    const auto read = [&](std::uint64_t offset, std::size_t count) -> Result<std::string> {
        std::string bytes(count, '\0');
        if (!stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
            return fail("cannot read the file", {path.string()});
        }
        return bytes;
    };
    return tableFilesInHog(size, read, path.string(), diagnostics).and_then([&](const std::vector<TableFile>& files) {
        return pagesOf(files, diagnostics);
    });
}

Result<std::vector<Table>> importFile(const fs::path& path, const Tables& current, const ExchangeOptions& /*options*/,
                                      Diagnostics& diagnostics) {
    return pagesInFile(path, diagnostics).and_then([&](const std::vector<Page>& pages) {
        return rowsOfPages(pages, current, path.string(), diagnostics);
    });
}

Result<std::string> exportAddOn(const RowExport& source, const fs::path& path, Diagnostics& diagnostics) {
    if (!source.existing) {
        return fail("a page holds much that a row does not, so an add-on table starts from the game's own: give its "
                    "Table.gam or .hog as the base",
                    {path.string()});
    }
    std::error_code absent;
    const bool hasBase = source.existingPath != path && !fs::equivalent(source.existingPath, path, absent);
    if (!hasBase && isHog(*source.existing)) {
        return fail("this is an archive, and only table files are written", {path.string()});
    }
    Diagnostics faults;
    Result<std::vector<Page>> given = pagesInBytes(*source.existing, source.existingPath.string(), faults);
    Result<std::vector<Page>> output = hasBase && isFile(path) ? pagesInFile(path, faults) : std::vector<Page>();
    if (!given || !output) {
        return fail(given ? output.error() : given.error());
    }
    std::ranges::copy_if(faults, std::back_inserter(diagnostics),
                         [](const Diagnostic& each) { return each.severity != Severity::Info; });
    if (!hasBase) {
        std::swap(given, output);
    }
    return formatAddOn(source, std::move(*given), std::move(*output), path.string(), diagnostics);
}

} // namespace

Result<std::vector<Table>> importGameTables(std::string_view bytes, const Tables& current, const std::string& file,
                                            Diagnostics& diagnostics) {
    return pagesInBytes(bytes, file, diagnostics).and_then([&](const std::vector<Page>& pages) {
        return rowsOfPages(pages, current, file, diagnostics);
    });
}

} // namespace descent3

ExchangeFormat descent3TableFormat() {
    return {.name = "Descent 3 table",
            .extensions = {".gam"},
            .tables = {"ships", "projectiles", "robots"},
            .importTables = descent3::importFile,
            .exportRows = descent3::exportAddOn};
}

ExchangeFormat descent3ArchiveFormat() {
    return {.name = "Descent 3 archive", .extensions = {".hog", ".mn3"}, .importTables = descent3::importFile};
}

} // namespace trichord
