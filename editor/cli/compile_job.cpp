#include "editor/cli/compile_job.h"

#include "core/model/project_settings.h"
#include "editor/cli/plugins.h"
#include "importers/bsp/compiled_files.h"
#include "importers/map/map_reader.h"
#include "importers/project/project_json.h"
#include "importers/project/saving.h"
#include "importers/wad/texture_loader.h"

#include <fmt/format.h>

namespace trichord {
namespace {

Value countOf(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

} // namespace

Result<CompileJob::Inputs> CompileJob::read(Diagnostics& diagnostics) const {
    if (const Result<> settled = settleSavesAbove(map, diagnostics); !settled) {
        return fail(settled.error());
    }
    // Any name that no format claims is read as a map.
    const Result<FormatHandle> format = extensions().formats().find(map, Capability::ReadLevel);
    const Result<Level> level = format ? (*format)->readLevel(map, diagnostics) : readMap(map, diagnostics);
    if (!level) {
        return fail(level.error());
    }
    TextureSearch search;
    if (const auto projectPath = findProjectFile(map)) {
        const Result<ProjectFile> project = readProjectFile(*projectPath, diagnostics);
        if (!project) {
            return fail(project.error());
        }
        search = textureSearchOf(project->settings);
    }
    search.paths.insert(search.paths.begin(), wadPaths.begin(), wadPaths.end());
    return Inputs{*level, loadTextures(*level, search, diagnostics)};
}

Report CompileJob::write(const Inputs& inputs, const LevelBuild& build, Diagnostics diagnostics) const {
    Report report{.diagnostics = std::move(diagnostics)};
    report.diagnostics.insert(report.diagnostics.end(), build.diagnostics.begin(), build.diagnostics.end());
    const CompiledLevel& level = *build.geometry;
    const BspOptions options{.forceBsp2 = forceBsp2,
                             .mapEncoding = inputs.level.encoding,
                             .visibility = build.visibility.get(),
                             .lighting = build.lighting.get()};
    const Result<BspFormat> format = writeCompiledFiles(output, level, inputs.textures, options, report.diagnostics);
    if (!format) {
        return report.failWith(format.error());
    }

    const char* formatName = *format == BspFormat::Bsp2 ? "BSP2" : "BSP29";
    const double geometry = build.seconds.faces + build.seconds.clipHulls;
    const double light = build.seconds.draftLight + build.seconds.light;
    report.fields = {
        {"verdict", std::string(verdictName(level.verdict))},
        {"output", output.string()},
        {"format", formatName},
        {"faces", countOf(level.faces.size())},
        {"leafs", countOf(level.leafs.size())},
        {"clipnodes", countOf(level.clipNodes.size())},
        {"portals", countOf(level.portals.size())},
        {"seconds", ValueRecord{{"geometry", geometry}, {"vis", build.seconds.vis}, {"light", light}}},
    };
    report.text =
        fmt::format("{}: {}, {}, {} faces, {} leafs, {} clipnodes; geometry {:.2f} s, vis {:.2f} s, light {:.2f} s",
                    output.string(), verdictName(level.verdict), formatName, level.faces.size(), level.leafs.size(),
                    level.clipNodes.size(), geometry, build.seconds.vis, light);
    return report;
}

} // namespace trichord
