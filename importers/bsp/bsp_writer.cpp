#include "importers/bsp/bsp_writer.h"

#include "core/base/hash.h"
#include "core/base/hash_index.h"
#include "importers/bsp/texture_lump.h"
#include "importers/bsp/visibility_lump.h"
#include "importers/bsp/zone_lump.h"
#include "importers/text/encoding.h"

namespace trichord {
namespace {

enum class Lump : std::uint8_t {
    Entities,
    Planes,
    Textures,
    Vertices,
    Visibility,
    Nodes,
    Surfaces,
    Faces,
    Lighting,
    ClipNodes,
    Leafs,
    LeafFaces,
    Edges,
    FaceEdges,
    Models,
    Count,
};

int contentsCode(Contents contents) {
    switch (contents) {
    case Contents::Empty:
        return -1;
    case Contents::Water:
        return -3;
    case Contents::Slime:
        return -4;
    case Contents::Lava:
        return -5;
    case Contents::Sky:
        return -6;
    default:
        return -2;
    }
}

/// Engines end a string at any quote, escaped or not.
std::string withoutQuotes(std::string text) {
    for (std::size_t at = text.find('"'); at != std::string::npos; at = text.find('"', at)) {
        text[at] = '\'';
        if (at > 0 && text[at - 1] == '\\') {
            text.erase(--at, 1);
        }
    }
    return text;
}

std::string entityText(const CompiledLevel& level, const Lighting* lighting) {
    std::string text;
    std::span<const LightKey> keys = lighting != nullptr ? lighting->keys : std::span<const LightKey>();
    for (std::size_t index = 0; index < level.entities.size(); ++index) {
        std::optional<Entity> changed;
        for (; !keys.empty() && keys.front().entity == index; keys = keys.subspan(1)) {
            changed = changed.value_or(level.entities[index].second);
            changed->set(keys.front().property.key, keys.front().property.value);
        }
        const Entity& entity = changed ? *changed : level.entities[index].second;
        text += "{\n";
        for (const Property& property : entity.properties) {
            text.append("\"").append(withoutQuotes(property.key)).append("\" \"");
            text.append(withoutQuotes(property.value)).append("\"\n");
        }
        text += "}\n";
    }
    return text;
}

/// Faces as the file has them: clockwise lists of edges, each edge shared by at most two faces.
struct EdgeLists {
    /// Edge 0 is never used, since it could not be negated.
    std::vector<std::array<std::uint32_t, 2>> edges{{0, 0}};
    /// Parallel to `faceVertices`; negative for an edge walked backwards.
    std::vector<std::int32_t> faceEdges;

    explicit EdgeLists(const CompiledLevel& level) : faceEdges(level.faceVertices.size()) {
        HashIndex index(level.faceVertices.size() * 3 / 5);
        std::vector<bool> shared{true};
        for (const CompiledFace& face : level.faces) {
            const auto corners = face.corners.of(level.faceVertices);
            // The software renderer caches shared edges, which goes wrong between a wall and a liquid.
            const std::uint64_t family = level.surfaces[face.surface].unlit ? 1 : 0;
            for (std::size_t step = 0; step < corners.size(); ++step) {
                const std::uint32_t from = corners[step == 0 ? 0 : corners.size() - step];
                const std::uint32_t to = corners[corners.size() - step - 1];
                const auto twin = index.find(hashWord(std::uint64_t{to} << 32 | family << 31, from), [&](auto edge) {
                    return !shared[edge] && edges[edge] == std::array{to, from};
                });
                std::int32_t& entry = faceEdges[face.corners.first + step];
                if (twin) {
                    shared[*twin] = true;
                    entry = -static_cast<std::int32_t>(*twin);
                } else {
                    entry = static_cast<std::int32_t>(edges.size());
                    index.add(hashWord(std::uint64_t{from} << 32 | family << 31, to), edges.size());
                    edges.push_back({from, to});
                    shared.push_back(false);
                }
            }
        }
    }
};

class BspWriter {
public:
    BspWriter(const CompiledLevel& level, BspFormat format, const BspOptions& options)
        : m_level(level), m_options(options),
          m_visibility(options.visibility != nullptr ? packVisibility(level, *options.visibility) : VisibilityLump()),
          m_wide(format == BspFormat::Bsp2) {}

