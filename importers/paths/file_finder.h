#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace trichord {

/// Finds files by paths that were written on another system: with backslashes, in another letter case, or absolute
/// on a disk that is not here. It remembers folder listings, so use one for one job.
class FileFinder {
public:
    /// Tries the whole path from each folder in turn, then ever shorter endings of it, down to the file's name.
    [[nodiscard]] std::optional<std::filesystem::path> search(std::string_view written,
                                                              std::span<const std::filesystem::path> folders);
    /// A file or a folder. Only an absolute path is shortened, so a missing file is never taken for another.
    [[nodiscard]] std::optional<std::filesystem::path> resolve(std::string_view written,
                                                               const std::filesystem::path& folder);
    /// Sorted; empty if the folder cannot be read.
    [[nodiscard]] const std::vector<std::string>& namesIn(const std::filesystem::path& folder);

private:
    std::optional<std::filesystem::path> descend(std::filesystem::path at, std::span<const std::string_view> steps);

    std::map<std::string, std::vector<std::string>> m_listings;
};

/// The absolute folder that holds the file, then each folder above it, `most` in all.
[[nodiscard]] std::vector<std::filesystem::path> foldersAbove(const std::filesystem::path& file, std::size_t most);

[[nodiscard]] bool isFile(const std::filesystem::path& path);
[[nodiscard]] bool isFolder(const std::filesystem::path& path);
/// Ignores case. `extension` has its dot.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::string_view extension);

} // namespace trichord
