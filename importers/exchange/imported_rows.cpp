#include "importers/exchange/imported_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

std::optional<double> plainNumberIn(const Value& value) {
    if (const auto* whole = value.getIf<std::int64_t>()) {
        return static_cast<double>(*whole);
    }
    const auto* number = value.getIf<double>();
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

} // namespace

bool ImportedRows::has(std::string_view table, std::string_view row) const {
    const auto found = std::ranges::find(m_imported, table, &Table::name);
    return found != m_imported.end() && found->indexOf(row);
}

Result<> ImportedRows::set(std::string_view table, const std::string& row, const std::vector<ImportedCell>& cells,
                           const Place& place, Diagnostics& diagnostics) {
    const Table& current = *m_current.table(table);
    if (std::ranges::count(m_imported, table, &Table::name) == 0) {
        m_imported.emplace_back(current).clear();
    }
    Table& rows = *std::ranges::find(m_imported, table, &Table::name);
    if (!rows.indexOf(row)) {
        const std::optional<std::size_t> known = current.indexOf(row);
        if (Result<> added = rows.add(known ? current.record(*known) : ValueRecord{{"Name", row}}); !added) {
            return added;
        }
    }
    const std::size_t index = *rows.indexOf(row);
    const auto warn = [&](const ImportedCell& cell, const std::string& what) {
        diagnostics.push_back(
            {Severity::Warning, fmt::format("{}, row \"{}\": {}: {}", table, row, cell.path, what), place});
    };
    for (const ImportedCell& cell : cells) {
        Value value = cell.value;
        const Result<const Field*> field = fieldAt(rows.schema(), cell.path);
        if (const std::optional<double> number = plainNumberIn(value); number && field) {
            if (!std::isfinite(*number)) {
                warn(cell, "the file's value is not a number, and was left out");
                continue;
            }
            if (const double held = std::clamp(*number, (*field)->range.min, (*field)->range.max); held != *number) {
                warn(cell, fmt::format("{:g} is out of range, and became {:g}", *number, held));
                value = held;
            }
        }
        if (Result<> done = rows.set(index, cell.path, value); !done) {
            return done;
        }
    }
    return {};
}

bool isDefaultRow(const Table& table, std::size_t row) {
    const Table* defaults = defaultTables().table(table.name());
    const auto index = defaults != nullptr ? defaults->indexOf(table.rows()[row]->name) : std::nullopt;
    return index && defaults->record(*index) == table.record(row);
}

} // namespace trichord
