#pragma once

#include "importers/doom/decohack_tokens.h"
#include "importers/doom/patch.h"

namespace trichord::doom {

/// Reads the things and states of DECOHack source, and lists what else it has.
[[nodiscard]] Result<Patch> parseDecohack(DecohackFile file, const IncludeReader& readInclude,
                                          Diagnostics& diagnostics);

} // namespace trichord::doom
