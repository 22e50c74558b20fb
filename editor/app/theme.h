#pragma once

namespace trichord {

/// Gives the whole application its dark style. Call it before making any widget.
void applyDarkTheme();

} // namespace trichord
