#include "importers/exchange/exchange_formats.h"
#include "importers/landscape/landscape_exchange.h"

namespace trichord {

std::vector<ExchangeFormat> builtInExchangeFormats() {
    std::vector<ExchangeFormat> formats;
    // Levels.

    // Other games' tables.

    // Height maps.
    for (ExchangeFormat& format : landscapeExchangeFormats()) {
        formats.push_back(std::move(format));
    }

    // Images.

    return formats;
}

} // namespace trichord
