#include "core/terrain/landscapes.h"

#include "core/base/text.h"

#include <algorithm>
#include <filesystem>

namespace trichord {

bool isLandscapeEntity(const Entity& entity) {
    return equalsIgnoringCase(entity.classname(), LandscapePlacement::kClassname);
}

LandscapePlacement landscapePlacementOf(EntityId id, const Entity& entity) {
    const auto text = [&](std::string_view key) { return std::string(trimmed(entity.get(key))); };
    // One spelling for each file, so that two entities that name it share their heights.
    std::string file = text("file");
    std::ranges::replace(file, '\\', '/');
    return {id, std::filesystem::path(file).lexically_normal().generic_string(),
            entity.vector("origin").value_or(Vec3(0)), text("texture"), text("tree_texture")};
}

std::vector<LandscapePlacement> landscapePlacements(const Level& level) {
    std::vector<LandscapePlacement> placements;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (isLandscapeEntity(entity)) {
            placements.push_back(landscapePlacementOf(id, entity));
        }
    });
    return placements;
}

std::shared_ptr<const Landscape> findLandscape(const Level& level, std::string_view file) {
    if (!level.landscapes) {
        return nullptr;
    }
    const auto found = level.landscapes->byFile.find(file);
    return found != level.landscapes->byFile.end() ? found->second : nullptr;
}

void setLandscape(Level& level, const std::string& file, Landscape landscape) {
    auto all = std::make_shared<Landscapes>(level.landscapes ? *level.landscapes : Landscapes());
    all->byFile[file] = std::make_shared<const Landscape>(std::move(landscape));
    level.landscapes = std::move(all);
}

EntityId addLandscape(Level& level, const std::string& file, Landscape landscape, const Vec3& origin) {
    setLandscape(level, file, std::move(landscape));
    return level.add(Entity{.properties = {{"classname", std::string(LandscapePlacement::kClassname)},
                                           {"origin", formatVector(origin)},
                                           {"file", file}}});
}

std::vector<std::string> changedLandscapes(const Level& before, const Level& after) {
    std::vector<std::string> files;
    if (before.landscapes == after.landscapes) {
        return files;
    }
    static const Landscapes kNone;
    for (const auto& [file, landscape] : (after.landscapes ? *after.landscapes : kNone).byFile) {
        const auto old = findLandscape(before, file);
        if (!old || (old != landscape && *old != *landscape)) {
            files.push_back(file);
        }
    }
    for (const auto& [file, landscape] : (before.landscapes ? *before.landscapes : kNone).byFile) {
        if (!findLandscape(after, file)) {
            files.push_back(file);
        }
    }
    return files;
}

} // namespace trichord
