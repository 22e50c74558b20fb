#include "importers/starter/starter_project.h"

#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "importers/map/map_writer.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_json.h"
#include "importers/starter/starter_textures.h"
#include "importers/tables/table_file.h"
#include "importers/wad/palette.h"
#include "importers/wad/wad_file.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLevelFile = "levels/start.map";
constexpr const char* kWadFile = "textures/starter.wad";

Level starterLevel() {
    Level level;
    level.add(Entity{{{"classname", "worldspawn"}, {"wad", std::string("../") + kWadFile}, {"_background", "solid"}}});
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
    return level;
}

} // namespace

Result<std::vector<fs::path>> createProject(const fs::path& folder) {
    ProjectFile project{{.level = kLevelFile, .texturePaths = {"textures"}}};
    std::vector<PendingFile> files = {{folder / kLevelFile, formatMap(starterLevel())},
                                      {folder / kWadFile, formatWad(starterTextures(), defaultPalette())}};
    for (const Table& table : defaultTables().all()) {
        const fs::path path = folder / project.settings.tableFiles.emplace_back("tables/" + table.name() + ".json");
        files.push_back({path, formatTableFile(table, table, path)});
    }
    files.push_back({folder / kProjectFileName, formatProjectFile(project, folder / kProjectFileName)});
    for (const PendingFile& file : files) {
        if (std::error_code absent; fs::exists(file.path, absent)) {
            return fail("a new project would replace this file; choose another folder", {file.path.string()});
        }
    }
    return writeFiles(files);
}

} // namespace trichord
