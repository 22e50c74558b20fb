#pragma once

#include "editor/plugins/play/session.h"

namespace trichord {

/// The crosshair, the ship's state, recent events and the controls.
void paintHud(QPainter& painter, const View& view, const PlaySession& session);

} // namespace trichord
