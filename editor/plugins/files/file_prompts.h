#pragma once

#include "editor/api/editor_context.h"

// Opening and saving, with the questions that they need. Each returns false if it was cancelled or failed.
namespace trichord {

void showFileError(EditorContext& context, const QString& title, const Diagnostic& error);

/// Empty if cancelled.
[[nodiscard]] std::filesystem::path askForLevelFile(EditorContext& context, const QString& title,
                                                    const std::string& suggestion);
bool saveWork(EditorContext& context);
bool saveWorkAs(EditorContext& context);
/// False if the user would rather keep what is open, or it could not be saved.
[[nodiscard]] bool mayDiscardWork(EditorContext& context);

bool openInPlaceOfWork(EditorContext& context, const std::filesystem::path& path);
void chooseAndOpen(EditorContext& context);

} // namespace trichord
