#pragma once

#include "core/base/progress.h"
#include "importers/models/raw_model.h"

#include <filesystem>

namespace trichord {

/// Runs `trichord-model-reader` on the file. A crash, a hang or a cancel comes back as the model's `error`.
[[nodiscard]] RawModel runModelReader(const std::filesystem::path& file, const Progress& progress);

} // namespace trichord
