#include "core/compile/light/sources.h"

#include "core/base/math.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr float kMostDeviance = 65536;
constexpr std::size_t kMostLightSamples = 1024;
/// A surface light has many lamps before they are spread.
constexpr std::size_t kMostLampsOfLight = 1'000'000;

float devianceOf(const KeyReader& keys) {
    const float deviance = keys.number({"_deviance"}, 0, 0);
    if (deviance > kMostDeviance) {
        keys.warn(fmt::format("_deviance may be at most {0:.0f}; lighting uses {0:.0f}", kMostDeviance));
    }
    return std::min(deviance, kMostDeviance);
}

int samplesOf(const KeyReader& keys, std::span<const Emitter> emitters, float deviance) {
    std::size_t lamps = 0;
    for (const Emitter& emitter : emitters) {
        lamps += emitter.lamps.size();
    }
    const int given = keys.whole({"_samples"});
    const int wanted = given > 0 ? given : 16;
    const auto most = static_cast<int>(
        std::clamp<std::size_t>(kMostLampsOfLight / std::max<std::size_t>(lamps, 1), 1, kMostLightSamples));
    if (wanted > most && deviance > 0) {
        keys.warn(fmt::format("_samples may be at most {0} for this light; lighting uses {0}", most));
    }
    return std::min(wanted, most);
}

/// Spreads the emitter's one lamp over a disc of sky.
void spreadSun(Emitter& sun, float degrees, LightQuality quality) {
    const Vec3f axis = sun.lamps.front().axis;
    if (degrees <= 0 || quality == LightQuality::Draft) {
        // A sun that runs along the grid puts shadows' edges exactly on luxels. Those get half its light.
        const Vec3f aside(0.13F, 0.07F, 0.1F);
        sun.lamps = axis.x * axis.y * axis.z == 0 ? std::vector<Lamp>{{aside, axis, 0.5F}, {-aside, axis, 0.5F}}
                                                  : std::vector<Lamp>{{.axis = axis}};
        return;
    }
    // Enough for the steps between the lamps' shadows to be either narrower than a luxel or too faint to see.
    const int count = static_cast<int>(std::clamp(std::min(degrees * 8, sun.brightness / 2), 8.0F, 64.0F));
    const auto [right, up] = tangentsOf(axis);
    sun.lamps.clear();
    for (int index = 0; index < count; ++index) {
        const glm::vec2 point = discPoint(index, count);
        const math::SinCos tilt = math::sinCosDegrees(glm::length(point) * degrees);
        const Vec3f aside = glm::normalize(right * point.x + up * point.y);
        sun.lamps.push_back({.axis = axis * static_cast<float>(tilt.cos) + aside * static_cast<float>(tilt.sin),
                             .weight = 1.0F / static_cast<float>(count)});
    }
    sun.soft = degrees >= 4;
}

/// Four rings and a pole, which is the balance of low and high light that existing levels were lit with.
void spreadDome(Emitter& dome, bool upper, LightQuality quality) {
    constexpr int kRings = 4;
    constexpr float kShares = 65;
    const int perRing = quality == LightQuality::Draft ? 4 : 16;
    const double down = upper ? -1 : 1;
    dome.lamps = {{.axis = Vec3f(0, 0, down), .weight = 1 / kShares}};
    for (int ring = 0; ring < kRings; ++ring) {
        const math::SinCos rise = math::sinCosDegrees(9 + 18 * ring);
        for (int step = 0; step < perRing; ++step) {
            const math::SinCos turn = math::sinCosTurns((step + static_cast<double>(ring) / kRings) / perRing);
            dome.lamps.push_back({.axis = Vec3f(turn.cos * rise.cos, turn.sin * rise.cos, down * rise.sin),
                                  .weight = (kShares - 1) / kShares / static_cast<float>(kRings * perRing)});
        }
    }
    dome.soft = true;
}

