#pragma once

#include "editor/render/gl_painter.h"

namespace trichord {

/// Draws the sky, stars, sun and moon wherever nothing has been drawn. The frame must have daylight.
class SkyPainter : GlPainter {
public:
    SkyPainter() { glGenQueries(2, m_queries.data()); }
    ~SkyPainter() override { glDeleteQueries(2, m_queries.data()); }

    /// Leaves blending on and depth writes off.
    void draw(const Frame& frame, double hour);
    /// After `draw`: the share of the sun's disc that nothing hides, of what is on screen.
    [[nodiscard]] double sunShowing(const Frame& frame);

private:
    QOpenGLShaderProgram& useFor(const char* part, const Frame& frame);
    void drawDisc(QOpenGLShaderProgram& program, const Vec3& direction, double degrees);

    GLuint m_array = makeArray();
    std::array<GLuint, 2> m_queries{};
};

} // namespace trichord
