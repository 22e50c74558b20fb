#include "tests/core/compile/light/lit_level.h"

namespace trichord::test {

LitLevel::LitLevel(const LevelMaker& maker, LightQuality quality, const TextureSet& textures)
    : level(maker.compile()), lighting(lightLevel(level, textures, {quality}).value()) {}

Vec3 LitLevel::colourOn(std::size_t face, const Vec3& point, std::optional<int> style) const {
    const FaceLightmap& map = lighting.faces[face];
    const Vec2 at = level.surfaces[level.faces[face].surface].mapping.texel(point) / 16.0 - Vec2(map.first);
    Vec3 sum(0);
    for (int layer = 0; layer < map.layers(); ++layer) {
        for (int corner = 0; corner < 4 && style.value_or(map.styles[layer]) == map.styles[layer]; ++corner) {
            const glm::ivec2 cell = glm::ivec2(glm::floor(at)) + glm::ivec2(corner & 1, corner >> 1);
            const Vec2 weight = 1.0 - glm::abs(at - Vec2(cell));
            const glm::ivec2 inside = glm::clamp(cell, glm::ivec2(0), map.size - 1);
            const Luxel& luxel =
                lighting.luxels.at(map.offset + (layer * map.size.y + inside.y) * map.size.x + inside.x);
            sum += Vec3(luxel[0], luxel[1], luxel[2]) * weight.x * weight.y;
        }
    }
    return sum;
}

std::vector<std::size_t> LitLevel::facesAt(const Vec3& point, const Vec3& normal) const {
    std::vector<std::size_t> found;
    for (std::size_t face = 0; face < level.faces.size(); ++face) {
        const Plane plane = level.planeOf(level.faces[face]);
        const auto corners = level.faces[face].corners.of(level.faceVertices);
        bool holds = glm::dot(plane.normal, normal) > 0.999 && std::abs(plane.height(point)) < 0.01;
        for (std::size_t at = 0; at < corners.size() && holds; ++at) {
            const Vec3& from = level.vertices[corners[at]];
            const Vec3& to = level.vertices[corners[(at + 1) % corners.size()]];
            holds = glm::dot(glm::cross(to - from, point - from), plane.normal) > -1e-3;
        }
        if (holds) {
            found.push_back(face);
        }
    }
    return found;
}

Vec3 LitLevel::colourAt(const Vec3& point, const Vec3& normal, std::optional<int> style) const {
    return colourOn(facesAt(point, normal).at(0), point, style);
}

double LitLevel::at(const Vec3& point, const Vec3& normal, std::optional<int> style) const {
    const Vec3 colour = colourAt(point, normal, style);
    return std::max({colour.x, colour.y, colour.z});
}

LevelMaker hall(const Keys& worldKeys, const std::string& walls, const std::string& ceiling) {
    LevelMaker maker;
    Entity world = *maker.level.entities.find(maker.world);
    world.properties.insert(world.properties.end(), worldKeys.begin(), worldKeys.end());
    maker.level.entities.set(maker.world, world);
    maker.box({{-528, -528, -16}, {528, 528, 0}});
    maker.box({{-528, -528, 256}, {528, 528, 272}}, ceiling);
    for (const double side : {-528.0, 512.0}) {
        maker.box({{side, -528, 0}, {side + 16, 528, 256}}, walls);
        maker.box({{-512, side, 0}, {512, side + 16, 256}}, walls);
    }
    maker.point("info_player_start", {-480, -480, 32});
    return maker;
}

LevelMaker yard(const Keys& worldKeys) {
    return hall(worldKeys, "sky1", "sky1");
}

} // namespace trichord::test
