#include "core/base/files.h"
#include "core/compile/bake.h"
#include "editor/cli/commands.h"
#include "editor/cli/convert_project.h"
#include "editor/cli/plugins.h"
#include "importers/paths/file_finder.h"
#include "importers/registry/formats.h"
#include "importers/wad/wad_paths.h"

namespace trichord {
namespace {

class ConvertCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("IN", m_input, "A level, a table, a folder of tables or a project");
        arguments.positional("OUT", m_output,
                             "A file, whose extension chooses the format; a folder; or a project to import into");
        arguments.flag("--bake", m_bake, "Turn a level into a plain Quake map, with additive brushes only");
        arguments.option("--table", "KIND", m_table,
                         "Which table IN holds, if its name does not say; generic for your own columns");
        arguments.choice("--format", m_format, {"csv", "json"}, "The format of tables that go to a folder");
        arguments.flag("--replace", m_replace, "When importing, remove the rows that IN lacks");
        arguments.flag("--dry-run", m_dryRun, "When importing, list what would change and write nothing");
    }

    Report run() override {
        Report report;
        const bool isTable = extensions().formats().find(m_input, Capability::ReadTable).has_value();
        const bool imports = isProjectPath(m_output);
        if (!imports && (m_replace || m_dryRun)) {
            return report.failWith(
                {Severity::Error, "--replace and --dry-run are for importing, and this is no project", {m_output}},
                ExitStatus::WrongUsage);
        }
        if (imports && isProjectPath(m_input)) {
            return report.failWith({Severity::Error,
                                    "this is a project, so name a table file or a folder of them to import into it",
                                    {m_output}},
                                   ExitStatus::WrongUsage);
        }
        const bool several = isFolder(m_input) || isProjectPath(m_input);
        if (!m_bake && (several || (isTable && (imports || isFolder(m_output) || m_output.ends_with('/'))))) {
            const TableConversion conversion{m_input, m_output, {m_table, m_replace}, m_format, m_dryRun};
            return imports ? importIntoProject(conversion) : exportFromFolder(conversion);
        }
        if (const Result<> usage = checkUsage(isTable); !usage) {
            return report.failWith(usage.error(), ExitStatus::WrongUsage);
        }
        const Result<std::string> bytes = isTable ? convertTable(report.diagnostics) : convertLevel(report.diagnostics);
        const Result<> written =
            bytes.and_then([&](const std::string& text) { return writeFileAtomically(m_output, text); });
        if (!written) {
            return report.failWith(written.error());
        }
        report.fields = {{"output", m_output}};
        report.text = "Wrote " + m_output;
        return report;
    }

private:
    [[nodiscard]] Result<> checkUsage(bool isTable) const {
        if (!isTable && !extensions().formats().find(m_input, Capability::ReadLevel)) {
            std::string known;
            for (const Capability capability : {Capability::ReadLevel, Capability::ReadTable}) {
                for (const std::string& filter : extensions().formats().dialogFilters(capability)) {
                    known.append(known.empty() ? "" : ", ").append(filter);
                }
            }
            return fail("cannot convert a file of this kind; the formats are " + known, {m_input});
        }
        if (isTable ? m_bake : !m_table.empty()) {
            return fail(isTable ? "--bake is for levels, and this is a table"
                                : "--table is for tables, and this is a level",
                        {m_input});
        }
        if (std::error_code absent; m_bake && std::filesystem::equivalent(m_input, m_output, absent)) {
            return fail("baking cannot be undone, so it does not replace its source; name another file", {m_output});
        }
        return extensions()
            .formats()
            .find(m_output, isTable ? Capability::WriteTable : Capability::WriteLevel)
            .map([](const FormatHandle&) {});
    }

    Result<std::string> convertLevel(Diagnostics& diagnostics) const {
        return extensions().formats().readLevel(m_input, diagnostics).and_then([&](const Level& level) {
            return m_bake ? bake(level, diagnostics) : extensions().formats().formatLevel(level, m_output);
        });
    }

    Result<std::string> bake(const Level& level, Diagnostics& diagnostics) const {
        const Level baked = withWadPathsFor(bakeLevel(level, diagnostics), m_output);
        if (hasErrors(diagnostics)) {
            return fail("not written, since the level has errors", {m_output});
        }
        return extensions().formats().formatLevel(baked, m_output);
    }

    Result<std::string> convertTable(Diagnostics& diagnostics) const {
        return extensions().formats().readTable(m_input, m_table, diagnostics).and_then([&](const Table& table) {
            return extensions().formats().formatTable(table, m_output);
        });
    }

    std::string m_input;
    std::string m_output;
    std::string m_table;
    std::string m_format = "csv";
    bool m_bake = false;
    bool m_replace = false;
    bool m_dryRun = false;
};

} // namespace

std::unique_ptr<Command> makeConvertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace trichord
