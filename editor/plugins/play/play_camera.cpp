#include "editor/plugins/play/play_camera.h"

#include "core/cameras/subjects.h"
#include "editor/api/input.h"

#include <QMouseEvent>

namespace trichord {
namespace {

constexpr double kFarthestAim = 4096;
/// How long the camera stays where a chosen actor ended, before it returns to the ship.
constexpr Nanoseconds kLingering = 2 * kSecond;

} // namespace

bool PlayCamera::isOver(ActorId actor) const {
    const Replay& replay = *m_debugger.replay();
    const ActorTrack* track = replay.history().trackOf(actor);
    return replay.world().find(actor) == nullptr && (track == nullptr || replay.time() < track->samples.front().time ||
                                                     replay.time() > track->samples.back().time + kLingering);
}

ActorId PlayCamera::subject() const {
    if (m_watched && !isOver(m_watched)) {
        return m_watched;
    }
    const World& world = m_debugger.replay()->world();
    const Actor* ship = m_debugger.seat() == Seat::Possessed ? world.find(m_debugger.ship()) : nullptr;
    return ship != nullptr && world.find(ship->arms.guided) != nullptr ? ship->arms.guided : m_debugger.ship();
}

void PlayCamera::follow() {
    m_cockpit = {};
    if (!m_debugger.shown() || m_debugger.seat() == Seat::Free) {
        return;
    }
    const Replay& replay = *m_debugger.replay();
    if (const std::optional<CameraSubject> watched = cameraSubjectOf(replay, subject(), m_debugger.blend())) {
        const Viewpoint viewpoint = rig.follow(*watched, replay.world().level());
        const auto& [position, facing] = viewpoint.pose;
        m_cockpit = viewpoint.inside ? subject() : ActorId();
        m_view.setCamera({.position = position,
                          .forward = facing.forward,
                          .up = facing.up,
                          .fieldOfView = viewpoint.fieldOfView,
                          .nearDistance = viewpoint.nearDistance});
    }
}

bool PlayCamera::handleMouse(QEvent& event) {
    if (!rig.info().advances) {
        m_dragged.reset();
        return false;
    }
    switch (event.type()) {
    case QEvent::Wheel:
        rig.zoom(static_cast<QWheelEvent&>(event).angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        const Qt::MouseButtons held = mouse.buttons();
        const auto from = std::exchange(m_dragged, held ? std::optional(mouse.position()) : std::nullopt);
        if (!from || !held || event.type() != QEvent::MouseMove) {
            return true;
        }
        // Both outer buttons stand for the middle one, which a touchpad lacks.
        const bool middle = held.testFlag(Qt::MiddleButton) || held.testFlags(Qt::LeftButton | Qt::RightButton);
        rig.drag(middle                           ? CameraDrag::RollAndAdvance
                 : held.testFlag(Qt::RightButton) ? CameraDrag::Truck
                                                  : CameraDrag::TurnAndTilt,
                 toVec2(mouse.position() - *from));
        break;
    }
    default:
        return false;
    }
    follow();
    return true;
}

std::optional<Vec3> PlayCamera::aimPoint() const {
    const World& world = m_debugger.replay()->world();
    const Actor* actor = world.find(subject());
    if (actor == nullptr || m_debugger.seat() == Seat::Free || rig.info().advances) {
        return std::nullopt;
    }
    const Pose pose = blend(actor->previous, *actor, m_debugger.blend());
    const Vec3 reach = pose.orientation.forward * kFarthestAim;
    const auto wall = world.level().ray(pose.position, reach);
    return pose.position + reach * (wall ? wall->fraction : 1);
}

} // namespace trichord
