#pragma once

#include "importers/doom/decohack_tokens.h"
#include "importers/doom/patch.h"
#include "importers/exchange/exchange_format.h"

namespace trichord {

[[nodiscard]] ExchangeFormat dehackedFormat();
[[nodiscard]] ExchangeFormat decohackFormat();

namespace doom {

/// Reads files beside the one that includes them.
[[nodiscard]] Result<DecohackFile> readIncludedFile(std::string_view written, const std::string& from);

/// Takes a file's bytes, in any encoding.
[[nodiscard]] Result<Patch> parsePatch(std::string bytes, PatchSyntax syntax, const std::string& file,
                                       Diagnostics& diagnostics, const IncludeReader& readInclude = readIncludedFile);
/// The bytes of `source.existing`, or of a new file, with the rows in it.
[[nodiscard]] Result<std::string> formatPatch(const RowExport& source, PatchSyntax syntax, const std::string& file,
                                              Diagnostics& diagnostics,
                                              const IncludeReader& readInclude = readIncludedFile);

} // namespace doom
} // namespace trichord
