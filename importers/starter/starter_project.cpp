#include "importers/starter/starter_project.h"

#include "core/base/files.h"
#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "core/platform/process.h"
#include "importers/map/map_writer.h"
#include "importers/paths/file_finder.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_json.h"
#include "importers/project/project_levels.h"
#include "importers/starter/starter_textures.h"
#include "importers/tables/table_file.h"
#include "importers/wad/palette.h"
#include "importers/wad/wad_file.h"
#include "importers/wad/wad_paths.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLevelFile = "levels/start.map";
constexpr const char* kWadFile = "textures/starter.wad";

void addQuakeRoom(Level& level) {
    const Box inside{{-256, -256, 0}, {256, 256, 256}};
    Box shell = inside;
    for (int axis = 0; axis < 3; ++axis) {
        shell.min[axis] -= 16;
        shell.max[axis] += 16;
        Box lower = shell;
        Box upper = shell;
        lower.max[axis] = inside.min[axis];
        upper.min[axis] = inside.max[axis];
        level.add(boxBrush(level.worldspawn(), lower, axis == 2 ? "metal_tread" : "metal_panel"));
        level.add(boxBrush(level.worldspawn(), upper, "metal_panel"));
    }
    level.add(Entity{{{"classname", "info_player_start"}, {"origin", "-192 0 32"}, {"angle", "0"}}});
    level.add(Entity{{{"classname", "light"}, {"origin", "0 0 192"}, {"light", "500"}}});
}

void addTwoRooms(Level& level) {
    const auto addCsg = [&](const char* operation, const char* order, const Box& box, const char* texture) {
        const EntityId owner =
            level.add(Entity{{{"classname", "csg_brush"}, {"operation", operation}, {"order", order}}});
        level.add(boxBrush(owner, box, texture));
    };
    const auto addPoint = [&](const char* classname, const Vec3& origin, const char* key, const char* value) {
        level.add(Entity{{{"classname", classname}, {"origin", formatVector(origin)}, {key, value}}});
    };
    addCsg("subtract", "1", {{-256, -256, 0}, {256, 256, 256}}, "metal_panel");
    addCsg("subtract", "2", {{256, -128, 32}, {640, 128, 224}}, "rock_strata");
    addCsg("subtract", "3", {{640, -448, -128}, {1536, 448, 384}}, "rock_granite");
    addCsg("add", "4", {{1024, -256, -128}, {1088, -192, 384}}, "metal_girder");
    addPoint("info_player_start", {-128, 0, 128}, "angle", "0");
    addPoint("robot", {1088, 96, 128}, "angle", "180");
    addPoint("light", {0, 0, 208}, "light", "400");
    addPoint("light", {448, 0, 176}, "light", "250");
    addPoint("light", {1088, 0, 256}, "light", "700");
}

Level templateLevel(LevelTemplate kind, std::string_view wads) {
    Entity world{{{"classname", "worldspawn"}}};
    if (!wads.empty()) {
        world.set("wad", wads);
    }
    if (kind != LevelTemplate::QuakeRoom) {
        world.set("_background", "solid");
    }
    Level level;
    level.add(std::move(world));
    if (kind == LevelTemplate::QuakeRoom) {
        addQuakeRoom(level);
    } else if (kind == LevelTemplate::TwoRooms) {
        addTwoRooms(level);
    }
    return level;
}

Result<std::vector<fs::path>> writeNewFiles(std::span<const PendingFile> files, const char* refusal) {
    for (const PendingFile& file : files) {
        if (std::error_code absent; fs::exists(file.path, absent)) {
            return fail(refusal, {file.path.string()});
        }
    }
    return writeFiles(files);
}

constexpr const char* kFolderTaken = "a new project would replace this file; choose another folder";

} // namespace

Result<std::vector<fs::path>> createProject(const fs::path& folder) {
    return createProject(folder, LevelTemplate::TwoRooms);
}

Result<std::vector<fs::path>> createProject(const fs::path& folder, LevelTemplate kind) {
    ProjectFile project{{.level = kLevelFile, .texturePaths = {"textures"}}};
    std::vector<PendingFile> files = {
        {folder / kLevelFile, formatMap(templateLevel(kind, std::string("../") + kWadFile))},
        {folder / kWadFile, formatWad(starterTextures(), defaultPalette())}};
    for (const Table& table : defaultTables().all()) {
        const fs::path path = folder / project.settings.tableFiles.emplace_back("tables/" + table.name() + ".json");
        files.push_back({path, formatTableFile(table, table, path)});
    }
    files.push_back({folder / kProjectFileName, formatProjectFile(project, folder / kProjectFileName)});
    return writeNewFiles(files, kFolderTaken);
}

std::optional<fs::path> findSample(std::string_view name) {
    constexpr std::size_t kFoldersSearched = 4;
    for (const fs::path& above : foldersAbove(ownProgramPath(), kFoldersSearched)) {
        for (const fs::path& folder : {above / "samples" / name, above / "share/trichord/samples" / name}) {
            if (isFile(folder / kProjectFileName)) {
                return folder;
            }
        }
    }
    return std::nullopt;
}

Result<std::vector<fs::path>> copyProject(const fs::path& original, const fs::path& folder) {
    std::vector<PendingFile> files;
    std::error_code error;
    for (fs::recursive_directory_iterator at(original, error), end; !error && at != end; at.increment(error)) {
        if (isFile(at->path())) {
            files.push_back({folder / at->path().lexically_relative(original), readFile(at->path())});
        }
    }
    if (error) {
        return fail("cannot read this project: " + error.message(), {original.string()});
    }
    return writeNewFiles(files, kFolderTaken);
}

Result<fs::path> createLevel(const Project& project, std::string_view name, LevelTemplate kind) {
    const fs::path home = homeFolderOf(project);
    if (home.empty()) {
        return fail("open or make a project first, so that the level has a folder to go to");
    }
    return mapFileNamed(project.settings->folder.empty() ? home : home / kLevelsFolder, name)
        .and_then([&](const fs::path& path) {
            const Entity* world = project.level.entities.find(project.level.worldspawn());
            Level level = templateLevel(kind, world != nullptr ? world->get("wad") : std::string_view());
            level.file = project.level.file;
            const std::array files{PendingFile{path, formatMap(withWadPathsFor(level, path))}};
            return writeNewFiles(files, "there is a level of that name already").map([&](const auto&) { return path; });
        });
}

} // namespace trichord
