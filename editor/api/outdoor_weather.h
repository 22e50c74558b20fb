#pragma once

#include "core/sky/weather.h"

namespace trichord {

class EditorContext;

/// The level's weather, with what the view's switches and the running day have made of it.
[[nodiscard]] Weather shownWeather(const EditorContext& context);

} // namespace trichord
