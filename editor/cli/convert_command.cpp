#include "core/base/files.h"
#include "core/model/project_settings.h"
#include "editor/cli/commands.h"
#include "editor/cli/convert_project.h"
#include "editor/cli/plugins.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/level_exchange.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_io.h"
#include "importers/unreal/unreal_export.h"
#include "importers/wad/texture_loader.h"

#include <fmt/format.h>

namespace trichord {
namespace {

Report wrongUsage(std::string message, const std::string& file) {
    return Report().failWith({Severity::Error, std::move(message), {file}}, ExitStatus::WrongUsage);
}

class ConvertCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("IN", m_input, "A level, a table, a folder of tables, a project or another known file");
        arguments.positional("OUT", m_output,
                             "A file, whose extension chooses the format; a folder; or a project to import into");
        arguments.flag("--bake", m_bake, "Turn a level into a plain Quake map, with additive brushes only");
        arguments.flag("--unreal", m_unreal, "Write a level and its tables to the folder OUT, for Unreal 5");
        arguments.option("--table", "KIND", m_table,
                         "Which table IN holds, if its name does not say; generic for your own columns");
        arguments.choice("--format", m_format, {"csv", "json"}, "The format of tables that go to a folder");
        arguments.flag("--replace", m_replace, "When importing, remove the rows that IN lacks");
        arguments.flag("--dry-run", m_dryRun, "When importing, list what would change and write nothing");
        arguments.option("--row", "NAME", m_rows, "Write only this row, or TABLE.ROW, into another game's file");
        arguments.option("--base", "FILE", m_base, "Write the rows into a copy of this file, not into OUT as it is");
        arguments.option("--option", "KEY=VALUE", m_assignments, "A setting of either format, such as scale=2");
        arguments.option("--wad-path", "DIR", m_wadPaths, "Also look here for the textures that a level exports");
    }

    Report run() override {
        m_exchanges = extensions().exchangeFormats();
        const ExchangeFormat* conversion = findConversion(m_exchanges, m_input, m_output);
        const ExchangeFormat* tablesIn = exchange(m_input, Exchange::ImportTables);
        const ExchangeFormat* rowsOut = exchange(m_output, Exchange::ExportRows);
        const ExchangeFormat* levelOut = m_unreal ? &m_unrealFolder : exchange(m_output, Exchange::ExportLevel);
        const Result<ExchangeOptions> options =
            parseExchangeOptions(m_assignments, std::array{conversion, tablesIn, rowsOut, levelOut,
                                                           exchange(m_input, Exchange::ImportLevel)});
        if (!options) {
            return Report().failWith(options.error(), ExitStatus::WrongUsage);
        }
        m_options = *options;

        const bool imports = isProjectPath(m_output);
        if (!imports && (m_replace || m_dryRun)) {
            return wrongUsage("--replace and --dry-run are for importing, and this is no project", m_output);
        }
        if (imports && isProjectPath(m_input)) {
            return wrongUsage("this is a project, so name a table file or a folder of them to import into it",
                              m_output);
        }
        if (rowsOut == nullptr && (!m_rows.empty() || !m_base.empty())) {
            return wrongUsage("--row and --base are for writing rows into another game's file", m_output);
        }
        if (m_unreal) {
            const bool isLevel = isProjectPath(m_input) || canImportLevel(m_input, formats(), m_exchanges);
            return isLevel && !isFile(m_output) ? convertLevel(true, true)
                                                : wrongUsage("--unreal takes a level or a project, and writes a folder",
                                                             isLevel ? m_output : m_input);
        }
        if (conversion != nullptr) {
            return convertFile(*conversion);
        }
        const bool toLevel =
            levelOut != nullptr || (!isFolder(m_output) && formats().find(m_output, Capability::WriteLevel));
        if (canImportLevel(m_input, formats(), m_exchanges) && !isTable() && !isFolder(m_input)) {
            return convertLevel(toLevel, levelOut != nullptr);
        }
        if (isProjectPath(m_input) && toLevel) {
            return convertLevel(true, levelOut != nullptr);
        }
        if (!isTable() && tablesIn == nullptr && !isFolder(m_input)) {
            return refuseInput();
        }
        return m_bake ? wrongUsage("--bake is for levels, and this is a table", m_input)
                      : convertTables(tablesIn, rowsOut);
    }

private:
    [[nodiscard]] static const FormatRegistry& formats() { return extensions().formats(); }
    [[nodiscard]] bool isTable() const { return formats().find(m_input, Capability::ReadTable).has_value(); }
    [[nodiscard]] const ExchangeFormat* exchange(const std::string& path, Exchange kind) const {
        return isFolder(path) ? nullptr : findExchangeFormat(m_exchanges, path, kind);
    }

