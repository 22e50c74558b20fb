#pragma once

#include <QTextBrowser>

namespace trichord {

/// Returns the view of a new, hidden window for Markdown pages. Closing the window deletes both.
[[nodiscard]] QTextBrowser* makeManualWindow(QWidget* parent);

} // namespace trichord
