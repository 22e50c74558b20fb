#pragma once

#include "core/base/function_ref.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

// All parallelism goes through here. An exception thrown by a task reaches the caller.
namespace trichord {

/// Runs `work` with at most `threads` threads for its parallel calls; 0 means one for each core.
void withThreads(int threads, FunctionRef<void()> work);

/// Calls `body(i)` once for each i below `count`, in any order.
void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> body);

void parallelInvoke(FunctionRef<void()> first, FunctionRef<void()> second);

/// Calls `body(begin, end)` for runs of at most `grain` indices that together cover those below `count`.
inline void parallelRuns(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> body) {
    if (count <= grain) {
        body(0, count);
        return;
    }
    parallelFor((count + grain - 1) / grain,
                [&](std::size_t run) { body(run * grain, std::min(count, (run + 1) * grain)); });
}

/// The same, with `body(begin, end, out)` appending to `out`. The results are joined in order of index.
template <typename T, typename Body>
[[nodiscard]] std::vector<T> parallelCollect(std::size_t count, std::size_t grain, const Body& body) {
    std::vector<std::vector<T>> runs(count / grain + 1);
    parallelRuns(count, grain, [&](std::size_t begin, std::size_t end) { body(begin, end, runs[begin / grain]); });
    std::size_t total = 0;
    for (const std::vector<T>& run : runs) {
        total += run.size();
    }
    std::vector<T> all = std::move(runs.front());
    all.reserve(total);
    for (std::size_t run = 1; run < runs.size(); ++run) {
        all.insert(all.end(), std::make_move_iterator(runs[run].begin()), std::make_move_iterator(runs[run].end()));
    }
    return all;
}

} // namespace trichord
