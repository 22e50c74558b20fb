#pragma once

#include "importers/doom/patch.h"

namespace trichord::doom {

/// Turns the text that was read as `before` into one that reads as `after`. A value that the text has is replaced
/// where it stands, one that its block lacks ends that block, and the rest is appended.
[[nodiscard]] std::string rewriteDehacked(std::string_view text, const Patch& before, const Patch& after);

/// The header of a new patch that will hold `patch`.
[[nodiscard]] std::string dehackedHeaderFor(const Patch& patch);
/// Whether it has things, frames or sprites beyond those that every MBF21 engine has.
[[nodiscard]] bool needsDsdhacked(const Patch& patch);

/// Printable ASCII without quotes, which every encoding and both syntaxes can hold.
[[nodiscard]] std::string plainName(std::string_view name);

} // namespace trichord::doom
