#pragma once

#include <QDir>

namespace trichord {

/// What follows `#` in a link to the heading, as GitHub spells it.
[[nodiscard]] QString anchorOfHeading(const QString& heading);

/// A Markdown page that links to the sections of the folder's pages in which every word occurs, best first.
[[nodiscard]] QString searchManual(const QDir& folder, const QString& words);

} // namespace trichord
