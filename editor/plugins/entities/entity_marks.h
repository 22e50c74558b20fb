#pragma once

#include "editor/api/editor_context.h"

// What the views show of how entities act on one another.
namespace trichord {

[[nodiscard]] Rgba rgbaOfClass(const Vec3& colour);
void drawFacingArrow(const Box& bounds, const Vec3& direction, const Pen& pen, Scene& scene);

/// An arrow from each entity to its targets, and a red cross on one whose target is missing. The selection's are
/// bright and show through walls; the others are drawn only with `all`, unless they are broken.
void drawTargetLinks(const EditorContext& context, bool all, Scene& scene);
/// The selection's radii and cones, and the way that its brush entities move or face.
void drawSelectedRanges(const EditorContext& context, Scene& scene);

} // namespace trichord
