#pragma once

#include "editor/render/gl_painter.h"

namespace trichord {

/// Mirrors a frame's `WireBuffer` in OpenGL, uploading only what has changed.
class WirePainter : GlPainter {
public:
    WirePainter();
    ~WirePainter() override;

    using GlPainter::drawCalls;
    void draw(const Frame& frame);

private:
    GLuint m_array = 0;
    GLuint m_buffer = 0;
    std::size_t m_capacity = 0;
    std::uint64_t m_generation = 0;
    std::size_t m_journalRead = 0;
};

} // namespace trichord
