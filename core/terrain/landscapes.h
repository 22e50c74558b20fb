#pragma once

#include "core/model/level.h"
#include "core/terrain/landscape.h"

#include <map>

namespace trichord {

/// A level's height fields, by the `file` key that names each.
struct Landscapes {
    std::map<std::string, std::shared_ptr<const Landscape>, std::less<>> byFile;
};

/// What the keys of a `landscape` entity say.
struct LandscapePlacement {
    static constexpr std::string_view kClassname = "landscape";

    EntityId entity;
    /// Relative to the level's folder. Empty for an entity that only lays the flat ground.
    std::string file;
    /// The middle of the grid, at height 0.
    Vec3 origin{0};
    /// Empty means the built-in ones.
    std::string texture;
    std::string treeTexture;

    bool operator==(const LandscapePlacement&) const = default;
};

[[nodiscard]] bool isLandscapeEntity(const Entity& entity);
[[nodiscard]] LandscapePlacement landscapePlacementOf(EntityId id, const Entity& entity);
/// In file order, those on omitted layers too.
[[nodiscard]] std::vector<LandscapePlacement> landscapePlacements(const Level& level);

/// Null if the level holds none of that name.
[[nodiscard]] std::shared_ptr<const Landscape> findLandscape(const Level& level, std::string_view file);
/// Adds or replaces one. It is part of the terrain once an entity names it.
void setLandscape(Level& level, const std::string& file, Landscape landscape);
/// The same, with a new entity that places it.
EntityId addLandscape(Level& level, const std::string& file, Landscape landscape, const Vec3& origin = Vec3(0));

/// The names of those that were added, removed or changed.
[[nodiscard]] std::vector<std::string> changedLandscapes(const Level& before, const Level& after);

} // namespace trichord
