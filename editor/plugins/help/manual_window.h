#pragma once

#include <QDir>
#include <QTextBrowser>

namespace trichord {

/// Returns the view of a new, hidden window for Markdown pages, which searches those in `folder`. Closing the
/// window deletes both.
[[nodiscard]] QTextBrowser* makeManualWindow(QWidget* parent, const QDir& folder);

} // namespace trichord
