#include "core/check/finding.h"
#include "editor/cli/commands.h"
#include "editor/cli/plugins.h"
#include "editor/cli/progress_bar.h"
#include "importers/project/project_check.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

std::string countOf(const Diagnostics& diagnostics, Severity severity) {
    const auto count = std::ranges::count(diagnostics, severity, &Diagnostic::severity);
    return fmt::format("{} {}{}", count, severityName(severity), count == 1 ? "" : "s");
}

class CheckCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("PATH", m_path, "A project's folder, a level, a table or a scenario");
        arguments.option("--table", "KIND", m_table, "Which table PATH holds, if its name does not say");
    }

    Report run() override {
        const ProgressBar bar;
        const auto [kind, diagnostics] =
            checkPath(m_path, m_table, extensions().formats(), extensions().validators(), bar.progress());
        return {.diagnostics = diagnostics,
                .fields = {{"kind", kind}},
                .text = fmt::format("{}: {}, {}", m_path, countOf(diagnostics, Severity::Error),
                                    countOf(diagnostics, Severity::Warning))};
    }

private:
    std::string m_path;
    std::string m_table;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace trichord
