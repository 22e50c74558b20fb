#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"

#include <mutex>

namespace trichord {

/// A stretch of a job's progress.
struct Phase {
    const Progress& progress;
    std::string_view name;
    double from = 0;
    double to = 1;

    [[nodiscard]] Phase part(double begin, double end) const {
        return {progress, name, from + (to - from) * begin, from + (to - from) * end};
    }

    /// A parallel loop that reports how far it is and can be cancelled.
    void forEach(std::size_t count, FunctionRef<void(std::size_t)> body) const {
        std::mutex reporting;
        std::size_t done = 0;
        parallelRuns(count, 16, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                progress.throwIfCancelled();
                body(index);
            }
            const std::scoped_lock lock(reporting);
            done += end - begin;
            progress.report(name, from + (to - from) * static_cast<double>(done) /
                                             static_cast<double>(std::max<std::size_t>(count, 1)));
        });
    }
};

} // namespace trichord
