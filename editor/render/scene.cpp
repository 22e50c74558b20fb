#include "editor/render/scene.h"

#include "core/geometry/polygon.h"
#include "core/sim/draw_list.h"
#include "editor/render/level_mesh.h"

#include <QColor>

#include <numbers>

namespace trichord {
namespace {

void appendFan(std::vector<Scene::Vertex>& vertices, std::span<const Vec3> polygon, Rgba colour) {
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        vertices.insert(vertices.end(),
                        {{polygon[0], colour}, {polygon[corner - 1], colour}, {polygon[corner], colour}});
    }
}

Rgba colourOf(const DrawVertex& vertex) {
    const auto byte = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(std::clamp(vertex.color[channel], 0.0F, 1.0F) * 255);
    };
    return {byte(0), byte(1), byte(2), byte(3)};
}

Vec3 positionOf(const DrawVertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

} // namespace

Rgba distinctColour(std::size_t index) {
    // Irrational steps never repeat, and spread evenly.
    const auto spread = [&](double step) { return std::fmod(static_cast<double>(index) * step, 1.0); };
    const QColor colour = QColor::fromHsvF(static_cast<float>(spread(0.6180339887)),
                                           static_cast<float>(0.45 + 0.3 * spread(0.4142135624)), 0.92F);
    return {static_cast<std::uint8_t>(colour.red()), static_cast<std::uint8_t>(colour.green()),
            static_cast<std::uint8_t>(colour.blue())};
}

void Scene::line(const Vec3& from, const Vec3& to, const Pen& pen, std::optional<Rgba> endColour) {
    const float half = pen.width / 2;
    const LineVertex startLeft{from, to, pen.colour, half, 1};
    const LineVertex startRight{from, to, pen.colour, -half, 1};
    const LineVertex endLeft{to, from, endColour.value_or(pen.colour), half, -1};
    const LineVertex endRight{to, from, endColour.value_or(pen.colour), -half, -1};
    std::vector<LineVertex>& target = pen.throughWalls ? linesThroughWalls : lines;
    target.insert(target.end(), {startLeft, startRight, endLeft, startRight, endRight, endLeft});
}

void Scene::outline(std::span<const Vec3> polygon, const Pen& pen) {
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        line(polygon[corner], polygon[(corner + 1) % polygon.size()], pen);
    }
}

void Scene::outline(const Box& box, const Pen& pen) {
    const auto corner = [&](int bits) {
        return glm::mix(box.min, box.max, Vec3(bits & 1, (bits >> 1) & 1, (bits >> 2) & 1));
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) {
                line(corner(bits), corner(bits | axis), pen);
            }
        }
    }
}

void Scene::circle(const Vec3& centre, const Vec3& axis, double radius, const Pen& pen) {
    constexpr int kSides = 64;
    const Vec3 across = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    std::array<Vec3, kSides> corners{};
    for (int corner = 0; corner < kSides; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / kSides;
        corners[corner] = centre + (across * std::cos(angle) + glm::cross(axis, across) * std::sin(angle)) * radius;
    }
    outline(corners, pen);
}

void Scene::tile(std::span<const Vec3> polygon, const Vec3& normal, Rgba colour, bool darkEdge) {
    const float shade = directionalShade(normal);
    const Vertex centre{centreOf(polygon), colour.dimmed(shade * shade)};
    const Rgba edge = centre.colour.faded(darkEdge ? 0 : 1);
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        tiles.insert(tiles.end(), {centre, {polygon[corner], edge}, {polygon[(corner + 1) % polygon.size()], edge}});
    }
}

void Scene::tint(std::span<const Vec3> polygon, Rgba colour) {
    appendFan(tints, polygon, colour);
}

void Scene::solid(std::span<const Vec3> polygon, Rgba colour) {
    Vec3 area(0);
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        area += glm::cross(polygon[corner - 1] - polygon[0], polygon[corner] - polygon[0]);
    }
    if (glm::length(area) > 0) {
        // Flat colours need more contrast than textures do.
        const float shade = directionalShade(glm::normalize(area));
        appendFan(solids, polygon, colour.dimmed(shade * shade));
    }
}

void Scene::append(const DrawList& list) {
    constexpr float kLineWidth = 2;
    models.insert(models.end(), list.models.begin(), list.models.end());
    sprites.insert(sprites.end(), list.sprites.begin(), list.sprites.end());
    for (const DrawVertex& vertex : list.solidTriangles) {
        solids.push_back({positionOf(vertex), colourOf(vertex)});
    }
    for (const DrawVertex& vertex : list.translucentTriangles) {
        tints.push_back({positionOf(vertex), colourOf(vertex)});
    }
    for (const auto* ends : {&list.lines, &list.overlayLines}) {
        for (std::size_t end = 1; end < ends->size(); end += 2) {
            const DrawVertex& from = (*ends)[end - 1];
            const DrawVertex& to = (*ends)[end];
            line(positionOf(from), positionOf(to), {colourOf(from), kLineWidth, ends == &list.overlayLines},
                 colourOf(to));
        }
    }
}

void Scene::append(const Scene& other) {
    const auto extend = [](auto& target, const auto& more) { target.insert(target.end(), more.begin(), more.end()); };
    extend(solids, other.solids);
    extend(models, other.models);
    extend(sprites, other.sprites);
    extend(tiles, other.tiles);
    extend(retained, other.retained);
    extend(tints, other.tints);
    extend(lines, other.lines);
    extend(linesThroughWalls, other.linesThroughWalls);
}

} // namespace trichord
