#pragma once

#include "core/compile/compiled_level.h"
#include "editor/render/markers.h"

// Finds what is seen along a ray. Nothing here needs a window.
namespace trichord {

struct PickRay {
    Vec3 origin{0};
    /// Of unit length.
    Vec3 direction{1, 0, 0};
};

struct SurfaceHit {
    double distance = 0;
    const CompiledFace* face = nullptr;
};

/// A point entity or a brush, never both.
struct Pick {
    double distance = 0;
    EntityId entity;
    BrushId brush;
};

/// Triggers are volumes that one sees, and picks, through.
[[nodiscard]] bool isTrigger(const CompiledLevel& level, const CompiledModel& model);

/// The nearest face that looks toward the ray. Those that look away are not drawn, so the ray passes them.
[[nodiscard]] std::optional<SurfaceHit> firstSurface(const CompiledLevel& level, const PickRay& ray);

/// The nearest marker or surface; a carved wall gives the brush that carved it. `compiled` may be null, or older
/// than `level`.
[[nodiscard]] std::optional<Pick> pick(const Level& level, const CompiledLevel* compiled,
                                       std::span<const Marker> markers, const PickRay& ray);

} // namespace trichord
