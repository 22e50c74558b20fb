#pragma once

#include "importers/mesh/level_mesh.h"

namespace trichord {

struct GltfContents {
    std::span<const MeshObject> objects;
    /// They become empty nodes with their keys as extras, and lights.
    std::span<const MeshMarker> markers;
    /// Where a `.gltf` finds the files of `textureFilesOf`, from its own folder.
    std::string textureFolder;
    /// Keeps materials' names apart from their textures'.
    std::string materialPrefix;
};

/// A `.glb` that holds everything, textures too, or a `.gltf` and its `.bin`.
[[nodiscard]] PendingFiles gltfFilesOf(const ExportedMesh& mesh, const GltfContents& contents,
                                       const std::filesystem::path& path);

/// An `.obj` and its `.mtl`.
[[nodiscard]] PendingFiles objFilesOf(const ExportedMesh& mesh, const std::string& textureFolder,
                                      const std::filesystem::path& path);

} // namespace trichord
