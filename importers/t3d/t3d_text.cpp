#include "importers/t3d/t3d_text.h"

#include "core/authoring/brush_shape.h"
#include "core/base/text.h"
#include "importers/t3d/t3d_conventions.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace trichord {
namespace {

/// The classic editors hold no more.
constexpr std::size_t kMostCorners = 16;

/// To six places, and never a negative zero.
Vec3 tidied(const Vec3& vector) {
    return glm::round(vector * 1e6) / 1e6 + 0.0;
}

std::string columns(const Vec3& vector) {
    const Vec3 tidy = tidied(vector);
    return fmt::format("{:+013.6f},{:+013.6f},{:+013.6f}", tidy.x, tidy.y, tidy.z);
}

std::string members(const Vec3& vector) {
    const Vec3 tidy = tidied(vector);
    return fmt::format("(X={:.6f},Y={:.6f},Z={:.6f})", tidy.x, tidy.y, tidy.z);
}

/// The point of the plane whose texel is (0, 0).
Vec3 textureOriginOf(const TextureMapping& mapping, const Plane& plane) {
    const Vec3& u = mapping.uAxis;
    const Vec3& v = mapping.vAxis;
    return (glm::cross(v, plane.normal) * -mapping.offset.x + glm::cross(plane.normal, u) * -mapping.offset.y +
            glm::cross(u, v) * plane.distance) /
           glm::dot(glm::cross(u, v), plane.normal);
}

std::uint32_t flagsOf(TextureRole role) {
    switch (role) {
    case TextureRole::Plain:
        return 0;
    case TextureRole::Cutout:
        return t3d::kMasked;
    case TextureRole::Sky:
        return t3d::kBackdrop;
    case TextureRole::Water:
    case TextureRole::Slime:
    case TextureRole::Lava:
        return t3d::kTranslucent | t3d::kTwoSided | t3d::kUnlit;
    case TextureRole::ZonePortal:
        return t3d::kPortal | t3d::kInvisible;
    default:
        return t3d::kInvisible;
    }
}

} // namespace

std::string t3dQuoted(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted += letter == '"' || letter == '\\' ? "\\" : "";
        quoted += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return quoted + '"';
}

T3dText::T3dText(const T3dOptions& options, const TextureSet& textures, AssetNames names)
    : m_options(options), m_modern(options.dialect == T3dDialect::Unreal5), m_textures(textures),
      m_names(std::move(names)) {
    begin("Map");
    if (m_modern) {
        begin("Level");
    }
}

void T3dText::line(std::string_view text) {
    m_text.append(3 * m_depth, ' ').append(text).append("\r\n");
}

void T3dText::begin(std::string_view text) {
    line(fmt::format("Begin {}", text));
    ++m_depth;
}

void T3dText::end(std::string_view kind) {
    --m_depth;
    line(fmt::format("End {}", kind));
}

Vec3 T3dText::toUnreal(const Vec3& point) const {
    return t3d::otherHanded(point) * m_options.scale;
}

void T3dText::beginActor(const T3dActorText& actor) {
    const Vec3 turn = tidied({actor.angles.pitch, -actor.angles.yaw, actor.angles.roll});
    begin(fmt::format("Actor Class={}{} Name={}", m_modern ? "/Script/Engine." : "", actor.className, actor.name));
    if (m_modern) {
        begin(fmt::format("Object Class=/Script/Engine.{} Name=\"{}\"", actor.componentClass, actor.componentName));
        end("Object");
        begin(fmt::format("Object Name=\"{}\"", actor.componentName));
        for (const std::string& property : actor.componentProperties) {
            line(property);
        }
        line("RelativeLocation=" + members(toUnreal(actor.position)));
        if (turn != Vec3(0)) {
            line(fmt::format("RelativeRotation=(Pitch={:.6f},Yaw={:.6f},Roll={:.6f})", turn.x, turn.y, turn.z));
        }
        end("Object");
    }
    for (const std::string& property : actor.properties) {
        line(property);
    }
    if (!m_modern) {
        line("Location=" + members(toUnreal(actor.position)));
        if (const Vec3 units = glm::round(turn * t3d::kAngleUnitsPerDegree) + 0.0; units != Vec3(0)) {
            line(fmt::format("Rotation=(Pitch={:.0f},Yaw={:.0f},Roll={:.0f})", units.x, units.y, units.z));
        }
    }
}

