#include "editor/render/sprite_painter.h"

#include "core/base/math.h"
#include "core/sky/outdoor_art.h"
#include "editor/render/environment.h"

#include <cstddef>

namespace trichord {
namespace {

using Corners = std::vector<SpritePainter::Corner>;

struct Quad {
    Vec3 centre;
    /// To the middles of its right and top edges.
    Vec3 right;
    Vec3 up;
};

struct FlarePart {
    /// 1 is at the sun and 0 at the middle of the view.
    double along;
    /// In half heights of the view.
    double radius;
    FlarePicture picture;
    Vec3 colour;
};

constexpr std::array<FlarePart, 9> kFlareParts{{
    {1, 0.75, FlarePicture::Rays, {0.8, 0.68, 0.5}},
    {1, 0.3, FlarePicture::Ring, {0.06, 0.035, 0.025}},
    {0.62, 0.045, FlarePicture::Hexagon, {0.2, 0.14, 0.05}},
    {0.38, 0.085, FlarePicture::Hexagon, {0.06, 0.13, 0.08}},
    {0.12, 0.02, FlarePicture::Disc, {0.25, 0.24, 0.18}},
    {-0.25, 0.06, FlarePicture::Hexagon, {0.17, 0.1, 0.04}},
    {-0.45, 0.14, FlarePicture::Hexagon, {0.04, 0.09, 0.14}},
    {-0.7, 0.035, FlarePicture::Disc, {0.08, 0.2, 0.14}},
    {-1.05, 0.27, FlarePicture::Ring, {0.045, 0.04, 0.085}},
}};

void addQuad(Corners& corners, const Quad& quad, SpriteRow row, std::uint32_t column, const Vec3& colour,
             double cover) {
    const Vec2 picture(column % kSpritePictures, static_cast<int>(row));
    for (const Vec2& sign : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        corners.push_back({quad.centre + quad.right * sign.x + quad.up * sign.y,
                           (picture + 0.5 + sign * Vec2(0.49, -0.49)) / double{kSpritePictures},
                           glm::dvec4(colour, cover)});
    }
}

/// Moved toward the eye but no larger on screen, so that the ground does not cut a line across it.
Quad facingQuad(const Sprite& sprite, const Camera& camera) {
    const Vec3 offset = sprite.position - camera.position;
    const double nearer =
        camera.orthoHeight > 0 ? 1 : std::max(0.5, 1 - 2 * sprite.radius / std::max(glm::length(offset), 1.0));
    const math::SinCos spin = math::sinCosTurns(sprite.spin);
    const Vec3 right = (camera.right() * spin.cos + camera.up * spin.sin) * (sprite.radius * nearer);
    return {camera.position + offset * nearer, right, glm::cross(right, camera.forward)};
}

void addSprite(Corners& corners, const Sprite& sprite, const Frame& frame) {
    const Camera& camera = frame.camera;
    const Vec3 colour = sprite.color * sprite.opacity;
    const std::optional<Daylight>& day = frame.atmosphere->daylight;
    switch (sprite.kind) {
    case SpriteKind::Fire:
        addQuad(corners, facingQuad(sprite, camera), SpriteRow::Billow, sprite.variant, colour, sprite.opacity);
        break;
    case SpriteKind::Smoke:
        addQuad(corners, facingQuad(sprite, camera), SpriteRow::Billow, sprite.variant,
                colour * (day ? day->ambient + day->lightColour * 0.7 : Vec3(1)), sprite.opacity);
        break;
    case SpriteKind::Glow:
        addQuad(corners, facingQuad(sprite, camera), SpriteRow::Glow, 0, colour, 0.3 * sprite.opacity);
        break;
    case SpriteKind::Flame:
        if (const Vec3 side = glm::cross(sprite.axis, sprite.position - camera.position); side != Vec3(0)) {
            addQuad(corners,
                    {sprite.position + sprite.axis / 2.0, sprite.axis / 2.0, glm::normalize(side) * sprite.radius},
                    SpriteRow::Flame, sprite.variant, colour, 0.7 * sprite.opacity);
        }
        break;
    case SpriteKind::Shadow: {
        const Orientation axes = Orientation().turnedTowards(sprite.axis, 1);
        addQuad(corners, {sprite.position, axes.right * sprite.radius, axes.up * sprite.radius}, SpriteRow::Glow, 0,
                Vec3(0), sprite.opacity);
        break;
    }
    }
}

} // namespace

void SpritePainter::draw(const Frame& frame, std::vector<Sprite> sprites) {
    if (sprites.empty()) {
        return;
    }
    std::ranges::stable_sort(sprites, std::greater(), [&](const Sprite& sprite) {
        return std::pair(sprite.kind == SpriteKind::Shadow, glm::dot(sprite.position, frame.camera.forward));
    });
    Corners corners;
    for (const Sprite& sprite : sprites) {
        addSprite(corners, sprite, frame);
    }
    useProgram("sprite", {}, frame);
    drawCorners(corners);
}

void SpritePainter::drawFlare(const Frame& frame, double strength) {
    const Daylight& day = *frame.atmosphere->daylight;
    const std::optional<Vec2> pixel = frame.camera.project(frame.camera.position + day.sun * 1e5, frame.size);
    if (!pixel || strength <= 0) {
        return;
    }
    const Vec2 sun = (*pixel / frame.size * 2.0 - 1.0) * Vec2(1, -1);
    const double fromEdge = std::clamp(5 * (1.03 - std::max(std::abs(sun.x), std::abs(sun.y))), 0.0, 1.0);
    // As much as the sky's shader lets through of the disc itself.
    const double clarity = frame.atmosphere->fog.clarityAt(Atmosphere::kFogDepth / std::max(day.sun.z, 0.001));
    Corners corners;
    for (const FlarePart& part : kFlareParts) {
        addQuad(corners,
                {Vec3(sun * part.along, 0), {part.radius * frame.size.y / frame.size.x, 0, 0}, {0, part.radius, 0}},
                SpriteRow::Flare, static_cast<std::uint32_t>(part.picture),
                part.colour * day.sunColour * (strength * fromEdge * clarity), 0);
    }
    useProgram("sprite", {"ON_SCREEN"}, frame);
    drawCorners(corners);
}

void SpritePainter::drawCorners(const Corners& corners) {
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    bindPicture(0, spriteArt());
    // Smaller levels would mix neighbouring pictures.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    glBindVertexArray(m_array);
    fill(GL_ARRAY_BUFFER, m_buffer, corners, GL_STREAM_DRAW);
    pointAttributes(m_buffer, 0, sizeof(Corner),
                    {{3, GL_FLOAT, offsetof(Corner, position)},
                     {2, GL_FLOAT, offsetof(Corner, uv)},
                     {4, GL_FLOAT, offsetof(Corner, colour)}});
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

} // namespace trichord
