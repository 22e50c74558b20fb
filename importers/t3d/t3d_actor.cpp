#include "importers/t3d/t3d_actor.h"

#include "core/base/text.h"
#include "importers/exchange/export_parts.h"
#include "importers/t3d/t3d_conventions.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr std::array<std::string_view, 3> kRotatorMembers{"Pitch", "Yaw", "Roll"};
constexpr std::size_t kLongestName = 128;

void gatherPolygons(const T3dBlock& block, std::vector<const T3dBlock*>& polygons) {
    if (block.is("Polygon")) {
        polygons.push_back(&block);
    }
    for (const T3dBlock& inner : block.blocks) {
        gatherPolygons(inner, polygons);
    }
}

/// The component whose transform is the actor's, if the actor does not say which.
bool isUsualRoot(std::string_view name) {
    const std::string lower = lowercase(name);
    return lower.find("brushcomponent") != std::string::npos || lower.find("lightcomponent") != std::string::npos ||
           lower.starts_with("collisioncapsule") || lower.starts_with("scenecomp");
}

std::string unquoted(std::string_view text) {
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
        return std::string(text);
    }
    std::string plain;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        at += text[at] == '\\' && at + 2 < text.size() ? 1 : 0;
        plain += text[at];
    }
    return plain;
}

std::optional<double> memberNumber(std::string_view text, std::string_view name) {
    return parseNumber(t3dMember(text, name).value_or(""));
}

/// Flags are written signed by some versions and unsigned by others.
std::uint32_t flagsOf(std::optional<double> number) {
    return number && std::abs(*number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(*number)) : 0;
}

std::string textureOf(std::string_view heading) {
    const std::string_view reference = t3dMember(heading, "Texture").value_or("");
    std::string_view name = t3dObjectName(reference).substr(0, kLongestName);
    name.remove_prefix(reference.starts_with(t3d::kMaterialPrefix) && name.starts_with("M_") ? 2 : 0);
    return equalsIgnoringCase(name, "None") ? "" : textureNameOfAsset(name);
}

} // namespace

T3dActor::T3dActor(const T3dBlock& block, const T3dReading& reading)
    : m_block(block), m_reading(reading), m_class(t3dObjectName(t3dMember(block.heading, "Class").value_or(""))),
      m_holders{&block} {
    gatherPolygons(block, m_polygons);
    if (m_class.empty()) {
        m_class = hasPolygons() || !block.is("Actor") ? "Brush" : "an actor with no class";
    }
    const T3dLine* root = block.find("RootComponent");
    for (const T3dBlock& inner : block.blocks) {
        const std::string_view name = t3dMember(inner.heading, "Name").value_or("");
        const bool isRoot = root != nullptr ? equalsIgnoringCase(name, t3dObjectName(root->value)) : isUsualRoot(name);
        if (inner.is("Brush") || (inner.is("Object") && isRoot)) {
            m_holders.push_back(&inner);
        }
    }
    const std::string label = unquoted(text("ActorLabel"));
    m_name = label.empty() ? std::string(t3dMember(block.heading, "Name").value_or("")) : label;
    std::erase_if(m_name, [](char letter) { return letter == '"' || letter == '\\'; });
    m_name.resize(m_name.size() <= kLongestName ? m_name.size() : 0);
}

void T3dActor::report(Severity severity, std::string_view message, int line, int column) const {
    if (m_reading.diagnostics.size() < kMostT3dMessages) {
        const bool last = m_reading.diagnostics.size() + 1 == kMostT3dMessages;
        m_reading.diagnostics.push_back({severity,
                                         fmt::format("{}{}{}{}", m_name, m_name.empty() ? "" : ": ", message,
                                                     last ? "; further faults are not listed" : ""),
                                         {m_reading.file, line > 0 ? line : m_block.line, column}});
    }
}

