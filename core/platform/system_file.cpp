#include "core/platform/system_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <utility>

namespace trichord {
namespace {

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

} // namespace

SystemResult<SystemFile> SystemFile::open(const std::filesystem::path& path, int flags) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return tl::unexpected(lastSystemError());
    }
    return SystemFile(descriptor);
}

SystemResult<SystemFile> SystemFile::openToRead(const std::filesystem::path& path) {
    return open(path, O_RDONLY);
}

SystemResult<SystemFile> SystemFile::openFolder(const std::filesystem::path& path) {
    return open(path, O_RDONLY | O_DIRECTORY);
}

SystemResult<SystemFile> SystemFile::create(const std::filesystem::path& path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL);
}

SystemFile::SystemFile(SystemFile&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}

SystemFile& SystemFile::operator=(SystemFile&& other) noexcept {
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

SystemFile::~SystemFile() {
    if (m_descriptor >= 0) {
        ::close(m_descriptor);
    }
}

std::uint64_t SystemFile::size() const {
    struct stat status {};
    ::fstat(m_descriptor, &status);
    return static_cast<std::uint64_t>(status.st_size);
}

SystemResult<std::size_t> SystemFile::readSome(std::span<char> target) {
    while (true) {
        if (const ssize_t got = ::read(m_descriptor, target.data(), target.size()); got >= 0) {
            return static_cast<std::size_t>(got);
        }
        if (errno != EINTR) {
            return tl::unexpected(lastSystemError());
        }
    }
}

bool SystemFile::readAt(std::uint64_t offset, void* target, std::size_t size) const {
    return ::pread(m_descriptor, target, size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size);
}

std::error_code SystemFile::writeAndClose(std::string_view bytes, bool waitsForDisk) {
    // Past a limit on file size, the write then fails as on a full disk, and the process lives to say so.
    std::signal(SIGXFSZ, SIG_IGN);
    std::error_code error;
    while (!bytes.empty() && !error) {
        if (const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size()); written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            error = lastSystemError();
        }
    }
    if (!error && waitsForDisk && ::fsync(m_descriptor) != 0) {
        error = lastSystemError();
    }
    if (::close(std::exchange(m_descriptor, -1)) != 0 && !error) {
        error = lastSystemError();
    }
    return error;
}

void SystemFile::waitForDisk() const {
    ::fsync(m_descriptor);
}

void SystemFile::lock() const {
    while (::flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

std::error_code writeRefusal(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK) == 0 ? std::error_code() : lastSystemError();
}

bool belongsToThisUser(const std::filesystem::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid();
}

void removePlainFile(const std::filesystem::path& path) {
    ::unlink(path.c_str());
}

} // namespace trichord
