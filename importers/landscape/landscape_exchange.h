#pragma once

#include "core/terrain/landscape.h"
#include "importers/exchange/exchange_format.h"

// Landscapes to and from .dmf, .png, .raw and .r16 files, by extension.
namespace trichord {

/// What a height map does not say of itself. A spacing or ceiling replaces the file's own; heights follow the ceiling.
struct LandscapeImport {
    std::optional<double> spacing;
    std::optional<double> ceiling;
    /// Of a RAW file that is not square.
    std::optional<int> columns;
};

[[nodiscard]] Result<Landscape> importLandscape(const std::filesystem::path& path, const LandscapeImport& settings,
                                                Diagnostics& diagnostics);
/// Gives the bytes for `path`, and says what a height map cannot hold and how to scale it in Unreal.
[[nodiscard]] Result<std::string> exportLandscape(const Landscape& landscape, const std::filesystem::path& path,
                                                  Diagnostics& diagnostics);

[[nodiscard]] std::vector<ExchangeFormat> landscapeExchangeFormats();

} // namespace trichord
