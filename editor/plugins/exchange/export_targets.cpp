#include "editor/plugins/exchange/export_targets.h"

#include "editor/api/shown_table.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/level_exchange.h"
#include "importers/exchange/row_exchange.h"
#include "importers/unreal/unreal_export.h"
#include "importers/wad/wad_paths.h"

#include <fmt/format.h>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTablesGroup = "Tables";
constexpr const char* kEveryRow = "every row that suits the format";

std::string chosen(const ExportRequest& request, const ExchangeOption& option) {
    const auto given = request.options.find(option.key);
    return given != request.options.end() ? given->second : option.usual;
}

class TargetList {
public:
    explicit TargetList(const EditorContext& context)
        : m_context(context), m_project(context.workspace.project()),
          m_stem(m_project.level.file.empty() ? "level" : toQString(fs::path(m_project.level.file).stem().string())) {}

    std::vector<ExportTarget> make() && {
        const std::vector<ExchangeFormat> exchanges = m_context.core.exchangeFormats();
        addLevelExport(unrealFolderFormat());
        m_targets.back().title = kUnrealTarget;
        m_targets.back().stem += "_unreal";
        m_targets.back().help =
            "The brushes as T3D, a glTF mesh for each zone, PNG textures, the entities and tables as "
            "DataTables with their C++ headers, and the steps to import them.";
        for (const ExchangeFormat& format : exchanges) {
            if (format.exportLevel) {
                addLevelExport(format);
            }
        }
        for (const FormatHandle& format : m_context.core.formats().all(Capability::WriteLevel)) {
            addLevelCopy(format);
        }
        for (const FormatHandle& format : m_context.core.formats().all(Capability::WriteTable)) {
            addTable(format);
        }
        addAllTables();
        for (const ExchangeFormat& format : exchanges) {
            if (format.exportRows) {
                addRows(format);
            }
        }
        return std::move(m_targets);
    }

private:
    void addLevelExport(const ExchangeFormat& format) {
        m_targets.push_back({"Level", toQString(format.name), "The open level as it is now, saved or not.", m_stem,
                             format.extensions, format.options, false,
                             [format, project = m_project, textures = m_context.workspace.textures()](
                                 const ExportRequest& request, Diagnostics& diagnostics) {
                                 return format.exportLevel({project, *textures, request.options, request.progress},
                                                           request.path, diagnostics);
                             }});
    }

    void addLevelCopy(const FormatHandle& format) {
        const ExchangeOption bake{"bake", "Brushes", "baked", {"baked", "as they are"}};
        const auto files = [format, bake, level = m_project.level](const ExportRequest& request,
                                                                   Diagnostics& diagnostics) {
            const Result<Level> copy = chosen(request, bake) == "baked" ? bakedFor(level, request.path, diagnostics)
                                                                        : withWadPathsFor(level, request.path);
            return copy.map([&](const Level& each) {
                listWhatACopyLeaves(each, request.path, diagnostics);
                return PendingFiles{{request.path, format->formatLevel(each, request.path)}};
            });
        };
        m_targets.push_back({"Level",
                             toQString(format->name),
                             "A copy of the open level. Baked, it has additive brushes only, which any Quake editor or "
                             "compiler takes.",
                             m_stem + "_baked",
                             format->extensions,
                             {bake},
                             false,
                             files});
    }

    void addTable(const FormatHandle& format) {
        ExchangeOption table{"table", "Table", shownTableOf(m_context)};
        for (const Table& each : m_project.tables.all()) {
            table.choices.push_back(each.name());
        }
        const auto files = [table, tables = m_project.tables, &formats = m_context.core.formats()](
                               const ExportRequest& request, Diagnostics&) -> Result<PendingFiles> {
            return PendingFiles{
                {request.path, formats.formatTable(*tables.table(chosen(request, table)), request.path)}};
        };
        m_targets.push_back({kTablesGroup,
                             toQString(format->name),
                             "Every row of one table.",
                             toQString(table.usual),
                             format->extensions,
                             {table},
                             false,
                             files});
    }

