#pragma once

#include "core/check/finding.h"

#include <span>

namespace trichord {

/// Map Check: runs the built-in validators and then `more`, on any thread. Errors come first. `compiled` is the
/// project's level; if null, it is compiled here. Nothing only if cancelled.
[[nodiscard]] std::optional<Findings> checkMap(const Project& project, std::shared_ptr<const CompiledLevel> compiled,
                                               std::span<const Validator> more = {}, const Progress& progress = {});

} // namespace trichord
