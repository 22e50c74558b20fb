#pragma once

#include "editor/render/level_mesh.h"

#include <glm/vec4.hpp>

namespace trichord {

/// For each of the mesh's vertices: its face's normal, and then 1 if the sky is straight above it or 0 under a roof.
[[nodiscard]] std::vector<glm::vec4> exposureToSky(const LevelMesh& mesh);

} // namespace trichord
