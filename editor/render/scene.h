#pragma once

#include "core/geometry/box.h"
#include "core/sim/model_instance.h"
#include "core/sim/sprite.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace trichord {

struct DrawList;
struct Environment;

struct Rgba {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;
    std::uint8_t alpha = 255;

    /// With its opacity multiplied.
    [[nodiscard]] Rgba faded(double factor) const { return {red, green, blue, scaled(alpha, factor)}; }
    [[nodiscard]] Rgba dimmed(double factor) const {
        return {scaled(red, factor), scaled(green, factor), scaled(blue, factor), alpha};
    }
    bool operator==(const Rgba&) const = default;

private:
    static std::uint8_t scaled(std::uint8_t value, double factor) {
        return static_cast<std::uint8_t>(std::clamp(value * factor, 0.0, 255.0));
    }
};

/// A colour for each number, with neighbouring numbers far apart.
[[nodiscard]] Rgba distinctColour(std::size_t index);

struct Pen {
    Rgba colour;
    /// In pixels.
    float width = 1.5F;
    /// Also drawn, fainter, where walls hide it.
    bool throughWalls = false;
};

/// Lines and triangles in level space, drawn with the level. Overlays fill one for each frame.
class Scene {
public:
    struct Vertex {
        glm::vec3 position;
        Rgba colour;
    };
    /// A corner of the quad that the vertex shader makes of a line.
    struct LineVertex {
        glm::vec3 position;
        glm::vec3 otherEnd;
        Rgba colour;
        /// Half the width, negative on one side.
        float offset;
        /// 1 at the start, -1 at the end.
        float direction;
    };

    void line(const Vec3& from, const Vec3& to, const Pen& pen, std::optional<Rgba> endColour = {});
    void outline(std::span<const Vec3> polygon, const Pen& pen);
    void outline(const Box& box, const Pen& pen);
    /// `axis` is of unit length.
    void circle(const Vec3& centre, const Vec3& axis, double radius, const Pen& pen);

    /// Translucent and two-sided.
    void tint(std::span<const Vec3> polygon, Rgba colour);

    /// Opaque and shaded; counter-clockwise from the front.
    void solid(std::span<const Vec3> polygon, Rgba colour);
    /// Opaque and shaded, and seen only from the side that the unit `normal` points to.
    void tile(std::span<const Vec3> polygon, const Vec3& normal, Rgba colour, bool darkEdge = true);

    void append(const Scene& other);
    void append(const DrawList& list);

    std::vector<Vertex> solids;
    std::vector<Vertex> tiles;
    std::vector<Vertex> tints;
    std::vector<LineVertex> lines;
    std::vector<LineVertex> linesThroughWalls;
    std::vector<ModelInstance> models;
    /// Large scenes that do not change. Each is uploaded once, and kept for as long as every frame lists it.
    std::vector<std::shared_ptr<const Scene>> retained;
    std::vector<Sprite> sprites;
    /// Terrain, sky and fog, for the whole frame. May be null.
    std::shared_ptr<const Environment> environment;
};

} // namespace trichord
