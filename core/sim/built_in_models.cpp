#include "core/sim/built_in_models.h"

#include "core/base/text.h"
#include "core/sim/shapes/shape_sets.h"

namespace trichord {
namespace {

/// A part for each paint, with flat faces.
ModelAsset assetOfMesh(const Mesh& mesh) {
    ModelAsset asset{.parts = {{.name = "body", .takesRowColor = true},
                               {.name = "trim", .color = Vec3(0.55), .takesRowColor = true},
                               {.name = "metal", .color = {0.62, 0.64, 0.68}},
                               {.name = "glass", .color = {0.2, 0.75, 0.95}},
                               {.name = "glow", .color = {1, 0.92, 0.55}, .glows = true}},
                     .builtIn = true};
    for (const MeshTriangle& triangle : mesh) {
        ModelPart& part = asset.parts[static_cast<std::size_t>(triangle.paint)];
        const auto corner = [&](std::size_t at) { return triangle.corners[at] * Vec3(1, -1, 1); };
        const Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t at = 0; at < 3 && glm::length(area) > 0; ++at) {
            part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
            part.vertices.push_back({corner(at), glm::normalize(area)});
        }
    }
    std::erase_if(asset.parts, [](const ModelPart& part) { return part.indices.empty(); });
    asset.measure();
    return asset;
}

std::vector<BuiltInModel> makeBuiltInModels() {
    std::vector<BuiltInModel> models;
    for (const std::vector<NamedShape>& shapes : {bodyShapes(), gearShapes(), aircraftShapes()}) {
        for (const NamedShape& shape : shapes) {
            models.push_back({std::string(kBuiltInPrefix).append(shape.name), std::string(shape.kind),
                              std::make_shared<ModelAsset>(assetOfMesh(shape.mesh))});
        }
    }
    return models;
}

} // namespace

std::span<const BuiltInModel> builtInModels() {
    static const std::vector<BuiltInModel> kModels = makeBuiltInModels();
    return kModels;
}

bool isBuiltInName(std::string_view name) {
    return equalsIgnoringCase(trimmed(name).substr(0, kBuiltInPrefix.size()), kBuiltInPrefix);
}

Result<std::shared_ptr<const ModelAsset>> findBuiltInModel(std::string_view name) {
    for (const BuiltInModel& model : builtInModels()) {
        if (equalsIgnoringCase(model.name, trimmed(name))) {
            return model.asset;
        }
    }
    std::string names;
    for (const BuiltInModel& model : builtInModels()) {
        names += (names.empty() ? "" : ", ") + model.name.substr(kBuiltInPrefix.size());
    }
    return fail("there is no model \"" + std::string(name) + "\"; after builtin: may come " + names);
}

} // namespace trichord
