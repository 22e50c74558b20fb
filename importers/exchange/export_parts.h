#pragma once

#include "core/compile/level_export.h"
#include "importers/exchange/exchange_format.h"

#include <set>

// What the level exporters have in common: how entities stand and shine, and what textures are called.
namespace trichord {

/// Our choice, which makes Quake's player 1.75 m tall and a 16-unit grid one of 50 cm.
constexpr double kUnitsPerMetre = 32;
constexpr double kCentimetresPerUnit = 100 / kUnitsPerMetre;
/// Our choice: Quake's usual light of 300 is Unreal's usual one of 8 candelas.
constexpr double kLightPerCandela = 37.5;
/// In texels, for a texture that is not at hand.
constexpr int kAssumedTextureSide = 64;

/// A positive number, or `usual` if the option is not given.
[[nodiscard]] Result<double> positiveOption(const ExchangeOptions& options, std::string_view key, double usual);

/// In degrees. A positive pitch looks up, yaw turns from +x to +y, and roll lowers the right side.
struct EntityAngles {
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
};

/// From `angles`, `mangle` or `angle`. A light that is aimed at an entity turns to it.
[[nodiscard]] EntityAngles anglesOf(const Entity& entity, const Level& level);

/// The same in every file of an export: "light_12".
[[nodiscard]] std::string exportedNameOf(EntityId id, const Entity& entity);
/// The last value of each key.
[[nodiscard]] ValueRecord keysAsRecord(const Entity& entity);
/// Only a game can tell that its brushes are there.
[[nodiscard]] bool isTrigger(const Entity& entity);

struct ExportedLight {
    /// As the `light` key has it.
    double brightness = 0;
    /// In level units.
    double reach = 0;
    Vec3 tint{1};
    /// A spotlight's whole angle, in degrees; otherwise 0.
    double cone = 0;
    /// It shines along its angles from infinitely far away.
    bool sun = false;
};

/// Nothing unless the entity is a light.
[[nodiscard]] std::optional<ExportedLight> lightOf(const Entity& entity);
/// The worldspawn's sunlight as a light entity, if it has any.
[[nodiscard]] std::optional<Entity> sunOf(const Entity& worldspawn);

/// Names that are safe as files on every system and as Unreal's assets: letters, digits and underscores. No two
/// differ only by case.
class AssetNames {
public:
    /// The same text, in any case, always gets the same name.
    const std::string& of(std::string_view text);
    /// Lists the names that `textureNameOfAsset` cannot turn back.
    void reportChanges(const std::string& file, Diagnostics& diagnostics) const;

private:
    std::map<std::string, std::string> m_names;
    std::set<std::string> m_taken;
};

/// With the textures of every brush, so that all the files of an export agree on their names.
[[nodiscard]] AssetNames textureAssetNames(const Level& level);
/// Undoes the spelling out of a first `*`, `+`, `-` or `{`, as in `star_water`.
[[nodiscard]] std::string textureNameOfAsset(std::string_view asset);

[[nodiscard]] const Texture* findTexture(const TextureSet& textures, std::string_view name);
[[nodiscard]] Vec2 textureSizeOf(const TextureSet& textures, std::string_view name);

/// Counts things by name, for a message such as "item_shells (1), monster_dog (3)".
class Tally {
public:
    void add(std::string_view name, std::size_t count = 1) { m_counts[std::string(name)] += count; }
    /// Adds "`lead`: the counts", unless there are none.
    void report(Severity severity, std::string_view lead, const std::string& file, Diagnostics& diagnostics) const;

private:
    std::map<std::string, std::size_t> m_counts;
};

} // namespace trichord
