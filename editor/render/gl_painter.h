#pragma once

#include "editor/render/frame.h"

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

namespace trichord {

/// The OpenGL chores that the renderer's parts share.
class GlPainter : protected QOpenGLFunctions_3_3_Core {
public:
    GlPainter() { initializeOpenGLFunctions(); }
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;

    /// Counted for tests and benchmarks; whoever reads it clears it.
    std::size_t drawCalls = 0;

protected:
    struct Attribute {
        GLint components;
        GLenum type;
        std::size_t offset;
    };

    /// OpenGL takes offsets into its buffers as pointers.
    static const void* bufferOffset(std::size_t bytes) {
        return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
    }

    /// From the shaders of that name, with those macros defined.
    static void buildProgram(QOpenGLShaderProgram& program, const QString& name, const QByteArrayList& macros = {});
    /// Binds it, and gives it the camera.
    void use(QOpenGLShaderProgram& program, const Frame& frame);
    /// Feeds the bound vertex array from the buffer.
    void pointAttributes(GLuint buffer, GLuint firstLocation, GLsizei stride,
                         std::initializer_list<Attribute> attributes);

    template <typename Element>
    void fill(GLenum target, GLuint buffer, const std::vector<Element>& elements, GLenum usage) {
        glBindBuffer(target, buffer);
        glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(), usage);
    }
};

} // namespace trichord
