#pragma once

#include "importers/exchange/exchange_format.h"

namespace trichord {

/// T3D, glTF and OBJ, and the other meshes that can become brushes.
[[nodiscard]] std::vector<ExchangeFormat> levelExchangeFormats();

} // namespace trichord
