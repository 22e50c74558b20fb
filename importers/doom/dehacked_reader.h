#pragma once

#include "importers/doom/patch.h"
#include "importers/text/encoding.h"

namespace trichord::doom {

/// Reads the things, frames, code pointers and sprite names of a DeHackEd or BEX patch, and lists what else it has.
[[nodiscard]] Result<Patch> parseDehacked(const DecodedText& source, const std::string& file, Diagnostics& diagnostics);

} // namespace trichord::doom
