#include "editor/render/renderer.h"

#include "editor/render/level_painter.h"
#include "editor/render/model_painter.h"
#include "editor/render/outdoors/sky_painter.h"
#include "editor/render/outdoors/terrain_painter.h"
#include "editor/render/sprite_painter.h"
#include "editor/render/wire_painter.h"

#include <cstddef>

namespace trichord {
namespace {

/// The opacity of the part of a line that a wall hides.
constexpr float kHiddenOpacity = 0.6F;
/// So far that the depth buffer treats it as endless.
constexpr double kPastTheHorizon = 1e9;
/// The hour of an unlit view, which is for working in.
constexpr double kEvenlyLitHour = 10.5;

Atmosphere atmosphereOf(const Frame& frame, const Environment& environment) {
    Atmosphere atmosphere{.textures = environment.textures};
    if (frame.camera.orthoHeight > 0) {
        return atmosphere;
    }
    if (frame.shading < Shading::Unlit) {
        atmosphere.fog = environment.weather.fog;
    }
    if (environment.terrain) {
        atmosphere.origin = frame.camera.position;
    }
    if (environment.terrain && frame.shading <= Shading::Unlit) {
        atmosphere.daylight = daylightAt(frame.shading == Shading::Unlit ? kEvenlyLitHour : environment.weather.hour);
        atmosphere.lampsInTheOpen = environment.hasBakedSun ? 0 : 1;
    }
    return atmosphere;
}

} // namespace

class Renderer::Passes : GlPainter {
public:
    Passes() {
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

    void draw(const Frame& composed, const Scene& scene) {
        static const Environment kIndoors;
        const Environment& environment = scene.environment ? *scene.environment : kIndoors;
        const Frame frame = surrounded(composed, environment);
        const bool underSky = frame.atmosphere->daylight.has_value();
        m_level.drawCalls = m_wires.drawCalls = 0;
        m_level.prepare(frame);
        upload(m_frameScene, scene, GL_STREAM_DRAW);
        retain(scene.retained);
        ModelBatches models = batchModels(scene.models, frame);
        upload(m_specks, models.specks, GL_STREAM_DRAW);
        m_models.prepare(std::move(models.batches));
        clear();

        drawOpaque(frame, environment);
        double flare = 0;
        if (underSky) {
            m_sky.draw(frame, environment.weather.hour);
            flare = environment.flare && frame.shading == Shading::Lit ? m_sky.sunShowing(frame) : 0;
        }

        blendByAlpha();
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
        useProgram("flat", {}, frame);
        drawPart(Tints);
        m_sprites.draw(frame, scene.sprites);
        blendByAlpha();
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
        if (flare > 0) {
            m_sprites.drawFlare(frame, flare);
        }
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

    /// The frame with its atmosphere, and over terrain with a camera that sees to the horizon.
    Frame surrounded(Frame frame, const Environment& environment) {
        Atmosphere atmosphere = atmosphereOf(frame, environment);
        if (environment.terrain) {
            frame.camera.farDistance = kPastTheHorizon;
            if (!m_terrain) {
                m_terrain.emplace();
            }
            m_terrain->prepare(environment, atmosphere);
        } else {
            m_terrain.reset();
        }
        frame.atmosphere = std::make_shared<Atmosphere>(atmosphere);
        return frame;
    }

    void drawOpaque(const Frame& frame, const Environment& environment) {
        const auto cull = [this](bool backFaces) { backFaces ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE); };
        const auto drawTerrain = [&] {
            cull(environment.backFaceCulling);
            if (const TerrainCounts counts = m_terrain->draw(frame, environment); environment.report) {
                environment.report(counts);
            }
        };
        const bool flat = frame.camera.orthoHeight > 0;
        if (m_terrain && flat) {
            // A map lies behind all else.
            drawTerrain();
            glClear(GL_DEPTH_BUFFER_BIT);
        }
        cull(environment.backFaceCulling);
        for (const SurfacePass pass : {SurfacePass::Opaque, SurfacePass::CutOut, SurfacePass::Liquid}) {
            m_level.drawSurfaces(pass);
        }
        // Over terrain, the real sky shows through sky faces.
        if (!m_terrain) {
            m_level.drawSurfaces(SurfacePass::Sky);
        }
        m_level.drawEdges(!m_terrain);
        cull(true);
        useProgram("flat", {"TILE"}, frame);
        drawPart(Tiles);
        cull(false);
        useProgram("flat", {}, frame);
        drawPart(Solids);
        m_models.draw(frame, false, false);
        // Last, since its pixels cost the most.
        if (m_terrain && !flat && frame.shading != Shading::Hidden) {
            drawTerrain();
            cull(false);
        }
    }

    void blendByAlpha() {
        glEnable(GL_BLEND);
        // The window must stay opaque, so destination alpha is left alone.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }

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

    /// With the program that is in use.
    void drawPart(Part part) {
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
        QOpenGLShaderProgram& program = useProgram("line", {part == Lines ? "IN_SIGHT" : "THROUGH_WALLS"}, frame);
        program.setUniformValue("viewSize", QSizeF(frame.size.x, frame.size.y));
        program.setUniformValue("pixelRatio", static_cast<float>(frame.pixelRatio));
        program.setUniformValue("opacity", opacity);
        drawPart(part);
    }

    LevelPainter m_level;
    WirePainter m_wires;
    ModelPainter m_models;
    SpritePainter m_sprites;
    SkyPainter m_sky;
    /// Only while there is terrain.
    std::optional<TerrainPainter> m_terrain;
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