    std::string write(const TextureSet& textures) && {
        constexpr std::uint32_t kBsp2Magic = 0x32505342;
        m_out.put<std::uint32_t>(m_wide ? kBsp2Magic : 29);
        m_out.bytes.resize(4 + 8 * static_cast<std::size_t>(Lump::Count));

        writeTrees();
        writeFaces();
        each(Lump::Models, m_level.models, [&](const CompiledModel& model) {
            // Engines grow these bounds by one unit.
            putVector(model.bounds.min + 1.0);
            putVector(model.bounds.max - 1.0);
            putVector(Vec3(0));
            m_out.put<std::int32_t>(model.rootNode, model.rootClipNodes[0], model.rootClipNodes[1], 0);
            m_out.put<std::int32_t>(model.leafs.count, model.faces.first, model.faces.count);
        });
        lump(Lump::Visibility, [&] { m_out.bytes += m_visibility.bytes; });
        lump(Lump::Lighting, [&] {
            if (m_options.lighting != nullptr) {
                std::ranges::transform(m_options.lighting->luxels, std::back_inserter(m_out.bytes),
                                       [](const Luxel& luxel) { return static_cast<char>(std::ranges::max(luxel)); });
            }
        });
        lump(Lump::Entities, [&] {
            const std::string text = encodeText(
                entityText(m_level, m_options.lighting),
                m_options.mapEncoding == TextEncoding::Windows1252 ? m_options.mapEncoding : TextEncoding::Utf8);
            m_out.putBytes(text.c_str(), text.size() + 1);
        });
        lump(Lump::Textures, [&] { writeTextureLump(m_out, m_level.textureNames, textures); });
        writeExtension(kZoneLumpName, formatZoneLump(m_level));
        return std::move(m_out.bytes);
    }

private:
    template <typename Write>
    void lump(Lump which, const Write& writeBody) {
        const std::size_t start = m_out.bytes.size();
        writeBody();
        const std::size_t entry = 4 + 8 * static_cast<std::size_t>(which);
        m_out.overwrite32(entry, start);
        m_out.overwrite32(entry + 4, m_out.bytes.size() - start);
        m_out.padTo(4);
    }

    template <typename T, typename Write>
    void each(Lump which, const std::vector<T>& items, const Write& writeItem) {
        lump(which, [&] { std::ranges::for_each(items, writeItem); });
    }

    /// A BSPX directory of one lump. Engines look for it just after the last of Quake's lumps.
    void writeExtension(std::string_view name, const std::string& body) {
        if (body.empty()) {
            return;
        }
        constexpr std::size_t kNameSize = 24;
        m_out.bytes += "BSPX";
        m_out.put<std::uint32_t>(1);
        m_out.bytes.append(name).append(kNameSize - name.size(), '\0');
        m_out.put<std::uint32_t>(m_out.bytes.size() + 8, body.size());
        m_out.bytes += body;
        m_out.padTo(4);
    }

    /// The fields that BSP2 widens from 16 bits to 32.
    template <typename... Values>
    void putIndices(Values... values) {
        if (m_wide) {
            m_out.put<std::uint32_t>(values...);
        } else {
            m_out.put<std::uint16_t>(values...);
        }
    }

    void putVector(const Vec3& vector) { m_out.put<float>(vector.x, vector.y, vector.z); }

    void putBounds(const Box& box) {
        const Box whole = box.empty() ? Box{Vec3(0), Vec3(0)} : Box{glm::floor(box.min), glm::ceil(box.max)};
        if (m_wide) {
            putVector(whole.min);
            putVector(whole.max);
        } else {
            m_out.put<std::int16_t>(whole.min.x, whole.min.y, whole.min.z, whole.max.x, whole.max.y, whole.max.z);
        }
    }

