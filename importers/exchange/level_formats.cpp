#include "importers/exchange/level_formats.h"

#include "importers/mesh/mesh_import.h"
#include "importers/mesh/mesh_writers.h"
#include "importers/paths/file_finder.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/t3d/t3d_writer.h"

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

Result<Level> importT3d(const fs::path& path, const ExchangeOptions& options, Diagnostics& diagnostics,
                        const Progress& /*progress*/) {
    return positiveOption(options, "scale", 1).and_then([&](double scale) {
        return readT3d(path, diagnostics, options.contains("scale") ? std::optional(scale) : std::nullopt);
    });
}

Result<PendingFiles> exportT3d(const LevelExport& source, const fs::path& path, Diagnostics& diagnostics) {
    const auto given = source.options.find("dialect");
    const T3dDialect dialect =
        given != source.options.end() && given->second == "unreal5" ? T3dDialect::Unreal5 : T3dDialect::Classic;
    return positiveOption(source.options, "scale", usualScaleOf(dialect))
        .and_then([&](double scale) {
            return formatT3d(source.project.level, source.textures, {dialect, scale}, diagnostics);
        })
        .map([&](std::string text) {
            return PendingFiles{{path, std::move(text)}};
        });
}

Result<Level> importMesh(const fs::path& path, const ExchangeOptions& options, Diagnostics& diagnostics,
                         const Progress& progress) {
    return positiveOption(options, "scale", 1 / kUnitsPerMetre).and_then([&](double scale) {
        return positiveOption(options, "texels", kAssumedTextureSide).and_then([&](double texels) {
            const MeshImportOptions chosen{options.contains("scale") ? std::optional(scale) : std::nullopt, texels};
            return readMeshAsLevel(path, chosen, diagnostics, progress);
        });
    });
}

PendingFiles filesOf(const ExportedMesh& mesh, const fs::path& path, Diagnostics& diagnostics) {
    const std::string folder = companionStemOf(path) + "_textures";
    const bool obj = hasExtension(path, ".obj");
    PendingFiles files =
        obj ? objFilesOf(mesh, folder, path) : gltfFilesOf(mesh, {mesh.objects, mesh.markers, folder}, path);
    if (!hasExtension(path, ".glb")) {
        std::ranges::move(textureFilesOf(mesh, path.parent_path() / folder), std::back_inserter(files));
    }
    Tally entities;
    for (const MeshMarker& marker : mesh.markers) {
        entities.add(marker.entity.classname());
    }
    entities.report(obj ? Severity::Warning : Severity::Info,
                    obj ? "OBJ has no place for entities and their keys"
                        : "entities are nodes, with their keys as extras",
                    path.string(), diagnostics);
    return files;
}

Result<PendingFiles> exportMesh(const LevelExport& source, const fs::path& path, Diagnostics& diagnostics) {
    return positiveOption(source.options, "scale", 1 / kUnitsPerMetre)
        .and_then([&](double scale) { return meshOfLevel(source, scale, false, diagnostics); })
        .map([&](const ExportedMesh& mesh) { return filesOf(mesh, path, diagnostics); });
}

} // namespace

std::vector<ExchangeFormat> levelExchangeFormats() {
    const ExchangeOption dialect{"dialect", "Dialect", "classic", {"classic", "unreal5"}, true, false};
    const ExchangeOption unrealScale{"scale", "Unreal units in one level unit", "1, or 3.125 for our Unreal 5 files"};
    const ExchangeOption meshScale{"scale", "Mesh units in one level unit", "0.03125, for metres"};
    const ExchangeOption fbxScale{"scale", meshScale.help, "an FBX's real size, or 0.03125"};
    const ExchangeOption texels{"texels", "Texture size, where a material has no picture", "64", {}, false};
    return {{"Unreal T3D", {".t3d"}, {dialect, unrealScale}, importT3d, exportT3d},
            {"glTF", {".glb", ".gltf"}, {meshScale, texels}, importMesh, exportMesh},
            {"Wavefront OBJ", {".obj"}, {meshScale, texels}, importMesh, exportMesh},
            {"FBX or 3DS mesh", {".fbx", ".3ds"}, {fbxScale, texels}, importMesh}};
}

} // namespace trichord
