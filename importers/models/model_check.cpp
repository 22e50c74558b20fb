#include "importers/models/model_check.h"

#include "core/model/project_settings.h"

#include <map>
#include <set>

namespace trichord {
namespace {

std::string partNamesOf(const ModelAsset& asset) {
    constexpr std::size_t kMostListed = 12;
    std::set<std::string> seen{""};
    std::string names;
    for (const ModelPart& part : asset.parts) {
        if (seen.size() <= kMostListed && seen.insert(part.name).second) {
            names += (names.empty() ? "" : ", ") + part.name;
        }
    }
    return names;
}

} // namespace

std::filesystem::path modelFolderOf(const Project& project) {
    const std::string& folder = project.settings->folder;
    return folder.empty() ? std::filesystem::path(project.level.file).parent_path() : std::filesystem::path(folder);
}

Diagnostics modelWarnings(const ModelReference& reference, const LoadedModel& model) {
    const std::string owner = reference.table.empty() ? "prop" : reference.table + "." + reference.row + ".model";
    Diagnostics warnings;
    const auto warn = [&](const std::string& message, const Place& place) {
        warnings.push_back({Severity::Warning, owner + ": " + message, reference.entity ? reference.place : place,
                            reference.entity.value});
    };
    for (const Diagnostic& each : model.diagnostics) {
        const std::string file = each.place.file.empty() ? "" : reference.use.file + ": ";
        warn(file + each.message + (model.asset ? "" : "; a built-in shape is drawn instead"), each.place);
    }
    for (const PartColor& paint : reference.use.parts) {
        if (model.asset && std::ranges::none_of(model.asset->parts,
                                                [&](const ModelPart& part) { return namesPart(paint.part, part); })) {
            warn(reference.use.file + " has no part \"" + paint.part + "\"; it has " + partNamesOf(*model.asset), {});
        }
    }
    return warnings;
}

Diagnostics checkModels(const Project& project, const Progress& progress, std::string_view table) {
    std::map<std::string, std::vector<ModelReference>> byFile;
    for (ModelReference& reference : modelReferences(project)) {
        if (table.empty() || reference.table == table) {
            byFile[reference.use.file].push_back(std::move(reference));
        }
    }
    Diagnostics warnings;
    for (const auto& [file, references] : byFile) {
        const LoadedModel model = loadModel(file, modelFolderOf(project), progress);
        for (const ModelReference& reference : references) {
            std::ranges::move(modelWarnings(reference, model), std::back_inserter(warnings));
        }
    }
    return warnings;
}

} // namespace trichord
