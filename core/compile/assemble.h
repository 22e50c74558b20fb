#pragma once

#include "core/compile/model_build.h"

namespace trichord {

/// The last geometry stage: numbers what the models' builds hold into one set of arrays.
[[nodiscard]] CompiledLevel assembleLevel(const ExportedLevel& exported,
                                          std::span<const std::shared_ptr<ModelBuild>> builds, bool clipHulls);

} // namespace trichord
