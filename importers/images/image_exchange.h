#pragma once

#include "importers/exchange/exchange_format.h"

namespace trichord {

/// Turns any image that can be read into any that can be written.
[[nodiscard]] ExchangeFormat imageExchangeFormat();

} // namespace trichord
