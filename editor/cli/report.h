#pragma once

#include "editor/cli/command.h"

namespace trichord {

/// Prints one JSON object, or else the diagnostics on standard error and the text on standard output.
/// Returns the exit status.
[[nodiscard]] int printReport(const Report& report, bool asJson);

} // namespace trichord
