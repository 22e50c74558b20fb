#include "editor/api/background_job.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QThreadPool>

namespace trichord {

constexpr int kReportMilliseconds = 200;

struct BackgroundJob::Worker {
    QObject mainThread;
    QThreadPool pool;
};

BackgroundJob::BackgroundJob() : m_worker(std::make_unique<Worker>()) {
    m_worker->pool.setMaxThreadCount(1);
}

BackgroundJob::~BackgroundJob() {
    abandon();
    m_worker->pool.waitForDone();
}

void BackgroundJob::start(Work work) {
    start([work = std::move(work)](const Progress& progress, const Deliver&) { return work(progress); });
}

void BackgroundJob::start(StagedWork work) {
    abandon();
    const std::uint64_t run = m_run;
    m_stage.clear();
    m_fraction = 0;
    m_progress = std::make_shared<Progress>(
        [this, run, last = std::string(), due = QDeadlineTimer()](std::string_view stage, double fraction) mutable {
            // Each report repaints the window, which a software renderer makes costly.
            if (stage == last && !due.hasExpired()) {
                return;
            }
            last = stage;
            due.setRemainingTime(kReportMilliseconds);
            post(run, [this, name = std::string(stage), fraction] {
                m_stage = name;
                m_fraction = fraction;
                changed();
            });
        });
    m_worker->pool.start([this, run, progress = m_progress, work = std::move(work)] {
        std::function<void()> finish;
        try {
            progress->throwIfCancelled();
            finish = work(*progress, [this, run](std::function<void()> action) { post(run, std::move(action)); });
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            finish = [this, reason = std::string(error.what())] { failed(reason); };
        }
        post(run, [this, finish] {
            abandon();
            if (finish) {
                finish();
            }
            changed();
        });
    });
    changed();
}

void BackgroundJob::cancel() {
    if (busy()) {
        abandon();
        changed();
    }
}

void BackgroundJob::abandon() {
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
    }
    ++m_run;
}

void BackgroundJob::post(std::uint64_t run, std::function<void()> action) {
    QMetaObject::invokeMethod(
        &m_worker->mainThread,
        [this, run, action = std::move(action)] {
            if (run == m_run) {
                action();
            }
        },
        Qt::QueuedConnection);
}

} // namespace trichord
