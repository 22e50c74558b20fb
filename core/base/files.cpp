#include "core/base/files.h"

#include "core/base/file_limits.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>

namespace trichord {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Diagnostic> systemFailure(std::string_view action, const fs::path& path, int code) {
    return fail("cannot " + std::string(action) + " the file: " + std::generic_category().message(code),
                {path.string()});
}

/// Returns 0 or the error code.
int writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

Result<> replaceFile(const fs::path& path, std::string_view bytes, bool waitForDisk) {
    std::error_code unresolved;
    const fs::path resolved = fs::canonical(path, unresolved);
    const fs::path& target = unresolved ? path : resolved;

    struct stat existing {};
    const bool exists = ::stat(target.c_str(), &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode)) {
        return fail("cannot write the file: the name belongs to a folder or a device", {path.string()});
    }
    if (exists && ::access(target.c_str(), W_OK) != 0) {
        return systemFailure("write", path, errno);
    }

    static std::atomic<unsigned> serial = 0;
    const fs::path temporary =
        target.parent_path() / (".trichord-" + std::to_string(::getpid()) + "-" + std::to_string(serial++) + ".tmp");
    const int descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return systemFailure("write", path, errno);
    }
    if (exists) {
        ::fchmod(descriptor, existing.st_mode & 07777);
    }
    int error = writeAll(descriptor, bytes);
    if (error == 0 && waitForDisk && ::fsync(descriptor) != 0) {
        error = errno;
    }
    if (::close(descriptor) != 0 && error == 0) {
        error = errno;
    }
    if (error == 0 && ::rename(temporary.c_str(), target.c_str()) != 0) {
        error = errno;
    }
    if (error != 0) {
        ::unlink(temporary.c_str());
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
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return systemFailure("read", path, errno);
    }
    struct stat status {};
    ::fstat(descriptor, &status);
    if (const Result<> fits = limit.check(static_cast<std::size_t>(status.st_size), path.string()); !fits) {
        ::close(descriptor);
        return fail(fits.error());
    }
    const std::size_t most = limit.megabytes * kBytesInMegabyte;
    // One spare byte lets the read that finds the end happen without growing the buffer.
    std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
    std::size_t filled = 0;
    int error = 0;
    while (error == 0 && filled <= most) {
        if (filled == bytes.size()) {
            bytes.resize(std::min(2 * filled, most + 1));
        }
        const ssize_t got = ::read(descriptor, bytes.data() + filled, bytes.size() - filled);
        if (got == 0) {
            break;
        }
        if (got > 0) {
            filled += static_cast<std::size_t>(got);
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    ::close(descriptor);
    if (error != 0) {
        return systemFailure("read", path, error);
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
