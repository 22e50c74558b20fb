#include "importers/exchange/export_parts.h"

#include "core/base/text.h"
#include "core/compile/light/key_reader.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace trichord {
namespace {

constexpr std::array<std::pair<char, std::string_view>, 4> kSpelledMarks{
    {{'*', "star_"}, {'+', "plus_"}, {'-', "minu_"}, {'{', "curl_"}}};
constexpr std::size_t kLongestAssetName = 96;

bool isLight(const Entity& entity) {
    return entity.classname().starts_with("light");
}

/// Windows takes these for devices, whatever their extension.
bool isDeviceName(const std::string& name) {
    const bool numbered = name.size() == 4 && name[3] >= '0' && name[3] <= '9';
    return name == "con" || name == "prn" || name == "aux" || name == "nul" ||
           (numbered && (name.starts_with("com") || name.starts_with("lpt")));
}

} // namespace

Result<double> positiveOption(const ExchangeOptions& options, std::string_view key, double usual) {
    const auto given = options.find(key);
    const std::optional<double> number = given != options.end() ? parseNumber(given->second) : usual;
    if (!number || *number < 1e-6 || *number > 1e6) {
        return fail(fmt::format("{} is \"{}\"; it must be a number from 0.000001 to 1000000", key, given->second));
    }
    return *number;
}

EntityAngles anglesOf(const Entity& entity, const Level& level) {
    const std::optional<Vec3> mangle = entity.vector("mangle");
    if (isLight(entity)) {
        EntityAngles angles = mangle ? EntityAngles{mangle->y, mangle->x} : EntityAngles();
        if (const std::string_view target = entity.get("target"); !target.empty()) {
            level.entities.forEach([&](EntityId, const Entity& other) {
                if (other.get("targetname") == target && other.vector("origin")) {
                    const Vec3 way = *other.vector("origin") - entity.vector("origin").value_or(Vec3(0));
                    angles = {glm::degrees(std::atan2(way.z, std::hypot(way.x, way.y))),
                              glm::degrees(std::atan2(way.y, way.x))};
                }
            });
        }
        return angles;
    }
    if (const std::optional<Vec3> angles = entity.vector("angles")) {
        return {angles->x, angles->y, angles->z};
    }
    if (mangle) {
        return {-mangle->x, mangle->y, mangle->z};
    }
    const double angle = entity.number("angle").value_or(0);
    return angle == -1 || angle == -2 ? EntityAngles{angle == -1 ? 90.0 : -90.0} : EntityAngles{0, angle};
}

std::string exportedNameOf(EntityId id, const Entity& entity) {
    return fmt::format("{}_{}", AssetNames().of(entity.classname()), id.value);
}

ValueRecord keysAsRecord(const Entity& entity) {
    ValueRecord record;
    std::set<std::string> seen;
    for (const Property& property : entity.properties) {
        if (seen.insert(lowercase(property.key)).second) {
            record.push_back({property.key, std::string(entity.get(property.key))});
        }
    }
    return record;
}

bool isTrigger(const Entity& entity) {
    return entity.classname().starts_with("trigger_");
}

std::optional<ExportedLight> lightOf(const Entity& entity) {
    if (!isLight(entity)) {
        return std::nullopt;
    }
    Diagnostics reportedByLighting;
    const KeyReader keys(entity, {}, reportedByLighting);
    const std::vector<double> light = keys.numbers({"light"}, 1, 4);
    const double given = light.size() == 1 || light.size() == 4 ? light.back() : 0;
    ExportedLight result{.brightness = given != 0 ? given : 300,
                         .tint = keys.colour({"_color"}).value_or(light.size() >= 3 ? tintOf(light) : Colour(1)),
                         .sun = keys.whole({"_sun"}) > 0};
    const double wait = keys.number({"wait"}, 1);
    const double falloff = keys.number({"_falloff"}, 0, 0);
    result.reach = falloff > 0 ? falloff : std::abs(result.brightness) / (wait > 0 ? wait : 1);
    if (!result.sun && (!keys.text({"mangle"}).empty() || !keys.text({"target"}).empty())) {
        const double angle = keys.number({"angle"}, 0, 0, 178);
        result.cone = angle > 0 ? angle : 40;
    }
    return result;
}

std::optional<Entity> sunOf(const Entity& worldspawn) {
    Diagnostics reportedByLighting;
    const KeyReader keys(worldspawn, {}, reportedByLighting);
    const double brightness = keys.number({"_sunlight", "_sun_light"}, 0);
    if (brightness <= 0) {
        return std::nullopt;
    }
    const std::string_view mangle = keys.text({"_sunlight_mangle", "_sun_mangle", "_sun_angle"});
    return Entity{{{"classname", "light"},
                   {"_sun", "1"},
                   {"light", formatNumber(brightness)},
                   {"_color", formatVector(keys.colour({"_sunlight_color", "_sun_color"}).value_or(Colour(1)))},
                   {"mangle", mangle.empty() ? "0 -90 0" : std::string(mangle)}}};
}

const std::string& AssetNames::of(std::string_view text) {
    const auto [at, added] = m_names.try_emplace(lowercase(text));
    if (!added) {
        return at->second;
    }
    std::string stem;
    for (const auto& [mark, spelling] : kSpelledMarks) {
        if (stem.empty() && text.starts_with(mark)) {
            stem = spelling;
            text.remove_prefix(1);
        }
    }
    for (const char letter : text.substr(0, kLongestAssetName)) {
        const bool plain =
            (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
        stem += plain ? letter : '_';
    }
    stem += stem.empty() || isDeviceName(lowercase(stem)) ? "_" : "";
    at->second = stem;
    for (int number = 2; !m_taken.insert(lowercase(at->second)).second; ++number) {
        at->second = fmt::format("{}_{}", stem, number);
    }
    return at->second;
}

void AssetNames::reportChanges(const std::string& file, Diagnostics& diagnostics) const {
    std::vector<std::string> changes;
    for (const auto& [text, name] : m_names) {
        if (!equalsIgnoringCase(textureNameOfAsset(name), text)) {
            changes.push_back(fmt::format("\"{}\" is {}", text, name));
        }
    }
    if (!changes.empty()) {
        diagnostics.push_back(
            {Severity::Info, fmt::format("textures were renamed: {}", fmt::join(changes, ", ")), {file}});
    }
}

AssetNames textureAssetNames(const Level& level) {
    AssetNames names;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            names.of(face.texture);
        }
    });
    return names;
}

std::string textureNameOfAsset(std::string_view asset) {
    for (const auto& [mark, spelling] : kSpelledMarks) {
        if (asset.starts_with(spelling)) {
            return mark + std::string(asset.substr(spelling.size()));
        }
    }
    return std::string(asset);
}

const Texture* findTexture(const TextureSet& textures, std::string_view name) {
    const auto found = textures.byName.find(lowercase(name));
    const Texture* texture = found != textures.byName.end() ? found->second.get() : nullptr;
    return texture != nullptr && texture->width > 0 && texture->height > 0 ? texture : nullptr;
}

Vec2 textureSizeOf(const TextureSet& textures, std::string_view name) {
    const Texture* texture = findTexture(textures, name);
    return texture != nullptr ? Vec2(texture->width, texture->height) : Vec2(kAssumedTextureSide);
}

void Tally::report(Severity severity, std::string_view lead, const std::string& file, Diagnostics& diagnostics) const {
    std::string list;
    for (const auto& [name, count] : m_counts) {
        list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", name, count);
    }
    if (!list.empty()) {
        diagnostics.push_back({severity, fmt::format("{}: {}", lead, list), {file}});
    }
}

} // namespace trichord
