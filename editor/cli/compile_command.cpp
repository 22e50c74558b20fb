#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "editor/cli/commands.h"
#include "editor/cli/plugins.h"
#include "editor/cli/progress_bar.h"
#include "importers/bsp/compiled_files.h"
#include "importers/map/map_reader.h"
#include "importers/project/project_json.h"
#include "importers/wad/texture_loader.h"

#include <fmt/format.h>

namespace trichord {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

Value countOf(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

class CompileCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("MAP", m_map, "The level to compile");
        arguments.option("-o,--output", "OUT.bsp", m_output, "Where to write; by default beside the map");
        arguments.choice("--vis", m_vis, {"none", "fast", "full"}, "Visibility data; by default full");
        arguments.choice("--light", m_light, {"none", "draft", "full", "final"}, "Lighting; by default full");
        arguments.integer("--threads", m_threads, 1, 1024, "Most threads to use; by default one for each core");
        arguments.option("--wad-path", "DIR", m_wadPaths, "A further folder to search for WAD files");
        arguments.flag("--bsp2", m_bsp2, "Write BSP2 even if the level fits BSP29");
    }

    Report run() override {
        Report report;
        const fs::path output = m_output.empty() ? fs::path(m_map).replace_extension(".bsp") : fs::path(m_output);
        if (!equalsIgnoringCase(output.extension().string(), ".bsp")) {
            return report.failWith({Severity::Error, "the output's name must end in .bsp", {output.string()}},
                                   ExitStatus::WrongUsage);
        }
        withThreads(m_threads, [&] {
            if (const Result<> done = compile(output, report); !done) {
                report.diagnostics.push_back(done.error());
            }
        });
        return report;
    }

private:
    /// Any name that no format claims is read as a map.
    Result<Level> readLevel(Diagnostics& diagnostics) const {
        const Result<FormatHandle> format = extensions().formats().find(m_map, Capability::ReadLevel);
        return format ? (*format)->readLevel(m_map, diagnostics) : readMap(m_map, diagnostics);
    }

    [[nodiscard]] LightQuality lightQuality() const {
        return m_light == "draft" ? LightQuality::Draft
                                  : (m_light == "full" ? LightQuality::Full : LightQuality::Final);
    }

    Result<> compile(const fs::path& output, Report& report) const {
        const Result<Level> level = readLevel(report.diagnostics);
        if (!level) {
            return fail(level.error());
        }
        TextureSearch search;
        if (const auto projectPath = findProjectFile(m_map)) {
            const Result<ProjectFile> project = readProjectFile(*projectPath, report.diagnostics);
            if (!project) {
                return fail(project.error());
            }
            search = textureSearchOf(project->settings);
        }
        search.paths.insert(search.paths.begin(), m_wadPaths.begin(), m_wadPaths.end());

        const auto start = Clock::now();
        TextureSet textures;
        CompiledLevel compiled;
        parallelInvoke(
            [&] {
                compiled =
                    compileLevel(*level, {.threads = m_threads}, ProgressBar().progress()).value_or(CompiledLevel());
            },
            [&] { textures = loadTextures(*level, search, report.diagnostics); });
        const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
        report.diagnostics.insert(report.diagnostics.end(), compiled.diagnostics.begin(), compiled.diagnostics.end());

        const auto visStart = Clock::now();
        Visibility visibility;
        if (m_vis != "none") {
            const VisOptions options{m_vis == "fast" ? VisQuality::Fast : VisQuality::Full, m_threads};
            visibility = computeVisibility(compiled, options, ProgressBar().progress()).value_or(Visibility());
        }
        const double visSeconds = std::chrono::duration<double>(Clock::now() - visStart).count();

        const auto lightStart = Clock::now();
        std::optional<Lighting> lighting;
        if (m_light != "none") {
            lighting = lightLevel(compiled, textures, {lightQuality(), m_threads}, ProgressBar().progress());
            for (Diagnostic diagnostic : lighting->diagnostics) {
                diagnostic.place.file = level->file;
                report.diagnostics.push_back(std::move(diagnostic));
            }
        }
        const double lightSeconds = std::chrono::duration<double>(Clock::now() - lightStart).count();

        const BspOptions options{m_bsp2, level->encoding, &visibility, lighting ? &*lighting : nullptr};
        const Result<BspFormat> format = writeCompiledFiles(output, compiled, textures, options, report.diagnostics);
        if (!format) {
            return fail(format.error());
        }
        const char* formatName = *format == BspFormat::Bsp2 ? "BSP2" : "BSP29";
        report.fields = {
            {"verdict", std::string(verdictName(compiled.verdict))},
            {"output", output.string()},
            {"format", formatName},
            {"faces", countOf(compiled.faces.size())},
            {"leafs", countOf(compiled.leafs.size())},
            {"clipnodes", countOf(compiled.clipNodes.size())},
            {"portals", countOf(compiled.portals.size())},
            {"seconds", ValueRecord{{"geometry", seconds}, {"vis", visSeconds}, {"light", lightSeconds}}},
        };
        report.text =
            fmt::format("{}: {}, {}, {} faces, {} leafs, {} clipnodes, {:.2f} s", output.string(),
                        verdictName(compiled.verdict), formatName, compiled.faces.size(), compiled.leafs.size(),
                        compiled.clipNodes.size(), seconds + visSeconds + lightSeconds);
        return {};
    }

    std::string m_map;
    std::string m_output;
    std::string m_vis = "full";
    std::string m_light = "full";
    int m_threads = 0;
    std::vector<std::string> m_wadPaths;
    bool m_bsp2 = false;
};

} // namespace

std::unique_ptr<Command> makeCompileCommand() {
    return std::make_unique<CompileCommand>();
}

} // namespace trichord
