#include "editor/api/model_library.h"

#include "core/sim/built_in_models.h"
#include "importers/models/model_file.h"

namespace trichord {

ModelLibrary::ModelLibrary()
    : m_failed(m_job.failed.connect([this](const std::string& reason) {
          const Diagnostic error{Severity::Error, "cannot read the model: " + reason, {m_waiting.front()}};
          finish({std::make_shared<LoadedModel>(LoadedModel{.diagnostics = {error}})});
      })) {}

void ModelLibrary::setFolder(std::filesystem::path folder) {
    m_job.cancel();
    m_waiting.clear();
    m_entries.clear();
    m_folder = std::move(folder);
    changed();
}

std::shared_ptr<const LoadedModel> ModelLibrary::find(const std::string& name) {
    const auto [found, isNew] = m_entries.try_emplace(name);
    if (isNew && isBuiltInName(name)) {
        found->second.model = std::make_shared<LoadedModel>(loadModel(name, m_folder));
    } else if (isNew) {
        enqueue(name);
    }
    return found->second.model;
}

std::shared_ptr<const ModelAsset> ModelLibrary::asset(const std::string& name) {
    const std::shared_ptr<const LoadedModel> model = find(name);
    return model ? model->asset : nullptr;
}

void ModelLibrary::refresh() {
    for (const auto& [name, entry] : m_entries) {
        if (entry.model && (!entry.model->diagnostics.empty() || timesOf(*entry.model) != entry.times) &&
            std::ranges::find(m_waiting, name) == m_waiting.end()) {
            enqueue(name);
        }
    }
}

ModelLibrary::FileTimes ModelLibrary::timesOf(const LoadedModel& model) {
    FileTimes times;
    for (const std::filesystem::path& file : model.files) {
        std::error_code absent;
        times.push_back(std::filesystem::last_write_time(file, absent));
    }
    return times;
}

void ModelLibrary::enqueue(const std::string& name) {
    m_waiting.push_back(name);
    if (m_waiting.size() == 1) {
        loadNext();
    }
}

void ModelLibrary::loadNext() {
    m_job.start([this, name = m_waiting.front(), folder = m_folder](const Progress& progress) -> std::function<void()> {
        const auto model = std::make_shared<LoadedModel>(loadModel(name, folder, progress));
        return [this, entry = Entry{model, timesOf(*model)}] { finish(entry); };
    });
}

void ModelLibrary::finish(Entry entry) {
    m_entries[m_waiting.front()] = std::move(entry);
    m_waiting.pop_front();
    if (!m_waiting.empty()) {
        loadNext();
    }
    changed();
}

} // namespace trichord
