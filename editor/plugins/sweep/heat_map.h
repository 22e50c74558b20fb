#pragma once

#include "editor/api/panel_parts.h"
#include "editor/plugins/sweep/sweeper.h"

#include <QTableWidget>

namespace trichord {

/// A sweep's cells in colour. The first axis runs across; a matrix has its weapons down, and an envelope is a plan.
class HeatMap : public HintedView<QTableWidget> {
public:
    HeatMap();

    /// `result` may be null.
    void showResult(const SweepResult* result, SweepMetric metric);
    /// An index into the result's cells.
    [[nodiscard]] std::optional<std::size_t> currentCell() const;
};

/// "Hit rate 75% (53% to 89%)", for each metric that has a value.
[[nodiscard]] QStringList describeSweepCell(const SweepCell& cell);

} // namespace trichord
