#pragma once

#include "importers/doom/decohack_tokens.h"
#include "importers/doom/row_patch.h"

namespace trichord::doom {

/// Turns the source that was read as `before` into one whose missiles are those of `after`, in which one thing has
/// changed. Numbers are replaced where they stand if that changes no other missile. Otherwise a definition is
/// appended, which overrides the earlier ones.
[[nodiscard]] Result<std::string> rewriteDecohack(const DecohackFile& source, const IncludeReader& readInclude,
                                                  const Patch& before, const Patch& after, const PatchedThing& changed,
                                                  Diagnostics& diagnostics);

/// The shortest decimal that DECOHack truncates to this 16.16 number. It always has a point.
[[nodiscard]] std::string formatFixed(int fixed);

} // namespace trichord::doom
