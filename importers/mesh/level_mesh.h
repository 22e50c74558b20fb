#pragma once

#include "core/model/model_asset.h"
#include "importers/exchange/export_parts.h"

// A compiled level as triangles, in the axes of glTF and OBJ: our (x, y, z) is their (x, z, -y).
namespace trichord {

struct MeshMaterial {
    /// Safe as a file's name.
    std::string name;
    /// Empty if the texture was not found.
    std::string png;
    bool cutOut = false;
    bool unlit = false;
};

struct MeshPart {
    std::vector<ModelVertex> vertices;
    /// Counter-clockwise from the front.
    std::vector<std::uint32_t> indices;
};

enum class MeshRole : std::uint8_t { Zone, Sky, BrushEntity, Terrain };

struct MeshObject {
    std::string name;
    MeshRole role = MeshRole::Zone;
    /// By index into `ExportedMesh::materials`. None is empty.
    std::map<std::size_t, MeshPart> parts;
};

/// An entity, in level space.
struct MeshMarker {
    std::string name;
    Entity entity;
    /// The middle of a brush entity.
    Vec3 position{0};
    EntityAngles angles;
    bool hasBrushes = false;
    /// The name of the zone's object, if it is in one.
    std::string zone;
};

struct ExportedMesh {
    /// The meshes' units in one of ours.
    double scale = 1;
    std::vector<MeshMaterial> materials;
    std::vector<MeshObject> objects;
    std::vector<MeshMarker> markers;
};

[[nodiscard]] inline Vec3 toYUp(const Vec3& vector) {
    return {vector.x, vector.z, 0 - vector.y};
}

/// Compiles the level. The world is one object for each zone, or else one in all.
[[nodiscard]] Result<ExportedMesh> meshOfLevel(const LevelExport& source, double scale, bool byZone,
                                               Diagnostics& diagnostics);

/// FOLDER/NAME.png for each material that has a texture.
[[nodiscard]] PendingFiles textureFilesOf(const ExportedMesh& mesh, const std::filesystem::path& folder);
/// The file's stem, fit to begin the names of files that it refers to: no blanks, and nothing that a URI escapes.
[[nodiscard]] std::string companionStemOf(const std::filesystem::path& file);

} // namespace trichord