std::set<std::string> T3dActor::unreadProperties() const {
    static const std::set<std::string> kBookkeeping = {"actorguid",     "bdynamiclight",
                                                       "blightchanged", "bselected",
                                                       "collocation",   "creationmethod",
                                                       "folderpath",    "level",
                                                       "lightguid",     "name",
                                                       "oldlocation",   "physicsvolume",
                                                       "region",        "ucsserializationindex"};
    std::set<std::string> unread;
    for (const T3dBlock* holder : m_holders) {
        for (const T3dLine& line : holder->lines) {
            const std::string key = lowercase(line.key);
            const bool isCarriedTag = key == "tags" && line.value.find('=') != std::string_view::npos;
            const bool isUsualTag = key == "tag" && equalsIgnoringCase(unquoted(line.value), m_class);
            if (!m_askedFor.contains(key) && !kBookkeeping.contains(key) && !key.ends_with("component") &&
                !isCarriedTag && !isUsualTag) {
                unread.emplace(line.key.substr(0, kLongestName));
            }
        }
    }
    return unread;
}

const T3dLine* T3dActor::find(std::string_view key) const {
    m_askedFor.insert(lowercase(key));
    for (const T3dBlock* holder : m_holders) {
        if (const T3dLine* line = holder->find(key)) {
            return line;
        }
    }
    return nullptr;
}

std::string_view T3dActor::text(std::string_view key) const {
    const T3dLine* line = find(key);
    return line != nullptr ? line->value : "";
}

double T3dActor::number(std::string_view key, double usual) const {
    const T3dLine* line = find(key);
    const std::optional<double> value = line != nullptr ? parseNumber(line->value) : usual;
    if (!value) {
        report(Severity::Warning, fmt::format("{} is not a number, and was left out", key), line->line, line->column);
    }
    return value.value_or(usual);
}

std::optional<Vec3> T3dActor::read(const T3dLine& line, std::string_view text, const Vec3& usual,
                                   const std::array<std::string_view, 3>& names) const {
    const std::optional<Vec3> value = text.empty() ? std::nullopt : t3dTriple(text, usual, names);
    if (!value) {
        report(Severity::Warning, fmt::format("this {} is not three numbers, and was left out", line.key), line.line,
               line.column);
    }
    return value;
}

Vec3 T3dActor::triple(std::string_view key, const Vec3& usual, const std::array<std::string_view, 3>& names) const {
    const T3dLine* line = find(key);
    return line != nullptr ? read(*line, line->value, usual, names).value_or(usual) : usual;
}

Entity T3dActor::tags() const {
    Entity keys;
    for (const T3dLine& line : m_block.lines) {
        std::string tag = equalsIgnoringCase(line.key, "Tags") ? unquoted(line.value) : "";
        // A `.map` cannot hold a bare quote.
        for (std::size_t at = 0; at < tag.size(); ++at) {
            tag[at] = tag[at] == '"' && (at == 0 || tag[at - 1] != '\\') ? '\'' : tag[at];
        }
        if (const std::size_t equals = tag.find('='); equals != std::string::npos && equals > 0) {
            keys.properties.push_back({tag.substr(0, equals), tag.substr(equals + 1)});
        }
    }
    return keys;
}

std::uint32_t T3dActor::polyFlags() const {
    return flagsOf(memberNumber(text("Settings"), "PolyFlags")) | flagsOf(number("PolyFlags", 0));
}

std::string T3dActor::operation() const {
    std::string name = lowercase(text(find("BrushType") != nullptr ? "BrushType" : "CsgOper"));
    name.erase(0, name.rfind('_') + 1);
    if (name.empty()) {
        name = t3dMember(text("Settings"), "CSG").value_or("");
    }
    if (name == "1" || name == "2") {
        return name == "1" ? "add" : "subtract";
    }
    return name == "0" || name == "active" || name == "default" ? "" : name;
}

Vec3 T3dActor::position() const {
    // Unreal detaches actors as it copies them, so this is rare.
    if (const T3dLine* parent = find("AttachParent")) {
        report(Severity::Warning, "it is attached to something, and its offset from that was taken as its place",
               parent->line);
    }
    return denoised(t3d::otherHanded(triple("RelativeLocation", triple("Location", Vec3(0)))) / m_reading.scale);
}

Vec3 T3dActor::angles() const {
    const Vec3 classic = triple("Rotation", Vec3(0), kRotatorMembers) / t3d::kAngleUnitsPerDegree;
    return denoised(t3d::otherHanded(triple("RelativeRotation", classic, kRotatorMembers)));
}

