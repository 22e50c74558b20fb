#include "importers/exchange/level_exchange.h"

#include "core/authoring/csg_order.h"
#include "core/compile/bake.h"
#include "core/terrain/terrain.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/export_parts.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/map/map_clipboard.h"
#include "importers/paths/file_finder.h"
#include "importers/wad/wad_paths.h"

#include <fmt/format.h>

namespace trichord {

namespace fs = std::filesystem;

bool canImportLevel(const fs::path& path, const FormatRegistry& formats, std::span<const ExchangeFormat> exchanges) {
    return findExchangeFormat(exchanges, path, Exchange::ImportLevel) != nullptr ||
           formats.find(path, Capability::ReadLevel);
}

Result<Level> importLevel(const fs::path& path, const FormatRegistry& formats,
                          std::span<const ExchangeFormat> exchanges, const ExchangeOptions& options,
                          Diagnostics& diagnostics, const Progress& progress) {
    const ExchangeFormat* format = findExchangeFormat(exchanges, path, Exchange::ImportLevel);
    // A plugin's own reader for the extension comes before ours.
    if (format == nullptr || (options.empty() && formats.find(path, Capability::ReadLevel))) {
        return formats.readLevel(path, diagnostics);
    }
    return format->importLevel(path, optionsFor(*format, options), diagnostics, progress);
}

Result<Selection> addImportedLevel(Level& level, const Level& imported, EntityId container, Diagnostics& diagnostics) {
    const Entity* theirs = imported.entities.find(imported.worldspawn());
    const Entity* ours = level.entities.find(level.worldspawn());
    Entity world = ours != nullptr ? *ours : Entity{{{"classname", "worldspawn"}}};
    Tally lostKeys;
    if (level.brushes.empty()) {
        world.erase("_background");
    }
    for (const auto& [key, value] : theirs != nullptr ? theirs->properties : std::vector<Property>()) {
        if (level.brushes.empty() && world.get(key).empty()) {
            world.set(key, value);
        } else if (world.get(key) != value && key != "mapversion" && key != "_background") {
            lostKeys.add(key);
        }
    }
    if (level.brushes.empty()) {
        level.entities.set(ours != nullptr ? level.worldspawn() : level.add(Entity()), std::move(world));
    }
    lostKeys.report(Severity::Info, "its world's keys were left out", imported.file, diagnostics);
    if (hasSolidBackground(imported) != hasSolidBackground(level)) {
        diagnostics.push_back({Severity::Warning,
                               hasSolidBackground(imported)
                                   ? "it is carved out of a solid background, and this level's is empty, so its rooms "
                                     "have walls only where they cut into brushes"
                                   : "this level's background is solid, so it shows only where something has carved",
                               {imported.file}});
    }
    if (imported.landscapes) {
        diagnostics.push_back({Severity::Warning, "its landscapes' heights were left out", {imported.file}});
    }
    return insertFragment(level, imported, container, diagnostics);
}

Result<PendingFiles> exportLevelFiles(const LevelExport& source, const fs::path& path, const FormatRegistry& formats,
                                      std::span<const ExchangeFormat> exchanges, Diagnostics& diagnostics) {
    const ExchangeFormat* format = findExchangeFormat(exchanges, path, Exchange::ExportLevel);
    if (format == nullptr || formats.find(path, Capability::WriteLevel)) {
        return formats.formatLevel(source.project.level, path).map([&](std::string bytes) {
            return PendingFiles{{path, std::move(bytes)}};
        });
    }
    return format->exportLevel({source.project, source.textures, optionsFor(*format, source.options), source.progress},
                               path, diagnostics);
}

void listWhatACopyLeaves(const Level& level, const fs::path& path, Diagnostics& diagnostics) {
    std::set<std::string> left;
    FileFinder finder;
    const Entity* world = level.entities.find(level.worldspawn());
    for (const std::string_view key : {"wad", "_wad"}) {
        for (const std::string_view wad : wadPathsIn(world != nullptr ? world->get(key) : std::string_view())) {
            if (finder.search(wad, foldersNear(level.file)) && !finder.search(wad, foldersNear(path))) {
                left.emplace(wad);
            }
        }
    }
    Level copy = level;
    copy.file = path.string();
    for (const LandscapePlacement& placement : landscapePlacements(level)) {
        if (findLandscape(level, placement.file) && !isFile(locateLandscape(copy, placement.file))) {
            left.insert(placement.file);
        }
    }
    if (!left.empty()) {
        diagnostics.push_back(
            {Severity::Warning,
             fmt::format(
                 "these files are not copied, and are not found from here: {}. The editor's Save As takes care of them",
                 fmt::join(left, ", ")),
             {path.string()}});
    }
}

Result<Level> bakedFor(const Level& level, const fs::path& path, Diagnostics& diagnostics) {
    if (std::error_code absent; fs::equivalent(level.file, path, absent)) {
        return fail("baking cannot be undone, so it does not replace its source; name another file", {path.string()});
    }
    Level baked = withWadPathsFor(bakeLevel(level, diagnostics), path);
    if (hasErrors(diagnostics)) {
        return fail("not written, since the level has errors", {path.string()});
    }
    return baked;
}

} // namespace trichord