    [[nodiscard]] Report refuseInput() const {
        std::vector<std::string> known = formats().dialogFilters(Capability::ReadLevel);
        std::ranges::copy(formats().dialogFilters(Capability::ReadTable), std::back_inserter(known));
        std::vector<std::string> targets;
        for (const ExchangeFormat& format : m_exchanges) {
            const std::string filter = dialogFilterOf(format.name, format.extensions);
            if ((format.importLevel || format.importTables || format.convert) &&
                std::ranges::count(known, filter) == 0) {
                known.push_back(filter);
            }
            if (findExchangeFormat({&format, 1}, m_input, Exchange::Convert) != nullptr) {
                std::ranges::copy(format.convertsTo, std::back_inserter(targets));
            }
        }
        if (!targets.empty()) {
            return wrongUsage(fmt::format("a {} file can only become {}",
                                          std::filesystem::path(m_input).extension().string(),
                                          fmt::join(targets, " or ")),
                              m_output);
        }
        return wrongUsage(fmt::format("cannot convert a file of this kind; the formats are {}", fmt::join(known, ", ")),
                          m_input);
    }

    [[nodiscard]] Report write(Report report, const Result<PendingFiles>& files) const {
        return reportFiles(std::move(report), files.and_then([](const PendingFiles& each) { return writeFiles(each); }),
                           m_output);
    }

    [[nodiscard]] Report writeOne(Report report, const Result<std::string>& bytes) const {
        const Result<> written =
            bytes.and_then([&](const std::string& text) { return writeFileAtomically(m_output, text); });
        if (!written) {
            return report.failWith(written.error());
        }
        report.fields = {{"output", m_output}};
        report.text = "Wrote " + m_output;
        return report;
    }

    [[nodiscard]] Report convertFile(const ExchangeFormat& format) const {
        if (m_bake || !m_table.empty()) {
            return wrongUsage("--bake is for levels and --table for tables, and this is neither", m_input);
        }
        Report report;
        const Result<PendingFiles> files =
            format.convert(m_input, m_output, optionsFor(format, m_options), report.diagnostics);
        return write(std::move(report), files);
    }

    [[nodiscard]] Report convertTables(const ExchangeFormat* source, const ExchangeFormat* target) const {
        const TableConversion conversion{m_input, m_output, {m_table, m_replace}, m_format, m_dryRun,
                                         source,  m_options};
        if (target != nullptr) {
            return exportIntoFile(conversion, *target, m_rows, m_base);
        }
        if (isProjectPath(m_output)) {
            return importIntoProject(conversion);
        }
        if (source != nullptr || isFolder(m_input) || isProjectPath(m_input) || isFolder(m_output) ||
            m_output.ends_with('/')) {
            return exportFromFolder(conversion);
        }
        if (const Result<FormatHandle> format = formats().find(m_output, Capability::WriteTable); !format) {
            return Report().failWith(format.error(), ExitStatus::WrongUsage);
        }
        Report report;
        const Result<std::string> bytes =
            formats().readTable(m_input, m_table, report.diagnostics).and_then([&](const Table& table) {
                return formats().formatTable(table, m_output);
            });
        return writeOne(std::move(report), bytes);
    }

