#include "editor/plugins/sweep/heat_map.h"

#include "editor/api/panel_parts.h"

#include <QHeaderView>

#include <set>

namespace trichord {
namespace {

constexpr int kHeatCellRole = Qt::UserRole;
/// An envelope with more rows or columns than this is shown whole, in colour alone.
constexpr int kMostLabelledPlaces = 8;

/// Where each cell goes in the table.
struct HeatLayout {
    QStringList columns;
    QStringList rows;
    /// A column and a row for each cell.
    std::vector<QPoint> places;
};

HeatLayout layoutOfAxes(const SweepResult& result) {
    const SweepPlan& plan = result.sweep.plan;
    const std::size_t across = result.kind == SweepKind::Matrix ? 1 : 0;
    const auto labels = [&](std::size_t axis) {
        QStringList names;
        for (const std::string& value :
             axis < plan.axes.size() ? plan.axes[axis].values : std::vector<std::string>(1)) {
            names << toQString(value).replace("deg", "°");
        }
        return names;
    };
    HeatLayout layout{labels(across), labels(1 - across), {}};
    for (const SweepCell& cell : result.sweep.cells) {
        std::vector<std::size_t> steps = plan.stepsOf(cell.index);
        steps.resize(2);
        layout.places.emplace_back(static_cast<int>(steps[across]), static_cast<int>(steps[1 - across]));
    }
    return layout;
}

/// From above, with +x to the right and +y up.
HeatLayout layoutOfPoints(const HitEnvelope& envelope) {
    std::set<double> xs;
    std::set<double, std::greater<>> ys;
    for (const Vec3& point : envelope.points) {
        xs.insert(point.x);
        ys.insert(point.y);
    }
    const auto label = [](double value) { return QString::number(value, 'f', 0); };
    HeatLayout layout;
    std::ranges::transform(xs, std::back_inserter(layout.columns), label);
    std::ranges::transform(ys, std::back_inserter(layout.rows), label);
    for (const SweepCell& cell : envelope.cells) {
        const Vec3& point = envelope.points[cell.index];
        layout.places.emplace_back(static_cast<int>(std::distance(xs.begin(), xs.find(point.x))),
                                   static_cast<int>(std::distance(ys.begin(), ys.find(point.y))));
    }
    return layout;
}

QString valuesOfCell(const SweepPlan& plan, std::size_t cell) {
    const std::vector<std::size_t> steps = plan.stepsOf(cell);
    std::string text;
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        text += plan.axes[axis].path + " = " + plan.axes[axis].values[steps[axis]] + '\n';
    }
    return toQString(text);
}

void fitSections(QHeaderView& header, bool squeezed, int smallest) {
    header.setMinimumSectionSize(squeezed ? 1 : smallest);
    header.setSectionResizeMode(squeezed ? QHeaderView::Stretch : QHeaderView::Interactive);
}

} // namespace

QStringList describeSweepCell(const SweepCell& cell) {
    QStringList lines;
    for (const SweepMetricName& name : kSweepMetrics) {
        if (const std::optional<Estimate> estimate = cell.estimate(name.metric)) {
            const auto text = [&](double value) { return toQString(formatMetric(value, name.metric)); };
            lines << toQString(name.label) + ' ' + text(estimate->value) +
                         (estimate->low ? QString(" (%1 to %2)").arg(text(*estimate->low), text(*estimate->high)) : "");
        }
    }
    return lines;
}

HeatMap::HeatMap() {
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setMinimumSize(120, 40);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setStyleSheet("QTableView::item:focus { border: 2px solid white; background: #2364b5; color: white; }");
    verticalHeader()->setDefaultSectionSize(24);
    setHint("Run a sweep of the open scenario. Each cell of the heat map opens one of its runs.");
}

void HeatMap::showResult(const SweepResult* result, SweepMetric metric) {
    const QPoint current(currentColumn(), currentRow());
    clear();
    const HeatLayout layout = result == nullptr                     ? HeatLayout()
                              : result->kind == SweepKind::Envelope ? layoutOfPoints(result->sweep)
                                                                    : layoutOfAxes(*result);
    const bool squeezed = result != nullptr && result->kind == SweepKind::Envelope &&
                          std::max(layout.columns.size(), layout.rows.size()) > kMostLabelledPlaces;
    // New sections, since squeezed ones would keep their size.
    setRowCount(0);
    setColumnCount(0);
    fitSections(*horizontalHeader(), squeezed, 44);
    fitSections(*verticalHeader(), squeezed, 20);
    setShowGrid(!squeezed);
    setColumnCount(static_cast<int>(layout.columns.size()));
    setRowCount(static_cast<int>(layout.rows.size()));
    setHorizontalHeaderLabels(layout.columns);
    setVerticalHeaderLabels(layout.rows);
    horizontalHeader()->setVisible(!squeezed);
    verticalHeader()->setVisible(!squeezed && !layout.rows.value(0).isEmpty());
    if (result == nullptr) {
        return;
    }
    const Range range = heatRange(result->sweep.cells, metric);
    for (std::size_t index = 0; index < result->sweep.cells.size(); ++index) {
        const SweepCell& cell = result->sweep.cells[index];
        const std::optional<Estimate> estimate = cell.estimate(metric);
        auto* item = new QTableWidgetItem(estimate ? toQString(formatMetric(estimate->value, metric)) : "–");
        if (squeezed) {
            item->setText({});
        }
        if (estimate) {
            const glm::vec3 heat(heatColor(estimate->value, range));
            const QColor colour = QColor::fromRgbF(heat.x, heat.y, heat.z);
            item->setBackground(colour);
            item->setForeground(qGray(colour.rgb()) > 140 ? Qt::black : Qt::white);
        }
        item->setTextAlignment(Qt::AlignCenter);
        item->setToolTip(plainTip(valuesOfCell(result->sweep.plan, cell.index) + describeSweepCell(cell).join('\n') +
                                  "\nIntervals are 95%. Click to watch a run."));
        item->setData(kHeatCellRole, qulonglong{index});
        setItem(layout.places[index].y(), layout.places[index].x(), item);
    }
    if (!squeezed) {
        resizeColumnsToContents();
    }
    setCurrentIndex(model()->index(current.y(), current.x()));
}

std::optional<std::size_t> HeatMap::currentCell() const {
    return currentItem() != nullptr ? std::optional<std::size_t>(currentItem()->data(kHeatCellRole).toULongLong())
                                    : std::nullopt;
}

} // namespace trichord
