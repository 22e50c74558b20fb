#pragma once

#include "core/sky/terrain_shadows.h"
#include "core/terrain/chunks.h"
#include "editor/render/environment.h"
#include "editor/render/gl_painter.h"

namespace trichord {

/// Keeps a terrain's chunks and shadows in OpenGL, and draws them with the flat ground and the trees.
class TerrainPainter : GlPainter {
public:
    TerrainPainter();
    ~TerrainPainter() override;

    /// Follows the terrain, and binds its shadows for every painter.
    void prepare(const Environment& environment, Atmosphere& atmosphere);
    /// As the frame's shading says. An orthographic view gets a relief map.
    TerrainCounts draw(const Frame& frame, const Environment& environment);

private:
    struct UploadedChunk {
        GLuint vertices = 0;
        std::uint32_t revision = 0;
        std::uint64_t lastFrame = 0;
    };
    struct UploadedShape {
        GLuint indices = 0;
        GLsizei count = 0;
    };
    struct ProjectTexture {
        GLuint id = 0;
        Vec2 size{1};
    };

    void bindArt(const Environment& environment);
    const ProjectTexture& projectTexture(const std::string& name);
    QOpenGLShaderProgram& useSurface(const Frame& frame, const Environment& environment, const std::string& texture,
                                     QByteArrayList macros);
    void drawChunk(const Terrain& terrain, const Chunk& chunk);
    void drawGround(const Frame& frame, const Environment& environment);
    void drawTrees(const Frame& frame, const Terrain& terrain, const ChunkView& view);
    void pointAtVertices(GLuint buffer);
    void forgetTextures();
    void forgetUnusedChunks();

    TerrainChunks m_chunks;
    std::map<ChunkId, UploadedChunk> m_uploaded;
    std::map<ChunkShape, UploadedShape> m_shapes;
    TerrainCounts m_counts;
    std::uint64_t m_frames = 0;

    TerrainShadows m_shadows;
    /// The light that the shadows in OpenGL are for, unless the terrain has changed since.
    std::optional<Vec3> m_shadowLight;

    std::shared_ptr<const TextureSet> m_textureSet;
    std::map<std::string, ProjectTexture> m_projectTextures;
    GLuint m_shadowTexture = makeTexture();
    GLuint m_lifeTexture = makeTexture();
    GLuint m_array = makeArray();
    GLuint m_ground = makeBuffer();
    GLsizei m_groundVertices = 0;
    GLuint m_treeArray = makeArray();
    GLuint m_trees = makeBuffer();
    GLuint m_treeTable = makeTexture();
};

} // namespace trichord
