#pragma once

#include "core/sim/events.h"
#include "editor/api/log.h"
#include "editor/render/camera.h"

#include <QColor>
#include <QString>

// How every panel shows the simulation's events.
namespace trichord {

class CollisionLevel;
class Tables;

enum class EventTopic : std::uint8_t { Weapons, Robots, Level };

[[nodiscard]] EventTopic topicOf(EventKind kind);
/// Worth a pilot's attention.
[[nodiscard]] bool isNotable(EventKind kind);
[[nodiscard]] QColor colourOf(EventKind kind);
/// "angle 31  ·  cone 25".
[[nodiscard]] QString describeNumbers(const Event& event);
/// The cell most likely to mend a miss, if these tables have it.
[[nodiscard]] std::optional<CellAddress> cellToTune(const Event& event, const Tables& tables);

/// A camera that looks at the point from as near to its present side as the walls allow.
[[nodiscard]] Camera cameraOnPlace(const CollisionLevel& level, Camera camera, const Vec3& point);

} // namespace trichord