Vec3 T3dActor::scaleOf(std::string_view key) const {
    const T3dLine* line = find(key);
    if (line == nullptr) {
        return Vec3(1);
    }
    if (memberNumber(line->value, "SheerRate").value_or(memberNumber(line->value, "S").value_or(0)) != 0) {
        report(Severity::Warning, "its sheer was left out, so the brush stands straight", line->line);
    }
    return read(*line, t3dMember(line->value, "Scale").value_or(line->value), Vec3(1)).value_or(Vec3(1));
}

Affine T3dActor::transform() const {
    const Vec3 origin{0};
    const Vec3 turn = angles();
    const Vec3 ownScale = scaleOf("MainScale") * scaleOf("Scale") * triple("RelativeScale3D", Vec3(1));
    // Mirrored first, so that the rest happens in our own axes.
    return Affine::translation(position() + t3d::otherHanded(triple("PostPivot", origin)) / m_reading.scale)
        .after(Affine::scaling(origin, scaleOf("PostScale") / m_reading.scale))
        .after(Affine::rotation(origin, {0, 0, 1}, turn.y))
        .after(Affine::rotation(origin, {0, 1, 0}, -turn.x))
        .after(Affine::rotation(origin, {1, 0, 0}, turn.z))
        .after(Affine::scaling(origin, t3d::otherHanded(ownScale)))
        .after(Affine::translation(-triple("PrePivot", origin)));
}

std::optional<TextureMapping> T3dActor::mappingOf(const T3dBlock& polygon, const Affine& toLevel) const {
    const auto vectorOf = [&](std::string_view key) {
        const T3dLine* line = polygon.find(key);
        return line != nullptr ? read(*line, line->value, Vec3(0)) : std::nullopt;
    };
    const std::optional<Vec3> u = vectorOf("TextureU");
    const std::optional<Vec3> v = vectorOf("TextureV");
    const std::optional<Vec3> origin = vectorOf("Origin");
    if (u.has_value() != v.has_value() || (u && !origin)) {
        report(Severity::Warning, "this polygon lacks Origin, TextureU or TextureV, so its texture is not aligned",
               polygon.line);
    }
    if (!u || !v) {
        return std::nullopt;
    }
    Vec2 texels{1};
    if (m_reading.modern) {
        const std::string_view heading = polygon.heading;
        texels = Vec2(memberNumber(heading, "TexelsU").value_or(kAssumedTextureSide),
                      memberNumber(heading, "TexelsV").value_or(kAssumedTextureSide)) /
                 t3d::kCoordinatesPerRepeat;
    }
    const T3dLine* pan = polygon.find("Pan");
    TextureMapping mapping{toLevel.gradient(*u) * texels.x, toLevel.gradient(*v) * texels.y};
    mapping.offset = -mapping.texel(toLevel.point(origin.value_or(Vec3(0))));
    if (pan != nullptr) {
        mapping.offset += Vec2(read(*pan, pan->value, Vec3(0), {"U", "V", "W"}).value_or(Vec3(0))) * texels;
    }
    return mapping;
}

std::vector<T3dPolygon> T3dActor::polygons() const {
    const Affine toLevel = transform();
    if (!Affine{toLevel.columns}.invertible()) {
        report(Severity::Warning, "a scale of zero flattens this brush, so it was left out");
        return {};
    }
    const std::uint32_t ownFlags = polyFlags();
    std::vector<T3dPolygon> polygons;
    for (const T3dBlock* block : m_polygons) {
        SurfacePolygon surface{.texture = textureOf(block->heading), .mapping = mappingOf(*block, toLevel)};
        for (const T3dLine& line : block->lines) {
            if (const auto corner =
                    equalsIgnoringCase(line.key, "Vertex") ? read(line, line.value, Vec3(0)) : std::nullopt) {
                surface.corners.push_back(denoised(toLevel.point(*corner)));
            }
        }
        if (surface.corners.size() < 3) {
            report(Severity::Warning, "this polygon has fewer than three vertices, and was left out", block->line);
            continue;
        }
        if (toLevel.determinant() < 0) {
            std::ranges::reverse(surface.corners);
        }
        polygons.push_back(
            {std::move(surface), ownFlags | flagsOf(memberNumber(block->heading, "Flags")),
             std::string(t3dMember(block->heading, "Texture").value_or("").substr(0, 2 * kLongestName))});
    }
    return polygons;
}

} // namespace trichord
