#pragma once

#include "importers/models/raw_model.h"

struct aiScene;

namespace trichord {

/// Flattens the scene's nodes into parts. `extension` is the file's, in lower case and with its dot.
void convertAssimpScene(const aiScene& scene, std::string_view extension, RawModel& model);

} // namespace trichord
