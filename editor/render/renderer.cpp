#include "editor/render/renderer.h"

#include "editor/render/level_painter.h"
#include "editor/render/model_painter.h"
#include "editor/render/wire_painter.h"

#include <cstddef>

namespace trichord {
namespace {

/// The opacity of the part of a line that a wall hides.
constexpr float kHiddenOpacity = 0.6F;

} // namespace

class Renderer::Passes : GlPainter {
public:
    Passes() {
        buildProgram(m_flatProgram, "flat");
        buildProgram(m_tileProgram, "flat", {"TILE"});
        buildProgram(m_lineProgram, "line");
        glGenVertexArrays(1, &m_array);
        glGenBuffers(kParts, m_frameScene.buffers.data());
        glGenBuffers(kParts, m_specks.buffers.data());
    }

    ~Passes() override {
        glDeleteVertexArrays(1, &m_array);
        glDeleteBuffers(kParts, m_frameScene.buffers.data());
        glDeleteBuffers(kParts, m_specks.buffers.data());
        forgetRetained({});
    }

    void draw(const Frame& frame, const Scene& scene) {
        m_level.drawCalls = m_wires.drawCalls = 0;
        m_level.prepare(frame);
        upload(m_frameScene, scene, GL_STREAM_DRAW);
        retain(scene.retained);
        ModelBatches models = batchModels(scene.models, frame);
        upload(m_specks, models.specks, GL_STREAM_DRAW);
        m_models.prepare(std::move(models.batches));
        clear();

        for (const SurfacePass pass :
             {SurfacePass::Opaque, SurfacePass::CutOut, SurfacePass::Liquid, SurfacePass::Sky}) {
            m_level.drawSurfaces(pass);
        }
        m_level.drawEdges();
        drawPart(Tiles, m_tileProgram, frame);
        glDisable(GL_CULL_FACE);
        drawPart(Solids, m_flatProgram, frame);
        m_models.draw(frame, false, false);

        glEnable(GL_BLEND);
        // The window must stay opaque, so destination alpha is left alone.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
        m_models.draw(frame, false, true);
        // Tints often lie in the plane of a wall.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1, -2);
        if (frame.showTriggers) {
            glEnable(GL_CULL_FACE);
            m_level.drawSurfaces(SurfacePass::Trigger);
            glDisable(GL_CULL_FACE);
        }
        drawPart(Tints, m_flatProgram, frame);
        glDisable(GL_POLYGON_OFFSET_FILL);

        // In 2D the plain lines are the grid, which goes under the brushes.
        drawLines(Lines, frame, 1);
        m_wires.draw(frame);
        drawLines(LinesThroughWalls, frame, 1);
        glDepthFunc(GL_GREATER);
        drawLines(LinesThroughWalls, frame, kHiddenOpacity);

        glDepthMask(GL_TRUE);
        glDepthFunc(GL_LEQUAL);
        if (m_models.hasCockpit()) {
            glClear(GL_DEPTH_BUFFER_BIT);
            m_models.draw(frame, true, false);
            m_models.draw(frame, true, true);
        }
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(0);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    }

    [[nodiscard]] std::size_t levelDrawCalls() const { return m_level.drawCalls + m_wires.drawCalls; }

private:
    enum Part : std::uint8_t { Solids, Tiles, Tints, Lines, LinesThroughWalls };
    static constexpr GLsizei kParts = LinesThroughWalls + 1;
    using Retained = std::vector<std::shared_ptr<const Scene>>;

    struct UploadedScene {
        std::array<GLuint, kParts> buffers{};
        std::array<GLsizei, kParts> counts{};
    };

    void upload(UploadedScene& target, const Scene& scene, GLenum usage) {
        const auto uploadPart = [&](Part part, const auto& vertices) {
            target.counts[part] = static_cast<GLsizei>(vertices.size());
            if (!vertices.empty()) {
                fill(GL_ARRAY_BUFFER, target.buffers[part], vertices, usage);
            }
        };
        uploadPart(Solids, scene.solids);
        uploadPart(Tiles, scene.tiles);
        uploadPart(Tints, scene.tints);
        uploadPart(Lines, scene.lines);
        uploadPart(LinesThroughWalls, scene.linesThroughWalls);
    }

    void retain(const Retained& scenes) {
        forgetRetained(scenes);
        for (const auto& scene : scenes) {
            if (const auto [found, isNew] = m_retained.try_emplace(scene); isNew) {
                glGenBuffers(kParts, found->second.buffers.data());
                upload(found->second, *scene, GL_STATIC_DRAW);
            }
        }
    }

    void forgetRetained(const Retained& except) {
        std::erase_if(m_retained, [&](const auto& entry) {
            const bool unused = std::ranges::find(except, entry.first) == except.end();
            if (unused) {
                glDeleteBuffers(kParts, entry.second.buffers.data());
            }
            return unused;
        });
    }

    void clear() {
        glDisable(GL_BLEND);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_STENCIL_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glClearColor(0.055F, 0.06F, 0.075F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    void pointAt(GLuint buffer, Part part) {
        if (part >= Lines) {
            using End = Scene::LineVertex;
            pointAttributes(buffer, 0, sizeof(End),
                            {{3, GL_FLOAT, offsetof(End, position)},
                             {3, GL_FLOAT, offsetof(End, otherEnd)},
                             {4, GL_UNSIGNED_BYTE, offsetof(End, colour)},
                             {2, GL_FLOAT, offsetof(End, offset)}});
            return;
        }
        using Corner = Scene::Vertex;
        pointAttributes(buffer, 0, sizeof(Corner),
                        {{3, GL_FLOAT, offsetof(Corner, position)}, {4, GL_UNSIGNED_BYTE, offsetof(Corner, colour)}});
        glDisableVertexAttribArray(2);
        glDisableVertexAttribArray(3);
    }

    void drawPart(Part part, QOpenGLShaderProgram& program, const Frame& frame) {
        use(program, frame);
        glBindVertexArray(m_array);
        const auto drawFrom = [&](const UploadedScene& scene) {
            if (scene.counts[part] > 0) {
                pointAt(scene.buffers[part], part);
                glDrawArrays(GL_TRIANGLES, 0, scene.counts[part]);
            }
        };
        for (const auto& [source, uploaded] : m_retained) {
            drawFrom(uploaded);
        }
        drawFrom(m_frameScene);
        drawFrom(m_specks);
    }

    void drawLines(Part part, const Frame& frame, float opacity) {
        m_lineProgram.bind();
        m_lineProgram.setUniformValue("viewSize", QSizeF(frame.size.x, frame.size.y));
        m_lineProgram.setUniformValue("pixelRatio", static_cast<float>(frame.pixelRatio));
        m_lineProgram.setUniformValue("opacity", opacity);
        drawPart(part, m_lineProgram, frame);
    }

    LevelPainter m_level;
    WirePainter m_wires;
    ModelPainter m_models;
    QOpenGLShaderProgram m_flatProgram;
    QOpenGLShaderProgram m_tileProgram;
    QOpenGLShaderProgram m_lineProgram;
    GLuint m_array = 0;
    UploadedScene m_frameScene;
    UploadedScene m_specks;
    std::map<std::shared_ptr<const Scene>, UploadedScene> m_retained;
};

Renderer::Renderer() : m_passes(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, const Scene& scene) {
    m_passes->draw(frame, scene);
}

std::size_t Renderer::drawCalls() const {
    return m_passes->levelDrawCalls();
}

} // namespace trichord
