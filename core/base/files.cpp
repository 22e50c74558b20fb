#include "core/base/files.h"

#include "core/base/file_limits.h"
#include "core/platform/process.h"
#include "core/platform/system_file.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <system_error>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryPrefix = ".trichord-";
constexpr std::string_view kTemporarySuffix = ".tmp";

tl::unexpected<Diagnostic> systemFailure(std::string_view action, const fs::path& path, const std::error_code& cause) {
    return fail("cannot " + std::string(action) + " the file: " + cause.message(), {path.string()});
}

fs::path temporaryName() {
    static std::atomic<unsigned> serial = 0;
    return std::string(kTemporaryPrefix) + std::to_string(ownProcessNumber()) + "-" + std::to_string(serial++) +
           std::string(kTemporarySuffix);
}

/// A killed process leaves one. A young one may be another process's save in progress.
void removeOldTemporaries(const fs::path& folder) {
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end; !error && at != end;
         at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (std::error_code gone; name.starts_with(kTemporaryPrefix) && name.ends_with(kTemporarySuffix) &&
                                  at->last_write_time(gone) < longAgo && !gone) {
            removePlainFile(at->path());
        }
    }
}

Result<> replaceFile(const fs::path& path, std::string_view bytes, bool waitForDisk) {
    std::error_code ignored;
    const fs::path resolved = fs::canonical(path, ignored);
    const fs::path& target = resolved.empty() ? path : resolved;

    const fs::file_status existing = fs::status(target, ignored);
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing)) {
            return fail("cannot write the file: the name belongs to a folder or a device", {path.string()});
        }
        if (const std::error_code refusal = writeRefusal(target)) {
            return systemFailure("write", path, refusal);
        }
    }
    if (waitForDisk) {
        removeOldTemporaries(target.parent_path());
    }

    fs::path temporary;
    SystemResult<SystemFile> file = tl::unexpected(std::make_error_code(std::errc::file_exists));
    // Process numbers come round again, in a container every time.
    while (!file && file.error() == std::errc::file_exists) {
        temporary = target.parent_path() / temporaryName();
        file = SystemFile::create(temporary);
    }
    if (!file) {
        return systemFailure("write", path, file.error());
    }
    if (fs::exists(existing)) {
        fs::permissions(temporary, existing.permissions(), ignored);
    }
    std::error_code error = file->writeAndClose(bytes, waitForDisk);
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        removePlainFile(temporary);
        return systemFailure("write", path, error);
    }
    return {};
}

} // namespace

Result<> SizeLimit::check(std::size_t bytes, const std::string& file) const {
    if (bytes > megabytes * kBytesInMegabyte) {
        return fail("the file is too large: " + std::string(kind) + " may have at most " + std::to_string(megabytes) +
                        " MB",
                    {file});
    }
    return {};
}

Result<std::string> readFile(const fs::path& path) {
    return readFileWithin(path, {"any file", 2048});
}

Result<std::string> readFileWithin(const fs::path& path, const SizeLimit& limit) {
    SystemResult<SystemFile> file = SystemFile::openToRead(path);
    if (!file) {
        return systemFailure("read", path, file.error());
    }
    const std::size_t expected = file->size();
    if (const Result<> fits = limit.check(expected, path.string()); !fits) {
        return fail(fits.error());
    }
    const std::size_t most = limit.megabytes * kBytesInMegabyte;
    // One spare byte lets the read that finds the end happen without growing the buffer.
    std::string bytes(expected + 1, '\0');
    std::size_t filled = 0;
    while (filled <= most) {
        if (filled == bytes.size()) {
            bytes.resize(std::min(2 * filled, most + 1));
        }
        const SystemResult<std::size_t> got = file->readSome(std::span(bytes).subspan(filled));
        if (!got) {
            return systemFailure("read", path, got.error());
        }
        if (*got == 0) {
            break;
        }
        filled += *got;
    }
    bytes.resize(filled);
    return limit.check(filled, path.string()).map([&] { return std::move(bytes); });
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    return replaceFile(path, bytes, true);
}

Result<> writeDerivedFile(const fs::path& path, std::string_view bytes) {
    return replaceFile(path, bytes, false);
}

} // namespace trichord
