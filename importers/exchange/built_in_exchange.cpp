#include "importers/descent3/descent3_formats.h"
#include "importers/doom/doom_formats.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/level_formats.h"
#include "importers/images/image_exchange.h"
#include "importers/landscape/landscape_exchange.h"

namespace trichord {

std::vector<ExchangeFormat> builtInExchangeFormats() {
    std::vector<ExchangeFormat> formats = levelExchangeFormats();

    // Other games' tables.
    formats.insert(formats.end(), {dehackedFormat(), decohackFormat(), descent3TableFormat(), descent3ArchiveFormat()});

    // Height maps.
    for (ExchangeFormat& format : landscapeExchangeFormats()) {
        formats.push_back(std::move(format));
    }

    // Images.
    formats.push_back(imageExchangeFormat());

    return formats;
}

} // namespace trichord
