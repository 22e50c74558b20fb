// Times a table of many rows in the whole editor window. Each line is a step and its median milliseconds, with
// painting.
#include "core/document/grid_edits.h"
#include "editor/plugins/tables/tables_panel.h"
#include "importers/tables/table_csv.h"
#include "tests/bench/editor_bench.h"
#include "tests/support/results.h"

#include <QScrollBar>
#include <QTableView>
#include <fmt/core.h>

namespace trichord {
namespace {

void timeStep(const char* name, int runs, FunctionRef<void(int)> step) {
    const std::vector<double> times = timeRuns(runs, step);
    fmt::print("{}\t{:.1f}\n", name, times[times.size() / 2]);
}

std::string manyProjectiles(int rows) {
    std::string csv = "---,speed,mass,impact_damage\n";
    for (int row = 0; row < rows; ++row) {
        csv += fmt::format("Shot{},{},{},MISL\n", row * 7919LL % rows, 10 + row * 31 % 997, 1 + row % 13);
    }
    return csv;
}

void timeTable(int rows) {
    Editor editor;
    editor.context.clock.stop();
    editor.window.show();
    Document& document = editor.context.workspace.document();
    const auto edit = [&](Edit change) { test::must(document.edit("Bench", change)); };
    auto& panel =
        dynamic_cast<TablesPanel&>(*editor.window.findChild<QWidget*>("tables")->findChild<QTableView*>()->parent());
    const auto columnOf = [&](const char* name) {
        return static_cast<int>(panel.table().schema().find(name) - panel.table().schema().fields.data());
    };
    Diagnostics ignored;
    const Table base = panel.table();
    Table many = base;
    const std::string csv = manyProjectiles(rows) + "Homing,100,1,MISL\n";
    timeStep("Read CSV", 1, [&](int) { many = parseTableCsv(csv, "bench.csv", base, ignored).value(); });
    edit([&](Project& draft) -> Result<> {
        Table& table = *draft.tables.table(base.name());
        for (std::size_t row = 0; row < many.size(); ++row) {
            test::must(table.merge(many.record(row)));
        }
        return {};
    });
    panel.showRows(std::array{panel.table().size() / 2}, columnOf("speed"));
    QApplication::processEvents();
    timeStep("Scroll a page", 51, [&](int run) { panel.grid->verticalScrollBar()->setValue(run * rows / 51); });
    timeStep("Sort by name", 5, [&](int run) { panel.model->sort(0, Qt::SortOrder(run % 2)); });
    timeStep("Sort by number", 5, [&](int run) { panel.model->sort(columnOf("speed"), Qt::SortOrder(run % 2)); });
    panel.model->sort(-1, Qt::AscendingOrder);
    timeStep("Filter, first key", 1, [&](int) { panel.model->setFilter("s"); });
    timeStep("Filter, later keys", 7, [&](int run) { panel.model->setFilter(QString("shot1234").left(run + 2)); });
    panel.model->setFilter({});
    const QModelIndex cell = panel.model->index(rows / 2, columnOf("speed"));
    timeStep("Edit a cell", 11, [&](int run) { panel.model->setData(cell, QString::number(50 + run), Qt::EditRole); });
    timeStep("Rename a row", 5,
             [&](int run) { panel.model->setData(cell.siblingAtColumn(0), QString("N%1").arg(run), Qt::EditRole); });
    timeStep("Select all", 1, [&](int) { panel.grid->selectAll(); });
    const CellBlock block = panel.grid->blockOf(panel.grid->selectedLines(), std::array{columnOf("mass")});
    timeStep("Fill a column", 1,
             [&](int) { edit([&](Project& draft) { return fillDown(draft, base.name(), block); }); });
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    return trichord::runWithApplication(argc, argv, [] {
        trichord::timeTable(std::max(QApplication::arguments().value(1, "10000").toInt(), 100));
        return 0;
    });
}
