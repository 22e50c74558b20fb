#include "importers/map/map_writer.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/brush_geometry.h"
#include "importers/map/map_parser.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

namespace trichord {
namespace {

using Brushes = std::vector<const Brush*>;

/// The same mapping with its axes spelled out.
TextureProjection asValve(const BrushFace& face) {
    TextureProjection projection = face.projection;
    const auto plane = planeThrough(face.points[0], face.points[1], face.points[2]);
    if (!projection.axes && plane) {
        const TextureMapping mapping = textureMapping(projection, plane->normal);
        const auto axis = [](const Vec3& scaled, double scale) { return scale == 0 ? scaled : scaled * scale; };
        projection.axes = {axis(mapping.uAxis, projection.scale.x), axis(mapping.vAxis, projection.scale.y)};
    }
    return projection;
}

std::string formatFace(const BrushFace& face) {
    std::string text;
    for (const Vec3& point : face.points) {
        text += fmt::format("( {} ) ", formatVector(point));
    }
    const bool plain = !face.texture.empty() && face.texture.find_first_of(" \t") == std::string::npos &&
                       !face.texture.starts_with("//");
    text += plain ? face.texture : '"' + face.texture + '"';
    const TextureProjection& projection = face.projection;
    for (int axis = 0; axis < 2; ++axis) {
        const std::string offset = formatNumber(projection.offset[axis]);
        text +=
            projection.axes ? fmt::format(" [ {} {} ]", formatVector((*projection.axes)[axis]), offset) : ' ' + offset;
    }
    text += ' ' + formatVector({projection.rotation, projection.scale.x, projection.scale.y});
    if (face.surface) {
        text +=
            fmt::format(" {} {} {}", face.surface->contents, face.surface->flags, formatNumber(face.surface->value));
    }
    return text;
}

/// One property or brush, parsed alone.
struct Reparsed {
    MapPiece piece;
    Property property;
    std::vector<BrushFace> faces;
};

std::optional<Reparsed> reparse(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    Diagnostics ignored;
    MapParser parser(text, {}, ignored);
    try {
        const MapPiece piece = parser.nextInEntity();
        return Reparsed{piece, std::move(parser.property()), std::move(parser.faces())};
    } catch (const MapSyntaxError&) {
        return std::nullopt;
    }
}

/// The pieces of the text that the entity was read from, or a bare pair of braces.
std::vector<Reparsed> skeletonOf(const Entity& entity, const std::string& bare) {
    Diagnostics ignored;
    MapParser parser(entity.source.text.empty() ? std::string_view(bare) : entity.source.text, {}, ignored);
    std::vector<Reparsed> pieces;
    while (pieces.empty() || pieces.back().piece.kind < MapPiece::Kind::EntityEnd) {
        const MapPiece piece = parser.next();
        pieces.push_back({piece, std::move(parser.property())});
    }
    return pieces;
}

class MapWriter {
public:
    explicit MapWriter(const Level& level)
        : m_level(level), m_lineEnd(lineEndOf(level.tail.file ? std::string_view(*level.tail.file) : "")),
          m_bareEntity(fmt::format("{{{0}}}{0}", m_lineEnd)) {}

    /// Throws `MapSyntaxError`.
    std::string write() {
        std::map<EntityId, Brushes> brushes;
        m_level.brushes.forEach([&](BrushId, const Brush& brush) {
            if (m_level.entities.find(brush.owner) == nullptr) {
                refuse("a brush belongs to no entity", brush.source);
            }
            brushes[brush.owner].push_back(&brush);
            m_valve = m_valve || (!brush.faces.empty() && brush.faces.front().projection.axes);
        });
        // Other tools take the first entity for the world, so a new worldspawn goes there.
        const EntityId world = m_level.worldspawn();
        const EntityId first = world && m_level.entities.find(world)->source.text.empty() ? world : EntityId();
        if (first) {
            writeEntity(*m_level.entities.find(first), brushes[first]);
        }
        m_level.entities.forEach([&](EntityId id, const Entity& entity) {
            if (id != first) {
                writeEntity(entity, brushes[id]);
            }
        });
        keep(m_level.tail.text);
        return std::move(m_text);
    }

private:
    void writeEntity(const Entity& entity, std::span<const Brush* const> brushes) {
        const std::vector<Reparsed> skeleton = skeletonOf(entity, m_bareEntity);
        const Reparsed* lastProperty = skeleton.data();
        for (const Reparsed& old : skeleton) {
            lastProperty = old.piece.kind == MapPiece::Kind::Property ? &old : lastProperty;
        }
        std::span<const Property> properties = entity.properties;
        for (const Reparsed& old : skeleton) {
            if (old.piece.kind == MapPiece::Kind::Property) {
                if (!properties.empty() && properties.front().key == old.property.key) {
                    rewriteProperty(properties.front(), old, entity);
                    properties = properties.subspan(1);
                }
            } else if (old.piece.kind == MapPiece::Kind::Brush) {
                if (!brushes.empty() && brushes.front()->source.text.data() == old.piece.text.data()) {
                    writeBrush(*brushes.front());
                    brushes = brushes.subspan(1);
                }
            } else {
                if (&old == &skeleton.back()) {
                    std::ranges::for_each(brushes, [this](const Brush* brush) { writeBrush(*brush); });
                }
                keep(old.piece.text);
            }
            if (&old == lastProperty) {
                std::ranges::for_each(properties, [&](const Property& added) { writeProperty(added, entity); });
            }
        }
    }

