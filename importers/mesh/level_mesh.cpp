#include "importers/mesh/level_mesh.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/zones/zones.h"
#include "core/geometry/polygon.h"
#include "core/terrain/terrain.h"
#include "importers/images/image_writer.h"
#include "importers/wad/texture_loader.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace trichord {
namespace {

/// Two million triangles, which is as much as other programs take in comfort.
constexpr int kMostTerrainCells = 1024;

RgbaImage imageOf(const Texture& texture, const Palette& usual) {
    const Palette& palette = texture.palette ? *texture.palette : usual;
    RgbaImage image{texture.width, texture.height};
    for (const std::uint8_t index : std::span(texture.pixels).first(std::size_t{1} * texture.width * texture.height)) {
        const bool hole = index == 255 && texture.name.starts_with('{');
        for (int channel = 0; channel < 3; ++channel) {
            image.bytes.push_back(hole ? 0 : palette[3 * index + channel]);
        }
        image.bytes.push_back(hole ? 0 : 255);
    }
    return image;
}

/// Uses every corner, since one that lies on a line is there to meet a neighbour's, but makes no flat triangle.
void addTriangles(std::span<const Vec3> corners, std::uint32_t first, std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> ring(corners.size());
    std::iota(ring.begin(), ring.end(), 0);
    double areaLeft = areaOf(corners);
    for (std::size_t at = 0, refusals = 0; ring.size() >= 3; at %= ring.size()) {
        const std::array ear{ring[at], ring[(at + 1) % ring.size()], ring[(at + 2) % ring.size()]};
        const double area = areaOf(std::array{corners[ear[0]], corners[ear[1]], corners[ear[2]]});
        const double flat = tolerance::kOnEdge * glm::distance(corners[ear[0]], corners[ear[2]]);
        if (ring.size() > 3 && (area <= flat || areaLeft - area <= flat) && refusals++ < ring.size()) {
            ++at;
            continue;
        }
        indices.insert(indices.end(), {first + ear[0], first + ear[1], first + ear[2]});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>((at + 1) % ring.size()));
        areaLeft -= area;
        refusals = 0;
    }
}

class MeshBuilder {
public:
    MeshBuilder(const LevelExport& source, const CompiledLevel& compiled, double scale, bool byZone,
                Diagnostics& diagnostics)
        : m_source(source), m_level(source.project.level), m_compiled(compiled),
          m_zones(byZone ? findZones(compiled) : Zones()), m_diagnostics(diagnostics), m_textures(source.textures),
          m_names(textureAssetNames(m_level)), m_mesh{scale} {}

    ExportedMesh build() && {
        addWorld();
        addEntities();
        if (const std::shared_ptr<const Terrain> terrain = terrainOf(m_source.project)) {
            for (const TerrainPatch& patch : terrain->patches()) {
                addTerrain(patch);
            }
            m_left.add("the endless ground round the landscapes");
        }
        std::erase_if(m_mesh.objects, [](const MeshObject& object) { return object.parts.empty(); });
        m_names.reportChanges(m_level.file, m_diagnostics);
        m_missing.report(Severity::Warning,
                         fmt::format("these textures were not found, so their materials are plain, and their "
                                     "coordinates are for {0} by {0} texels",
                                     kAssumedTextureSide),
                         m_level.file, m_diagnostics);
        m_left.report(Severity::Warning, "these are not in the meshes", m_level.file, m_diagnostics);
        m_diagnostics.push_back(
            {Severity::Info, "meshes carry no lightmaps, texture animation or unseen brushes", {m_level.file}});
        return std::move(m_mesh);
    }

private:
    std::size_t materialFor(const std::string& name, bool mayBeMissing = false) {
        const auto [at, added] = m_materials.try_emplace(lowercase(name), m_mesh.materials.size());
        if (added) {
            const Texture* texture = findTexture(m_textures, name);
            const std::string png =
                texture != nullptr ? encodeImage(imageOf(*texture, m_textures.palette), "a.png").value_or("") : "";
            if (png.empty() && !mayBeMissing) {
                m_missing.add(name);
            }
            m_mesh.materials.push_back(
                {m_names.of(name), png, roleOfTexture(name) == TextureRole::Cutout, isUnlitTexture(name)});
        }
        return at->second;
    }

