#pragma once

#include "editor/app/editor.h"
#include "editor/app/theme.h"

#include <QApplication>
#include <QTemporaryDir>

#include <ctime>

// What the benchmarks of the whole editor window share.
namespace trichord {

/// The window's own thread is what makes a user wait, and its processor time is steady on a busy machine.
inline double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// Each run includes the events that it leaves waiting, but not `prepare`. The times ascend.
inline std::vector<double> timeRuns(int runs, FunctionRef<void(int)> step,
                                    const std::function<void()>& prepare = nullptr) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        if (prepare) {
            prepare();
            QApplication::processEvents();
        }
        const double start = threadMilliseconds();
        step(run);
        QApplication::processEvents();
        times.push_back(threadMilliseconds() - start);
    }
    std::ranges::sort(times);
    return times;
}

/// Runs `bench` in an application with settings of its own, and returns the exit status.
inline int runWithApplication(int argc, char** argv, FunctionRef<int()> bench) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    prepareApplication();
    const QApplication application(argc, argv);
    applyDarkTheme();
    return chooseOpenGl() ? bench() : 1;
}

} // namespace trichord
