#pragma once

#include "core/sim/pose.h"
#include "editor/api/editor_context.h"

namespace trichord {

enum class Placement : std::uint8_t { AtCamera, AheadOfCamera, AtSelection };

/// What is ahead of the camera faces it, and stops short of any wall. A selected entity gives its `angle`.
[[nodiscard]] Result<Pose> poseOfPlacement(const EditorContext& context, Placement placement);

} // namespace trichord
