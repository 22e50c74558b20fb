#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>

// What `std::filesystem` and streams cannot do with a file.
namespace trichord {

template <typename T>
using SystemResult = tl::expected<T, std::error_code>;

/// An open file or folder, which child processes do not inherit.
class SystemFile {
public:
    [[nodiscard]] static SystemResult<SystemFile> openToRead(const std::filesystem::path& path);
    [[nodiscard]] static SystemResult<SystemFile> openFolder(const std::filesystem::path& path);
    /// Fails if the name is taken.
    [[nodiscard]] static SystemResult<SystemFile> create(const std::filesystem::path& path);

    SystemFile(SystemFile&& other) noexcept;
    SystemFile& operator=(SystemFile&& other) noexcept;
    ~SystemFile();

    [[nodiscard]] std::uint64_t size() const;
    /// How many bytes came, which is 0 only at the end.
    [[nodiscard]] SystemResult<std::size_t> readSome(std::span<char> target);
    /// All of them or false. Several threads may call it at once.
    [[nodiscard]] bool readAt(std::uint64_t offset, void* target, std::size_t size) const;
    [[nodiscard]] std::error_code writeAndClose(std::string_view bytes, bool waitsForDisk);

    void waitForDisk() const;
    /// Until this object goes, or its process. Does nothing where the file system has no locks.
    void lock() const;

private:
    explicit SystemFile(int descriptor) : m_descriptor(descriptor) {}
    static SystemResult<SystemFile> open(const std::filesystem::path& path, int flags);

    int m_descriptor;
};

/// Empty if this user may write the file.
[[nodiscard]] std::error_code writeRefusal(const std::filesystem::path& path);
[[nodiscard]] bool belongsToThisUser(const std::filesystem::path& path);
/// Never a folder, and a failure is ignored.
void removePlainFile(const std::filesystem::path& path);

} // namespace trichord
