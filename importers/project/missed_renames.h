#pragma once

#include "core/model/project.h"
#include "importers/registry/formats.h"

namespace trichord {

/// A warning for each level, scenario or folder that cannot be read, so that saving cannot carry the rows renamed since
/// `saved` into it.
[[nodiscard]] Diagnostics filesMissedByRenames(const Project& project, const Project& saved,
                                               const FormatRegistry& formats);

} // namespace trichord
