#pragma once

#include "importers/exchange/exchange_format.h"
#include "importers/mesh/level_mesh.h"

// DataTables as Unreal imports them: JSON rows, and a header with the `FTableRowBase` struct that they fill.
namespace trichord {

struct DataTableFiles {
    /// "Ships", for DT_Ships, FTrichordShipsRow and TrichordShipsRow.h.
    std::string stem;
    std::string json;
    std::string header;
};

/// "Ships" for `ships`.
[[nodiscard]] std::string dataTableStemOf(std::string_view table);

[[nodiscard]] DataTableFiles dataTableOf(const Table& table, const std::string& stem, Diagnostics& diagnostics);
/// A row for each entity: its transform in Unreal's axes, the table row that it stands for, and its keys.
[[nodiscard]] DataTableFiles entityTableOf(std::span<const MeshMarker> markers, const Tables& tables,
                                           double centimetresPerUnit);

} // namespace trichord
