#pragma once

#include "editor/render/frame.h"

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <map>

namespace trichord {

struct RgbaImage;

/// The OpenGL chores that the renderer's parts share.
class GlPainter : protected QOpenGLFunctions_3_3_Core {
public:
    GlPainter() { initializeOpenGLFunctions(); }
    ~GlPainter() override;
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

    /// Binds the shaders of that name, and gives them the frame's camera and atmosphere. There is a program for each
    /// set of macros, since a software renderer pays for every branch, taken or not.
    QOpenGLShaderProgram& useProgram(const char* name, QByteArrayList macros, const Frame& frame);
    static void setVector(QOpenGLShaderProgram& program, const char* name, const glm::vec3& value) {
        program.setUniformValue(name, value.x, value.y, value.z);
    }

    // Each lasts as long as the painter.
    GLuint makeArray();
    GLuint makeBuffer();
    GLuint makeTexture();

    /// Smooth, with mip levels, and bound. The caller deletes it.
    GLuint uploadTexture(const RgbaImage& image);
    /// For an image that outlives the painter. It is uploaded on its first use.
    void bindPicture(int unit, const RgbaImage& image);
    /// Gives the bound texture a square of one channel, whose edges do not wrap.
    void fillGreyTexture(int side, const std::vector<std::uint8_t>& values);
    /// Feeds the bound vertex array from the buffer.
    void pointAttributes(GLuint buffer, GLuint firstLocation, GLsizei stride,
                         std::initializer_list<Attribute> attributes);

    template <typename Element>
    void fill(GLenum target, GLuint buffer, const std::vector<Element>& elements, GLenum usage) {
        glBindBuffer(target, buffer);
        glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(), usage);
    }

private:
    std::map<QByteArray, QOpenGLShaderProgram> m_programs;
    std::map<const RgbaImage*, GLuint> m_pictures;
    std::vector<GLuint> m_ownArrays;
    std::vector<GLuint> m_ownBuffers;
    std::vector<GLuint> m_ownTextures;
};

} // namespace trichord