    [[nodiscard]] ModelVertex vertexAt(const Vec3& position, const Vec3& normal, const Vec2& uv) const {
        return {glm::vec3(toYUp(position) * m_mesh.scale), glm::vec3(toYUp(normal)), glm::vec2(uv)};
    }

    [[nodiscard]] const std::string& textureOf(const CompiledFace& face) const {
        return m_compiled.textureNames[m_compiled.surfaces[face.surface].texture];
    }

    void addFace(MeshObject& object, const CompiledFace& face, const Vec3& origin) {
        const std::string& texture = textureOf(face);
        const Vec2 size = textureSizeOf(m_textures, texture);
        MeshPart& part = object.parts[materialFor(texture)];
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        std::vector<Vec3> corners;
        for (const std::uint32_t index : face.corners.of(m_compiled.faceVertices)) {
            const Vec3& corner = corners.emplace_back(m_compiled.vertices[index]);
            part.vertices.push_back(vertexAt(corner + origin, m_compiled.planeOf(face).normal,
                                             m_compiled.surfaces[face.surface].mapping.texel(corner) / size));
        }
        addTriangles(corners, first, part.indices);
    }

    /// The first objects are the zones, in their order.
    void addWorld() {
        for (const Zone& zone : m_zones.all) {
            m_mesh.objects.push_back({fmt::format("zone_{}{}", m_mesh.objects.size(),
                                                  zone.name.empty() ? "" : '_' + AssetNames().of(zone.name))});
        }
        const std::size_t rest = m_mesh.objects.size();
        m_mesh.objects.push_back({"world"});
        m_mesh.objects.push_back({"sky", MeshRole::Sky});
        if (m_compiled.models.empty()) {
            return;
        }
        const CompiledModel& world = m_compiled.models.front();
        std::vector<std::size_t> objectOfFace(m_compiled.faces.size(), rest);
        for (const CompiledLeaf& leaf : world.leafs.of(m_compiled.leafs)) {
            for (const std::uint32_t face : leaf.faces.of(m_compiled.leafFaces)) {
                objectOfFace[face] = m_zones.of(leaf) >= 0 ? m_zones.of(leaf) : objectOfFace[face];
            }
        }
        for (std::uint32_t index = world.faces.first; index < world.faces.first + world.faces.count; ++index) {
            const CompiledFace& face = m_compiled.faces[index];
            const bool sky = roleOfTexture(textureOf(face)) == TextureRole::Sky;
            // The compiler's own box round an outdoor level would only hide it.
            if (!sky || face.brush) {
                addFace(m_mesh.objects[sky ? rest + 1 : objectOfFace[index]], face, Vec3(0));
            }
        }
    }

    void addEntities() {
        std::map<EntityId, const CompiledModel*> models;
        for (const CompiledModel& model : m_compiled.models) {
            models[model.entity] = &model;
        }
        for (const auto& [id, entity] : m_compiled.entities) {
            if (entity.classname() == "worldspawn") {
                if (const std::optional<Entity> sun = sunOf(entity)) {
                    m_mesh.markers.push_back({"Sun", *sun, Vec3(0), anglesOf(*sun, m_level)});
                }
                continue;
            }
            MeshMarker marker{exportedNameOf(id, entity), entity, entity.vector("origin").value_or(Vec3(0))};
            if (const auto model = models.find(id); model != models.end()) {
                const Box& bounds = model->second->bounds;
                marker.hasBrushes = true;
                marker.position = model->second->origin + (bounds.empty() ? Vec3(0) : bounds.centre());
                marker.entity.erase("model");
                addBrushEntity(marker, *model->second);
            } else {
                marker.angles = anglesOf(entity, m_level);
            }
            if (entity.classname() == "prop") {
                m_left.add("the models of props");
            }
            const std::int32_t zone = m_zones.at(m_compiled, marker.position);
            marker.zone = zone >= 0 ? m_mesh.objects[zone].name : "";
            m_mesh.markers.push_back(std::move(marker));
        }
    }

    void addBrushEntity(const MeshMarker& marker, const CompiledModel& model) {
        if (isTrigger(marker.entity)) {
            return;
        }
        MeshObject& object = m_mesh.objects.emplace_back(MeshObject{marker.name, MeshRole::BrushEntity});
        for (const CompiledFace& face : model.faces.of(m_compiled.faces)) {
            addFace(object, face, model.origin);
        }
    }

