#pragma once

#include "editor/plugins/scenario/scenario_desk.h"

namespace trichord {

[[nodiscard]] QWidget* makeScenarioPanel(EditorContext& context, ScenarioDesk& desk);

} // namespace trichord
