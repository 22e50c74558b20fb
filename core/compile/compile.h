#pragma once

#include "core/base/progress.h"
#include "core/compile/compiled_level.h"

namespace trichord {

struct CompileOptions {
    /// 0 means one for each core. The result is the same for any count.
    int threads = 0;
    /// Hulls 1 and 2 are for Quake engines; the viewport and the simulation do without them.
    bool clipHulls = true;
};

/// Compiles any level: faults in it become the result's verdict and diagnostics. Nothing only if cancelled.
[[nodiscard]] std::optional<CompiledLevel> compileLevel(const Level& level, const CompileOptions& options = {},
                                                        const Progress& progress = {});

} // namespace trichord
