#include "editor/plugins/play/session.h"

#include "core/cameras/subjects.h"

namespace trichord {
namespace {

constexpr int kNoticeMilliseconds = 2500;

/// An actor that has ended is known by what its scenario asked for.
bool isOrWasAircraft(const Replay& replay, ActorId id) {
    if (const Actor* actor = replay.world().find(id)) {
        return actor->isAircraft();
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(replay.actors(), id) - replay.actors().begin());
    return index < replay.scenario().actors.size() && replay.scenario().actors[index].spawn.aircraft;
}

} // namespace

PlaySession::PlaySession(EditorContext& context, const FlightBindings& bindings,
                         const AircraftBindings& aircraftBindings)
    : m_context(context), m_debugger(debuggerOf(context)), m_bindings(bindings), m_aircraftBindings(aircraftBindings) {
    m_connections.push_back(m_debugger.changed.connect([this] { followSeat(); }));
    m_connections.push_back(m_debugger.timeChanged.connect([this] { followTime(); }));
    m_connections.push_back(m_debugger.started.connect([this] {
        m_seat.reset();
        m_camera.watch({});
        m_camera.rig.startFrom(std::nullopt);
    }));
    m_connections.push_back(m_debugger.aboutToStep.connect([this] {
        giveControls();
        if (m_pilot) {
            m_pilot->relax(toSeconds(world().nextStepTime() - world().time()));
        }
    }));
    m_noticeTimer.setSingleShot(true);
    m_noticeTimer.callOnTimeout([this] {
        m_notice.clear();
        m_context.view.redraw();
    });
    followSeat();
}

PlaySession::~PlaySession() {
    if (m_editorCamera) {
        m_context.view.setCamera(*m_editorCamera);
    }
}

void PlaySession::followSeat() {
    if (!m_debugger.shown()) {
        return;
    }
    const bool moved = m_seat != m_debugger.seat() || m_ship != m_debugger.ship();
    const bool pauseChanged = std::exchange(m_paused, m_debugger.paused()) != m_debugger.paused();
    if (moved) {
        takeSeat();
    }
    // Resuming after a rewind plays the recording, until the pilot takes over.
    const bool takesOver = !m_paused && (moved || (pauseChanged && m_debugger.atHead()));
    if (m_pilot && m_paused && pauseChanged) {
        m_pilot->freeMouse();
    } else if (m_pilot && takesOver) {
        m_pilot->takeMouse();
    } else if (m_aircraftPilot && takesOver) {
        m_aircraftPilot->takeOver();
        m_context.view.widget->setFocus();
    }
}

void PlaySession::takeSeat() {
    const Seat seat = m_debugger.seat();
    const Camera camera = m_context.view.camera();
    if (seat != Seat::Free && !m_editorCamera) {
        m_editorCamera = camera;
    } else if (seat == Seat::Free && m_seat) {
        // The editor's camera never banks.
        m_context.view.setCamera(Camera::at(camera.position, camera.yaw(), camera.pitch()));
    }
    if (m_seat == Seat::Free) {
        m_camera.rig.startFrom(Pose{camera.position, {camera.forward, camera.right(), camera.up}});
    }
    m_seat = seat;
    m_ship = m_debugger.ship();
    m_hasAircraft = isOrWasAircraft(*m_debugger.replay(), m_ship);
    m_pilot.reset();
    m_aircraftPilot.reset();
    if (seat == Seat::Possessed) {
        m_camera.watch({});
        if (m_hasAircraft) {
            m_aircraftPilot.emplace(world(), m_ship);
        } else {
            m_pilot.emplace(*m_context.view.widget, m_bindings, world(), m_ship);
        }
    }
    if (!m_viewWasChosen) {
        m_camera.rig.choose(m_aircraftPilot ? CameraView::Cockpit : CameraView::Chase);
    }
    if (seat != Seat::Free && m_hasAircraft) {
        m_context.view.widget->setFocus();
    }
    m_camera.follow();
}

void PlaySession::followTime() {
    if (!m_debugger.shown()) {
        return;
    }
    const bool moved = std::exchange(m_time, world().time()) != world().time();
    if (m_aircraftPilot && moved && m_debugger.paused()) {
        m_aircraftPilot->handBack();
    }
    if (m_pilot && m_pilot->hasMouse() && world().find(m_ship) == nullptr) {
        // For the buttons of the offer to restart.
        m_pilot->freeMouse();
    }
    m_camera.follow();
}

void PlaySession::giveControls() {
    if (m_pilot && (m_pilot->hasMouse() || m_debugger.atHead())) {
        m_debugger.setControls(m_pilot->controls());
    } else if (m_aircraftPilot && (m_aircraftPilot->hasTakenOver() || m_debugger.atHead())) {
        m_debugger.setControls(m_aircraftPilot->controls());
    }
}

void PlaySession::leaveEditorCamera() {
    if (m_debugger.seat() == Seat::Free) {
        // A run may have no ship.
        m_debugger.setSeat(Seat::Following, m_debugger.ship() ? ActorId() : actorAfter(world(), {}));
    }
}

void PlaySession::chooseView(CameraView view) {
    m_viewWasChosen = true;
    m_camera.rig.choose(view);
    leaveEditorCamera();
    m_camera.follow();
    m_context.stateChanged();
    tell(toQString(m_camera.rig.info().name) + " view");
}

void PlaySession::toggleWideAngle() {
    m_camera.rig.wideAngle = !m_camera.rig.wideAngle;
    leaveEditorCamera();
    m_camera.follow();
    m_context.stateChanged();
    tell(m_camera.rig.wideAngle ? "Wide angle: on" : "Wide angle: off");
}

void PlaySession::watchAnother(bool forwards) {
    if (const Actor* next = world().find(actorAfter(world(), m_camera.subject(), forwards))) {
        leaveEditorCamera();
        m_camera.watch(next->id == m_debugger.ship() ? ActorId() : next->id);
        m_camera.follow();
        tell("Watching " + toQString(next->name));
    }
}

void PlaySession::tell(const QString& notice) {
    if (!notice.isEmpty()) {
        m_notice = notice;
        m_noticeTimer.start(kNoticeMilliseconds);
    }
    m_context.view.redraw();
}

const Event* PlaySession::ending() const {
    const bool isWatched = m_debugger.seat() != Seat::Free && m_camera.subject() == m_ship;
    return isWatched ? fatalEventOf(*m_debugger.replay(), m_ship) : nullptr;
}

} // namespace trichord
