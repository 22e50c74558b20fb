#pragma once

#include "core/geometry/affine.h"
#include "core/model/brush_geometry.h"

// Keeps textures where they are, in either face format.
namespace trichord {

[[nodiscard]] TextureMapping mappingOf(const BrushFace& face);

/// Makes the face's texel coordinates those of the mapping, without changing its format. A Standard face cannot hold
/// a shear: it then gets a near mapping that agrees at `anchor`, and the result is false.
bool setMapping(BrushFace& face, const TextureMapping& mapping, const Vec3& anchor);

/// Rewrites the face as Valve 220 or Standard. False if that changed its look.
bool setFaceFormat(BrushFace& face, bool valve);

/// Carries the face along, with its texture if `textureLock` is set. False where `setMapping` is.
bool transformFace(BrushFace& face, const Affine& change, bool textureLock, const Vec3& anchor);

} // namespace trichord
