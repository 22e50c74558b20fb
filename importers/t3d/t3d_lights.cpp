#include "importers/t3d/t3d_lights.h"

#include "core/base/text.h"
#include "importers/t3d/t3d_conventions.h"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace trichord {
namespace {

/// Unreal's own conversion, and its usual light.
constexpr double kUnitlessPerCandela = 625;
constexpr double kUsualIntensity = 5000;
constexpr double kUsualSunLux = 10;

Vec3 tintOfHue(double hue, double paleness) {
    const Vec3 sixths = glm::mod(Vec3(0, 4, 2) + hue * 6 / 256, 6.0);
    const Vec3 pure = glm::clamp(glm::abs(sixths - 3.0) - 1.0, 0.0, 1.0);
    return glm::mix(pure, Vec3(1), std::clamp(paleness / 255, 0.0, 1.0));
}

ExportedLight classicLight(const T3dActor& actor, bool spot, bool sun) {
    spot = spot || lowercase(actor.text("LightEffect")).find("spot") != std::string::npos;
    const double cone = std::clamp(actor.number("LightCone", 128), 1.0, 255.0);
    return {.brightness = actor.number("LightBrightness", 64) * t3d::kLightPerBrightness,
            .reach = (actor.number("LightRadius", 64) + 1) * t3d::kLightRadiusStep,
            .tint = tintOfHue(actor.number("LightHue", 0), actor.number("LightSaturation", 255)),
            .cone = spot ? 2 * glm::degrees(std::acos(1 - cone / 256)) : 0,
            .sun = sun};
}

ExportedLight modernLight(const T3dActor& actor, bool spot, bool sun) {
    const std::string units = lowercase(actor.text("IntensityUnits"));
    const double perCandela = sun || units.ends_with("candelas") ? 1
                              : units.ends_with("lumens")        ? 4 * std::numbers::pi
                                                                 : kUnitlessPerCandela;
    const double usual = sun ? kUsualSunLux : kUsualIntensity / kUnitlessPerCandela * perCandela;
    const bool exposure = !sun && units.ends_with("ev");
    const double candelas =
        exposure ? std::exp2(actor.number("Intensity", 3)) : actor.number("Intensity", usual) / perCandela;
    return {.brightness = equalsIgnoringCase(actor.text("bAffectsWorld"), "False") ? 0 : candelas * kLightPerCandela,
            .reach = actor.number("AttenuationRadius", 1000),
            .tint = actor.triple("LightColor", Vec3(255), {"R", "G", "B"}) / 255.0,
            .cone = spot ? 2 * actor.number("OuterConeAngle", 44) : 0,
            .sun = sun};
}

} // namespace

std::optional<ExportedLight> lightOfActor(const T3dActor& actor, const T3dReading& reading) {
    const std::string name = lowercase(actor.className());
    const bool spot = name.starts_with("spotlight");
    const bool sun = name == "sunlight" || name.starts_with("directionallight");
    if (!spot && !sun && name != "light" && name != "triggerlight" && name != "rectlight" &&
        !name.starts_with("pointlight")) {
        return std::nullopt;
    }
    ExportedLight light = (reading.modern ? modernLight : classicLight)(actor, spot, sun);
    light.brightness = std::clamp(light.brightness, -1e6, 1e6);
    light.reach = std::clamp(light.reach / reading.scale, 1.0, 1e9);
    light.tint = glm::clamp(light.tint, 0.0, 1.0);
    light.cone = std::clamp(light.cone, 0.0, 360.0);
    return light;
}

Vec2 classicHueOf(const Vec3& tint) {
    const double high = std::max({tint.x, tint.y, tint.z});
    const double range = high - std::min({tint.x, tint.y, tint.z});
    if (range <= 0) {
        return {0, 255};
    }
    const double sixths = high == tint.x   ? (tint.y - tint.z) / range + 6
                          : high == tint.y ? (tint.z - tint.x) / range + 2
                                           : (tint.x - tint.y) / range + 4;
    return {std::fmod(std::round(sixths * 256 / 6), 256), std::round(255 * (1 - range / high))};
}

} // namespace trichord
