#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

struct ProjectTemplate {
    QString id;
    QString title;
    QString help;
    /// Makes the project in a folder.
    std::function<Result<Workspace::Files>(const std::filesystem::path&)> create;
};

/// The sample mine is among them if it is found near the program.
[[nodiscard]] std::vector<ProjectTemplate> projectTemplates();

/// Each asks what it needs to, and opens the result in place of what is open.
void askForNewProject(EditorContext& context, const ProjectTemplate& chosen);
void askForNewLevel(EditorContext& context);
void chooseProjectLevel(EditorContext& context);

} // namespace trichord
