#pragma once

#include "core/cameras/camera_rig.h"
#include "editor/api/debugger.h"

namespace trichord {

/// Puts the viewport's camera on an actor of the run, and lets the mouse move it.
class PlayCamera {
public:
    PlayCamera(View& view, const Debugger& debugger) : m_view(view), m_debugger(debugger) {}

    /// Moves the viewport's camera, unless the user has the editor's own.
    void follow();
    /// True if it used the event, which the cockpit and chase cameras never do.
    bool handleMouse(QEvent& event);

    /// No actor means the run's own ship.
    void watch(ActorId actor) { m_watched = actor; }
    /// The actor that was chosen, or else the ship or, while its pilot steers one, its guided shot.
    [[nodiscard]] ActorId subject() const;
    /// The actor that the camera is inside, if any.
    [[nodiscard]] ActorId cockpit() const { return m_cockpit; }
    /// Where the subject's nose points, on the first wall, if the camera looks that way.
    [[nodiscard]] std::optional<Vec3> aimPoint() const;

    CameraRig rig;

private:
    [[nodiscard]] bool isOver(ActorId actor) const;

    View& m_view;
    const Debugger& m_debugger;
    ActorId m_watched;
    ActorId m_cockpit;
    std::optional<QPointF> m_dragged;
};

} // namespace trichord
