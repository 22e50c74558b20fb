#include "importers/models/model_file.h"

#include "core/base/text.h"
#include "core/sim/built_in_models.h"
#include "importers/models/game_model.h"
#include "importers/models/model_textures.h"
#include "importers/models/reader_process.h"
#include "importers/paths/file_finder.h"

#include <cmath>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// What would make a model that was read unsafe or pointless to draw, or nothing.
std::string geometryFault(const ModelAsset& asset) {
    for (const ModelPart& part : asset.parts) {
        const auto isWild = [](const ModelVertex& vertex) { return !std::isfinite(glm::length(vertex.position)); };
        if (std::ranges::any_of(part.vertices, isWild) ||
            std::ranges::any_of(part.indices, [&](std::uint32_t index) { return index >= part.vertices.size(); })) {
            return "the model is damaged: its part \"" + part.name + "\" has impossible vertices";
        }
    }
    return asset.parts.empty() ? "the model has no triangles" : "";
}

LoadedModel unreadableModel(std::string message, const fs::path& file) {
    return {.diagnostics = {{Severity::Error, std::move(message), {file.string()}}}, .files = {file}};
}

} // namespace

bool isModelFile(const fs::path& file) {
    return std::ranges::any_of(kModelExtensions, [&](std::string_view each) { return hasExtension(file, each); });
}

LoadedModel loadModel(std::string_view written, const fs::path& folder, const Progress& progress) {
    if (isGameModelName(written)) {
        return loadGameModel(written, progress);
    }
    written = trimmed(written);
    if (isBuiltInName(written)) {
        const auto found = findBuiltInModel(written);
        return found ? LoadedModel{*found} : LoadedModel{.diagnostics = {found.error()}};
    }
    const std::optional<fs::path> found = FileFinder().resolve(written, folder);
    if (!found || !isFile(*found)) {
        return unreadableModel("there is no such model file", folder / written);
    }
    const fs::path file = fs::absolute(*found).lexically_normal();
    if (!isModelFile(file)) {
        return unreadableModel("a model must be a 3DS, OBJ, glTF, GLB, FBX, MDL, MD2 or MD3 file", file);
    }
    RawModel raw = runModelReader(file, progress);
    if (std::string fault = raw.error.empty() ? geometryFault(raw.asset) : raw.error; !fault.empty()) {
        return unreadableModel(std::move(fault), file);
    }
    LoadedModel model{.files = {file}};
    model.files.insert(model.files.end(), raw.companions.begin(), raw.companions.end());
    const auto isMaterials = [](const fs::path& each) { return hasExtension(each, ".mtl"); };
    if (const auto lost = std::ranges::find_if(raw.missing, isMaterials);
        lost != raw.missing.end() && std::ranges::none_of(model.files, isMaterials)) {
        model.diagnostics.push_back(
            {Severity::Warning,
             "cannot find its materials, " + fs::path(*lost).filename().string() + "; put that file beside the model",
             {file.string()}});
    }
    attachTextures(raw, model);
    raw.asset.measure();
    model.asset = std::make_shared<ModelAsset>(std::move(raw.asset));
    std::sort(model.files.begin() + 1, model.files.end());
    model.files.erase(std::unique(model.files.begin(), model.files.end()), model.files.end());
    return model;
}

} // namespace trichord
