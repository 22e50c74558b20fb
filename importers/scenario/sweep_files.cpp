#include "importers/scenario/sweep_files.h"

#include "core/base/text.h"
#include "importers/scenario/escaping.h"

#include <fmt/format.h>

namespace trichord {
namespace {

std::string sweepNumber(const std::optional<double>& number) {
    return number ? formatNumber(std::round(*number * 1e6) / 1e6 + 0.0) : "";
}

std::string heatFill(const Vec3& color) {
    const auto byte = [](double share) { return std::lround(share * 255); };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(color.x), byte(color.y), byte(color.z));
}

std::string heatText(double x, double y, std::string_view text, std::string_view attributes = "") {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escapedForSvg(text));
}

class HeatMapPage {
public:
    HeatMapPage(const SweepPlan& plan, std::span<const SweepCell> cells, SweepMetric metric)
        : m_plan(plan), m_cells(cells), m_metric(metric), m_range(heatRange(cells, metric)),
          m_columns(plan.axes.empty() ? 1 : plan.axes.front().values.size()), m_rows(plan.cellCount() / m_columns),
          m_cellWidth(std::clamp(1100.0 / static_cast<double>(m_columns), 4.0, 84.0)),
          m_cellHeight(std::clamp(700.0 / static_cast<double>(m_rows), 4.0, 44.0)) {
        for (std::size_t row = 0; row < m_rows; ++row) {
            m_left = std::max(m_left, 40 + kLetterWidth * static_cast<double>(rowLabel(row).size()));
        }
        for (std::size_t column = 0; column < m_columns; ++column) {
            m_longestLabel = std::max(m_longestLabel, kLetterWidth * static_cast<double>(columnLabel(column).size()));
        }
    }

    [[nodiscard]] std::string format(std::string_view title) const {
        const double right = m_left + m_cellWidth * static_cast<double>(m_columns);
        const double legend = bottom() + (labelsSlant() ? m_longestLabel * 0.75 : 0) + 70;
        const std::string caption = fmt::format("{}, with 95% intervals, over {} seed{} a cell",
                                                kSweepMetrics[static_cast<std::size_t>(m_metric)].label, m_plan.seeds,
                                                m_plan.seeds == 1 ? "" : "s");
        std::string svg = fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0f}\" height=\"{:.0f}\" font-family=\"sans-serif\" "
            "font-size=\"12\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
            std::max({right + 30, m_left + 340, 40 + 9.0 * static_cast<double>(title.size())}), legend + 45);
        svg += heatText(20, 26, title, R"(font-size="16")") + heatText(20, 46, caption);
        for (const SweepCell& cell : m_cells) {
            svg += tile(cell);
        }
        svg += labels() + heatText(m_left, legend - 24, m_plan.axes.empty() ? "" : m_plan.axes.front().path, kBold);
        for (int step = 0; step < kLegendSteps; ++step) {
            svg += fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"6\" height=\"12\" fill=\"{}\"/>\n",
                               m_left + 5 * step, legend, heatFill(heatColor(step, {0, kLegendSteps - 1})));
        }
        return svg + heatText(m_left, legend + 27, formatMetric(m_range.min, m_metric)) +
               heatText(m_left + 5 * kLegendSteps, legend + 27, formatMetric(m_range.max, m_metric), kEnd) + "</svg>\n";
    }