/// Spreads each lamp through a ball. Lights that fade linearly add up; the rest share their brightness.
void spreadLamps(Emitter& emitter, float radius, int count, LightQuality quality) {
    if (radius <= 0 || count < 2) {
        return;
    }
    const bool shared = emitter.falloff != Falloff::Linear && emitter.blend != Blend::Floor;
    if (quality == LightQuality::Draft) {
        for (Lamp& lamp : emitter.lamps) {
            lamp.weight *= shared || emitter.blend == Blend::Floor ? 1 : static_cast<float>(count);
        }
        return;
    }
    for (const Lamp& centre : std::exchange(emitter.lamps, {})) {
        for (int index = 0; index < count; ++index) {
            const double height = 1 - (2.0 * index + 1) / count;
            const Vec2 around = glm::normalize(Vec2(discPoint(index, count))) * std::sqrt(1 - height * height);
            const double depth = std::cbrt(std::fmod(index * std::numbers::sqrt2, 1.0));
            emitter.lamps.push_back({centre.origin + Vec3f(Vec3(around, height) * depth) * radius, centre.axis,
                                     centre.weight / static_cast<float>(shared ? count : 1)});
        }
    }
    emitter.soft = radius >= 16 && count >= 8;
}

class SourceFinder {
public:
    SourceFinder(const LightScene& scene, Lighting& lighting)
        : m_scene(scene), m_world(scene.world), m_lighting(lighting) {}

    LightSources find() && {
        const auto& entities = m_scene.level.entities;
        for (const auto& [id, entity] : entities) {
            if (const std::string_view name = entity.get("targetname"); !name.empty()) {
                m_targets.emplace(name, entity.vector("origin").value_or(Vec3(0)));
            }
        }
        addWorldSky(KeyReader(entities.front().second, entities.front().first, m_lighting.diagnostics));
        for (std::uint32_t index = 1; index < entities.size(); ++index) {
            if (isLight(entities[index].second)) {
                addLight(KeyReader(entities[index].second, entities[index].first, m_lighting.diagnostics), index);
            }
        }
        std::erase_if(m_sources.emitters, [](const Emitter& emitter) { return emitter.brightness <= 0; });
        return std::move(m_sources);
    }

private:
    Emitter& addSky(Emitter emitter) {
        emitter.sky = true;
        emitter.spot = false;
        emitter.falloff = Falloff::None;
        emitter.channels = emitter.shadowChannels = 1;
        return m_sources.emitters.emplace_back(std::move(emitter));
    }

    void addWorldSky(const KeyReader& keys) {
        const auto add = [&](KeyReader::Names light, KeyReader::Names tint, bool dirt) -> Emitter& {
            const float brightness = keys.number(light, 0);
            return addSky({.brightness = std::abs(brightness),
                           .tint = keys.colour(tint).value_or(Colour(1)),
                           .blend = brightness < 0 ? Blend::Subtract : Blend::Add,
                           .angleScale = m_world.angleScale,
                           .dirt = m_world.dirtIf(dirt)});
        };
        const float penumbra = keys.number({"_sunlight_penumbra"}, 0, 0, 180);
        const auto aim = [&](Emitter& sun, KeyReader::Names mangle) {
            sun.lamps = {{.axis = Vec3f(keys.direction(mangle).value_or(Vec3(0, 0, -1)))}};
            spreadSun(sun, penumbra, m_world.quality);
        };
        const bool sunDirt = keys.overrides({"_sunlight_dirt"}, m_world.dirt);
        aim(add({"_sunlight", "_sun_light"}, {"_sunlight_color", "_sun_color"}, sunDirt),
            {"_sunlight_mangle", "_sun_mangle", "_sun_angle"});
        aim(add({"_sun2"}, {"_sun2_color"}, sunDirt), {"_sun2_mangle"});
        const bool domeDirt = keys.overrides({"_sunlight2_dirt"}, m_world.dirt);
        spreadDome(add({"_sunlight2"}, {"_sunlight2_color", "_sunlight_color2"}, domeDirt), true, m_world.quality);
        spreadDome(add({"_sunlight3"}, {"_sunlight3_color", "_sunlight_color3"}, domeDirt), false, m_world.quality);
    }

