#pragma once

#include "editor/api/headless/registration.h"

#include <QElapsedTimer>
#include <QTimer>

namespace trichord {

/// The only source of time for whatever moves. It ticks while it has subscribers, and costs nothing otherwise.
class FrameClock {
public:
    FrameClock();

    /// The callback gets the seconds since the last tick.
    Registration subscribe(std::function<void(double)> callback);

    /// Parts the clock from real time for good: only `advance` moves it. For tests and screenshots.
    void stop();
    void advance(double seconds) const { m_ticked(seconds); }

private:
    Signal<double> m_ticked;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    bool m_stopped = false;
};

} // namespace trichord