    void rewriteProperty(const Property& property, const Reparsed& old, const Entity& entity) {
        if (property == old.property) {
            keep(old.piece.text);
        } else {
            keepCommentsBefore(old.piece);
            writeProperty(property, entity);
        }
    }

    void writeProperty(const Property& property, const Entity& entity) {
        const std::string text = fmt::format("\"{}\" \"{}\"{}", property.key, property.value, m_lineEnd);
        if (const auto read = reparse(text); !read || read->property != property) {
            refuse(fmt::format("a .map cannot hold the key \"{}\" of this {}; remove its quotes and line breaks",
                               property.key, entity.classname()),
                   entity.source);
        }
        add(text);
    }

    void writeBrush(const Brush& brush) {
        const std::optional<Reparsed> old = reparse(brush.source.text);
        if (old && old->faces == brush.faces) {
            keep(brush.source.text);
            return;
        }
        if (old) {
            keepCommentsBefore(old->piece);
        }
        std::vector<BrushFace> faces = brush.faces;
        std::string text = fmt::format("{{{}", m_lineEnd);
        for (BrushFace& face : faces) {
            // Other editors refuse a file that mixes the two kinds of face.
            face.projection = m_valve ? asValve(face) : face.projection;
            text.append(formatFace(face)).append(m_lineEnd);
        }
        text.append("}").append(m_lineEnd);
        if (const auto read = reparse(text); !read || read->faces != faces) {
            refuse("a .map cannot hold this brush: a number is not finite, or a texture's name has a quote or a line "
                   "break",
                   brush.source);
        }
        add(text);
    }

    void keepCommentsBefore(const MapPiece& piece) {
        const std::string_view before = piece.text.substr(0, piece.start);
        keep(before.substr(0, before.find_last_not_of(" \t") + 1));
    }

    /// Old text follows its old neighbour directly, and anything else on a new line.
    void keep(std::string_view text) {
        if (text.empty()) {
            return;
        }
        if (text.data() == m_keptUpTo) {
            m_text += text;
        } else {
            add(text);
        }
        m_keptUpTo = text.data() + text.size();
    }

    void add(std::string_view text) {
        if (!m_text.empty() && !m_text.ends_with('\n') && !m_text.ends_with('\r')) {
            m_text += m_lineEnd;
        }
        m_text += text;
        m_keptUpTo = nullptr;
    }

    [[noreturn]] void refuse(std::string message, const SourceText& source) const {
        throw MapSyntaxError({Severity::Error, std::move(message), {m_level.file, source.line}});
    }

    const Level& m_level;
    std::string_view m_lineEnd;
    std::string m_bareEntity;
    bool m_valve = false;
    std::string m_text;
    const char* m_keptUpTo = nullptr;
};

} // namespace

Result<std::string> formatMap(const Level& level) {
    try {
        return encodeText(MapWriter(level).write(), level.encoding);
    } catch (const MapSyntaxError& error) {
        return fail(error.diagnostic);
    }
}

Result<> writeMap(const Level& level, const std::filesystem::path& path) {
    return formatMap(level).and_then([&](const std::string& bytes) { return writeFileAtomically(path, bytes); });
}

} // namespace trichord
