#include "importers/landscape/height_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

constexpr double kTopSample = 65535;

std::optional<std::size_t> sideOfSquare(std::size_t area) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(area))));
    return side * side == area ? std::optional(side) : std::nullopt;
}

} // namespace

HeightMap heightMapOf(const Landscape& landscape) {
    const LandscapeShape& shape = landscape.shape();
    HeightMap map{.columns = shape.columns, .rows = shape.rows, .spacing = shape.spacing, .ceiling = shape.ceiling};
    map.samples.reserve(landscape.points().size());
    for (int row = shape.rows - 1; row >= 0; --row) {
        for (const float height : landscape.heights({0, row, shape.columns - 1, row})) {
            map.samples.push_back(
                static_cast<std::uint16_t>(std::lround(std::min(height / shape.ceiling, 1.0) * kTopSample)));
        }
    }
    return map;
}

Result<Landscape> landscapeOf(const HeightMap& map) {
    const LandscapeShape usual;
    const double fitted = usual.spacing * (usual.columns - 1) / std::max({map.columns - 1, map.rows - 1, 1});
    const LandscapeShape shape{map.columns, map.rows, map.spacing.value_or(fitted),
                               map.ceiling.value_or(usual.ceiling)};
    return shape.check().map([&] {
        Landscape landscape(shape);
        const GridRect all = landscape.points();
        std::vector<float> heights(all.size());
        for (int row = 0; row <= all.lastRow; ++row) {
            for (int column = 0; column <= all.lastColumn; ++column) {
                heights[all.indexOf(column, row)] = static_cast<float>(
                    map.samples[all.indexOf(column, all.lastRow - row)] / kTopSample * shape.ceiling);
            }
        }
        landscape.setHeights(all, heights);
        return landscape;
    });
}

Result<HeightMap> decodeHeightRaw(std::string_view bytes, std::optional<int> columns) {
    // Twice a square is never a square, so the size tells 8 bits from 16.
    const bool narrow = !columns && sideOfSquare(bytes.size());
    const std::size_t width = narrow ? 1 : 2;
    const std::size_t count = bytes.size() / width;
    const std::size_t across =
        columns ? static_cast<std::size_t>(std::max(*columns, 0)) : sideOfSquare(count).value_or(0);
    if (across == 0 || bytes.size() % (across * width) != 0) {
        return fail(
            columns
                ? fmt::format("{} bytes are not whole rows of {} 16-bit heights; the file may be cut short",
                              bytes.size(), *columns)
                : fmt::format(
                      "{} bytes are not a square of 16-bit heights; if the file is whole, give its number of columns",
                      bytes.size()));
    }
    const auto capped = [](std::size_t points) {
        return static_cast<int>(std::min<std::size_t>(points, std::numeric_limits<int>::max()));
    };
    HeightMap map{.columns = capped(across), .rows = capped(count / across), .hasSixteenBits = !narrow};
    return LandscapeShape{map.columns, map.rows}.check().map([&] {
        map.samples.resize(count);
        for (std::size_t at = 0; at < count; ++at) {
            map.samples[at] =
                static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[at * width]) +
                                           256 * static_cast<unsigned char>(bytes[at * width + width - 1]));
        }
        return std::move(map);
    });
}

std::string encodeHeightRaw(const HeightMap& map) {
    std::string bytes;
    bytes.reserve(2 * map.samples.size());
    for (const std::uint16_t sample : map.samples) {
        bytes += static_cast<char>(sample % 256);
        bytes += static_cast<char>(sample / 256);
    }
    return bytes;
}

} // namespace trichord
