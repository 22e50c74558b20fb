#include "editor/render/renderer.h"

#include "editor/render/texture_image.h"

#include <QFile>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <cstddef>
#include <map>

namespace trichord {
namespace {

/// The opacity of the part of a line that a wall hides.
constexpr float kHiddenOpacity = 0.6F;

struct Attribute {
    GLint components;
    GLenum type;
    std::size_t offset;
};

/// OpenGL takes offsets into its buffers as pointers.
const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

void buildProgram(QOpenGLShaderProgram& program, const QString& name, const QByteArray& definition = {}) {
    for (const auto& [stage, suffix] :
         {std::pair(QOpenGLShader::Vertex, ".vert"), std::pair(QOpenGLShader::Fragment, ".frag")}) {
        QFile file(":/shaders/" + name + suffix);
        file.open(QFile::ReadOnly);
        const QByteArray defined = definition.isEmpty() ? QByteArray() : "#define " + definition + "\n";
        program.addShaderFromSourceCode(stage, "#version 330 core\n" + defined + file.readAll());
    }
    program.link();
}

} // namespace

class Renderer::Passes : QOpenGLFunctions_3_3_Core {
public:
    Passes() {
        initializeOpenGLFunctions();
        // One program for each pass: a software renderer pays for every branch, taken or not.
        buildProgram(programFor(SurfacePass::Opaque), "level");
        buildProgram(programFor(SurfacePass::CutOut), "level", "CUT_OUT");
        buildProgram(programFor(SurfacePass::Sky), "level", "SKY");
        buildProgram(programFor(SurfacePass::Trigger), "level", "TRIGGER");
        buildProgram(m_flatProgram, "flat");
        buildProgram(m_lineProgram, "line");

        using Corner = LevelMesh::Vertex;
        m_levelArray = makeArray(sizeof(Corner), {{3, GL_FLOAT, offsetof(Corner, position)},
                                                  {2, GL_FLOAT, offsetof(Corner, texel)},
                                                  {1, GL_FLOAT, offsetof(Corner, shade)}});
        glGenBuffers(1, &m_levelIndices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_levelIndices);
        m_flatArray = makeArray(sizeof(Scene::Vertex), {{3, GL_FLOAT, offsetof(Scene::Vertex, position)},
                                                        {4, GL_UNSIGNED_BYTE, offsetof(Scene::Vertex, colour)}});
        using End = Scene::LineVertex;
        m_lineArray = makeArray(sizeof(End), {{3, GL_FLOAT, offsetof(End, position)},
                                              {3, GL_FLOAT, offsetof(End, otherEnd)},
                                              {4, GL_UNSIGNED_BYTE, offsetof(End, colour)},
                                              {2, GL_FLOAT, offsetof(End, offset)}});
        glBindVertexArray(0);
    }

    ~Passes() override {
        forgetTextures();
        glDeleteBuffers(1, &m_levelIndices);
        for (const VertexArray& array : {m_levelArray, m_flatArray, m_lineArray}) {
            glDeleteBuffers(1, &array.buffer);
            glDeleteVertexArrays(1, &array.id);
        }
    }

    FrameCounts draw(const Frame& frame, const Scene& scene) {
        begin(frame);
        drawLevel(SurfacePass::Opaque);
        drawLevel(SurfacePass::CutOut);
        drawLevel(SurfacePass::Sky);
        glDisable(GL_CULL_FACE);
        drawTriangles(scene.solids);

        glEnable(GL_BLEND);
        // The window must stay opaque, so destination alpha is left alone.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
        // Tints often lie in the plane of a wall.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1, -2);
        if (frame.showTriggers) {
            glEnable(GL_CULL_FACE);
            drawLevel(SurfacePass::Trigger);
            glDisable(GL_CULL_FACE);
        }
        drawTriangles(scene.tints);
        glDisable(GL_POLYGON_OFFSET_FILL);

        drawLines(scene.lines, 1);
        drawLines(scene.linesThroughWalls, 1);
        glDepthFunc(GL_GREATER);
        drawLines(scene.linesThroughWalls, kHiddenOpacity);

        glDepthMask(GL_TRUE);
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        return m_counts;
    }

private:
    struct VertexArray {
        GLuint id = 0;
        GLuint buffer = 0;
    };
    struct UploadedTexture {
        GLuint id = 0;
        glm::vec2 size{1};
    };

    QOpenGLShaderProgram& programFor(SurfacePass pass) { return m_levelPrograms[static_cast<std::size_t>(pass)]; }

    VertexArray makeArray(GLsizei stride, std::initializer_list<Attribute> attributes) {
        VertexArray array;
        glGenVertexArrays(1, &array.id);
        glGenBuffers(1, &array.buffer);
        glBindVertexArray(array.id);
        glBindBuffer(GL_ARRAY_BUFFER, array.buffer);
        GLuint location = 0;
        for (const Attribute& attribute : attributes) {
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location++, attribute.components, attribute.type,
                                  attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride,
                                  bufferOffset(attribute.offset));
        }
        return array;
    }

