#include "editor/api/frame_clock.h"

namespace trichord {
namespace {

constexpr int kTickMilliseconds = 16;
/// After a stall, time slows instead of jumping.
constexpr double kLongestTickSeconds = 0.2;

} // namespace

FrameClock::FrameClock() {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout([this] {
        const double seconds = static_cast<double>(m_sinceTick.nsecsElapsed()) * 1e-9;
        m_sinceTick.start();
        advance(std::min(seconds, kLongestTickSeconds));
        if (m_ticked.empty()) {
            m_timer.stop();
        }
    });
}

Registration FrameClock::subscribe(std::function<void(double)> callback) {
    if (!m_stopped && !m_timer.isActive()) {
        m_sinceTick.start();
        m_timer.start(kTickMilliseconds);
    }
    return m_ticked.connect(std::move(callback));
}

void FrameClock::stop() {
    m_stopped = true;
    m_timer.stop();
}

} // namespace trichord
