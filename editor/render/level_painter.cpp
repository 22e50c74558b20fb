#include "editor/render/level_painter.h"

#include "editor/render/environment.h"
#include "editor/render/outdoors/shelter.h"
#include "editor/render/texture_image.h"

#include <QColor>

#include <cmath>
#include <cstddef>
#include <numbers>

namespace trichord {
namespace {

constexpr GLuint kLightLocation = 3;
constexpr GLuint kOpennessLocation = 4;
constexpr GLint kLightmapUnit = 1;
constexpr GLint kCoverageUnit = 2;
constexpr std::array<const char*, 5> kPassMacros{"SOLID", "CUT_OUT", "LIQUID", "SKY", "TRIGGER"};
/// Parallel to `SurfacePass`.
constexpr std::array<QRgb, 5> kEdgeColours{0xb4c4dc, 0x8be070, 0x38c8e8, 0x5a6cff, 0xff9933};
constexpr QRgb kGhostColour = 0x8a4a52;
/// The sky's far layer scrolls once across in this many seconds.
constexpr double kSkyPeriod = 16;

template <typename Wanted>
Run appendFaces(const LevelMesh& mesh, const LevelMesh::Batch& batch, const Wanted& wanted, bool asEdges,
                std::vector<std::uint32_t>& indices) {
    const auto start = static_cast<std::uint32_t>(indices.size());
    for (const std::uint32_t face : batch.faces) {
        if (!wanted(face)) {
            continue;
        }
        const auto [first, count] = mesh.faces[face].corners;
        for (std::uint32_t corner = asEdges ? 0 : 2; corner < count; ++corner) {
            if (!asEdges) {
                indices.push_back(first);
            }
            indices.push_back(first + (corner == 0 ? count : corner) - 1);
            indices.push_back(first + corner);
        }
    }
    return {start, static_cast<std::uint32_t>(indices.size()) - start};
}

bool hasDaylight(const Frame& frame) {
    return frame.atmosphere && frame.atmosphere->daylight;
}

} // namespace

LevelPainter::LevelPainter() {
    glGenVertexArrays(1, &m_array);
    for (GLuint* buffer : {&m_vertices, &m_lightCoordinates, &m_indices}) {
        glGenBuffers(1, buffer);
    }
    glGenTextures(1, &m_lightmaps);
    glBindVertexArray(m_array);
    using Corner = LevelMesh::Vertex;
    pointAttributes(m_vertices, 0, sizeof(Corner),
                    {{3, GL_FLOAT, offsetof(Corner, position)},
                     {2, GL_FLOAT, offsetof(Corner, texel)},
                     {1, GL_FLOAT, offsetof(Corner, shade)}});
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_indices);
    glBindVertexArray(0);
}

LevelPainter::~LevelPainter() {
    forgetTextures();
    glDeleteTextures(1, &m_lightmaps);
    for (const GLuint buffer : {m_vertices, m_lightCoordinates, m_indices}) {
        glDeleteBuffers(1, &buffer);
    }
    glDeleteVertexArrays(1, &m_array);
}

void LevelPainter::prepare(const Frame& frame) {
    const Frame last = std::exchange(m_frame, frame);
    glBindVertexArray(m_array);
    if (frame.textures != last.textures) {
        forgetTextures();
    }
    if (frame.level && frame.level != last.level) {
        fill(GL_ARRAY_BUFFER, m_vertices, frame.level->vertices, GL_STATIC_DRAW);
    }
    if (frame.level != last.level || hasDaylight(frame) != hasDaylight(last)) {
        uploadOpenness();
    }
    if (frame.level != last.level || frame.drawn != last.drawn || frame.ghosts != last.ghosts ||
        frame.shading != last.shading ||
        !std::ranges::equal(frame.moved, last.moved, {}, &MovedFaces::faces, &MovedFaces::faces)) {
        uploadIndices();
    }
    glActiveTexture(GL_TEXTURE0 + kLightmapUnit);
    glBindTexture(GL_TEXTURE_2D, m_lightmaps);
    if (frame.lightmaps != last.lightmaps) {
        uploadLightmaps();
    }
    animateLightmaps();
    glActiveTexture(GL_TEXTURE0);
}

