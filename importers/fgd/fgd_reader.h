#pragma once

#include "core/entities/definitions.h"

#include <filesystem>

namespace trichord {

struct Project;

/// The point and solid classes of an FGD file and of those that it includes, with all that they inherit. A class that
/// cannot be read is a warning, and the rest are kept.
[[nodiscard]] Result<std::vector<EntityDefinition>> readFgd(const std::filesystem::path& file,
                                                            Diagnostics& diagnostics);

/// Our own classes, then those of the project's `fgd_paths`, then those of the file that TrenchBroom chose for the
/// level. Every fault is a warning.
[[nodiscard]] EntityDefinitions loadEntityDefinitions(const Project& project, Diagnostics& diagnostics);

} // namespace trichord
