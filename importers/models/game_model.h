#pragma once

#include "importers/models/model_file.h"

namespace trichord {

class GameFiles;
struct EntityModel;

/// A name for `loadModel` that stands for an FGD's model, with its skin, its frame and the game's palette. Empty if
/// the file is out of reach, or is a sprite or a compiled level.
[[nodiscard]] std::string gameModelName(const GameFiles& game, const EntityModel& model);

[[nodiscard]] bool isGameModelName(std::string_view name);
[[nodiscard]] LoadedModel loadGameModel(std::string_view name, const Progress& progress);

} // namespace trichord
