#pragma once

#include "core/model/tables.h"

namespace trichord {

enum class RowFate : std::uint8_t { Added, Changed, Removed };

struct CellChange {
    std::string column;
    /// Null where the row lacks the column.
    Value before;
    Value after;
};

struct RowChange {
    RowFate fate = RowFate::Changed;
    std::string row;
    /// Only for a changed row.
    std::vector<CellChange> cells;
};

/// Rows are matched by name. Removed ones come last.
[[nodiscard]] std::vector<RowChange> diffTables(const Table& before, const Table& after);
/// The members and items that differ within the cells, named as in `doom.frames.0.duration`, for a person to read.
[[nodiscard]] std::vector<CellChange> innermostChanges(std::span<const CellChange> cells);
/// The same rows, with the same values, in the same order.
[[nodiscard]] bool sameRows(const Table& a, const Table& b);
/// "2 rows added, 1 changed, 0 removed".
[[nodiscard]] std::string summarizeChanges(std::span<const RowChange> changes);

/// Takes into `ours` what changed from `base` to `theirs`, cell by cell. Where both changed, ours stands, and a warning
/// gives theirs.
[[nodiscard]] Table mergeChanges(const Table& base, const Table& ours, const Table& theirs, Diagnostics& diagnostics);

} // namespace trichord
