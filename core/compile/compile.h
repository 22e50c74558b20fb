#pragma once

#include "core/base/progress.h"
#include "core/compile/compiled_level.h"

namespace trichord {

/// Carries work over from one compile to the next, for one compile at a time. It never changes a result.
struct GeometryCache {
    GeometryCache();

    struct Contents;
    std::shared_ptr<Contents> contents;
};

struct CompileOptions {
    /// 0 means one for each core. The result is the same for any count.
    int threads = 0;
    /// Hulls 1 and 2 are for Quake engines; the viewport and the simulation do without them.
    bool clipHulls = true;
    GeometryCache* cache = nullptr;
};

/// Compiles any level: faults in it become the result's verdict and diagnostics. Nothing only if cancelled.
[[nodiscard]] std::optional<CompiledLevel> compileLevel(const Level& level, const CompileOptions& options = {},
                                                        const Progress& progress = {});

} // namespace trichord
