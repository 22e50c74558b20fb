#include "core/base/text.h"
#include "core/compile/light/sources.h"
#include "core/geometry/polygon.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr double kLampSpacing = 128;
/// No strip narrower than this gets a lamp of its own.
constexpr double kNarrowestStrip = 8;
/// Lamps in one such cube make one emitter.
constexpr float kEmitterSize = 256;

struct Patch {
    Vec3 centre{0};
    double area = 0;
};

Patch patchOf(Polygon polygon) {
    Patch patch;
    for (std::size_t at = 2; at < polygon.size(); ++at) {
        const double area = glm::length(glm::cross(polygon[at - 1] - polygon[0], polygon[at] - polygon[0])) / 2;
        patch.centre += (polygon[0] + polygon[at - 1] + polygon[at]) * (area / 3);
        patch.area += area;
    }
    patch.centre /= std::max(patch.area, 1e-12);
    return patch;
}

/// Cuts along the level's grid.
void cutIntoPatches(Polygon polygon, Arena& arena, std::vector<Patch>& patches) {
    const Box bounds = boundsOf(polygon);
    for (int axis = 0; axis < 3; ++axis) {
        const double cut = std::round(bounds.centre()[axis] / kLampSpacing) * kLampSpacing;
        if (std::min(cut - bounds.min[axis], bounds.max[axis] - cut) >= kNarrowestStrip) {
            const PolygonHalves halves = splitPolygon(polygon, axialPlane(axis, 1, cut), arena);
            cutIntoPatches(halves.front, arena, patches);
            cutIntoPatches(halves.back, arena, patches);
            return;
        }
    }
    if (const Patch patch = patchOf(polygon); patch.area > 0.01) {
        patches.push_back(patch);
    }
}

std::vector<Patch> patchesOf(const LightScene& scene, std::uint32_t face) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    const auto outline = scene.outlineOf(face);
    const std::vector<Vec3> polygon(outline.begin(), outline.end());
    std::vector<Patch> patches;
    cutIntoPatches(polygon, scratch, patches);
    return patches;
}

/// A liquid has a face on each side, and only the one in the air gets copies of a light.
bool isUnderside(const LightScene& scene, std::uint32_t face) {
    const SceneFace& shape = scene.faces[face];
    return scene.surfaceOf(face).unlit && shape.model == 0 &&
           scene.level.leafAt(Vec3(shape.centre + shape.normal * 0.1F)).contents != Contents::Empty;
}

} // namespace

void addSurfaceLights(const LightScene& scene, const KeyReader& keys, Emitter pattern, LightSources& sources) {
    const std::string_view name = keys.text({"_surface"});
    const auto& names = scene.level.textureNames;
    const auto found = std::ranges::find_if(names, [&](const auto& other) { return equalsIgnoringCase(other, name); });
    if (found == names.end()) {
        keys.warn(fmt::format("no face has the texture \"{}\", so this surface light gives no light", name));
        return;
    }
    const auto texture = static_cast<std::uint32_t>(found - names.begin());
    // As in ericw-tools, so that a level is lit alike by both even when a WAD is missing.
    if (scene.textures[texture].image == nullptr) {
        keys.warn(fmt::format("the texture \"{}\" is in none of the level's WADs, so this surface light gives no light",
                              name));
        return;
    }
    const int group = keys.whole({"_surflight_group"});
    const bool radiosity = keys.whole({"_surface_radiosity"}, scene.world.surfaceRadiosity ? 1 : 0) > 0;
    const bool aimed = radiosity || keys.whole({"_surface_spotlight"}) > 0;
    const float offset = keys.number({"_surface_offset"}, 0);
    const float height = offset != 0 ? offset : 2;
    const Vec3f axis = pattern.lamps.front().axis;
    pattern.lamps.clear();
    pattern.spot = !radiosity && (pattern.spot || aimed);
    Colour glow(0);
    if (radiosity) {
        pattern.tint = keys.colour({"_color"}).value_or(scene.averageColour(texture));
        glow =
            pattern.tint * pattern.brightness * keys.number({"_surflight_minlight_scale"}, scene.world.surfaceGlow, 0);
        pattern.brightness *= scene.world.surfaceScale;
        pattern.falloff = Falloff::Area;
        pattern.fade = scene.world.fadeScale;
    }

    std::map<std::array<int, 3>, std::vector<Lamp>> cubes;
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        if (scene.surfaceOf(face).texture != texture || (group != 0 && scene.traitsOf(face).surfaceGroup != group) ||
            (!radiosity && isUnderside(scene, face))) {
            continue;
        }
        const Vec3f& normal = scene.faces[face].normal;
        for (const Patch& patch : patchesOf(scene, face)) {
            const Vec3f origin = Vec3f(patch.centre) + normal * height;
            const glm::ivec3 cube(glm::floor(origin / kEmitterSize));
            cubes[{cube.x, cube.y, cube.z}].push_back(
                {origin, aimed ? normal : axis, radiosity ? static_cast<float>(patch.area) : 1});
        }
        if (radiosity) {
            sources.glows[face] = {pattern.style, glow};
        }
    }
    for (auto& [cube, lamps] : cubes) {
        sources.emitters.push_back(pattern);
        sources.emitters.back().lamps = std::move(lamps);
    }
}

} // namespace trichord
