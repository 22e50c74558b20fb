#include "core/compile/light/scene.h"

#include "core/base/math.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/geometry/tolerance.h"

#include <numeric>

namespace trichord {
namespace {

bool touchesSolid(const CompiledLevel& level, std::int32_t at, const Vec3& point, double margin) {
    while (at >= 0) {
        const CompiledNode& node = level.nodes[at];
        const double height = level.planes[node.plane].height(point);
        if (std::abs(height) < margin && touchesSolid(level, node.children[height >= 0 ? 1 : 0], point, margin)) {
            return true;
        }
        at = node.children[height >= 0 ? 0 : 1];
    }
    return level.leafs[~at].contents >= Contents::Detail;
}

} // namespace

LightScene::LightScene(const CompiledLevel& compiled, const TextureSet& textureSet, LightQuality quality,
                       Diagnostics& diagnostics)
    : level(compiled), faces(compiled.faces.size()), m_palette(textureSet.palette),
      m_outlines(compiled.faceVertices.size()) {
    const auto& [worldId, worldspawn] = level.entities.front();
    world = readWorldSettings(KeyReader(worldspawn, worldId, diagnostics), quality);
    m_traits = readBrushTraits(level, diagnostics);
    for (const std::string& name : level.textureNames) {
        const auto found = textureSet.byName.find(lowercase(name));
        textures.push_back({roleOfTexture(name), found != textureSet.byName.end() ? found->second.get() : nullptr});
    }
    std::map<std::uint32_t, const Entity*> entities;
    for (const auto& [id, entity] : level.entities) {
        entities.emplace(id.value, &entity);
    }
    for (std::uint32_t model = 0; model < level.models.size(); ++model) {
        const auto found = entities.find(level.models[model].entity.value);
        m_modelEntities.push_back(found != entities.end() ? found->second : &worldspawn);
        const Run run = level.models[model].faces;
        for (SceneFace& face : std::span(faces).subspan(run.first, run.count)) {
            face.model = model;
        }
    }
    parallelInvoke([&] { indexCorners(); },
                   [&] {
                       parallelRuns(faces.size(), 1024, [&](std::size_t begin, std::size_t end) {
                           for (std::size_t face = begin; face < end; ++face) {
                               shapeFace(static_cast<std::uint32_t>(face));
                           }
                       });
                   });
}

void LightScene::shapeFace(std::uint32_t face) {
    const CompiledFace& source = level.faces[face];
    const auto corners = source.corners.of(level.faceVertices);
    SceneFace& shape = faces[face];
    const Vec3& origin = level.models[shape.model].origin;
    const Vec3 normal = level.planeOf(source).normal;
    const auto cornerAt = [&](std::size_t at) -> const Vec3& { return level.vertices[corners[at % corners.size()]]; };

    // Starting from the corner furthest from another, which is sure to be a real one.
    std::size_t start = 0;
    double furthest = 0;
    for (std::size_t at = 1; at < corners.size(); ++at) {
        const Vec3 away = cornerAt(at) - cornerAt(0);
        if (glm::dot(away, away) > furthest) {
            furthest = glm::dot(away, away);
            start = at;
        }
    }
    shape.outline = {source.corners.first, 0};
    const auto keep = [&](const Vec3& corner) {
        m_outlines[shape.outline.first + shape.outline.count++] = Vec3f(corner + origin);
    };
    const Vec3 first = cornerAt(start);
    Vec3 kept = first;
    keep(first);
    Vec3 moment(0);
    double area = 0;
    for (std::size_t step = 1; step < corners.size(); ++step) {
        const Vec3& corner = cornerAt(start + step);
        const Vec3& next = cornerAt(start + step + 1);
        const double part = glm::dot(glm::cross(corner - first, next - first), normal) / 2;
        area += part;
        moment += (first + corner + next) * (part / 3);
        const Vec3 chord = next - kept;
        const double bulge = glm::dot(glm::cross(corner - kept, chord), normal);
        const bool turnsBack = glm::dot(corner - kept, next - corner) < 0;
        if (turnsBack || bulge * bulge > tolerance::kOnEdge * tolerance::kOnEdge * glm::dot(chord, chord)) {
            keep(corner);
            kept = corner;
        }
    }
    shape.normal = Vec3f(normal);
    shape.area = static_cast<float>(std::max(area, 0.0));
    shape.centre = Vec3f((area > 1e-3 ? moment / area : (first + cornerAt(0)) / 2.0) + origin);
}

void LightScene::indexCorners() {
    m_firstCorner.assign(level.vertices.size() + 2, 0);
    for (const std::uint32_t vertex : level.faceVertices) {
        ++m_firstCorner[vertex + 2];
    }
    std::partial_sum(m_firstCorner.begin(), m_firstCorner.end(), m_firstCorner.begin());
    m_corners.resize(level.faceVertices.size());
    for (std::uint32_t face = 0; face < level.faces.size(); ++face) {
        const auto corners = level.faces[face].corners.of(level.faceVertices);
        std::uint32_t previous = corners.back();
        for (const std::uint32_t vertex : corners) {
            m_corners[m_firstCorner[vertex + 1]++] = {face, std::exchange(previous, vertex)};
        }
    }
}

Receiver LightScene::receiverOf(std::uint32_t face) const {
    const BrushTraits& traits = traitsOf(face);
    return {faces[face].model, traits.ignoresLights ? 0 : traits.channels, traits.dirt};
}

Colour LightScene::averageColour(std::uint32_t texture) const {
    const Texture* image = textures[texture].image;
    if (image == nullptr) {
        return Colour(0.5F);
    }
    const Palette& palette = image->palette ? *image->palette : m_palette;
    Vec3 sum(0);
    double count = 0;
    for (const std::size_t index : std::span(image->pixels).first(std::size_t{1} * image->width * image->height)) {
        if (index != 255 || textures[texture].role != TextureRole::Cutout) {
            sum += Vec3(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]);
            ++count;
        }
    }
    return {sum / (255 * std::max(count, 1.0))};
}

bool LightScene::isSolidAt(const Vec3f& point, std::uint32_t model, double margin) const {
    return touchesSolid(level, level.models[model].rootNode, Vec3(point) - level.models[model].origin, margin);
}

Vec3f LightScene::nearestPoint(std::uint32_t face, const Vec3f& point) const {
    const auto outline = outlineOf(face);
    Vec3f nearest = point;
    float least = std::numeric_limits<float>::infinity();
    const Vec3f* from = &outline.back();
    for (const Vec3f& to : outline) {
        if (outline.size() < 3 || glm::dot(glm::cross(to - *from, point - *from), faces[face].normal) < 0) {
            const Vec3f candidate = nearestOnSegment(*from, to, point);
            if (const float distance = lengthSquared(candidate - point); distance < least) {
                least = distance;
                nearest = candidate;
            }
        }
        from = &to;
    }
    return nearest;
}

glm::vec2 discPoint(int index, int count) {
    const math::SinCos turn = math::sinCosTurns(index * (2 - std::numbers::phi));
    return {Vec2(turn.cos, turn.sin) * std::sqrt((index + 0.5) / count)};
}

} // namespace trichord
