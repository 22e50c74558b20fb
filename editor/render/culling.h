#pragma once

#include "core/compile/vis/visibility.h"
#include "editor/render/camera.h"
#include "editor/render/level_mesh.h"

namespace trichord {

/// A flag for each face of a level.
using FaceSet = std::vector<std::uint8_t>;

/// What an engine would consider drawing from the point: the world's faces in the PVS, and each brush entity that
/// reaches into it.
[[nodiscard]] FaceSet facesInPvs(const CompiledLevel& level, const Visibility& visibility, const Vec3& eye);

/// Those of the faces that may be on screen.
[[nodiscard]] FaceSet facesInFrustum(const LevelMesh& mesh, FaceSet faces, const Frustum& frustum);

} // namespace trichord
