#include "importers/models/model_folder.h"

#include "core/base/files.h"
#include "importers/paths/file_finder.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kMostEntriesSearched = 20000;

/// Empty if the file is not at or below the folder.
fs::path pathWithin(const fs::path& file, const fs::path& folder) {
    const fs::path relative = file.lexically_relative(fs::absolute(folder).lexically_normal());
    return relative.empty() || *relative.begin() == ".." ? fs::path() : relative;
}

Result<> copyModelFiles(const std::vector<fs::path>& files, const fs::path& target) {
    for (const fs::path& file : files) {
        // What lies elsewhere goes beside the model, where it is found by its name.
        const fs::path within = pathWithin(file, files.front().parent_path());
        const fs::path copy = target / (within.empty() ? file.filename() : within);
        std::error_code ignored;
        fs::create_directories(copy.parent_path(), ignored);
        if (Result<> written =
                readFile(file).and_then([&](const std::string& bytes) { return writeFileAtomically(copy, bytes); });
            !written) {
            return written;
        }
    }
    return {};
}

} // namespace

std::vector<std::string> listModels(const fs::path& folder) {
    std::vector<std::string> models;
    std::error_code error;
    int searched = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end && ++searched < kMostEntriesSearched; entry.increment(error)) {
        if (entry->path().filename().native().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (isModelFile(entry->path()) && isFile(entry->path())) {
            models.push_back(entry->path().lexically_relative(folder).generic_string());
        }
    }
    std::ranges::sort(models);
    return models;
}

Result<std::string> importModel(const fs::path& file, const fs::path& folder, Diagnostics& warnings,
                                const Progress& progress) {
    if (!isFolder(folder)) {
        return fail("open a project, or save the level, before importing a model");
    }
    const LoadedModel model = loadModel(fs::absolute(file).string(), folder, progress);
    if (!model.asset) {
        return fail(model.diagnostics.front());
    }
    warnings.insert(warnings.end(), model.diagnostics.begin(), model.diagnostics.end());
    if (const fs::path within = pathWithin(model.files.front(), folder); !within.empty()) {
        return within.generic_string();
    }
    fs::path home = "models" / file.stem();
    std::error_code ignored;
    for (int number = 2; fs::exists(folder / home, ignored); ++number) {
        home = "models/" + file.stem().string() + "_" + std::to_string(number);
    }
    if (const Result<> copied = copyModelFiles(model.files, folder / home); !copied) {
        fs::remove_all(folder / home, ignored);
        return fail(copied.error());
    }
    return (home / model.files.front().filename()).generic_string();
}

} // namespace trichord
