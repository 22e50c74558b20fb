#pragma once

#include "editor/render/gl_painter.h"
#include "editor/render/scene.h"

namespace trichord {

/// Draws fire, smoke, flames, shadows and the sun's flare. The caller turns blending on and depth writes off; this
/// changes the blend function.
class SpritePainter : GlPainter {
public:
    void draw(const Frame& frame, std::vector<Sprite> sprites);
    /// `strength` runs from 0 to 1. The frame must have daylight.
    void drawFlare(const Frame& frame, double strength);

    struct Corner {
        glm::vec3 position;
        glm::vec2 uv;
        glm::vec4 colour;
    };

private:
    void drawCorners(const std::vector<Corner>& corners);

    GLuint m_array = makeArray();
    GLuint m_buffer = makeBuffer();
};

} // namespace trichord
