#pragma once

#include "editor/plugins/play/plates.h"

namespace trichord {

class AircraftBindings;
class PlaySession;

/// The few keys that matter most in the user's seat.
[[nodiscard]] PlateLines shortKeyGuide(const PlaySession& session);

/// Every key, in groups under headings. Those that only an aircraft has, or only its pilot, can be left out.
[[nodiscard]] std::vector<PlateLines> fullKeyGuide(const AircraftBindings& bindings, bool hasAircraft, bool flies);
/// In as many columns, and as small, as the area needs.
void paintFullKeyGuide(QPainter& painter, const QRect& area, const std::vector<PlateLines>& groups);

} // namespace trichord