void LevelPainter::uploadLightmaps() {
    if (!m_frame.lightmaps) {
        glDisableVertexAttribArray(kLightLocation);
        return;
    }
    const LightAtlas& atlas = *m_frame.lightmaps;
    fill(GL_ARRAY_BUFFER, m_lightCoordinates, atlas.coordinates, GL_STATIC_DRAW);
    pointAttributes(m_lightCoordinates, kLightLocation, sizeof(glm::vec2), {{2, GL_FLOAT, 0}});
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.size.x, atlas.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 atlas.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    m_styleLevels = atlas.levelsAt(std::nullopt);
}

void LevelPainter::uploadOpenness() {
    if (!m_frame.level || !hasDaylight(m_frame)) {
        glDisableVertexAttribArray(kOpennessLocation);
        return;
    }
    fill(GL_ARRAY_BUFFER, m_openness, exposureToSky(*m_frame.level), GL_STATIC_DRAW);
    pointAttributes(m_openness, kOpennessLocation, sizeof(glm::vec4), {{4, GL_FLOAT, 0}});
}

void LevelPainter::animateLightmaps() {
    if (!m_frame.lightmaps || m_frame.lightmaps->animated.empty() || m_frame.shading > Shading::LightOnly) {
        return;
    }
    const LightAtlas& atlas = *m_frame.lightmaps;
    if (const StyleLevels levels = atlas.levelsAt(m_frame.seconds); levels != std::exchange(m_styleLevels, levels)) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, atlas.size.x, atlas.animatedRows, GL_RGBA, GL_UNSIGNED_BYTE,
                        atlas.animatedPixels(levels).data());
    }
}

void LevelPainter::uploadIndices() {
    m_batches.clear();
    if (!m_frame.level || m_frame.shading == Shading::Hidden) {
        return;
    }
    std::vector<std::uint32_t> indices;
    const bool asEdges = m_frame.shading == Shading::Wireframe;
    const auto among = [](const FaceSet& faces) {
        return [&faces](std::uint32_t face) { return !faces.empty() && faces[face] != 0; };
    };
    for (const LevelMesh::Batch& batch : m_frame.level->batches) {
        m_batches.push_back({appendFaces(*m_frame.level, batch, among(m_frame.drawn), asEdges, indices),
                             appendFaces(*m_frame.level, batch, among(m_frame.ghosts), true, indices)});
        for (const MovedFaces& moved : m_frame.moved) {
            const auto inRun = [&](std::uint32_t face) { return face - moved.faces.first < moved.faces.count; };
            m_batches.back().moved.push_back(appendFaces(*m_frame.level, batch, inRun, asEdges, indices));
        }
    }
    fill(GL_ELEMENT_ARRAY_BUFFER, m_indices, indices, GL_STREAM_DRAW);
}

QOpenGLShaderProgram& LevelPainter::useLevelProgram(const QByteArrayList& macros) {
    QOpenGLShaderProgram& program = useProgram("level", macros, m_frame);
    program.setUniformValue("lampsInTheOpen", static_cast<float>(m_frame.atmosphere->lampsInTheOpen));
    // Wrapped here, since a float would be coarse after some hours.
    const double seconds = m_frame.seconds.value_or(0);
    program.setUniformValue("ripple", static_cast<float>(std::fmod(seconds, 2 * std::numbers::pi)));
    program.setUniformValue("scroll", static_cast<float>(std::fmod(seconds / kSkyPeriod, 1)));
    program.setUniformValue("grid", static_cast<float>(m_frame.surfaceGrid));
    program.setUniformValue("lightmaps", kLightmapUnit);
    program.setUniformValue("coverage", kCoverageUnit);
    glBindVertexArray(m_array);
    return program;
}

void LevelPainter::drawRun(GLenum primitive, Run indices) {
    if (indices.count > 0) {
        ++drawCalls;
        glDrawElements(primitive, static_cast<GLsizei>(indices.count), GL_UNSIGNED_INT,
                       bufferOffset(indices.first * sizeof(std::uint32_t)));
    }
}

