#include "editor/plugins/play/session.h"

#include <QKeyEvent>

namespace trichord {
namespace {

/// The chase camera's place, in radii.
constexpr double kChaseBehind = 3.4;
constexpr double kChaseAbove = 1.35;
/// A wall that pushes it nearer than this puts it in the cockpit.
constexpr double kNearestChase = 1.5;
/// In level units.
constexpr double kSmallestChasedRadius = 12;
constexpr double kCameraClearance = 8;
constexpr double kFarthestAim = 4096;

double clearDistance(const World& world, const Vec3& from, const Vec3& direction, double limit) {
    const auto contact = world.level().ray(from, direction * limit);
    return contact ? contact->fraction * limit : limit;
}

std::optional<FlightInput> inputPressedIn(const QEvent& event) {
    if (event.type() == QEvent::MouseButtonPress) {
        return inputOfButton(static_cast<const QMouseEvent&>(event).button());
    }
    const auto* key = event.type() == QEvent::KeyPress ? static_cast<const QKeyEvent*>(&event) : nullptr;
    return key != nullptr && !key->isAutoRepeat() ? std::optional(keyByPosition(*key)) : std::nullopt;
}

} // namespace

PlaySession::PlaySession(EditorContext& context, const FlightBindings& bindings)
    : m_context(context), m_debugger(debuggerOf(context)), m_bindings(bindings) {
    m_connections.push_back(m_debugger.changed.connect([this] { followSeat(); }));
    m_connections.push_back(m_debugger.timeChanged.connect([this] { followShip(); }));
    m_connections.push_back(m_debugger.aboutToStep.connect([this] {
        giveControls();
        if (m_pilot) {
            m_pilot->relax(toSeconds(world().nextStepTime() - world().time()));
        }
    }));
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
    const Seat seat = m_debugger.seat();
    const bool moved = m_seat != seat || m_ship != m_debugger.ship();
    const bool pauseChanged = std::exchange(m_paused, m_debugger.paused()) != m_debugger.paused();
    if (moved) {
        const Camera camera = m_context.view.camera();
        if (seat != Seat::Free && !m_editorCamera) {
            m_editorCamera = camera;
        } else if (seat == Seat::Free && m_seat) {
            // The editor's camera never banks.
            m_context.view.setCamera(Camera::at(camera.position, camera.yaw(), camera.pitch()));
        }

        m_seat = seat;
        m_ship = m_debugger.ship();
        m_pilot.reset();
        if (seat == Seat::Possessed) {
            m_pilot.emplace(*m_context.view.widget, m_bindings, world(), m_ship);
        }
        followShip();
    }
    if (m_pilot && m_paused && pauseChanged) {
        m_pilot->freeMouse();
    } else if (m_pilot && !m_paused && (moved || (pauseChanged && m_debugger.atHead()))) {
        // Resuming after a rewind plays the recording, until a click takes over.
        m_pilot->takeMouse();
    }
}

bool PlaySession::handle(QEvent& event) {
    const std::optional<FlightInput> input = inputPressedIn(event);
    const bool isFree = m_debugger.seat() == Seat::Free;
    if (input && m_bindings.commandOf(*input) == FlightCommand::View && !(isFree && *input < 0)) {
        m_wantsCockpit = isFree ? m_wantsCockpit : !m_wantsCockpit;
        m_debugger.setSeat(isFree ? Seat::Following : m_debugger.seat());
        followShip();
        return true;
    }
    if (m_pilot) {
        return handleAsPilot(event);
    }
    if (!isFree && (event.type() == QEvent::MouseButtonPress || event.type() == QEvent::Wheel)) {
        m_debugger.setSeat(Seat::Free);
    }
    // The viewport moves a free camera.
    return false;
}

bool PlaySession::handleAsPilot(QEvent& event) {
    const bool used = m_pilot->handle(event);
    if (m_pilot->hasMouse() && m_debugger.paused()) {
        m_debugger.setPaused(false);
    }
    if (!m_debugger.paused() && event.type() != QEvent::MouseMove) {
        // At once, so that a tap between two frames still fires.
        giveControls();
    }
    m_context.view.redraw();
    return used;
}

void PlaySession::giveControls() {
    if (m_pilot && (m_pilot->hasMouse() || m_debugger.atHead())) {
        m_debugger.setControls(m_pilot->controls());
    }
}

const Actor* PlaySession::followed() const {
    const Actor* ship = m_debugger.seat() != Seat::Free ? world().find(m_debugger.ship()) : nullptr;
    const Actor* shot = ship != nullptr && m_pilot ? world().find(ship->arms.guided) : nullptr;
    return shot != nullptr ? shot : ship;
}

void PlaySession::followShip() {
    m_inCockpit = false;
    const Actor* actor = m_debugger.shown() ? followed() : nullptr;
    if (actor == nullptr) {
        return;
    }
    const Pose pose = blend(actor->previous, *actor, m_debugger.blend());
    Camera camera{pose.position, pose.orientation.forward, pose.orientation.up};
    const bool isShip = actor->kind == ActorKind::Ship;
    const double radius = isShip ? actor->radius : std::max(actor->radius, kSmallestChasedRadius);
    const Vec3 offset = camera.up * kChaseAbove - camera.forward * kChaseBehind;
    const Vec3 back = glm::normalize(offset);
    const double distance =
        clearDistance(world(), camera.position, back, glm::length(offset) * radius + kCameraClearance) -
        kCameraClearance;
    m_inCockpit = isShip && (m_wantsCockpit || distance < kNearestChase * radius);
    if (!m_inCockpit) {
        camera.position += back * std::max(distance, 0.0);
    }
    m_context.view.setCamera(camera);
}

std::optional<Vec3> PlaySession::aimPoint() const {
    const Actor* actor = followed();
    if (actor == nullptr) {
        return std::nullopt;
    }
    const Pose pose = blend(actor->previous, *actor, m_debugger.blend());
    const Vec3& nose = pose.orientation.forward;
    return pose.position + nose * clearDistance(world(), pose.position, nose, kFarthestAim);
}

} // namespace trichord
