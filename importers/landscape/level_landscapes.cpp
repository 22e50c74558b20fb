#include "importers/landscape/level_landscapes.h"

#include "core/base/text.h"
#include "core/compile/level_export.h"
#include "core/document/level_edits.h"
#include "core/terrain/terrain.h"
#include "importers/landscape/dmf.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// Level units: the least that leaves a start's box above the ground.
constexpr double kStandingHeight = 24;

std::set<std::string> placedFiles(const Level& level) {
    std::set<std::string> files;
    for (const LandscapePlacement& placement : landscapePlacements(level)) {
        if (findLandscape(level, placement.file)) {
            files.insert(placement.file);
        }
    }
    return files;
}

bool lacksLandscape(const Level& level, const LandscapePlacement& placement) {
    return !placement.file.empty() && !findLandscape(level, placement.file);
}

Result<Landscape> readPlaced(const Level& level, const LandscapePlacement& placement) {
    const fs::path path = locateLandscape(level, placement.file);
    const auto refuse = [&](std::string_view cause) {
        return fail(aboutEntity(level, placement.entity, Severity::Error,
                                fmt::format("the landscape \"{}\" {}", placement.file, cause)));
    };
    if (!hasExtension(path, ".dmf")) {
        return refuse("is not a .dmf file; import a height map in Landscape mode, or with `trichord convert`");
    }
    if (!isFile(path)) {
        return refuse("is missing; put the file in the level's folder, or correct the entity's file key");
    }
    return readDmf(path).map_error([&](Diagnostic error) {
        error.entity = placement.entity.value;
        return error;
    });
}

bool needsAir(const Entity& entity) {
    const std::string classname = lowercase(entity.classname());
    return classname.starts_with("info_player_") || classname == "robot" || classname == "ship" ||
           classname == "pickup";
}

Findings findBuried(const Level& level, const CompiledLevel& compiled, const Terrain& terrain) {
    Findings findings;
    for (const auto& [id, entity] : compiled.entities) {
        const std::optional<Vec3> origin = entity.vector("origin");
        if (!origin || !needsAir(entity) || !terrain.isUnderground(*origin)) {
            continue;
        }
        const double ground = terrain.heightAt(*origin);
        const std::string place = formatVector({origin->x, origin->y, std::ceil(ground) + kStandingHeight});
        findings.push_back(
            {.diagnostic = aboutEntity(
                 level, id, Severity::Warning,
                 fmt::format("{} at ({}) is {:.0f} units under the ground; raise it, or lower the landscape",
                             entity.classname(), formatVector(*origin), std::ceil(ground - origin->z))),
             .fix = Fix{"Raise", [buried = id, place](Project& draft) {
                            return setProperty(draft.level, buried, "origin", place);
                        }}});
    }
    return foldExcess(std::move(findings), "entities are under the ground");
}

} // namespace

fs::path locateLandscape(const Level& level, const std::string& file) {
    const fs::path folder = fs::path(level.file).parent_path();
    if (isFile(folder / file)) {
        return folder / file;
    }
    return FileFinder().resolve(file, folder.empty() ? "." : folder).value_or(folder / file);
}

std::string freeLandscapeName(const Level& level, std::string_view stem) {
    const std::vector<LandscapePlacement> placements = landscapePlacements(level);
    for (int number = 1;; ++number) {
        std::string file = number == 1 ? fmt::format("{}.dmf", stem) : fmt::format("{}-{}.dmf", stem, number);
        const auto names = [&](const LandscapePlacement& each) { return equalsIgnoringCase(each.file, file); };
        if (std::ranges::none_of(placements, names) && (level.file.empty() || !isFile(locateLandscape(level, file)))) {
            return file;
        }
    }
}

void loadLandscapes(Level& level, Diagnostics& diagnostics) {
    for (const LandscapePlacement& placement : landscapePlacements(level)) {
        if (!lacksLandscape(level, placement)) {
            continue;
        }
        if (Result<Landscape> landscape = readPlaced(level, placement)) {
            setLandscape(level, placement.file, std::move(*landscape));
        } else {
            diagnostics.push_back(landscape.error());
        }
    }
}

void followLandscapeNames(const Level& before, Level& draft) {
    const auto entities = draft.entities;
    decltype(entities)::diff(before.entities, entities, [&](EntityId id, const Entity* old, const Entity* now) {
        if (now == nullptr || !isLandscapeEntity(*now)) {
            return;
        }
        const LandscapePlacement placement = landscapePlacementOf(id, *now);
        const std::string oldFile =
            old != nullptr && isLandscapeEntity(*old) ? landscapePlacementOf(id, *old).file : "";
        if (placement.file == oldFile || !lacksLandscape(draft, placement)) {
            return;
        }
        if (Result<Landscape> landscape = readPlaced(draft, placement)) {
            setLandscape(draft, placement.file, std::move(*landscape));
        } else if (const auto had = findLandscape(draft, oldFile);
                   had && hasExtension(placement.file, ".dmf") && !isFile(locateLandscape(draft, placement.file))) {
            setLandscape(draft, placement.file, *had);
        }
    });
}

std::vector<std::string> unsavedLandscapes(const Level& level, const Level& saved) {
    const std::set<std::string> written = placedFiles(saved);
    std::vector<std::string> files;
    for (const std::string& file : placedFiles(level)) {
        if (level.file != saved.file || !written.contains(file) ||
            *findLandscape(level, file) != *findLandscape(saved, file) || !isFile(locateLandscape(level, file))) {
            files.push_back(file);
        }
    }
    return files;
}

Level withOwnLandscapes(Level level, const fs::path& levelFile) {
    const std::string oldFile = std::exchange(level.file, levelFile.string());
    for (const std::string& file : placedFiles(level)) {
        const bool leavesFolder = file.starts_with("..") || fs::path(file).is_absolute();
        if (!leavesFolder && !isFile(locateLandscape(level, file))) {
            continue;
        }
        const std::string own =
            freeLandscapeName(level, levelFile.stem().string() + "-" + fs::path(file).stem().string());
        setLandscape(level, own, *findLandscape(level, file));
        for (const LandscapePlacement& placement : landscapePlacements(level)) {
            if (placement.file == file) {
                Entity entity = *level.entities.find(placement.entity);
                entity.set("file", own);
                level.entities.set(placement.entity, std::move(entity));
            }
        }
    }
    level.file = oldFile;
    return level;
}

Findings checkLandscapes(const CheckInput& input) {
    const Level& level = input.project.level;
    const auto terrain = terrainOf(input.project);
    Findings findings = terrain ? findBuried(level, *input.compiled, *terrain) : Findings();
    for (const LandscapePlacement& placement : landscapePlacements(level)) {
        if (lacksLandscape(level, placement)) {
            const Result<Landscape> landscape = readPlaced(level, placement);
            findings.push_back(
                {landscape
                     ? aboutEntity(level, placement.entity, Severity::Warning,
                                   fmt::format("the landscape \"{}\" can be read now; open the level again to see it",
                                               placement.file))
                     : landscape.error()});
        }
    }
    return findings;
}

} // namespace trichord
