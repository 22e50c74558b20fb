#include "core/base/parallel.h"

#ifdef TRICHORD_PLAIN_THREADS

#include <algorithm>
#include <future>
#include <thread>

namespace trichord {
namespace {

int coreCount() {
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

thread_local int threadBudget = coreCount();

void forRange(std::size_t begin, std::size_t end, FunctionRef<void(std::size_t)> body) {
    if (threadBudget > 1 && end - begin > 1) {
        const std::size_t middle = begin + (end - begin) / 2;
        parallelInvoke([&] { forRange(begin, middle, body); }, [&] { forRange(middle, end, body); });
        return;
    }
    for (std::size_t i = begin; i < end; ++i) {
        body(i);
    }
}

} // namespace

void withThreads(int threads, FunctionRef<void()> work) {
    const int before = std::exchange(threadBudget, threads > 0 ? threads : coreCount());
    try {
        work();
    } catch (...) {
        threadBudget = before;
        throw;
    }
    threadBudget = before;
}

void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> body) {
    forRange(0, count, body);
}

void parallelInvoke(FunctionRef<void()> first, FunctionRef<void()> second) {
    if (threadBudget < 2) {
        first();
        second();
        return;
    }
    const int half = threadBudget / 2;
    auto other = std::async(std::launch::async, [&] { withThreads(half, second); });
    withThreads(threadBudget - half, first);
    other.get();
}

} // namespace trichord

#else

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace trichord {
namespace {

// With a context of its own, a call either runs whole or throws. By default oneTBB would cut it short, in
// silence, when an unrelated task throws, and the caller would go on with half a result.
tbb::task_group_context isolatedContext() {
    return {tbb::task_group_context::isolated};
}

} // namespace

void withThreads(int threads, FunctionRef<void()> work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> body) {
    auto context = isolatedContext();
    tbb::parallel_for(std::size_t{0}, count, body, context);
}

void parallelInvoke(FunctionRef<void()> first, FunctionRef<void()> second) {
    auto context = isolatedContext();
    tbb::parallel_invoke(first, second, context);
}

} // namespace trichord

#endif
