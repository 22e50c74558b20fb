#include "importers/project/own_aircraft.h"

#include "core/model/table_columns.h"
#include "importers/project/project_io.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {

bool holdsOwnAircraft(const std::filesystem::path& path, const Table& aircraft, const FormatRegistry& formats,
                      Diagnostics& diagnostics) {
    const auto readOver = [&](const Table& base) {
        Diagnostics ignored;
        return formats.find(path, Capability::ReadTable).and_then([&](const FormatHandle& format) {
            return format->readTable(path, base, ignored);
        });
    };
    const Result<Table> generic = readOver(Table::generic(aircraft.name()));
    if (!generic) {
        return false;
    }
    const std::vector<std::string> columns = ownColumnNames(*generic);
    const auto foreign = static_cast<std::size_t>(std::ranges::count_if(
        columns, [&](const std::string& name) { return aircraft.schema().find(name) == nullptr; }));
    const std::string outcome =
        fmt::format("the file is kept as the generic table {}, whose rows do not fly", kOwnAircraftTable);
    if (foreign > 1 && 2 * foreign >= columns.size()) {
        diagnostics.push_back(
            {Severity::Info,
             fmt::format("{} of its {} columns are not an aircraft's fields, so {}", foreign, columns.size(), outcome),
             {path.string()}});
        return true;
    }
    const Result<Table> typed = readOver(aircraft);
    if (!typed) {
        // With no column of its own, it was surely meant to fly.
        diagnostics.push_back({foreign == 0 ? Severity::Error : Severity::Warning,
                               fmt::format("{}; until that is mended, {}", typed.error().message, outcome),
                               typed.error().place});
    }
    return !typed;
}

} // namespace trichord
