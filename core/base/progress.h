#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <string_view>
#include <utility>

namespace trichord {

/// Unwinds a cancelled job. The job's entry point catches it, so callers never see it.
struct Cancelled : std::exception {};

/// Carries progress out of a long job and cancellation into it.
class Progress {
public:
    /// Gets the stage's name and the fraction of the whole job that is done, on any of the job's threads but never
    /// on two at once.
    using Listener = std::function<void(std::string_view stage, double fraction)>;

    Progress() = default;
    explicit Progress(Listener listener) : m_listener(std::move(listener)) {}

    /// Safe from any thread.
    void cancel() { m_cancelled.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

    /// Cheap enough for inner loops.
    void throwIfCancelled() const {
        if (cancelled()) {
            throw Cancelled();
        }
    }

    void report(std::string_view stage, double fraction) const {
        throwIfCancelled();
        if (m_listener) {
            m_listener(stage, fraction);
        }
    }

private:
    Listener m_listener;
    std::atomic<bool> m_cancelled = false;
};

} // namespace trichord