    /// The level's textures are only those that faces use.
    void loadTexture(const std::string& name) {
        Diagnostics reportedAsMissing;
        const TextureIndex index =
            indexTextures(m_level, textureSearchOf(*m_source.project.settings), reportedAsMissing);
        if (const auto entry = index.entries.find(lowercase(name)); entry != index.entries.end()) {
            if (Result<Texture> texture = entry->second.read()) {
                m_textures.byName[entry->first] = std::make_shared<Texture>(std::move(*texture));
            }
        }
    }

    void addTerrain(const TerrainPatch& patch) {
        const LandscapeShape& shape = patch.landscape->shape();
        const int stride = (std::max(shape.columns, shape.rows) - 2) / kMostTerrainCells + 1;
        const int columns = (shape.columns - 2) / stride + 2;
        const int rows = (shape.rows - 2) / stride + 2;
        const std::string& texture = patch.placement.texture;
        if (!texture.empty() && findTexture(m_textures, texture) == nullptr) {
            loadTexture(texture);
        }
        MeshObject object{fmt::format("terrain_{}", patch.placement.entity.value), MeshRole::Terrain};
        MeshPart& part = object.parts[materialFor(texture.empty() ? "terrain" : texture, texture.empty())];
        for (int row = 0; row < rows; ++row) {
            m_source.progress.throwIfCancelled();
            for (int column = 0; column < columns; ++column) {
                const int x = std::min(column * stride, shape.columns - 1);
                const int y = std::min(row * stride, shape.rows - 1);
                const Vec3 normal = glm::cross(patch.point(x + 1, y) - patch.point(x - 1, y),
                                               patch.point(x, y + 1) - patch.point(x, y - 1));
                part.vertices.push_back(vertexAt(patch.point(x, y), glm::normalize(normal), Vec2(x, -y)));
                if (row > 0 && column > 0) {
                    const auto high = static_cast<std::uint32_t>(row * columns + column);
                    const std::uint32_t low = high - columns - 1;
                    part.indices.insert(part.indices.end(), {low, low + 1, high, low, high, high - 1});
                }
            }
        }
        m_mesh.objects.push_back(std::move(object));
        if (stride > 1) {
            m_left.add(fmt::format("all but one in {} of the rows and columns of {}", stride, patch.placement.file));
        }
        if (texture.empty()) {
            m_left.add("the built-in ground texture");
        }
        if (patch.landscape->treeCount() > 0) {
            m_left.add("trees", patch.landscape->treeCount());
        }
    }

    const LevelExport& m_source;
    const Level& m_level;
    const CompiledLevel& m_compiled;
    Zones m_zones;
    Diagnostics& m_diagnostics;
    TextureSet m_textures;
    AssetNames m_names;
    ExportedMesh m_mesh;
    std::map<std::string, std::size_t> m_materials;
    Tally m_missing;
    Tally m_left;
};

} // namespace

Result<ExportedMesh> meshOfLevel(const LevelExport& source, double scale, bool byZone, Diagnostics& diagnostics) {
    const Level& level = source.project.level;
    const std::optional<CompiledLevel> compiled = compileLevel(level, {.clipHulls = false}, source.progress);
    if (!compiled) {
        throw Cancelled();
    }
    for (Diagnostic each : compiled->diagnostics) {
        // A level that leaks still has all its faces, and its outside too.
        each.severity = std::min(each.severity, Severity::Warning);
        diagnostics.push_back(std::move(each));
    }
    ExportedMesh mesh = MeshBuilder(source, *compiled, scale, byZone, diagnostics).build();
    if (mesh.objects.empty()) {
        return fail("the level has no face to export", {level.file});
    }
    return mesh;
}

PendingFiles textureFilesOf(const ExportedMesh& mesh, const std::filesystem::path& folder) {
    PendingFiles files;
    for (const MeshMaterial& material : mesh.materials) {
        if (!material.png.empty()) {
            files.push_back({folder / (material.name + ".png"), material.png});
        }
    }
    return files;
}

std::string companionStemOf(const std::filesystem::path& file) {
    std::string stem = file.stem().string();
    const auto isUnsafe = [](char letter) {
        return static_cast<unsigned char>(letter) <= ' ' ||
               std::string_view("\"#%&+:;<>?[\\]^`{|}").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(stem, isUnsafe, '_');
    return stem;
}

} // namespace trichord