    template <typename Element>
    void fill(GLenum target, GLuint buffer, const std::vector<Element>& elements, GLenum usage) {
        glBindBuffer(target, buffer);
        glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(), usage);
    }

    void begin(const Frame& frame) {
        if (frame.textures != m_frame.textures) {
            forgetTextures();
        }
        if (frame.level && frame.level != m_frame.level) {
            glBindVertexArray(m_levelArray.id);
            fill(GL_ARRAY_BUFFER, m_levelArray.buffer, frame.level->vertices, GL_STATIC_DRAW);
            fill(GL_ELEMENT_ARRAY_BUFFER, m_levelIndices, frame.level->indices, GL_STATIC_DRAW);
        }
        m_frame = frame;
        m_counts = {};
        m_visibleChunks.clear();
        if (frame.level) {
            for (const Box& chunk : frame.level->chunks) {
                m_visibleChunks.push_back(frame.camera.sees(chunk, frame.size));
            }
        }
        glDisable(GL_BLEND);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_STENCIL_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glActiveTexture(GL_TEXTURE0);
        glClearColor(0.055F, 0.06F, 0.075F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    void use(QOpenGLShaderProgram& program) {
        program.bind();
        const glm::mat4 matrix = m_frame.camera.viewProjection(m_frame.size);
        const glm::vec3 eye = m_frame.camera.position;
        glUniformMatrix4fv(program.uniformLocation("viewProjection"), 1, GL_FALSE, &matrix[0][0]);
        glUniform3fv(program.uniformLocation("eye"), 1, &eye.x);
    }

    void drawLevel(SurfacePass pass) {
        if (!m_frame.level) {
            return;
        }
        QOpenGLShaderProgram& program = programFor(pass);
        use(program);
        glBindVertexArray(m_levelArray.id);
        for (const LevelMesh::Batch& batch : m_frame.level->batches) {
            if (batch.pass == pass) {
                drawBatch(batch, program);
            }
        }
    }

    void drawBatch(const LevelMesh::Batch& batch, QOpenGLShaderProgram& program) {
        std::vector<GLsizei> counts;
        std::vector<const void*> starts;
        for (const LevelMesh::Piece& piece : batch.pieces) {
            if (m_visibleChunks[piece.chunk]) {
                counts.push_back(static_cast<GLsizei>(piece.indices.count));
                starts.push_back(bufferOffset(piece.indices.first * sizeof(std::uint32_t)));
                m_counts.triangles += piece.indices.count / 3;
            }
        }
        if (counts.empty()) {
            return;
        }
        const UploadedTexture& texture = textureNamed(batch.texture);
        glBindTexture(GL_TEXTURE_2D, texture.id);
        program.setUniformValue("textureSize", texture.size.x, texture.size.y);
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                            static_cast<GLsizei>(counts.size()));
        ++m_counts.drawCalls;
    }

    const UploadedTexture& textureNamed(const std::string& name) {
        UploadedTexture& texture = m_textures[name];
        if (texture.id == 0) {
            const TextureImage image = textureImage(m_frame.textures.get(), name);
            texture.size = {image.width, image.height};
            glGenTextures(1, &texture.id);
            glBindTexture(GL_TEXTURE_2D, texture.id);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         image.pixels.data());
            glGenerateMipmap(GL_TEXTURE_2D);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        return texture;
    }

    void forgetTextures() {
        for (const auto& [name, texture] : m_textures) {
            glDeleteTextures(1, &texture.id);
        }
        m_textures.clear();
    }

    template <typename Vertex>
    void stream(const VertexArray& array, const std::vector<Vertex>& vertices) {
        if (!vertices.empty()) {
            glBindVertexArray(array.id);
            fill(GL_ARRAY_BUFFER, array.buffer, vertices, GL_STREAM_DRAW);
            glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
        }
    }

    void drawTriangles(const std::vector<Scene::Vertex>& vertices) {
        use(m_flatProgram);
        stream(m_flatArray, vertices);
    }

    void drawLines(const std::vector<Scene::LineVertex>& vertices, float opacity) {
        use(m_lineProgram);
        m_lineProgram.setUniformValue("viewSize", QSizeF(m_frame.size.x, m_frame.size.y));
        m_lineProgram.setUniformValue("pixelRatio", static_cast<float>(m_frame.pixelRatio));
        m_lineProgram.setUniformValue("opacity", opacity);
        stream(m_lineArray, vertices);
    }

    std::array<QOpenGLShaderProgram, 4> m_levelPrograms;
    QOpenGLShaderProgram m_flatProgram;
    QOpenGLShaderProgram m_lineProgram;
    VertexArray m_levelArray;
    VertexArray m_flatArray;
    VertexArray m_lineArray;
    GLuint m_levelIndices = 0;
    std::map<std::string, UploadedTexture> m_textures;

    Frame m_frame;
    std::vector<bool> m_visibleChunks;
    FrameCounts m_counts;
};

Renderer::Renderer() : m_passes(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

FrameCounts Renderer::draw(const Frame& frame, const Scene& scene) {
    return m_passes->draw(frame, scene);
}

} // namespace trichord
