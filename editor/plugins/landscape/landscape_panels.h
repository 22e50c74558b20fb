#pragma once

#include "editor/plugins/landscape/landscape_tool.h"

namespace trichord {

/// The list of landscapes, their commands and the height map.
[[nodiscard]] QWidget* makeLandscapePanel(LandscapeTool& tool);
/// The brush's function and sizes.
[[nodiscard]] QWidget* makeLandscapeOptions(LandscapeTool& tool);

struct LandscapeCommand {
    const char* id;
    const char* text;
    const char* icon;
    const char* help;
    bool needsLandscape;
    void (*run)(LandscapeTool& tool);
};

/// Each is in the menu and on the panel.
[[nodiscard]] std::span<const LandscapeCommand> landscapeCommands();

} // namespace trichord
