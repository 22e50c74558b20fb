#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

struct LimitUse {
    std::string_view what;
    std::size_t used = 0;
    std::size_t limit = 0;
};

/// How much of each of BSP29's limits the level uses. BSP2 lifts them all.
[[nodiscard]] std::vector<LimitUse> bsp29Limits(const CompiledLevel& level);

} // namespace trichord
