#pragma once

#include "core/geometry/vec.h"

#include <cstdint>

namespace trichord {

enum class SpriteKind : std::uint8_t {
    /// These three face the camera. Fire and glow give light; smoke takes it.
    Fire,
    Smoke,
    Glow,
    /// Runs from its position along `axis`, and turns about that to face the camera.
    Flame,
    /// Lies across `axis`.
    Shadow,
};

/// A blended picture on one quad, in level space.
struct Sprite {
    SpriteKind kind = SpriteKind::Fire;
    Vec3 position{0};
    double radius = 1;
    Vec3 color{1};
    double opacity = 1;
    Vec3 axis{0, 0, 1};
    /// Of the picture, in turns.
    double spin = 0;
    /// Chooses among the kind's pictures; any number will do.
    std::uint32_t variant = 0;
};

} // namespace trichord
