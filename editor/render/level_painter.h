#pragma once

#include "editor/render/gl_painter.h"

#include <map>

namespace trichord {

/// Keeps a level's mesh, textures and lightmaps in OpenGL, and draws its faces.
class LevelPainter : GlPainter {
public:
    LevelPainter();
    ~LevelPainter() override;

    using GlPainter::drawCalls;

    /// Uploads what differs from the last frame.
    void prepare(const Frame& frame);
    void drawSurfaces(SurfacePass pass);
    /// The wireframe, and the ghosts' outlines.
    void drawEdges(bool withSky);

private:
    struct UploadedTexture {
        GLuint colours = 0;
        /// Only for a cut-out.
        GLuint coverage = 0;
        glm::vec2 size{1};
    };
    /// Where a batch's faces are in the index buffer.
    struct BatchIndices {
        Run drawn;
        Run ghosts;
        /// Parallel to the frame's.
        std::vector<Run> moved;
    };

    void uploadLightmaps();
    void uploadOpenness();
    void animateLightmaps();
    void uploadIndices();
    void drawRun(GLenum primitive, Run indices);
    void drawBatch(QOpenGLShaderProgram& program, GLenum primitive, const BatchIndices& batch);
    QOpenGLShaderProgram& useLevelProgram(const QByteArrayList& macros);
    const UploadedTexture& textureOf(const LevelMesh::Batch& batch);
    void forgetTextures();

    GLuint m_array = 0;
    GLuint m_vertices = 0;
    GLuint m_lightCoordinates = 0;
    GLuint m_indices = 0;
    GLuint m_lightmaps = 0;
    GLuint m_openness = makeBuffer();
    std::map<std::string, UploadedTexture> m_textures;

    Frame m_frame;
    /// Parallel to the mesh's batches.
    std::vector<BatchIndices> m_batches;
    StyleLevels m_styleLevels{};
};

} // namespace trichord
