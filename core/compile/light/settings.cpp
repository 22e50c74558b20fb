#include "core/compile/light/settings.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace trichord {
namespace {

bool areKeysOf(const Entity& keys, const Entity& owner) {
    const auto isCompilerKey = [](const Property& property) {
        return property.key.starts_with('_') && !property.key.starts_with("_tb_");
    };
    std::vector<Property> owned;
    std::ranges::copy_if(owner.properties, std::back_inserter(owned), isCompilerKey);
    return owned == keys.properties;
}

int bouncesOf(const KeyReader& keys, LightQuality quality) {
    constexpr int kMostBounces = 100;
    const int asked = std::clamp(keys.whole({"_bounce"}), 0, kMostBounces);
    if (quality != LightQuality::Final) {
        return quality == LightQuality::Full ? asked : 0;
    }
    // Levels were tuned under ericw-tools' `-bounce`, which means one whatever `_bounce` says.
    if (asked > 1 && keys.text({"_final_bounce"}).empty()) {
        keys.warn(fmt::format("final light bounces once, as ericw-tools' -bounce does, though _bounce is {0}. Set "
                              "_final_bounce to {0} to keep them all, or to 1 to silence this",
                              asked));
    }
    return std::clamp(keys.whole({"_final_bounce"}, 1), 0, kMostBounces);
}

BrushTraits traitsOf(const KeyReader& keys) {
    BrushTraits traits;
    traits.minLight = keys.number({"_minlight"}, 0, 0);
    traits.minLightTint = keys.colour({"_minlight_color", "_mincolor"}).value_or(Colour(1));
    for (const std::string_view name : {"_minlight_exclude", "_minlight_exclude2", "_minlight_exclude3"}) {
        if (!keys.text({name}).empty()) {
            traits.minLightExcluded.push_back(lowercase(keys.text({name})));
        }
    }
    traits.maxLight = keys.number({"_maxlight"}, 0, 0);
    traits.saturation = keys.number({"_lightcolorscale"}, 1, 0, 1);

    traits.channels = static_cast<std::uint32_t>(keys.whole({"_object_channel_mask"}, 1));
    traits.shadow = keys.whole({"_shadow"}, traits.channels != 1 ? 1 : 0);
    traits.shadowsSelf = keys.whole({"_shadowself", "_selfshadow"}) > 0;
    traits.shadowsWorld = keys.whole({"_shadowworldonly"}) > 0;
    traits.ignoresLights = keys.whole({"_lightignore"}) > 0;
    traits.dirt = keys.overrides({"_dirt"}, true);
    traits.bounces = keys.overrides({"_bounce"}, true) && traits.channels == 1;
    traits.surfaceGroup = keys.whole({"_surflight_group"});

    traits.smoothAngle = keys.number({"_phong_angle"}, 0, 0, 180);
    if (traits.smoothAngle == 0 && keys.whole({"_phong"}) > 0) {
        traits.smoothAngle = 89;
    }
    const float concave = keys.number({"_phong_angle_concave"}, 0, 0, 180);
    traits.concaveSmoothAngle = concave > 0 ? concave : traits.smoothAngle;
    traits.smoothGroup = keys.whole({"_phong_group"});
    return traits;
}

} // namespace

WorldSettings readWorldSettings(const KeyReader& keys, LightQuality quality) {
    const bool finalQuality = quality == LightQuality::Final;
    WorldSettings world{.quality = quality};
    world.fadeScale = keys.number({"_dist"}, 1, 0, 100);
    world.range = keys.number({"_range"}, 0.5F, 0, 100);
    world.gamma = keys.number({"_gamma"}, 1, 0.01F, 100);
    world.angleScale = keys.number({"_anglescale", "_anglesense"}, 0.5F, 0, 1);
    world.maxLight = keys.number({"_maxlight"}, 0, 0);
    world.minLight = keys.number({"_minlight", "light"}, 0, 0);
    world.minLightTint = keys.colour({"_minlight_color", "_mincolor"}).value_or(Colour(1));

    world.dirt = keys.whole({"_dirt", "_dirty"}) > 0 || finalQuality;
    world.dirtResponse = {keys.number({"_dirtscale"}, 1, 0, 100), keys.number({"_dirtgain"}, 1, 0, 100)};
    world.dirtDepth = keys.number({"_dirtdepth"}, 128, 1);
    world.dirtAngle = keys.number({"_dirtangle"}, 88, 1, 90);
    world.minLightDirt = world.dirtIf(keys.overrides({"_minlight_dirt"}, world.dirt));

    world.bounces = bouncesOf(keys, quality);
    world.bounceScale = keys.number({"_bouncescale"}, 1, 0, 100);
    world.bounceColourScale = keys.number({"_bouncecolorscale"}, 0, 0, 1);
    world.bounceStyled = keys.whole({"_bouncestyled"}) > 0;

    world.spotAutoFalloff = keys.whole({"_spotlightautofalloff"}) > 0;
    world.surfaceRadiosity = keys.whole({"_surflight_radiosity"}) > 0;
    world.surfaceScale = keys.number({"_surflightscale"}, 1, 0);
    world.surfaceGlow = keys.number({"_surflight_minlight_scale"}, 1, 0);
    world.firstSwitchedStyle = std::clamp(keys.whole({"_compilerstyle_start"}, 32), 1, 254);
    world.switchedStyleLimit = std::clamp(keys.whole({"_compilerstyle_max"}, 64), 1, 255);
    return world;
}

std::vector<BrushTraits> readBrushTraits(const CompiledLevel& level, Diagnostics& diagnostics) {
    std::vector<BrushTraits> all;
    for (const Entity& keys : level.brushKeys) {
        const bool worldspawns = areKeysOf(keys, level.entities.front().second);
        Diagnostics alreadyReported;
        BrushTraits traits = traitsOf(KeyReader(keys, {}, worldspawns ? alreadyReported : diagnostics));
        // On worldspawn these two are the level's settings, which a light or the quality may override.
        traits.dirt = traits.dirt || worldspawns;
        traits.bounces = traits.bounces || worldspawns;
        all.push_back(std::move(traits));
    }
    return all;
}

} // namespace trichord
