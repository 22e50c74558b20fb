#include "core/compile/light/emitter.h"

#include "core/base/math.h"

#include <fmt/format.h>

namespace trichord {
namespace {

void readBrightness(const KeyReader& keys, Emitter& emitter) {
    // One number, a colour, or a colour and a number.
    const std::vector<double> light = keys.numbers({"light"}, 1, 4);
    if (!light.empty() && light.size() != 3) {
        emitter.brightness = static_cast<float>(light.size() == 4 ? light.back() : light.front());
    }
    emitter.tint = keys.colour({"_color"}).value_or(light.size() >= 3 ? tintOf(light) : Colour(1));
    if (emitter.brightness < 0) {
        emitter.brightness = -emitter.brightness;
        emitter.blend = Blend::Subtract;
    }
}

void readFalloff(const KeyReader& keys, const WorldSettings& world, Emitter& emitter) {
    constexpr std::array kByDelay{Falloff::Linear, Falloff::Inverse, Falloff::InverseSquare,
                                  Falloff::None,   Falloff::None,    Falloff::SoftInverseSquare};
    constexpr int kLocalMinimum = 4;
    const int delay = keys.whole({"delay"});
    if (delay < 0 || delay >= std::ssize(kByDelay)) {
        keys.warn(fmt::format("delay is {}; it must be from 0 to 5, so this light is left out", delay));
        emitter.brightness = 0;
        return;
    }
    emitter.falloff = kByDelay[delay];
    if (delay == kLocalMinimum && emitter.blend == Blend::Add) {
        emitter.blend = Blend::Floor;
    }
    const float wait = keys.number({"wait"}, 1);
    emitter.fade = world.fadeScale * (wait > 0 ? wait : 1);
}

std::uint8_t readStyle(const KeyReader& keys) {
    const int style = keys.whole({"style"});
    if (style < 0 || style >= FaceLightmap::kNoStyle) {
        keys.warn(fmt::format("style is {}; it must be from 0 to {}, so this light is steady", style,
                              FaceLightmap::kNoStyle - 1));
        return 0;
    }
    return static_cast<std::uint8_t>(style);
}

void readCone(const KeyReader& keys, Emitter& emitter) {
    const float given = keys.number({"angle"}, 0, -360, 360);
    const float outer = given != 0 ? std::abs(given) : 40;
    const float inner = keys.number({"_softangle"}, 0, 0, outer);
    emitter.outerCone = static_cast<float>(math::sinCosDegrees(outer / 2).cos);
    emitter.innerCone = inner > 0 ? static_cast<float>(math::sinCosDegrees(inner / 2).cos) : emitter.outerCone;
}

} // namespace

float Emitter::distanceAt(float strength) const {
    const float ratio = brightness / strength;
    float scaled = 0;
    switch (falloff) {
    case Falloff::Linear:
        scaled = brightness - strength;
        break;
    case Falloff::Inverse:
        scaled = kUnitDistance * ratio;
        break;
    case Falloff::InverseSquare:
        scaled = kUnitDistance * std::sqrt(ratio);
        break;
    case Falloff::SoftInverseSquare:
        scaled = kUnitDistance * (std::sqrt(ratio) - 1);
        break;
    case Falloff::Area:
        scaled = std::sqrt(ratio);
        break;
    case Falloff::None:
        scaled = ratio >= 1 ? std::numeric_limits<float>::infinity() : 0;
        break;
    }
    if (!(scaled > 0)) {
        return 0;
    }
    return fade > 0 ? scaled / fade : std::numeric_limits<float>::infinity();
}

bool isLight(const Entity& entity) {
    return entity.classname().starts_with("light");
}

Emitter readEmitter(const KeyReader& keys, const std::optional<Vec3>& target, const WorldSettings& world) {
    Emitter emitter;
    readBrightness(keys, emitter);
    readFalloff(keys, world, emitter);
    readCone(keys, emitter);

    const std::vector<double> at = keys.numbers({"origin"}, 3, 3);
    const Vec3 origin = at.empty() ? Vec3(0) : Vec3(at[0], at[1], at[2]);
    const double toTarget = target ? glm::distance(*target, origin) : 0;
    const std::optional<Vec3> axis = toTarget > 0 ? (*target - origin) / toTarget : keys.direction({"mangle"});
    emitter.spot = axis.has_value();
    emitter.lamps = {{Vec3f(origin), Vec3f(axis.value_or(Vec3(0, 0, -1)))}};

    float end = keys.number({"_falloff"}, 0, 0);
    if (end == 0 && world.spotAutoFalloff && emitter.outerCone > 0) {
        const float spread = std::sqrt(1 - emitter.outerCone * emitter.outerCone) / emitter.outerCone;
        end = static_cast<float>(toTarget) * (1 + spread);
    }
    if (end > 0 && emitter.falloff == Falloff::Linear) {
        emitter.fade = emitter.brightness / std::max(end, 0.01F);
    }

    const float angleScale = keys.number({"_anglescale", "_anglesense"}, -1);
    emitter.angleScale = angleScale >= 0 && angleScale <= 1 ? angleScale : world.angleScale;
    if (emitter.blend == Blend::Floor) {
        emitter.angleScale = 0;
    }
    emitter.style = readStyle(keys);
    if (keys.overrides({"_dirt"}, world.dirt) && world.quality != LightQuality::Draft) {
        const float scale = keys.number({"_dirtscale"}, 0, 0, 100);
        const float gain = keys.number({"_dirtgain"}, 0, 0, 100);
        emitter.dirt = {scale > 0 ? scale : world.dirtResponse.scale, gain > 0 ? gain : world.dirtResponse.gain};
    }
    emitter.bounceScale = keys.number({"_bouncescale"}, 1, 0, 100);
    emitter.channels = static_cast<std::uint32_t>(keys.whole({"_light_channel_mask"}, 1));
    emitter.shadowChannels =
        static_cast<std::uint32_t>(keys.whole({"_shadow_channel_mask"}, static_cast<int>(emitter.channels)));
    if (keys.whole({"_nostaticlight"}) > 0 || !keys.text({"_switchableshadow_target"}).empty()) {
        emitter.brightness = 0;
    }
    return emitter;
}

std::optional<LightReach> lightReach(const Level& level, EntityId light) {
    const auto entity = level.entities.find(light);
    if (!entity || !isLight(*entity)) {
        return std::nullopt;
    }
    Diagnostics ignored;
    const KeyReader keys(*entity, light, ignored);
    if (keys.whole({"_sun"}) > 0 || keys.whole({"_sunlight2"}) > 0 || keys.whole({"_sunlight3"}) > 0 ||
        !keys.text({"_surface"}).empty()) {
        return std::nullopt;
    }
    WorldSettings world;
    if (const auto worldspawn = level.entities.find(level.worldspawn())) {
        world = readWorldSettings(KeyReader(*worldspawn, {}, ignored), LightQuality::Full);
    }
    std::optional<Vec3> target;
    if (const std::string_view name = keys.text({"target"}); !name.empty()) {
        level.entities.forEach([&](EntityId, const Entity& other) {
            if (!target && other.get("targetname") == name) {
                target = other.vector("origin").value_or(Vec3(0));
            }
        });
    }
    const Emitter emitter = readEmitter(keys, target, world);
    const float unitsPerStep = 1 / std::max(world.range, 1e-6F);
    LightReach reach{.origin = Vec3(emitter.lamps.front().origin),
                     .color = Vec3(glm::min(emitter.tint, 1.0F)),
                     .radius = emitter.distanceAt(unitsPerStep),
                     .brightRadius = emitter.distanceAt(64 * unitsPerStep)};
    if (emitter.spot) {
        reach.direction = Vec3(emitter.lamps.front().axis);
        reach.outerAngle = math::degrees(math::acos(emitter.outerCone));
        reach.innerAngle = math::degrees(math::acos(emitter.innerCone));
    }
    return reach;
}

} // namespace trichord
