#include "importers/exchange/row_exchange.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {

namespace fs = std::filesystem;

Result<std::vector<ImportPlan>> planImports(const ExchangeFormat& format, const Tables& tables, const fs::path& file,
                                            const ImportOptions& choice, const ExchangeOptions& options,
                                            Diagnostics& diagnostics) {
    const Result<std::vector<Table>> read = format.importTables(file, tables, optionsFor(format, options), diagnostics);
    if (!read) {
        return fail(read.error());
    }
    std::vector<ImportPlan> plans;
    std::vector<std::string> others;
    for (const Table& rows : *read) {
        if (rows.size() == 0) {
            continue;
        }
        if (!choice.table.empty() && !equalsIgnoringCase(choice.table, rows.name())) {
            others.push_back(rows.name());
            continue;
        }
        Result<ImportPlan> plan = planRows(tables, rows, choice.replace);
        if (!plan) {
            return fail(plan.error());
        }
        plans.push_back(std::move(*plan));
    }
    if (plans.empty()) {
        return fail(others.empty()
                        ? "there is nothing in it that becomes a row"
                        : fmt::format("it has no rows for {}, only for {}", choice.table, fmt::join(others, ", ")),
                    {file.string()});
    }
    if (!others.empty()) {
        diagnostics.push_back(
            {Severity::Info, fmt::format("its rows for {} were left out", fmt::join(others, ", ")), {file.string()}});
    }
    return plans;
}

std::vector<RowName> rowsFor(const ExchangeFormat& format, std::span<const Table> tables) {
    std::vector<RowName> rows;
    for (const Table& table : tables) {
        if (std::ranges::count(format.tables, table.name()) > 0) {
            for (const Table::RowPointer& row : table.rows()) {
                rows.push_back({table.name(), row->name});
            }
        }
    }
    return rows;
}

Result<std::vector<RowName>> rowsNamed(const ExchangeFormat& format, const Tables& tables,
                                       std::span<const std::string> names) {
    const std::vector<RowName> all = rowsFor(format, tables.all());
    std::vector<RowName> rows;
    for (const std::string& name : names) {
        bool found = false;
        for (const RowName& row : all) {
            if (equalsIgnoringCase(name, row.row) || equalsIgnoringCase(name, row.table + '.' + row.row)) {
                found = true;
                if (std::ranges::count(rows, row) == 0) {
                    rows.push_back(row);
                }
            }
        }
        if (!found) {
            return fail(fmt::format("no row \"{}\" in {}", name, fmt::join(format.tables, " or ")));
        }
    }
    return rows;
}

Result<std::string> formatRows(const ExchangeFormat& format, RowExport source, const fs::path& path,
                               Diagnostics& diagnostics) {
    if (source.rows.empty()) {
        return fail(fmt::format("{} holds rows of {}, and there are none", format.name, fmt::join(format.tables, ", ")),
                    {path.string()});
    }
    if (source.existingPath.empty() && isFile(path)) {
        source.existingPath = path;
    }
    if (!source.existingPath.empty()) {
        Result<std::string> bytes = readFile(source.existingPath);
        if (!bytes) {
            return bytes;
        }
        source.existing = std::move(*bytes);
    }
    source.options = optionsFor(format, source.options);
    return format.exportRows(source, path, diagnostics);
}

} // namespace trichord