void LevelPainter::drawBatch(QOpenGLShaderProgram& program, GLenum primitive, const BatchIndices& batch) {
    drawRun(primitive, batch.drawn);
    for (std::size_t index = 0; index < batch.moved.size(); ++index) {
        if (batch.moved[index].count > 0) {
            const glm::vec3 offset = m_frame.moved[index].offset;
            program.setUniformValue("shift", offset.x, offset.y, offset.z);
            drawRun(primitive, batch.moved[index]);
            program.setUniformValue("shift", 0.0F, 0.0F, 0.0F);
        }
    }
}

void LevelPainter::drawSurfaces(SurfacePass pass) {
    if (m_frame.shading == Shading::Wireframe) {
        return;
    }
    const char* shading = "UNLIT";
    if (m_frame.lightmaps && m_frame.shading != Shading::Unlit) {
        shading = m_frame.shading == Shading::Lit ? "LIT" : "LIGHT_ONLY";
    }
    QOpenGLShaderProgram* program = nullptr;
    for (std::size_t index = 0; index < m_batches.size(); ++index) {
        const LevelMesh::Batch& batch = m_frame.level->batches[index];
        if (batch.pass != pass ||
            (m_batches[index].drawn.count == 0 && std::ranges::none_of(m_batches[index].moved, &Run::count))) {
            continue;
        }
        if (program == nullptr) {
            program =
                &useLevelProgram({kPassMacros[static_cast<std::size_t>(pass)], shading,
                                  m_frame.brighten ? "BRIGHTEN" : "EXACT", m_frame.surfaceGrid > 0 ? "GRID" : "PLAIN"});
        }
        const UploadedTexture& texture = textureOf(batch);
        if (texture.coverage != 0) {
            glActiveTexture(GL_TEXTURE0 + kCoverageUnit);
            glBindTexture(GL_TEXTURE_2D, texture.coverage);
            glActiveTexture(GL_TEXTURE0);
        }
        glBindTexture(GL_TEXTURE_2D, texture.colours);
        program->setUniformValue("textureSize", texture.size.x, texture.size.y);
        drawBatch(*program, GL_TRIANGLES, m_batches[index]);
    }
}

void LevelPainter::drawEdges(bool withSky) {
    const bool wireframe = m_frame.shading == Shading::Wireframe;
    if (!wireframe && m_frame.ghosts.empty()) {
        return;
    }
    QOpenGLShaderProgram& program = useLevelProgram({"EDGES"});
    for (std::size_t index = 0; index < m_batches.size(); ++index) {
        const SurfacePass pass = m_frame.level->batches[index].pass;
        if ((pass == SurfacePass::Trigger && !m_frame.showTriggers) || (pass == SurfacePass::Sky && !withSky)) {
            continue;
        }
        program.setUniformValue("ink", QColor(kGhostColour));
        drawRun(GL_LINES, m_batches[index].ghosts);
        if (wireframe) {
            program.setUniformValue("ink", QColor(kEdgeColours[static_cast<std::size_t>(pass)]));
            drawBatch(program, GL_LINES, m_batches[index]);
        }
    }
}

const LevelPainter::UploadedTexture& LevelPainter::textureOf(const LevelMesh::Batch& batch) {
    UploadedTexture& texture = m_textures[batch.texture];
    if (texture.colours != 0) {
        return texture;
    }
    const TextureImage image = textureImage(m_frame.textures.get(), batch.texture);
    texture.size = {image.width, image.height};
    const auto upload = [&](GLuint& id, const std::vector<Rgba>& pixels) {
        glGenTextures(1, &id);
        glBindTexture(GL_TEXTURE_2D, id);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    };
    upload(texture.colours, image.pixels);
    if (!image.coverage.empty()) {
        upload(texture.coverage, image.coverage);
    }
    return texture;
}

void LevelPainter::forgetTextures() {
    for (const auto& [name, texture] : m_textures) {
        glDeleteTextures(1, &texture.colours);
        glDeleteTextures(1, &texture.coverage);
    }
    m_textures.clear();
}

} // namespace trichord
