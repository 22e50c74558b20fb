#include "tests/importers/exchange/solids.h"

#include "core/authoring/brush_shape.h"
#include "core/compile/material.h"

#include <random>

namespace trichord::test {

SolidOracle::SolidOracle(const Level& level)
    : m_background(level.entities.find(level.worldspawn())->get("_background") == "solid") {
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        const Entity& owner = *level.entities.find(brush.owner);
        const BrushClass kind = brushClassOf(owner);
        Part part{owner.number("order").value_or(0), owner.get("operation") != "subtract", shapeOf(brush).bounds};
        std::ranges::transform(brush.faces, std::back_inserter(part.planes), planeOf);
        if (kind.world && (!part.adds || materialOf(brush, kind).kind >= BrushKind::Fence)) {
            m_bounds.add(part.bounds);
            m_parts.push_back(std::move(part));
        }
    });
    std::ranges::stable_sort(m_parts, {}, &Part::order);
}

bool SolidOracle::isSolid(const Vec3& point) const {
    bool solid = m_background;
    for (const Part& part : m_parts) {
        if (part.bounds.contains(point) &&
            std::ranges::all_of(part.planes, [&](const Plane& plane) { return plane.height(point) < 0; })) {
            solid = part.adds;
        }
    }
    return solid;
}

void expectSameSolid(const Level& expected, const Level& actual, int points) {
    const SolidOracle before(expected);
    const SolidOracle after(actual);
    const Box space = before.bounds().grown(100);
    std::mt19937 random(7);
    const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
    int solid = 0;
    for (int count = 0; count < points; ++count) {
        const Vec3 point = space.min + space.size() * Vec3{share(), share(), share()};
        ASSERT_EQ(after.isSolid(point), before.isSolid(point)) << formatVector(point);
        solid += before.isSolid(point) ? 1 : 0;
    }
    EXPECT_GT(solid, 0);
    EXPECT_LT(solid, points);
}

LevelMaker crookedRoom() {
    LevelMaker maker({{"_background", "solid"}});
    maker.subtract({{0, 0, 0}, {512, 128, 96}}, "wall", 1);
    maker.subtract({{384, 128, 0}, {512, 320, 96}}, "wall", 2);
    maker.box({{128, 32, 0}, {192, 96, 96}}, "wall", maker.entity("csg_brush", {{"operation", "add"}, {"order", "3"}}));
    maker.subtract({{128, 48, 32}, {160, 80, 64}}, "wall", 4);
    maker.point("info_player_start", {32, 96, 24}, {{"angle", "90"}});
    maker.point("light", {448, 256, 64}, {{"light", "300"}, {"_color", "1 0 0"}});
    maker.box({{384, 160, 0}, {512, 168, 96}}, "door", maker.entity("func_door", {{"targetname", "gate"}}));
    return maker;
}

TextureSet wallTexture() {
    Texture wall{"wall", 32, 16};
    for (int texel = 0; texel < 32 * 16 * 85 / 64; ++texel) {
        wall.pixels.push_back(static_cast<std::uint8_t>(texel % 251));
    }
    TextureSet textures{{{"wall", std::make_shared<Texture>(wall)}}};
    for (std::size_t index = 0; index < textures.palette.size(); ++index) {
        textures.palette[index] = static_cast<std::uint8_t>(index / 3 + index % 3);
    }
    return textures;
}

std::string allMessages(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& each : diagnostics) {
        text += describe(each) + '\n';
    }
    return text;
}

Vec2 texelAt(const Level& level, const Vec3& point, const Vec3& normal) {
    std::optional<Vec2> texel;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            const Plane plane = planeOf(face);
            if (glm::dot(plane.normal, normal) > 0.999 && std::abs(plane.height(point)) < 0.01) {
                texel = textureMapping(face.projection, plane.normal).texel(point);
            }
        }
    });
    return texel.value();
}

Entity firstOfClass(const Level& level, std::string_view classname) {
    std::optional<Entity> found;
    level.entities.forEach(
        [&](EntityId, const Entity& entity) { found = !found && entity.classname() == classname ? entity : found; });
    return found.value();
}

} // namespace trichord::test
