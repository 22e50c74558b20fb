#pragma once

#include "core/geometry/vec.h"

#include <cstdint>
#include <string_view>

// What T3D's reader and writer agree on.
namespace trichord::t3d {

constexpr std::uint32_t kInvisible = 1;
constexpr std::uint32_t kMasked = 2;
constexpr std::uint32_t kTranslucent = 4;
constexpr std::uint32_t kNonSolid = 8;
constexpr std::uint32_t kSemisolid = 32;
constexpr std::uint32_t kBackdrop = 128;
constexpr std::uint32_t kTwoSided = 256;
constexpr std::uint32_t kUnlit = 4194304;
constexpr std::uint32_t kPortal = 67108864;

/// Of a classic rotator.
constexpr double kAngleUnitsPerDegree = 65536.0 / 360;
/// Unreal 4 and 5 repeat a material each time a texture coordinate grows by this, whatever its size.
constexpr double kCoordinatesPerRepeat = 100;
/// A classic light reaches this far for each step of `LightRadius`, and one step more.
constexpr double kLightRadiusStep = 25;
/// Our choice: how much of the `light` key one step of `LightBrightness` is worth.
constexpr double kLightPerBrightness = 4;

/// The first brush of a file of ours, where Unreal's background is not the level's.
constexpr std::string_view kBackgroundActor = "TrichordBackground";
constexpr std::string_view kMaterialPrefix = "/Game/Trichord/Materials/M_";
/// An actor's tags are an entity's keys, as `key=value`, and these two.
constexpr std::string_view kScaleTag = "trichord_scale";
/// Actors with the same value are the brushes of one entity.
constexpr std::string_view kEntityTag = "trichord_entity";

/// Between Unreal's left-handed axes and ours, in either direction.
[[nodiscard]] inline Vec3 otherHanded(const Vec3& vector) {
    return {vector.x, 0 - vector.y, vector.z};
}

} // namespace trichord::t3d
