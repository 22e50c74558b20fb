#include "importers/json/json.h"
#include "importers/mesh/mesh_writers.h"
#include "importers/paths/file_finder.h"

#include <glm/gtc/quaternion.hpp>

#include <bit>

namespace trichord {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are written as they lie in memory");

// OpenGL's numbers, which glTF uses.
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

Value indexValue(std::size_t number) {
    return static_cast<std::int64_t>(number);
}

Value append(ValueList& list, ValueRecord item) {
    list.emplace_back(std::move(item));
    return indexValue(list.size() - 1);
}

template <typename T>
std::string_view bytesOf(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

void padToFour(std::string& bytes, char filler) {
    bytes.append((4 - bytes.size() % 4) % 4, filler);
}

std::string glbOf(std::string json, const std::string& buffer) {
    constexpr std::size_t kHeaders = 28;
    padToFour(json, ' ');
    const auto word = [](std::size_t value) {
        return std::string(bytesOf(std::vector{static_cast<std::uint32_t>(value)}));
    };
    return "glTF" + word(2) + word(kHeaders + json.size() + buffer.size()) + word(json.size()) + "JSON" + json +
           word(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

class GltfWriter {
public:
    GltfWriter(const ExportedMesh& mesh, const GltfContents& contents, const std::filesystem::path& path)
        : m_mesh(mesh), m_contents(contents), m_path(path), m_binary(hasExtension(path, ".glb")) {}

    PendingFiles write() && {
        for (const MeshObject& object : m_contents.objects) {
            addObject(object);
        }
        for (const MeshMarker& marker : m_contents.markers) {
            addMarker(marker);
        }
        const std::string bufferName = companionStemOf(m_path) + ".bin";
        std::string json = formatJson(root(bufferName));
        if (m_binary) {
            return {{m_path, glbOf(std::move(json), m_buffer)}};
        }
        return {{m_path, std::move(json)}, {m_path.parent_path() / bufferName, std::move(m_buffer)}};
    }

private:
    ValueRecord root(const std::string& bufferName) {
        ValueList all;
        for (std::size_t node = 0; node < m_nodes.size(); ++node) {
            all.push_back(indexValue(node));
        }
        ValueRecord buffer{{"byteLength", indexValue(m_buffer.size())}};
        if (!m_binary) {
            buffer.push_back({"uri", bufferName});
        }
        ValueRecord root{{"asset", ValueRecord{{"version", "2.0"}, {"generator", "Trichord"}}}, {"scene", 0}};
        // glTF allows no empty list.
        const auto add = [&](const char* name, ValueList list) {
            if (!list.empty()) {
                root.push_back({name, std::move(list)});
            }
        };
        add("extensionsUsed", {m_extensions.begin(), m_extensions.end()});
        if (!m_lights.empty()) {
            root.push_back({"extensions", ValueRecord{{"KHR_lights_punctual", ValueRecord{{"lights", m_lights}}}}});
        }
        add("scenes", {Value(ValueRecord{{"name", m_path.stem().string()}, {"nodes", all}})});
        add("nodes", std::move(m_nodes));
        add("meshes", std::move(m_meshes));
        add("materials", std::move(m_materials));
        add("textures", std::move(m_textures));
        add("images", std::move(m_images));
        add("accessors", std::move(m_accessors));
        add("bufferViews", std::move(m_views));
        add("buffers", {Value(buffer)});
        return root;
    }

    Value addView(std::string_view bytes, int target = 0) {
        ValueRecord view{
            {"buffer", 0}, {"byteOffset", indexValue(m_buffer.size())}, {"byteLength", indexValue(bytes.size())}};
        if (target != 0) {
            view.push_back({"target", target});
        }
        padToFour(m_buffer.append(bytes), '\0');
        return append(m_views, std::move(view));
    }

    template <typename T>
    Value addAttribute(const MeshPart& part, T ModelVertex::*member, ValueRecord more = {}) {
        std::vector<T> values;
        values.reserve(part.vertices.size());
        for (const ModelVertex& vertex : part.vertices) {
            values.push_back(vertex.*member);
        }
        more.insert(more.begin(), {{"bufferView", addView(bytesOf(values), kVertexBuffer)},
                                   {"componentType", kFloat},
                                   {"count", indexValue(values.size())},
                                   {"type", T::length() == 2 ? "VEC2" : "VEC3"}});
        return append(m_accessors, std::move(more));
    }

    Value materialFor(std::size_t index) {
        if (const auto known = m_materialNumbers.find(index); known != m_materialNumbers.end()) {
            return known->second;
        }
        const MeshMaterial& source = m_mesh.materials[index];
        ValueRecord surface{{"metallicFactor", 0}};
        if (source.png.empty()) {
            surface.push_back({"baseColorFactor", ValueList{0.6, 0.6, 0.6, 1}});
        } else {
            ValueRecord image{{"name", source.name}, {"mimeType", "image/png"}};
            image.push_back(m_binary ? NamedValue{"bufferView", addView(source.png)}
                                     : NamedValue{"uri", m_contents.textureFolder + '/' + source.name + ".png"});
            const Value texture = append(m_textures, {{"source", append(m_images, std::move(image))}});
            surface.push_back({"baseColorTexture", ValueRecord{{"index", texture}}});
        }
        ValueRecord material{{"name", m_contents.materialPrefix + source.name}, {"pbrMetallicRoughness", surface}};
        if (source.cutOut) {
            material.push_back({"alphaMode", "MASK"});
        }
        if (source.unlit) {
            m_extensions.insert("KHR_materials_unlit");
            material.push_back({"extensions", ValueRecord{{"KHR_materials_unlit", ValueRecord()}}});
        }
        return m_materialNumbers[index] = append(m_materials, std::move(material));
    }

    void addObject(const MeshObject& object) {
        ValueList primitives;
        for (const auto& [material, part] : object.parts) {
            Box bounds;
            for (const ModelVertex& vertex : part.vertices) {
                bounds.add(Vec3(vertex.position));
            }
            const ValueRecord attributes{
                {"POSITION", addAttribute(part, &ModelVertex::position, {{"min", bounds.min}, {"max", bounds.max}})},
                {"NORMAL", addAttribute(part, &ModelVertex::normal)},
                {"TEXCOORD_0", addAttribute(part, &ModelVertex::uv)}};
            const Value indices = append(m_accessors, {{"bufferView", addView(bytesOf(part.indices), kIndexBuffer)},
                                                       {"componentType", kUnsignedInt},
                                                       {"count", indexValue(part.indices.size())},
                                                       {"type", "SCALAR"}});
            append(primitives, {{"attributes", attributes}, {"indices", indices}, {"material", materialFor(material)}});
        }
        const Value mesh = append(m_meshes, {{"name", object.name}, {"primitives", std::move(primitives)}});
        append(m_nodes, {{"name", object.name}, {"mesh", mesh}});
    }

    Value addLight(const ExportedLight& light) {
        m_extensions.insert("KHR_lights_punctual");
        ValueRecord record{{"type", light.sun ? "directional" : (light.cone > 0 ? "spot" : "point")},
                           {"color", glm::clamp(light.tint, 0.0, 1.0)},
                           {"intensity", light.brightness / kLightPerCandela}};
        if (!light.sun) {
            record.push_back({"range", light.reach * m_mesh.scale});
        }
        if (light.cone > 0) {
            record.push_back({"spot", ValueRecord{{"outerConeAngle", glm::radians(light.cone / 2)}}});
        }
        return append(m_lights, std::move(record));
    }

    /// The node's -Z is the way that the entity faces, as with glTF's lights and cameras.
    void addMarker(const MeshMarker& marker) {
        const glm::dquat turn = glm::angleAxis(glm::radians(marker.angles.yaw - 90), Vec3(0, 1, 0)) *
                                glm::angleAxis(glm::radians(marker.angles.pitch), Vec3(1, 0, 0)) *
                                glm::angleAxis(glm::radians(marker.angles.roll), Vec3(0, 0, -1));
        ValueRecord node{{"name", marker.name + (marker.hasBrushes ? "_keys" : "")},
                         {"translation", toYUp(marker.position) * m_mesh.scale},
                         {"rotation", ValueList{turn.x, turn.y, turn.z, turn.w}},
                         {"extras", keysAsRecord(marker.entity)}};
        if (const std::optional<ExportedLight> light = lightOf(marker.entity); light && light->brightness > 0) {
            node.push_back(
                {"extensions", ValueRecord{{"KHR_lights_punctual", ValueRecord{{"light", addLight(*light)}}}}});
        }
        append(m_nodes, std::move(node));
    }

    const ExportedMesh& m_mesh;
    const GltfContents& m_contents;
    const std::filesystem::path& m_path;
    bool m_binary;
    std::string m_buffer;
    std::set<std::string> m_extensions;
    std::map<std::size_t, Value> m_materialNumbers;
    ValueList m_nodes;
    ValueList m_meshes;
    ValueList m_materials;
    ValueList m_textures;
    ValueList m_images;
    ValueList m_accessors;
    ValueList m_views;
    ValueList m_lights;
};

} // namespace

PendingFiles gltfFilesOf(const ExportedMesh& mesh, const GltfContents& contents, const std::filesystem::path& path) {
    return GltfWriter(mesh, contents, path).write();
}

} // namespace trichord
