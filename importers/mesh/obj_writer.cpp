#include "importers/mesh/mesh_writers.h"

#include <fmt/format.h>

namespace trichord {
namespace {

std::string formatMaterials(const ExportedMesh& mesh, const std::string& textureFolder) {
    std::string text;
    for (const MeshMaterial& material : mesh.materials) {
        text += fmt::format("newmtl {}\nKd {}\nKs 0 0 0\nillum 1\n", material.name,
                            material.png.empty() ? "0.6 0.6 0.6" : "1 1 1");
        if (!material.png.empty()) {
            text += fmt::format("map_Kd {}/{}.png\n", textureFolder, material.name);
            text += material.cutOut ? fmt::format("map_d {}/{}.png\n", textureFolder, material.name) : "";
        }
        text += '\n';
    }
    return text;
}

} // namespace

PendingFiles objFilesOf(const ExportedMesh& mesh, const std::string& textureFolder, const std::filesystem::path& path) {
    const std::string materials = companionStemOf(path) + ".mtl";
    std::string text = fmt::format("mtllib {}\n", materials);
    const auto out = std::back_inserter(text);
    std::size_t first = 1;
    for (const MeshObject& object : mesh.objects) {
        fmt::format_to(out, "o {}\n", object.name);
        for (const auto& [material, part] : object.parts) {
            for (const auto& [at, normal, uv, color] : part.vertices) {
                fmt::format_to(out, "v {} {} {}\nvt {} {}\nvn {} {} {}\n", at.x, at.y, at.z, uv.x, 1 - uv.y, normal.x,
                               normal.y, normal.z);
            }
            fmt::format_to(out, "usemtl {}\n", mesh.materials[material].name);
            for (std::size_t index = 0; index < part.indices.size(); index += 3) {
                fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", first + part.indices[index],
                               first + part.indices[index + 1], first + part.indices[index + 2]);
            }
            first += part.vertices.size();
        }
    }
    return {{path, std::move(text)}, {path.parent_path() / materials, formatMaterials(mesh, textureFolder)}};
}

} // namespace trichord
