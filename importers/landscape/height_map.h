#pragma once

#include "core/terrain/landscape.h"

#include <optional>

// Height maps as other programs keep them: 16-bit PNG and RAW.
namespace trichord {

struct HeightMap {
    int columns = 0;
    int rows = 0;
    /// Row by row from the top, which is +y. 0 is height 0, and 65535 the ceiling.
    std::vector<std::uint16_t> samples;
    /// Feet. A PNG that we wrote has them.
    std::optional<double> spacing;
    std::optional<double> ceiling;
    /// False if the samples were widened from 8 bits or fewer.
    bool hasSixteenBits = true;
};

[[nodiscard]] HeightMap heightMapOf(const Landscape& landscape);
/// Without a spacing it is as wide as the default landscape, and without a ceiling as high.
[[nodiscard]] Result<Landscape> landscapeOf(const HeightMap& map);

/// Any PNG; one in colour is made grey. Errors have no place.
[[nodiscard]] Result<HeightMap> decodeHeightPng(std::string_view bytes);
[[nodiscard]] Result<std::string> encodeHeightPng(const HeightMap& map);

/// Little-endian, without a header. With no `columns` it must be square, and may then have 8 bits too.
[[nodiscard]] Result<HeightMap> decodeHeightRaw(std::string_view bytes, std::optional<int> columns = {});
[[nodiscard]] std::string encodeHeightRaw(const HeightMap& map);

} // namespace trichord