    void writeTrees() {
        each(Lump::Planes, m_level.planes, [&](const Plane& plane) {
            putVector(plane.normal + 0.0);
            m_out.put<float>(plane.distance + 0.0);
            m_out.put<std::int32_t>(axisOf(plane) >= 0 ? axisOf(plane) : 3 + dominantAxis(plane.normal));
        });
        each(Lump::Nodes, m_level.nodes, [&](const CompiledNode& node) {
            m_out.put<std::uint32_t>(node.plane);
            putIndices(node.children[0], node.children[1]);
            putBounds(node.bounds);
            putIndices(node.faces.first, node.faces.count);
        });
        each(Lump::Leafs, m_level.leafs, [&](const CompiledLeaf& leaf) {
            const bool hasRow = leaf.cluster >= 0 && !m_visibility.offsets.empty();
            m_out.put<std::int32_t>(contentsCode(leaf.contents), hasRow ? m_visibility.offsets[leaf.cluster] : -1);
            putBounds(leaf.bounds);
            putIndices(leaf.faces.first, leaf.faces.count);
            const AmbientLevels sounds = hasRow ? m_options.visibility->ambience[leaf.cluster] : AmbientLevels();
            m_out.putBytes(sounds.data(), sounds.size());
        });
        each(Lump::LeafFaces, m_level.leafFaces, [&](std::uint32_t face) { putIndices(face); });
        each(Lump::ClipNodes, m_level.clipNodes, [&](const ClipNode& node) {
            m_out.put<std::uint32_t>(node.plane);
            putIndices(node.children[0], node.children[1]);
        });
    }

    void writeFaces() {
        each(Lump::Vertices, m_level.vertices, [&](const Vec3& vertex) { putVector(vertex); });
        each(Lump::Surfaces, m_level.surfaces, [&](const Surface& surface) {
            putVector(surface.mapping.uAxis);
            m_out.put<float>(surface.mapping.offset.x);
            putVector(surface.mapping.vAxis);
            m_out.put<float>(surface.mapping.offset.y);
            m_out.put<std::uint32_t>(surface.texture, surface.unlit);
        });
        each(Lump::Faces, m_level.faces, [&](const CompiledFace& face) {
            putIndices(face.plane, face.flipped);
            m_out.put<std::uint32_t>(face.corners.first);
            putIndices(face.corners.count, face.surface);
            const FaceLightmap light = m_options.lighting != nullptr
                                           ? m_options.lighting->faces[&face - m_level.faces.data()]
                                           : FaceLightmap();
            m_out.putBytes(light.styles.data(), light.styles.size());
            m_out.put<std::int32_t>(light.layers() > 0 ? static_cast<std::int32_t>(light.offset) : -1);
        });
        const EdgeLists lists(m_level);
        each(Lump::Edges, lists.edges, [&](const auto& edge) { putIndices(edge[0], edge[1]); });
        lump(Lump::FaceEdges, [&] { m_out.putBytes(lists.faceEdges.data(), 4 * lists.faceEdges.size()); });
    }

    const CompiledLevel& m_level;
    const BspOptions& m_options;
    VisibilityLump m_visibility;
    bool m_wide;
    ByteWriter m_out;
};

} // namespace

std::string formatBsp(const CompiledLevel& level, const TextureSet& textures, BspFormat format,
                      const BspOptions& options) {
    return BspWriter(level, format, options).write(textures);
}

std::string formatLitFile(const Lighting& lighting) {
    ByteWriter out;
    out.putBytes("QLIT", 4);
    out.put<std::int32_t>(1);
    out.putBytes(lighting.luxels.data(), lighting.luxels.size() * sizeof(Luxel));
    return std::move(out.bytes);
}

} // namespace trichord