void T3dText::endActor(const T3dActorText& actor) {
    if (m_modern) {
        line(fmt::format("RootComponent=\"{}\"", actor.componentName));
        line("ActorLabel=" + t3dQuoted(actor.label.empty() ? actor.name : actor.label));
        line("FolderPath=" + t3dQuoted("Trichord/" + actor.folder));
        line(fmt::format("Tags(0)=\"{}={}\"", t3d::kScaleTag, formatNumber(m_options.scale)));
        std::size_t index = 0;
        for (const auto& [key, value] : actor.tags) {
            line(fmt::format("Tags({})={}", ++index, t3dQuoted(fmt::format("{}={}", key, value))));
        }
    }
    end("Actor");
}

void T3dText::addActor(const T3dActorText& actor) {
    beginActor(actor);
    endActor(actor);
}

void T3dText::addPolygon(const BrushFace& face, std::span<const Vec3> corners, const Vec3& pivot) {
    const Plane plane = planeOf(face);
    const TextureMapping mapping = textureMapping(face.projection, plane.normal);
    const std::string& name = m_names.of(face.texture);
    const Vec2 size = textureSizeOf(m_textures, face.texture);
    const Vec2 stretch = (m_modern ? t3d::kCoordinatesPerRepeat / size : Vec2(1)) / m_options.scale;
    const std::uint32_t flags = flagsOf(roleOfTexture(face.texture)) & (m_modern ? t3d::kInvisible : ~0U);
    // Unreal passes over the texture's size, which lets us read the alignment back.
    begin(m_modern ? fmt::format("Polygon Texture={0}{1}.M_{1} Flags={2} TexelsU={3} TexelsV={4}", t3d::kMaterialPrefix,
                                 name, flags, size.x, size.y)
                   : fmt::format("Polygon Texture={} Flags={}", name, flags));
    line("Origin   " + columns(toUnreal(textureOriginOf(mapping, plane) - pivot)));
    line("Normal   " + columns(t3d::otherHanded(plane.normal)));
    line("TextureU " + columns(t3d::otherHanded(mapping.uAxis) * stretch.x));
    line("TextureV " + columns(t3d::otherHanded(mapping.vAxis) * stretch.y));
    for (const Vec3& corner : std::views::reverse(corners)) {
        line("Vertex   " + columns(toUnreal(corner - pivot)));
    }
    end("Polygon");
}

bool T3dText::addBrush(T3dActorText actor, const Brush& brush) {
    const BrushShape shape = shapeOf(brush);
    if (shape.empty() && !brush.faces.empty()) {
        return false;
    }
    const std::string model = "Model_" + actor.name;
    const std::string reference = "Brush=Model'" + (m_modern ? t3dQuoted(model) : "MyLevel." + model) + "'";
    actor.position = shape.empty() ? Vec3(0) : glm::round(shape.bounds.centre());
    actor.componentClass = "BrushComponent";
    actor.componentName = "BrushComponent0";
    actor.componentProperties.push_back(reference);
    beginActor(actor);
    begin("Brush Name=" + model);
    begin("PolyList");
    for (std::size_t index = 0; index < shape.polygons.size(); ++index) {
        const std::vector<Vec3>& corners = shape.polygons[index];
        for (std::size_t first = 1; first + 1 < corners.size(); first += kMostCorners - 2) {
            std::vector<Vec3> part{corners[0]};
            const auto run = std::span(corners).subspan(first, std::min(kMostCorners - 1, corners.size() - first));
            part.insert(part.end(), run.begin(), run.end());
            addPolygon(brush.faces[index], part, actor.position);
        }
    }
    end("PolyList");
    end("Brush");
    line(reference);
    if (m_modern) {
        line("BrushComponent=\"BrushComponent0\"");
    }
    endActor(actor);
    return true;
}

void T3dText::addBuilderBrush() {
    addBrush({.className = "Brush", .name = "Brush0", .folder = "Geometry"}, {});
}

std::string T3dText::finish(const std::string& file, Diagnostics& diagnostics) && {
    if (m_modern) {
        end("Level");
    }
    end("Map");
    m_names.reportChanges(file, diagnostics);
    return std::move(m_text);
}

} // namespace trichord
