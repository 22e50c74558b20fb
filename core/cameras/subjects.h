#pragma once

#include "core/cameras/camera_rig.h"
#include "core/sim/replay/replay.h"

// What a run gives the cameras to look at.
namespace trichord {

/// The actor between its last two steps or, once it has ended, the place where it did. Nothing before it began.
[[nodiscard]] std::optional<CameraSubject> cameraSubjectOf(const Replay& replay, ActorId actor, double blend = 1);

/// Goes round the ships and robots and then the shots, each oldest first. Nothing if the world is empty.
[[nodiscard]] ActorId actorAfter(const World& world, ActorId actor, bool forwards = true);

/// The crash that ended the actor by now, or else its destruction. Null while it lives.
[[nodiscard]] const Event* fatalEventOf(const Replay& replay, ActorId actor);

} // namespace trichord
