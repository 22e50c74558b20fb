#pragma once

#include "core/base/function_ref.h"

#include <cstddef>

// All parallelism goes through here. An exception thrown by a task reaches the caller.
namespace trichord {

/// Runs `work` with at most `threads` threads for its parallel calls; 0 means one for each core.
void withThreads(int threads, FunctionRef<void()> work);

/// Calls `body(i)` once for each i below `count`, in any order.
void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> body);

void parallelInvoke(FunctionRef<void()> first, FunctionRef<void()> second);

} // namespace trichord
