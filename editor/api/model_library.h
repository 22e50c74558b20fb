#pragma once

#include "editor/api/background_job.h"

#include <deque>
#include <filesystem>
#include <map>

namespace trichord {

struct LoadedModel;
struct ModelAsset;

/// The project's models, each loaded once, off the main thread, when it is first asked for.
class ModelLibrary {
public:
    ModelLibrary();

    /// Forgets every model.
    void setFolder(std::filesystem::path folder);
    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }

    /// `name` is as a row gives it. Null until it has been read; one that could not be read has no asset.
    [[nodiscard]] std::shared_ptr<const LoadedModel> find(const std::string& name);
    [[nodiscard]] std::shared_ptr<const ModelAsset> asset(const std::string& name);
    /// Reads again those whose files have changed on disk, and those that had faults.
    void refresh();
    [[nodiscard]] bool busy() const { return !m_waiting.empty(); }

    /// A model has been read, or all were forgotten.
    Signal<> changed;

private:
    using FileTimes = std::vector<std::filesystem::file_time_type>;
    struct Entry {
        std::shared_ptr<const LoadedModel> model;
        FileTimes times;
    };

    static FileTimes timesOf(const LoadedModel& model);
    void enqueue(const std::string& name);
    void loadNext();
    void finish(Entry entry);

    std::filesystem::path m_folder;
    std::map<std::string, Entry> m_entries;
    /// The first is being read.
    std::deque<std::string> m_waiting;
    BackgroundJob m_job;
    Registration m_failed;
};

} // namespace trichord
