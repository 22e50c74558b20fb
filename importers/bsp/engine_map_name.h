#pragma once

#include "core/base/result.h"

namespace trichord {

/// Quake engines join their arguments into console commands, in which some names would not stay names.
[[nodiscard]] Result<> checkEngineMapName(std::string_view name);

} // namespace trichord
