#pragma once

#include "editor/plugins/play/session.h"

namespace trichord {

/// The crosshair, the instruments, recent events, the keys and, after a crash, the offer to restart.
void paintHud(QPainter& painter, const View& view, const PlaySession& session);

/// Over each waking robot, its name and what it is doing.
void paintRobotLabels(QPainter& painter, const View& view, const World& world);

/// What the last edit did to the run, if there was one.
void paintComparison(QPainter& painter, const View& view, const Debugger& debugger);

} // namespace trichord
