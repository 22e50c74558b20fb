#pragma once

#include "importers/models/model_file.h"

namespace trichord {

/// The model files at or below the folder, relative to it and sorted. Hidden folders are passed over, and the search
/// stops after some thousands of entries, since a lone level's folder may be anyone's home.
[[nodiscard]] std::vector<std::string> listModels(const std::filesystem::path& folder);

/// Copies a model, with its materials and textures, to a new folder under `models` in the project's, and returns the
/// path for a row. One that is already in the project stays where it is. A model that cannot be read is refused.
[[nodiscard]] Result<std::string> importModel(const std::filesystem::path& file, const std::filesystem::path& folder,
                                              Diagnostics& warnings, const Progress& progress = {});

} // namespace trichord
