#include "core/base/parallel.h"
#include "core/base/text.h"
#include "editor/cli/commands.h"
#include "editor/cli/compile_job.h"
#include "editor/cli/progress_bar.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// The names list "none" and then the enumerators, in order.
template <typename Quality>
std::optional<Quality> qualityOf(const std::string& name, const std::vector<std::string>& names) {
    const auto index = std::ranges::find(names, name) - names.begin();
    return index == 0 ? std::nullopt : std::optional(static_cast<Quality>(index - 1));
}

Report compileOnce(const CompileJob& job) {
    Diagnostics diagnostics;
    const Result<CompileJob::Inputs> inputs = job.read(diagnostics);
    if (!inputs) {
        return Report{.diagnostics = diagnostics}.failWith(inputs.error());
    }
    const auto build = buildLevel(inputs->level, inputs->textures, job.settings, ProgressBar().progress());
    return build ? job.write(*inputs, *build, std::move(diagnostics)) : Report{.status = ExitStatus::InputFault};
}

class CompileCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("MAP", m_map, "The level to compile");
        arguments.option("-o,--output", "OUT.bsp", m_output, "Where to write; by default beside the map");
        arguments.choice("--vis", m_vis, m_visNames, "Visibility data; by default full");
        arguments.choice("--light", m_light, m_lightNames, "Lighting; by default full");
        arguments.integer("--threads", m_job.settings.threads, 1, 1024,
                          "Most threads to use; by default one for each core");
        arguments.option("--wad-path", "DIR", m_job.wadPaths, "A further folder to search for WAD files");
        arguments.flag("--bsp2", m_job.forceBsp2, "Write BSP2 even if the level fits BSP29");
        arguments.flag("--watch", m_watch, "Compile again each time the map is saved, until Ctrl+C");
    }

    Report run() override {
        m_job.map = m_map;
        m_job.output = m_output.empty() ? fs::path(m_map).replace_extension(".bsp") : fs::path(m_output);
        m_job.settings.vis = qualityOf<VisQuality>(m_vis, m_visNames);
        m_job.settings.light = qualityOf<LightQuality>(m_light, m_lightNames);
        Report report;
        if (!equalsIgnoringCase(m_job.output.extension().string(), ".bsp")) {
            return report.failWith({Severity::Error, "the output's name must end in .bsp", {m_job.output.string()}},
                                   ExitStatus::WrongUsage);
        }
        // Before the work, which may take minutes.
        if (std::error_code unreadable;
            !fs::is_directory(fs::absolute(m_job.output).parent_path(), unreadable) && !m_output.empty()) {
            return report.failWith({Severity::Error, "the output's folder does not exist", {m_output}});
        }
        withThreads(m_job.settings.threads, [&] { report = m_watch ? watchAndCompile(m_job) : compileOnce(m_job); });
        return report;
    }

private:
    std::vector<std::string> m_visNames{"none", "fast", "full"};
    std::vector<std::string> m_lightNames{"none", "draft", "full", "final"};
    CompileJob m_job;
    std::string m_map;
    std::string m_output;
    std::string m_vis = "full";
    std::string m_light = "full";
    bool m_watch = false;
};

} // namespace

std::unique_ptr<Command> makeCompileCommand() {
    return std::make_unique<CompileCommand>();
}

} // namespace trichord
