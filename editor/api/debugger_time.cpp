#include "editor/api/debugger.h"
#include "editor/api/event_display.h"

// How the debugger moves through its run.
namespace trichord {

void Debugger::setPaused(bool paused) {
    if (!m_replay || (paused && !m_ticking)) {
        return;
    }
    if (paused) {
        m_ticking.reset();
        m_time = m_replay->time();
    } else {
        show(Seat::Following);
        if (!isOpenEnded() && m_replay->finished() && m_seat != Seat::Possessed) {
            m_replay->seek(m_time = 0);
        }
        m_ticking = m_context.clock.subscribe([this](double seconds) { advance(seconds); });
    }
    showTime();
    announce();
}

void Debugger::setSpeed(double speed) {
    m_speed = std::clamp(speed, kSlowest, kFastest);
    announce();
}

void Debugger::takeInput() {
    // A ship whose pilot has left coasts.
    if (m_handFlown && atHead() && (m_seat != Seat::Possessed || m_ship != m_handFlown)) {
        if (const Actor* ship = m_replay->world().find(std::exchange(m_handFlown, {}))) {
            m_replay->setControls(ship->id, ship->ship.controls.released());
        }
    }
    aboutToStep();
}

void Debugger::advance(double seconds) {
    m_time += toNanoseconds(seconds * m_speed);
    while (m_replay->world().nextStepTime() <= m_time) {
        takeInput();
        if (!isOpenEnded() && m_replay->finished()) {
            setPaused(true);
            return;
        }
        m_replay->step();
    }
    showTime();
}

void Debugger::seek(Nanoseconds time) {
    if (m_replay) {
        setPaused(true);
        m_replay->seek(std::min(time, end()));
        m_time = m_replay->time();
        show(Seat::Free);
        showTime();
    }
}

void Debugger::step(bool forwards) {
    if (!m_replay) {
        return;
    }
    setPaused(true);
    if (forwards) {
        takeInput();
        m_replay->step();
    }
    seek(m_replay->time() - (forwards ? 0 : 1));
}

void Debugger::goTo(std::size_t event) {
    if (!m_replay || event >= m_replay->history().events().size()) {
        return;
    }
    const Event target = m_replay->history().events()[event];
    seek(target.time);
    // An event may fall between two steps.
    if (m_replay->eventsSoFar() <= event) {
        seek(m_replay->world().nextStepTime());
    }
    setSeat(Seat::Free);
    m_context.view.setCamera(cameraOnPlace(m_replay->world().level(), m_context.view.camera(), target.position));
    wentTo(event);
}

Nanoseconds Debugger::end() const {
    if (!m_replay) {
        return 0;
    }
    return std::max(m_replay->recordedUntil(), isOpenEnded() ? 0 : toNanoseconds(m_replay->scenario().seconds));
}

double Debugger::blend() const {
    if (paused()) {
        return 1;
    }
    const World& world = m_replay->world();
    return toSeconds(m_time - world.time()) / toSeconds(world.nextStepTime() - world.time());
}

void Debugger::showTime() {
    if (m_shown) {
        m_context.view.seconds = toSeconds(m_time);
    }
    timeChanged();
    m_context.view.redraw();
}

} // namespace trichord