    void addLight(const KeyReader& keys, std::uint32_t index) {
        const std::string_view targetName = keys.text({"target"});
        const auto target = m_targets.find(targetName);
        if (!targetName.empty() && target == m_targets.end()) {
            keys.warn(fmt::format("no entity is named \"{}\", so this light is not aimed at its target", targetName));
        }
        Emitter emitter =
            readEmitter(keys, target != m_targets.end() ? std::optional(target->second) : std::nullopt, m_world);
        if (const std::optional<std::uint8_t> style = switchedStyle(keys)) {
            emitter.style = *style;
            m_lighting.keys.push_back({index, {"style", std::to_string(*style)}});
        }
        const float deviance = devianceOf(keys);
        const bool upperDome = keys.whole({"_sunlight2"}) > 0;
        const bool dome = upperDome || keys.whole({"_sunlight3"}) > 0;
        if (dome || keys.whole({"_sun"}) > 0) {
            Emitter& sky = addSky(std::move(emitter));
            restrictSky(keys.text({"_suntexture"}), sky);
            if (dome) {
                spreadDome(sky, upperDome, m_world.quality);
            } else {
                spreadSun(sky, std::min(deviance, 180.0F), m_world.quality);
            }
            return;
        }
        const std::size_t first = m_sources.emitters.size();
        if (keys.text({"_surface"}).empty()) {
            m_sources.emitters.push_back(std::move(emitter));
        } else {
            addSurfaceLights(m_scene, keys, std::move(emitter), m_sources);
        }
        const int samples = samplesOf(keys, std::span(m_sources.emitters).subspan(first), deviance);
        for (Emitter& added : std::span(m_sources.emitters).subspan(first)) {
            spreadLamps(added, deviance, samples, m_world.quality);
            if ((added.shadowChannels & 1) != 0) {
                std::ranges::for_each(added.lamps, [&](Lamp& lamp) { moveOffWall(lamp.origin); });
            }
        }
    }

    void restrictSky(std::string_view texture, Emitter& sky) const {
        if (!texture.empty()) {
            const auto& names = m_scene.level.textureNames;
            const auto same = [&](const std::string& name) { return equalsIgnoringCase(name, texture); };
            sky.skyTexture = static_cast<std::int32_t>(std::ranges::find_if(names, same) - names.begin());
        }
    }

    /// Lights are often placed on the grid, exactly on a wall.
    void moveOffWall(Vec3f& origin) const {
        constexpr double kTouching = 0.1;
        constexpr float kStep = 2;
        if (!m_scene.isSolidAt(origin, 0, kTouching)) {
            return;
        }
        // Along one axis if that will do, then two for a corner, then three.
        for (int axes = 1; axes <= 3; ++axes) {
            for (int way = 0; way < 27; ++way) {
                const glm::ivec3 step(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1);
                const Vec3f moved = origin + Vec3f(step) * kStep;
                if (std::abs(step.x) + std::abs(step.y) + std::abs(step.z) == axes &&
                    !m_scene.isSolidAt(moved, 0, kTouching)) {
                    origin = moved;
                    return;
                }
            }
        }
    }

    /// Lights with one name share a style.
    std::optional<std::uint8_t> switchedStyle(const KeyReader& keys) {
        const std::string_view name = keys.text({"targetname"});
        if (name.empty()) {
            return std::nullopt;
        }
        const auto [at, added] = m_styles.emplace(name, m_world.firstSwitchedStyle + m_styles.size());
        if (at->second >= static_cast<std::size_t>(m_world.switchedStyleLimit)) {
            if (added) {
                keys.warn(fmt::format("no light style is left for \"{}\", so it cannot be switched; give fewer names "
                                      "to lights, or raise _compilerstyle_max if the engine allows",
                                      name));
            }
            return std::nullopt;
        }
        const auto style = static_cast<std::uint8_t>(at->second);
        // The game sets the style as each light spawns, so the last one decides.
        std::erase(m_lighting.stylesOff, style);
        if ((keys.whole({"spawnflags"}) & 1) != 0) {
            m_lighting.stylesOff.push_back(style);
        }
        return style;
    }

    const LightScene& m_scene;
    const WorldSettings& m_world;
    Lighting& m_lighting;
    LightSources m_sources;
    std::map<std::string_view, Vec3> m_targets;
    std::map<std::string_view, std::size_t> m_styles;
};

} // namespace

LightSources findSources(const LightScene& scene, Lighting& lighting) {
    return SourceFinder(scene, lighting).find();
}

} // namespace trichord