    void addAllTables() {
        ExchangeOption kind{"format", "Format", ".csv"};
        for (const FormatHandle& format : m_context.core.formats().all(Capability::WriteTable)) {
            kind.choices.insert(kind.choices.end(), format->extensions.begin(), format->extensions.end());
        }
        const auto files = [kind, tables = m_project.tables, &formats = m_context.core.formats()](
                               const ExportRequest& request, Diagnostics&) -> Result<PendingFiles> {
            return tableFilesOf(tables.all(), request.path, chosen(request, kind), formats);
        };
        m_targets.push_back({kTablesGroup,
                             kAllTablesTarget,
                             "A file for each table, in a folder.",
                             "exported_tables",
                             {},
                             {kind},
                             false,
                             files});
    }

    [[nodiscard]] std::vector<RowName> selectedRowsFor(const ExchangeFormat& format) const {
        std::vector<RowName> rows;
        const std::optional<RowAddress>& selected = m_context.workspace.selectedRow();
        if (selected && std::ranges::count(format.tables, selected->table) > 0) {
            for (const std::size_t index : m_context.workspace.selectedRows()) {
                rows.push_back({selected->table, m_project.tables.table(selected->table)->rows()[index]->name});
            }
        }
        return rows;
    }

    void addRows(const ExchangeFormat& format) {
        const std::vector<RowName> selected = selectedRowsFor(format);
        ExchangeOption rows{"rows", "Rows", kEveryRow, {kEveryRow}};
        if (!selected.empty()) {
            rows.usual = selected.size() == 1 ? selected[0].row : fmt::format("the {} selected", selected.size());
            rows.choices.insert(rows.choices.begin(), rows.usual);
        }
        std::vector<ExchangeOption> options{rows, {kBaseFileOption, "Start from", "the file itself, if it exists"}};
        options.insert(options.end(), format.options.begin(), format.options.end());
        const auto files = [format, rows, selected, tables = m_project.tables](
                               const ExportRequest& request, Diagnostics& diagnostics) -> Result<PendingFiles> {
            const bool every = chosen(request, rows) == kEveryRow;
            const RowExport source{.tables = tables,
                                   .rows = every ? rowsFor(format, tables.all()) : selected,
                                   .chosen = !every,
                                   .existingPath = chosen(request, {kBaseFileOption}),
                                   .options = request.options};
            return PendingFiles{{request.path, formatRows(format, source, request.path, diagnostics)}};
        };
        m_targets.push_back({"Other games", toQString(format.name),
                             toQString(fmt::format("Rows of {}. In a file that exists, only their entries change.",
                                                   fmt::join(format.tables, ", "))),
                             m_stem, format.extensions, options, true, files});
    }

    const EditorContext& m_context;
    const Project& m_project;
    QString m_stem;
    std::vector<ExportTarget> m_targets;
};

} // namespace

std::vector<ExportTarget> exportTargetsOf(const EditorContext& context) {
    return TargetList(context).make();
}

std::vector<ExportTarget> conversionTargetsOf(const EditorContext& context, const fs::path& file) {
    std::vector<ExportTarget> targets;
    for (const ExchangeFormat& format : context.core.exchangeFormats()) {
        if (findExchangeFormat({&format, 1}, file, Exchange::Convert) == nullptr) {
            continue;
        }
        const auto files = [format, file](const ExportRequest& request, Diagnostics& diagnostics) {
            return format.convert(file, request.path, request.options, diagnostics);
        };
        for (const std::string& extension : format.convertsTo) {
            targets.push_back({toQString(format.name),
                               toQString(extension),
                               "Writes a copy in another format.",
                               toQString((file.parent_path() / file.stem()).string()),
                               {extension},
                               format.options,
                               false,
                               files});
        }
    }
    return targets;
}

} // namespace trichord
