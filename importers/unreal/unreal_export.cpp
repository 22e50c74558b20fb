#include "importers/unreal/unreal_export.h"

#include "core/base/text.h"
#include "importers/mesh/mesh_writers.h"
#include "importers/paths/file_finder.h"
#include "importers/t3d/t3d_writer.h"
#include "importers/unreal/data_tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSteps = R"(# Importing {level} into Unreal 5

One level unit is {scale} cm. Positions are in Unreal's axes: the level's Y is negated. The tables keep their own games'
units, which the headers name. These steps follow Unreal's file formats, and have not been run in Unreal itself.

1. **Row structs.** Copy `Source/*.h` into your C++ module's folder, and build.
2. **Tables.** Import each `Tables/DT_NAME.json` into `/Game/Trichord/Tables` as a DataTable of row type
   `TrichordNAMERow`. Import `DT_Entities.json` last, since its rows point into the others.
3. **Meshes and materials.** Import these from `Meshes/`, which brings in `Textures/`: `{meshes}`.
   Move the materials, `M_NAME`, to `/Game/Trichord/Materials`, where the brushes look for them. glTF is in metres,
   which Unreal converts.
4. **The level.** Open `{level}.t3d` in a text editor, copy it all, and paste it into an empty level with Edit > Paste.
   It holds the brushes in order, the lights, the player starts, and a volume or target point for every other entity.
5. **Brushes or meshes.** Keep one of them. For brushes, choose Build > Build Geometry. For meshes, delete the folder
   `Trichord/Geometry`, place each mesh at the origin, and set its collision to Use Complex Collision As Simple.
6. **Entities.** `DT_Entities` gives each one's location, rotation, zone, keys and table row, to spawn your own actors from.
   Doors and other brush entities are in `Meshes/brush_entities.gltf`; replace their blocking volumes with your own.

## What was not carried

)";

void addMeshes(PendingFiles& files, const ExportedMesh& mesh, const fs::path& folder) {
    const auto add = [&](std::span<const MeshObject> objects, const std::string& name) {
        std::ranges::move(gltfFilesOf(mesh, {objects, {}, "../Textures", "M_"}, folder / "Meshes" / (name + ".gltf")),
                          std::back_inserter(files));
    };
    std::vector<MeshObject> brushEntities;
    for (const MeshObject& object : mesh.objects) {
        object.role == MeshRole::BrushEntity ? brushEntities.push_back(object) : add({&object, 1}, object.name);
    }
    if (!brushEntities.empty()) {
        add(brushEntities, "brush_entities");
    }
    std::ranges::move(textureFilesOf(mesh, folder / "Textures"), std::back_inserter(files));
}

/// The names of the meshes among the files. Any others in their folder get a warning.
std::vector<std::string> listMeshes(const PendingFiles& files, const fs::path& folder, Diagnostics& diagnostics) {
    std::vector<std::string> own;
    for (const PendingFile& file : files) {
        if (hasExtension(file.path, ".gltf")) {
            own.push_back(file.path.filename().string());
        }
    }
    FileFinder finder;
    std::vector<std::string> stale;
    std::ranges::copy_if(finder.namesIn(folder), std::back_inserter(stale), [&](const std::string& name) {
        return hasExtension(name, ".gltf") && std::ranges::count(own, name) == 0;
    });
    if (!stale.empty()) {
        diagnostics.push_back(
            {Severity::Warning,
             fmt::format("these meshes are left from an earlier export, and should not be imported: {}",
                         fmt::join(stale, ", ")),
             {folder.string()}});
    }
    return own;
}

void warnOfOtherLevels(const fs::path& folder, const std::string& own, Diagnostics& diagnostics) {
    FileFinder finder;
    for (const std::string& name : finder.namesIn(folder)) {
        if (hasExtension(name, ".t3d") && name != own && isFile(folder / "IMPORT.md")) {
            diagnostics.push_back({Severity::Warning,
                                   fmt::format("this folder also holds {}, whose meshes and entity table are now this "
                                               "level's; export each level to a folder of its own",
                                               name),
                                   {folder.string()}});
        }
    }
}

void addTables(PendingFiles& files, const Tables& tables, DataTableFiles entities, const fs::path& folder,
               Diagnostics& diagnostics) {
    std::set<std::string> taken{lowercase(entities.stem)};
    std::vector<DataTableFiles> all{std::move(entities)};
    for (const Table& table : tables.all()) {
        std::string stem = dataTableStemOf(table.name());
        for (int number = 2; !taken.insert(lowercase(stem)).second; ++number) {
            stem = fmt::format("{}{}", dataTableStemOf(table.name()), number);
        }
        all.push_back(dataTableOf(table, stem, diagnostics));
    }
    for (DataTableFiles& table : all) {
        files.push_back({folder / "Tables" / fmt::format("DT_{}.json", table.stem), std::move(table.json)});
        files.push_back({folder / "Source" / fmt::format("Trichord{}Row.h", table.stem), std::move(table.header)});
    }
}

Result<PendingFiles> filesAtScale(const LevelExport& source, double scale, const fs::path& folder, Diagnostics& found) {
    const Level& level = source.project.level;
    const Result<std::string> t3d = formatT3d(level, source.textures, {T3dDialect::Unreal5, scale}, found);
    const Result<ExportedMesh> mesh =
        t3d.and_then([&](const std::string&) { return meshOfLevel(source, scale / 100, true, found); });
    if (!mesh) {
        return fail(mesh.error());
    }
    const std::string name = level.file.empty() ? "level" : companionStemOf(level.file);
    PendingFiles files{{folder / "IMPORT.md", {}}, {folder / (name + ".t3d"), t3d}};
    warnOfOtherLevels(folder, name + ".t3d", found);
    addMeshes(files, *mesh, folder);
    const std::vector<std::string> meshes = listMeshes(files, folder / "Meshes", found);
    addTables(files, source.project.tables, entityTableOf(mesh->markers, source.project.tables, scale), folder, found);
    found.push_back(
        {Severity::Info, "the project's rules, scenarios and model files are not exported, nor is any behaviour"});
    // Both the T3D and the meshes report what is wrong with the level.
    std::set<std::pair<std::string, int>> said;
    std::erase_if(found, [&](const Diagnostic& each) { return !said.emplace(each.message, each.place.line).second; });
    std::string steps = fmt::format(kSteps, fmt::arg("level", name), fmt::arg("scale", formatNumber(scale)),
                                    fmt::arg("meshes", fmt::to_string(fmt::join(meshes, "`, `"))));
    for (const Diagnostic& each : found) {
        steps +=
            fmt::format("- {}{}\n", each.place.line > 0 ? fmt::format("line {}: ", each.place.line) : "", each.message);
    }
    files.front().bytes = std::move(steps);
    return files;
}

} // namespace

ExchangeFormat unrealFolderFormat() {
    return {.name = "Unreal 5",
            .options = {{"scale", "Centimetres in one level unit", formatNumber(kCentimetresPerUnit)}},
            .exportLevel = unrealFilesOf};
}

Result<PendingFiles> unrealFilesOf(const LevelExport& source, const fs::path& folder, Diagnostics& diagnostics) {
    Diagnostics found;
    Result<PendingFiles> files =
        positiveOption(source.options, "scale", kCentimetresPerUnit).and_then([&](double scale) {
            return filesAtScale(source, scale, folder, found);
        });
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    return files;
}

} // namespace trichord