    /// Only an export needs the project round the level.
    [[nodiscard]] Result<Project> readLevelInput(bool exports, Diagnostics& diagnostics) const {
        if (isProjectPath(m_input)) {
            return openProject(m_input, formats(), diagnostics);
        }
        return importLevel(m_input, formats(), m_exchanges, m_options, diagnostics).and_then([&](Level level) {
            Result<Project> project = exports ? openProjectAbove(m_input, formats(), diagnostics) : Project();
            if (project) {
                project->level = std::move(level);
            }
            return project;
        });
    }

    [[nodiscard]] Report convertLevel(bool knownOutput, bool exports) const {
        if (!m_table.empty()) {
            return wrongUsage("--table is for tables, and this is a level", m_input);
        }
        if (std::error_code absent; m_bake && std::filesystem::equivalent(m_input, m_output, absent)) {
            return wrongUsage("baking cannot be undone, so it does not replace its source; name another file",
                              m_output);
        }
        if (std::error_code absent; exports && std::filesystem::equivalent(m_input, m_output, absent)) {
            return wrongUsage("an export can lose things, so it does not replace its source; name another file",
                              m_output);
        }
        if (!knownOutput && isProjectPath(m_output)) {
            return wrongUsage("only tables are imported into a project; name a new .map in its levels folder, or add "
                              "this to a level with the editor's Import",
                              m_output);
        }
        if (!knownOutput) {
            const Result<FormatHandle> format = formats().find(m_output, Capability::WriteLevel);
            std::string message = format ? "this is a folder; name a file" : format.error().message;
            for (const ExchangeFormat& each : m_exchanges) {
                message += each.exportLevel && !format ? fmt::format(" or {}", fmt::join(each.extensions, " or ")) : "";
            }
            return wrongUsage(message, m_output);
        }
        Report report;
        Result<Project> project = readLevelInput(exports, report.diagnostics);
        if (!project) {
            return report.failWith(project.error());
        }
        TextureSearch search = textureSearchOf(*project->settings);
        search.paths.insert(search.paths.begin(), m_wadPaths.begin(), m_wadPaths.end());
        const TextureSet textures = exports ? loadTextures(project->level, search, report.diagnostics) : TextureSet();
        const Result<Level> level = m_bake ? bakedFor(project->level, m_output, report.diagnostics) : project->level;
        if (!level) {
            return report.failWith(level.error());
        }
        if (!exports) {
            listWhatACopyLeaves(*level, m_output, report.diagnostics);
            const Result<std::string> bytes = formats().formatLevel(*level, m_output).and_then([&](std::string text) {
                return keepReplacedLevel(m_output, text, report.diagnostics).map([&] { return std::move(text); });
            });
            return writeOne(std::move(report), bytes);
        }
        project->level = *level;
        const Progress progress;
        const LevelExport source{*project, textures, m_options, progress};
        const Result<PendingFiles> files =
            m_unreal ? unrealFilesOf(source, m_output, report.diagnostics)
                     : exportLevelFiles(source, m_output, formats(), m_exchanges, report.diagnostics);
        return write(std::move(report), files);
    }

    std::string m_input;
    std::string m_output;
    std::string m_table;
    std::string m_format = "csv";
    std::string m_base;
    std::vector<std::string> m_rows;
    std::vector<std::string> m_assignments;
    std::vector<std::string> m_wadPaths;
    bool m_bake = false;
    bool m_unreal = false;
    bool m_replace = false;
    bool m_dryRun = false;
    std::vector<ExchangeFormat> m_exchanges;
    ExchangeFormat m_unrealFolder = unrealFolderFormat();
    ExchangeOptions m_options;
};

} // namespace

std::unique_ptr<Command> makeConvertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace trichord
