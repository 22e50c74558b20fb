#pragma once

#include "core/model/tables.h"

namespace trichord {

/// Warnings of projectiles that spawn themselves, however indirectly, and of those of which one can lead to more than
/// `cap` others.
[[nodiscard]] std::vector<TableProblem> spawnChainProblems(const Tables& tables, std::int64_t cap);

} // namespace trichord
