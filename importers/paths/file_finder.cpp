#include "importers/paths/file_finder.h"

#include "core/base/text.h"

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> stepsOf(std::string_view path) {
    std::vector<std::string_view> steps;
    for (std::size_t at = path.find_first_not_of("/\\"); at != std::string_view::npos;) {
        const std::size_t end = path.find_first_of("/\\", at);
        steps.push_back(path.substr(at, end - at));
        at = path.find_first_not_of("/\\", end);
    }
    return steps;
}

bool isAbsoluteAnywhere(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

} // namespace

std::optional<fs::path> FileFinder::search(std::string_view written, std::span<const fs::path> folders) {
    if (!folders.empty() && isFile(folders.front() / written)) {
        return folders.front() / written;
    }
    const std::vector<std::string_view> steps = stepsOf(written);
    if (written.starts_with('/')) {
        if (auto found = descend("/", steps); found && isFile(*found)) {
            return found;
        }
    }
    for (std::span<const std::string_view> ending = steps; !ending.empty(); ending = ending.subspan(1)) {
        for (const fs::path& folder : folders) {
            if (auto found = descend(folder, ending); found && isFile(*found)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::resolve(std::string_view written, const fs::path& folder) {
    if (isFile(folder / written) || isFolder(folder / written)) {
        return folder / written;
    }
    const std::vector<std::string_view> steps = stepsOf(written);
    if (!isAbsoluteAnywhere(written)) {
        return descend(folder, steps);
    }
    std::optional<fs::path> found = written.starts_with('/') ? descend("/", steps) : std::nullopt;
    for (std::size_t first = 0; first < steps.size() && !found; ++first) {
        found = descend(folder, std::span(steps).subspan(first));
    }
    return found;
}

const std::vector<std::string>& FileFinder::namesIn(const fs::path& folder) {
    const auto [listing, fresh] = m_listings.try_emplace(folder.native());
    if (fresh) {
        std::error_code error;
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
             entry.increment(error)) {
            listing->second.push_back(entry->path().filename().string());
        }
        std::ranges::sort(listing->second);
    }
    return listing->second;
}

std::optional<fs::path> FileFinder::descend(fs::path at, std::span<const std::string_view> steps) {
    for (const std::string_view step : steps) {
        if (step == "." || step == "..") {
            at /= step;
            continue;
        }
        const std::vector<std::string>& names = namesIn(at);
        auto found = std::ranges::find(names, step);
        if (found == names.end()) {
            found =
                std::ranges::find_if(names, [&](const std::string& name) { return equalsIgnoringCase(name, step); });
        }
        if (found == names.end()) {
            return std::nullopt;
        }
        at /= *found;
    }
    return at;
}

std::vector<fs::path> foldersAbove(const fs::path& file, std::size_t most) {
    std::error_code ignored;
    std::vector<fs::path> folders;
    for (fs::path at = fs::absolute(file, ignored).lexically_normal();
         at.has_relative_path() && folders.size() < most;) {
        at = at.parent_path();
        folders.push_back(at);
    }
    return folders;
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool hasExtension(const fs::path& path, std::string_view extension) {
    return equalsIgnoringCase(path.extension().native(), extension);
}

} // namespace trichord
