#include "editor/plugins/range/range_layout.h"

#include <QDockWidget>
#include <QMainWindow>

#include <algorithm>

namespace trichord {

void layOutForWeapons(QMainWindow& window, QDockWidget& range) {
    const QWidget& centre = window.centralWidget() != nullptr ? *window.centralWidget() : window;
    // Any wider, and it would squeeze Details instead of the viewport.
    const int spare = centre.width() - centre.minimumSizeHint().width() - 8;
    const int width = std::clamp(spare, centre.width() / 2, centre.width() * 3 / 4);
    range.setFloating(false);
    window.addDockWidget(Qt::LeftDockWidgetArea, &range);
    range.show();
    window.resizeDocks({&range}, {width}, Qt::Horizontal);
    if (auto* tables = window.findChild<QDockWidget*>("tables.dock"); tables != nullptr && !tables->isFloating()) {
        tables->show();
        tables->raise();
        window.resizeDocks({tables}, {window.height() * 2 / 5}, Qt::Vertical);
    }
}

} // namespace trichord
