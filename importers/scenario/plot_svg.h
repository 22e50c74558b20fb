#pragma once

#include "core/sim/recording.h"

namespace trichord {

/// The paths from above, among the level's walls at the first actor's height; speeds over time; and the events.
[[nodiscard]] std::string formatPlot(std::string_view title, const Recording& recording, std::span<const Event> events,
                                     const CompiledLevel& level);

} // namespace trichord