private:
    static constexpr double kTop = 84;
    static constexpr double kLetterWidth = 7;
    static constexpr int kLegendSteps = 48;
    static constexpr std::string_view kBold = R"(font-weight="bold")";
    static constexpr std::string_view kEnd = R"(text-anchor="end")";

    [[nodiscard]] double bottom() const { return kTop + m_cellHeight * static_cast<double>(m_rows); }
    [[nodiscard]] bool labelsSlant() const { return m_longestLabel > m_cellWidth; }
    /// The first row is at the bottom, as on a graph.
    [[nodiscard]] double topOf(std::size_t row) const { return bottom() - m_cellHeight * static_cast<double>(row + 1); }
    [[nodiscard]] std::string columnLabel(std::size_t column) const {
        return m_plan.axes.empty() ? "" : m_plan.axes.front().values[column];
    }

    [[nodiscard]] std::string rowLabel(std::size_t row) const {
        const std::vector<std::size_t> steps = m_plan.stepsOf(row);
        std::string label;
        for (std::size_t axis = 1; axis < steps.size(); ++axis) {
            label += (axis > 1 ? ", " : "") + m_plan.axes[axis].values[steps[axis]];
        }
        return label;
    }

    [[nodiscard]] std::string labels() const {
        std::string paths;
        for (std::size_t axis = 1; axis < m_plan.axes.size(); ++axis) {
            paths += (axis > 1 ? ", " : "") + m_plan.axes[axis].path;
        }
        std::string svg = heatText(20, kTop - 10, paths, kBold);
        for (std::size_t row = 0; row < m_rows; row += static_cast<std::size_t>(std::ceil(14 / m_cellHeight))) {
            svg += heatText(m_left - 8, topOf(row) + m_cellHeight / 2 + 4, rowLabel(row), kEnd);
        }
        for (std::size_t column = 0; column < m_columns;
             column += static_cast<std::size_t>(std::ceil(18 / m_cellWidth))) {
            const double x = m_left + m_cellWidth * (static_cast<double>(column) + 0.5);
            const double y = bottom() + 16;
            svg += heatText(x, y, columnLabel(column),
                            labelsSlant() ? fmt::format("{} transform=\"rotate(-45 {:.1f} {:.1f})\"", kEnd, x, y)
                                          : R"(text-anchor="middle")");
        }
        return svg;
    }

    [[nodiscard]] std::string tile(const SweepCell& cell) const {
        const std::size_t column = cell.index / m_rows;
        const double x = m_left + m_cellWidth * static_cast<double>(column);
        const double y = topOf(cell.index % m_rows);
        const std::optional<Estimate> found = cell.estimate(m_metric);
        const Vec3 color = found ? heatColor(found->value, m_range) : Vec3(0.88);
        const std::string value = found ? formatMetric(found->value, m_metric) : "none";
        const std::string interval = found && found->low ? fmt::format("{}–{}", formatMetric(*found->low, m_metric),
                                                                       formatMetric(*found->high, m_metric))
                                                         : "";
        std::string svg = fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" "
                                      "fill=\"{}\"><title>{} {}</title></rect>\n",
                                      x, y, m_cellWidth - 1, m_cellHeight - 1, heatFill(color), value, interval);
        const std::string ink = fmt::format(R"(text-anchor="middle" fill="{}")", color.y > 0.6 ? "#111" : "#fff");
        const bool twoLines = m_cellWidth >= 60 && m_cellHeight >= 32 && !interval.empty();
        if (m_cellWidth >= 34 && m_cellHeight >= 15) {
            svg += heatText(x + m_cellWidth / 2, y + m_cellHeight / 2 + (twoLines ? -2 : 4), value, ink);
        }
        if (twoLines) {
            svg += heatText(x + m_cellWidth / 2, y + m_cellHeight / 2 + 11, interval, ink + R"( font-size="9")");
        }
        return svg;
    }

    const SweepPlan& m_plan;
    std::span<const SweepCell> m_cells;
    SweepMetric m_metric;
    Range m_range;
    std::size_t m_columns;
    std::size_t m_rows;
    double m_cellWidth;
    double m_cellHeight;
    double m_left = 60;
    double m_longestLabel = 0;
};

} // namespace

std::string formatSweepCsv(const SweepPlan& plan, std::span<const SweepCell> cells) {
    std::string text;
    if (plan.shard == 1) {
        for (const SweepAxis& axis : plan.axes) {
            text += escapedForCsv(axis.path) + ',';
        }
        text += "runs,shots,hits";
        for (const SweepMetricName& name : kSweepMetrics) {
            text += fmt::format(",{0},{0}_low,{0}_high", name.key);
        }
        text += '\n';
    }
    for (const SweepCell& cell : cells) {
        const std::vector<std::size_t> steps = plan.stepsOf(cell.index);
        for (std::size_t axis = 0; axis < steps.size(); ++axis) {
            text += escapedForCsv(plan.axes[axis].values[steps[axis]]) + ',';
        }
        std::int64_t shots = 0;
        std::int64_t hits = 0;
        for (const Outcome& run : cell.runs) {
            shots += run.shots;
            hits += run.hits;
        }
        text += fmt::format("{},{},{}", cell.runs.size(), shots, hits);
        for (const SweepMetricName& name : kSweepMetrics) {
            const std::optional<Estimate> found = cell.estimate(name.metric);
            text += found ? fmt::format(",{},{},{}", sweepNumber(found->value), sweepNumber(found->low),
                                        sweepNumber(found->high))
                          : ",,,";
        }
        text += '\n';
    }
    return text;
}

std::string formatHeatMap(std::string_view title, const SweepPlan& plan, std::span<const SweepCell> cells,
                          SweepMetric metric) {
    return HeatMapPage(plan, cells, metric).format(title);
}

} // namespace trichord
