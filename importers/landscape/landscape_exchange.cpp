#include "importers/landscape/landscape_exchange.h"

#include "core/base/text.h"
#include "importers/landscape/dmf.h"
#include "importers/landscape/height_map.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr double kCentimetresPerFoot = 30.48;
/// At a Z scale of 1, Unreal spreads the 16 bits over this many centimetres.
constexpr double kUnrealHeightRange = 512;
constexpr const char* kUnknownKind = "a landscape's file name must end with .dmf, .png, .raw or .r16";

bool isRaw(const fs::path& path) {
    return hasExtension(path, ".raw") || hasExtension(path, ".r16");
}

Landscape rescaled(const Landscape& landscape, const LandscapeShape& shape) {
    std::vector<float> heights = landscape.heights(landscape.points());
    for (float& height : heights) {
        height = static_cast<float>(height * (shape.ceiling / landscape.shape().ceiling));
    }
    Landscape other(shape);
    other.setHeights(other.points(), heights);
    other.addTrees(landscape.trees());
    other.otherLines = landscape.otherLines;
    return other;
}

Result<Landscape> importDmf(const fs::path& path, const LandscapeImport& settings) {
    return readDmf(path).and_then([&](const Landscape& landscape) {
        LandscapeShape shape = landscape.shape();
        shape.spacing = settings.spacing.value_or(shape.spacing);
        shape.ceiling = settings.ceiling.value_or(shape.ceiling);
        return shape.check().map([&] { return shape == landscape.shape() ? landscape : rescaled(landscape, shape); });
    });
}

Result<Landscape> importHeightMap(const fs::path& path, const LandscapeImport& settings, Diagnostics& diagnostics) {
    if (!isRaw(path) && !hasExtension(path, ".png")) {
        return fail(kUnknownKind);
    }
    return readLandscapeBytes(path)
        .and_then([&](const std::string& bytes) {
            return isRaw(path) ? decodeHeightRaw(bytes, settings.columns) : decodeHeightPng(bytes);
        })
        .and_then([&](HeightMap map) {
            if (!map.hasSixteenBits) {
                diagnostics.push_back(
                    {Severity::Warning,
                     "it has at most 8 bits a height, so slopes will be stepped; smooth them, or use a 16-bit file",
                     {path.string()}});
            }
            map.spacing = settings.spacing ? settings.spacing : map.spacing;
            map.ceiling = settings.ceiling ? settings.ceiling : map.ceiling;
            return landscapeOf(map);
        });
}

Result<LandscapeImport> settingsOf(const ExchangeOptions& options) {
    LandscapeImport settings;
    for (const auto& [key, text] : options) {
        const std::optional<double> number = parseNumber(text);
        const bool counts = key == "columns";
        if (!number ||
            (counts && (*number != std::floor(*number) || std::abs(*number) > LandscapeShape::kMostPoints))) {
            return fail(fmt::format("{} must be {}, not \"{}\"", key,
                                    counts ? fmt::format("a whole number up to {}", LandscapeShape::kMostPoints)
                                           : "a number of feet",
                                    text));
        }
        if (counts) {
            settings.columns = static_cast<int>(*number);
        } else {
            (key == "spacing" ? settings.spacing : settings.ceiling) = number;
        }
    }
    return settings;
}

Result<PendingFiles> convertLandscape(const fs::path& input, const fs::path& output, const ExchangeOptions& options,
                                      Diagnostics& diagnostics) {
    return settingsOf(options)
        .and_then([&](const LandscapeImport& settings) { return importLandscape(input, settings, diagnostics); })
        .map([&](const Landscape& landscape) {
            return PendingFiles{{output, exportLandscape(landscape, output, diagnostics)}};
        });
}

} // namespace

Result<Landscape> importLandscape(const fs::path& path, const LandscapeImport& settings, Diagnostics& diagnostics) {
    return (hasExtension(path, ".dmf") ? importDmf(path, settings) : importHeightMap(path, settings, diagnostics))
        .map_error([&](Diagnostic error) {
            error.place.file = path.string();
            return error;
        });
}

Result<std::string> exportLandscape(const Landscape& landscape, const fs::path& path, Diagnostics& diagnostics) {
    if (hasExtension(path, ".dmf")) {
        return formatDmf(landscape);
    }
    if (!isRaw(path) && !hasExtension(path, ".png")) {
        return fail(kUnknownKind, {path.string()});
    }
    const LandscapeShape& shape = landscape.shape();
    if (landscape.treeCount() > 0) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("a height map holds no trees, so {} are left out", landscape.treeCount()),
                               {path.string()}});
    }
    diagnostics.push_back(
        {Severity::Info,
         fmt::format("{} by {} points, {:g} ft apart, with the top value at {:g} ft; in Unreal, give it "
                     "the scale X and Y {:g}, Z {:g}",
                     shape.columns, shape.rows, shape.spacing, shape.ceiling, shape.spacing * kCentimetresPerFoot,
                     shape.ceiling * kCentimetresPerFoot / kUnrealHeightRange),
         {path.string()}});
    const HeightMap map = heightMapOf(landscape);
    return isRaw(path) ? encodeHeightRaw(map) : encodeHeightPng(map);
}

std::vector<ExchangeFormat> landscapeExchangeFormats() {
    const ExchangeOption spacing{"spacing", "feet between grid points", "the file's own, or 20,000 ft across in all"};
    const ExchangeOption ceiling{"ceiling", "the height in feet of the top value", "the file's own, or 8000"};
    const ExchangeOption columns{"columns", "grid points in a row", "as many as there are rows"};
    return {{.name = "Landscape",
             .extensions = {".dmf"},
             .options = {spacing, ceiling},
             .convertsTo = {".dmf", ".png", ".raw", ".r16"},
             .convert = convertLandscape},
            {.name = "PNG height map",
             .extensions = {".png"},
             .options = {spacing, ceiling},
             .convertsTo = {".dmf", ".raw", ".r16"},
             .convert = convertLandscape},
            {.name = "RAW height map",
             .extensions = {".raw", ".r16"},
             .options = {spacing, ceiling, columns},
             .convertsTo = {".dmf", ".png"},
             .convert = convertLandscape}};
}

} // namespace trichord
