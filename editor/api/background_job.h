#pragma once

#include "core/base/progress.h"
#include "editor/api/headless/registration.h"

#include <string>

namespace trichord {

/// Runs one piece of work at a time off the main thread; starting another cancels it. Use it from the main thread.
class BackgroundJob {
public:
    /// Runs on the worker, and returns what to do with its result on the main thread, which never happens if the job
    /// was cancelled first.
    using Work = std::function<std::function<void()>(const Progress&)>;
    /// Has the main thread call its argument, unless the job is cancelled first.
    using Deliver = std::function<void(std::function<void()>)>;
    /// Work that has results on the way.
    using StagedWork = std::function<std::function<void()>(const Progress&, const Deliver&)>;

    BackgroundJob();
    /// Cancels, and waits for the worker.
    ~BackgroundJob();
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;

    void start(Work work);
    void start(StagedWork work);
    void cancel();

    [[nodiscard]] bool busy() const { return m_progress != nullptr; }
    [[nodiscard]] const std::string& stage() const { return m_stage; }
    [[nodiscard]] double fraction() const { return m_fraction; }

    /// The job started, made progress or ended.
    Signal<> changed;
    /// The work threw an exception, such as for want of memory.
    Signal<const std::string&> failed;

private:
    struct Worker;

    /// From any thread: calls `action` on the main one, unless that run has ended by then.
    void post(std::uint64_t run, std::function<void()> action);
    void abandon();

    std::unique_ptr<Worker> m_worker;
    std::shared_ptr<Progress> m_progress;
    std::uint64_t m_run = 0;
    std::string m_stage;
    double m_fraction = 0;
};

} // namespace trichord
