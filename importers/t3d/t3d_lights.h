#pragma once

#include "importers/exchange/export_parts.h"
#include "importers/t3d/t3d_actor.h"

namespace trichord {

/// Nothing unless the actor is a kind of light that we have.
[[nodiscard]] std::optional<ExportedLight> lightOfActor(const T3dActor& actor, const T3dReading& reading);

/// `LightHue` and `LightSaturation`, in which 255 is white.
[[nodiscard]] Vec2 classicHueOf(const Vec3& tint);

} // namespace trichord
