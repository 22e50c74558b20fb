#pragma once

#include "core/sim/placed_models.h"
#include "importers/models/model_file.h"

namespace trichord {

/// What model paths are relative to: the project's folder, or that of a level opened alone.
[[nodiscard]] std::filesystem::path modelFolderOf(const Project& project);

/// Warnings that name the row or prop: the model's own faults, and colours for parts that it does not have.
[[nodiscard]] Diagnostics modelWarnings(const ModelReference& reference, const LoadedModel& model);

/// Loads each model that the project names, once. With a `table`, only those of that table.
[[nodiscard]] Diagnostics checkModels(const Project& project, const Progress& progress = {},
                                      std::string_view table = {});

} // namespace trichord
