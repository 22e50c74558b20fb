#include "editor/api/write_bsp.h"

#include "editor/api/editor_context.h"
#include "importers/bsp/compiled_files.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// The viewport's build, if it is the very one that is wanted.
std::optional<LevelBuild> finishedBuild(const EditorContext& context) {
    const std::shared_ptr<const Build>& build = context.builds.current();
    const bool fits = build && build->stage == BuildStage::Finished && build->isOf(context.workspace.level()) &&
                      build->textures == context.workspace.textures() && build->settings == context.builds.settings;
    return fits ? std::optional<LevelBuild>(*build) : std::nullopt;
}

Result<BspFormat> write(const std::filesystem::path& path, const LevelBuild& build, const Level& level,
                        const TextureSet& textures, Diagnostics& messages) {
    if (build.geometry->verdict == Verdict::NoBrushes) {
        return fail("the level has no brushes, so there is no BSP to write");
    }
    return writeCompiledFiles(
        path, *build.geometry, textures,
        {.mapEncoding = level.encoding, .visibility = build.visibility.get(), .lighting = build.lighting.get()},
        messages);
}

} // namespace

void writeBsp(EditorContext& context, std::function<void(const std::filesystem::path&)> then) {
    context.builds.writing.start([&log = context.log, level = context.workspace.level(),
                                  textures = context.workspace.textures(), settings = context.builds.settings,
                                  finished = finishedBuild(context),
                                  then = std::move(then)](const Progress& progress) -> std::function<void()> {
        const std::optional<LevelBuild> build = finished
                                                    ? withCleanLight(*finished, level, *textures, settings, progress)
                                                    : buildLevel(level, *textures, settings, progress);
        if (!build || progress.cancelled()) {
            return nullptr;
        }
        const std::filesystem::path path = std::filesystem::path(level.file).replace_extension(".bsp");
        Diagnostics messages;
        const Result<BspFormat> written = write(path, *build, level, *textures, messages);
        const std::string_view verdict = verdictName(build->geometry->verdict);
        messages.push_back(written ? Diagnostic{Severity::Info, fmt::format("Wrote {} ({})", path.string(), verdict)}
                                   : written.error());
        return [&log, messages, path, next = written ? then : nullptr] {
            log.add("File", messages);
            if (next) {
                next(path);
            }
        };
    });
}

} // namespace trichord
