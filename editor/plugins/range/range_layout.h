#pragma once

class QDockWidget;
class QMainWindow;

namespace trichord {

/// Gives the range most of the viewport's place, and the tables most of the space below it.
void layOutForWeapons(QMainWindow& window, QDockWidget& range);

} // namespace trichord
