#include "importers/exchange/exchange_formats.h"

namespace trichord {

std::vector<ExchangeFormat> builtInExchangeFormats() {
    std::vector<ExchangeFormat> formats;
    // Levels.

    // Other games' tables.

    // Height maps.

    // Images.

    return formats;
}

} // namespace trichord
